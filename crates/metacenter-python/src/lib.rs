//! `metacenter._native`. It copies numbers between Python and the libraries, and the package in `python` gives them
//! their public form.

mod body;
mod command;
mod convert;
mod crowd;
mod fittings;
mod floater;
mod loads;
mod shape;
mod solver;
mod tank;
mod threads;
mod vessel;
mod water;

#[pyo3::pymodule]
mod _native {
    #[pymodule_export]
    use super::{
        body::Body,
        command::{chart, main, save_plot, simulate},
        crowd::Crowd,
        loads::{Loads, responses},
        shape::Shape,
        solver::{Solver, WaveModel},
        tank::Tank,
        vessel::{Loading, Vessel},
        water::Water,
    };

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");

    #[pymodule_export]
    const LARGE_ERROR: f64 = metacenter_cli::embedded::LARGE_ERROR;

    #[pymodule_export]
    const MUCH_UNRESOLVED: f64 = metacenter_cli::embedded::MUCH_UNRESOLVED;

    #[pymodule_init]
    fn init(_module: &pyo3::Bound<'_, pyo3::types::PyModule>) -> pyo3::PyResult<()> {
        super::threads::note_process();
        Ok(())
    }
}
