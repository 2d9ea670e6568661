//! One side of a righting curve, less a heeling arm. Here heel and GZ are positive toward that side.

use metacenter::inclining::{Inclining, root};
use metacenter::{Error, Solid};
use std::f64::consts::{FRAC_PI_2, PI};

/// The curve is looked at every 5°, and where it turns in between.
const STRIDE: f64 = PI / 36.0;

/// The side that a ship heels to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Side {
    /// Heel is positive.
    Starboard,
    /// Heel is negative.
    Port,
}

impl Side {
    /// The sign of its heels.
    #[doc(hidden)]
    pub fn sign(self) -> f64 {
        if self == Self::Port { -1.0 } else { 1.0 }
    }

    /// The opposite one.
    #[doc(hidden)]
    pub fn other(self) -> Self {
        if self == Self::Port { Self::Starboard } else { Self::Port }
    }
}

/// A heeling arm, by its size when upright and how that changes with heel.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Lever {
    Level(f64),
    Cosine(f64),
}

impl Lever {
    pub const NONE: Self = Self::Level(0.0);

    /// Its area from upright, its size and its slope.
    pub fn at(self, heel: f64) -> [f64; 3] {
        match self {
            Self::Level(arm) => [arm * heel, arm, 0.0],
            Self::Cosine(arm) => [arm * heel.sin(), arm * heel.cos(), -arm * heel.sin()],
        }
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Point {
    pub heel: f64,
    /// GZ less the arm.
    pub excess: f64,
    slope: f64,
    /// Of that, from upright.
    area: f64,
}

pub(crate) struct Curve<'a, 'b> {
    pub inclining: &'a mut Inclining<'b, Solid>,
    pub side: Side,
    /// Where it takes water, or else π.
    pub end: f64,
}

impl Curve<'_, '_> {
    fn at(&mut self, heel: f64, lever: Lever) -> Result<Point, Error> {
        let (at, [area, arm, slope]) = (self.inclining.at(self.side.sign() * heel)?, lever.at(heel));
        Ok(Point {
            heel,
            excess: self.side.sign() * at.gz - arm,
            slope: at.slope - slope,
            area: at.area - area,
        })
    }

    /// Between the curve and the arm, whether or not it takes water first.
    pub fn area(&mut self, from: f64, to: f64, lever: Lever) -> Result<f64, Error> {
        Ok(self.at(to, lever)?.area - self.at(from, lever)?.area)
    }

    /// Where it rests under the arm, which is negative if it lists the other way by more. `None` if it takes water or
    /// lies on its side first.
    pub fn balance(&mut self, lever: Lever) -> Result<Option<f64>, Error> {
        let rounding = self.inclining.rounding();
        if self.at(0.0, lever)?.excess > rounding {
            self.crossing(0.0, -FRAC_PI_2, lever, |excess| excess < -rounding)
        } else {
            self.crossing(0.0, self.end.min(FRAC_PI_2 + STRIDE), lever, |excess| excess > rounding)
        }
        .map(|heel| heel.filter(|&heel| self.end > 0.0 && heel <= FRAC_PI_2 + 1e-6))
    }

    /// Where the curve next falls to the arm, or takes water, or else `limit`.
    pub fn vanishing(&mut self, balance: f64, limit: f64, lever: Lever) -> Result<f64, Error> {
        let (end, rounding) = (self.end.min(limit).max(balance), self.inclining.rounding());
        let mut has_risen = false;
        let has_fallen = |excess: f64| {
            has_risen |= excess > rounding;
            has_risen && excess <= rounding
        };
        Ok(self.crossing(balance, end, lever, has_fallen)?.unwrap_or(end))
    }

    /// The first point at which the excess is greatest.
    pub fn maximum(&mut self, from: f64, to: f64, lever: Lever) -> Result<Point, Error> {
        let (mut best, rounding) = (self.at(from, lever)?, self.inclining.rounding());
        self.walk(from, to, lever, |point| {
            best = if point.excess > best.excess + rounding { point } else { best };
            false
        })?;
        Ok(best)
    }

    /// The zero just before the first point that `is_past` it.
    fn crossing(
        &mut self,
        from: f64,
        to: f64,
        lever: Lever,
        mut is_past: impl FnMut(f64) -> bool,
    ) -> Result<Option<f64>, Error> {
        let Some([before, after]) = self.walk(from, to, lever, |point| is_past(point.excess))? else {
            return Ok(None);
        };
        let at_zero =
            [before, after].into_iter().find(|point| point.excess.abs() <= self.inclining.rounding());
        at_zero
            .map_or_else(|| self.zero(before, after, 1e-9, lever, |point| point.excess), Ok)
            .map(|point| Some(point.heel))
    }

    /// Goes through points between which the excess is monotonic. Returns the one that `stops` it, after the one before.
    fn walk(
        &mut self,
        from: f64,
        to: f64,
        lever: Lever,
        mut stops: impl FnMut(Point) -> bool,
    ) -> Result<Option<[Point; 2]>, Error> {
        let (mut before, way) = (self.at(from, lever)?, (to - from).signum());
        while before.heel != to {
            let stride = way * STRIDE * (way * before.heel / STRIDE + 1.0 + 1e-6).floor();
            let next = self.at(if way * (to - stride) > 1e-9 { stride } else { to }, lever)?;
            let turns = before.slope * next.slope < 0.0
                && before.slope.abs().max(next.slope.abs()) > self.inclining.rounding();
            let turning =
                turns.then(|| self.zero(before, next, 1e-6, lever, |point| point.slope)).transpose()?;
            for point in turning.into_iter().chain([next]) {
                if stops(point) {
                    return Ok(Some([before, point]));
                }
                before = point;
            }
        }
        Ok(None)
    }

    fn zero(
        &mut self,
        from: Point,
        to: Point,
        tolerance: f64,
        lever: Lever,
        of: fn(Point) -> f64,
    ) -> Result<Point, Error> {
        let heel =
            root((from.heel, of(from)), (to.heel, of(to)), tolerance, |heel| Ok(of(self.at(heel, lever)?)))?;
        self.at(heel, lever)
    }
}
