//! What a dry hollow costs in motion.

use crate::hulls::spread;
use crate::timing::race;
use crate::{Measured, memory};
use anyhow::{Result, ensure};
use glam::DQuat;
use metacenter::{BodyState, Floater, Step, Water};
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
