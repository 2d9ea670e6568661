//! Measures what criteria ask for.

use crate::arms::HeelCause;
use crate::criteria::{Check, CriteriaSet, Criterion, Measure};
use crate::curve::{Lever, Side};
use crate::error::{Error, require};
use crate::heeling::Curves;
use crate::loading::Loading;
use crate::vessel::Vessel;
use metacenter::Trim;
use std::f64::consts::PI;

impl Loading<'_> {
    /// Every criterion of these sets, each on the side where it is worse, with the curve ended where it takes water.
    ///
    /// It is an error if one needs something that the vessel lacks, such as a wind profile.
    pub fn check(&self, sets: &[CriteriaSet], trim: Trim) -> Result<Vec<Check>, Error> {
        let criteria = self.vessel().criteria_of(sets)?;
        let mut curves = Curves::of(self, trim)?;
        let check = |criterion: &Criterion| {
            let starboard = criterion.checked(curves.measure(criterion, Side::Starboard)?);
            let port = criterion.checked(curves.measure(criterion, Side::Port)?);
            // No margin at all counts as less than any.
            Ok(if port.margin() < starboard.margin() { port } else { starboard })
        };
        criteria.into_iter().map(check).collect()
    }
}

impl Vessel {
    /// All of them, once it is known that they can be measured.
    pub(crate) fn criteria_of<'a>(&self, sets: &'a [CriteriaSet]) -> Result<Vec<&'a Criterion>, Error> {
        let criteria: Vec<_> = sets.iter().flat_map(|set| &set.criteria).collect();
        for Criterion { id, measure, arm, .. } in criteria.iter().copied() {
            if let Some(arm) = arm.or((*measure == Measure::WeatherRatio).then_some(HeelCause::Wind)) {
                require!(
                    self.heeling.has(arm),
                    "the criterion '{id}' needs `{}`, in the [heeling] of a vessel file",
                    arm.key()
                );
            }
            let needs_edge = matches!(measure, Measure::Freeboard | Measure::DeckEdgeShare);
            require!(
                !needs_edge || !self.hull().deck_edge().is_empty(),
                "the criterion '{id}' needs `deck_edge`, in the [hull] of a vessel file"
            );
        }
        Ok(criteria)
    }
}

impl Curves<'_> {
    fn measure(&mut self, criterion: &Criterion, side: Side) -> Result<Option<f64>, Error> {
        let Some(lever) = self.lever(criterion.arm) else { return Ok(None) };
        Ok(match criterion.measure {
            Measure::Gm => Some(self.on(side).inclining.gm()?),
            Measure::Freeboard => self.freeboard(),
            Measure::Area | Measure::MaxGz | Measure::MaxGzAngle => {
                let found = self.over_stretch(criterion, side, lever)?;
                // A curve of heel promises nothing for a ship that goes over some other way.
                match self.goes_over {
                    true => (!criterion.is_maximum).then_some(found.min(0.0)),
                    false => Some(found),
                }
            }
            Measure::Heel => self.balance(side, lever)?,
            Measure::Range => match self.balance(side, lever)? {
                Some(heel) => Some(self.on(side).vanishing(heel, PI, lever)? - heel),
                None => None,
            },
            Measure::DeckEdgeShare => {
                let edge = self.deck_edge_angle(side)?.map_or(PI, f64::abs);
                self.balance(side, lever)?.filter(|_| edge > 0.0).map(|heel| heel / edge)
            }
            Measure::WeatherRatio => {
                self.weather(side)?.filter(|_| !self.goes_over).and_then(|weather| weather.ratio())
            }
        })
    }

    fn freeboard(&self) -> Option<f64> {
        let vessel = self.loading.vessel();
        let rest = self.loading.body().rest_in(vessel.fluid).ok().filter(|_| !self.goes_over)?;
        vessel.hull().deck_freeboard(&rest.surface?)
    }

    /// Zero for a stretch that is empty.
    fn over_stretch(&mut self, criterion: &Criterion, side: Side, lever: Lever) -> Result<f64, Error> {
        let (from, mut curve) = (criterion.from, self.on(side));
        let to = match criterion.to {
            Some(to) => to.min(curve.end),
            None => curve.balance(lever)?.map_or(Ok(0.0), |heel| curve.vanishing(heel, PI, lever))?,
        };
        if to <= from {
            return Ok(0.0);
        }
        Ok(match criterion.measure {
            Measure::Area => curve.area(from, to, lever)?,
            Measure::MaxGz => curve.maximum(from, to, lever)?.excess,
            _ => curve.maximum(from, to, lever)?.heel,
        })
    }
}
