//! What a dry hollow costs in motion, and what planing and fittings do.

use crate::hulls::spread;
use crate::timing::race;
use crate::{Measured, memory};
use anyhow::{Result, bail, ensure};
use glam::DQuat;
use metacenter::{Body, BodyState, Floater, Fluid, Foil, Step, Thruster, Water};
use metacenter_io::{TriangleMesh, parse_mesh};
use std::hint::black_box;

const POSES: usize = 200;

pub fn open_against_decked() -> Result<Measured> {
    let obj = include_bytes!("../../examples/shapes/dinghy.obj");
    let mesh = parse_mesh("dinghy.obj", obj, |_| Err(std::io::ErrorKind::NotFound.into()))?.mesh;
    let open = mesh.to_shape()?.shape;
    // The deck: the faces that look down and out are kept, and repair closes the top.
    let outside = |triangle: &[u32; 3]| {
        let [a, b, c] = triangle.map(|index| glam::DVec3::from(mesh.vertices[index as usize]));
        let (normal, from_middle) =
            ((b - a).cross(c - a).normalize(), (a + b + c) / 3.0 - 0.45 * glam::DVec3::Y);
        normal.dot(from_middle) > 0.0 && normal.y < 0.5
    };
    let skin = TriangleMesh {
        triangles: mesh.triangles.iter().copied().filter(outside).collect(),
        vertices: mesh.vertices.clone(),
    };
    let decked = skin.to_shape()?.shape.flooded();
    let volumes =
        [&open, &decked].map(|shape| shape.hydrostatics(0.3, 0.1, 0.0).map(|row| row.immersion.volume));
    ensure!(
        (volumes[0].clone()? - volumes[1].clone()?).abs() < 1e-9,
        "the two hulls displace different volumes"
    );

    let (water, step, mass) = (Water::default(), Step::new(0.0, 1.0 / 60.0)?, open.mass_properties(1400.0)?);
    let state = |mix: glam::DVec3| {
        let mut state = BodyState::new(mass);
        (state.position[1], state.velocity) = (-0.16 + 0.03 * mix.y, mix.into());
        state.rotation = DQuat::from_scaled_axis(mix * glam::DVec3::new(0.2, 1.0, 0.05)).into();
        state
    };
    let states: Vec<_> = spread(POSES).map(state).collect();
    let run = |floater: &mut Floater<_>| {
        states.iter().for_each(|state| _ = black_box(floater.step(&water, state, step)))
    };
    let (mut open, mut decked) = (Floater::new(open)?, Floater::new(decked)?);
    let measured = race(|| run(&mut open), || run(&mut decked))?.each_of(POSES);
    ensure!(memory::kept_and_peak(|| run(&mut open)).1 == 0.0, "a step allocated");
    ensure!(open.water_aboard() == 0.0, "the boat took water");
    Ok(measured)
}

pub fn driven_against_adrift() -> Result<Measured> {
    const SPEED: f64 = 12.5;
    let obj = include_bytes!("../../examples/shapes/speedboat.obj");
    let hull = parse_mesh("speedboat.obj", obj, |_| Err(std::io::ErrorKind::NotFound.into()))?
        .mesh
        .to_shape()?
        .shape;
    let center = glam::DVec3::new(3.0, 0.6, 0.0);
    let body = Body::with_mass(hull.clone(), 3000.0)?.with_center_of_gravity(center.into())?;
    let (rest, curve) =
        (body.rest_in(Fluid::FRESH_WATER)?, body.resistance_curve(&[SPEED], Fluid::FRESH_WATER)?);
    let (Some(running), Some(surface)) = (curve.rows[0].running, rest.surface) else {
        bail!("the boat finds no trim")
    };
    let height = center.dot(surface.up().into()) - surface.waterline();

    // Each sways a little about its steady pose.
    let states = |speed: f64, trim: f64, rise: f64| -> Vec<_> {
        let state = |mix: glam::DVec3| {
            let (mut state, turn) =
                (BodyState::new(body.mass_properties()), mix * glam::DVec3::new(0.05, 0.03, 0.01));
            let rotation = DQuat::from_scaled_axis(turn) * DQuat::from_rotation_z(-trim);
            state.position = (glam::DVec3::Y * (height + rise + 0.02 * mix.y) - rotation * center).into();
            (state.rotation, state.velocity) = (rotation.into(), (mix * 0.2 + glam::DVec3::X * speed).into());
            state
        };
        [glam::DVec3::ZERO].into_iter().chain(spread(POSES - 1)).map(state).collect()
    };
    let (planing, drifting) = (states(SPEED, running.trim, running.rise), states(0.0, rest.trim, 0.0));
    let (mut driven, mut adrift) = (Floater::new(hull.clone())?, Floater::new(hull)?);
    driven.fittings_mut().thrusters.push(Thruster::new([0.0, -0.25, 0.0], [1.0, 0.0, 0.0], 9000.0, 0.4));
    driven.fittings_mut().foils.push(Foil::new([0.1, -0.25, 0.0], [0.0, 0.5, 0.0], [0.3, 0.0, 0.0]));
    driven.fittings_mut().foils[0].angle = 0.02;

    let (water, step) = (Water::default(), Step::new(0.0, 1.0 / 60.0)?);
    let forces = driven.step(&water, &planing[0], step)?;
    let carried = (forces.pressure_drag.force[1] + forces.buoyancy.force[1]) / (3000.0 * water.gravity());
    ensure!(running.planing == 1.0 && (carried - 1.0).abs() < 0.15, "the boat does not plane: {carried}");
    let run = |floater: &mut Floater<_>, states: &[BodyState<_>]| {
        states.iter().for_each(|state| _ = black_box(floater.step(&water, state, step)))
    };
    let measured = race(|| run(&mut driven, &planing), || run(&mut adrift, &drifting))?.each_of(POSES);
    ensure!(memory::kept_and_peak(|| run(&mut driven, &planing)).1 == 0.0, "a step allocated");
    Ok(measured)
}
