//! Line charts.

use super::labels::{Area, Layout, Place};
use super::{ALERT, FAINT, INK, WATER, WIDTH, canvas, label, line, path_through, rounded};
use crate::figures::significant;
use glam::DVec2;
use svg::node::element::{Circle, Group, Path, Rectangle};
use svg::{Document, Node};

pub const COLORS: [&str; 8] =
    [WATER, "#e6820e", "#2a9d58", "#c0392b", "#7d5bbe", "#8c6d4f", "#d763a8", "#5d6b78"];
const LEFT: f64 = 70.0;
const RIGHT: f64 = WIDTH - 24.0;
const DOT_RADIUS: f64 = 3.5;
/// Between a label and what it names.
const GAP: f64 = 6.0;

pub struct Series {
    /// Empty for a line that needs no legend.
    pub name: String,
    pub points: Vec<[f64; 2]>,
}

/// A shaded area, with a short name in its middle.
pub struct Patch {
    pub name: &'static str,
    pub outline: Vec<[f64; 2]>,
}

#[derive(Default)]
pub struct Chart {
    pub x_title: String,
    pub y_title: String,
    pub series: Vec<Series>,
    pub marks: Vec<([f64; 2], String)>,
    pub patches: Vec<Patch>,
    /// Whether it takes less height than usual.
    pub is_low: bool,
    /// Beyond this x, away from zero, the chart is shaded.
    pub limit: Option<(f64, String)>,
    /// Whether it is the other side of the limit that is shaded.
    pub shades_toward_zero: bool,
    /// Whether y includes zero.
    pub shows_zero: bool,
    /// Whether x is in degrees, so that ticks suit those and y includes zero.
    pub is_angle: bool,
}

/// The least of 1, 2 and 5 times a power of ten that is at least `least`.
pub fn round_step(least: f64) -> f64 {
    let power = 10f64.powf(least.log10().floor());
    [1.0, 2.0, 5.0].into_iter().find(|step| step * power >= least * (1.0 - 1e-9)).unwrap_or(10.0) * power
}

pub fn ticks([low, high]: [f64; 2], step: f64) -> impl Iterator<Item = f64> {
    ((low / step - 1e-6).ceil() as i64..=(high / step + 1e-6).floor() as i64)
        .map(move |index| index as f64 * step)
}

impl Chart {
    pub fn new(x_title: &str, y_title: &str, series: Vec<Series>) -> Self {
        Self { x_title: x_title.to_owned(), y_title: y_title.to_owned(), series, ..Self::default() }
    }

    pub fn range(&self, axis: usize) -> [f64; 2] {
        let values = self.series.iter().flat_map(|series| &series.points);
        let values = values.chain(self.marks.iter().map(|mark| &mark.0)).map(|point| point[axis]);
        let [low, high] = values
            .chain(((self.is_angle || self.shows_zero) && axis == 1).then_some(0.0))
            .fold([f64::MAX, f64::MIN], |[low, high], at| [low.min(at), high.max(at)]);
        let least = (1e-3 * high.abs()).max(if self.is_angle { 1e-4 } else { 1e-3 });
        if high - low >= least { [low, high] } else { [low - least, high + least] }
    }

    pub fn x_step(&self, count: f64) -> f64 {
        let least = (self.range(0)[1] - self.range(0)[0]) / count;
        let angle = [10.0, 15.0, 30.0, 45.0, 90.0].into_iter().find(|&step| step >= least && least > 5.0);
        angle.filter(|_| self.is_angle).unwrap_or_else(|| round_step(least))
    }

    /// 1 if the chart is shaded to the right of its limit, and −1 if to the left.
    fn shaded_side(&self, limit: f64) -> f64 {
        if (limit < 0.0) == self.shades_toward_zero { 1.0 } else { -1.0 }
    }

    fn height(&self) -> f64 {
        if self.is_low { 150.0 } else { 290.0 }
    }

