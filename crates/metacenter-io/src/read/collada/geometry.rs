//! The faces of a COLLADA `geometry`.

use glam::DVec3;
use usvg::roxmltree::Node;

use super::element::{Ids, child, children, input, integers, name, required, size, stride};
use crate::TriangleMesh;
use crate::polygon::{start_at_least, triangulate_with_holes};
use crate::read::{ReadError, Result, builder::vertex_index, limits, scene::Part, warp::Warp, xml::place};

/// Fills an empty part. Its vertices are numbered as in the file, which a skin relies on.
pub fn read<'a>(geometry: Node<'a, 'a>, ids: &Ids<'a>, part: &mut Part) -> Result<()> {
    if let Some(other) = child(geometry, "brep").or(child(geometry, "convex_mesh")) {
        let feature = format!("a COLLADA `{}` ({})", name(other), place(other));
        return Err(ReadError::Unsupported { feature, cure: "export it as a plain mesh" });
    }
    let Some(mesh) = child(geometry, "mesh") else { return Ok(()) };
    let has_faces = |&list: &Node| {
        ["triangles", "polylist", "polygons", "tristrips", "trifans"].contains(&name(list))
            && (list.attribute("count") != Some("0") || child(list, "p").is_some_and(|p| p.has_children()))
    };
    if !mesh.children().any(|list| has_faces(&list)) {
        return Ok(());
    }
    let positions = input(required(mesh, "vertices")?, "POSITION")?;
    for vertex in ids.rows(positions)? {
        part.mesh.push_vertex(vertex, || place(positions))?;
    }
    mesh.children().filter(has_faces).try_for_each(|list| push_faces(list, part))
}

fn push_faces(list: Node, Part { mesh, warp, .. }: &mut Part) -> Result<()> {
    let (offset, stride) = (size(input(list, "VERTEX")?, "offset")?.unwrap_or(0), stride(list)?);
    let vertices = mesh.vertices.len();
    let corners = |p: Node| -> Result<Vec<u32>> {
        let indices = integers(p)?;
        if indices.len() % stride != 0 {
            return Err(place(p).malformed(format!("its indices do not come in sets of {stride}")));
        }
        indices.chunks(stride).map(|set| vertex_index(set[offset], vertices, || place(p))).collect()
    };
    let runs = children(list, "p").map(corners).collect::<Result<Vec<_>>>()?;
    let count = match name(list) {
        "triangles" => {
            let corners = runs.concat();
            if corners.len() % 3 != 0 {
                return Err(
                    place(list).malformed(format!("{} corners do not make whole triangles", corners.len()))
                );
            }
            corners.chunks(3).try_for_each(|triangle| mesh.push_face(triangle))?;
            corners.len() / 3
        }
        "polylist" => {
            let (corners, counts) = (runs.concat(), integers(required(list, "vcount")?)?);
            let mismatch = || place(list).malformed("its `vcount` does not add up to its corners");
            let mut rest = &corners[..];
            for &count in &counts {
                let split = usize::try_from(count).ok().and_then(|count| rest.split_at_checked(count));
                let polygon;
                (polygon, rest) = split.ok_or_else(mismatch)?;
                push_polygon(polygon, mesh, warp)?;
            }
            rest.is_empty().then_some(counts.len()).ok_or_else(mismatch)?
        }
        "tristrips" => runs.iter().try_for_each(|strip| mesh.push_strip(strip)).map(|()| runs.len())?,
        "trifans" => runs.iter().try_for_each(|fan| mesh.push_fan(fan)).map(|()| runs.len())?,
        _ => {
            runs.iter().try_for_each(|polygon| push_polygon(polygon, mesh, warp))?;
            for holed in children(list, "ph") {
                let (mut all, mut starts) = (corners(required(holed, "p")?)?, Vec::new());
                let outline = all.len();
                for hole in children(holed, "h").map(corners) {
                    let hole = hole?;
                    if hole.len() >= 3 {
                        starts.push(all.len());
                        all.extend(hole);
                    }
                }
                if outline >= 3 {
                    limits::CORNERS.check(all.len())?;
                    let triangles = triangulate_with_holes(&mesh.vertices, &all, &starts);
                    triangles.iter().try_for_each(|triangle| mesh.push_face(triangle))?;
                    warp.add(&mesh.vertices, &all, &triangles);
                }
            }
            runs.len() + children(list, "ph").count()
        }
    };
    match size(list, "count")? {
        Some(declared) if declared > count => {
            Err(place(list).cut_off(format!("the last of the {declared} faces that it declares")))
        }
        _ => Ok(()),
    }
}

/// SketchUp lists each face again for its back. Split from the same corner, the two can be recognised as doubles.
/// A face that is not flat keeps its first corner, since its shape depends on it.
fn push_polygon(corners: &[u32], mesh: &mut TriangleMesh, warp: &mut Warp) -> Result<()> {
    if corners.len() <= 3 {
        return mesh.push_face(corners);
    }
    let at = |corner: u32| {
        DVec3::from(mesh.vertices[corner as usize]) - DVec3::from(mesh.vertices[corners[0] as usize])
    };
    let normal: DVec3 = corners.windows(2).map(|edge| at(edge[0]).cross(at(edge[1]))).sum();
    let is_flat = corners
        .iter()
        .all(|&corner| at(corner).dot(normal).abs() <= 1e-4 * normal.length() * normal.length().sqrt());
    let mut ring = corners.to_vec();
    if is_flat {
        start_at_least(&mesh.vertices, &mut ring);
    }
    mesh.push_polygon(&ring, warp)
}
