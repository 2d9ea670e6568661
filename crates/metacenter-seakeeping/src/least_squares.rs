//! Least squares for a square system with a few more rows, at the cost of one LU factorisation: half that of QR.

use crate::algebra::Complex;
use faer::dyn_stack::{MemBuffer, MemStack};
use faer::linalg::lu::partial_pivoting::{factor, solve};
use faer::{Mat, MatMut, MatRef, Par, c32};
use nalgebra::DMatrix;

/// Overwrites the matrix, and leaves the solutions in the first rows of `right`.
///
/// With the square part A·x = b + y and the further rows C·x = d, the residual y that is least overall is
/// Wᴴ·(I + W·Wᴴ)⁻¹·(d − W·b), where W = C·A⁻¹.
pub(crate) fn solve_in_place(matrix: MatMut<c32>, right: MatMut<c32>) {
    let size = matrix.ncols();
    let ((mut square, further), (mut right, wanted)) =
        (matrix.split_at_row_mut(size), right.split_at_row_mut(size));
    let room = factor::lu_in_place_scratch::<usize, c32>(size, size, Par::Seq, Default::default())
        .or(solve::solve_in_place_scratch::<usize, c32>(size, right.ncols().max(further.nrows()), Par::Seq));
    let (mut room, mut order, mut inverse) = (MemBuffer::new(room), vec![0_usize; size], vec![0; size]);
    let stack = MemStack::new(&mut room);
    let (_, order) =
        factor::lu_in_place(square.as_mut(), &mut order, &mut inverse, Par::Seq, stack, Default::default());
    let factors = square.as_ref();
    if further.nrows() > 0 {
        let mut transposed: Mat<c32> = further.transpose().to_owned();
        solve::solve_transpose_in_place(factors, factors, order, transposed.as_mut(), Par::Seq, stack);
        // W is large near an irregular frequency, so this part needs all its digits.
        let w = wide(transposed.transpose());
        let normal = DMatrix::identity(w.nrows(), w.nrows()) + &w * w.adjoint();
        if let Some(weights) = normal.lu().solve(&(wide(wanted.as_ref()) - &w * wide(right.as_ref()))) {
            for (place, residual) in w.ad_mul(&weights).iter().enumerate() {
                right[(place % size, place / size)] += c32::new(residual.re as f32, residual.im as f32);
            }
        }
    }
    solve::solve_in_place(factors, factors, order, right, Par::Seq, stack);
}

fn wide(matrix: MatRef<c32>) -> DMatrix<Complex> {
    DMatrix::from_fn(matrix.nrows(), matrix.ncols(), |i, j| {
        Complex::new(matrix[(i, j)].re.into(), matrix[(i, j)].im.into())
    })
}

#[test]
fn the_residual_is_square_to_every_column() {
    let noise = |seed: usize| ((seed * seed) as f32 * 0.37).sin();
    let matrix = Mat::from_fn(46, 40, |i, j| {
        c32::new(noise(i * 40 + j) + if i == j { 9.0 } else { 0.0 }, noise(j * 46 + i))
    });
    let right = Mat::from_fn(46, 2, |i, j| c32::new(noise(3 * i + j), 1.0));
    let mut solved = right.clone();
    solve_in_place(matrix.clone().as_mut(), solved.as_mut());
    let (matrix, right) = (wide(matrix.as_ref()), wide(right.as_ref()));
    let residual = &matrix * wide(solved.subrows(0, 40)) - right;
    assert!(residual.norm() > 1.0 && matrix.ad_mul(&residual).norm() < 1e-3);
}
