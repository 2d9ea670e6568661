//! Small plots of our lines over other people's points.

use crate::shell::root;
use anyhow::Result;

const COLORS: [&str; 3] = ["#1f78b4", "#e6820e", "#2e9e5b"];
const INK: &str = "#1c2733";
const GREY: &str = "#66737f";
const WIDTH: f64 = 760.0;
const HEIGHT: f64 = 240.0;

pub struct Plot {
    pub title: String,
    pub across: &'static str,
    pub lines: Vec<(&'static str, Vec<[f64; 2]>)>,
    pub points: Vec<[f64; 2]>,
}

fn text([x, y]: [f64; 2], anchor: &str, color: &str, words: &str) -> String {
    format!("<text x=\"{x:.0}\" y=\"{y:.0}\" text-anchor=\"{anchor}\" fill=\"{color}\">{words}</text>\n")
}

fn line(points: impl IntoIterator<Item = [f64; 2]>, color: &str) -> String {
    let points: String = points.into_iter().map(|[x, y]| format!("{x:.1},{y:.1} ")).collect();
    format!("<polyline points=\"{points}\" fill=\"none\" stroke=\"{color}\" stroke-width=\"1.5\"/>\n")
}

/// Round values, from `low` to `high`.
fn ticks([low, high]: [f64; 2]) -> impl Iterator<Item = f64> {
    let power = 10_f64.powf(((high - low) / 6.0).log10().floor());
    let step = [1.0, 2.0, 5.0].map(|digit| digit * power).into_iter().find(|step| (high - low) / step <= 6.0);
    let step = step.unwrap_or(10.0 * power);
    ((low / step).ceil() as i32..=(high / step + 1e-9).floor() as i32)
        .map(move |index| f64::from(index) * step)
}

impl Plot {
    fn drawn(&self, [left, top]: [f64; 2], width: f64) -> String {
        let all = || self.lines.iter().flat_map(|line| &line.1).chain(&self.points);
        let [xs, ys] = [(0, f64::MAX), (1, 0.0)].map(|(axis, start)| {
            all().fold([start, f64::MIN], |[low, high], point| [low.min(point[axis]), high.max(point[axis])])
        });
        let place = |[x, y]: [f64; 2]| {
            let share = |value: f64, [low, high]: [f64; 2]| (value - low) / (high - low);
            [left + 45.0 + (width - 65.0) * share(x, xs), top + 195.0 - 150.0 * share(y, ys)]
        };
        let mut svg = text([left + 45.0, top + 24.0], "start", INK, &self.title);
        for tick in ticks(ys) {
            let [x, y] = place([xs[0], tick]);
            svg += &(line([[x, y], place([xs[1], tick])], "#e6eaee")
                + &text([x - 6.0, y + 4.0], "end", GREY, &(tick as f32).to_string()));
        }
        svg.extend(ticks(xs).map(|tick| {
            text([place([tick, 0.0])[0], top + 212.0], "middle", GREY, &(tick as f32).to_string())
        }));
        svg += &text([left + 12.0 + 0.5 * width, top + 230.0], "middle", GREY, self.across);
        svg.extend(
            self.lines
                .iter()
                .zip(COLORS)
                .map(|((_, points), color)| line(points.iter().copied().map(place), color)),
        );
        let dot =
            |[x, y]: [f64; 2]| format!("<circle cx=\"{x:.1}\" cy=\"{y:.1}\" r=\"2\" fill=\"{INK}\"/>\n");
        svg + &self.points.iter().copied().map(place).map(dot).collect::<String>()
    }
}

/// Writes plots in rows, under one legend. `source` says whose the points are.
pub fn save(name: &str, plots: &[Plot], columns: usize, source: &str) -> Result<()> {
    let (width, height) = (WIDTH / columns as f64, 24.0 + HEIGHT * plots.len().div_ceil(columns) as f64);
    let mut svg = format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" viewBox=\"0 0 {WIDTH} {height}\" width=\"{WIDTH}\" font-family=\"sans-serif\" \
        font-size=\"12\">\n<rect width=\"{WIDTH}\" height=\"{height}\" fill=\"#fff\"/>\n"
    );
    for (index, ((legend, _), color)) in
        plots.iter().take(1).flat_map(|plot| &plot.lines).zip(COLORS).enumerate()
    {
        svg += &text([45.0 + 130.0 * index as f64, 20.0], "start", color, &format!("— {legend}"));
    }
    svg += &text([WIDTH - 20.0, 20.0], "end", INK, &format!("• {source}"));
    for (index, plot) in plots.iter().enumerate() {
        svg +=
            &plot.drawn([width * (index % columns) as f64, 24.0 + HEIGHT * (index / columns) as f64], width);
    }
    Ok(std::fs::write(root().join("docs/images").join(name), svg + "</svg>\n")?)
}
