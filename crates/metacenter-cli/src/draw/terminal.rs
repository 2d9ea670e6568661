//! A chart in Braille characters, each of which has two dots across and four down.

use super::chart::{Chart, ticks};
use crate::figures::{decimals_for, fixed, significant};

const COLUMNS: usize = 61;
const ROWS: usize = 12;
const DOTS: [[u32; 2]; 4] = [[0x01, 0x08], [0x02, 0x10], [0x04, 0x20], [0x40, 0x80]];

/// Only its first line is drawn.
pub fn plot(chart: &Chart) -> String {
    let ([left, right], [low, high]) = (chart.range(0), chart.range(1));
    let across = |x: f64| ((x - left) / (right - left) * (2 * COLUMNS - 2) as f64).round() as usize;
    let down = |y: f64| ((high - y) / (high - low) * (4 * ROWS - 1) as f64).round() as usize;
    let mut cells = [[0; COLUMNS]; ROWS];
    for pair in chart.series.iter().take(1).flat_map(|series| series.points.windows(2)) {
        for share in (0..=8).map(|step| f64::from(step) / 8.0) {
            let [x, y] = [0, 1].map(|axis| pair[0][axis] + (pair[1][axis] - pair[0][axis]) * share);
            cells[down(y) / 4][across(x) / 2] |= DOTS[down(y) % 4][across(x) % 2];
        }
    }
    let limit = chart.limit.as_ref().filter(|limit| (left..=right).contains(&limit.0));
    let decimals = decimals_for(high.max(-low)).saturating_sub(2);
    let mut lines = vec![format!("  {}", chart.y_title)];
    for (row, dots) in cells.iter().enumerate() {
        let is_zero = row == down(0.0) / 4;
        let figure =
            [(is_zero, 0.0), (row == 0, high), (row == ROWS - 1, low)].into_iter().find(|entry| entry.0);
        let glyph = |(column, &dots): (usize, &u32)| match dots {
            0 if limit.is_some_and(|limit| across(limit.0) / 2 == column) => '┊',
            0 if is_zero => '─',
            0 => ' ',
            _ => char::from_u32(0x2800 + dots).unwrap_or('*'),
        };
        let (figure, edge) =
            figure.map_or((String::new(), '│'), |(_, value)| (fixed(value, decimals), '┤'));
        lines.push(
            format!("{figure:>9} {edge}{}", dots.iter().enumerate().map(glyph).collect::<String>())
                .trim_end()
                .to_owned(),
        );
    }
    let axis = ticks([left, right], chart.x_step(9.0)).fold(String::new(), |axis, tick| {
        let (text, used) = (format!("{}°", significant(tick)), axis.chars().count());
        format!(
            "{axis}{:>width$}",
            text,
            width = (12 + across(tick) / 2 + text.chars().count() / 2).saturating_sub(used)
        )
    });
    lines.push(axis);
    lines.extend(limit.map(|limit| format!("{:>12} {}", '┊', limit.1)));
    lines.join("\n")
}
