//! A box below a plane, in closed form.
//!
//! Mirror and order the axes so that the box is the unit cube and the water is `m · x < depth` with
//! `0 ≤ m₁ ≤ m₂ ≤ m₃`. If it is more than half under, measure the dry part. What is left is a slab,
//! or a tapering wedge along x less the two corners that stick out of the cube. No term is much larger
//! than the result, so no digits are lost as the plane turns parallel to a face or an edge.

use crate::shape::bulk::Bulk;
use crate::shape::cut::{Below, Cut, Waterplane};
use glam::{DMat3, DVec3, Vec3Swizzles};

pub(crate) fn bulk(half: DVec3) -> Bulk {
    let area = 8.0 * (half.x * half.y + half.y * half.z + half.z * half.x);
    Bulk::symmetric(8.0 * half.element_product(), half * half / 3.0, area)
}

/// Part of the unit cube.
struct Piece {
    volume: f64,
    moment: DVec3,
    /// The wet share of the two faces across each axis, summed.
    faces: DVec3,
    /// ∫1, ∫x, ∫y, ∫x², ∫xy, ∫y² over the waterplane's shadow on z = 0.
    shadow: [f64; 6],
}

#[inline(always)]
pub(crate) fn cut(half: DVec3, below: &Below) -> Cut {
    let size = 2.0 * half;
    let rise = size * below.up.abs();
    let reach = 0.5 * rise.element_sum();
    if below.level <= -reach {
        return Cut::DRY;
    }
    if below.level > reach {
        return bulk(half).sunk();
    }
    let (xy, xz, yz) =
        (usize::from(rise.x > rise.y), usize::from(rise.x > rise.z), usize::from(rise.y > rise.z));
    let ranks = [xy + xz, 1 - xy + yz, 2 - xz - yz];
    let unsorted = |sorted: [f64; 3]| DVec3::new(sorted[ranks[0]], sorted[ranks[1]], sorted[ranks[2]]);
    let (low, high) = (least(rise.x, rise.y), most(rise.x, rise.y));
    let (low, middle, high) = (least(low, rise.z), most(low, least(high, rise.z)), most(high, rise.z));
    let (depth, per_rise) = (reach - below.level.abs(), 1.0 / high);
    let (height, a, b) = (depth * per_rise, low * per_rise, middle * per_rise);
    // Wherever the reciprocal of `a` matters, it multiplies something smaller than `a`.
    let piece = match depth >= low + middle {
        true => slab(height, a, b),
        false => wedge(height, [a, b], [high / most(low, 1e-290 * high), high / middle]),
    };

    // Where the box is mostly under, the piece is its dry part. Sums say so here, since a branch would be a coin toss.
    let under = f64::from(below.level > 0.0);
    let (side, signed, whole) = (1.0 - 2.0 * under, size.copysign(below.up), size.element_product());
    let faces = unsorted(piece.faces.into()) * side + 2.0 * under;
    let mut cut = Cut {
        volume: (under + side * piece.volume) * whole,
        moment: unsorted((piece.moment - 0.5 * piece.volume).into()) * signed * whole,
        wetted_area: faces.dot(size.yzx() * size.zxy()),
        waterplane: Waterplane::NONE,
    };
    let [shadow, u, v, uu, uv, vv] = piece.shadow;
    if shadow > 0.0 {
        let (scale, mean_u, mean_v) = (whole * per_rise, u / shadow, v / shadow);
        let (uu, uv, vv) = (most(uu - u * mean_u, 0.0), uv - u * mean_v, most(vv - v * mean_v, 0.0));
        let (uw, vw) = (-a * uu - b * uv, -a * uv - b * vv);
        let sorted = [[uu, uv, uw], [uv, vv, vw], [uw, vw, -a * uw - b * vw]];
        let entry = |row: usize, column: usize| {
            sorted[ranks[row]][ranks[column]] * (signed[row] * scale) * signed[column]
        };
        let (xy, xz, yz) = (entry(0, 1), entry(0, 2), entry(1, 2));
        cut.waterplane = Waterplane {
            area: shadow * scale,
            centroid: (unsorted([mean_u, mean_v, height - a * mean_u - b * mean_v]) - 0.5) * signed * side,
            spread: DMat3::from_cols_array(&[entry(0, 0), xy, xz, xy, entry(1, 1), yz, xz, yz, entry(2, 2)]),
        };
    }
    cut
}

