//! The sums of [`super::panel_sum`], which is its reference, for a box in each lane. A box's panels are its faces,
//! whose normals are the axes, so most terms vanish.

use super::ellipsoid::lifting;
use super::wetted::{LEAST_RANGE, Passage, Wetted};
use crate::law::Waterline;
use crate::law::pressure_drag::{Pressure, form_drag, lift};
use crate::law::strip::{Strip, wet_part};
use crate::math::{Mask, Matrix3, Matrix6, Moments, Real, Symmetric3, Vector, apart, each, record};

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Cuboid<R> {
    pub half: Vector<R>,
    /// For each axis: the layer of water that its faces carry, and the scale of levers about it.
    pub layers: Vector<R>,
    pub leverage: Vector<R>,
    pub breadth: R,
}
record!(Cuboid: breadth; half, layers, leverage);

/// The integrals of a weight times 1, y, z, y², yz and z² over a face that looks along x, about the centre of gravity.
#[derive(Clone, Copy, Default)]
struct Face<R> {
    total: R,
    y: R,
    z: R,
    yy: R,
    yz: R,
    zz: R,
}
record!(linear Face: total, y, z, yy, yz, zz);

impl<R: Real> Face<R> {
    #[inline(always)]
    fn of(total: R, [y, z]: [R; 2], [yy, yz, zz]: [R; 3]) -> Self {
        Self {
            total,
            y: total * y,
            z: total * z,
            yy: total * (yy + y * y),
            yz: total * (yz + y * z),
            zz: total * (zz + z * z),
        }
    }

    /// With each y moved to `scale[0]·y + shift[0]`, and each z likewise.
    #[inline(always)]
    fn mapped(self, scale: [R; 2], shift: [R; 2]) -> Self {
        let scaled = [self.y * scale[0], self.z * scale[1]];
        let (y, z) = (scaled[0] + self.total * shift[0], scaled[1] + self.total * shift[1]);
        Self {
            total: self.total,
            y,
            z,
            yy: self.yy * scale[0].squared() + (scaled[0] + y) * shift[0],
            yz: self.yz * scale[0] * scale[1] + scaled[1] * shift[0] + y * shift[1],
            zz: self.zz * scale[1].squared() + (scaled[1] + z) * shift[1],
        }
    }
}

/// What the two faces that look along x come to.
struct Pair<R> {
    pressure: Face<R>,
    area: Face<R>,
    /// The integrals of x, x², xy and xz over the wet area.
    outward: [R; 4],
}

/// The parts along one axis of a box and of its passage.
struct Along<R> {
    half: R,
    lift: R,
    up: R,
    center_of_gravity: R,
    linear: R,
    angular: R,
    wakeless: R,
    leading: R,
}

impl<R: Real> Cuboid<R> {
    #[inline(always)]
    pub(super) fn wetted(&self, passage: &Passage<R>) -> Wetted<R> {
        let Passage {
            waterline: Waterline { up, level },
            center_of_gravity,
            velocity,
            stream,
            layer,
            sharpest,
        } = *passage;
        let per_longest = self.half.x.max(self.half.y).max(self.half.z).recip();
        macro_rules! along {
            ($axis:ident) => {
                Along {
                    half: self.half.$axis,
                    lift: lifting(self.half.$axis * per_longest),
                    up: up.$axis,
                    center_of_gravity: center_of_gravity.$axis,
                    linear: velocity.linear.$axis,
                    angular: velocity.angular.$axis,
                    wakeless: stream.wakeless.$axis,
                    leading: stream.leading.$axis,
                }
            };
        }
        // One copy of the code serves each axis in turn, and so stays in the processor's cache.
        let (axes, shared) = ([along!(x), along!(y), along!(z)], [level, sharpest, stream.lift_bias]);
        let pair = each!(|axis: usize| apart!(
            level,
            Pair::of([&axes[axis % 3], &axes[(axis + 1) % 3], &axes[(axis + 2) % 3]], &shared)
        ));
        let (x, y, z) = (&pair(0), &pair(1), &pair(2));
        let ([a, b, c], [p, q, r]) = ([x.area, y.area, z.area], [x.outward, y.outward, z.outward]);
        let second = Symmetric3 {
            diagonal: Vector::new(p[1] + b.zz + c.yy, a.yy + q[1] + c.zz, a.zz + b.yy + r[1]),
            across: Vector::new(a.yz + q[2] + r[3], p[3] + b.yz + r[2], p[2] + q[3] + c.yz),
        };
        let first = Vector::new(p[0] + b.z + c.y, a.y + q[0] + c.z, a.z + b.y + r[0]);
        // A face's y is its lever about z, and the other way round. Levers are scaled about the box's centre.
        let carried = each!(|face: Face<R>, deep: R, rise: R, scale: Vector<R>, origin: Vector<R>| face
            .mapped([scale.z, scale.y], [(scale.z - 1.0) * origin.y, (scale.y - 1.0) * origin.z])
            * layer.thickness(deep, rise));
        let (scale, origin) = (self.leverage, center_of_gravity);
        Wetted {
            surface: Moments { total: a.total + b.total + c.total, first, second },
            pressure: along_normals(x.pressure, y.pressure, z.pressure),
            added_volume: along_normals(
                carried(a, self.layers.x, up.x, scale, origin),
                carried(b, self.layers.y, up.y, scale.cycled(), origin.cycled()),
                carried(c, self.layers.z, up.z, scale.cycled().cycled(), origin.cycled().cycled()),
            ),
        }
    }
}

