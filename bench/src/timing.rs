use crate::Measured;
use anyhow::Result;
use std::time::{Duration, Instant};

/// Seconds for one call of each side. The sides take turns, so both meet the same machine, and each
/// keeps its quickest round, which is the one least disturbed.
pub fn race(mut ours: impl FnMut(), mut baseline: impl FnMut()) -> Result<Measured> {
    race_timed(|| Ok(time(&mut ours)), || Ok(time(&mut baseline)))
}

/// The same for sides that time themselves.
pub fn race_timed(
    mut ours: impl FnMut() -> Result<f64>,
    mut baseline: impl FnMut() -> Result<f64>,
) -> Result<Measured> {
    let (start, mut rounds) = (Instant::now(), 0);
    let mut best = Measured { ours: f64::MAX, baseline: f64::MAX };
    while rounds < 3 || start.elapsed() < Duration::from_secs(2) {
        best = Measured { ours: best.ours.min(ours()?), baseline: best.baseline.min(baseline()?) };
        rounds += 1;
    }
    Ok(best)
}

pub fn time(work: impl FnOnce()) -> f64 {
    let start = Instant::now();
    work();
    start.elapsed().as_secs_f64()
}

impl Measured {
    pub fn each_of(self, count: usize) -> Self {
        Self { ours: self.ours / count as f64, baseline: self.baseline / count as f64 }
    }
}

pub fn seconds(value: f64) -> String {
    match value {
        ..1e-6 => format!("{:.0} ns", value * 1e9),
        ..1e-3 => format!("{:.2} µs", value * 1e6),
        ..1.0 => format!("{:.1} ms", value * 1e3),
        _ => format!("{value:.2} s"),
    }
}
