//! The Green function of deep water, integrated over panels: docs/waves.md, "Method".
//!
//! It is a source, its image above the surface, and a wave part. Only the last changes with the frequency. In 2D it
//! is doubled, so that a panel's own term is 2π in both dimensions.

pub(crate) mod column;
pub(crate) mod planar;
pub(crate) mod rankine;
mod tables;
pub(crate) mod wave;

use glam::DVec3;

/// ∫ G dS and ∫ ∂G/∂n dS over a panel.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Influence<T> {
    pub source: T,
    pub dipole: T,
}

/// The points at which the equations hold, by coordinate.
pub(crate) struct Points {
    pub x: Vec<f32>,
    pub y: Vec<f32>,
    pub z: Vec<f32>,
}

impl Points {
    pub fn new(points: &[DVec3]) -> Self {
        let [x, y, z] = [0, 1, 2].map(|axis| points.iter().map(|point| point[axis] as f32).collect());
        Self { x, y, z }
    }
}
