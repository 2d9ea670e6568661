//! Loose lines and arcs, as CAD programs export them, joined end to end into outlines.

use std::collections::BTreeMap;

use glam::DVec2;
use rstar::{RTree, primitives::GeomWithData};

use super::figures::{Figure, Line};
use super::region::{Region, Ring, area, bounds, edges, rounding, signed_area};
use crate::edges::Sets;

/// The widest gap that is closed, and the widest that gives no warning, as shares of the size of all the lines.
const GAP: f64 = 5e-3;
const QUIET_GAP: f64 = 1e-3;

/// The lines that are in no outline, in connected groups.
pub struct Loose(Vec<Vec<Ring>>);

impl Loose {
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// A dimension line, or a short leader, is not worth one.
    pub fn warning(&self, material: &Region) -> Option<String> {
        let perimeter: f64 = material.iter().flat_map(|ring| edges(ring)).map(|[a, b]| a.distance(b)).sum();
        let loose: f64 = self.0.iter().flatten().map(|line| length(line)).sum();
        let sizeable = 0.01 * area(material);
        let could_enclose = |group: &Vec<Ring>| {
            let (low, high) = bounds(group.iter().flatten());
            (group.len() > 1 || group[0].len() > 2) && (high - low).element_product() > sizeable
        };
        (loose > 0.5 * perimeter || self.0.iter().any(could_enclose)).then(|| {
            "lines that close no outline were left out; if they belong to the section, join them end to end".into()
        })
    }
}

/// A line between two nodes, or the bridge over a gap.
struct Link {
    ends: [usize; 2],
    points: Ring,
    line: Option<usize>,
}

/// Adds the outlines that the lines make to `figures`.
pub fn close(lines: Vec<Line>, figures: &mut Vec<Figure>, warnings: &mut Vec<String>) -> Loose {
    let extent = bounds(lines.iter().flat_map(|line| &line.points));
    let size = extent.0.distance(extent.1);
    let (nodes, mut links) = joined(&lines, rounding(extent));
    drop_doubles(&mut links, rounding(extent));
    links.extend(bridges(&nodes, &links, GAP * size));
    drop_doubles(&mut links, rounding(extent));

    // Side 2i of link i leaves its first node, and side 2i + 1 its second.
    let mut leaving = vec![Vec::new(); nodes.len()];
    (0..2 * links.len()).for_each(|side| leaving[links[side / 2].ends[side % 2]].push(side));
    let is_loose = prune(&links, &mut leaving);
    if let Some(node) = leaving.iter().position(|sides| sides.len() > 2) {
        warnings.push(format!(
            "lines branch at ({:.4}, {:.4}), and the outermost loop that they make was taken as the outline",
            nodes[node][0], nodes[node][1]
        ));
    }
    let links_where =
        |loose: bool| links.iter().zip(&is_loose).filter(move |link| *link.1 == loose).map(|link| link.0);
    let gaps = links_where(false).filter(|link| link.line.is_none());
    let widest = gaps.map(|link| length(&link.points)).fold(0.0, f64::max);
    if widest > QUIET_GAP * size {
        warnings.push(format!(
            "gaps between lines were closed, the widest {:.2}% of their size",
            100.0 * widest / size
        ));
    }

    let mut faces = outer_faces(&links, leaving);
    for group in connected(links_where(false), nodes.len()) {
        let members: Vec<&Line> = group.iter().filter_map(|link| Some(&lines[link.line?])).collect();
        // One filled path is a figure already. As part of a longer outline, it was not meant to be filled by itself.
        if members.iter().all(|line| line.figure.is_some() && line.figure == members[0].figure) {
            continue;
        }
        members.iter().filter_map(|line| line.figure).for_each(|figure| figures[figure].region.clear());
        let clip = members.iter().find_map(|line| line.clip.clone());
        let rings = group.iter().filter_map(|link| faces.remove(&link.ends[0])).flatten();
        figures.extend(rings.map(|ring| Figure::outline(ring, clip.clone())));
    }
    let unfilled =
        links_where(true).filter(|link| link.line.is_some_and(|line| lines[line].figure.is_none()));
    let points = |group: Vec<&Link>| group.iter().map(|link| link.points.clone()).collect();
    Loose(connected(unfilled, nodes.len()).into_iter().map(points).collect())
}

fn connected<'a>(links: impl Iterator<Item = &'a Link> + Clone, nodes: usize) -> Vec<Vec<&'a Link>> {
    let (mut sets, mut groups) = (Sets::new(nodes), BTreeMap::<_, Vec<_>>::new());
    links.clone().for_each(|link| sets.join(link.ends[0] as u32, link.ends[1] as u32));
    links.for_each(|link| groups.entry(sets.root(link.ends[0] as u32).0).or_default().push(link));
    groups.into_values().collect()
}

fn length(points: &[[f64; 2]]) -> f64 {
    points.windows(2).map(|pair| DVec2::from(pair[0]).distance(pair[1].into())).sum()
}

fn index(points: impl Iterator<Item = (usize, [f64; 2])>) -> RTree<GeomWithData<[f64; 2], usize>> {
    RTree::bulk_load(points.map(|(number, point)| GeomWithData::new(point, number)).collect())
}

