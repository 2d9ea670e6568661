//! Where a wave model's axes are on a body that moves, and how far it is from the rest at which it was solved:
//! theory.md, equation 27.

use super::situation::Situation;
use crate::dimension::Solid;
use crate::hull::Hull;
use crate::law::Waterline;
use crate::math::elementary::eased;
use crate::math::{Matrix3, Matrix6, Quaternion, Spatial, Vector};
use crate::motion::state::BodyState;
use crate::shape::cut::Below;
use crate::wave_model::Parts;
use glam::{DMat3, DVec3};
use std::f64::consts::FRAC_1_SQRT_2;

/// The cosines of 20° and 40°, the tilts between which the model gives way to the estimate.
const TRUSTED: f64 = 0.939_692_620_785_908_4;
const UNTRUSTED: f64 = 0.766_044_443_118_978;
/// It also gives way between these ratios of the body's mass to the solved one, or of that to the body's. At a draft
/// so different, the body bobs at a frequency for which the model may have no damping.
const LOADING: [f64; 2] = [1.5, 3.0];
/// A waterplane counts for at most this many times that at rest. One that has grown more is another part of the
/// body, such as a platform's deck, which the model knows nothing of.
const WIDEST: f64 = 2.0;
/// A flat bottom or deck gains and loses its waterplane at once. So it counts for at most this many times the share
/// that is left of the wet volume, or of the dry. It is chosen only to be smooth.
const ABRUPTNESS: f64 = 10.0;

/// The rest at which a model was solved, in the hull's coordinates.
#[derive(Clone)]
pub(super) struct SolvedRest {
    /// Forward, port and up.
    axes: Matrix3<f64>,
    /// The point that the model's figures are about, along those axes.
    origin: Vector<f64>,
    /// The hull's highest point, and its height from there to its lowest.
    top: f64,
    pub height: f64,
    waterplane: f64,
    /// The volumes under the waterline, and over it.
    wet: f64,
    dry: f64,
}

/// The model's axes and its origin, as the body sees them.
#[derive(Clone, Copy)]
pub(super) struct Frame {
    pub axes: Matrix3<f64>,
    /// From the centre of gravity, which need not be where it was when the model was solved.
    pub arm: Vector<f64>,
}

impl SolvedRest {
    pub fn of(parts: &Parts, hull: &Hull) -> Self {
        let (axes, geometry) = (DMat3::from_cols_array_2d(&parts.axes), hull.geometry());
        let up = axes.z_axis;
        let (cut, top) =
            (geometry.cut(&Below { up, level: parts.waterline }.about(hull.middle)), geometry.reach(up));
        Self {
            axes: axes.into(),
            origin: (axes.transpose() * (DVec3::from(parts.center_of_gravity) - hull.middle)).into(),
            top,
            height: top + geometry.reach(-up),
            waterplane: cut.waterplane.area,
            wet: cut.volume,
            dry: geometry.bulk.volume - cut.volume,
        }
    }

    /// The model's weight w, and the axes that follow the body's heading, unless that weight is zero. They lie in the
    /// `surface`, for a raft that slides along the slope of a wave is not heaving.
    pub fn seen_from(
        &self,
        at: &Situation<f64>,
        state: &BodyState<Solid>,
        hull: &Hull,
        surface: Waterline<f64>,
    ) -> Option<(f64, Frame)> {
        let Waterline { up, level: depth } = surface;
        let rest = self.nearest_axes(at, state, hull, up);
        let (cos_tilt, [near, far]) = (rest.z.dot(up), LOADING);
        let loading = at.body.mass.mass / (at.water.fluid.density() * self.wet);
        let weight = eased((cos_tilt - UNTRUSTED) / (TRUSTED - UNTRUSTED))
            * eased(1.0 - (depth - self.top) / self.height)
            * eased((far - loading.max(loading.recip())) / (far - near));
        let arm = rest.times(self.origin) - at.body.center_of_gravity;
        // In the body's own axes, pitch under way would look like heave.
        (weight > 0.0).then(|| (weight, Frame { axes: leveled(&rest, up), arm }))
    }

