//! From a file's name and bytes to the reader of its format.

mod builder;
mod collada;
mod error;
mod gltf;
mod limits;
mod obj;
mod outline;
mod panels;
mod ply;
mod scalar;
mod scene;
mod skin;
mod stl;
mod text;
mod three_mf;
mod warp;
mod xml;

use std::{fs, io, io::Read, path::Path};

use flate2::read::MultiGzDecoder;
use metacenter::Axis;

use crate::{RepairError, RepairOptions, Repaired, TriangleMesh};
pub use error::{Place, ReadError};
pub use outline::{OutlineFile, parse_outline};

type Result<T, E = ReadError> = std::result::Result<T, E>;
type Sibling<'a> = &'a mut dyn FnMut(&str) -> io::Result<Vec<u8>>;
type Reader = fn(&[u8], Sibling) -> Result<MeshFile>;

/// The triangles of a file, and what its format says about them.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct MeshFile {
    /// In the file's own numbers, with all transforms applied, not welded. It has at least one triangle,
    /// finite coordinates and indices in range.
    pub mesh: TriangleMesh,
    /// The length of one unit, where the format declares it (all but STL, OBJ and PLY).
    pub meters_per_unit: Option<f64>,
    /// As a COLLADA file declares, or else the format's custom: y for OBJ and glTF, and z for the others.
    pub up: Axis,
    /// Where the file left the shape in doubt, each as a sentence.
    pub warnings: Vec<String>,
    /// The other files that were read, such as glTF buffers, as paths from the file's folder.
    pub siblings: Vec<String>,
}

impl MeshFile {
    pub(crate) fn new(
        mesh: TriangleMesh,
        meters_per_unit: Option<f64>,
        up: Axis,
        warnings: Vec<String>,
    ) -> Self {
        Self { mesh, meters_per_unit, up, warnings, siblings: Vec::new() }
    }

    /// Repairs it if need be, with the format's up and the file's unit, or else in metres. For any others, use
    /// [`TriangleMesh::scaled`] and [`TriangleMesh::to_shape_with`].
    pub fn to_shape(&self) -> Result<Repaired, RepairError> {
        let options = RepairOptions { up: self.up, ..RepairOptions::default() };
        self.mesh.clone().scaled([self.meters_per_unit.unwrap_or(1.0); 3]).to_shape_with(options)
    }
}

/// Reads an STL, OBJ, glTF, GLB, PLY, 3MF, COLLADA, WAMIT or Nemoh file, or a table of offsets in CSV, gzipped or
/// not. The extension decides the format.
///
/// ```
/// # std::env::set_current_dir("../..")?;
/// let dinghy = metacenter_io::read_mesh("examples/shapes/dinghy.obj")?.to_shape()?;
/// assert!(dinghy.repairs.is_empty() && dinghy.shape.hollows().len() == 1);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn read_mesh(path: impl AsRef<Path>) -> Result<MeshFile, ReadError> {
    let path = path.as_ref();
    let bytes = open(path)?;
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    let folder = path.parent().unwrap_or(Path::new(""));
    parse_mesh(&name, &bytes, |sibling| read_file(&folder.join(sibling)))
}

/// Reads a 2D outline from an SVG or a CSV file. The extension decides the format.
pub fn read_outline(path: impl AsRef<Path>) -> Result<OutlineFile, ReadError> {
    let path = path.as_ref();
    parse_outline(&path.to_string_lossy(), &open(path)?)
}

fn open(path: &Path) -> Result<Vec<u8>> {
    read_file(path).map_err(|error| match error.kind() {
        io::ErrorKind::NotFound => ReadError::NotFound,
        io::ErrorKind::IsADirectory => ReadError::Folder,
        io::ErrorKind::FileTooLarge => limits::BYTES.exceeded(),
        _ => ReadError::Io(error),
    })
}

