//! A loaded vessel as it heels: where it takes water, and how far wind, crowding and turning take it.

use crate::arms::HeelCause;
use crate::curve::{Curve, Lever, Side};
use crate::error::Error;
use crate::hull::height_above;
use crate::loading::Loading;
use crate::upright::Upright;
use crate::weather::Weather;
use metacenter::inclining::Inclining;
use metacenter::{Solid, Trim};
use std::f64::consts::PI;

/// What a vessel adds to one side of a righting curve. Heels to port are negative.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Heeled {
    /// The least heel that puts an opening or a rim under.
    pub downflooding_angle: Option<f64>,
    /// The name of that opening, unless it is a rim.
    pub downflooding_opening: Option<String>,
    /// The least heel that puts the deck edge under.
    pub deck_edge_angle: Option<f64>,
    /// One for each cause of heel that the vessel has.
    pub arms: Vec<HeelingArm>,
    /// If it has a wind profile.
    pub weather: Option<Weather>,
}

/// One cause of heel, and what it does.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct HeelingArm {
    /// The cause.
    pub cause: HeelCause,
    /// Where GZ balances it, unless the ship takes water or capsizes first.
    pub heel: Option<f64>,
    lever: Lever,
}

impl HeelingArm {
    /// Its size at this heel, in metres.
    pub fn at(&self, heel: f64) -> f64 {
        self.lever.at(heel)[1]
    }
}

/// Both sides of a loading's curve, worked out as far as they are asked for.
pub(crate) struct Curves<'a> {
    pub loading: &'a Loading<'a>,
    inclining: Inclining<'a, Solid>,
    /// There is none for a vessel with no cause of heel.
    pub upright: Option<Upright>,
    pub goes_over: bool,
    /// For each side.
    pub downflooding: [Option<f64>; 2],
}

impl<'a> Curves<'a> {
    pub fn of(loading: &'a Loading<'a>, trim: Trim) -> Result<Self, Error> {
        let vessel = loading.vessel();
        let mut inclining = Inclining::new(loading.body(), vessel.fluid, trim)?;
        let (level, is_heeled) =
            (inclining.at(0.0)?, HeelCause::ALL.into_iter().any(|arm| vessel.heeling.has(arm)));
        Ok(Self {
            upright: if is_heeled { Upright::of(loading, &level.surface, level.trim)? } else { None },
            goes_over: inclining.goes_over()?,
            downflooding: [inclining.downflooding(1.0)?, inclining.downflooding(-1.0)?],
            loading,
            inclining,
        })
    }

    pub fn on(&mut self, side: Side) -> Curve<'_, 'a> {
        Curve {
            end: self.downflooding[side as usize].map_or(PI, f64::abs),
            inclining: &mut self.inclining,
            side,
        }
    }

    /// `None` where there is no waterline to work it out from.
    pub fn lever(&self, arm: Option<HeelCause>) -> Option<Lever> {
        arm.map_or(Some(Lever::NONE), |arm| Some(self.upright?.lever(arm, self.loading)))
    }

    /// Toward that side.
    pub fn balance(&mut self, side: Side, lever: Lever) -> Result<Option<f64>, Error> {
        Ok(if self.goes_over { None } else { self.on(side).balance(lever)? })
    }

    pub fn deck_edge_angle(&mut self, side: Side) -> Result<Option<f64>, Error> {
        let edge = self.loading.vessel().hull().deck_edge();
        Ok(if edge.is_empty() { None } else { self.inclining.immersion(side.sign(), edge)? })
    }

    pub fn weather(&mut self, side: Side) -> Result<Option<Weather>, Error> {
        let (loading, is_windy) = (self.loading, self.loading.vessel().heeling.has(HeelCause::Wind));
        let upright = self.upright.filter(|_| is_windy);
        upright.map(|upright| Weather::of(loading, &upright, &mut self.on(side))).transpose()
    }

    /// The opening that is under at this heel, if it is no rim.
    fn opening_at(&mut self, heel: f64) -> Result<Option<String>, Error> {
        let (vessel, surface) = (self.loading.vessel(), self.inclining.at(heel)?.surface);
        let heights =
            vessel.openings.iter().map(|opening| (height_above(opening.at, &surface), &opening.name));
        let lowest = heights.min_by(|a, b| a.0.total_cmp(&b.0));
        Ok(lowest.filter(|lowest| lowest.0 < 1e-6 * vessel.hull().size()).map(|lowest| lowest.1.clone()))
    }
}

impl Loading<'_> {
    /// What happens as it heels to one side.
    pub fn heeled(&self, side: Side, trim: Trim) -> Result<Heeled, Error> {
        let (mut curves, mut arms) = (Curves::of(self, trim)?, Vec::new());
        for cause in HeelCause::ALL.into_iter().filter(|&arm| self.vessel().heeling.has(arm)) {
            let Some(lever) = curves.lever(Some(cause)) else { continue };
            let heel = curves.balance(side, lever)?.map(|heel| heel * side.sign() + 0.0);
            arms.push(HeelingArm { cause, heel, lever });
        }
        let downflooding_angle = curves.downflooding[side as usize];
        Ok(Heeled {
            downflooding_angle,
            downflooding_opening: downflooding_angle
                .map(|heel| curves.opening_at(heel))
                .transpose()?
                .flatten(),
            deck_edge_angle: curves.deck_edge_angle(side)?,
            arms,
            weather: curves.weather(side)?,
        })
    }
}
