//! Pictures and pages.

pub mod afloat;
pub mod arrangement;
pub mod chart;
pub mod html;
mod labels;
mod raster;
mod silhouette;
pub mod terminal;

use svg::Document;
use svg::node::element::{Line, Rectangle, Text};

const INK: &str = "#1c2733";
const FAINT: &str = "#66737f";
const WATER: &str = "#1f78b4";
const ALERT: &str = "#c2410c";
const WIDTH: f64 = 760.0;

fn canvas(height: f64) -> Document {
    let document =
        Document::new().set("viewBox", (0, 0, WIDTH, height)).set("width", WIDTH).set("height", height);
    let paper = Rectangle::new().set("width", WIDTH).set("height", height).set("fill", "#fff");
    document
        .set("font-family", "system-ui, 'Segoe UI', Helvetica, Arial, sans-serif")
        .set("font-size", 12)
        .add(paper)
}

fn rounded(value: f64) -> f64 {
    (value * 100.0).round() / 100.0
}

/// `anchor` is `start`, `middle` or `end`. The library escapes the text; XML has no place for controls.
fn label(text: &str, [x, y]: [f64; 2], anchor: &str, color: &str) -> Text {
    Text::new(text.replace(char::is_control, " "))
        .set("x", rounded(x))
        .set("y", rounded(y))
        .set("text-anchor", anchor)
        .set("fill", color)
}

fn line([x1, y1]: [f64; 2], [x2, y2]: [f64; 2], color: &str) -> Line {
    Line::new()
        .set("x1", rounded(x1))
        .set("y1", rounded(y1))
        .set("x2", rounded(x2))
        .set("y2", rounded(y2))
        .set("stroke", color)
}

fn path_through(points: impl IntoIterator<Item = [f64; 2]>) -> String {
    format!("M{}", points.into_iter().map(|[x, y]| format!("{x:.1},{y:.1}")).collect::<Vec<_>>().join(" "))
}
