//! Severe wind and rolling: the 2008 Intact Stability Code, part A, 2.3.

use crate::arms::HeelCause;
use crate::curve::{Curve, Lever};
use crate::error::Error;
use crate::hull::Bilge;
use crate::loading::Loading;
use crate::upright::Upright;

/// A gust's arm, over the steady wind's.
const GUST: f64 = 1.5;
const LAST_HEEL: f64 = 50f64.to_radians();

type Table = &'static [[f64; 2]];
/// By B/d.
#[rustfmt::skip]
const X1: Table = &[
    [2.4, 1.0], [2.5, 0.98], [2.6, 0.96], [2.7, 0.95], [2.8, 0.93], [2.9, 0.91],
    [3.0, 0.9], [3.1, 0.88], [3.2, 0.86], [3.4, 0.82], [3.5, 0.8],
];
/// By the block coefficient.
const X2: Table = &[[0.45, 0.75], [0.5, 0.82], [0.55, 0.89], [0.6, 0.95], [0.65, 0.97], [0.7, 1.0]];
/// By the bilge keels' area, in per cent of L·B.
const K: Table =
    &[[0.0, 1.0], [1.0, 0.98], [1.5, 0.95], [2.0, 0.88], [2.5, 0.79], [3.0, 0.74], [3.5, 0.72], [4.0, 0.7]];
const K_SHARP: f64 = 0.7;
/// The waves' steepness, by the period of roll.
#[rustfmt::skip]
const S: Table = &[
    [6.0, 0.1], [7.0, 0.098], [8.0, 0.093], [12.0, 0.065], [14.0, 0.053], [16.0, 0.044], [18.0, 0.038], [20.0, 0.035],
];

/// A steady wind heels the ship, waves roll it back to windward, and there it meets a gust.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Weather {
    /// A: the profile above the upright waterline, in m².
    pub wind_area: f64,
    /// Z: the height of that area's centre above half the draft.
    pub wind_lever: f64,
    /// The gust's heeling arm.
    pub gust_arm: f64,
    /// T, in seconds. With no positive GM there is none, and so no roll and no areas.
    pub roll_period: Option<f64>,
    /// φ1: how far it rolls back.
    pub roll: Option<f64>,
    /// The heels at which area a starts, area b starts, and area b ends; negative to port. There are none if the gust
    /// finds no balance.
    pub heels: Option<[f64; 3]>,
    /// The energy that the gust gives it, in m·rad.
    pub area_a: Option<f64>,
    /// What it can take up, before 50°, downflooding or capsize.
    pub area_b: Option<f64>,
    /// Where the ship is outside the range that the formula for the roll was fitted in, each as a sentence.
    pub warnings: Vec<String>,
}

impl Weather {
    pub(crate) fn of(loading: &Loading, upright: &Upright, curve: &mut Curve) -> Result<Self, Error> {
        let Upright { draft, length, beam, wind_area, wind_lever } = *upright;
        let (wind, gm) = (upright.lever(HeelCause::Wind, loading), curve.inclining.gm()?);
        let gust_arm = GUST * wind.at(0.0)[1];
        let gyration = 0.373 + 0.023 * beam / draft - 0.043 * length / 100.0;
        let roll_period = (gm > 0.0 && gyration > 0.0).then(|| 2.0 * gyration * beam / gm.sqrt());
        let roll = roll_period.map(|period| roll(loading, upright, period));
        let warnings = cautions(beam / draft, loading.kg() / draft, roll_period);
        let mut weather = Self {
            wind_area,
            wind_lever,
            gust_arm,
            roll_period,
            roll,
            heels: None,
            area_a: None,
            area_b: None,
            warnings,
        };
        let gust = Lever::Level(gust_arm);
        if let (Some(roll), Some(steady), Some(crossing)) = (roll, curve.balance(wind)?, curve.balance(gust)?)
        {
            let (start, end) = (steady - roll, curve.vanishing(crossing, LAST_HEEL, gust)?);
            weather.heels = Some([start, crossing, end].map(|heel| heel * curve.side.sign()));
            weather.area_a = Some(-curve.area(start, crossing, gust)?);
            weather.area_b = Some(curve.area(crossing, end, gust)?);
        }
        Ok(weather)
    }

    /// Area b over area a. The criterion asks for at least 1.
    pub(crate) fn ratio(&self) -> Option<f64> {
        Some(self.area_b? / self.area_a.filter(|&area| area > 0.0)?)
    }
}

/// φ1, in radians.
fn roll(loading: &Loading, &Upright { draft, length, beam, .. }: &Upright, period: f64) -> f64 {
    let vessel = loading.vessel();
    let block = loading.body().mass() / vessel.fluid.density() / (length * beam * draft);
    let k = match vessel.hull().bilge() {
        Bilge::Sharp => K_SHARP,
        Bilge::Round(keels) => look_up(K, 100.0 * keels / (length * beam)),
    };
    let r = (0.73 + 0.6 * (loading.kg() - draft) / draft).max(0.0);
    (109.0 * k * look_up(X1, beam / draft) * look_up(X2, block) * (r * look_up(S, period)).sqrt())
        .to_radians()
}

fn cautions(beam_ratio: f64, kg_ratio: f64, period: Option<f64>) -> Vec<String> {
    let outside = [
        (beam_ratio >= 3.5).then(|| format!("B/d under 3.5, but it is {beam_ratio:.2}")),
        (!(0.7..=1.5).contains(&kg_ratio)).then(|| format!("KG/d from 0.7 to 1.5, but it is {kg_ratio:.2}")),
        period
            .filter(|&period| period >= 20.0)
            .map(|period| format!("a roll period under 20 s, but it is {period:.1} s")),
    ];
    outside
        .into_iter()
        .flatten()
        .map(|range| format!("the weather criterion's roll was fitted to ships with {range}"))
        .collect()
}

/// Linear between the entries, and constant beyond them.
fn look_up(table: Table, x: f64) -> f64 {
    let next = table.partition_point(|entry| entry[0] < x).clamp(1, table.len() - 1);
    let ([x0, y0], [x1, y1]) = (table[next - 1], table[next]);
    y0 + (y1 - y0) * ((x - x0) / (x1 - x0)).clamp(0.0, 1.0)
}
