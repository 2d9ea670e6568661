//! Numbers, vectors and matrices, written once for a plain `f64` and for SIMD lanes.
//!
//! Code that is generic over [`Real`] is `#[inline(always)]`, and so are its closures: anything left out of line
//! would be compiled without the processor's features. [`apart!`] makes a real function where one is wanted.

mod cholesky;
pub(crate) mod elementary;
mod lanes;
pub(crate) mod linear;
mod matrix;
mod matrix6;
pub(crate) mod order;
pub(crate) mod quadrature;
mod quaternion;
mod real;
mod record;
pub(crate) mod simd;
mod spatial;
mod vector;

pub(crate) use cholesky::Cholesky;
pub(crate) use lanes::{Doubles, Eight, Four, Single, Singles};
pub(crate) use matrix::{Matrix3, Symmetric3};
pub(crate) use matrix6::{Factored, Matrix6, Moments};
pub(crate) use quaternion::Quaternion;
pub(crate) use real::{MOST_LANES, Mask, Real, Select, apart, lanes_in, select};
pub(crate) use record::{each, record};
pub(crate) use spatial::Spatial;
pub(crate) use vector::Vector;
