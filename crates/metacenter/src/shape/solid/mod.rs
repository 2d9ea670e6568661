//! Shapes in 3D.

pub(super) mod check;
pub(crate) mod columns;
mod wall;

use super::bounds::Bounds;
use super::form::round::{Profile, Round};
use super::form::{Form, corners, mesh};
use super::part::{Part, SIDES};
use super::{Axis, Marks, Shape};
use crate::dimension::Solid;
use crate::error::{Error, finite_vector, length};
use crate::threads::both;
use glam::{DMat3, DVec3};

impl Shape<Solid> {
    /// A box of this full size, centred on the origin.
    pub fn cuboid(size: [f64; 3]) -> Result<Self, Error> {
        for side in size {
            length("a side of a box", side)?;
        }
        Self::of_form(Form::Cuboid(0.5 * DVec3::from_array(size)))
    }

    /// A sphere centred on the origin.
    pub fn sphere(radius: f64) -> Result<Self, Error> {
        Self::round(Profile::Capsule, radius, 0.0)
    }

    /// A cylinder along y, centred on the origin.
    pub fn cylinder(radius: f64, height: f64) -> Result<Self, Error> {
        Self::round(Profile::Cylinder, radius, length("the height", height)?)
    }

    /// A capsule along y, centred on the origin. `height` is that of its straight part.
    pub fn capsule(radius: f64, height: f64) -> Result<Self, Error> {
        Self::round(Profile::Capsule, radius, if height == 0.0 { 0.0 } else { length("the height", height)? })
    }

    /// A cone along y with its apex up, and the origin half way up its axis.
    pub fn cone(radius: f64, height: f64) -> Result<Self, Error> {
        Self::round(Profile::Cone, radius, length("the height", height)?)
    }

    fn round(profile: Profile, radius: f64, height: f64) -> Result<Self, Error> {
        Self::of_form(Form::Round(Round {
            profile,
            radius: length("the radius", radius)?,
            half_height: 0.5 * height,
        }))
    }

    /// A closed mesh whose triangles run anticlockwise as seen from outside.
    ///
    /// A mesh that is open, inside out or overlaps itself is refused with the place; `metacenter-io`
    /// prepares such meshes.
    pub fn mesh(vertices: &[[f64; 3]], triangles: &[[u32; 3]]) -> Result<Self, Error> {
        check::well_formed(vertices, triangles)?;
        let mut triangles = triangles.to_vec();
        if check::closed(vertices, &triangles).is_err() {
            check::join_equal_vertices(vertices, &mut triangles);
            check::closed(vertices, &triangles)?;
        }
        let rays = (2 * triangles.len().isqrt()).clamp(64, 256);
        let points: Vec<DVec3> = vertices.iter().map(|&vertex| vertex.into()).collect();
        let faces = || triangles.iter().map(|triangle| corners(&points, triangle));
        let survey = || {
            let region = Bounds::of(faces().flatten());
            if region.size().min_element() <= 0.0 {
                return Err(Error::NoVolume);
            }
            let volume: f64 = faces().map(|[a, b, c]| (a - region.min).dot((b - a).cross(c - a))).sum();
            check::wound_once(faces(), rays, region, DVec3::ZERO, volume / 6.0)
        };
        let (surveyed, part) =
            both(triangles.len(), survey, || Part::mesh(points.clone(), triangles.clone()));
        surveyed.and_then(|()| Self::of_parts(vec![part], DVec3::ZERO))
    }

    /// The surface as vertices and triangles. Round parts get 96 facets around, with their vertices on
    /// the true surface.
    pub fn to_mesh(&self) -> (Vec<[f64; 3]>, Vec<[u32; 3]>) {
        let (mut all_vertices, mut all_triangles) = (Vec::new(), Vec::new());
        for part in &self.material().parts {
            let (vertices, triangles) = part.facets(SIDES);
            let first = all_vertices.len() as u32;
            all_vertices.extend(vertices.into_iter().map(|vertex| (vertex + self.origin()).to_array()));
            all_triangles.extend(triangles.into_iter().map(|triangle| triangle.map(|index| index + first)));
        }
        (all_vertices, all_triangles)
    }

    /// The volume of the material within `thickness` of the surface, and its moment about the shape's middle.
    pub(crate) fn wall(&self, thickness: f64) -> (f64, DVec3) {
        let (vertices, triangles) = self.to_mesh();
        let (mesh, middle) = mesh::Mesh::centered(
            vertices.into_iter().map(|vertex| DVec3::from(vertex) - self.origin()).collect(),
            triangles,
        );
        let rims = self.rims(DMat3::IDENTITY, -middle).collect();
        let lids = wall::Lids { rims, up: self.axes().up, tolerance: 1e-5 * self.material().size() };
        let (volume, moment) = wall::wall(&mesh, thickness, &lids);
        (volume, moment + middle * volume)
    }

    /// Declares which of its own axes is up when it is upright (y by default), and which points
    /// forward (`None` for the longer horizontal one, x on a tie). It does not move the shape.
    pub fn with_axes(&self, up: Axis, forward: Option<Axis>) -> Result<Self, Error> {
        if forward.is_some_and(|forward| forward.vector().dot(up.vector()) != 0.0) {
            return Err(Error::Inconsistent { reason: "forward and up must be different axes" });
        }
        Ok(self.marked(Marks { up, forward, ..self.data.marks.clone() }))
    }

    /// Declares that the solid stands for a single skin with no deck, whose edge runs through these points. It
    /// floats as if decked, and takes water when that edge goes under. Call it once for each open deck.
    pub fn with_rim(&self, points: &[[f64; 3]]) -> Result<Self, Error> {
        let rim = points
            .iter()
            .map(|&point| Ok(finite_vector("a point of the rim", point.into())? - self.origin()));
        let mut marks = self.data.marks.clone();
        marks.rims.extend(Some(rim.collect::<Result<Vec<_>, Error>>()?).filter(|rim| !rim.is_empty()));
        Ok(self.marked(marks))
    }
}

/// Refuses two parts that share volume within `region`.
pub(crate) fn apart(parts: [&Part; 2], region: Bounds, origin: DVec3, volume: f64) -> Result<(), Error> {
    check::wound_once(parts.into_iter().flat_map(|part| part.faces(SIDES)), 48, region, origin, volume)
}
