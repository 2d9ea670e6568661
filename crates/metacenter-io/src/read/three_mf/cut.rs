//! An object's material, less its negative parts.

use metacenter::Axis;

use crate::read::{ReadError, Result, scene::Part};
use crate::repair::union::exact_union;
use crate::{Fault, RepairOptions, TriangleMesh};

pub fn subtracted(material: Part, negatives: &[TriangleMesh], warnings: &mut Vec<String>) -> Result<Part> {
    if material.mesh.triangles.is_empty() {
        return Ok(material);
    }
    let failed = |cause: &str| ReadError::Unsupported {
        feature: format!("negative parts that cannot be cut out of {} ({cause})", material.place),
        cure: "export it from the slicer as STL, with the cuts made",
    };
    // Once repaired, the material is wound once and each negative −1 times, so only what is left is wound positively.
    let mut all = TriangleMesh::default();
    let negatives = negatives.iter().filter(|mesh| !mesh.triangles.is_empty()).map(|mesh| (mesh, true));
    for (mesh, is_negative) in [(&material.mesh, false)].into_iter().chain(negatives) {
        let what = if is_negative { "a negative part" } else { "the material" };
        let options = RepairOptions { up: Axis::Z, ..RepairOptions::default() };
        let repaired = mesh.to_shape_with(options).map_err(|error| failed(&format!("in {what}, {error}")))?;
        let doubtful = repaired.repairs.iter().find(|repair| {
            matches!(repair.fault, Fault::Hole | Fault::OpenDeck | Fault::Sheet | Fault::Approximated { .. })
        });
        warnings.extend(
            doubtful.map(|repair| format!("before cutting {}, repair of {what} {repair}", material.place)),
        );
        let (first, (vertices, triangles)) = (all.vertices.len() as u32, repaired.shape.to_mesh());
        let wind = |[a, b, c]: [u32; 3]| if is_negative { [a, c, b] } else { [a, b, c] }.map(|i| first + i);
        all.vertices.extend(vertices);
        all.triangles.extend(triangles.into_iter().map(wind));
    }
    let left =
        exact_union(&all).ok_or_else(|| failed("nothing is left, or the meshes are too large or tangled"))?;
    let (vertices, triangles) = left.to_mesh();
    Ok(Part { mesh: TriangleMesh { vertices, triangles }, ..Part::new(material.place) })
}
