//! Bounds on the time and memory that a file can ask for.

use super::{ReadError, Result};

pub struct Limit {
    pub most: usize,
    what: &'static str,
    cure: &'static str,
}

const DECIMATE: &str = "export a coarser mesh";
const FLATTEN: &str = "join the parts into one mesh and export again";

pub const TRIANGLES: Limit = Limit { most: 20_000_000, what: "triangles", cure: DECIMATE };
pub const VERTICES: Limit = Limit { most: 3 * TRIANGLES.most, what: "vertices", cure: DECIMATE };
/// Below 2³¹, the largest allocation in 32-bit WebAssembly.
pub const BYTES: Limit = Limit { most: 2_000_000_000, what: "bytes unpacked", cure: DECIMATE };
pub const OUTLINE_BYTES: Limit = Limit { most: 32_000_000, what: "bytes in an outline", cure: "simplify it" };
pub const OUTLINE_POINTS: Limit = Limit { most: 100_000, what: "points in an outline", cure: "simplify it" };
pub const COLUMNS: Limit = Limit { most: 100, what: "unnamed columns", cure: "head two of them x and y" };
/// A clip path counts again for each path that it cuts.
pub const CLIP_POINTS: Limit =
    Limit { most: 2_000_000, what: "points in clip paths", cure: "apply the clipping, and export again" };
pub const INSTANCES: Limit = Limit { most: 5_000_000, what: "placed parts", cure: FLATTEN };
pub const DEPTH: Limit = Limit { most: 256, what: "levels of nesting", cure: FLATTEN };
/// Ear clipping is quadratic or worse on tangled outlines.
pub const CORNERS: Limit =
    Limit { most: 10_000, what: "corners in one polygon", cure: "triangulate the faces on export" };

impl Limit {
    pub fn check(&self, count: usize) -> Result<usize> {
        if count <= self.most { Ok(count) } else { Err(self.exceeded()) }
    }

    pub fn exceeded(&self) -> ReadError {
        ReadError::TooLarge { what: self.what, limit: self.most, cure: self.cure }
    }
}
