//! The periods that are solved by default.

use crate::figures::rounded;
use metacenter_seakeeping::NaturalPeriods;

/// The preferred numbers R40, which are round and about 6% apart. A resonance with 5% of critical damping is 10% wide.
const PREFERRED: [u16; 40] = [
    100, 106, 112, 118, 125, 132, 140, 150, 160, 170, 180, 190, 200, 212, 224, 236, 250, 265, 280, 300, 315,
    335, 355, 375, 400, 425, 450, 475, 500, 530, 560, 600, 630, 670, 710, 750, 800, 850, 900, 950,
];
/// A mode with next to no stiffness has a period so long that no wave matters to it. The range ignores one that is
/// over this many times the shortest period.
const LONGEST_RESONANCE: f64 = 30.0;

/// From the shortest period that the panels resolve to about three times the longest natural one. The natural
/// periods are among them, so that no peak is missed.
pub fn default(shortest: f64, natural: &NaturalPeriods) -> Vec<f64> {
    let resonances = [natural.heave, natural.roll, natural.pitch].into_iter().flatten();
    let resonances: Vec<f64> = resonances
        .map(|natural| rounded(natural.period, 3))
        .filter(|period| (shortest..LONGEST_RESONANCE * shortest).contains(period))
        .collect();
    let longest = resonances.iter().copied().fold(1.5 * shortest, f64::max);
    let decade = shortest.log10().floor() as i32;
    let mut periods: Vec<f64> = (decade..decade + 4)
        .flat_map(|decade| PREFERRED.map(|number| rounded(f64::from(number) * 10f64.powi(decade - 2), 3)))
        .enumerate()
        // Past the last resonance the curves are smooth, so they need half as many points.
        .filter(|&(index, period)| period <= 1.3 * longest || index % 2 == 0)
        .map(|(_, period)| period)
        .filter(|period| (shortest..=3.0 * longest).contains(period))
        .chain(resonances)
        .collect();
    periods.sort_by(f64::total_cmp);
    periods.dedup();
    periods
}
