//! Triangle meshes for Metacenter, and readers for STL, OBJ, glTF, PLY and 3MF (feature `files`).

mod prepare;
#[cfg(feature = "files")]
mod read;
mod triangle_mesh;
mod weld;

pub use prepare::{Prepared, Repair};
#[cfg(feature = "files")]
pub use read::{MeshFile, Place, ReadError, parse_mesh, read_mesh};
pub use triangle_mesh::TriangleMesh;
