use super::cut::{Cut, Waterplane};
use crate::math::linear::{congruent, outer};
use glam::{DMat3, DVec3};

/// The integrals over a whole solid, about the origin.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Bulk {
    pub volume: f64,
    /// ∫ x dV.
    pub moment: DVec3,
    /// ∫ x xᵀ dV.
    pub second: DMat3,
    pub area: f64,
}

impl Bulk {
    pub const EMPTY: Self = Self { volume: 0.0, moment: DVec3::ZERO, second: DMat3::ZERO, area: 0.0 };

    /// A solid that is symmetric about all three axes, with these mean squares of x, y and z.
    pub fn symmetric(volume: f64, mean_squares: DVec3, area: f64) -> Self {
        Self { volume, moment: DVec3::ZERO, second: DMat3::from_diagonal(mean_squares * volume), area }
    }

    pub fn add(&mut self, other: &Self) {
        self.volume += other.volume;
        self.moment += other.moment;
        self.second += other.second;
        self.area += other.area;
    }

    pub fn mapped(&self, map: DMat3, area: f64) -> Self {
        let scale = map.determinant().abs();
        let second = congruent(map, self.second) * scale;
        Self { volume: self.volume * scale, moment: map * self.moment * scale, second, area }
    }

    pub fn moved(&self, offset: DVec3) -> Self {
        let moment = self.moment + offset * self.volume;
        Self { moment, second: self.second + outer(self.moment, offset) + outer(offset, moment), ..*self }
    }

    pub fn centroid(&self) -> DVec3 {
        self.moment / self.volume
    }

    /// The mean of r rᵀ about the centroid.
    pub fn covariance(&self) -> DMat3 {
        self.second * self.volume.recip() - outer(self.centroid(), self.centroid())
    }

    #[inline]
    pub fn sunk(&self) -> Cut {
        Cut { volume: self.volume, moment: self.moment, wetted_area: self.area, waterplane: Waterplane::NONE }
    }
}
