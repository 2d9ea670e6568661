//! A value of a scene that may change with time.

use anyhow::{Result, bail, ensure};
use metacenter_io::notation::section::{list, number, numbers};
use toml::de::DeValue;

/// Times and values. It is linear between them, and constant beyond.
#[derive(Clone)]
pub struct Schedule(Vec<[f64; 2]>);

impl Schedule {
    /// A number, or `[[time, value], …]`.
    pub fn read(value: &DeValue) -> Result<Self> {
        if !value.is_array() {
            return Ok(Self(vec![[0.0, number(value)?]]));
        }
        let points = list(value, |point| match numbers(point)?[..] {
            [time, value] => Ok([time, value]),
            _ => bail!("write a number, or pairs of a time and a value, such as [[0, 0], [5, 1]]"),
        })?;
        ensure!(!points.is_empty(), "the list is empty; give at least one [time, value]");
        ensure!(points.is_sorted_by_key(|point| point[0]), "its times must not go down");
        Ok(Self(points))
    }

    pub fn at(&self, time: f64) -> f64 {
        let next = self.0.partition_point(|point| point[0] <= time);
        let ([from, before], [to, after]) =
            (self.0[next.saturating_sub(1)], self.0[next.min(self.0.len() - 1)]);
        // Kept between its ends, which rounding could take past a limit.
        let between = || {
            (before + (after - before) * (time - from) / (to - from))
                .clamp(before.min(after), before.max(after))
        };
        if to > from { between() } else { before }
    }

    /// Its least and its greatest value.
    pub fn extremes(&self) -> [f64; 2] {
        self.0
            .iter()
            .fold([f64::MAX, f64::MIN], |[least, most], point| [least.min(point[1]), most.max(point[1])])
    }
}