    fn draw(&self, top: f64) -> Group {
        let ([left, right], [low, high], bottom) = (self.range(0), self.range(1), top + self.height() - 52.0);
        // A mark near the bottom needs room for its label under it.
        let has_low_mark = self.marks.iter().any(|([_, y], _)| *y < 0.0 && *y < low + 0.07 * (high - low));
        let [low, high] =
            [low - if has_low_mark { 0.12 } else { 0.05 } * (high - low), high + 0.12 * (high - low)];
        let x = |value: f64| LEFT + (RIGHT - LEFT) * (value - left) / (right - left);
        let y = |value: f64| bottom + (top - bottom) * (value - low) / (high - low);
        let mut group = Group::new();
        let limit = self.limit.as_ref().filter(|limit| (left..=right).contains(&limit.0));
        if let Some((limit, _)) = limit {
            let (from, to) =
                if self.shaded_side(*limit) < 0.0 { (LEFT, x(*limit)) } else { (x(*limit), RIGHT) };
            group.append(
                Rectangle::new()
                    .set("x", rounded(from))
                    .set("y", top)
                    .set("width", rounded(to - from))
                    .set("height", bottom - top)
                    .set("fill", "#fdf1e8"),
            );
            group.append(line([x(*limit), top], [x(*limit), bottom], ALERT).set("stroke-dasharray", "4 3"));
        }
        for tick in ticks([left, right], self.x_step(12.0)) {
            group.append(line([x(tick), top], [x(tick), bottom], "#e6eaee"));
            group.append(label(&significant(tick), [x(tick), bottom + 16.0], "middle", FAINT));
        }
        for tick in ticks([low, high], round_step((high - low) / if self.is_low { 4.0 } else { 7.0 })) {
            group.append(line(
                [LEFT, y(tick)],
                [RIGHT, y(tick)],
                if tick == 0.0 { FAINT } else { "#e6eaee" },
            ));
            group.append(label(&significant(tick), [LEFT - 8.0, y(tick) + 4.0], "end", FAINT));
        }
        group.append(label(&self.x_title, [0.5 * (LEFT + RIGHT), bottom + 35.0], "middle", INK));
        group.append(
            label(&self.y_title, [-0.5 * (top + bottom), 18.0], "middle", INK)
                .set("transform", "rotate(-90)"),
        );
        for Patch { name, outline } in &self.patches {
            let corners: Vec<[f64; 2]> = outline.iter().map(|point| [x(point[0]), y(point[1])]).collect();
            let edges = || {
                corners
                    .iter()
                    .zip(corners.iter().cycle().skip(1))
                    .map(|(&a, &b)| (DVec2::from(a), DVec2::from(b)))
            };
            let area: f64 = edges().map(|(a, b)| a.perp_dot(b)).sum();
            let middle =
                (edges().map(|(a, b)| (a + b) * a.perp_dot(b)).sum::<DVec2>() / (3.0 * area)).to_array();
            if area.abs() < 1.0 {
                continue;
            }
            group.append(
                Path::new()
                    .set("d", path_through(corners) + "Z")
                    .set("fill", WATER)
                    .set("fill-opacity", 0.15),
            );
            group
                .append(label(name, [middle[0], middle[1] + 4.0], "middle", INK).set("font-style", "italic"));
        }
        for (series, color) in self.series.iter().zip(COLORS.iter().cycle()) {
            let path = Path::new()
                .set("d", path_through(series.points.iter().map(|point| [x(point[0]), y(point[1])])));
            group.append(
                path.set("fill", "none")
                    .set("stroke", *color)
                    .set("stroke-width", 1.8)
                    .set("stroke-linejoin", "round"),
            );
        }
        if !self.marks.is_empty() || limit.is_some() {
            let frame = Area { min: DVec2::new(LEFT, top), max: DVec2::new(WIDTH, bottom) };
            self.annotate(&mut group, frame, limit, |point| [x(point[0]), y(point[1])]);
        }
        group
    }

    /// Draws the marks, and labels them and the limit. `pixel` places a point of the chart.
    fn annotate(
        &self,
        group: &mut Group,
        frame: Area,
        limit: Option<&(f64, String)>,
        pixel: impl Fn(&[f64; 2]) -> [f64; 2],
    ) {
        let mut layout = Layout::new(frame);
        for series in &self.series {
            layout.add_line(&series.points.iter().map(&pixel).collect::<Vec<_>>());
        }
        let level = pixel(&[0.0; 2])[1];
        layout.add_line(&[[LEFT, level], [RIGHT, level]]);
        let limit =
            limit.map(|(limit, text)| (pixel(&[*limit, 0.0])[0], GAP * self.shaded_side(*limit), text));
        if let Some((x, ..)) = limit {
            layout.add_line(&[[x, frame.min.y], [x, frame.max.y]]);
        }
        for [x, y] in self.marks.iter().map(|(point, _)| pixel(point)) {
            layout.add_dot([x, y], DOT_RADIUS);
            let dot = Circle::new().set("cx", rounded(x)).set("cy", rounded(y));
            group.append(dot.set("r", DOT_RADIUS).set("fill", INK));
        }
        for (point, text) in &self.marks {
            let [x, y] = pixel(point);
            // Above it and below it, and then a line further out.
            let around = [-8.0, 17.0, -22.0, 31.0]
                .map(|down| [GAP, -GAP].map(|gap| Place::beside([x, y + down], gap)));
            let place = layout.take(text, around[0][0], around.into_iter().flatten());
            group.append(label(text, place.at, place.anchor(), INK));
        }
        if let Some((x, gap, text)) = limit {
            // It can go anywhere along its line, so it goes last, and on the shaded side if there is room.
            let place =
                |down: f64, gap| Place::beside([x, frame.min.y + down * (frame.max.y - frame.min.y)], gap);
            let downs = [0.7, 0.8, 0.6, 0.9, 0.5, 0.4, 0.3, 0.2, 0.1];
            let others = [gap, -gap].into_iter().flat_map(|gap| downs.map(|down| place(down, gap)));
            let place = layout.take(text, place(downs[0], gap), others);
            group.append(label(text, place.at, place.anchor(), ALERT));
        }
    }
}

/// Charts one above another, under a title and the first one's legend.
pub fn document(title: &str, charts: &[Chart]) -> Document {
    let names: Vec<&str> =
        charts[0].series.iter().map(|series| series.name.as_str()).filter(|name| !name.is_empty()).collect();
    let legend = if title.is_empty() { 10.0 } else { 42.0 };
    let top = legend + 20.0 * names.len().div_ceil(4) as f64;
    let mut document = canvas(top + charts.iter().map(Chart::height).sum::<f64>())
        .add(label(title, [LEFT, 24.0], "start", INK).set("font-size", 15).set("font-weight", 600));
    for (index, (name, color)) in names.iter().zip(COLORS.iter().cycle()).enumerate() {
        let (x, y) = (LEFT + 166.0 * (index % 4) as f64, legend + 4.0 + 20.0 * (index / 4) as f64);
        document.append(line([x, y], [x + 16.0, y], color).set("stroke-width", 3));
        document.append(label(&name.chars().take(22).collect::<String>(), [x + 22.0, y + 4.0], "start", INK));
    }
    charts
        .iter()
        .fold((document, top), |(document, top), chart| (document.add(chart.draw(top)), top + chart.height()))
        .0
}
