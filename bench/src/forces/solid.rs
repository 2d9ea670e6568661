//! The shapes that both we and Jolt have.

use crate::hulls::spread;
use anyhow::Result;
use glam::{DVec2, DVec3};
use metacenter::solid::Shape;

/// In a scene, each has its centroid at its origin.
#[derive(Clone)]
pub enum Solid {
    Cuboid([f64; 3]),
    Sphere {
        radius: f64,
    },
    /// Along y. `height` is that of its straight part.
    Capsule {
        radius: f64,
        height: f64,
    },
    Hull(Vec<DVec3>),
}

impl Solid {
    /// The hull of 32 points on an ellipsoid of this size. Each `variant` has other points.
    pub fn rock(size: DVec3, variant: usize) -> Result<Self> {
        let mixes = spread(32 * (variant + 1)).skip(32 * variant);
        let points: Vec<DVec3> = mixes.map(|mix| 0.5 * size * on_sphere(mix.x, mix.y)).collect();
        let centroid = DVec3::from(Self::Hull(points.clone()).shape()?.centroid());
        Ok(Self::Hull(points.iter().map(|point| point - centroid).collect()))
    }

    pub fn shape(&self) -> Result<Shape> {
        Ok(match self {
            Self::Cuboid(size) => Shape::cuboid(*size)?,
            Self::Sphere { radius } => Shape::sphere(*radius)?,
            Self::Capsule { radius, height } => Shape::capsule(*radius, *height)?,
            Self::Hull(points) => {
                Shape::mesh(&points.iter().map(DVec3::to_array).collect::<Vec<_>>(), &hull_faces(points))?
            }
        })
    }

    /// What makes a peer add it to its shapes.
    pub fn request(&self) -> (&'static str, Vec<f64>) {
        match self {
            Self::Cuboid(size) => ("box", size.to_vec()),
            Self::Sphere { radius } => ("sphere", vec![*radius]),
            Self::Capsule { radius, height } => ("capsule", vec![*radius, *height]),
            Self::Hull(points) => ("hull", points.iter().flat_map(DVec3::to_array).collect()),
        }
    }
}

/// Evenly over the unit sphere, as both numbers go from -1 to 1.
pub fn on_sphere(height: f64, bearing: f64) -> DVec3 {
    (DVec2::from_angle(bearing * std::f64::consts::PI) * (1.0 - height * height).sqrt()).extend(height)
}

/// The triangles of the convex hull of points of which no four lie in one plane.
fn hull_faces(points: &[DVec3]) -> Vec<[u32; 3]> {
    let is_face = |[a, b, c]: &[u32; 3]| {
        let [a, b, c] = [a, b, c].map(|&index| points[index as usize]);
        points.iter().all(|&point| (b - a).cross(c - a).dot(point - a) < 1e-13)
    };
    let end = points.len() as u32;
    let triples = (0..end).flat_map(|a| (a + 1..end).flat_map(move |b| (a + 1..end).map(move |c| [a, b, c])));
    triples.filter(|[_, b, c]| b != c).filter(is_face).collect()
}