/// Reads a mesh file from memory. The extension of `file_name` decides the format.
///
/// `sibling` supplies the buffers that a glTF file names. It gets a decoded path relative to the file's
/// folder, which may contain `..` but is never absolute or a URL.
///
/// ```
/// let obj = b"v 0 0 0\nv 1 0 0\nv 1 1 0\nv 0 1 0\nf 1 2 3 4\n";
/// let file = metacenter_io::parse_mesh("deck.obj", obj, |_| Err(std::io::ErrorKind::NotFound.into()))?;
/// assert_eq!(file.mesh.triangles.len(), 2);
/// # Ok::<(), metacenter_io::ReadError>(())
/// ```
pub fn parse_mesh(
    file_name: &str,
    bytes: &[u8],
    mut sibling: impl FnMut(&str) -> io::Result<Vec<u8>>,
) -> Result<MeshFile, ReadError> {
    parse(file_name, bytes, &mut sibling)
}

fn parse(file_name: &str, bytes: &[u8], sibling: Sibling) -> Result<MeshFile> {
    let name = file_name.to_lowercase();
    let name = name.rsplit(['/', '\\']).next().unwrap_or_default();
    let (_, extension) = name.strip_suffix(".gz").unwrap_or(name).rsplit_once('.').unwrap_or_default();
    let reader: Reader = match extension {
        "stl" => |bytes, _| Ok(MeshFile::new(stl::read(bytes)?, None, Axis::Z, Vec::new())),
        "obj" => |bytes, _| obj::read(bytes),
        "ply" => |bytes, _| ply::read(bytes),
        "gltf" | "glb" => gltf::read,
        "3mf" => |bytes, _| three_mf::read(bytes),
        "dae" => |bytes, _| collada::read(bytes),
        "gdf" => |bytes, _| panels::wamit::read(bytes),
        "mar" | "dat" => |bytes, _| panels::nemoh::read(bytes),
        "csv" => |bytes, _| {
            outline::offsets::read(bytes)?.ok_or(ReadError::UnknownExtension { extension: "csv".into() })
        },
        _ => return Err(ReadError::UnknownExtension { extension: extension.into() }),
    };
    limits::BYTES.check(bytes.len())?;
    // By content, since browsers unpack a `.gz` download and keep its name.
    let unpacked = bytes.starts_with(b"\x1f\x8b\x08").then(|| gunzip(bytes)).transpose()?;
    let bytes = unpacked.as_deref().unwrap_or(bytes);
    if bytes.trim_ascii().is_empty() {
        return Err(ReadError::Empty);
    }
    if is_lfs_pointer(bytes) {
        return Err(ReadError::LfsPointer);
    }
    let mut siblings = Vec::new();
    let file = reader(bytes, &mut |name| {
        siblings.push(name.to_owned());
        sibling(name)
    })?;
    if file.mesh.triangles.is_empty() {
        return Err(ReadError::NoTriangles);
    }
    Ok(MeshFile { siblings, ..file })
}

fn is_lfs_pointer(bytes: &[u8]) -> bool {
    bytes.starts_with(b"version https://git-lfs")
}

fn read_file(path: &Path) -> io::Result<Vec<u8>> {
    let metadata = fs::metadata(path)?;
    if metadata.is_dir() {
        Err(io::ErrorKind::IsADirectory.into())
    } else if !metadata.is_file() {
        // A pipe or a device may never end.
        Err(io::Error::other("not a regular file"))
    } else if metadata.len() > limits::BYTES.most as u64 {
        Err(io::ErrorKind::FileTooLarge.into())
    } else {
        fs::read(path)
    }
}

fn gunzip(bytes: &[u8]) -> Result<Vec<u8>> {
    let damaged = |error: io::Error| match error.kind() {
        io::ErrorKind::UnexpectedEof => Place::Byte(bytes.len()).cut_off("the rest of the gzip stream"),
        _ => Place::item("the gzip stream").malformed(error),
    };
    // gzip records its size only modulo 2³², so measure it before allocating.
    let mut measured = MultiGzDecoder::new(bytes).take(limits::BYTES.most as u64 + 1);
    let size = io::copy(&mut measured, &mut io::sink()).map_err(damaged)? as usize;
    let mut unpacked = Vec::with_capacity(limits::BYTES.check(size)?);
    MultiGzDecoder::new(bytes).read_to_end(&mut unpacked).map_err(damaged)?;
    Ok(unpacked)
}
