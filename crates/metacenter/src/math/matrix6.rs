//! Symmetric 6×6 matrices, which take a spatial velocity to a momentum or a force.

use super::cholesky::Cholesky;
use super::matrix::{Matrix3, Symmetric3};
use super::real::Real;
use super::record::record;
use super::spatial::Spatial;
use super::vector::Vector;

/// In blocks: `[[linear, coupling], [couplingᵀ, angular]]`.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Matrix6<R> {
    pub linear: Symmetric3<R>,
    /// Takes a spin to a force.
    pub coupling: Matrix3<R>,
    pub angular: Symmetric3<R>,
}
record!(linear Matrix6: ; linear, coupling, angular);

impl<R: Real> Matrix6<R> {
    /// `weight · j jᵀ`: the matrix of a resistance to the one motion `j`.
    #[inline(always)]
    pub fn square(j: Spatial<R>, weight: R) -> Self {
        let (force, lever) = (j.linear * weight, j.angular);
        Self {
            linear: Symmetric3::outer(force, j.linear),
            coupling: Matrix3 { x: force * lever.x, y: force * lever.y, z: force * lever.z },
            angular: Symmetric3::square(lever, weight),
        }
    }

    #[inline(always)]
    pub fn times(&self, vector: Spatial<R>) -> Spatial<R> {
        Spatial {
            linear: self.linear.times(vector.linear) + self.coupling.times(vector.angular),
            angular: self.coupling.undo(vector.linear) + self.angular.times(vector.angular),
        }
    }

    /// The trace of the product.
    #[inline(always)]
    pub fn dot(&self, other: &Self) -> R {
        let (a, b) = (&self.coupling, &other.coupling);
        let coupled = a.x.dot(b.x) + a.y.dot(b.y) + a.z.dot(b.z);
        self.linear.dot(&other.linear) + self.angular.dot(&other.angular) + coupled * 2.0
    }

    /// For a positive definite matrix.
    #[inline(always)]
    pub fn factored(&self) -> Factored<R> {
        let linear = Cholesky::of(&self.linear);
        let Matrix3 { x, y, z } = self.coupling;
        let ratio = Matrix3 { x: linear.solve(x), y: linear.solve(y), z: linear.solve(z) };
        let through = Symmetric3 {
            diagonal: Vector::new(x.dot(ratio.x), y.dot(ratio.y), z.dot(ratio.z)),
            across: Vector::new(y.dot(ratio.z), z.dot(ratio.x), x.dot(ratio.y)),
        };
        Factored { linear, ratio, angular: Cholesky::of(&(self.angular - through)) }
    }
}

impl Matrix6<f64> {
    /// From six rows of six, which are symmetric.
    pub fn of_rows(rows: &[[f64; 6]; 6]) -> Self {
        let block = |at: usize| Symmetric3 {
            diagonal: Vector::new(rows[at][at], rows[at + 1][at + 1], rows[at + 2][at + 2]),
            across: Vector::new(rows[at + 1][at + 2], rows[at + 2][at], rows[at][at + 1]),
        };
        let column = |at: usize| Vector::new(rows[0][at], rows[1][at], rows[2][at]);
        let coupling = Matrix3 { x: column(3), y: column(4), z: column(5) };
        Self { linear: block(0), coupling, angular: block(3) }
    }

    /// That of the same thing after it has been turned.
    pub fn turned(&self, rotation: &Matrix3<f64>) -> Self {
        self.mapped(rotation, rotation)
    }

    /// `map · self · mapᵀ`, for a map with these two blocks.
    pub fn mapped(&self, linear: &Matrix3<f64>, angular: &Matrix3<f64>) -> Self {
        Self {
            linear: self.linear.mapped(linear),
            coupling: linear.after(&self.coupling).after(&angular.transposed()),
            angular: self.angular.mapped(angular),
        }
    }

    /// That of the same thing after it has been moved by `arm`.
    pub fn moved(&self, arm: Vector<f64>) -> Self {
        // It takes a spin to the velocity at the end of the arm.
        let swing = Matrix3::crossing(-arm);
        let coupling = self.coupling + self.linear.full().after(&swing);
        let Matrix3 { x, y, z } =
            swing.transposed().after(&coupling) + self.coupling.transposed().after(&swing);
        let gained = Symmetric3 { diagonal: Vector::new(x.x, y.y, z.z), across: Vector::new(y.z, z.x, x.y) };
        Self { linear: self.linear, coupling, angular: self.angular + gained }
    }
}

