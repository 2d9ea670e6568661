//! The visible paths of a drawing, flattened and placed on the page.

use std::rc::Rc;

use i_overlay::core::fill_rule::FillRule;
use kurbo::{Affine, PathEl, Point};
use usvg::tiny_skia_path::{self, PathSegment};
use usvg::{ClipPath, Color, Group, Node, Transform};

use super::region::{Region, Ring, area, bounds, filled, intersection};
use crate::read::{Place, ReadError, Result, limits};

/// Curves are flattened to within this share of their size.
const FLATNESS: f64 = 1e-5;

/// Something that encloses an area.
pub struct Figure {
    /// A fill is already clipped. An outline is not, since its nesting is decided first.
    pub region: Region,
    pub paint: Paint,
    pub is_stroked: bool,
    pub clip: Clip,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Paint {
    /// A gradient or a pattern has no one colour.
    Fill(Option<Color>),
    Outline,
}

/// A path that does not close by itself.
pub struct Line {
    pub points: Ring,
    pub clip: Clip,
    /// The index of the figure that it makes alone, since SVG fills open paths too.
    pub figure: Option<usize>,
}

/// `None` where clipping would cut nothing off.
pub type Clip = Option<Rc<Region>>;

pub fn is_white(color: Color) -> bool {
    color.red.min(color.green).min(color.blue) >= 250
}

pub fn clipped(region: Region, clip: &Clip) -> Region {
    match clip {
        Some(clip) => intersection(&region, clip),
        None => region,
    }
}

pub fn gather(
    tree: &usvg::Tree,
    page: Affine,
    warnings: &mut Vec<String>,
) -> Result<(Vec<Figure>, Vec<Line>)> {
    let mut found = Found::default();
    found.group(tree.root(), page, &None)?;
    if found.has_mask {
        warnings.push("the drawing has a mask, which was ignored, so what it hides is counted".into());
    }
    Ok((found.figures, found.lines))
}

#[derive(Default)]
struct Found {
    figures: Vec<Figure>,
    lines: Vec<Line>,
    has_mask: bool,
    points: usize,
    clip_points: usize,
}

impl Found {
    fn group(&mut self, group: &Group, place: Affine, clip: &Clip) -> Result<()> {
        if group.opacity().get() == 0.0 {
            return Ok(());
        }
        self.has_mask |= group.mask().is_some();
        let place = place * affine(group.transform());
        let clip = match group.clip_path() {
            Some(path) => Some(Rc::new(clipped(self.clip_region(path, place)?, clip))),
            None => clip.clone(),
        };
        group.children().iter().try_for_each(|node| match node {
            Node::Group(inner) => self.group(inner, place, &clip),
            Node::Path(path) if path.is_visible() => self.path(path, place, &clip),
            _ => Ok(()),
        })
    }

    fn clip_region(&mut self, path: &ClipPath, place: Affine) -> Result<Region> {
        let mut inner = Self { clip_points: self.clip_points, ..Self::default() };
        inner.group(path.root(), place * affine(path.transform()), &None)?;
        self.clip_points = limits::CLIP_POINTS.check(inner.clip_points + inner.points)?;
        let region = inner.figures.into_iter().flat_map(|figure| figure.region).collect();
        Ok(match path.clip_path() {
            Some(further) => intersection(&region, &self.clip_region(further, place)?),
            None => region,
        })
    }

