//! How much of each body is under water, where one may be in another's hollow.

use super::Scene;
use crate::subject::point;
use anyhow::{Context, Result};
use metacenter::{Crowd, Dimension, Embed, Fittings, Motions, Resistance, Step};

/// At the bodies' present poses, and in the scene's order. It is empty if no body can shelter another.
pub fn submerged_fractions<D: Dimension>(scene: &Scene<D>) -> Result<Vec<f32>> {
    if !scene.has_hollows || scene.bodies.len() < 2 {
        return Ok(Vec::new());
    }
    let (tank, mut crowd) = (&scene.tank, Crowd::new());
    let (mut origin, mut positions, mut rotations) = (None, Vec::new(), Vec::new());
    for &(_, id) in &scene.bodies {
        let (state, floater) = tank.state(id).zip(tank.floater(id)).context("a body is gone")?;
        crowd.add(
            floater.clone().with_resistance(Resistance::NONE)?.with_fittings(Fittings::default())?,
            &state,
        )?;
        let offset = point(state.position) - point(*origin.get_or_insert(state.position));
        positions.extend(&offset.as_vec3().to_array()[..state.position.as_ref().len()]);
        let quaternion: [f64; 4] = state.rotation.to_3d();
        match D::PLANAR {
            true => rotations.push(f64::from_3d(quaternion) as f32),
            false => rotations.extend(quaternion.map(|part| part as f32)),
        }
    }
    crowd.set_origin(origin.unwrap_or_default())?;
    let at_rest = vec![0.0; positions.len()];
    let motions = Motions::new(&positions, &rotations, &at_rest, &at_rest);
    crowd.step(tank.water(), &motions, Step::new(tank.time(), 1e-6)?)?;
    Ok(crowd.submerged_fractions().to_vec())
}
