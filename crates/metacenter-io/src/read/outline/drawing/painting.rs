//! What a drawing's figures cover, when they are painted in order.

use usvg::Color;

use super::figures::{Figure, Paint, is_white};
use super::nesting;
use super::region::{Region, area, difference, union};
use crate::read::Result;

/// Figures in a row that are all ink, or all blank.
struct Layer {
    is_ink: bool,
    region: Region,
}

/// A blank figure, which is white or of the paper's colour, rubs out the ink under it.
pub fn material(figures: Vec<Figure>, paper: Color, warnings: &mut Vec<String>) -> Result<Region> {
    let color = |figure: &Figure| if let Paint::Fill(color) = figure.paint { color } else { None };
    // White is ink where it is the first thing on coloured paper, or all that there is.
    let first = figures.iter().find(|figure| figure.paint != Paint::Outline).and_then(color);
    let is_plain_white = |figure: &Figure| color(figure).is_some_and(is_white) && !figure.is_stroked;
    let white_is_ink =
        if is_white(paper) { figures.iter().all(is_plain_white) } else { first.is_some_and(is_white) };
    let all_are_paper = figures.iter().all(|figure| color(figure) == Some(paper) && !figure.is_stroked);
    let is_blank =
        |color: Color| if is_white(color) { !white_is_ink } else { color == paper && !all_are_paper };

    let (mut layers, mut outlines, mut unseen) = (Vec::<Layer>::new(), Vec::new(), Region::new());
    for figure in figures {
        let is_ink = !color(&figure).is_some_and(is_blank);
        match layers.last_mut() {
            _ if figure.paint == Paint::Outline => {}
            Some(last) if last.is_ink == is_ink => last.region.extend_from_slice(&figure.region),
            None if !is_ink && figure.is_stroked => {}
            None if !is_ink => unseen.extend_from_slice(&figure.region),
            _ => layers.push(Layer { is_ink, region: figure.region.clone() }),
        }
        if figure.paint == Paint::Outline || (!is_ink && figure.is_stroked) {
            outlines.push(figure);
        }
    }
    let (mut material, mut outlined) = (painted(&layers), nesting::enclosed(outlines)?);
    let mut rubbed_out = Region::new();
    if layers.len() > 1 {
        rubbed_out = difference(&all(&layers, true), &material);
        outlined = difference(&outlined, &rubbed_out);
    }
    material.extend(outlined);
    let material = union(&material);
    let share = |region: &Region| 100.0 * area(region) / area(&material);
    if share(&rubbed_out) > 0.01 {
        warnings.push(format!(
            "shapes in white or the background's colour were taken as holes in those under them, \
             and their area is {:.1}% of what is left",
            share(&rubbed_out)
        ));
    }
    // A blank figure that is not on ink may be a card behind the drawing, or a part of it that is meant to be white.
    unseen.extend(all(&layers, false));
    if !unseen.is_empty() && share(&difference(&unseen, &[&material[..], &rubbed_out].concat())) > 1.0 {
        warnings.push(
            "shapes in white or the background's colour were left out; give them a colour if they belong"
                .into(),
        );
    }
    Ok(material)
}

fn all(layers: &[Layer], is_ink: bool) -> Region {
    layers
        .iter()
        .filter(|layer| layer.is_ink == is_ink)
        .flat_map(|layer| layer.region.iter().cloned())
        .collect()
}

/// By halves, since rubbing out one layer at a time would take quadratic time.
fn painted(layers: &[Layer]) -> Region {
    if layers.len() < 2 {
        return all(layers, true);
    }
    let (under, over) = layers.split_at(layers.len() / 2);
    let mut ink = difference(&painted(under), &all(over, false));
    ink.extend(painted(over));
    ink
}