impl<R: Real> Pair<R> {
    #[inline(always)]
    fn of([x, y, z]: [&Along<R>; 3], &[level, sharpest, lift_bias]: &[R; 3]) -> Self {
        let variances = [y.half.squared() * (1.0 / 3.0), z.half.squared() * (1.0 / 3.0)];
        let lean = [-y.up * variances[0], -z.up * variances[1]];
        let strip = Strip::new(lean[0] * y.up + lean[1] * z.up, sharpest);
        let deep_end = [lean[0] * (strip.per_range * 3.0), lean[1] * (strip.per_range * 3.0)];
        let (whole, zero, has_lift) = (y.half * z.half * 4.0, level.zero(), x.lift.is_above(0.0).any());

        let mut pair = Self { pressure: Face::zero(zero), area: Face::zero(zero), outward: [zero; 4] };
        let face = each!(|side: R| {
            let share = strip.wet_share(level - x.half * side * x.up);
            if !share.is_above(0.0).any() {
                return;
            }
            let (area, (middle, loss)) = (whole * share, wet_part(share));
            let (center, lost) =
                ([deep_end[0] * middle, deep_end[1] * middle], [deep_end[0] * loss, deep_end[1] * loss]);
            let [yy, yz, zz] = [
                variances[0] - lost[0] * deep_end[0],
                -lost[0] * deep_end[1],
                variances[1] - lost[1] * deep_end[1],
            ];
            let arm = Vector::new(
                x.half * side - x.center_of_gravity,
                center[0] - y.center_of_gravity,
                center[1] - z.center_of_gravity,
            );
            let (wet, [ax, xx, xy, xz]) = (Face::of(area, [arm.y, arm.z], [yy, yz, zz]), pair.outward);
            pair.area += wet;
            pair.outward =
                [ax + area * arm.x, xx + area * arm.x * arm.x, xy + wet.y * arm.x, xz + wet.z * arm.x];

            let through = Vector::new(x.linear, y.linear, z.linear)
                + Vector::new(x.angular, y.angular, z.angular).cross(arm);
            let ahead = y.leading * center[0] + z.leading * center[1];
            let forward = [yy * y.leading + yz * z.leading, yz * y.leading + zz * z.leading];
            if has_lift {
                let Pressure { resistance, lead, .. } =
                    lift((through.y.squared() + through.z.squared()).sqrt(), ahead, lift_bias);
                let place = [arm.y + forward[0] * lead, arm.z + forward[1] * lead];
                pair.pressure += Face::of(area * resistance * x.lift, place, [yy, yz, zz]);
            }

            let turning = [yz * y.angular - yy * z.angular, zz * y.angular - yz * z.angular];
            let range = ((turning[1] * y.angular - turning[0] * z.angular).abs() * 3.0
                + LEAST_RANGE * LEAST_RANGE)
                .sqrt();
            let per_range = range.recip();
            let fast_end = [turning[0] * (per_range * side * 3.0), turning[1] * (per_range * side * 3.0)];
            let Pressure { resistance, shift, spread, lead } =
                form_drag((through.x - x.wakeless) * side, range, per_range, ahead);
            let place = [
                arm.y + forward[0] * lead + fast_end[0] * shift,
                arm.z + forward[1] * lead + fast_end[1] * shift,
            ];
            let wider = [fast_end[0] * spread, fast_end[1] * spread];
            let covariance =
                [yy + wider[0] * fast_end[0], yz + wider[0] * fast_end[1], zz + wider[1] * fast_end[1]];
            pair.pressure += Face::of(area * resistance, place, covariance);
        });
        face(zero + 1.0);
        face(zero - 1.0);
        pair
    }
}

/// The matrix of resistance along each face's normal. A force along x at (y, z) has the torque (0, z, −y).
#[inline(always)]
fn along_normals<R: Real>(x: Face<R>, y: Face<R>, z: Face<R>) -> Matrix6<R> {
    let zero = x.total.zero();
    Matrix6 {
        linear: Symmetric3::of_diagonal(Vector::new(x.total, y.total, z.total)),
        coupling: Matrix3 {
            x: Vector::new(zero, -y.y, z.z),
            y: Vector::new(x.z, zero, -z.y),
            z: Vector::new(-x.y, y.z, zero),
        },
        angular: Symmetric3 {
            diagonal: Vector::new(y.yy + z.zz, z.yy + x.zz, x.yy + y.zz),
            across: -Vector::new(x.yz, y.yz, z.yz),
        },
    }
}
