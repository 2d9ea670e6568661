//! The kinds of solid that can be cut directly, each with its closed forms.

pub(crate) mod cuboid;
mod leaf;
pub(crate) mod mesh;
pub(crate) mod polygon;
pub(crate) mod round;
mod round_surface;
#[cfg(test)]
mod scan;
pub(crate) mod stadium;
#[cfg(test)]
mod tests;
mod tree;

use super::bulk::Bulk;
use super::cut::{Below, Cut};
use glam::{DMat3, DVec3};
use mesh::Mesh;
use polygon::Polygon;
use round::{Profile, Round};
use stadium::Stadium;
use std::sync::Arc;

/// One of the kinds of solid that can be cut directly, about its own centre.
#[derive(Clone)]
pub(crate) enum Form {
    /// With this half size.
    Cuboid(DVec3),
    Round(Round),
    Mesh(Arc<Mesh>),
    Stadium(Stadium),
    Polygon(Arc<Polygon>),
}

impl Form {
    #[inline]
    pub fn cut(&self, below: &Below) -> Cut {
        match self {
            Self::Cuboid(half) => cuboid::cut(*half, below),
            Self::Round(round) => round.cut(below),
            Self::Mesh(mesh) => mesh.cut(below),
            Self::Stadium(stadium) => stadium.cut(below),
            Self::Polygon(polygon) => polygon.cut(below),
        }
    }

    pub fn bulk(&self) -> Bulk {
        match self {
            Self::Cuboid(half) => cuboid::bulk(*half),
            Self::Round(round) => round.bulk(),
            Self::Mesh(mesh) => mesh.bulk,
            Self::Stadium(stadium) => stadium.bulk(),
            Self::Polygon(polygon) => polygon.bulk(),
        }
    }

    /// The greatest `direction · x` in the solid.
    pub fn reach(&self, direction: DVec3) -> f64 {
        match self {
            Self::Cuboid(half) => half.dot(direction.abs()),
            Self::Round(round) => round.reach(direction),
            Self::Mesh(mesh) => mesh.reach(direction),
            Self::Stadium(stadium) => stadium.reach(direction),
            Self::Polygon(polygon) => polygon.reach(direction),
        }
    }

    /// The same kind of primitive scaled along its own axes, if it stays that kind.
    pub fn scaled(&self, by: DVec3) -> Option<Self> {
        let same = |a: f64, b: f64| (a - b).abs() <= 1e-12 * a;
        match *self {
            Self::Cuboid(half) => Some(Self::Cuboid(half * by)),
            Self::Round(round)
                if same(by.x, by.z) && (round.profile != Profile::Capsule || same(by.x, by.y)) =>
            {
                Some(Self::Round(Round {
                    radius: round.radius * by.x,
                    half_height: round.half_height * by.y,
                    ..round
                }))
            }
            Self::Stadium(Stadium { radius, half_height, thickness }) if same(by.x, by.y) => {
                let (radius, half_height) = (radius * by.x, half_height * by.y);
                Some(Self::Stadium(Stadium { radius, half_height, thickness: thickness * by.z }))
            }
            _ => None,
        }
    }

    /// The area, after `stretch`, of a round form's wet surface. Other forms are never kept stretched.
    pub fn stretched_area(&self, stretch: DMat3, below: &Below) -> f64 {
        match self {
            Self::Round(round) => round.stretched_area(stretch, below),
            Self::Stadium(stadium) => stadium.stretched_area(stretch, below),
            _ => 0.0,
        }
    }

    /// The surface of a solid form; a planar one has none.
    pub fn facets(&self, sides: u32) -> (Vec<DVec3>, Vec<[u32; 3]>) {
        match self {
            Self::Cuboid(half) => {
                let corner = |bits: u32| {
                    *half * DVec3::from_array([1, 2, 4].map(|bit| if bits & bit == 0 { -1.0 } else { 1.0 }))
                };
                let faces =
                    [[0, 4, 6, 2], [1, 3, 7, 5], [0, 1, 5, 4], [2, 6, 7, 3], [0, 2, 3, 1], [4, 5, 7, 6]];
                (
                    (0..8).map(corner).collect(),
                    faces.into_iter().flat_map(|[a, b, c, d]| [[a, b, c], [a, c, d]]).collect(),
                )
            }
            Self::Round(round) => round.facets(sides),
            Self::Mesh(mesh) => (mesh.vertices.clone(), mesh.triangles.clone()),
            Self::Stadium(_) | Self::Polygon(_) => Default::default(),
        }
    }

    /// The outline of a planar form; a solid one has none.
    pub fn rings(&self, sides: u32) -> Vec<Vec<DVec3>> {
        match self {
            Self::Stadium(stadium) => vec![stadium.ring(sides)],
            Self::Polygon(polygon) => polygon.rings.clone(),
            _ => Vec::new(),
        }
    }

    /// `None` for a solid form.
    pub fn thickness(&self) -> Option<f64> {
        match self {
            Self::Stadium(stadium) => Some(stadium.thickness),
            Self::Polygon(polygon) => Some(polygon.thickness),
            _ => None,
        }
    }
}

pub(crate) fn corners(vertices: &[DVec3], &[a, b, c]: &[u32; 3]) -> [DVec3; 3] {
    [vertices[a as usize], vertices[b as usize], vertices[c as usize]]
}
