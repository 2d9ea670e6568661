//! Cuts a hull into the cross sections that planing needs. The axes are the ship's: x forward, y to port and z up.

use super::facets::{Facet, vector_area};
use crate::law::planing::{HEIGHTS, Station, Strips};
use crate::math::Vector;
use crate::shape::bounds::Bounds;
use crate::shape::cut::Below;
use crate::shape::form::polygon::{crossing, edges};
use arrayvec::ArrayVec;
use glam::DVec3;

const STATIONS: usize = 32;

/// A straight piece of a section's outline.
struct Side {
    ends: [DVec3; 2],
    looks_down: bool,
}

/// For one hull, whose waterline at rest is at `level`.
pub(super) fn cut_stations(skin: &[Facet], level: f64) -> Strips {
    let bounds = Bounds::of(skin.iter().flatten().copied());
    let spacing = bounds.size().x / STATIONS as f64;
    let mut outlines: [Vec<Side>; STATIONS] = Default::default();
    for &facet in skin {
        let (reach, area) = (Bounds::of(facet), vector_area(facet));
        let [first, last] = [reach.max.x, reach.min.x].map(|x| ((bounds.max.x - x) / spacing) as usize);
        for (index, outline) in outlines.iter_mut().enumerate().take(last + 1).skip(first) {
            let plane = Below { up: DVec3::X, level: bounds.max.x - (index as f64 + 0.5) * spacing };
            let ends: ArrayVec<DVec3, 3> = edges(&facet).filter_map(|edge| crossing(edge, &plane)).collect();
            if let [from, to] = ends[..] {
                outline.push(Side { ends: [from, to], looks_down: area.z < 0.0 });
            }
        }
    }
    let corners = |outline: &Vec<Side>| Bounds::of(outline.iter().flat_map(|side| side.ends));
    let sections: Vec<_> = outlines.iter().map(|outline| (outline, corners(outline))).collect();
    let sections: Vec<_> = sections.into_iter().filter(|(_, bounds)| bounds.size().z > 0.0).collect();
    // The tables stop short of a mast or a tall cabin, which would leave few rows for the bottom.
    let tallest = bounds.size().y.max(3.0 * (level - bounds.min.z));
    let station = |(index, &(outline, own)): (usize, &(&Vec<Side>, Bounds))| {
        let [ahead, astern] =
            [index.saturating_sub(1), (index + 1).min(sections.len() - 1)].map(|at| sections[at].1.min);
        let (slope, height) =
            (libm::atan2(ahead.z - astern.z, ahead.x - astern.x), own.size().z.min(tallest));
        let (table, middle) = table(outline, own.min.z, height);
        let keel = Vector::new(own.min.x, middle, own.min.z);
        Station::new(keel, slope, deadrise(outline, own.min.z + height), height, table)
    };
    let stations: Vec<Station> = sections.iter().enumerate().map(station).collect();
    let mut wet_breadths =
        stations.iter().rev().map(|station| 2.0 * station.wet_half_breadth(level - station.keel.z));
    let transom_breadth = wet_breadths.find(|&breadth| breadth > 0.0).unwrap_or(0.0);
    Strips { stations, spacing, stern: bounds.min.x, transom_breadth }
}

/// The mean slope of the underside across its breadth, below the height `top`.
fn deadrise(outline: &[Side], top: f64) -> f64 {
    let (mut sum, mut breadth) = (0.0, 0.0);
    for Side { ends: [from, to], .. } in outline.iter().filter(|side| side.looks_down) {
        let run = (*to - *from).abs();
        if from.z.min(to.z) < top {
            (sum, breadth) = (sum + libm::atan2(run.z, run.y) * run.y, breadth + run.y);
        }
    }
    if breadth > 0.0 { sum / breadth } else { 0.0 }
}

/// The area and the greatest half breadth so far at even heights over the keel, and the y of the section's middle.
fn table(outline: &[Side], keel: f64, height: f64) -> ([[f64; 2]; HEIGHTS], f64) {
    let (step, mut rows) = (height / (HEIGHTS - 1) as f64, [[f64::MAX, f64::MIN]; HEIGHTS]);
    let mut widen = |row: usize, y: f64| {
        if let Some([least, most]) = rows.get_mut(row) {
            (*least, *most) = (least.min(y), most.max(y));
        }
    };
    let row_above = |point: DVec3| ((point.z - keel) / step - 1e-6).ceil() as usize;
    for &Side { ends: [from, to], .. } in outline {
        let [low, high] = if from.z < to.z { [from, to] } else { [to, from] };
        // A corner counts in the row above it, so that a chine between two rows is not cut off.
        [low, high].into_iter().for_each(|corner| widen(row_above(corner), corner.y));
        for row in row_above(low)..row_above(high).min(HEIGHTS) {
            let share = (keel + row as f64 * step - low.z) / (high.z - low.z);
            widen(row, low.y + (high.y - low.y) * share.max(0.0));
        }
    }
    let (mut table, mut below) = ([[0.0; 2]; HEIGHTS], None);
    let (mut area, mut greatest, mut middle) = (0.0, -1.0, 0.0);
    for (entry, [least, most]) in table.iter_mut().zip(rows) {
        let half = (0.5 * most - 0.5 * least).max(0.0);
        area += below.replace(half).map_or(0.0, |below| (below + half) * step);
        if half > greatest {
            (greatest, middle) = (half, 0.5 * (least + most));
        }
        *entry = [area, greatest];
    }
    (table, middle)
}
