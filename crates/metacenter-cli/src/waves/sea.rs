//! Significant motions in a random sea.

use super::cautions::shortest_period;
use super::modes::Mode;
use super::request::Request;
use super::response::Response;
use crate::answer::coordinates;
use crate::args::SeaArgs;
use crate::figures::{Figures, fixed, percent, significant};
use crate::progress;
use crate::quantity::{self, SPECTRA, flag, lookup};
use crate::sheet::Table;
use anyhow::{Context, Result, ensure};
use metacenter::{Dimension, SeaState, Spectrum};
use metacenter_seakeeping::{SeaResponse, Solver};
use serde_json::{Value, json};

const DEFAULT_SPREAD: f64 = 30.0;
/// A sea is warned of if over this share of its energy is in waves too short for the panels.
pub const MUCH_UNRESOLVED: f64 = 0.05;

/// A sea as it was asked for.
pub struct Sea<D: Dimension> {
    state: SeaState,
    height: f64,
    period: f64,
    spectrum: Spectrum,
    /// In degrees.
    spread: f64,
    /// Where the acceleration is wanted, if not at G.
    point: Option<D::Vector>,
}

impl<D: Dimension> Sea<D> {
    pub fn read(args: &SeaArgs) -> Result<Option<Self>> {
        let sea = flag("sea", &args.sea, |text| {
            let (height, period) = text
                .split_once(',')
                .filter(|parts| !parts.1.contains(','))
                .context("give the significant height and the peak period, such as 2.5,8")?;
            let (height, period) = (quantity::length(height)?, quantity::seconds(period)?);
            Ok((SeaState::new(height, period)?, height, period))
        })?;
        let Some((state, height, period)) = sea else { return Ok(None) };
        let spectrum =
            flag("spectrum", &args.spectrum, |name| lookup("spectrum", name, SPECTRA))?.unwrap_or_default();
        let spread = flag("spread", &args.spread, |text| {
            let spread = quantity::degrees(text)?;
            ensure!((0.0..=180.0).contains(&spread), "it must be between 0 and 180 degrees");
            ensure!(!D::PLANAR || spread == 0.0, "a 2D sea has no spread");
            Ok(spread)
        })?;
        let spread = spread.unwrap_or(if D::PLANAR { 0.0 } else { DEFAULT_SPREAD });
        let state = state.with_spectrum(spectrum).with_spread(spread.to_radians())?;
        Ok(Some(Self {
            state,
            height,
            period,
            spectrum,
            spread,
            point: flag("at", &args.at, quantity::point::<D>)?,
        }))
    }

    pub fn meet(
        self,
        solver: &Solver<D>,
        request: &Request,
        center_of_gravity: D::Vector,
    ) -> Result<InSea<D>> {
        let _spinner = progress::spinner("summing the sea");
        let point = self.point.unwrap_or(center_of_gravity);
        let answers = solver
            .in_sea(&self.state, &request.radians(), point)
            .with_context(|| format!("--sea {},{}", self.height, self.period))?;
        Ok(InSea { sea: self, point, headings: request.headings.clone(), answers })
    }
}

/// A body's motions in that sea.
pub struct InSea<D: Dimension> {
    sea: Sea<D>,
    point: D::Vector,
    headings: Vec<f64>,
    answers: Vec<SeaResponse>,
}

impl<D: Dimension> InSea<D> {
    fn unresolved(&self) -> f64 {
        self.answers.first().map_or(0.0, |answer| answer.unresolved)
    }

    pub fn warning(&self, response: &Response<D>) -> Option<String> {
        (self.unresolved() > MUCH_UNRESOLVED).then(|| {
            format!(
                "{} of the sea's energy is in waves under {} s, which are too short for the panels and are left out; more than {} panels would resolve shorter ones (--panels)",
                percent(self.unresolved()),
                shortest_period(&response.solver),
                response.solver.panels()
            )
        })
    }

    pub fn introduction(&self, figures: Figures) -> String {
        let Sea { height, period, spectrum, spread, point, .. } = self.sea;
        let name = if spectrum == Spectrum::Jonswap { "JONSWAP" } else { "Pierson-Moskowitz" };
        let spread =
            if spread > 0.0 { format!(", spread by {}°", significant(spread)) } else { String::new() };
        format!(
            "In a {name} sea of {} m significant height and {} s peak period{spread}.\n\
             These are significant amplitudes, from the mean to a peak, with the acceleration at {}:",
            significant(height),
            significant(period),
            point.map_or("G".to_owned(), |point| figures.point(point))
        )
    }

    pub fn table(&self, figures: Figures) -> Table {
        let (answers, mut table) = (self.answers.iter(), Table::default());
        table.column("Heading", "°", self.headings.iter().map(|&heading| Some(significant(heading))));
        for mode in Mode::ALL.into_iter().filter(|mode| mode.exists::<D>()) {
            let write = |amplitude: f64| match mode.is_turn() {
                true => fixed(amplitude.to_degrees(), 2),
                false => figures.bare_length(amplitude),
            };
            let unit = if mode.is_turn() { "°" } else { figures.length.name };
            table.column(mode.title(), unit, answers.clone().map(|it| Some(write(it.motion[mode.index()]))));
        }
        let axes = ["Fore and aft", "Sideways", "Vertical"].into_iter().enumerate();
        for (axis, title) in axes.skip(usize::from(D::PLANAR)) {
            table.column(title, "m/s²", answers.clone().map(|it| Some(fixed(it.acceleration[axis], 3))));
        }
        table
    }

    pub fn json(&self) -> Value {
        let heading = |(heading, answer): (&f64, &SeaResponse)| json!({ "heading_deg": heading, "motion": answer.motion, "acceleration": answer.acceleration });
        json!({
            "significant_height": self.sea.height,
            "peak_period": self.sea.period,
            "spectrum": SPECTRA.iter().find(|entry| entry.1 == self.sea.spectrum).map(|entry| entry.0),
            "spread_deg": self.sea.spread,
            "point": coordinates(self.point),
            "unresolved": self.unresolved(),
            "headings": self.headings.iter().zip(&self.answers).map(heading).collect::<Value>(),
        })
    }
}