    fn path(&mut self, path: &usvg::Path, place: Affine, clip: &Clip) -> Result<()> {
        let fill = path.fill().filter(|fill| fill.opacity().get() > 0.0);
        let is_stroked = path.stroke().is_some_and(|stroke| stroke.opacity().get() > 0.0);
        if fill.is_none() && !is_stroked {
            return Ok(());
        }
        let runs = self.flattened(path.data(), place)?;
        let clip = self.cutting(clip, &runs)?;
        let is_closed = |run: &Ring| run.len() > 3 && run.first() == run.last();
        let Some(fill) = fill else {
            for run in runs {
                if is_closed(&run) {
                    self.figures.push(Figure::outline(run, clip.clone()));
                } else {
                    self.lines.push(Line { points: run, clip: clip.clone(), figure: None });
                }
            }
            return Ok(());
        };
        let rule = if fill.rule() == usvg::FillRule::EvenOdd { FillRule::EvenOdd } else { FillRule::NonZero };
        let region = if runs.iter().any(|run| run.len() > 2) { filled(&runs, rule) } else { Region::new() };
        let figure = (!region.is_empty()).then_some(self.figures.len());
        if figure.is_some() {
            let color = if let usvg::Paint::Color(color) = fill.paint() { Some(*color) } else { None };
            let region = clipped(region, &clip);
            self.figures.push(Figure { region, paint: Paint::Fill(color), is_stroked, clip: None });
        }
        // The default fill is black, so lines that were meant only to be stroked often have one.
        if (is_stroked || figure.is_none()) && !runs.iter().any(is_closed) {
            self.lines.extend(runs.into_iter().map(|points| Line { points, clip: clip.clone(), figure }));
        }
        Ok(())
    }

    /// Drops the usual clip, a rectangle round the page, and counts the work that any other will take.
    fn cutting(&mut self, clip: &Clip, runs: &[Ring]) -> Result<Clip> {
        let Some(region) = clip else { return Ok(None) };
        if let [ring] = &region[..]
            && ring.len() == 4
        {
            let ((low, high), inner) = (bounds(ring), bounds(runs.iter().flatten()));
            let is_box = area(region) >= (1.0 - 1e-9) * (high - low).element_product();
            if is_box && low.cmple(inner.0).all() && high.cmpge(inner.1).all() {
                return Ok(None);
            }
        }
        let points = region.iter().map(Vec::len).sum::<usize>().saturating_mul(runs.len());
        self.clip_points = limits::CLIP_POINTS.check(self.clip_points.saturating_add(points))?;
        Ok(clip.clone())
    }

    /// The subpaths. One that is closed ends with its first point.
    fn flattened(&mut self, path: &tiny_skia_path::Path, place: Affine) -> Result<Vec<Ring>> {
        let point = |point: tiny_skia_path::Point| Point::new(point.x.into(), point.y.into());
        let elements = path.segments().map(|segment| match segment {
            PathSegment::MoveTo(to) => PathEl::MoveTo(point(to)),
            PathSegment::LineTo(to) => PathEl::LineTo(point(to)),
            PathSegment::QuadTo(by, to) => PathEl::QuadTo(point(by), point(to)),
            PathSegment::CubicTo(first, second, to) => {
                PathEl::CurveTo(point(first), point(second), point(to))
            }
            PathSegment::Close => PathEl::ClosePath,
        });
        let mut runs: Vec<Ring> = Vec::new();
        let tolerance = FLATNESS * f64::from(path.bounds().width() + path.bounds().height());
        let placed = |point: Point| <(f64, f64)>::from(place * point).into();
        kurbo::flatten(elements, tolerance.max(f64::MIN_POSITIVE), |element| {
            let (to, run) = match (element, runs.last_mut()) {
                _ if self.points > limits::OUTLINE_POINTS.most => return,
                (PathEl::MoveTo(to), _) => return runs.push(vec![placed(to)]),
                (PathEl::LineTo(to), Some(run)) => (placed(to), run),
                (_, Some(run)) => (run[0], run),
                _ => return,
            };
            if run.last() != Some(&to) {
                run.push(to);
                self.points += 1;
            }
        });
        limits::OUTLINE_POINTS.check(self.points)?;
        if !runs.iter().flatten().flatten().all(|x| x.abs() < 1e12) {
            return Err(ReadError::NotFinite { place: Place::item("a path") });
        }
        runs.retain(|run| run.len() > 1);
        Ok(runs)
    }
}

impl Figure {
    pub fn outline(ring: Ring, clip: Clip) -> Self {
        Self { region: filled(&[ring], FillRule::EvenOdd), paint: Paint::Outline, is_stroked: true, clip }
    }
}

fn affine(own: Transform) -> Affine {
    Affine::new([own.sx, own.ky, own.kx, own.sy, own.tx, own.ty].map(f64::from))
}
