//! A shape as bytes. They hold its parts as it keeps them, so the loaded shape gives the same bits.

use super::form::Form;
use super::form::mesh::Mesh;
use super::form::round::{Profile, Round};
use super::form::{polygon::Polygon, stadium::Stadium};
use super::geometry::Geometry;
use super::part::{Frame, Part};
use super::solid::check;
use super::{Axis, Marks, Shape};
use crate::archive::{Archive, Format};
use crate::dimension::Dimension;
use crate::error::{Error, FARTHEST};
use glam::{DMat3, DVec3};
use std::sync::Arc;

const AXES: [Axis; 6] = [Axis::X, Axis::Y, Axis::Z, Axis::NegX, Axis::NegY, Axis::NegZ];
const PROFILES: [Profile; 3] = [Profile::Capsule, Profile::Cylinder, Profile::Cone];

impl<D: Dimension> Shape<D> {
    /// The contents of a file, with its axes and its rims, so that a mesh can be repaired when a game is built.
    pub fn to_bytes(&self) -> Vec<u8> {
        Archive::write(&Format::SHAPE, |archive| {
            self.data.marks.clone().pass(&mut self.origin(), archive);
            self.material().write(archive);
        })
    }

    /// Loads what [`Self::to_bytes`] saved, in this release or an earlier one. Bytes that are cut short, damaged or
    /// from a later release are refused.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, Error> {
        let (origin, material, marks) = read(bytes)?;
        if material.is_planar() != D::PLANAR {
            let reason = if D::PLANAR {
                "the saved shape is 3D, and not 2D"
            } else {
                "the saved shape is 2D, and not 3D"
            };
            return Err(Error::Inconsistent { reason });
        }
        Ok(Self::of_data(origin, Arc::new(material), marks))
    }
}

fn read(bytes: &[u8]) -> Result<(DVec3, Geometry, Marks), Error> {
    Archive::read(&Format::SHAPE, bytes, |archive| {
        let (mut origin, mut marks) =
            (DVec3::ZERO, Marks { up: Axis::Y, forward: None, flooded: false, rims: Vec::new() });
        marks.pass(&mut origin, archive);
        are_near(marks.rims.iter().flatten().chain([&origin])).then_some(())?;
        Some((origin, Geometry::read(archive)?, marks))
    })
}

fn are_near<'a>(mut points: impl Iterator<Item = &'a DVec3>) -> bool {
    points.all(|point| point.abs().cmple(DVec3::splat(FARTHEST)).all())
}

impl Marks {
    fn pass(&mut self, origin: &mut DVec3, archive: &mut Archive) {
        let axis = |archive: &mut Archive, axis: &mut Axis| {
            let mut index = AXES.iter().position(|other| other == axis).unwrap_or(0);
            archive.index(&mut index);
            *axis = AXES[index % AXES.len()];
        };
        archive.vector(origin);
        axis(archive, &mut self.up);
        archive.option(&mut self.forward, || Axis::X, axis);
        archive.flag(&mut self.flooded);
        archive.list(&mut self.rims, Vec::new(), Archive::points);
    }
}

impl Geometry {
    pub fn write(&self, archive: &mut Archive) {
        archive.count(self.parts.len());
        self.parts.iter().for_each(|part| SavedPart::of(part).pass(archive));
    }

    pub fn read(archive: &mut Archive) -> Option<Self> {
        let mut parts = Vec::new();
        for _ in 0..archive.count(0) {
            let mut saved = SavedPart::default();
            saved.pass(archive);
            parts.push(saved.into_part()?);
        }
        let is_planar = parts.first()?.thickness().is_some();
        parts.iter().all(|part| part.thickness().is_some() == is_planar).then_some(())?;
        Some(Self::new(parts)).filter(|geometry| geometry.bulk.volume > 0.0)
    }
}

#[derive(Default)]
struct SavedPart {
    /// One of [`PROFILES`], or then a box, a mesh, a stadium or a polygon.
    form: usize,
    sizes: DVec3,
    /// Aligned, turned or stretched.
    frame: usize,
    matrix: [f64; 9],
    offset: DVec3,
    /// A polygon's rings, or one list of a mesh's vertices.
    points: Vec<Vec<DVec3>>,
    triangles: Vec<[u32; 3]>,
}

impl SavedPart {
    fn of(part: &Part) -> Self {
        let (mut points, mut triangles) = Default::default();
        let (form, sizes) = match &part.form {
            Form::Round(Round { profile, radius, half_height }) => (
                PROFILES.iter().position(|other| other == profile).unwrap_or(0),
                [*radius, *half_height, 0.0].into(),
            ),
            Form::Cuboid(half) => (3, *half),
            Form::Mesh(mesh) => {
                (points, triangles) = (vec![mesh.vertices.clone()], mesh.triangles.clone());
                (4, mesh.half_size)
            }
            Form::Stadium(Stadium { radius, half_height, thickness }) => {
                (5, [*radius, *half_height, *thickness].into())
            }
            Form::Polygon(polygon) => {
                points = polygon.rings.clone();
                (6, DVec3::Z * polygon.thickness)
            }
        };
        let frame = match part.frame {
            Frame::Aligned => 0,
            Frame::Turned(_) => 1,
            Frame::Stretched(_) => 2,
        };
        Self {
            form,
            sizes,
            frame,
            matrix: part.frame.matrix().to_cols_array(),
            offset: part.offset,
            points,
            triangles,
        }
    }

    fn pass(&mut self, archive: &mut Archive) {
        archive.index(&mut self.form);
        archive.vector(&mut self.sizes);
        archive.index(&mut self.frame);
        archive.numbers(&mut self.matrix[..if self.frame == 0 { 0 } else { 9 }]);
        archive.vector(&mut self.offset);
        archive.list(&mut self.points, Vec::new(), Archive::points);
        archive.list(&mut self.triangles, [0; 3], |archive, corners| {
            corners.iter_mut().for_each(|corner| archive.word(corner))
        });
    }

    fn into_part(self) -> Option<Part> {
        let Self { form, sizes, frame, matrix, offset, mut points, triangles } = self;
        let (matrix, [radius, half_height, thickness]) = (DMat3::from_cols_array(&matrix), sizes.into());
        (are_near(points.iter().flatten().chain([&sizes, &offset])) && matrix.is_finite()).then_some(())?;
        let form = match form {
            3 => Form::Cuboid(sizes),
            4 => {
                let vertices = points.pop()?;
                let plain: Vec<[f64; 3]> = vertices.iter().map(DVec3::to_array).collect();
                check::well_formed(&plain, &triangles).ok().filter(|()| !triangles.is_empty())?;
                Form::Mesh(Arc::new(Mesh::of_sorted(vertices, triangles, sizes)))
            }
            5 => Form::Stadium(Stadium { radius, half_height, thickness }),
            6 if !points.is_empty() && points.iter().all(|ring| !ring.is_empty()) => {
                Form::Polygon(Arc::new(Polygon { rings: points, thickness }))
            }
            round => Form::Round(Round { profile: *PROFILES.get(round)?, radius, half_height }),
        };
        let frame = *[Frame::Aligned, Frame::Turned(matrix), Frame::Stretched(matrix)].get(frame)?;
        Some(Part { form, frame, offset })
    }
}
