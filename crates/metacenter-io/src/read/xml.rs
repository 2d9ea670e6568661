//! XML as a tree, for SVG and COLLADA.

use quick_xml::events::Event;
use usvg::roxmltree::{Document, Error, Node, ParsingOptions};

use super::{Place, Result, limits};

/// A node takes up to a hundred bytes of memory.
const MOST_NODES: u32 = 10_000_000;

pub fn parse(text: &str) -> Result<Document<'_>> {
    let text = text.trim_start().trim_end_matches(|c: char| c.is_whitespace() || "\0\x1a".contains(c));
    // The parsers recurse, so the depth is measured first by one that does not.
    let (mut reader, mut depth) = (quick_xml::Reader::from_str(text), 0usize);
    while let Ok(event) = reader.read_event() {
        match event {
            Event::Start(_) => depth = limits::DEPTH.check(depth + 1)?,
            Event::End(_) => depth = depth.saturating_sub(1),
            Event::Eof => break,
            _ => {}
        }
    }
    let options = ParsingOptions { allow_dtd: true, nodes_limit: MOST_NODES, ..Default::default() };
    Document::parse_with_options(text, options).map_err(|error| match error {
        Error::UnclosedRootNode | Error::UnexpectedEndOfStream => {
            Place::Line(text.lines().count()).cut_off("the closing tags")
        }
        _ => Place::Line(error.pos().row as usize).malformed(error),
    })
}

/// This counts the lines before the node, so it is for errors only.
pub fn place(node: Node) -> Place {
    Place::Line(node.document().text_pos_at(node.range().start).row as usize)
}
