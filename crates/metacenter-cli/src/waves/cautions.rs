//! Warnings about how far the solver's answers can be trusted.

use super::modes::Mode;
use super::request::MOST_PANELS;
use super::response::{LARGE_ERROR, Response};
use crate::figures::{counted, degrees, percent, rounded};
use metacenter::{Body, Dimension, Fluid, WaveModel};
use metacenter_seakeeping::Solver;

const LARGE_FIT_ERROR: f64 = 0.1;
/// A stable body's list or trim is worth a warning from 5°.
const LARGE_TILT: f64 = 5f64.to_radians();
/// As in the verdict of `float`.
pub const UPRIGHT: f64 = 0.5f64.to_radians();

/// About a rest that is not the upright, dry one that a user may have in mind.
pub fn pose<D: Dimension>(solver: &Solver<D>, body: &Body<D>, fluid: Fluid) -> Vec<String> {
    let rest = solver.rest();
    let cause = match rest.tilt {
        ..UPRIGHT => None,
        _ if body.upright_gm_in(fluid).is_ok_and(|gm| gm < 0.0) => Some("it is unstable upright"),
        tilt => (tilt > LARGE_TILT).then_some("it does not float upright"),
    };
    let tilted = cause.map(|cause| {
        format!(
            "{cause}, so it is solved at the rest that `float` gives, {} from upright",
            degrees(rest.tilt)
        )
    });
    let swamped = rest.swamped.then(|| "it floats swamped, and is solved in that state".to_owned());
    tilted.into_iter().chain(swamped).collect()
}

/// About panels that are too coarse.
pub fn accuracy<D: Dimension>(response: &Response<D>) -> Vec<String> {
    let others = response.solver.warnings().iter().map(ToString::to_string);
    others.chain(short_periods(response)).chain(large_error(response)).collect()
}

/// Rounded up, so that the period that is named is itself good.
pub fn shortest_period<D: Dimension>(solver: &Solver<D>) -> f64 {
    let shortest = solver.shortest_period();
    rounded(shortest + 0.5 * 10f64.powf(shortest.log10().floor() - 2.0), 3)
}

fn short_periods<D: Dimension>(response: &Response<D>) -> Option<String> {
    let (solver, shortest) = (&response.solver, response.solver.shortest_period());
    let asked = response.rows.iter().map(|row| row.coefficients.period).filter(|&period| period < shortest);
    let natural =
        |mode: Mode| Some((mode, response.natural(mode)?.period)).filter(|found| found.1 < shortest);
    let natural: Vec<_> = Mode::RESTORED.into_iter().filter_map(natural).collect();
    let least = asked.clone().chain(natural.iter().map(|found| found.1)).reduce(f64::min)?;
    let which: Vec<String> = (Some(asked.count()).filter(|&count| count > 0))
        .map(|count| format!("{count} of the periods"))
        .into_iter()
        .chain(natural.iter().map(|found| format!("the natural period of {}", found.0.name())))
        .collect();
    // A wavelength goes as the square of its period, and a panel's side as the root of its area. The margin
    // is because like panels are cut together, so fewer may be made than are asked for.
    let needed = 1.35 * solver.panels() as f64 * (shortest / least).powi(if D::PLANAR { 2 } else { 4 });
    let cure = match rounded(needed, 2) {
        panels @ ..=MOST_PANELS => format!("{} s needs about --panels {panels}", rounded(least, 3)),
        _ => format!("{} s would need more than the limit of {MOST_PANELS} panels", rounded(least, 3)),
    };
    Some(format!(
        "waves under {} s are too short for {} panels, so do not trust {}; {cure}",
        shortest_period(solver),
        solver.panels(),
        crate::figures::listed(&which)
    ))
}

fn large_error<D: Dimension>(response: &Response<D>) -> Option<String> {
    let rows = response.rows.iter().map(|row| &row.coefficients);
    let rough = rows.filter(|row| !row.is_too_short && row.error > LARGE_ERROR);
    let worst = rough.clone().max_by(|a, b| a.error.total_cmp(&b.error))?;
    Some(format!(
        "the estimated error of added mass and damping is over {} at {}, and is {} at {} s; more than {} panels would reduce it (waves --panels)",
        percent(LARGE_ERROR),
        counted(rough.count(), "period"),
        percent(worst.error),
        worst.period,
        response.solver.panels()
    ))
}

/// About a wave model that is far from the solver.
pub fn poor_fit(model: &WaveModel) -> Option<String> {
    (model.fit_error() > LARGE_FIT_ERROR).then(|| {
        format!(
            "the wave model fits the solver's motions only to {}, so simulated motions may be that far off at some periods",
            percent(model.fit_error())
        )
    })
}
