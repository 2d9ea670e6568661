//! From loose triangles to a shape that can float.

use crate::TriangleMesh;
use crate::weld::weld;
use metacenter::{Error, solid::Shape};
use std::fmt;

/// A shape, and what had to be done to its mesh.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Prepared {
    /// Ready to float.
    pub shape: Shape,
    /// Empty for a clean mesh.
    pub repairs: Vec<Repair>,
}

/// One kind of fault that was put right. It prints as a sentence.
#[derive(Clone, Debug, PartialEq)]
pub struct Repair {
    done: &'static str,
    count: usize,
    at: [f64; 3],
}

impl fmt::Display for Repair {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let [x, y, z] = self.at;
        write!(f, "{}: {}, the first at ({x:.4}, {y:.4}, {z:.4})", self.done, self.count)
    }
}

impl TriangleMesh {
    /// Welds the mesh and drops faces that have no area or lie on another.
    pub fn to_shape(&self) -> Result<Prepared, Error> {
        let in_range = self.triangles.iter().flatten().all(|&index| (index as usize) < self.vertices.len());
        if !in_range || !self.vertices.iter().flatten().all(|x| x.is_finite()) {
            Shape::mesh(&self.vertices, &self.triangles)?;
        }
        let welded = weld(self);
        let done = [
            ("joined vertices across small gaps", welded.joined_gaps, welded.first_gap),
            ("dropped faces with no area", welded.zero_area, welded.first_zero_area),
            ("dropped doubled faces", welded.doubled, welded.first_doubled),
        ];
        let repairs =
            done.into_iter().filter_map(|(done, count, at)| Some(Repair { done, count, at: at? })).collect();
        Ok(Prepared { shape: Shape::mesh(&welded.mesh.vertices, &welded.mesh.triangles)?, repairs })
    }
}
