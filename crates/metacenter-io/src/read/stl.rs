//! STL. Not through stl_io, which reads text as `f32` and stops after the first solid.

use super::{Place, Result, limits, text};
use crate::TriangleMesh;

const HEADER: usize = 84;
const RECORD: usize = 50;

pub fn read(bytes: &[u8]) -> Result<TriangleMesh> {
    // Many binary files begin with "solid" too, so go by the length and by what follows.
    let count = bytes.first_chunk::<HEADER>().map(|&[.., a, b, c, d]| u32::from_le_bytes([a, b, c, d]));
    let fits =
        count.is_some_and(|count| HEADER as u64 + RECORD as u64 * u64::from(count) == bytes.len() as u64);
    let head = encoding_rs::UTF_8.decode(&bytes[..bytes.len().min(512)]).0;
    let is_text = head.replace('\0', "").contains("outer loop") || !head.contains(|c| c < '\t');
    match count {
        _ if is_text && !fits => read_text(&text::decode(bytes)?),
        Some(count) => read_binary(&bytes[HEADER..], count as usize),
        None => Err(Place::Byte(bytes.len()).cut_off("the end of the 84-byte header")),
    }
}

fn read_binary(body: &[u8], declared: usize) -> Result<TriangleMesh> {
    let (records, rest) = body.as_chunks::<RECORD>();
    // Exporters that stream leave the count at zero.
    let count = if declared == 0 && rest.is_empty() { records.len() } else { declared };
    if count > records.len() {
        let missing = format!("the last of the {count} triangles that the header declares");
        return Err(Place::Triangle(records.len() + 1).cut_off(missing));
    }
    if records[count..].iter().flatten().any(|&byte| byte != 0 && !byte.is_ascii_whitespace()) {
        let problem =
            format!("the header declares {count} triangles, but there is data for {}", records.len());
        return Err(Place::Byte(HEADER - 4).malformed(problem));
    }
    limits::TRIANGLES.check(count)?;
    let mut mesh =
        TriangleMesh { vertices: Vec::with_capacity(3 * count), triangles: Vec::with_capacity(count) };
    for (i, record) in records[..count].iter().enumerate() {
        let floats = record.as_chunks().0;
        let mut corner = |first: usize| {
            let vertex = [0, 1, 2].map(|axis| f32::from_le_bytes(floats[first + axis]).into());
            mesh.push_vertex(vertex, || Place::Triangle(i + 1))
        };
        let corners = [corner(3)?, corner(6)?, corner(9)?];
        mesh.push_face(&corners)?;
    }
    Ok(mesh)
}

/// What the text reader expects next.
#[derive(Clone, Copy, PartialEq)]
enum Next {
    Solid,
    Facet,
    Loop,
    Vertex,
    EndFacet,
}

fn read_text(text: &str) -> Result<TriangleMesh> {
    let mut words = text::lines(text)
        .filter(|(_, line)| !line.trim_start().starts_with('#'))
        .flat_map(|(number, line)| text::words(line).map(move |word| (number, word)))
        .peekable();
    let mut mesh = TriangleMesh::default();
    let (mut next, mut corners, mut last_line) = (Next::Solid, Vec::new(), 1);
    while let Some((line, word)) = words.next() {
        last_line = line;
        let is = |keyword| word.eq_ignore_ascii_case(keyword);
        next = match next {
            Next::Vertex if is("vertex") => {
                let mut vertex = [0.0; 3];
                for x in &mut vertex {
                    let (line, word) = words.next().ok_or_else(|| Place::Line(line).cut_off("`endsolid`"))?;
                    *x = text::number(word, || Place::Line(line))?;
                }
                corners.push(mesh.push_vertex(vertex, || Place::Line(line))?);
                Next::Vertex
            }
            Next::Vertex if is("endloop") && corners.len() >= 3 => {
                mesh.push_face(&corners)?;
                corners.clear();
                Next::EndFacet
            }
            Next::EndFacet if is("endfacet") => Next::Facet,
            Next::Facet if is("facet") => {
                // The normal is often zero, NaN or missing; the winding says the same.
                for _ in 0..4 {
                    words.next_if(|(_, word)| !word.eq_ignore_ascii_case("outer"));
                }
                Next::Loop
            }
            Next::Loop if is("outer") => Next::Loop,
            Next::Loop if is("loop") => Next::Vertex,
            Next::Solid | Next::Facet if is("solid") || is("endsolid") || is("end") => {
                while words.next_if(|&(name_line, _)| name_line == line).is_some() {}
                if is("solid") { Next::Facet } else { Next::Solid }
            }
            Next::Solid => return Err(Place::Line(line).unexpected("`solid`", word)),
            _ if words.peek().is_none() => break,
            Next::Facet => return Err(Place::Line(line).unexpected("`facet` or `endsolid`", word)),
            Next::Loop => return Err(Place::Line(line).unexpected("`outer loop`", word)),
            Next::Vertex => {
                return Err(Place::Line(line).unexpected("three of `vertex`, then `endloop`", word));
            }
            Next::EndFacet => return Err(Place::Line(line).unexpected("`endfacet`", word)),
        };
    }
    if next == Next::Solid { Ok(mesh) } else { Err(Place::Line(last_line).cut_off("`endsolid`")) }
}
