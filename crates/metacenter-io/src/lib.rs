//! Makes shapes that can float from meshes as people really have them, and reads STL, OBJ, glTF, PLY,
//! 3MF, COLLADA, WAMIT, Nemoh, SVG and CSV files (feature `files`).
//!
//! ```
//! use metacenter_io::TriangleMesh;
//!
//! // A tetrahedron with one face missing and another flipped.
//! let vertices = vec![[0.0, 0.0, 0.0], [1.0, 0.0, 0.0], [0.0, 1.0, 0.0], [0.0, 0.0, 1.0]];
//! let repaired = TriangleMesh { vertices, triangles: vec![[0, 2, 1], [0, 3, 1], [1, 2, 3]] }.to_shape()?;
//! assert!((repaired.shape.volume() - 1.0 / 6.0).abs() < 1e-12 && repaired.repairs.len() == 2);
//! # Ok::<(), metacenter_io::RepairError>(())
//! ```

#[doc(hidden)]
pub mod cautions;
#[doc(hidden)]
pub mod colliders;
mod edges;
mod intersect;
#[cfg(feature = "notation")]
#[doc(hidden)]
pub mod notation;
mod polygon;
#[cfg(feature = "files")]
mod read;
mod repair;
mod triangle_mesh;
mod unite;
mod weld;

#[doc(hidden)]
pub use intersect::{Inside, cut_planar};
#[cfg(feature = "files")]
pub use read::{MeshFile, OutlineFile, Place, ReadError, parse_mesh, parse_outline, read_mesh, read_outline};
pub use repair::{Doubt, Fault, Repair, RepairError, RepairOptions, Repaired};
pub use triangle_mesh::TriangleMesh;
pub use unite::{unite_planar, unite_solid};

/// The units that files are drawn in, each with its length in metres.
pub const LENGTH_UNITS: &[(&str, f64)] =
    &[("m", 1.0), ("cm", 0.01), ("mm", 0.001), ("in", 0.0254), ("ft", 0.3048)];
