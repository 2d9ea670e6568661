//! The solver's answers for each period and heading that was asked for.

use super::modes::Mode;
use super::periods;
use super::request::Request;
use crate::progress;
use crate::subject::point;
use metacenter::{Body, Dimension};
use metacenter_seakeeping::{Coefficients, Error, Harmonic, Natural, NaturalPeriods, Solver};

/// An estimated error over this share is worth a warning.
pub const LARGE_ERROR: f64 = 0.15;
/// A motion under this share of the wave's amplitude, anywhere on the body, is the rounding of a mesh.
const STILL: f64 = 2e-3;
/// Between two steps of the progress bar, each thread solves this many periods.
const PERIODS_TO_A_STEP: usize = 3;

pub struct Response<D: Dimension> {
    pub solver: Solver<D>,
    /// In degrees.
    pub headings: Vec<f64>,
    pub least_damping: f64,
    pub rows: Vec<Row>,
    natural: NaturalPeriods,
    /// Half the body's longest side.
    reach: f64,
}

/// One period.
pub struct Row {
    pub coefficients: Coefficients,
    /// For each heading.
    pub motions: Vec<[Harmonic; 6]>,
}

/// The greatest motion in a mode.
#[derive(Clone, Copy)]
pub struct Peak {
    /// In the mode's unit, for each metre of the wave's amplitude.
    pub amplitude: f64,
    pub period: f64,
    pub heading: f64,
}

/// Nobody asked for the shortest of the default periods, so those that are rough are dropped. Those near a
/// resonance stay, with their warning.
fn drop_rough_start(rows: &mut Vec<Row>, natural: &NaturalPeriods) {
    let resonances = [natural.heave, natural.roll, natural.pitch].into_iter().flatten();
    let end = resonances.map(|natural| 0.75 * natural.period).fold(f64::MAX, f64::min);
    let is_rough = |row: &Row| row.coefficients.period < end && row.coefficients.error > LARGE_ERROR;
    let count = rows[..rows.len() / 3].iter().rposition(is_rough).map_or(0, |last| last + 1);
    rows.drain(..count);
}

impl<D: Dimension> Response<D> {
    pub fn of(body: &Body<D>, request: &Request) -> Result<Self, Error> {
        let spinner = progress::spinner("cutting panels");
        let solver = Solver::new(body, &request.water, request.options)?;
        spinner.set_message("finding the natural periods");
        let natural = solver.natural()?;
        spinner.finish_and_clear();

        let periods =
            request.periods.clone().unwrap_or_else(|| periods::default(solver.shortest_period(), &natural));
        let (bar, mut rows) = (progress::bar("solving", periods.len() as u64), Vec::new());
        let threads = std::thread::available_parallelism().map_or(1, usize::from);
        for chunk in periods.chunks(if bar.is_hidden() { usize::MAX } else { PERIODS_TO_A_STEP * threads }) {
            for coefficients in solver.coefficients(chunk, &request.radians())? {
                rows.push(Row { motions: solver.motions(&coefficients)?, coefficients });
            }
            bar.inc(chunk.len() as u64);
        }
        if request.periods.is_none() {
            drop_rough_start(&mut rows, &natural);
        }
        let [low, high] = body.shape().bounds().map(point);
        Ok(Self {
            solver,
            headings: request.headings.clone(),
            least_damping: request.options.least_damping,
            rows,
            natural,
            reach: 0.5 * (high - low).max_element(),
        })
    }

    pub fn natural(&self, mode: Mode) -> Option<Natural> {
        match mode {
            Mode::Heave => self.natural.heave,
            Mode::Roll => self.natural.roll,
            Mode::Pitch => self.natural.pitch,
            _ => None,
        }
    }

    /// Whether waves of the heading at this place in the list move it in this mode.
    pub fn moves(&self, mode: Mode, heading: usize) -> bool {
        let arm = if mode.is_turn() { self.reach } else { 1.0 };
        self.rows.iter().any(|row| row.motions[heading][mode.index()].amplitude * arm > STILL)
    }

    /// Among the periods that the panels resolve. A mode that does not move has none.
    pub fn peak(&self, mode: Mode) -> Option<Peak> {
        let at = |place: usize| {
            self.rows.iter().filter(|row| !row.coefficients.is_too_short).map(move |row| Peak {
                amplitude: mode.in_unit(row.motions[place][mode.index()].amplitude),
                period: row.coefficients.period,
                heading: self.headings[place],
            })
        };
        // Of headings that differ only by rounding, the first is named.
        let greater =
            |best: Peak, next: Peak| if next.amplitude > 1.0001 * best.amplitude { next } else { best };
        (0..self.headings.len()).filter(|&place| self.moves(mode, place)).flat_map(at).reduce(greater)
    }
}
