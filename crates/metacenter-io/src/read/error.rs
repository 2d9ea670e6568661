use std::{fmt, io};

use super::limits::COORDINATE;

/// Why a mesh file cannot be read. The message leaves out the file's own path, for the caller to prefix.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message shows what its fields hold")]
pub enum ReadError {
    #[error("there is no such file; check the path")]
    NotFound,
    #[error("this is a folder; name a mesh file inside it")]
    Folder,
    #[error("the file cannot be opened ({0}); check the path and its permissions")]
    Io(io::Error),
    #[error("the file is empty; export or copy it again")]
    Empty,
    #[error(
        "{}; use .stl, .obj, .gltf, .glb, .ply or .3mf, with or without .gz, or for 2D .svg or .csv",
        if extension.is_empty() { "the name has no extension".into() }
        else { format!("the extension .{extension} is not one that can be read") }
    )]
    UnknownExtension { extension: String },
    #[error("this is a Git LFS pointer, not the mesh; fetch the mesh with `git lfs pull`")]
    LfsPointer,
    /// The data ends early, or a header claims more than the file holds.
    #[error("the data is cut off at {place}, before {missing}; export or copy the file again")]
    CutOff { place: Place, missing: String },
    #[error("{place} is not valid ({problem}); correct it or export the file again")]
    Malformed { place: Place, problem: String },
    #[error(
        "{place} has a coordinate that is NaN, infinite or beyond {COORDINATE:e}; \
         correct it in the model and export again"
    )]
    NotFinite { place: Place },
    /// `index` is as the file writes it.
    #[error("{place} refers to {what} {index}, out of range with {count} defined; export the file again")]
    IndexOutOfRange { place: Place, what: &'static str, index: i64, count: usize },
    #[error("the file has no triangles; export the surfaces as a mesh, not as points, lines or curves")]
    NoTriangles,
    #[error("the file has no closed outline; {cure}")]
    NoOutline { cure: &'static str },
    #[error(transparent)]
    Shape(#[from] metacenter::Error),
    #[error("{place} contains itself; break the cycle and export again")]
    Cycle { place: Place },
    #[error("the file is past the limit of {limit} {what}; {cure}")]
    TooLarge { what: &'static str, limit: usize, cure: &'static str },
    #[error("the file uses {feature}, which cannot be read; {cure}")]
    Unsupported { feature: String, cure: &'static str },
    /// A buffer that a glTF file names cannot be had.
    #[error("the buffer `{name}` cannot be read ({error}); put it beside the file, or export as .glb")]
    Sibling { name: String, error: io::Error },
}

/// Where in a file a fault lies.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Place {
    /// A line of text, counted from 1.
    Line(usize),
    /// A triangle of a binary STL file, counted from 1.
    Triangle(usize),
    /// An offset into the unpacked file, counted from 0.
    Byte(usize),
    /// Something that the format names, such as `accessor 3`.
    Item(String),
}

impl Place {
    pub(super) fn item(name: impl fmt::Display) -> Self {
        Self::Item(name.to_string())
    }

    pub(super) fn malformed(self, problem: impl fmt::Display) -> ReadError {
        ReadError::Malformed { place: self, problem: problem.to_string() }
    }

    pub(super) fn cut_off(self, missing: impl fmt::Display) -> ReadError {
        ReadError::CutOff { place: self, missing: missing.to_string() }
    }

    pub(super) fn unexpected(self, expected: &str, found: &str) -> ReadError {
        self.malformed(format!("expected {expected}, found {}", quote(found)))
    }

    pub(super) fn out_of_range(self, what: &'static str, index: i64, count: usize) -> ReadError {
        ReadError::IndexOutOfRange { place: self, what, index, count }
    }
}

impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Line(line) => write!(f, "line {line}"),
            Self::Triangle(triangle) => write!(f, "triangle {triangle}"),
            Self::Byte(byte) => write!(f, "byte {byte}"),
            Self::Item(name) => f.write_str(name),
        }
    }
}

/// Text from the file, made short and printable.
pub(super) fn quote(text: &str) -> String {
    let short: String = text.chars().take(60).map(|c| if c.is_control() { '?' } else { c }).collect();
    if short.is_empty() { "nothing".into() } else { format!("`{short}`") }
}
