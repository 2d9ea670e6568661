//! Draws the forces on each floating body.

use super::avian::prelude::*;
use super::state::{Rigid, lift};
use super::{Buoyancy, D, Floats, WaterForces, convert};
use crate::Water;
use crate::water::DrawingTime;
use bevy::color::palettes::css::{DODGER_BLUE, LIME, ORANGE_RED, WHITE, YELLOW};
use bevy::math::DVec3;
use bevy::prelude::*;
use metacenter::Dimension;

/// Draws each floating body's weight at G in red, its buoyancy at B in blue, its thrusters and foils in green, its lines
/// in yellow, and the surface through it in white. An arrow as long as half the body is its weight.
pub struct BuoyancyGizmosPlugin;

#[derive(Default, Reflect, GizmoConfigGroup)]
struct Overlay;

impl Plugin for BuoyancyGizmosPlugin {
    fn build(&self, app: &mut App) {
        // G and B are inside the body.
        app.insert_gizmo_config(Overlay, GizmoConfig { depth_bias: -1.0, ..default() });
        app.register_required_components::<Floats, WaterForces>().add_systems(Update, draw);
    }
}

fn draw(
    mut gizmos: Gizmos<Overlay>,
    buoyancy: Res<Buoyancy>,
    bodies: Query<(Rigid, &WaterForces)>,
    (water, gravity, time): (Res<Water>, Res<Gravity>, Res<DrawingTime>),
) {
    let in_world = |place: usize, point: DVec3| {
        let (body, _) = bodies.get(buoyancy.entries.get(place)?.as_ref()?.body).ok()?;
        Some(convert::vector(body.position.0) + convert::rotation(body.rotation) * point)
    };
    for (&body, &place) in &buoyancy.places {
        let crowd = &buoyancy.crowd;
        let Some(((rigid, forces), shape)) = bodies.get(body).ok().zip(crowd.shape(place)) else { continue };
        let ([low, high], mass) = (shape.bounds().map(lift), rigid.state().mass_properties);
        let (reach, weight) = (0.5 * low.distance(high), convert::vector(gravity.0) * mass.mass);
        let mut arrow = |from: Option<DVec3>, force: DVec3, color: Srgba| {
            let length = force * reach / weight.length();
            if let Some(from) = from.filter(|_| length.length().is_normal()) {
                gizmos.arrow(from.as_vec3(), (from + length).as_vec3(), color);
            }
        };
        let center = in_world(place, lift(mass.center_of_gravity));
        arrow(center, weight, ORANGE_RED);
        arrow(forces.center_of_buoyancy.map(lift), lift(forces.buoyancy.force), DODGER_BLUE);
        let Some(fittings) = crowd.fittings(place) else { continue };
        let thrusts = fittings.thrusters.iter().map(|it| (it.at, it.force()));
        for (at, force) in thrusts.chain(fittings.foils.iter().map(|it| (it.at, it.force()))) {
            arrow(in_world(place, at.into()), force.into(), LIME);
        }
        for line in &fittings.lines {
            let far = line.to_body.map_or(Some(line.to.into()), |other| in_world(other, line.to.into()));
            gizmos.linestrip(
                [in_world(place, line.at.into()), far].into_iter().flatten().map(|end| end.as_vec3()),
                YELLOW,
            );
        }
        let across = if water.is_z_up() { DVec3::Y } else { DVec3::Z };
        for axis in &[DVec3::X, across][..if D::PLANAR { 1 } else { 2 }] {
            let points = (-12..=12)
                .filter_map(|step| surface(&water, center? + axis * reach * f64::from(step) / 8.0, time.0));
            gizmos.linestrip(points, WHITE);
        }
    }
}

/// Over or under a point.
fn surface(water: &Water, point: DVec3, time: f64) -> Option<Vec3> {
    let depth = water.sample(point.to_array(), time).ok()??.depth;
    Some((point + if water.is_z_up() { DVec3::Z } else { DVec3::Y } * depth).as_vec3())
}
