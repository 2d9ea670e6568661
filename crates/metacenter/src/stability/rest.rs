use super::balance::Balance;
use super::body::Body;
use super::descent::{Principal, Settled};
use super::heeling::upright;
use crate::dimension::{Dimension, lift, lower};
use crate::error::Error;
use crate::math::linear::angle_between;
use crate::math::order::sort_by_number;
use crate::shape::Plane;
use crate::shape::cut::Below;
use crate::shape::hollow::Flooded;
use crate::water::Fluid;

/// What a body does when it is put in a fluid.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outcome {
    /// Part of it stays above the surface.
    Floats,
    /// It weighs just what it displaces when wholly under, so it stays at any depth.
    Neutral,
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
    /// Whether water has come over the rim of a hollow.
    pub swamped: bool,
    /// The height above the water of the lowest rim that is still dry, if there is one.
    pub freeboard: Option<f64>,
    flooded: Flooded,
}

impl<D: Dimension> Body<D> {
    /// Whether it floats, hovers or sinks when it is let go upright.
    pub fn outcome_in(&self, fluid: Fluid) -> Outcome {
        let settled = || self.settle_from(fluid, self.shape.axes().up).map(|(balance, _)| balance);
        match if self.shape.cavities().open.is_empty() { self.balance(fluid) } else { settled() } {
            Err(Error::Sinks { .. }) => Outcome::Sinks,
            Ok(balance) if balance.hovers() => Outcome::Neutral,
            _ => Outcome::Floats,
        }
    }

    /// The rest that it rolls to from upright, or [`Error::Sinks`].
    ///
    /// The body is let go slowly: one that is dropped may swing past this rest into another.
    pub fn rest_in(&self, fluid: Fluid) -> Result<Rest<D>, Error> {
        let (balance, settled) = self.settle_from(fluid, self.shape.axes().up)?;
        Ok(self.describe(&balance, &settled))
    }

    /// Every rest, the lowest in energy first, or [`Error::Sinks`]. A neutral family is there once.
    ///
    /// It can miss a rest that a tilt of 0.2° would upset, or some of the hundreds that a faceted ball has. An open
    /// boat is dry in each rest in which it can be.
    pub fn all_rests_in(&self, fluid: Fluid) -> Result<Vec<Rest<D>>, Error> {
        let dry = self.balance(fluid)?;
        let mut starts = dry.all_rests()?;
        if dry.hollows.open.is_empty() {
            return Ok(starts.iter().map(|settled| self.describe(&dry, settled)).collect());
        }
        if let Some(wet) =
            self.balance_when(fluid, Flooded::MAX).ok().filter(|_| !dry.hollows.holds().is_empty())
        {
            starts.extend(wet.all_rests()?);
        }
        let (mut rests, mut sinking) = (Vec::<Rest<D>>::new(), None);
        for start in starts {
            match self
                .settle_from(fluid, start.afloat.below.up)
                .map(|(balance, settled)| self.describe(&balance, &settled))
            {
                Ok(rest)
                    if rests.iter().any(|known| angle_between(lift(known.up), lift(rest.up)) < 0.002) => {}
                Ok(rest) => rests.push(rest),
                Err(sinks @ Error::Sinks { .. }) => sinking = Some(sinks),
                Err(other) => return Err(other),
            }
        }
        sort_by_number(&mut rests, |rest| rest.bg);
        sinking.filter(|_| rests.is_empty()).map_or(Ok(rests), Err)
    }

    /// How far it can be tipped from one of its rests, in any direction, and still be pushed back and take
    /// no water. Zero for a neutral rest, and π for one that it comes back to from anywhere.
    pub fn tipping_angle_in(&self, fluid: Fluid, rest: &Rest<D>) -> Result<f64, Error> {
        // As on a righting curve, puddles lend no buoyancy. A body that needs theirs to float keeps it.
        let without_puddles = self.balance_when(fluid, rest.flooded | self.shape.cavities().puddles());
        let balance = without_puddles.or_else(|_| self.balance_when(fluid, rest.flooded))?;
        let start = balance.float(crate::Plane::<D>::new(rest.up, 0.0)?.below.up, None);
        match rest.stability {
            Stability::Neutral => Ok(0.0),
            Stability::Stable if balance.flooded == rest.flooded => balance.tipping_angle(&start),
            Stability::Stable => balance.tipping_angle(&balance.settle(start)?.afloat),
        }
    }

    /// The least metacentric height at zero heel: upright is unstable where it is negative.
    ///
    /// The body takes the trim that its load gives it, up to 45°; past that it is held level.
    pub fn upright_gm_in(&self, fluid: Fluid) -> Result<f64, Error> {
        let (balance, upright) = self.flooding(fluid, |balance| Ok(upright(balance)), |upright| upright)?;
        Ok(balance.beyond_rounding(balance.principal(&upright).gm[0]))
    }

    pub(super) fn describe(&self, balance: &Balance, settled: &Settled) -> Rest<D> {
        let (at, origin) = (&settled.afloat, self.shape.origin());
        let (up, floats) = (at.below.up, !balance.hovers());
        let (heel, trim) = balance.axes.heel_and_trim(up);
        let attitude = balance.axes.attitude(heel, trim);
        let Principal { gm: [gm, _], toward: [soft, _] } = balance.principal(at);
        let gm = balance.beyond_rounding(gm).max(0.0);
        let free_surface = soft.dot((at.cut.waterplane.spread - at.spread) * soft) / at.cut.volume;
        Rest {
            up: lower(up + 0.0),
            tilt: if heel == 0.0 && trim == 0.0 { 0.0 } else { angle_between(up, balance.axes.up) },
            heel,
            trim,
            surface: floats.then(|| Plane::from_below(Below { up, level: at.below.level + up.dot(origin) })),
            draft: floats.then(|| at.below.level + balance.geometry.reach(-up)),
            submerged_fraction: balance.volume / balance.whole.volume,
            center_of_buoyancy: lower(at.gravity - at.lever + origin),
            metacenter: lower(at.gravity + up * (gm + free_surface) + origin),
            bg: balance.beyond_rounding(at.bg),
            gm,
            gm_transverse: balance.beyond_rounding(at.gm(attitude.abeam)),
            gm_longitudinal: (!D::PLANAR).then(|| balance.beyond_rounding(at.gm(attitude.ahead))),
            swamped: balance.hollows.is_swamped(balance.flooded),
            freeboard: balance.freeboard(at),
            flooded: balance.flooded,
            stability: if settled.neutral { Stability::Neutral } else { Stability::Stable },
        }
    }
}
