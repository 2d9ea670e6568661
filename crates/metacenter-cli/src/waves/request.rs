//! What the solver is asked for, read before any work is done.

use crate::args::SolverArgs;
use crate::quantity::{self, flag};
use anyhow::{Result, ensure};
use metacenter::{Dimension, Fluid, Water};
use metacenter_seakeeping::SolverOptions;

/// The solver's own limit.
pub const MOST_PANELS: f64 = 5000.0;
const MOST_PERIODS: usize = 1000;
const MOST_HEADINGS: usize = 361;
const MOST_PAIRS: usize = 50_000;

pub struct Request {
    /// `None` leaves them to suit the body.
    pub periods: Option<Vec<f64>>,
    /// In degrees.
    pub headings: Vec<f64>,
    pub options: SolverOptions,
    pub water: Water,
}

impl Request {
    pub fn read<D: Dimension>(args: &SolverArgs, fluid: Fluid) -> Result<Self> {
        let periods = flag("periods", &args.periods, periods)?;
        let headings = flag("headings", &args.headings, headings::<D>)?
            .unwrap_or_else(|| if D::PLANAR { vec![90.0] } else { vec![90.0, 180.0] });
        ensure!(
            periods.as_ref().is_none_or(|periods| periods.len() * headings.len() <= MOST_PAIRS),
            "--periods and --headings make more than {MOST_PAIRS} pairs; take longer steps"
        );
        let mut options = SolverOptions::default();
        options.panels = flag("panels", &args.panels, panels)?;
        options.least_damping =
            flag("least-damping", &args.least_damping, least_damping)?.unwrap_or(options.least_damping);
        let water =
            flag("depth", &args.depth, |text| Ok(Water::new(fluid).with_depth(quantity::length(text)?)?))?;
        Ok(Self { periods, headings, options, water: water.unwrap_or_else(|| Water::new(fluid)) })
    }

    pub fn radians(&self) -> Vec<f64> {
        self.headings.iter().map(|heading| heading.to_radians()).collect()
    }
}

fn periods(text: &str) -> Result<Vec<f64>> {
    let periods = quantity::ranges(text, quantity::seconds)?;
    ensure!(periods.len() <= MOST_PERIODS, "that is more than {MOST_PERIODS} periods; take a longer step");
    ensure!(periods.iter().all(|&period| period > 0.0), "a period must be above zero");
    Ok(periods)
}

fn headings<D: Dimension>(text: &str) -> Result<Vec<f64>> {
    let headings = quantity::ranges(text, quantity::degrees)?;
    ensure!(
        headings.len() <= MOST_HEADINGS,
        "that is more than {MOST_HEADINGS} headings; take a longer step"
    );
    for heading in &headings {
        ensure!(
            heading.abs() <= 360.0,
            "a heading must be between -360 and 360 degrees, but it is {heading}"
        );
        ensure!(
            !D::PLANAR || heading.rem_euclid(180.0) == 90.0,
            "in 2D a heading must be 90 or 270, but it is {heading}"
        );
    }
    Ok(headings)
}

fn panels(text: &str) -> Result<usize> {
    let count = quantity::number(text)?;
    ensure!(
        count.fract() == 0.0 && (20.0..=MOST_PANELS).contains(&count),
        "the number of panels must be a whole number between 20 and {MOST_PANELS}"
    );
    Ok(count as usize)
}

/// `0.05` or `5%`. A bare 5 is refused, since a damping ratio can be over 1.
pub fn least_damping(text: &str) -> Result<f64> {
    let ratio = if text.contains('%') { quantity::share(text)? } else { quantity::number(text)? };
    ensure!(
        (0.0..=1.0).contains(&ratio),
        "it must be a share of critical damping between 0 and 1, such as 0.05"
    );
    Ok(ratio)
}
