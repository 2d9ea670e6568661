//! The reaction of the water that moves with the body, and the slam of entry: theory.md, equation 14.

use super::immersed::Immersed;
use super::response::Response;
use crate::math::{Matrix6, Real, Spatial, Vector, record};

/// The water that moves with the body, as one step leaves it to the next.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Entrained<R> {
    /// Relative to the water around it.
    pub velocity: Spatial<R>,
    pub energy: R,
    /// Its mass in heave, across, and in rotation: none of them changes as the body yaws.
    pub sizes: Vector<R>,
}
record!(Entrained: energy; velocity, sizes);

/// The force is the rate at which that water loses momentum.
#[inline(always)]
pub(crate) fn added_mass<R: Real>(wet: &Immersed<R>) -> Response<R> {
    let keeping_pace = wet.added_mass.times(wet.through_water(wet.velocity)) * wet.per_second;
    Response {
        force: Some(wet.momentum_rate - keeping_pace),
        damping: None,
        added_mass: Some(wet.added_mass),
    }
}

#[inline(always)]
fn sizes_of<R: Real>(added_mass: &Matrix6<R>, up: Vector<R>) -> Vector<R> {
    let heave = added_mass.linear.along(up);
    Vector::new(heave, added_mass.linear.trace() - heave, added_mass.angular.trace())
}

/// The share of a `swing` in its `velocity` that the added mass resists. The water keeps its momentum as the body
/// turns, so a slender hull that swings its bow round has only the little water ahead of it to swing too, and not the
/// much beside it.
#[inline(always)]
pub(crate) fn swing_share<R: Real>(added_mass: &Matrix6<R>, velocity: Vector<R>, swing: Vector<R>) -> R {
    let ahead = (added_mass.linear.along(velocity) * swing.length_squared()).max(0.0);
    ahead.share_of(added_mass.linear.along(swing) * velocity.length_squared())
}

impl<R: Real> Entrained<R> {
    #[inline(always)]
    pub fn new(added_mass: &Matrix6<R>, velocity: Spatial<R>, up: Vector<R>) -> Self {
        Self {
            velocity,
            energy: added_mass.times(velocity).dot(velocity) * 0.5,
            sizes: sizes_of(added_mass, up),
        }
    }

    /// Slowed, if need be, to hold no more than this.
    #[inline(always)]
    pub fn within(self, energy: R) -> Self {
        Self {
            velocity: self.velocity * energy.share_of(self.energy).sqrt(),
            energy: self.energy.min(energy),
            ..self
        }
    }

    /// Its momentum once the body has turned by `turn` and carries `added_mass`. Water that joins was at rest, so it
    /// takes a share of the momentum: that is the slam of entry. Water that leaves keeps its own. Neither adds energy.
    #[inline(always)]
    pub fn momentum_in(&self, added_mass: &Matrix6<R>, turn: Vector<R>, up: Vector<R>) -> Spatial<R> {
        let (Spatial { linear, angular }, sizes) = (self.velocity, sizes_of(added_mass, up));
        let swing = turn.cross(linear);
        let linear = linear + swing * swing_share(added_mass, linear, swing).complement();
        let rising = up * up.dot(linear);
        let velocity = Spatial {
            linear: rising * self.sizes.x.share_of(sizes.x)
                + (linear - rising) * self.sizes.y.share_of(sizes.y),
            angular: angular * self.sizes.z.share_of(sizes.z),
        };
        let momentum = added_mass.times(velocity);
        momentum * self.energy.max(0.0).share_of(momentum.dot(velocity) * 0.5).sqrt()
    }
}

#[test]
fn entry_slams_as_von_karman_says_and_exit_does_not() {
    let (up, falling) = (Vector::new(0.0, 1.0, 0.0), Spatial::along(Vector::new(0.0, -2.0, 0.0)));
    let carrying = |mass: f64| Matrix6::square(Spatial::along(up), mass);
    for (mass, slam) in [(13.0, 2.0 * 3.0 * 60.0), (7.0, 0.0)] {
        let momentum =
            Entrained::new(&carrying(10.0), falling, up).momentum_in(&carrying(mass), Vector::default(), up);
        let wet = Immersed {
            velocity: falling,
            added_mass: carrying(mass),
            momentum_rate: momentum * 60.0,
            ..Immersed::example()
        };
        assert!((added_mass(&wet).at(falling, Spatial::along(up)).linear.y - (slam - mass)).abs() < 1e-9);
    }
}
