use super::tethers::Tethers;
use crate::hull::Sampled;
use crate::hull::probes::Probed;
use crate::law::flooding::{Aboard, Hole};
use crate::law::point::PointForce;
use crate::math::{MOST_LANES, Vector};
use crate::water::wave_lanes::WaveLanes;
use std::cell::Cell;

/// Working memory that each thread keeps, so that a step allocates nothing once it has grown.
#[derive(Default)]
pub(crate) struct Scratch {
    pub waves: WaveLanes,
    /// For each lane of `f64`.
    pub sampled: [Vec<Sampled>; MOST_LANES / 2],
    pub probed: Vec<Probed>,
    pub rim: Vec<Probed>,
    /// The water aboard at the end of the step.
    pub aboard: Vec<Aboard>,
    /// Each leak, and the index of what it floods.
    pub(super) holes: Vec<(usize, Hole)>,
    /// The water at fittings, or along a keel.
    pub(super) readings: Vec<Probed>,
    pub(super) acting: Vec<Acting>,
    pub(super) strip_masses: Vec<[f64; 2]>,
    pub(super) tethers: Tethers,
}

/// One force of a thruster or a foil. Those are counted in that order.
#[derive(Clone, Copy)]
pub(super) struct Acting {
    pub fitting: usize,
    pub arm: Vector<f64>,
    pub force: PointForce,
    /// Of the fluid there.
    pub flow: Vector<f64>,
}

impl Scratch {
    pub fn has_water_aboard(&self) -> bool {
        self.aboard.iter().any(|water| water.volume > 0.0)
    }
}

thread_local! {
    static SCRATCH: Cell<Option<Box<Scratch>>> = const { Cell::new(None) };
}

/// Taken and put back, so that a height function may itself step a body.
pub(crate) fn with_scratch<T>(work: impl FnOnce(&mut Scratch) -> T) -> T {
    let mut scratch = SCRATCH.take().unwrap_or_default();
    let result = work(&mut scratch);
    SCRATCH.set(Some(scratch));
    result
}
