//! Slow and plain ways to find buoyancy, which the fast ones are held to.

use super::scene::Scene;
use crate::hulls::subdivided;
use anyhow::{Result, ensure};
use glam::{DQuat, DVec2, DVec3};
use metacenter::Water;
use metacenter::solid::{BodyState, Wrench};
use metacenter_io::TriangleMesh;

/// The force and the torque of the pressure at the middle of every triangle, from the plain account of the water.
pub fn integrated(
    mesh: &TriangleMesh,
    water: &Water,
    state: &BodyState,
    time: f64,
) -> Result<(DVec3, DVec3)> {
    let (rotation, mut force, mut torque) = (DQuat::from_array(state.rotation), DVec3::ZERO, DVec3::ZERO);
    let center_of_gravity = rotation * DVec3::from(state.mass_properties.center_of_gravity);
    for triangle in &mesh.triangles {
        let [a, b, c] = triangle.map(|index| rotation * DVec3::from(mesh.vertices[index as usize]));
        let middle = (a + b + c) / 3.0;
        let here = water.sample((middle + DVec3::from(state.position)).to_array(), time)?;
        let push = (b - a).cross(c - a) * (-0.5 * here.map_or(0.0, |here| here.pressure));
        (force, torque) = (force + push, torque + (middle - center_of_gravity).cross(push));
    }
    Ok((force, torque))
}

/// Holds the buoyancy on each of the first 100 bodies, which share one shape, to 1% of the full integration.
pub fn check_in_waves(scene: &Scene, buoyancy: &[Wrench]) -> Result<()> {
    let shape = &scene.shapes[0].1;
    let (vertices, triangles) = shape.to_mesh();
    let mut mesh = TriangleMesh { vertices, triangles };
    while mesh.triangles.len() < 10_000 {
        mesh = subdivided(mesh);
    }
    // A torque is weighed against that of the force at half the length.
    let arm = 0.5 * (DVec3::from(shape.bounds()[1]) - DVec3::from(shape.bounds()[0])).max_element();
    for (body, ours) in scene.bodies.iter().zip(buoyancy).take(100) {
        let (force, torque) = integrated(&mesh, &scene.water, &body.state, scene.time)?;
        let error =
            force.distance(ours.force.into()).max(torque.distance(ours.torque.into()) / arm) / force.length();
        ensure!(error < 0.01, "a body's buoyancy is {:.2}% from the full integration", 100.0 * error);
    }
    Ok(())
}

/// The volume of a capsule below y = 0, summed over discs across its axis.
pub fn capsule_volume(radius: f64, height: f64, state: &BodyState) -> f64 {
    const DISCS: u32 = 4000;
    let axis = DQuat::from_array(state.rotation) * DVec3::Y;
    let (length, slope) = (height + 2.0 * radius, DVec2::new(axis.x, axis.z).length());
    let wet_area = |disc: u32| {
        let along = length * ((f64::from(disc) + 0.5) / f64::from(DISCS) - 0.5);
        let squared = radius * radius - (along.abs() - 0.5 * height).max(0.0).powi(2);
        // Half the angle of the wet arc.
        let angle = ((state.position[1] + along * axis.y) / (slope * squared.sqrt())).clamp(-1.0, 1.0).acos();
        squared * (angle - angle.sin() * angle.cos())
    };
    (0..DISCS).map(wet_area).sum::<f64>() * length / f64::from(DISCS)
}