    /// The rest's axes, in the body's. A ball, or a log that has rolled, is still at that rest: its shape's turn
    /// about its own axis is left out.
    fn nearest_axes(
        &self,
        at: &Situation<f64>,
        state: &BodyState<Solid>,
        hull: &Hull,
        up: Vector<f64>,
    ) -> Matrix3<f64> {
        let (axis, spoke) = (hull.proportions.axis, hull.proportions.spoke);
        if spoke == Vector::default() {
            return self.axes;
        }
        if axis == Vector::default() {
            return fixed_axes(at, up);
        }
        let turn = if axis.dot(self.axes.z).abs() < FRAC_1_SQRT_2 {
            let [from, to] = [self.axes.z, up].map(|vector| vector - axis * axis.dot(vector));
            // The tangent of half the angle has two forms, and each loses its digits where the other keeps them.
            let (sin, cos) = (axis.dot(from.cross(to)), from.dot(to));
            let length = (sin * sin + cos * cos).sqrt();
            let (half_sin, half_cos) =
                if cos >= 0.0 { (sin, length + cos + 1e-100) } else { (length - cos, sin) };
            Quaternion { axis: axis * half_sin, w: half_cos }
        } else {
            // It stands on its axis. The body's axes are turned about that in each step, and the model's must not be.
            let [x, y, z, w] = state.rotation;
            let back = Quaternion { axis: -at.body.turn.axis, w: at.body.turn.w };
            back.after(Quaternion { axis: Vector::new(x, y, z), w })
        };
        turn.matrix().after(&self.axes)
    }

    /// The share s/w of the solved waves that the body makes with this waterplane and this displaced volume.
    pub fn wave_making(&self, waterplane: f64, volume: f64) -> f64 {
        let least = (volume / self.wet).min((self.wet + self.dry - volume) / self.dry) * ABRUPTNESS;
        if self.waterplane > 0.0 {
            (waterplane / self.waterplane).min(least).clamp(0.0, WIDEST).sqrt()
        } else {
            0.0
        }
    }
}

/// Axes that never yaw, with this `up`, in the body's. In 2D they are the model's own.
pub(super) fn fixed_axes(at: &Situation<f64>, up: Vector<f64>) -> Matrix3<f64> {
    let (forward, sky) = (at.rotation.undo(at.water.to_world(DVec3::NEG_Z).into()), at.waterline.up);
    leveled(&Matrix3 { x: forward, y: sky.cross(forward), z: sky }, up)
}

/// After the least turn that brings their z to `up`.
fn leveled(axes: &Matrix3<f64>, up: Vector<f64>) -> Matrix3<f64> {
    let forward = axes.x - (axes.z + up) * (axes.x.dot(up) / (1.0 + axes.z.dot(up)));
    Matrix3 { x: forward, y: up.cross(forward), z: up }
}

impl Frame {
    /// The body's velocity, as the model takes it.
    #[inline(always)]
    pub fn velocity(&self, Spatial { linear, angular }: Spatial<f64>) -> Spatial<f64> {
        Spatial { linear: linear + angular.cross(self.arm), angular }.turned_back(&self.axes)
    }

    /// A velocity that the model has, as the body's.
    #[inline(always)]
    pub fn body_velocity(&self, velocity: Spatial<f64>) -> Spatial<f64> {
        let Spatial { linear, angular } = velocity.turned(&self.axes);
        Spatial { linear: linear - angular.cross(self.arm), angular }
    }

    /// The model's force, on the body.
    #[inline(always)]
    pub fn body_force(&self, force: Spatial<f64>) -> Spatial<f64> {
        let Spatial { linear, angular } = force.turned(&self.axes);
        Spatial { linear, angular: angular + self.arm.cross(linear) }
    }

    /// The model's mass or damping, as the body's.
    #[inline(never)]
    pub fn body_matrix(&self, matrix: &Matrix6<f64>) -> Matrix6<f64> {
        matrix.turned(&self.axes).moved(self.arm)
    }
}
