//! Rapier's tolerances suit bodies a metre across. These are the same for a scale model: by Froude's law, lengths go
//! as its size, and times and speeds as the square root of that.

use super::rapier::prelude::IntegrationParameters;

/// In metres: no limit that a body will meet.
pub const LONGEST_LOOK_AHEAD: f32 = 1e6;

/// The fewest substeps a second at which bodies of one metre stack: Rapier's four at 30 Hz.
const SUBSTEP_RATE: f64 = 120.0;

/// For steps of `dt` seconds, when the smallest body is `size` metres long.
pub fn fitted(size: f64, gravity: f64, dt: f64) -> IntegrationParameters {
    let mut fitted = IntegrationParameters { dt: dt as f32, length_unit: size as f32, ..Default::default() };
    let time_scale = size.sqrt();
    fitted.contact_softness.natural_frequency /= time_scale as f32;
    fitted.static_contact_softness.natural_frequency /= time_scale as f32;
    fitted.normalized_max_corrective_velocity /= time_scale as f32;
    fitted.normalized_max_linear_velocity = f32::MAX;
    // A body at rest has to see what it would fall onto within the step.
    fitted.normalized_prediction_distance =
        fitted.normalized_prediction_distance.max((gravity * dt * dt / size) as f32);
    fitted.num_solver_iterations = (dt / time_scale * SUBSTEP_RATE).round().clamp(4.0, 32.0) as usize;
    fitted
}

/// Two bodies that are slower than this cannot get deep into each other between steps.
pub fn fast_speed(parameters: &IntegrationParameters) -> f32 {
    (0.5 * parameters.prediction_distance()).max(0.1 * parameters.length_unit) / parameters.dt
}

/// Rapier's solver converges the more slowly the more a load outweighs what bears it, and if it stops short the two
/// shake for ever. Fitted: a raft under 7 and 14 times its mass needs 8 and 16 iterations, with friction in each.
pub fn extra_iterations(load_over_mass: f64) -> usize {
    (2.0 * (load_over_mass - 1.0)).clamp(0.0, 64.0) as usize
}
