//! What two shapes have in common, such as a box and the hull that it reaches out of.

use crate::TriangleMesh;
use crate::repair::union::{exported, imported};
use crate::unite::of_islands;
use glam::DVec3;
use i_overlay::core::{fill_rule::FillRule, overlay_rule::OverlayRule};
use i_overlay::float::single::SingleFloatOverlay;
use manifold_rust::manifold::Manifold;
use manifold_rust::types::Error as Status;
use metacenter::{Error, Shape, planar, solid};

/// Less than this share of a space is only the rounding where two faces meet.
const SLIVER: f64 = 1e-9;

/// The inside of a solid, made ready for cutting spaces to it.
pub struct Inside {
    solid: Manifold,
    /// The library's tolerances grow with the distance from the origin, so everything is kept about this point.
    middle: DVec3,
}

impl Inside {
    /// A round part is taken as its facets.
    pub fn of(solid: &solid::Shape) -> Self {
        let middle = DVec3::from(solid.centroid()).round();
        Self { solid: about(solid, middle), middle }
    }

    /// The volume of the part of `space` that is inside.
    pub fn volume_of(&self, space: &solid::Shape) -> Result<f64, Error> {
        Ok(self.common(&about(space, self.middle))?.volume())
    }

    fn common(&self, other: &Manifold) -> Result<Manifold, Error> {
        let common =
            std::panic::catch_unwind(std::panic::AssertUnwindSafe(|| self.solid.intersection(other)));
        common.ok().filter(|common| common.status() == Status::NoError).ok_or(Error::NoVolume)
    }

    /// That part, or `None` if there is none. A space that is wholly inside stays as it is.
    pub fn cut(&self, space: &solid::Shape) -> Result<Option<solid::Shape>, Error> {
        let whole = about(space, self.middle);
        let common = self.common(&whole)?;
        match common.volume() / whole.volume() {
            ..SLIVER => Ok(None),
            share if share > 1.0 - SLIVER => Ok(Some(space.clone())),
            _ => {
                let TriangleMesh { vertices, triangles } = exported(&common, self.middle);
                Shape::mesh(&vertices, &triangles).map(Some)
            }
        }
    }
}

fn about(shape: &solid::Shape, middle: DVec3) -> Manifold {
    let (vertices, triangles) = shape.to_mesh();
    let points: Vec<DVec3> = vertices.into_iter().map(|vertex| DVec3::from(vertex) - middle).collect();
    imported(&points, &triangles)
}

/// As [`Inside::cut`], in 2D.
pub fn cut_planar(solid: &planar::Shape, space: &planar::Shape) -> Result<Option<planar::Shape>, Error> {
    let islands = solid.to_rings().overlay(&space.to_rings(), OverlayRule::Intersect, FillRule::NonZero);
    (!islands.is_empty()).then(|| of_islands(&islands)).transpose()
}
