//! Wavefront OBJ. Not through tobj, whose errors have no line, which does not join continued lines,
//! and which refuses files over texture coordinates and colours that play no part here.

use metacenter::Axis;

use super::{MeshFile, Place, ReadError, Result, limits, text, warp::Warp};
use crate::TriangleMesh;

pub fn read(bytes: &[u8]) -> Result<MeshFile> {
    let text = text::decode(bytes)?;
    let mut mesh = TriangleMesh::default();
    // A face may come before its vertices, so faces wait for the end: (line, number of corners).
    let (mut faces, mut indices, mut triangles) = (Vec::new(), Vec::new(), 0);
    let mut lines =
        text::lines(&text).map(|(i, line)| (i, line.split('#').next().unwrap_or_default().trim_end()));
    let mut words = Vec::new();
    while let Some((number, mut line)) = lines.next() {
        let place = || Place::Line(number);
        words.clear();
        words.extend(text::words(line.trim_end_matches('\\')));
        let Some(&keyword) = words.first() else { continue };
        // A name or a path may end in a backslash without going on.
        while line.ends_with('\\') && !matches!(keyword, "o" | "mtllib" | "usemtl") {
            line = lines.next().ok_or_else(|| place().cut_off("the rest of the statement"))?.1;
            words.extend(text::words(line.trim_end_matches('\\')));
        }
        match (keyword, &words[1..]) {
            // A weight or a colour may follow.
            ("v" | "V", [x, y, z, ..]) => {
                mesh.push_vertex(
                    [text::number(x, place)?, text::number(y, place)?, text::number(z, place)?],
                    place,
                )?;
            }
            ("v" | "V", few) => return Err(place().unexpected("three coordinates", &few.join(" "))),
            ("f" | "F" | "fo", corners @ [_, _, _, ..]) => {
                triangles = limits::TRIANGLES.check(triangles + corners.len() - 2)?;
                faces.push((number, corners.len()));
                let count = mesh.vertices.len();
                for corner in corners {
                    let index = text::integer(corner.split('/').next().unwrap_or_default(), place)?;
                    let from_one = if index < 0 { index + count as i64 + 1 } else { index };
                    let from_one = u32::try_from(from_one).ok().filter(|&index| index > 0);
                    indices.push(from_one.ok_or_else(|| place().out_of_range("vertex", index, count))? - 1);
                }
            }
            // Some exporters write loose edges as faces, so a short face is a fault only at the very end.
            ("f" | "F" | "fo", _)
                if text.as_bytes().as_ptr_range().end == line.as_bytes().as_ptr_range().end =>
            {
                return Err(place().cut_off("the third corner of the face"));
            }
            ("surf", _) => {
                let feature = format!("a free-form surface (line {number})");
                return Err(ReadError::Unsupported { feature, cure: "export it as a polygon mesh" });
            }
            ("curv2", _) => {}
            _ if keyword.bytes().all(|c| c.is_ascii_alphabetic() || c == b'_') => {}
            _ => return Err(place().unexpected("a statement such as `v` or `f`", keyword)),
        }
    }
    let (mut rest, mut warp) = (&indices[..], Warp::default());
    for (line, count) in faces {
        let corners;
        (corners, rest) = rest.split_at(count);
        if let Some(&index) = corners.iter().find(|&&index| index as usize >= mesh.vertices.len()) {
            return Err(Place::Line(line).out_of_range("vertex", i64::from(index) + 1, mesh.vertices.len()));
        }
        mesh.push_polygon(corners, &mut warp)?;
    }
    let warnings = warp.warning(&mesh).into_iter().collect();
    Ok(MeshFile::new(mesh, None, Axis::Y, warnings))
}
