use crate::math::{Matrix6, Real, Spatial, Symmetric3, Vector};

/// The mass matrix of a body, and of whatever else it has to move.
#[derive(Clone, Copy)]
pub(crate) struct Mass<R> {
    pub mass: R,
    pub inertia: Symmetric3<R>,
    pub carried: Option<Matrix6<R>>,
    /// How fast a typical point of the body gives way, for each newton and at most.
    pub mobility: R,
}

impl<R: Real> Mass<R> {
    #[inline(always)]
    pub fn times(&self, vector: Spatial<R>) -> Spatial<R> {
        let own = Spatial { linear: vector.linear * self.mass, angular: self.inertia.times(vector.angular) };
        match &self.carried {
            Some(carried) => own + carried.times(vector),
            None => own,
        }
    }

    #[inline(always)]
    pub fn plus(&self, mut matrix: Matrix6<R>) -> Matrix6<R> {
        matrix.linear.diagonal += Vector::new(self.mass, self.mass, self.mass);
        matrix.angular += self.inertia;
        match self.carried {
            Some(carried) => matrix + carried,
            None => matrix,
        }
    }
}
