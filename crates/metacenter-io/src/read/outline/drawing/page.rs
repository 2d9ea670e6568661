//! The size and the unit of a drawing's page.

use glam::DVec2;
use kurbo::Affine;
use usvg::roxmltree::{Document, Node};

use crate::read::{Result, outline::units::meters_per, xml::place};

const METERS_PER_PIXEL: f64 = 0.0254 / 96.0;
const SIDES: [&str; 2] = ["width", "height"];

pub struct Page {
    pub meters_per_unit: Option<f64>,
    /// The drawing with its size put in terms that usvg knows, if it was not.
    pub rewritten: Option<String>,
    view_box: Option<DVec2>,
    /// Without a size, usvg fits the page to the drawing.
    is_declared: bool,
}

/// A side of the page.
enum Side {
    /// It is missing, or a share of the window.
    Free,
    /// In pixels or the size of a font.
    Screen,
    Real {
        length: f64,
        meters_per_unit: f64,
        is_standard: bool,
    },
}

impl Page {
    pub fn of(document: &Document) -> Result<Self> {
        let root = document.root_element();
        let sides = [side(root, SIDES[0])?, side(root, SIDES[1])?];
        let unit = |side: &Side| {
            if let Side::Real { meters_per_unit, .. } = side { Some(*meters_per_unit) } else { None }
        };
        let meters_per_unit = sides.iter().find_map(unit);
        let view_box = root.attribute("viewBox").and_then(|text| text.parse::<svgtypes::ViewBox>().ok());

        // Beside a real length, usvg would take a percentage for pixels, and shrink the drawing to fit them.
        let mut edits = Vec::new();
        let text = document.input_text();
        let after_name = root.attributes().next().map_or(0, |first| first.range().start);
        for (name, side) in SIDES.into_iter().zip(&sides) {
            let written = root.attribute_node(name).map(|attribute| attribute.range());
            match *side {
                Side::Free if meters_per_unit.is_some() => {
                    edits.extend(written.map(|range| (range, String::new())))
                }
                Side::Real { length, meters_per_unit, is_standard: false } => {
                    let millimeters = length * meters_per_unit * 1000.0;
                    edits.push((
                        written.unwrap_or(after_name..after_name),
                        format!("{name}='{millimeters}mm' "),
                    ));
                }
                _ => {}
            }
        }
        edits.sort_by_key(|(range, _)| std::cmp::Reverse((range.start, range.end)));
        let rewritten = (!edits.is_empty()).then(|| {
            let mut text = text.to_owned();
            edits.into_iter().for_each(|(range, with)| text.replace_range(range, &with));
            text
        });
        Ok(Self {
            meters_per_unit,
            rewritten,
            view_box: view_box.map(|view| DVec2::new(view.w, view.h)),
            is_declared: view_box.is_some() || !sides.iter().any(|side| matches!(side, Side::Free)),
        })
    }

    fn units_per_pixel(&self) -> f64 {
        self.meters_per_unit.map_or(1.0, |unit| METERS_PER_PIXEL / unit)
    }

    /// From pixels to the file's unit. The page's lower left corner becomes the origin, with y up.
    pub fn transform(&self, tree: &usvg::Tree) -> Affine {
        let scale = self.units_per_pixel();
        Affine::scale_non_uniform(scale, -scale) * Affine::translate((0.0, -f64::from(tree.size().height())))
    }

    /// Of the part of the page that the view box fills, in the file's unit.
    pub fn size(&self, tree: &usvg::Tree) -> Option<DVec2> {
        let page =
            DVec2::new(tree.size().width().into(), tree.size().height().into()) * self.units_per_pixel();
        self.is_declared.then(|| self.view_box.map_or(page, |view| view * (page / view).min_element()))
    }
}

fn side(root: Node, name: &str) -> Result<Side> {
    let declarations = root.attribute("style").unwrap_or_default().split(';');
    let styled = declarations.filter_map(|rule| rule.split_once(':')).find(|(key, _)| key.trim() == name);
    let written = root.attribute(name);
    let text = written.or(styled.map(|(_, value)| value)).unwrap_or_default().trim();
    let (number, unit) = text.split_at(text.trim_end_matches(|c: char| !c.is_ascii_digit()).len());
    let meters_per_unit = match unit.trim().to_lowercase().as_str() {
        "" | "." | "px" | "em" | "ex" if written.is_some() && !number.is_empty() => return Ok(Side::Screen),
        "%" | "vw" | "vh" | "rem" => return Ok(Side::Free),
        "pt" => Some(0.0254 / 72.0),
        "pc" => Some(0.0254 / 6.0),
        "q" => Some(0.00025),
        unit => meters_per(unit),
    };
    match (number.parse(), meters_per_unit) {
        (Ok(length), Some(meters_per_unit)) => {
            let is_standard = written == Some(text) && ["mm", "cm", "in", "pt", "pc"].contains(&unit);
            Ok(Side::Real { length, meters_per_unit, is_standard })
        }
        _ if written.is_none() || number.is_empty() => Ok(Side::Free),
        _ => Err(place(root).unexpected(&format!("a {name} such as 200mm, 2.5m or 8in"), text)),
    }
}
