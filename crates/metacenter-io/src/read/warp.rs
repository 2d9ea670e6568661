//! The volume that is in doubt because polygons are not flat.

use glam::DVec3;

use crate::TriangleMesh;

/// A smaller share of the volume gives no warning.
const NOTABLE: f64 = 1e-3;

/// The volume between the triangles that polygons were split into, and fans about the polygons' centres.
/// For a quad, that fan has the volume of the bilinear surface.
#[derive(Clone, Copy, Default)]
pub struct Warp {
    net: f64,
    /// Of one face. The errors of many small faces may cancel, but one large error moves the centre of buoyancy.
    largest: f64,
}

impl Warp {
    pub fn add(&mut self, vertices: &[[f64; 3]], corners: &[u32], triangles: &[[u32; 3]]) {
        let at = |corner: u32| DVec3::from(vertices[corner as usize]);
        let center = corners.iter().map(|&corner| at(corner)).sum::<DVec3>() / corners.len() as f64;
        let volume: f64 = triangles.iter().map(|&triangle| cone(vertices, triangle, center)).sum();
        self.include(&Self { net: volume, largest: volume.abs() }, 1.0);
    }

    /// Adds that of a part, whose volume is scaled by `factor`.
    pub fn include(&mut self, part: &Self, factor: f64) {
        self.net += factor * part.net;
        self.largest = self.largest.max(factor * part.largest);
    }

    pub fn warning(&self, mesh: &TriangleMesh) -> Option<String> {
        let doubt = Some(self.net.abs().max(self.largest)).filter(|&doubt| doubt > 0.0)?;
        let (low, high) = mesh.bounds();
        let cones = mesh.triangles.iter().map(|&triangle| cone(&mesh.vertices, triangle, low.midpoint(high)));
        let (net, gross) = cones.fold((0.0, 0.0), |(net, gross), cone| (net + cone, gross + cone.abs()));
        // Faces that are doubled, or wound at random, cancel until they are repaired.
        let volume = if net.abs() > 0.01 * gross { net.abs() } else { 0.5 * gross };
        (doubt > NOTABLE * volume && volume > 1e-9 * low.distance(high).powi(3)).then(|| {
            format!(
                "some faces are not flat, which leaves about {:.1}% of the volume in doubt; \
                 triangulate or subdivide them before export",
                100.0 * doubt / volume
            )
        })
    }
}

fn cone(vertices: &[[f64; 3]], triangle: [u32; 3], apex: DVec3) -> f64 {
    let [a, b, c] = triangle.map(|corner| DVec3::from(vertices[corner as usize]) - apex);
    a.dot(b.cross(c)) / 6.0
}
