//! A box below a plane, in closed form.
//!
//! Mirror and order the axes so that the box is the unit cube and the water is `m · x < depth` with
//! `0 ≤ m₁ ≤ m₂ ≤ m₃`. If it is more than half under, measure the dry part. What is left is a slab,
//! or a tapering wedge along x less the two corners that stick out of the cube. No term is much larger
//! than the result, so no digits are lost as the plane turns parallel to a face or an edge.

use crate::shape::bulk::Bulk;
use crate::shape::cut::{Below, Cut, Waterplane};
use glam::{DMat3, DVec3};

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

#[inline]
pub(crate) fn cut(half: DVec3, below: &Below) -> Cut {
    let rise = 2.0 * half * below.up.abs();
    let reach = 0.5 * rise.element_sum();
    if below.level <= -reach {
        return Cut::DRY;
    }
    if below.level > reach {
        return bulk(half).sunk();
    }
    let mostly_under = below.level > 0.0;
    let depth = reach - below.level.abs();

    let (xy, xz, yz) =
        (usize::from(rise.x > rise.y), usize::from(rise.x > rise.z), usize::from(rise.y > rise.z));
    let ranks = [xy + xz, 1 - xy + yz, 2 - xz - yz];
    // The box's edges, leading away from the corner that the piece holds.
    let reaches = 2.0 * half.copysign(below.up) * if mostly_under { -1.0 } else { 1.0 };
    let face_areas = 4.0 * DVec3::new(half.y * half.z, half.z * half.x, half.x * half.y);
    let (mut m, mut areas, mut edges) = ([0.0; 3], [0.0; 3], [DVec3::ZERO; 3]);
    for (axis, rank) in ranks.into_iter().enumerate() {
        (m[rank], areas[rank], edges[rank]) = (rise[axis], face_areas[axis], DVec3::AXES[axis] * reaches);
    }

    let per_m3 = 1.0 / m[2];
    let (height, slope_x, slope_y) = (depth * per_m3, m[0] * per_m3, m[1] * per_m3);
    let piece = if height >= slope_x + slope_y {
        slab(height, slope_x, slope_y)
    } else {
        wedge(height, slope_x, slope_y)
    };

    let whole = 8.0 * half.element_product();
    let volume = piece.volume * whole;
    let corner = -0.5 * reaches;
    let moment = DMat3::from_cols(edges[0], edges[1], edges[2]) * piece.moment * whole + corner * volume;
    let wetted_area = piece.faces.dot(DVec3::from_array(areas));
    let waterplane = Waterplane::from_moments(
        corner + edges[2] * height,
        edges[0] - edges[2] * slope_x,
        edges[1] - edges[2] * slope_y,
        piece.shadow.map(|moment| moment * whole * per_m3),
    );
    if mostly_under {
        let wetted_area = 2.0 * face_areas.element_sum() - wetted_area;
        Cut { volume: whole - volume, moment: -moment, wetted_area, waterplane }
    } else {
        Cut { volume, moment, wetted_area, waterplane }
    }
}

/// Below `z = height − a·x − b·y`, where that plane cuts all four upright edges.
#[inline]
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
#[inline]
fn wedge(height: f64, a: f64, b: f64) -> Piece {
    const SIXTH: f64 = 1.0 / 6.0;
    const TWELFTH: f64 = 1.0 / 12.0;
    // Wherever `per_a` matters it multiplies something smaller than `a`.
    let (per_a, per_b) = (1.0 / a.max(1e-300), 1.0 / b);
    let length = (height * per_a).min(1.0);
    // The wedge's section is a right triangle: `near` high at x = 0, and `far` high at x = length.
    let (near, far) = (height, (height - a).max(0.0));
    let (sum, squares) = (near + far, near * near + far * far);
    let section = length * (squares + near * far);
    let lean = length * length * (near * near + 2.0 * near * far + 3.0 * far * far);
    let cubes = length * sum * squares;
    let mut piece = Piece {
        volume: section * per_b * SIXTH,
        moment: DVec3::new(lean, cubes * per_b, cubes) * (per_b * 0.5 * TWELFTH),
        faces: 0.5 * DVec3::new(squares * per_b, length * sum, length * sum * per_b),
        shadow: [
            0.5 * length * sum * per_b,
            length * length * (near + 2.0 * far) * per_b * SIXTH,
            section * per_b * per_b * SIXTH,
            length * length * length * (near + 3.0 * far) * per_b * TWELFTH,
            lean * per_b * per_b * 0.5 * TWELFTH,
            cubes * per_b * per_b * per_b * TWELFTH,
        ],
    };
    // The corners past y = 1 and z = 1 are tetrahedra with legs x, y and z.
    for (z, base_y, base_z) in [((height - b).max(0.0), 1.0, 0.0), ((height - 1.0).max(0.0), 0.0, 1.0)] {
        let (x, y) = (z * per_a, z * per_b);
        let (floor, volume) = (0.5 * x * y, x * y * z * SIXTH);
        piece.volume -= volume;
        piece.moment -= volume * DVec3::new(0.25 * x, base_y + 0.25 * y, base_z + 0.25 * z);
        // Each corner takes from two faces, and its own base is a new face.
        piece.faces -= DVec3::new(0.5 * y * z, 0.5 * x * z * (base_z - base_y), floor * (base_y - base_z));
        let (mean_x, mean_y) = (x * (2.0 * SIXTH), y * (2.0 * SIXTH));
        let xy = x * y * TWELFTH + base_y * mean_x;
        let yy = y * y * SIXTH + base_y * (1.0 + 2.0 * mean_y);
        let moments = [1.0, mean_x, base_y + mean_y, x * x * SIXTH, xy, yy];
        for (total, mean) in piece.shadow.iter_mut().zip(moments) {
            *total -= floor * mean;
        }
    }
    piece
}
