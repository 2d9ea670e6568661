use super::balance::{Afloat, Balance, HOVER};
use super::body::Body;
use super::descent::Settled;
use crate::dimension::{Dimension, lower};
use crate::error::{Error, require};
use crate::linear::angle_between;
use crate::shape::Plane;
use crate::shape::cut::Below;
use crate::water::Fluid;

/// What a body does when it is put in a fluid.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outcome {
    /// Part of it stays above the surface.
    Floats,
    /// It weighs just what it displaces when wholly under, so it stays at any depth.
    Hovers,
    /// It weighs more than it can displace.
    Sinks,
}

/// How a rest answers a small tilt.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stability {
    /// It comes back.
    Stable,
    /// Tilted the right way it stays, as a log does about its axis.
    Neutral,
}

/// A pose in which a body stays. Angles are in radians, and points in the shape's own axes.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Rest<D: Dimension> {
    /// The unit vector that points at the sky.
    pub up: D::Vector,
    /// The angle from upright, 0 to π.
    pub tilt: f64,
    /// About the forward axis, starboard down.
    pub heel: f64,
    /// After the heel, bow down.
    pub trim: f64,
    /// The water's surface, unless the body hovers.
    pub surface: Option<Plane<D>>,
    /// The depth of the lowest point, unless the body hovers.
    pub draft: Option<f64>,
    /// What it displaces, as a share of the most that it could.
    pub submerged_fraction: f64,
    /// B.
    pub center_of_buoyancy: D::Vector,
    /// M, for the tilt that is resisted least.
    pub metacenter: D::Vector,
    /// The height of G above B. The lower it is, the less energy the pose has.
    pub bg: f64,
    /// The metacentric height against the tilt that is resisted least.
    pub gm: f64,
    /// The metacentric height against heel.
    pub gm_transverse: f64,
    /// The metacentric height against trim; none in 2D.
    pub gm_longitudinal: Option<f64>,
    /// Whether it comes back from every small tilt.
    pub stability: Stability,
}

/// A body that trims further than this is no longer upright in any useful sense.
const UPRIGHT_TRIM: f64 = 0.175;

impl<D: Dimension> Body<D> {
    /// Whether it floats, hovers or sinks.
    pub fn outcome_in(&self, fluid: Fluid) -> Outcome {
        match self.mass / self.capacity(fluid) - 1.0 {
            excess if excess > HOVER => Outcome::Sinks,
            excess if excess < -HOVER => Outcome::Floats,
            _ => Outcome::Hovers,
        }
    }

    /// The rest that it rolls to from upright, or [`Error::Sinks`].
    ///
    /// The body is let go slowly: one that is dropped may swing past this rest into another.
    pub fn rest_in(&self, fluid: Fluid) -> Result<Rest<D>, Error> {
        let balance = self.balance(fluid)?;
        let settled = balance.settle(balance.float(balance.axes.up, None)?)?;
        Ok(self.describe(&balance, &settled))
    }

    /// Every rest, the lowest in energy first, or [`Error::Sinks`]. A neutral family is there once.
    ///
    /// The search starts from orientations 6° apart (0.5° in 2D), so it can miss a rest that a smaller
    /// tilt than that would upset.
    pub fn all_rests_in(&self, fluid: Fluid) -> Result<Vec<Rest<D>>, Error> {
        let balance = self.balance(fluid)?;
        Ok(balance.all_rests()?.iter().map(|settled| self.describe(&balance, settled)).collect())
    }

    /// How far it can be tipped from one of its rests, in any direction, and still be pushed back. Zero for
    /// a neutral rest, and π for one that it comes back to from anywhere.
    pub fn tipping_angle_in(&self, fluid: Fluid, rest: &Rest<D>) -> Result<f64, Error> {
        let balance = self.balance(fluid)?;
        match rest.stability {
            Stability::Neutral => Ok(0.0),
            Stability::Stable => {
                balance.tipping_angle(&balance.float(crate::Plane::<D>::new(rest.up, 0.0)?.below.up, None)?)
            }
        }
    }

    /// The least metacentric height at zero heel: upright is unstable where it is negative.
    ///
    /// The body takes the trim that its load gives it, up to 10°; past that it is held level.
    pub fn upright_gm_in(&self, fluid: Fluid) -> Result<f64, Error> {
        let balance = self.balance(fluid)?;
        let gm = balance.principal(&balance.upright()?).gm[0];
        Ok(if gm.abs() <= balance.flat() { 0.0 } else { gm })
    }

    fn capacity(&self, fluid: Fluid) -> f64 {
        self.shape.material().bulk.volume * fluid.density()
    }

    pub(super) fn balance(&self, fluid: Fluid) -> Result<Balance<'_>, Error> {
        let (geometry, share) = (self.shape.material(), self.mass / self.capacity(fluid));
        if self.outcome_in(fluid) == Outcome::Sinks {
            return Err(Error::Sinks { mass: self.mass, capacity: self.capacity(fluid) });
        }
        let what = "the share of the shape under water";
        require(share >= 1e-7, what, share, "at least 1e-7 (are the mass and the size in the units meant?)")?;
        Ok(Balance::new(geometry, self.shape.axes(), self.mass / fluid.density(), self.gravity))
    }

    pub(super) fn describe(&self, balance: &Balance, settled: &Settled) -> Rest<D> {
        let (at, origin) = (&settled.afloat, self.shape.origin());
        let (up, floats) = (at.below.up, !balance.hovers());
        let (heel, trim) = balance.axes.heel_and_trim(up);
        let attitude = balance.axes.attitude(heel, trim);
        let beyond_rounding = |length: f64| if length.abs() <= balance.flat() { 0.0 } else { length };
        let gm = beyond_rounding(balance.principal(at).gm[0]).max(0.0);
        Rest {
            up: lower(up + 0.0),
            tilt: if heel == 0.0 && trim == 0.0 { 0.0 } else { angle_between(up, balance.axes.up) },
            heel,
            trim,
            surface: floats.then(|| Plane::from_below(Below { up, level: at.below.level + up.dot(origin) })),
            draft: floats.then(|| at.below.level + balance.geometry.reach(-up)),
            submerged_fraction: balance.volume / balance.geometry.bulk.volume,
            center_of_buoyancy: lower(self.gravity - at.lever + origin),
            metacenter: lower(self.gravity + up * gm + origin),
            bg: beyond_rounding(at.bg),
            gm,
            gm_transverse: beyond_rounding(at.gm(attitude.abeam)),
            gm_longitudinal: (!D::PLANAR).then(|| beyond_rounding(at.gm(attitude.ahead))),
            stability: if settled.neutral { Stability::Neutral } else { Stability::Stable },
        }
    }
}

impl Balance<'_> {
    /// At zero heel, and at the trim that balances the load if there is a stable one nearby.
    pub fn upright(&self) -> Result<Afloat, Error> {
        let level = self.float(self.axes.up, None)?;
        if self.geometry.is_planar() {
            return Ok(level);
        }
        let (mut at, mut trim) = (level, 0.0);
        for _ in 0..50 {
            let ahead = self.axes.attitude(0.0, trim).ahead;
            let step = at.lever.dot(ahead) / at.gm(ahead);
            trim += step;
            if at.gm(ahead) <= self.flat() || trim.abs() > UPRIGHT_TRIM {
                break;
            }
            if step.abs() < 1e-10 {
                return Ok(at);
            }
            at = self.float(self.axes.attitude(0.0, trim).up, Some(&at))?;
        }
        Ok(level)
    }
}
