//! 2D outlines, from the paths of an SVG drawing or a CSV list of points.

mod drawing;
mod points;
mod units;

use super::{ReadError, Result, limits, text};
use metacenter::planar::Shape;
pub(super) use points::offsets;

/// The outline in a file.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct OutlineFile {
    /// In the file's own numbers, with y up.
    pub shape: Shape,
    /// The length of one unit, where the file declares it.
    pub meters_per_unit: Option<f64>,
    /// Where the file left the shape in doubt, each as a sentence.
    pub warnings: Vec<String>,
}

/// Reads an SVG or a CSV file from memory. The extension of `file_name` decides the format.
pub fn parse_outline(file_name: &str, bytes: &[u8]) -> Result<OutlineFile, ReadError> {
    limits::OUTLINE_BYTES.check(bytes.len())?;
    let (name, text) = (file_name.to_lowercase(), text::decode(bytes)?);
    match name.rsplit_once('.').unwrap_or_default().1 {
        "svg" | "csv" if text.trim().is_empty() => Err(ReadError::Empty),
        "svg" => drawing::read(&text),
        "csv" => points::read(&text),
        extension => Err(ReadError::UnknownExtension { extension: extension.into() }),
    }
}
