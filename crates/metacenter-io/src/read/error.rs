use std::{fmt, io};

/// Moments of inertia go as the fifth power of length, and must stay finite.
pub const COORDINATE: f64 = 1e30;

/// Why a mesh file cannot be read. The message leaves out the file's own path, for the caller to prefix.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum ReadError {
    /// Nothing is at the path.
    #[error("there is no such file; check the path")]
    NotFound,
    /// The path is that of a folder.
    #[error("this is a folder; name a mesh file inside it")]
    Folder,
    /// The system refused to read it.
    #[error("the file cannot be opened ({0}); check the path and its permissions")]
    Io(io::Error),
    /// It has nothing in it but white space.
    #[error("the file is empty; export or copy it again")]
    Empty,
    /// Its name gives no format that can be read.
    #[error("{}", unknown_extension(extension))]
    #[non_exhaustive]
    UnknownExtension {
        /// Without its dot.
        extension: String,
    },
    /// It is the stand-in that Git LFS leaves for a file that was not fetched.
    #[error("this is a Git LFS pointer, not the mesh; fetch the mesh with `git lfs pull`")]
    LfsPointer,
    /// The data ends early, or a header claims more than the file holds.
    #[error("the data is cut off at {place}, before {missing}; export or copy the file again")]
    #[non_exhaustive]
    CutOff {
        /// Where it ends.
        place: Place,
        /// What should have come next.
        missing: String,
    },
    /// It breaks the rules of its format.
    #[error("{place} is not valid ({problem}); correct it or export the file again")]
    #[non_exhaustive]
    Malformed {
        /// Where.
        place: Place,
        /// What is wrong.
        problem: String,
    },
    /// A coordinate cannot be used.
    #[error(
        "{place} has a coordinate that is NaN, infinite or beyond {COORDINATE:e}; \
         correct it in the model and export again"
    )]
    #[non_exhaustive]
    NotFinite {
        /// Where.
        place: Place,
    },
    /// `index` is as the file writes it.
    #[error("{place} refers to {what} {index}, out of range with {count} defined; export the file again")]
    #[non_exhaustive]
    IndexOutOfRange {
        /// Where it is.
        place: Place,
        /// What it counts.
        what: &'static str,
        /// The one that is out of range.
        index: i64,
        /// How many there are.
        count: usize,
    },
    /// It is valid, but holds no surface.
    #[error("the file has no triangles; export the surfaces as a mesh, not as points, lines or curves")]
    NoTriangles,
    /// It is valid, but all its surfaces are marked as not part of the model.
    #[error("every surface in the file is {marked}; change that for the hull, and export again")]
    #[non_exhaustive]
    AllLeftOut {
        /// How they are marked.
        marked: &'static str,
    },
    /// It is valid, but holds no outline.
    #[error("the file has no closed outline; {cure}")]
    #[non_exhaustive]
    NoOutline {
        /// What to do.
        cure: &'static str,
    },
    /// Its outline is no shape that can float.
    #[error(transparent)]
    Shape(#[from] metacenter::Error),
    /// A part is placed inside itself.
    #[error("{place} contains itself; break the cycle and export again")]
    #[non_exhaustive]
    Cycle {
        /// The part.
        place: Place,
    },
    /// It is past one of the limits on time and memory.
    #[error("the file is past the limit of {limit} {what}; {cure}")]
    #[non_exhaustive]
    TooLarge {
        /// What was counted.
        what: &'static str,
        /// The most that is taken.
        limit: usize,
        /// What to do.
        cure: &'static str,
    },
    /// It needs a part of its format that is not read.
    #[error("the file uses {feature}, which cannot be read; {cure}")]
    #[non_exhaustive]
    Unsupported {
        /// That part of the format.
        feature: String,
        /// What to do.
        cure: &'static str,
    },
    /// A buffer that a glTF file names cannot be had.
    #[error("the buffer `{name}` cannot be read ({error}); put it beside the file, or export as .glb")]
    #[non_exhaustive]
    Sibling {
        /// As the file has it.
        name: String,
        /// Why.
        error: io::Error,
    },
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

fn unknown_extension(extension: &str) -> String {
    const KNOWN: &str = "use .dae, .gdf, .mar, .dat, .stl, .obj, .gltf, .glb, .ply or .3mf, with or without .gz, \
                         or for 2D .svg or .csv";
    match extension {
        "" => format!("the name has no extension; {KNOWN}"),
        "svg" => "a .svg file is read as a 2D outline, not as a mesh, and not from a .gz".to_owned(),
        "csv" => "a .csv file is read as a 2D outline, and not from a .gz, unless it is a table of offsets headed x,z,half_breadth".to_owned(),
        "stl" | "obj" | "gltf" | "glb" | "ply" | "3mf" | "dae" | "gdf" | "mar" | "dat" => {
            format!("a .{extension} file is read as a mesh, not as a 2D outline")
        }
        _ => format!("the extension .{extension} is not one that can be read; {KNOWN}"),
    }
}
