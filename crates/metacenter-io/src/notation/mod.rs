//! How people write shapes and quantities: on the command line, in scenes and in vessel files. It is shared by the
//! crates that read those, and is no part of the public API. Its errors are sentences for people.
#![allow(missing_docs, reason = "it is hidden, and its names say enough")]

mod primitive;
pub mod quantity;
pub mod section;
mod shape_file;
mod source;
mod space;

pub use primitive::AnyShape;
pub use source::{AXES, ShapeRequest, Source};
pub use space::{SPACE_KEYS, between_corners, space};
