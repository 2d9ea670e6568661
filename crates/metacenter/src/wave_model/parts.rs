//! A model's figures, as the solver gives them.

use crate::math::linear::eigen_2x2;

/// All matrices and forces are in the level axes below, about G, for a fluid of density 1 under a gravity of 1:
/// multiply masses by ρ, frequencies by √g, dampings by ρ√g, and forces by ρg. 2D figures include the thickness.
#[derive(Clone, Debug)]
pub struct Parts {
    /// Forward, port and up at the solved rest, in the shape's own axes. In 2D, forward is −z.
    pub axes: [[f64; 3]; 3],
    /// Along up, from the shape's origin.
    pub waterline: f64,
    /// In the shape's axes.
    pub center_of_gravity: [f64; 3],
    /// In m³, at that rest.
    pub displaced: f64,
    /// A∞ at rising displaced volumes in m³, of which one is `displaced`. It is zero at zero volume, and is held past
    /// the last.
    pub added_masses: Vec<(f64, [[f64; 6]; 6])>,
    /// At most 12. Their sum is passive, though each need not be.
    pub terms: Vec<MemoryTerm>,
    /// The diagonal of B_v.
    pub viscous_damping: [f64; 6],
    /// The highest frequency of `diffraction`.
    pub top_frequency: f64,
    /// They are evenly spaced from 0, from forward toward port. In 2D there are two: 90° and 270°.
    pub headings: usize,
    /// Every heading at each frequency in turn. Frequency i of n is top·(i + 1)/n. Each is six `[re, im]` for a metre
    /// of amplitude: a wave that is a·cos(ωt) at G exerts a·Re(F·e^(−iωt)).
    pub diffraction: Vec<[[f64; 2]; 6]>,
    /// See [`super::WaveModel::fit_error`].
    pub fit_error: f64,
}

/// σ·(P + σ·Q) / (σ² + 2ζΩ·σ + Ω²), a term of the memory H(σ).
#[derive(Clone, Debug)]
pub struct MemoryTerm {
    /// Ω.
    pub frequency: f64,
    /// ζ.
    pub damping_ratio: f64,
    /// P, which is symmetric.
    pub p: [[f64; 6]; 6],
    /// Q, which is symmetric.
    pub q: [[f64; 6]; 6],
}

/// With its negative eigenvalues cut off. A motion that moves no water, such as a ball's spin, is left with the
/// solver's error in either sign, and that can outweigh a light body. `size` makes turns comparable with moves.
pub(super) fn semidefinite(matrix: &[[f64; 6]; 6], size: f64) -> [[f64; 6]; 6] {
    use std::array::from_fn;
    let scale = |i: usize, j: usize| [1.0, size, size * size][i / 3 + j / 3];
    let mut diagonal: [[f64; 6]; 6] =
        from_fn(|i| from_fn(|j| 0.5 * (matrix[i][j] + matrix[j][i]) / scale(i, j)));
    let mut vectors: [[f64; 6]; 6] = from_fn(|i| from_fn(|j| f64::from(i == j)));
    // Jacobi's rotations; six or seven sweeps reach rounding.
    for (p, q) in (0..10).flat_map(|_| (0..6).flat_map(|q| (0..q).map(move |p| (p, q)))) {
        let (a, b, c) = (diagonal[p][p], diagonal[p][q], diagonal[q][q]);
        if b.abs() > 1e-15 * (a.abs() + c.abs()) {
            let (_, least) = eigen_2x2(a, b, c);
            // The smaller of the two turns that clear this entry, or the sweeps need not converge.
            let turn = if least.x.abs() >= least.y.abs() { least } else { least.perp() };
            let turned = |x: f64, y: f64| (turn.x * x + turn.y * y, turn.x * y - turn.y * x);
            for row in diagonal.iter_mut().chain(&mut vectors) {
                (row[p], row[q]) = turned(row[p], row[q]);
            }
            let rows: [(f64, f64); 6] = from_fn(|k| turned(diagonal[p][k], diagonal[q][k]));
            (diagonal[p], diagonal[q]) = (rows.map(|pair| pair.0), rows.map(|pair| pair.1));
        }
    }
    let negative = |i: usize, j: usize| -> f64 {
        (0..6).map(|k| diagonal[k][k].min(0.0) * vectors[i][k] * vectors[j][k]).sum()
    };
    // The diagonal gains enough to outlast the file's rounding.
    let surplus = |i: usize, j: usize| if i == j { 1.0 + 1e-6 } else { 1.0 };
    from_fn(|i| {
        from_fn(|j| (0.5 * (matrix[i][j] + matrix[j][i]) - negative(i, j) * scale(i, j)) * surplus(i, j))
    })
}

#[test]
fn only_the_negative_part_of_an_added_mass_is_cut_off() {
    use std::array::from_fn;
    let [a, b, c] =
        [[1.0, 2.0, 0.0, -1.0, 1.0, 1.0], [2.0, -1.0, 3.0, 0.0, 1.0, -1.0], [0.0, 1.0, 0.0, 1.0, 0.0, -1.0]];
    let positive = |i: usize, j: usize| 3.0 * a[i] * a[j] + b[i] * b[j];
    // What is left of c when its part along b is taken off is square to both.
    let c: [f64; 6] = from_fn(|i| c[i] - b[i] * (0..6).map(|k| b[k] * c[k]).sum::<f64>() / 16.0);
    let found = semidefinite(&from_fn(|i| from_fn(|j| positive(i, j) - 0.3 * c[i] * c[j])), 1.0);
    assert!((0..36).all(|k| (found[k / 6][k % 6] - positive(k / 6, k % 6)).abs() < 1e-4), "{found:?}");
}
