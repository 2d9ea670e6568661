use super::leaf::{LEAF_SIZE, triangle_sums};
use super::tree::Tree;
use crate::math::linear::outer;
use crate::shape::bounds::Bounds;
use crate::shape::bulk::Bulk;
use crate::shape::cut::{Below, Cut};
use glam::DVec3;

/// A closed triangle mesh, wound outward, and centred on its bounds.
pub(crate) struct Mesh {
    pub vertices: Vec<DVec3>,
    pub triangles: Vec<[u32; 3]>,
    pub bulk: Bulk,
    pub half_size: DVec3,
    tree: Tree,
}

impl Mesh {
    /// The mesh about its own centre, and where that centre was. `triangles` must not be empty.
    pub fn centered(mut vertices: Vec<DVec3>, triangles: Vec<[u32; 3]>) -> (Self, DVec3) {
        let bounds = Bounds::of(triangles.iter().flatten().map(|&index| vertices[index as usize]));
        vertices.iter_mut().for_each(|vertex| *vertex -= bounds.center());
        vertices.shrink_to_fit();
        let sorted = Tree::sorted(&vertices, &triangles, bounds.size());
        drop(triangles);
        let half_size = (bounds.max - bounds.center()).max(bounds.center() - bounds.min);
        (Self::of_sorted(vertices, sorted, half_size), bounds.center())
    }

    /// From the fields of a mesh that has been made before.
    pub fn of_sorted(vertices: Vec<DVec3>, triangles: Vec<[u32; 3]>, half_size: DVec3) -> Self {
        let tree = Tree::new(&vertices, &triangles, 2.0 * half_size);
        let mut mesh = Self { vertices, triangles, bulk: Bulk::EMPTY, half_size, tree };
        mesh.bulk = bulk_of(mesh.faces());
        mesh
    }

    pub fn corners(&self, triangle: &[u32; 3]) -> [DVec3; 3] {
        super::corners(&self.vertices, triangle)
    }

    pub fn faces(&self) -> impl Iterator<Item = [DVec3; 3]> + Clone {
        self.triangles.iter().map(|triangle| self.corners(triangle))
    }

    pub fn cut(&self, below: &Below) -> Cut {
        // The margin leaves a plane that grazes the bounds to the rule for vertices.
        let reach = self.half_size.dot(below.up.abs()) * (1.0 + 1e-12);
        if below.level < -reach {
            Cut::DRY
        } else if below.level > reach {
            self.bulk.sunk()
        } else {
            self.tree.cut(below)
        }
    }

    /// The greatest `direction · x` in the solid.
    pub fn reach(&self, direction: DVec3) -> f64 {
        let of_box = |center: DVec3, half: DVec3| direction.dot(center) + direction.abs().dot(half);
        let of_face = |corners: [DVec3; 3]| {
            corners.map(|corner| direction.dot(corner)).into_iter().fold(f64::MIN, f64::max)
        };
        self.greatest(f64::MIN, of_box, of_face)
    }

    /// The greatest of `floor` and every face's score, given a score for boxes that bounds those inside.
    pub fn greatest(
        &self,
        floor: f64,
        of_box: impl Fn(DVec3, DVec3) -> f64,
        of_face: impl Fn([DVec3; 3]) -> f64,
    ) -> f64 {
        let mut best = floor;
        self.tree.search(floor, &of_box, &mut |first| {
            for triangle in self.triangles[first..].iter().take(LEAF_SIZE) {
                best = best.max(of_face(self.corners(triangle)));
            }
            best
        });
        best
    }
}

/// Spelled out, because `map` is not inlined here.
#[inline]
pub(crate) fn bulk_of(faces: impl Iterator<Item = [DVec3; 3]>) -> Bulk {
    let mut bulk = Bulk::EMPTY;
    for [a, b, c] in faces {
        let [volume, x, y, z, area] = triangle_sums([a, b, c]);
        let second =
            (outer(a, a) + outer(b, b) + outer(c, c) + outer(a + b + c, a + b + c)) * (volume / 120.0);
        bulk.add(&Bulk { volume: volume / 6.0, moment: DVec3::new(x, y, z) / 24.0, second, area });
    }
    bulk
}
