/// Triangles that index a list of vertices. Nothing says that they enclose a solid.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct TriangleMesh {
    /// Positions, as `[x, y, z]`.
    pub vertices: Vec<[f64; 3]>,
    /// Indices into `vertices`, counterclockwise when seen from outside.
    pub triangles: Vec<[u32; 3]>,
}
