//! The rectangles that are the page's background or its frame, and no part of the section.

use glam::DVec2;
use usvg::Color;

use super::figures::{Figure, Paint, is_white};
use super::region::{Ring, bounds, signed_area};

// Shares of the page's width and height.
/// A background spans the page.
const BACKGROUND: f64 = 0.98;
/// A frame leaves a margin.
const FRAME: f64 = 0.88;
/// A smaller rectangle is surely a part.
const DOUBTFUL: f64 = 0.75;

/// A figure on less than this share of the page is a mark on the section, and not the section.
const MARK: f64 = 0.02;

/// Removes them, unless nothing else is drawn, and returns the colour of the paper.
pub fn remove(figures: &mut Vec<Figure>, page: Option<DVec2>, warnings: &mut Vec<String>) -> Color {
    figures.retain(|figure| !figure.region.is_empty());
    let mut paper = Color::white();
    let Some(page) = page else { return paper };
    let span = |figure: &Figure| figure.region.iter().map(|ring| span(ring, page)).fold(f64::MAX, f64::min);
    let is_frame = |figure: &Figure| figure.paint == Paint::Outline || figure.region.len() > 1;
    let is_backdrop = |figure: &Figure| span(figure) >= if is_frame(figure) { FRAME } else { BACKGROUND };
    let area = |figure: &Figure| figure.region.iter().map(|ring| signed_area(ring).abs()).fold(0.0, f64::max);
    let is_mark = |figure: &Figure| area(figure) < MARK * page.element_product();
    let is_painted =
        |figure: &Figure| matches!(figure.paint, Paint::Fill(color) if !color.is_some_and(is_white));
    let is_marked_section =
        figures.iter().any(|figure| is_backdrop(figure) && !is_frame(figure) && is_painted(figure))
            && figures.iter().all(|figure| is_backdrop(figure) || is_mark(figure));
    if is_marked_section && !figures.iter().all(is_backdrop) {
        warnings.push("a rectangle that fills the page was counted, since all else is small; delete it if it is a background".into());
    }
    if is_marked_section || figures.iter().all(is_backdrop) {
        // The section itself fills the page. Only white behind it, which adds nothing, can be told from it.
        let is_blank = |figure: &Figure| matches!(figure.paint, Paint::Fill(Some(color)) if is_white(color) && !figure.is_stroked);
        let first = figures.iter().position(|figure| !is_blank(figure)).unwrap_or(0);
        figures.drain(..first);
        return paper;
    }
    let (backdrops, rest): (Vec<_>, Vec<_>) = figures.drain(..).partition(is_backdrop);
    *figures = rest;
    for backdrop in backdrops.iter().filter(|backdrop| !is_frame(backdrop)) {
        if let Paint::Fill(Some(color)) = backdrop.paint {
            paper = color;
        }
    }
    // Round a large figure of another colour it is surely a backdrop. Round blanks and outlines it may be a box with holes.
    let stands_out = |figure: &Figure| match figure.paint {
        Paint::Fill(color) => !color.is_some_and(|color| is_white(color) || color == paper),
        Paint::Outline => false,
    };
    let is_plain_white = |figure: &Figure| {
        !figure.is_stroked && matches!(figure.paint, Paint::Fill(Some(color)) if is_white(color))
    };
    let is_large = |figure: &Figure| area(figure) > 5.0 * MARK * page.element_product();
    if !backdrops.iter().all(is_plain_white)
        && !figures.iter().any(|figure| stands_out(figure) && is_large(figure))
    {
        warnings.push(
            "a rectangle that fills the page was taken as its background or frame; \
             if it is the section's outline, make the page larger"
                .into(),
        );
    } else if figures.len() > 1
        && figures.iter().any(|figure| span(figure) >= DOUBTFUL && (is_frame(figure) || stands_out(figure)))
    {
        warnings.push(
            "a rectangle that nearly fills the page was counted; delete it if it is a background or a frame"
                .into(),
        );
    }
    paper
}

/// The lesser of the shares of the page's width and height that a ring spans, or zero if it is no rectangle.
fn span(ring: &Ring, page: DVec2) -> f64 {
    let (low, high) = bounds(ring);
    // Its corners may be a little rounded.
    let is_rectangle = signed_area(ring).abs() >= 0.99 * (high - low).element_product();
    if is_rectangle { ((high - low) / page).min_element() } else { 0.0 }
}
