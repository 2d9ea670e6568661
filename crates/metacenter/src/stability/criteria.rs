//! The general criteria of the IMO's 2008 Intact Stability Code, part A, 2.2.

use super::body::Body;
use super::heeling::Heeling;
use super::righting::Trim;
use crate::dimension::Dimension;
use crate::error::Error;
use crate::water::Fluid;

/// One requirement on a righting curve, and how a body meets it.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Criterion {
    /// For programs: `area_30`, `area_40`, `area_30_to_40`, `gz_30`, `max_gz_angle` or `gm`.
    pub id: &'static str,
    /// What is measured, for people. Its wording may change.
    pub name: &'static str,
    /// `"m·rad"`, `"m"` or `"rad"`.
    pub unit: &'static str,
    /// The least that passes.
    pub required: f64,
    /// On the worse side.
    pub actual: f64,
    /// Whether it is met.
    pub pass: bool,
}

const THIRTY: f64 = 30f64.to_radians();
const FORTY: f64 = 40f64.to_radians();

const REQUIRED: [(&str, &str, &str, f64); 6] = [
    ("area_30", "area to 30°", "m·rad", 0.055),
    ("area_40", "area to 40°", "m·rad", 0.090),
    ("area_30_to_40", "area from 30° to 40°", "m·rad", 0.030),
    ("gz_30", "GZ at 30° or beyond", "m", 0.20),
    ("max_gz_angle", "angle of maximum GZ", "rad", 25f64.to_radians()),
    ("gm", "GM", "m", 0.15),
];

impl<D: Dimension> Body<D> {
    /// The IMO general criteria, each on the side where it is worse. For all of them, the curve ends
    /// at the downflooding angle, and one that capsizes or stands on end has none. This is a design aid, and no approval.
    pub fn imo_criteria_in(&self, fluid: Fluid, trim: Trim) -> Result<Vec<Criterion>, Error> {
        let balance = self.balance(fluid)?;
        let mut heeling = Heeling::new(&balance, trim == Trim::Free)?;
        let mut criteria = REQUIRED.map(|(id, name, unit, required)| Criterion {
            id,
            name,
            unit,
            required,
            actual: f64::MAX,
            pass: true,
        });
        for sign in [1.0, -1.0] {
            let (side, flooding) = (heeling.side(sign)?, heeling.downflooding(sign)?);
            let end = flooding.map_or(f64::MAX, f64::abs);
            let (thirty, forty) = (heeling.at(sign * end.min(THIRTY))?, heeling.at(sign * end.min(FORTY))?);
            let dry = heeling.while_dry(&side, flooding)?;
            let beyond = dry.iter().filter(|node| node.heel.abs() > THIRTY).map(|node| sign * node.gz);
            let actuals = [
                thirty.area,
                forty.area,
                forty.area - thirty.area,
                if end < THIRTY { 0.0 } else { beyond.fold(sign * thirty.gz, f64::max) },
                heeling.greatest(&dry, sign).map_or(0.0, |maximum| maximum.heel.abs()),
                heeling.upright_gm()?,
            ];
            criteria
                .iter_mut()
                .zip(actuals)
                .for_each(|(criterion, actual)| criterion.actual = criterion.actual.min(actual));
        }
        // A curve of heel says nothing for a body that goes over endways.
        if heeling.goes_over(self, fluid)? {
            criteria[..5].iter_mut().for_each(|criterion| criterion.actual = criterion.actual.min(0.0));
        }
        Ok(criteria
            .map(|criterion| Criterion { pass: criterion.actual >= criterion.required, ..criterion })
            .into())
    }
}
