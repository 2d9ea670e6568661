//! Places the water's systems in Avian's step.

use super::avian::dynamics::integrator::{IntegrationSystems, pre_process_velocity_increments};
use super::avian::dynamics::rigid_body::forces::ForceSystems;
use super::avian::prelude::*;
use super::{Buoyancy, follow, links, rigging, step};
use crate::water::DrawingTime;
use crate::{Water, WaterEvent};
use bevy::prelude::*;

/// Floats each rigid body that has [`Floats`](super::Floats). Add it after Avian's `PhysicsPlugins`.
///
/// It runs inside Avian's step, so it follows Avian's schedule, rate, substeps and pauses.
pub struct BuoyancyPlugin;

impl Plugin for BuoyancyPlugin {
    fn build(&self, app: &mut App) {
        app.init_resource::<Water>().init_resource::<Buoyancy>().init_resource::<DrawingTime>();
        app.add_message::<WaterEvent>();
        // The contacts still have the last step's impulses, and a body that is woken here takes part in this step.
        let before =
            (follow::follow_gravity, follow::follow_bodies, rigging::hand_in, follow::wake, links::find);
        app.add_systems(
            PhysicsSchedule,
            before.chain().before(PhysicsStepSystems::First).ambiguous_with_all(),
        );
        // By now every force of the user's is known.
        let during = (step::step, step::report, rigging::read_back)
            .chain()
            .in_set(IntegrationSystems::UpdateVelocityIncrements)
            .after(ForceSystems::ApplyConstantForces)
            .before(pre_process_velocity_increments);
        app.add_systems(PhysicsSchedule, during.ambiguous_with_all());
        app.add_systems(
            RunFixedMainLoop,
            set_drawing_time.in_set(RunFixedMainLoopSystems::AfterFixedMainLoop),
        );
    }
}

/// Between the last two steps, where Avian's interpolation draws the bodies.
fn set_drawing_time(mut drawn: ResMut<DrawingTime>, physics: Res<Time<Physics>>, fixed: Res<Time<Fixed>>) {
    drawn.0 = physics.elapsed_secs_f64() - (1.0 - fixed.overstep_fraction_f64()) * physics.delta_secs_f64();
}
