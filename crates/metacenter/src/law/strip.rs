//! A panel under a head that is linear across it: theory.md, equation 9.
//!
//! The panel is taken as an even strip with the same variance of the head, which is exact for a rectangle that is
//! tilted about one of its sides. Places on the strip run from −1 to 1, toward the deep end.

use crate::math::Real;

/// The least range of the head across a panel, over the body's size. It keeps a level face from dividing by zero.
pub(crate) const SHARPEST: f64 = 1e-5;

#[derive(Clone, Copy)]
pub(crate) struct Strip<R> {
    /// Half the range of the head, and one over that.
    range: R,
    pub per_range: R,
}

impl<R: Real> Strip<R> {
    /// For a head with this variance over the panel.
    #[inline(always)]
    pub fn new(variance: R, sharpest: R) -> Self {
        let range = (variance.abs() * 3.0 + sharpest.squared()).sqrt();
        Self { range, per_range: range.recip() }
    }

    /// `head` is that at the panel's centre.
    #[inline(always)]
    pub fn wet_share(&self, head: R) -> R {
        (head * self.per_range * 0.5 + 0.5).clamp(0.0, 1.0)
    }

    /// The mean, over the whole panel, of the head where it is positive.
    #[inline(always)]
    pub fn mean_head(&self, head: R) -> R {
        self.wet_share(head).squared() * self.range + (head - self.range).max(0.0)
    }

    /// The first moment of the positive head, as a multiple of the panel's covariance times the head's gradient.
    #[inline(always)]
    pub fn head_moment(&self, head: R) -> R {
        let share = self.wet_share(head);
        share.squared() * (share * -2.0 + 3.0)
    }
}

/// The middle of the wet part, and how much less its variance is than the whole strip's.
#[inline(always)]
pub(crate) fn wet_part<R: Real>(share: R) -> (R, R) {
    (share.complement(), share.squared().complement() * (1.0 / 3.0))
}

#[test]
fn a_wall_that_is_three_quarters_under_bears_a_triangle_of_pressure() {
    // From 0.5 above the water to 1.5 below.
    let wall = Strip::new(1.0 / 3.0, 0.0);
    assert_eq!(
        (wall.wet_share(0.5), wall.mean_head(0.5), wet_part(0.75).0),
        (0.75, 1.5 * 1.5 / 2.0 / 2.0, 0.25)
    );
    assert!((wall.head_moment(0.5) / 3.0 / wall.mean_head(0.5) - 0.5).abs() < 1e-15);
}
