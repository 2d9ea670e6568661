//! Where a ray meets a surface.

use super::form::Form;
use super::form::mesh::Mesh;
use super::form::polygon::edges;
use super::geometry::Geometry;
use glam::DVec3;

#[derive(Clone, Copy)]
pub(crate) struct Ray {
    pub origin: DVec3,
    pub direction: DVec3,
}

/// Which faces stop a ray: those that it goes into the solid through, or those that it leaves through.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Crossing {
    Entering,
    Leaving,
}

impl Ray {
    /// The distance to a triangle, which is infinite if the ray misses it.
    fn to_triangle(self, corners: [DVec3; 3], crossing: Crossing) -> f64 {
        let [a, b, c] = corners.map(|corner| corner - self.origin);
        let side = if crossing == Crossing::Leaving { 1.0 } else { -1.0 };
        let shares = [(a, b), (b, c), (c, a)].map(|(from, to)| side * self.direction.dot(from.cross(to)));
        let distance = side * a.dot(b.cross(c)) / shares.iter().sum::<f64>();
        if shares.iter().all(|&share| share >= 0.0) && distance >= 0.0 { distance } else { f64::INFINITY }
    }

    /// The same for an edge in z = 0.
    fn to_edge(self, ends: [DVec3; 2], crossing: Crossing) -> f64 {
        let [a, b] = ends.map(|end| end - self.origin);
        let side = if crossing == Crossing::Leaving { 1.0 } else { -1.0 };
        let shares = [a.cross(self.direction).z * side, self.direction.cross(b).z * side];
        let distance = side * a.cross(b).z / (shares[0] + shares[1]);
        if shares.iter().all(|&share| share >= 0.0) && distance >= 0.0 { distance } else { f64::INFINITY }
    }

    /// The distance to a mesh, or `reach` if that is less.
    pub fn to_mesh(self, mesh: &Mesh, crossing: Crossing, reach: f64) -> f64 {
        let per_step = self.direction.map(|part| part.abs().max(1e-100).copysign(part)).recip();
        let nearness = |center: DVec3, half: DVec3| {
            let (middle, range) = ((center - self.origin) * per_step, half * per_step.abs());
            let (enters, leaves) = ((middle - range).max_element().max(0.0), (middle + range).min_element());
            if enters <= leaves { -enters } else { f64::NEG_INFINITY }
        };
        -mesh.greatest(-reach, nearness, |corners| -self.to_triangle(corners, crossing))
    }

    /// Whether the first `reach` of it lies partly in one of the meshes or polygons of a geometry.
    pub fn meets(self, geometry: &Geometry, reach: f64) -> bool {
        geometry.parts.iter().any(|part| {
            let ray = Self { origin: self.origin - part.offset, ..self };
            let [entering, leaving] =
                [Crossing::Entering, Crossing::Leaving].map(|crossing| match &part.form {
                    Form::Mesh(mesh) => ray.to_mesh(mesh, crossing, f64::INFINITY),
                    Form::Polygon(polygon) => (polygon.rings.iter().flat_map(|ring| edges(ring)))
                        .fold(f64::INFINITY, |nearest, edge| ray.to_edge(edge, crossing).min(nearest)),
                    _ => f64::INFINITY,
                });
            entering < reach || leaving < entering
        })
    }
}
