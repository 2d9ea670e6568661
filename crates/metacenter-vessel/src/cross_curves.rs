//! Cross curves: the righting arm of a ship whose G is on the baseline.

use crate::error::{Error, require};
use crate::vessel::Vessel;
use metacenter::Trim;
use metacenter::inclining::Inclining;
use metacenter::solid::Body;
use rayon::prelude::*;
use std::f64::consts::PI;

/// KN at one displacement. For any KG, GZ is close to KN − KG·sin(heel).
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct CrossCurve {
    /// In kg.
    pub displacement: f64,
    /// One for each heel asked for.
    pub points: Vec<CrossPoint>,
}

/// KN at one heel.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct CrossPoint {
    /// Starboard down.
    pub heel: f64,
    /// GZ, for G on the baseline and the centre plane.
    pub kn: f64,
    /// Bow down.
    pub trim: f64,
}

impl Vessel {
    /// For its bare hull, at these displacements in kg and these heels from −π to π. G is at the station `lcg`, or else
    /// under the B that it has when level.
    pub fn cross_curves(
        &self,
        displacements: &[f64],
        heels: &[f64],
        lcg: Option<f64>,
        trim: Trim,
    ) -> Result<Vec<CrossCurve>, Error> {
        require!(
            heels.iter().all(|heel| heel.abs() <= PI + 1e-12),
            "a heel must be between -π and π radians"
        );
        let hull = self.hull();
        let [aft, bow] = hull.shape().bounds().map(|corner| hull.locate(corner)[0]);
        require!(
            lcg.is_none_or(|lcg| (aft..=bow).contains(&lcg)),
            "the LCG must be within the hull, from {aft:.3} to {bow:.3} m"
        );
        let curve = |&displacement: &f64| {
            let level = hull.displaced(displacement, self.fluid)?.level(hull.up.into())?.1;
            let station = lcg.or(level.center_of_buoyancy.map(|center| hull.locate(center)[0]));
            let cog = hull.point([station.unwrap_or_default(), 0.0, 0.0]);
            let body = Body::with_mass(hull.shape().clone(), displacement)?.with_center_of_gravity(cog)?;
            let arms = Inclining::new(&body, self.fluid, trim)?.arms(heels)?;
            let points = heels.iter().zip(arms).map(|(&heel, [kn, trim])| CrossPoint { heel, kn, trim });
            Ok(CrossCurve { displacement, points: points.collect() })
        };
        displacements.par_iter().map(curve).collect::<Vec<_>>().into_iter().collect()
    }
}
