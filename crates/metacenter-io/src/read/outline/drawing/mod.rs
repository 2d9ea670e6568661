//! SVG: the section that a drawing shows, without its background, frame and dimension lines.

mod background;
mod chains;
mod figures;
mod nesting;
mod page;
mod painting;
mod region;

use usvg::roxmltree::Document;

use super::OutlineFile;
use crate::read::{Place, ReadError, Result, xml};
use page::Page;

pub fn read(text: &str) -> Result<OutlineFile> {
    let document = xml::parse(text)?;
    check_paths(&document)?;
    let page = Page::of(&document)?;
    let tree = match &page.rewritten {
        Some(text) => tree(&xml::parse(text)?)?,
        None => tree(&document)?,
    };
    let mut warnings = Vec::new();
    let (mut figures, lines) = figures::gather(&tree, page.transform(&tree), &mut warnings)?;
    let loose = chains::close(lines, &mut figures, &mut warnings);
    let paper = background::remove(&mut figures, page.size(&tree), &mut warnings);
    let rings = painting::material(figures, paper, &mut warnings)?;
    if rings.is_empty() {
        return Err(ReadError::NoOutline {
            cure: if loose.is_empty() {
                "draw a closed or filled path, and turn any text into paths"
            } else {
                "join its lines end to end: they leave a gap, or meet away from their ends"
            },
        });
    }
    warnings.extend(loose.warning(&rings));
    Ok(OutlineFile { shape: crate::unite::filled(&rings)?, meters_per_unit: page.meters_per_unit, warnings })
}

/// A renderer draws a faulty path as far as the fault, which here would be a quiet guess.
fn check_paths(document: &Document) -> Result<()> {
    for node in document.descendants().filter(|node| node.has_tag_name("path")) {
        let mut segments = svgtypes::PathParser::from(node.attribute("d").unwrap_or_default());
        if let Some(error) = segments.find_map(|segment| segment.err()) {
            return Err(xml::place(node).malformed(format!("in its path data, {error}")));
        }
    }
    Ok(())
}

fn tree(document: &Document) -> Result<usvg::Tree> {
    // Pictures that the drawing links to are never opened.
    let mut resolvers = usvg::Resolvers::default();
    resolvers.image_href.resolve_data = Box::new(|_, _, _, _| None);
    resolvers.image_href.resolve_string = Box::new(|_, _, _| None);
    // Markers, such as arrowheads, would come out as ordinary paths.
    let style_sheet = Some("* { marker: none !important }".into());
    usvg::Tree::from_xmltree(document, &usvg::Options { style_sheet, ..usvg::Options::default() }, &resolvers)
        .map_err(|error| Place::item("the drawing").malformed(error))
}
