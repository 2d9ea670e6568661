//! Matrices and vectors over the six modes.

pub(crate) type Complex = nalgebra::Complex<f64>;
pub(crate) type Matrix = nalgebra::Matrix6<f64>;
pub(crate) type ComplexMatrix = nalgebra::Matrix6<Complex>;
pub(crate) type ComplexVector = nalgebra::Vector6<Complex>;

pub(crate) const SURGE: usize = 0;
pub(crate) const SWAY: usize = 1;
pub(crate) const HEAVE: usize = 2;
pub(crate) const ROLL: usize = 3;
pub(crate) const PITCH: usize = 4;
pub(crate) const YAW: usize = 5;
/// A 2D body does not surge, pitch or yaw.
pub(crate) const PLANAR_MODES: std::ops::Range<usize> = SWAY..PITCH;

pub(crate) fn rows(matrix: &Matrix) -> [[f64; 6]; 6] {
    matrix.transpose().into()
}

pub(crate) fn complex(real: &Matrix, imaginary: &Matrix) -> ComplexMatrix {
    real.zip_map(imaginary, Complex::new)
}

/// The fractional part of this multiple of an irrational number. Successive ones fill 0..1 evenly, with no pattern.
pub(crate) fn scattered(index: usize, irrational: f64) -> f64 {
    ((index as f64 + 0.5) * irrational).fract()
}