/// One instruction, where `f64::min` has to look for a NaN.
#[inline(always)]
fn least(a: f64, b: f64) -> f64 {
    if a < b { a } else { b }
}

#[inline(always)]
fn most(a: f64, b: f64) -> f64 {
    if a > b { a } else { b }
}

/// Below `z = height − a·x − b·y`, where that plane cuts all four upright edges.
#[inline(always)]
fn slab(height: f64, a: f64, b: f64) -> Piece {
    let mean = height - 0.5 * (a + b);
    const TWELFTH: f64 = 1.0 / 12.0;
    Piece {
        volume: mean,
        moment: DVec3::new(
            0.5 * mean - a * TWELFTH,
            0.5 * mean - b * TWELFTH,
            0.5 * (mean * mean + (a * a + b * b) * TWELFTH),
        ),
        faces: DVec3::new(2.0 * mean, 2.0 * mean, 1.0),
        shadow: [1.0, 0.5, 0.5, 1.0 / 3.0, 0.25, 1.0 / 3.0],
    }
}

/// Below the same plane where it also cuts the bottom, so that `b > 0`.
#[inline(always)]
fn wedge(height: f64, [a, b]: [f64; 2], [per_a, per_b]: [f64; 2]) -> Piece {
    const SIXTH: f64 = 1.0 / 6.0;
    const TWELFTH: f64 = 1.0 / 12.0;
    let length = least(height * per_a, 1.0);
    // The wedge's section is a right triangle: `near` high at x = 0, and `far` high at x = length.
    let (near, far) = (height, most(height - a, 0.0));
    let (sum, squares) = (near + far, near * near + far * far);
    let flat = length * per_b;
    let section = flat * (squares + near * far) * SIXTH;
    let lean = flat * length * (squares + 2.0 * far * sum) * (0.5 * TWELFTH);
    let cubes = flat * sum * squares * (0.5 * TWELFTH);
    let mut piece = Piece {
        volume: section,
        moment: DVec3::new(lean, cubes * per_b, cubes),
        faces: 0.5 * DVec3::new(squares * per_b, length * sum, flat * sum),
        shadow: [
            0.5 * flat * sum,
            flat * length * (sum + far) * SIXTH,
            section * per_b,
            flat * length * length * (sum + 2.0 * far) * TWELFTH,
            lean * per_b,
            2.0 * cubes * per_b * per_b,
        ],
    };
    piece.cut_off::<true>(most(height - b, 0.0), per_a, per_b);
    if height > 1.0 {
        piece.cut_off::<false>(height - 1.0, per_a, per_b);
    }
    piece
}

impl Piece {
    /// Takes away the tetrahedron of height `z` that sticks out past y = 1, or past z = 1.
    #[inline(always)]
    fn cut_off<const PAST_Y: bool>(&mut self, z: f64, per_a: f64, per_b: f64) {
        let (x, y) = (z * per_a, z * per_b);
        let sixth = x * y * (1.0 / 6.0);
        let (floor, volume, u, v) = (3.0 * sixth, sixth * z, sixth * x, sixth * y);
        let mut shadow = [floor, u, v, 0.5 * u * x, 0.25 * u * y, 0.5 * v * y];
        self.volume -= volume;
        self.moment -= 0.25 * volume * DVec3::new(x, y, z);
        // It takes from two faces, and its own base is a new face.
        let (end, wall) = (0.5 * y * z, 0.5 * x * z);
        if PAST_Y {
            (shadow[2], shadow[4], shadow[5]) = (v + floor, shadow[4] + u, shadow[5] + floor + 2.0 * v);
            (self.moment.y, self.faces) =
                (self.moment.y - volume, self.faces - DVec3::new(end, -wall, floor));
        } else {
            (self.moment.z, self.faces) =
                (self.moment.z - volume, self.faces - DVec3::new(end, wall, -floor));
        }
        for (total, part) in self.shadow.iter_mut().zip(shadow) {
            *total -= part;
        }
    }
}
