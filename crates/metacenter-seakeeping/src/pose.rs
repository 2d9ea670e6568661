//! A body at its rest, in level axes: its mass, its stiffness and its wet surface.

use crate::algebra::{HEAVE, Matrix, PITCH, PLANAR_MODES, ROLL};
use crate::error::Error;
use glam::{DMat3, DQuat, DVec3};
use metacenter::{Body, Dimension, Embed, Planar, Plane, Rest, Shape, Water};
use std::any::Any;

pub(crate) fn lift(vector: impl Embed<[f64; 3]>) -> DVec3 {
    vector.to_3d().into()
}

pub(crate) struct Pose<D: Dimension> {
    pub shape: Shape<D>,
    pub rest: Rest<D>,
    /// Its columns are forward, port and up, in the shape's axes.
    pub axes: DMat3,
    pub waterline: f64,
    pub center_of_gravity: DVec3,
    /// Of a 2D shape.
    pub thickness: Option<f64>,
    pub inertia: Matrix,
    pub stiffness: Matrix,
}

impl<D: Dimension> Pose<D> {
    pub fn of(body: &Body<D>, water: &Water) -> Result<Self, Error> {
        let (shape, rest) = (body.shape().clone(), body.rest_in(water.fluid())?);
        let waterline = rest.surface.ok_or(Error::Hovers)?.waterline();
        let (up, bow) = (lift(rest.up), DVec3::from(shape.forward().to_array()));
        let heeled = DQuat::from_axis_angle(bow, -rest.heel) * DVec3::from(shape.up().to_array());
        let forward = (bow * rest.trim.cos() + heeled * rest.trim.sin()).reject_from(up).normalize();
        let mut pose = Self {
            thickness: (&shape as &dyn Any).downcast_ref::<Shape<Planar>>().map(Shape::thickness),
            shape,
            rest,
            axes: DMat3::from_cols(forward, up.cross(forward), up),
            waterline,
            center_of_gravity: lift(body.center_of_gravity()),
            inertia: Matrix::zeros(),
            stiffness: Matrix::zeros(),
        };
        pose.inertia = pose.within_its_modes(pose.inertia_of(body));
        pose.stiffness = pose.within_its_modes(pose.stiffness_of(body, water)?);
        Ok(pose)
    }

    fn inertia_of(&self, body: &Body<D>) -> Matrix {
        let own = DMat3::from_cols_array_2d(&body.mass_properties().inertia.to_3d());
        let level = self.axes.transpose() * own * self.axes;
        Matrix::from_fn(|row, column| match (row.checked_sub(ROLL), column.checked_sub(ROLL)) {
            (Some(row), Some(column)) => level.col(column)[row],
            _ if row == column => body.mass(),
            _ => 0.0,
        })
    }

    fn stiffness_of(&self, body: &Body<D>, water: &Water) -> Result<Matrix, Error> {
        let (wet, weight) = (self.shape.immerse(&self.plane(self.waterline)?), body.mass() * water.gravity());
        let specific_weight = water.fluid().density() * water.gravity();
        let center = wet.center_of_flotation.map_or(DVec3::ZERO, |point| self.arm(point));
        // How far the waterplane's centre rises in each mode.
        let rise = nalgebra::Vector6::new(0.0, 0.0, 1.0, center.y, -center.x, 0.0);
        let mut stiffness = rise * rise.transpose() * (specific_weight * wet.waterplane_area);
        let [forward, port] =
            [self.axes.x_axis, self.axes.y_axis].map(|axis| Embed::from_3d(axis.to_array()));
        let product = specific_weight * wet.waterplane_moment(forward, port);
        stiffness[(ROLL, ROLL)] += weight * self.rest.gm_transverse;
        stiffness[(PITCH, PITCH)] += weight * self.rest.gm_longitudinal.unwrap_or(0.0);
        stiffness[(ROLL, PITCH)] -= product;
        stiffness[(PITCH, ROLL)] -= product;
        // What rounding leaves of a symmetric body's couplings is dropped.
        let size = self.shape.surface_area().sqrt();
        let scale = |mode: usize| if mode == HEAVE { 1.0 } else { size };
        let noise = 1e-12 * stiffness[(HEAVE, HEAVE)];
        Ok(stiffness.map_with_location(|i, j, c| if c.abs() > noise * scale(i) * scale(j) { c } else { 0.0 }))
    }

    pub fn has(mode: usize) -> bool {
        !D::PLANAR || PLANAR_MODES.contains(&mode)
    }

    fn within_its_modes(&self, matrix: Matrix) -> Matrix {
        matrix.map_with_location(
            |row, column, entry| if Self::has(row) && Self::has(column) { entry } else { 0.0 },
        )
    }

    /// From G to a point of the shape, in the level axes.
    pub fn arm(&self, point: D::Vector) -> DVec3 {
        self.axes.transpose() * (lift(point) - self.center_of_gravity)
    }

    pub fn plane(&self, waterline: f64) -> Result<Plane<D>, Error> {
        Ok(Plane::new(self.rest.up, waterline)?)
    }

    /// The height of G above this waterline.
    pub fn height_of_g(&self, waterline: f64) -> f64 {
        self.axes.z_axis.dot(self.center_of_gravity) - waterline
    }

    /// What lies under this waterline, from the point of the surface above or below G: faces in 3D, rings in 2D.
    pub fn wet_outline(&self, waterline: f64) -> Result<Vec<Vec<DVec3>>, Error> {
        let height = DVec3::Z * self.height_of_g(waterline);
        let level = |polygon: Vec<D::Vector>| polygon.into_iter().map(|at| self.arm(at) + height).collect();
        Ok(self.shape.submerged_outline(&self.plane(waterline)?).into_iter().map(level).collect())
    }
}
