//! Archimedes' principle, as a potential of the body's pose: theory.md, equation 6.

use super::response::Potential;
use super::section::{Section, Waterline};
use crate::math::{Matrix3, Matrix6, Quaternion, Real, Spatial, Symmetric3, Vector, apart};

/// Anything that displaces water, in its own coordinates.
pub(crate) trait Displacer<R: Real> {
    /// What lies under the water, and the integral of the depth over it.
    fn under(&self, waterline: Waterline<R>, wanted: R::Mask) -> (Section<R>, R);
    /// The greatest area of a waterplane, and the greatest volume.
    fn limits(&self) -> (R, R);
}

/// What stays the same as the body shifts.
pub(crate) struct Afloat<'a, R, H> {
    pub hull: &'a H,
    pub waterline: Waterline<R>,
    pub center_of_gravity: Vector<R>,
    /// The reach of the body from there.
    pub radius: R,
    /// The weight of a cubic metre of the water.
    pub specific_weight: R,
    pub turns: bool,
}

pub(crate) struct Buoyancy<'a, R, H> {
    afloat: &'a Afloat<'a, R, H>,
    /// About the centre of gravity.
    pub section: Section<R>,
    depth_integral: R,
}

impl<R: Copy, H> Copy for Buoyancy<'_, R, H> {}

impl<R: Copy, H> Clone for Buoyancy<'_, R, H> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<'a, R: Real, H: Displacer<R>> Buoyancy<'a, R, H> {
    #[inline(always)]
    pub fn new(afloat: &'a Afloat<'a, R, H>, wanted: R::Mask) -> Self {
        let (section, depth_integral) = afloat.hull.under(afloat.waterline, wanted);
        Self { afloat, section: section.about(afloat.center_of_gravity), depth_integral }
    }

    /// How the body has turned after `shift`, and the waterline that it then sees.
    #[inline(always)]
    fn seen_after(&self, shift: Spatial<R>) -> (Matrix3<R>, Waterline<R>) {
        let Afloat { waterline: Waterline { up, level }, center_of_gravity, turns, .. } = *self.afloat;
        let turn = Quaternion::of_turn(if turns { shift.angular } else { Vector::zero(level) }).matrix();
        let seen = turn.undo(up);
        (
            turn,
            Waterline { up: seen, level: level - up.dot(shift.linear) + (seen - up).dot(center_of_gravity) },
        )
    }
}

impl<R: Real, H: Displacer<R>> Potential<R> for Buoyancy<'_, R, H> {
    /// The work that it took to push the body this far under.
    #[inline(always)]
    fn energy(&self) -> R {
        self.depth_integral * self.afloat.specific_weight
    }

    #[inline(always)]
    fn force(&self) -> Spatial<R> {
        let per_volume = self.afloat.waterline.up * self.afloat.specific_weight;
        let angular =
            if self.turns() { self.section.moment.cross(per_volume) } else { Vector::zero(per_volume.x) };
        Spatial { linear: per_volume * self.section.volume, angular }
    }

    /// The waterplane's, and that of B above G.
    #[inline(always)]
    fn stiffness(&self) -> Matrix6<R> {
        let (section, up, weight) = (&self.section, self.afloat.waterline.up, self.afloat.specific_weight);
        if !self.turns() {
            return Matrix6::square(Spatial::along(up), section.area * weight);
        }
        let level = Symmetric3::projection(up);
        let crossing = Matrix3::crossing(up);
        let mut matrix = section.against_heave(up, weight);
        matrix.angular +=
            (section.spread.mapped(&crossing) + level * up.dot(section.moment).max(0.0)) * weight;
        matrix
    }

    #[inline(always)]
    fn shifted(&self, shift: Spatial<R>, wanted: R::Mask) -> Self {
        apart!(self.depth_integral, {
            let (turn, waterline) = self.seen_after(shift);
            let (section, depth_integral) = self.afloat.hull.under(waterline, wanted);
            let section = section.about(self.afloat.center_of_gravity).turned(&turn);
            Self { afloat: self.afloat, section, depth_integral }
        })
    }

    #[inline(always)]
    fn energy_at(&self, shift: Spatial<R>, wanted: R::Mask) -> R {
        let copy = *self;
        apart!(copy.depth_integral, copy.afloat.hull.under(copy.seen_after(shift).1, wanted).1)
            * self.afloat.specific_weight
    }

    #[inline(always)]
    fn greatest_stiffness(&self) -> R {
        let (area, volume) = self.afloat.hull.limits();
        (area + volume / self.afloat.radius) * self.afloat.specific_weight
    }

    #[inline(always)]
    fn greatest_bend(&self, shift: Spatial<R>) -> R {
        let (Afloat { waterline, radius, specific_weight, .. }, (area, volume)) =
            (self.afloat, self.afloat.hull.limits());
        // Yaw alone changes no depth.
        let (square, yaw) = (shift.angular.length_squared(), shift.angular.dot(waterline.up));
        let tilt = (square - yaw.squared()).max(0.0).sqrt() * *radius;
        let sinking = shift.linear.dot(waterline.up).abs() + tilt;
        (area * sinking.squared() + volume * tilt * square.sqrt()) * *specific_weight * 0.5
    }

    #[inline(always)]
    fn turns(&self) -> bool {
        self.afloat.turns
    }
}

#[test]
fn an_upright_box_has_the_textbook_force_and_stiffness() {
    struct Barge;
    impl Displacer<f64> for Barge {
        fn under(&self, waterline: Waterline<f64>, _: bool) -> (Section<f64>, f64) {
            let cut = crate::shape::form::cuboid::cut([3.0, 1.0, 2.0].into(), &waterline.into());
            (cut.into(), cut.volume * waterline.level - waterline.up.dot(cut.moment.into()))
        }
        fn limits(&self) -> (f64, f64) {
            (44.0, 48.0)
        }
    }
    let (waterline, center_of_gravity) =
        (Waterline { up: Vector::new(0.0, 1.0, 0.0), level: 0.0 }, Vector::new(0.0, -0.75, 0.0));
    let afloat =
        Afloat { hull: &Barge, waterline, center_of_gravity, radius: 5.0, specific_weight: 1.0, turns: true };
    let buoyancy = Buoyancy::new(&afloat, true);
    let stiffness = buoyancy.stiffness();
    // V·GM = L·B³/12 + V·(KB − KG).
    let found = [
        buoyancy.force().linear.y,
        buoyancy.energy(),
        stiffness.linear.diagonal.y,
        stiffness.angular.diagonal.x,
    ];
    assert!(
        found
            .iter()
            .zip([24.0, 12.0, 24.0, 32.0 + 6.0])
            .all(|(found, expected)| (found - expected).abs() < 1e-12)
    );
    let heel = Spatial { linear: Vector::default(), angular: Vector::new(1e-3, 0.0, 0.0) };
    assert!((buoyancy.energy_at(heel, true) - 12.0 - 0.5 * 38e-6).abs() < 1e-10);
}
