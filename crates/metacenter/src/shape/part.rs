use super::bounds::Bounds;
use super::bulk::Bulk;
use super::cut::{Below, Cut};
use super::form::Form;
use super::form::mesh::Mesh;
use super::form::polygon::Polygon;
use glam::{DMat3, DVec3};
use std::sync::Arc;

/// Facets around a round part, wherever it has to be a mesh: in drawings and in checks for overlap.
pub(crate) const SIDES: u32 = 96;

/// A form in its place: `offset + frame · x`.
#[derive(Clone)]
pub(crate) struct Part {
    pub form: Form,
    pub frame: Frame,
    pub offset: DVec3,
}

/// Meshes and polygons have any map worked into their points, so they are always `Aligned`.
#[derive(Clone, Copy)]
pub(crate) enum Frame {
    Aligned,
    /// Turned or mirrored.
    Turned(DMat3),
    /// A round form that is no longer round: an ellipsoid, say.
    Stretched(DMat3),
}

impl Frame {
    pub fn matrix(self) -> DMat3 {
        match self {
            Self::Aligned => DMat3::IDENTITY,
            Self::Turned(matrix) | Self::Stretched(matrix) => matrix,
        }
    }
}

impl Part {
    pub fn new(form: Form) -> Self {
        Self { form, frame: Frame::Aligned, offset: DVec3::ZERO }
    }

    pub fn mesh(vertices: Vec<DVec3>, triangles: Vec<[u32; 3]>) -> Self {
        let (mesh, offset) = Mesh::centered(vertices, triangles);
        Self { offset, ..Self::new(Form::Mesh(Arc::new(mesh))) }
    }

    pub fn polygon(mut rings: Vec<Vec<DVec3>>, thickness: f64) -> Self {
        let offset = Bounds::of(rings.iter().flatten().copied()).center();
        rings.iter_mut().flatten().for_each(|point| *point -= offset);
        Self { offset, ..Self::new(Form::Polygon(Arc::new(Polygon { rings, thickness }))) }
    }

    pub fn moved(mut self, by: DVec3) -> Self {
        self.offset += by;
        self
    }

    pub fn mapped(&self, map: DMat3) -> Self {
        if map == DMat3::IDENTITY {
            return self.clone();
        }
        let (matrix, offset) = (map * self.frame.matrix(), map * self.offset);
        let scale = DVec3::new(matrix.x_axis.length(), matrix.y_axis.length(), matrix.z_axis.length());
        let turn =
            DMat3::from_cols(matrix.x_axis / scale.x, matrix.y_axis / scale.y, matrix.z_axis / scale.z);
        let square = (turn.transpose() * turn).abs_diff_eq(DMat3::IDENTITY, 1e-12);
        if let Some(form) = self.form.scaled(scale).filter(|_| square) {
            return Self {
                form,
                frame: if turn == DMat3::IDENTITY { Frame::Aligned } else { Frame::Turned(turn) },
                offset,
            };
        }
        let stretched =
            Self { form: self.form.clone(), frame: Frame::Stretched(matrix), offset: DVec3::ZERO };
        match &self.form {
            Form::Round(_) | Form::Stadium(_) => stretched,
            Form::Polygon(polygon) => Self::polygon(stretched.rings(0), polygon.thickness * scale.z),
            Form::Cuboid(_) | Form::Mesh(_) => {
                let (vertices, triangles) = stretched.facets(0);
                Self::mesh(vertices, triangles)
            }
        }
        .moved(offset)
    }

    /// The plane in the form's own coordinates, and how much longer its normal came out there.
    fn local(&self, below: &Below, matrix: DMat3) -> (Below, f64) {
        let normal = matrix.transpose() * below.up;
        let length = normal.length();
        (Below { up: normal / length, level: below.depth(self.offset) / length }, length)
    }

    /// A stretched part's wetted area is slow to find, so it is left to [`Self::stretched_area`].
    #[inline]
    pub fn cut(&self, below: &Below) -> Cut {
        match self.frame {
            Frame::Aligned => self.form.cut(&below.about(self.offset)),
            Frame::Turned(turn) => self
                .form
                .cut(&Below { up: turn.transpose() * below.up, level: below.depth(self.offset) })
                .mapped(turn, 1.0, 1.0),
            Frame::Stretched(stretch) => {
                let ((local, length), scale) = (self.local(below, stretch), stretch.determinant().abs());
                Cut { wetted_area: 0.0, ..self.form.cut(&local).mapped(stretch, scale, scale / length) }
            }
        }
        .moved(self.offset)
    }

    #[inline]
    pub fn stretched_area(&self, below: &Below) -> f64 {
        match self.frame {
            Frame::Stretched(stretch) => self.form.stretched_area(stretch, &self.local(below, stretch).0),
            _ => 0.0,
        }
    }

    pub fn bulk(&self) -> Bulk {
        let bulk = self.form.bulk();
        let area = match self.frame {
            Frame::Stretched(stretch) => {
                self.form.stretched_area(stretch, &Below { up: DVec3::Y, level: 1e100 })
            }
            _ => bulk.area,
        };
        bulk.mapped(self.frame.matrix(), area).moved(self.offset)
    }

    /// The greatest `direction · x` in the part.
    pub fn reach(&self, direction: DVec3) -> f64 {
        self.form.reach(self.frame.matrix().transpose() * direction) + direction.dot(self.offset)
    }

    pub fn bounds(&self) -> Bounds {
        let far = |sign: f64| DVec3::from_array(DVec3::AXES.map(|axis| sign * self.reach(sign * axis)));
        Bounds { min: far(-1.0), max: far(1.0) }
    }

    pub fn thickness(&self) -> Option<f64> {
        self.form.thickness().map(|thickness| thickness * self.frame.matrix().z_axis.z.abs())
    }

    pub fn facets(&self, sides: u32) -> (Vec<DVec3>, Vec<[u32; 3]>) {
        let ((mut vertices, mut triangles), matrix) = (self.form.facets(sides), self.frame.matrix());
        vertices.iter_mut().for_each(|vertex| *vertex = matrix * *vertex + self.offset);
        if matrix.determinant() < 0.0 {
            triangles.iter_mut().for_each(|triangle| triangle.swap(1, 2));
        }
        (vertices, triangles)
    }

    pub fn faces(&self, sides: u32) -> impl Iterator<Item = [DVec3; 3]> + use<> {
        let (vertices, triangles) = self.facets(sides);
        triangles.into_iter().map(move |triangle| triangle.map(|index| vertices[index as usize]))
    }

    pub fn rings(&self, sides: u32) -> Vec<Vec<DVec3>> {
        let (mut rings, matrix) = (self.form.rings(sides), self.frame.matrix());
        rings.iter_mut().flatten().for_each(|point| *point = matrix * *point + self.offset);
        if matrix.determinant() < 0.0 {
            rings.iter_mut().for_each(|ring| ring.reverse());
        }
        rings
    }
}
