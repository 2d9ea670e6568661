//! A turning body carries less water than a layer sized for translation says: theory.md, equation 13.
//!
//! As a face tilts, water slips from the end that advances to the end that retreats. The speeds along a face 2a long
//! are one wave of number π/a, and a wave of number k on a wall carries a layer 1/k thick. The layer t of translation
//! stands for a wave number 1/t across that, so the tilting face carries 1/√(1/t² + (π/a)²). Levers about the
//! centroid are shortened to match, which keeps the added mass a sum of squares.

use super::pieces::Piece;
use crate::math::linear::{congruent, eigen_3x3, outer};
use crate::math::{Matrix3, Matrix6, Real, Spatial, Symmetric3, Vector, each, record};
use glam::{DMat3, DVec3, Vec3Swizzles};
use std::f64::consts::PI;

#[derive(Clone, Copy, Default)]
pub(super) struct Leverage<R> {
    /// What a lever about the centroid is multiplied by.
    pub scale: Symmetric3<R>,
    centroid: Vector<R>,
}
record!(Leverage: ; scale, centroid);

/// The water on the box that has a piece's second moments, along the piece's axes and about them.
struct Carried {
    translating: DVec3,
    /// By the layers of translation, and by those of tilting faces.
    layered: DVec3,
    turning: DVec3,
}

impl Carried {
    fn by(piece: &Piece) -> Self {
        let (half, layers) = (piece.ellipsoid.half_box, piece.ellipsoid.layers);
        let translating = layers * half.yzx() * half.zxy() * 8.0;
        let faces = |volume: DVec3, layer: DVec3, half: DVec3| {
            let (inertia, slip) = (volume * half * half / 3.0, layer * PI / half);
            (inertia, inertia / (slip * slip + 1.0).map(f64::sqrt))
        };
        let (one, other) = (
            faces(translating.yzx(), layers.yzx(), half.zxy()),
            faces(translating.zxy(), layers.zxy(), half.yzx()),
        );
        Self { translating, layered: one.0 + other.0, turning: one.1 + other.1 }
    }
}

impl Leverage<f64> {
    /// Pieces that lie apart swing round the centroid with their whole layers, and only their own turning is less.
    pub fn of(pieces: &[Piece], centroid: DVec3) -> Self {
        let (mut layered, mut turning) = (DMat3::ZERO, DMat3::ZERO);
        for piece in pieces {
            let (carried, mut swinging) = (Carried::by(piece), DMat3::ZERO);
            for axis in 0..3 {
                let lever = (piece.centroid - centroid).cross(piece.axes.col(axis));
                swinging += outer(lever, lever) * carried.translating[axis];
            }
            layered += swinging + congruent(piece.axes, DMat3::from_diagonal(carried.layered));
            turning += swinging + congruent(piece.axes, DMat3::from_diagonal(carried.turning));
        }
        let axes = if let [whole] = pieces { whole.axes } else { eigen_3x3(layered).1 };
        let shares = [axes.x_axis, axes.y_axis, axes.z_axis]
            .map(|axis| axis.dot(turning * axis).max(0.0).share_of(axis.dot(layered * axis)).sqrt());
        Self { scale: congruent(axes, DMat3::from_diagonal(shares.into())).into(), centroid: centroid.into() }
    }
}

impl<R: Real> Leverage<R> {
    /// Both that matrix and the result are about the centre of gravity.
    #[inline(always)]
    pub fn applied(&self, layered: &Matrix6<R>, center_of_gravity: Vector<R>) -> Matrix6<R> {
        let (scale, arm) = (self.scale.full(), self.centroid - center_of_gravity);
        // For a turn about each axis, the motion that the layer meets: a slower turn, which moves the centroid as much.
        let (whole, slower) = (Matrix3::crossing(-arm), [scale.x, scale.y, scale.z]);
        let met = each!(|swing: Vector<R>, angular: Vector<R>| Spatial {
            linear: swing - angular.cross(arm),
            angular
        });
        let (x, y, z) = (met(whole.x, slower[0]), met(whole.y, slower[1]), met(whole.z, slower[2]));
        let (of_x, of_y, of_z) = (layered.times(x), layered.times(y), layered.times(z));
        Matrix6 {
            linear: layered.linear,
            coupling: Matrix3 { x: of_x.linear, y: of_y.linear, z: of_z.linear },
            angular: Symmetric3 {
                diagonal: Vector::new(x.dot(of_x), y.dot(of_y), z.dot(of_z)),
                across: Vector::new(y.dot(of_z), z.dot(of_x), x.dot(of_y)),
            },
        }
    }
}
