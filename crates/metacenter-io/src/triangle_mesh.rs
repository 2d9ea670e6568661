use glam::DVec3;

/// Triangles that index a list of vertices. Nothing says that they enclose a solid.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct TriangleMesh {
    /// Positions, as `[x, y, z]`.
    pub vertices: Vec<[f64; 3]>,
    /// Indices into `vertices`, counterclockwise when seen from outside.
    pub triangles: Vec<[u32; 3]>,
}

impl TriangleMesh {
    /// Scaled along each axis. Where that mirrors it, the faces are turned so that they still point outward.
    pub fn scaled(mut self, factors: [f64; 3]) -> Self {
        self.vertices
            .iter_mut()
            .for_each(|vertex| *vertex = [0, 1, 2].map(|axis| vertex[axis] * factors[axis]));
        if factors.iter().filter(|factor| **factor < 0.0).count() % 2 == 1 {
            self.triangles.iter_mut().for_each(|triangle| triangle.swap(1, 2));
        }
        self
    }

    pub(crate) fn faces(&self) -> impl Iterator<Item = [DVec3; 3]> {
        let at = |vertex: u32| DVec3::from(self.vertices[vertex as usize]);
        self.triangles.iter().map(move |&[a, b, c]| [at(a), at(b), at(c)])
    }

    pub(crate) fn bounds(&self) -> (DVec3, DVec3) {
        bounds_of(self.vertices.iter().map(|&vertex| vertex.into()))
    }
}

/// The least and the greatest corner of the box around some points.
pub(crate) fn bounds_of(points: impl Iterator<Item = DVec3>) -> (DVec3, DVec3) {
    points
        .fold((DVec3::INFINITY, DVec3::NEG_INFINITY), |(low, high), point| (low.min(point), high.max(point)))
}
