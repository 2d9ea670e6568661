//! Outlines that are only stroked, as for a laser cutter: one inside another is a hole, and one inside that an island.

use std::cell::OnceCell;

use glam::DVec2;
use rstar::primitives::{GeomWithData, Line, Rectangle};
use rstar::{AABB, RTree};

use super::figures::{Figure, clipped};
use super::region::{Region, area, bounds, difference, edges, rounding};
use crate::read::{Result, limits};

/// Outlines that cross are united, and one that is drawn twice counts once.
pub fn enclosed(figures: Vec<Figure>) -> Result<Region> {
    let tolerance = rounding(bounds(figures.iter().flat_map(|figure| figure.region.iter().flatten())));
    let mut outlines: Vec<Outline> = figures.into_iter().map(Outline::new).collect();
    outlines.sort_by(|a, b| b.area.total_cmp(&a.area));
    let boxes = outlines.iter().enumerate().map(|(index, Outline { bounds: (low, high), .. })| {
        GeomWithData::new(
            Rectangle::from_corners((low - tolerance).to_array(), (high + tolerance).to_array()),
            index,
        )
    });
    let boxes = RTree::bulk_load(boxes.collect());
    let mut roles: Vec<Role> = Vec::new();
    for (index, outline) in outlines.iter().enumerate() {
        let (low, high) = outline.bounds;
        let mut around: Vec<usize> = boxes
            .locate_all_at_point(low.to_array())
            .map(|found| found.data)
            .filter(|&other| other < index && (outlines[other].bounds.1 + tolerance).cmpge(high).all())
            .filter(|&other| !matches!(roles[other], Role::Double))
            .collect();
        limits::DEPTH.check(around.len())?;
        around.sort_unstable();
        let parent = around.into_iter().rev().find(|&other| outlines[other].contains(outline, tolerance));
        let role = match parent.map(|parent| (&mut roles[parent], outlines[parent].area)) {
            Some((_, area)) if area - outline.area <= 4.0 * tolerance * (high - low).element_sum() => {
                Role::Double
            }
            Some((Role::Material { holes }, _)) => {
                holes.extend_from_slice(&outline.figure.region);
                Role::Hole
            }
            _ => Role::Material { holes: Region::new() },
        };
        roles.push(role);
    }
    let mut material = Region::new();
    for (Outline { figure, .. }, role) in outlines.into_iter().zip(roles) {
        if let Role::Material { holes } = role {
            let region = if holes.is_empty() { figure.region } else { difference(&figure.region, &holes) };
            material.extend(clipped(region, &figure.clip));
        }
    }
    Ok(material)
}

enum Role {
    Material { holes: Region },
    Hole,
    Double,
}

struct Outline {
    figure: Figure,
    area: f64,
    bounds: (DVec2, DVec2),
    edges: OnceCell<RTree<Line<[f64; 2]>>>,
}

impl Outline {
    fn new(figure: Figure) -> Self {
        let (area, bounds) = (area(&figure.region), bounds(figure.region.iter().flatten()));
        Self { figure, area, bounds, edges: OnceCell::new() }
    }

    fn all_edges(&self) -> impl Iterator<Item = [DVec2; 2]> {
        self.figure.region.iter().flat_map(|ring| edges(ring))
    }

    /// They may touch.
    fn contains(&self, inner: &Self, tolerance: f64) -> bool {
        let tree = self.edges.get_or_init(|| {
            RTree::bulk_load(self.all_edges().map(|[from, to]| Line::new(from.into(), to.into())).collect())
        });
        let near = |a: DVec2, b: DVec2| {
            let found = tree.locate_in_envelope_intersecting(AABB::from_corners(a.to_array(), b.to_array()));
            found.map(|line| [line.from, line.to].map(DVec2::from))
        };
        // Curves that touch are flattened apart, and cross by up to their flatness.
        let tolerance = tolerance + 2e-5 * (self.bounds.1 - self.bounds.0).element_sum();
        let straddles = |[from, to]: [DVec2; 2], ends: [DVec2; 2]| {
            let [a, b] = ends.map(|end| (to - from).normalize().perp_dot(end - from));
            a.min(b) < -tolerance && a.max(b) > tolerance
        };
        let is_inside = |point: DVec2| {
            let crosses = |&[from, to]: &[DVec2; 2]| {
                (from.y <= point.y) != (to.y <= point.y)
                    && ((to - from).perp_dot(point - from) > 0.0) == (to.y > from.y)
            };
            near(point, point.with_x(self.bounds.1.x)).filter(crosses).count() % 2 == 1
                || tree.locate_within_distance(point.into(), tolerance * tolerance).next().is_some()
        };
        inner.all_edges().all(|edge @ [from, to]| {
            is_inside(from.midpoint(to))
                && !near(from, to).any(|other| straddles(edge, other) && straddles(other, edge))
        })
    }
}
