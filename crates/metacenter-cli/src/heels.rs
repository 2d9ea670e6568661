//! Which heels a righting curve is drawn at, and which side it speaks of.

use crate::args::CurveArgs;
use crate::criteria;
use crate::quantity::{self, flag};
use anyhow::{Result, ensure};
use metacenter::{Body, Dimension, Fluid, RightingCurve, Trim};
use metacenter_vessel::{CriteriaSet, Side};

/// A smaller list than this, about 0.06°, is the rounding of a mesh.
pub const LEAST_LIST: f64 = 1e-3;
/// One side is worse if it floods this much sooner, about 0.5°, or else if its arm is smaller by this share.
const SOONER: f64 = 0.009;
const WEAKER: f64 = 0.02;

/// What was asked for, read before any work is done.
pub struct Request {
    pub degrees: Vec<f64>,
    /// Whether they are the default, which goes to whichever side is worse.
    pub is_default: bool,
    pub trim: Trim,
    pub criteria: Vec<CriteriaSet>,
}

/// The library makes the same check, but speaks of radians.
pub fn list(text: &str) -> Result<Vec<f64>> {
    let degrees = quantity::ranges(text, quantity::degrees)?;
    let beyond = degrees.iter().find(|heel| heel.abs() > 180.0 + 1e-11);
    ensure!(
        beyond.is_none(),
        "a heel must be between -180 and 180 degrees, but it is {}",
        beyond.unwrap_or(&0.0)
    );
    Ok(degrees)
}

impl Request {
    pub fn read(args: &CurveArgs, default: &str) -> Result<Self> {
        let angles = args.angles.clone().or(Some(default.to_owned()));
        Ok(Self {
            degrees: flag("angles", &angles, list)?.unwrap_or_default(),
            is_default: args.angles.is_none(),
            trim: if args.fixed_trim { Trim::Fixed } else { Trim::Free },
            criteria: flag("criteria", &args.criteria, criteria::sets)?.unwrap_or_default(),
        })
    }

    /// The side that it asks for alone, if it does.
    pub fn side(&self) -> Option<Side> {
        let has = |side: Side| self.degrees.iter().any(|heel| heel * side.sign() > 0.0);
        [Side::Starboard, Side::Port]
            .into_iter()
            .find(|&side| !self.is_default && has(side) && !has(side.other()))
    }
}

/// The features of the curve on each side, in the order of [`Side`].
pub struct Sides(pub [RightingCurve; 2]);

impl Sides {
    pub fn of<D: Dimension>(body: &Body<D>, fluid: Fluid, trim: Trim) -> Result<Self> {
        let features = |side: Side| body.righting_curve_in(fluid, &[0.0, side.sign() * LEAST_LIST], trim);
        Ok(Self([features(Side::Starboard)?, features(Side::Port)?]))
    }

    /// The side of the list; else the one that floods sooner, or has the smaller arm. `None` if they are alike.
    pub fn worse(&self) -> Option<Side> {
        let upright = &self.0[0];
        let lists = |side: Side| {
            -side.sign() * upright.points[0].gz > LEAST_LIST * upright.gm.abs().max(1e-3 * self.arm(side))
        };
        let is_weaker = |side: Side| self.arm(side) < (1.0 - WEAKER) * self.arm(side.other());
        let either =
            |test: &dyn Fn(Side) -> bool| [Side::Starboard, Side::Port].into_iter().find(|&side| test(side));
        either(&lists).or_else(|| either(&|side| self.floods_sooner(side))).or_else(|| either(&is_weaker))
    }

    pub fn floods_sooner(&self, side: Side) -> bool {
        let angle = |side: Side| self.0[side as usize].downflooding_angle.map_or(f64::MAX, f64::abs);
        angle(side) < angle(side.other()) - SOONER
    }

    fn arm(&self, side: Side) -> f64 {
        self.0[side as usize].dry_maximum.map_or(0.0, |peak| peak.gz.abs())
    }
}
