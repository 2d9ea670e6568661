//! SVG: the union of the shapes that are filled or closed.

use super::OutlineFile;
use crate::read::{Place, ReadError, Result, limits};
use i_overlay::core::fill_rule::FillRule;
use i_overlay::float::simplify::SimplifyShape;
use kurbo::{Affine, PathEl, Point};
use usvg::tiny_skia_path::{self, PathSegment};
use usvg::{Group, Node, roxmltree};

/// Curves are flattened to within this share of their size.
const FLATNESS: f64 = 1e-5;
const METERS_PER_PIXEL: f64 = 0.0254 / 96.0;

type Rings = Vec<Vec<[f64; 2]>>;

pub fn read(text: &str) -> Result<OutlineFile> {
    let options = roxmltree::ParsingOptions { allow_dtd: true, nodes_limit: 1_000_000, ..Default::default() };
    // The parsers recurse, so the depth is measured first by one that does not.
    let (mut reader, mut depth) = (quick_xml::Reader::from_str(text), 0usize);
    while let Ok(event) = reader.read_event() {
        match event {
            quick_xml::events::Event::Start(_) => depth = limits::DEPTH.check(depth + 1)?,
            quick_xml::events::Event::End(_) => depth = depth.saturating_sub(1),
            quick_xml::events::Event::Eof => break,
            _ => {}
        }
    }
    let document = roxmltree::Document::parse_with_options(text.trim_start(), options)
        .map_err(|error| Place::Line(error.pos().row as usize).malformed(error))?;
    // A renderer draws a faulty path as far as the fault, which here would be a quiet guess.
    for (node, data) in document
        .descendants()
        .filter(|node| node.has_tag_name("path"))
        .filter_map(|node| Some((node, node.attribute("d")?)))
    {
        if let Some(error) = svgtypes::PathParser::from(data).find_map(|segment| segment.err()) {
            return Err(Place::Line(document.text_pos_at(node.range().start).row as usize)
                .malformed(format!("in its path data, {error}")));
        }
    }
    // Pictures that the drawing links to are never opened.
    let mut resolvers = usvg::Resolvers::default();
    resolvers.image_href.resolve_data = Box::new(|_, _, _, _| None);
    resolvers.image_href.resolve_string = Box::new(|_, _, _| None);
    let tree = usvg::Tree::from_xmltree(&document, &usvg::Options::default(), &resolvers)
        .map_err(|error| Place::item("the drawing").malformed(error))?;
    let width = document.root_element().attribute("width").unwrap_or_default().trim();
    let units = [("mm", 0.001), ("cm", 0.01), ("in", 0.0254), ("pt", 0.0254 / 72.0), ("pc", 0.0254 / 6.0)];
    let meters_per_unit = units.into_iter().find(|unit| width.ends_with(unit.0)).map(|unit| unit.1);
    let scale = meters_per_unit.map_or(1.0, |unit| METERS_PER_PIXEL / unit);
    // The page's lower left corner becomes the origin, with y up.
    let page =
        Affine::scale_non_uniform(scale, -scale) * Affine::translate((0.0, -f64::from(tree.size().height())));
    let mut rings = Rings::new();
    gather(tree.root(), page, &mut rings)?;
    if rings.is_empty() {
        return Err(ReadError::NoOutline {
            cure: "draw a closed or filled path, and turn any text into paths",
        });
    }
    Ok(OutlineFile { shape: crate::unite::filled(&rings)?, meters_per_unit, warnings: Vec::new() })
}

fn gather(group: &Group, place: Affine, all: &mut Rings) -> Result<()> {
    let own = group.transform();
    let place = place * Affine::new([own.sx, own.ky, own.kx, own.sy, own.tx, own.ty].map(f64::from));
    for node in group.children() {
        match node {
            Node::Group(inner) => gather(inner, place, all)?,
            Node::Path(path) if path.is_visible() => {
                let even_odd = path.fill().is_none_or(|fill| fill.rule() == usvg::FillRule::EvenOdd);
                let rings = flattened(path.data(), place, path.fill().is_some());
                limits::OUTLINE_POINTS.check(all.iter().chain(&rings).map(Vec::len).sum())?;
                if !rings.iter().flatten().flatten().all(|x| x.abs() < 1e12) {
                    return Err(ReadError::NotFinite { place: Place::item("a path") });
                }
                all.extend(
                    rings
                        .simplify_shape_as::<i64>(if even_odd {
                            FillRule::EvenOdd
                        } else {
                            FillRule::NonZero
                        })
                        .into_iter()
                        .flatten(),
                );
            }
            _ => {}
        }
    }
    Ok(())
}

fn flattened(path: &tiny_skia_path::Path, place: Affine, filled: bool) -> Rings {
    let point = |point: tiny_skia_path::Point| Point::new(point.x.into(), point.y.into());
    let elements = path.segments().map(|segment| match segment {
        PathSegment::MoveTo(to) => PathEl::MoveTo(point(to)),
        PathSegment::LineTo(to) => PathEl::LineTo(point(to)),
        PathSegment::QuadTo(by, to) => PathEl::QuadTo(point(by), point(to)),
        PathSegment::CubicTo(first, second, to) => PathEl::CurveTo(point(first), point(second), point(to)),
        PathSegment::Close => PathEl::ClosePath,
    });
    let mut rings: Vec<Vec<Point>> = Vec::new();
    let tolerance = FLATNESS * f64::from(path.bounds().width() + path.bounds().height());
    kurbo::flatten(elements, tolerance.max(f64::MIN_POSITIVE), |element| match (element, rings.last_mut()) {
        (PathEl::MoveTo(to), _) => rings.push(vec![to]),
        (PathEl::LineTo(to), Some(ring)) => ring.push(to),
        (_, Some(ring)) => ring.push(ring[0]),
        _ => {}
    });
    rings.retain(|ring| ring.len() > 2 && (filled || ring.first() == ring.last()));
    rings
        .into_iter()
        .map(|ring| ring.into_iter().map(|point| place * point).map(|point| [point.x, point.y]).collect())
        .collect()
}
