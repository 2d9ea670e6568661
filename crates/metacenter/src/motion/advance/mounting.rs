//! Where things that are given in the shape's axes lie in a step, and the water at them.

use super::situation::Situation;
use super::view::View;
use crate::dimension::Solid;
use crate::error::Error;
use crate::hull::probes::Probed;
use crate::math::{Matrix3, Quaternion, Vector};
use crate::motion::state::BodyState;
use crate::water::Surface;
use crate::water::wave_lanes::WaveLanes;
use glam::DMat3;

pub(super) struct Mounting<'a> {
    pub at: &'a Situation<'a, f64>,
    /// From the shape's axes to the body's, which differ if the shape is round.
    pub to_body: Matrix3<f64>,
    /// In the shape's axes.
    center_of_gravity: Vector<f64>,
    is_uneven: bool,
}

impl<'a> Mounting<'a> {
    /// `has_water` is false on dry land.
    pub fn new(at: &'a Situation<'a, f64>, state: &BodyState<Solid>, has_water: bool) -> Self {
        let to_body = if at.shape.spoke == Vector::default() {
            DMat3::IDENTITY.into()
        } else {
            at.body.rotation.transposed().after(&Quaternion::from(state.rotation).matrix())
        };
        let is_uneven = has_water && !matches!(at.water.surface, Surface::Flat);
        Self { at, to_body, center_of_gravity: state.mass_properties.center_of_gravity.into(), is_uneven }
    }

    /// From the centre of gravity to a point of the shape.
    pub fn arm(&self, point: [f64; 3]) -> Vector<f64> {
        self.to_body.times(Vector::from(point) - self.center_of_gravity)
    }

    /// Leaves the water at each of these arms in `readings`.
    pub fn read(
        &self,
        arms: &mut dyn Iterator<Item = Vector<f64>>,
        waves: &mut WaveLanes,
        readings: &mut Vec<Probed>,
    ) -> Result<(), Error> {
        readings.clear();
        readings.extend(arms.map(|arm| Probed::new(arm.into(), 0.0)));
        if self.is_uneven && !readings.is_empty() {
            View::of(self.at, 0).read(waves, readings)
        } else {
            Ok(())
        }
    }

    /// How far under the surface a reading was taken.
    pub fn depth(&self, reading: &Probed) -> f64 {
        self.at.depth - self.at.waterline.up.dot(reading.arm.into()) + reading.extra_depth
    }
}