/// Ends that differ only by rounding become one node.
fn joined(lines: &[Line], tolerance: f64) -> (Vec<[f64; 2]>, Vec<Link>) {
    let ends: Ring =
        lines.iter().flat_map(|line| [line.points[0], line.points[line.points.len() - 1]]).collect();
    let (tree, mut nodes, mut node_of) =
        (index(ends.iter().copied().enumerate()), Vec::new(), vec![None; ends.len()]);
    for (end, &point) in ends.iter().enumerate() {
        if node_of[end].is_none() {
            for near in tree.locate_within_distance(point, tolerance * tolerance) {
                node_of[near.data].get_or_insert(nodes.len());
            }
            nodes.push(point);
        }
    }
    let link = |(number, line): (usize, &Line)| {
        let (ends, mut points) = ([node_of[2 * number]?, node_of[2 * number + 1]?], line.points.clone());
        (points[0], points[line.points.len() - 1]) = (nodes[ends[0]], nodes[ends[1]]);
        points.dedup();
        (ends[0] != ends[1] || points.len() > 3).then_some(Link { ends, points, line: Some(number) })
    };
    let links = lines.iter().enumerate().filter_map(link).collect();
    (nodes, links)
}

/// Two links between the same nodes are one line drawn twice, unless there is an area between them.
fn drop_doubles(links: &mut Vec<Link>, tolerance: f64) {
    for link in links.iter_mut() {
        if link.ends[0] > link.ends[1] || (link.ends[0] == link.ends[1] && signed_area(&link.points) < 0.0) {
            link.ends.reverse();
            link.points.reverse();
        }
    }
    let mut measured: Vec<(f64, Link)> =
        links.drain(..).map(|link| (signed_area(&link.points), link)).collect();
    measured.sort_by(|a, b| a.1.ends.cmp(&b.1.ends).then(a.0.total_cmp(&b.0)));
    measured
        .dedup_by(|a, b| a.1.ends == b.1.ends && (a.0 - b.0).abs() <= 20.0 * tolerance * length(&a.1.points));
    links.extend(measured.into_iter().map(|(_, link)| link));
}

/// From each free end to the nearest other free end, or failing that to the nearest node.
fn bridges(nodes: &[[f64; 2]], links: &[Link], widest: f64) -> Vec<Link> {
    let mut degrees = vec![0; nodes.len()];
    links.iter().flat_map(|link| link.ends).for_each(|node| degrees[node] += 1);
    let numbered = || nodes.iter().copied().enumerate();
    let free = index(numbered().filter(|&(node, _)| degrees[node] == 1));
    let shared = index(numbered().filter(|&(node, _)| degrees[node] > 1));
    let mut bridges = Vec::new();
    for (link, end) in links.iter().flat_map(|link| [(link, 0), (link, 1)]) {
        let (from, other_end) = (link.ends[end], link.ends[1 - end]);
        if degrees[from] != 1 {
            continue;
        }
        // This keeps a short line from closing on itself, or on those that continue it.
        let own_reach = widest.min(length(&link.points) / 3.0);
        let distance = |node: usize| DVec2::from(nodes[node]).distance(nodes[from].into());
        let mut nearest = free.nearest_neighbor_iter(nodes[from]).map(|found| found.data);
        let to = nearest.find(|&node| node != from && (node != other_end || distance(node) <= own_reach));
        let to = to.filter(|&node| distance(node) <= widest).or_else(|| {
            Some(shared.nearest_neighbor(nodes[from])?.data).filter(|&node| distance(node) <= own_reach)
        });
        bridges.extend(to.map(|to| Link {
            ends: [from, to],
            points: vec![nodes[from], nodes[to]],
            line: None,
        }));
    }
    bridges
}

/// Removes the links that lead nowhere from `leaving`, and returns which they are.
fn prune(links: &[Link], leaving: &mut [Vec<usize>]) -> Vec<bool> {
    let mut is_loose = vec![false; links.len()];
    let mut degrees: Vec<usize> = leaving.iter().map(Vec::len).collect();
    let mut free: Vec<usize> = (0..leaving.len()).filter(|&node| degrees[node] == 1).collect();
    while let Some(node) = free.pop() {
        let Some(&side) = leaving[node].iter().find(|&&side| !is_loose[side / 2]) else { continue };
        is_loose[side / 2] = true;
        let next = links[side / 2].ends[1 - side % 2];
        degrees[next] -= 1;
        if degrees[next] == 1 {
            free.push(next);
        }
    }
    leaving.iter_mut().for_each(|sides| sides.retain(|side| !is_loose[side / 2]));
    is_loose
}

/// The outside of each connected group, by the first node of one of its links. A walk that always takes the sharpest left turn goes
/// anticlockwise round each face inside a group, and clockwise round its outside.
fn outer_faces(links: &[Link], leaving: Vec<Vec<usize>>) -> BTreeMap<usize, Vec<Ring>> {
    let along = |side: usize| {
        let points = &links[side / 2].points;
        (0..points.len() - 1)
            .map(move |i| points[if side.is_multiple_of(2) { i } else { points.len() - 1 - i }])
    };
    let bearing = |side: usize| {
        let points = &links[side / 2].points;
        let (from, to) = if side.is_multiple_of(2) { (0, 1) } else { (points.len() - 1, points.len() - 2) };
        libm::atan2(points[to][1] - points[from][1], points[to][0] - points[from][0])
    };
    let mut next = vec![None; 2 * links.len()];
    for mut sides in leaving {
        sides.sort_by(|&a, &b| bearing(a).total_cmp(&bearing(b)));
        for (i, &side) in sides.iter().enumerate() {
            next[sides[(i + 1) % sides.len()] ^ 1] = Some(side);
        }
    }
    let mut faces = BTreeMap::<_, Vec<_>>::new();
    for first in 0..next.len() {
        let (mut side, mut ring) = (first, Ring::new());
        while let Some(following) = next[side].take() {
            ring.extend(along(side));
            side = following;
        }
        if signed_area(&ring) < 0.0 {
            faces.entry(links[first / 2].ends[0]).or_default().push(ring);
        }
    }
    faces
}
