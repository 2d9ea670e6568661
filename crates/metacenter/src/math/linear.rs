//! The few pieces of linear algebra that glam lacks, or does with the platform's own sine.

use glam::{DMat3, DVec2, DVec3};

#[inline]
pub(crate) fn outer(a: DVec3, b: DVec3) -> DMat3 {
    DMat3::from_cols(a * b.x, a * b.y, a * b.z)
}

fn trace(matrix: DMat3) -> f64 {
    matrix.x_axis.x + matrix.y_axis.y + matrix.z_axis.z
}

/// The inertia tensor of a distribution whose second moments ∫ r rᵀ are `spread`.
pub(crate) fn inertia_of(spread: DMat3) -> DMat3 {
    DMat3::IDENTITY * trace(spread) - spread
}

/// `matrix` as seen after the space it acts on is mapped by `map`.
#[inline]
pub(crate) fn congruent(map: DMat3, matrix: DMat3) -> DMat3 {
    map * matrix * map.transpose()
}

pub(crate) fn angle_between(a: DVec3, b: DVec3) -> f64 {
    libm::atan2(a.cross(b).length(), a.dot(b))
}

/// Eigenvalues of the symmetric `[[a, b], [b, c]]`, least first, and the least one's unit vector.
pub(crate) fn eigen_2x2(a: f64, b: f64, c: f64) -> ([f64; 2], DVec2) {
    let (mean, half_gap) = (0.5 * (a + c), 0.5 * (a - c));
    let radius = (half_gap * half_gap + b * b).sqrt();
    let vector =
        if half_gap <= 0.0 { DVec2::new(radius - half_gap, -b) } else { DVec2::new(-b, radius + half_gap) };
    ([mean - radius, mean + radius], vector.normalize_or(DVec2::X))
}

/// The eigenvalues of a symmetric matrix, and its eigenvectors as columns, by Jacobi's rotations.
pub(crate) fn eigen_3x3(mut matrix: DMat3) -> (DVec3, DMat3) {
    let mut vectors = DMat3::IDENTITY;
    for (p, q) in [(0, 1), (0, 2), (1, 2)].into_iter().cycle().take(24) {
        let (a, b, c) = (matrix.col(p)[p], matrix.col(p)[q], matrix.col(q)[q]);
        if b.abs() > 1e-12 * (a.abs() + c.abs()) {
            let (_, least) = eigen_2x2(a, b, c);
            let mut turn = DMat3::IDENTITY;
            *turn.col_mut(p) = DVec3::AXES[p] * least.x + DVec3::AXES[q] * least.y;
            *turn.col_mut(q) = DVec3::AXES[q] * least.x - DVec3::AXES[p] * least.y;
            (matrix, vectors) = (congruent(turn.transpose(), matrix), vectors * turn);
        }
    }
    (DVec3::new(matrix.x_axis.x, matrix.y_axis.y, matrix.z_axis.z), vectors)
}