/// Block elimination: the linear block, then its Schur complement.
pub(crate) struct Factored<R> {
    linear: Cholesky<R>,
    /// `linear⁻¹ · coupling`.
    ratio: Matrix3<R>,
    angular: Cholesky<R>,
}

impl<R: Real> Factored<R> {
    /// Whether the matrix was positive definite and finite.
    #[inline(always)]
    pub fn is_definite(&self) -> R::Mask {
        self.linear.is_definite() & self.angular.is_definite()
    }

    #[inline(always)]
    pub fn solve(&self, right: Spatial<R>) -> Spatial<R> {
        let angular = self.angular.solve(right.angular - self.ratio.undo(right.linear));
        Spatial { linear: self.linear.solve(right.linear) - self.ratio.times(angular), angular }
    }

    #[inline(always)]
    pub fn inverse(&self) -> Matrix6<R> {
        let angular = self.angular.inverse();
        let (full, ratio) = (angular.full(), &self.ratio);
        Matrix6 {
            linear: self.linear.inverse() + angular.mapped(ratio),
            coupling: -Matrix3 { x: ratio.times(full.x), y: ratio.times(full.y), z: ratio.times(full.z) },
            angular,
        }
    }
}

/// The integrals of 1, r and r·rᵀ over a mass or a surface, with r from the centre of gravity.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Moments<R> {
    pub total: R,
    pub first: Vector<R>,
    pub second: Symmetric3<R>,
}
record!(linear Moments: total; first, second);

impl<R: Real> Moments<R> {
    /// Of an amount that is spread about `arm` with this covariance.
    #[inline(always)]
    pub fn of(total: R, arm: Vector<R>, covariance: &Symmetric3<R>) -> Self {
        let first = arm * total;
        Self { total, first, second: Symmetric3::outer(first, arm) + *covariance * total }
    }

    /// The spatial inertia: the matrix of something that resists equally in every direction at each of its points.
    #[inline(always)]
    pub fn matrix(&self) -> Matrix6<R> {
        Matrix6 {
            linear: Symmetric3::of_diagonal(Vector::new(self.total, self.total, self.total)),
            coupling: Matrix3::crossing(-self.first),
            angular: self.second.inertia(),
        }
    }

    /// The integral of the speed squared, for a rigid motion.
    #[inline(always)]
    pub fn integral_of_square(&self, Spatial { linear, angular }: Spatial<R>) -> R {
        linear.dot(linear * self.total + angular.cross(self.first) * 2.0)
            + self.second.inertia().along(angular)
    }
}

#[cfg(test)]
proptest::proptest! {
    #![proptest_config(super::simd::testing::seeded(100))]
    #[test]
    fn solving_and_inverting_undo_the_product(vectors in proptest::array::uniform9(proptest::array::uniform6(-1.0..1.0))) {
        let [vector, rest @ ..] = vectors.map(|[a, b, c, x, y, z]| Spatial { linear: [a, b, c].into(), angular: [x, y, z].into() });
        let matrix = rest.iter().fold(Matrix6::default(), |sum, &j| sum + Matrix6::square(j, 1.0));
        let (product, factored) = (matrix.times(vector), matrix.factored());
        for error in [factored.solve(product) - vector, factored.inverse().times(product) - vector] {
            assert!(error.dot(error) < 1e-18);
        }
        assert!((factored.inverse().dot(&matrix) - 6.0).abs() < 1e-9);
    }

    #[test]
    fn a_matrix_turns_and_moves_as_its_forces_do(vectors in proptest::array::uniform4(proptest::array::uniform3(-1.0..1.0))) {
        let [linear, angular, turn, arm] = vectors.map(Vector::<f64>::from);
        let (force, rotation) = (Spatial { linear, angular }, super::Quaternion::of_turn(turn).matrix());
        let Spatial { linear, angular } = force.turned(&rotation);
        let expected = Matrix6::square(Spatial { linear, angular: angular + arm.cross(linear) }, 1.0);
        let error = Matrix6::square(force, 1.0).turned(&rotation).moved(arm) - expected;
        assert!(error.dot(&error) < 1e-24);
    }
}
