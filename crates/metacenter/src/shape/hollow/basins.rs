//! Finds where a closed surface would hold water. A cell is a triangle in 3D, and an edge in 2D.
//!
//! Let the water rise. The surface below it falls into connected pieces, and one that encloses negative
//! volume is a pocket. It spills when it joins a piece that is outside. Its rim is then the ridge from which
//! water runs down into it.

use crate::math::order::{sort_by_number, sort_few};
use crate::shape::cut::Below;
use crate::shape::form::polygon::{clip_edge, edges};
use glam::DVec3;

pub(crate) struct Basin {
    /// Indices of the cells that line it.
    pub cells: Vec<usize>,
    /// What it holds before it spills; `None` for a sealed void.
    pub holds: Option<f64>,
    /// That of its lowest point, and that at which it spills.
    pub heights: [f64; 2],
}

pub(crate) struct Surface<'a, const N: usize> {
    pub points: &'a [DVec3],
    pub cells: &'a [[u32; N]],
    up: DVec3,
    heights: Vec<f64>,
    /// The cells at vertex `v` are `around[starts[v]..starts[v + 1]]`.
    starts: Vec<usize>,
    around: Vec<u32>,
    /// Heights closer than this are equal: a deck that is level to a file's rounding holds no puddles.
    tolerance: f64,
}

/// A pocket at the level at which it spills.
struct Spill {
    /// Those below that level.
    vertices: Vec<u32>,
    holds: f64,
    heights: [f64; 2],
}

/// A pocket this many times as deep as the tolerance is kept however little it holds, for it may be a vent or a hatch.
const LEAST_DEPTH: f64 = 200.0;

#[derive(Default)]
struct Piece {
    vertices: Vec<u32>,
    lowest: f64,
    /// What it enclosed when that was last measured.
    volume: f64,
    is_outside: bool,
}

fn root(parents: &mut [u32], mut vertex: u32) -> u32 {
    while parents[vertex as usize] != vertex {
        parents[vertex as usize] = parents[parents[vertex as usize] as usize];
        vertex = parents[vertex as usize];
    }
    vertex
}

impl<'a, const N: usize> Surface<'a, N> {
    pub fn new(points: &'a [DVec3], cells: &'a [[u32; N]], up: DVec3, size: f64) -> Self {
        let mut starts = vec![0; points.len() + 1];
        cells.iter().flatten().for_each(|&vertex| starts[vertex as usize] += 1);
        (1..starts.len()).for_each(|vertex| starts[vertex] += starts[vertex - 1]);
        let mut around = vec![0; N * cells.len()];
        for (cell, &vertex) in
            (0..).zip(cells).flat_map(|(cell, corners)| corners.iter().map(move |vertex| (cell, vertex)))
        {
            starts[vertex as usize] -= 1;
            around[starts[vertex as usize]] = cell;
        }
        Self {
            points,
            cells,
            up,
            heights: points.iter().map(|point| up.dot(*point)).collect(),
            starts,
            around,
            tolerance: 1e-6 * size,
        }
    }

    fn cells_at(&self, vertex: u32) -> impl Iterator<Item = usize> {
        self.around[self.starts[vertex as usize]..self.starts[vertex as usize + 1]]
            .iter()
            .map(|&cell| cell as usize)
    }

    fn neighbors(&self, vertex: u32) -> impl Iterator<Item = u32> {
        self.cells_at(vertex).flat_map(|cell| self.cells[cell]).filter(move |&other| other != vertex)
    }

    fn height(&self, vertex: u32) -> f64 {
        self.heights[vertex as usize]
    }

    fn corners(&self, cell: usize) -> [DVec3; N] {
        self.cells[cell].map(|vertex| self.points[vertex as usize])
    }

    /// Outward, and as long as the area.
    fn normal(corners: &[DVec3]) -> DVec3 {
        match *corners {
            [a, b, c] => 0.5 * (b - a).cross(c - a),
            _ => (corners[1] - corners[0]).cross(DVec3::Z),
        }
    }

    /// The signed volume between a cell's wet part and the level, for each metre of thickness in 2D.
    fn column(&self, cell: usize, level: f64) -> f64 {
        let (corners, below) = (self.corners(cell), Below { up: self.up, level });
        let under = |wet: &[DVec3]| {
            -self.up.dot(Self::normal(wet)) * wet.iter().map(|&point| below.depth(point)).sum::<f64>()
                / N as f64
        };
        if corners.iter().all(|&corner| below.depth(corner) > 0.0) {
            return under(&corners);
        }
        let wet: Vec<DVec3> = edges(&corners)
            .take(if N == 2 { 1 } else { 3 })
            .filter_map(|edge| clip_edge(edge, &below))
            .flatten()
            .collect();
        match wet[..] {
            [] => 0.0,
            _ if N == 2 => under(&wet),
            _ => wet[1..].windows(2).map(|pair| under(&[wet[0], pair[0], pair[1]])).sum(),
        }
    }

    fn lowest_corner(&self, cell: usize) -> u32 {
        self.cells[cell]
            .into_iter()
            .min_by(|&a, &b| self.height(a).total_cmp(&self.height(b)).then(a.cmp(&b)))
            .unwrap_or(0)
    }

    fn volume(&self, vertices: &[u32], level: f64) -> f64 {
        let owned =
            |&vertex: &u32| self.cells_at(vertex).filter(move |&cell| self.lowest_corner(cell) == vertex);
        vertices.iter().flat_map(owned).map(|cell| self.column(cell, level)).sum()
    }

    /// Those that hold at least `least`, or have some depth.
    pub fn basins(&self, least: f64) -> Vec<Basin> {
        let mut order: Vec<u32> =
            (0..self.points.len() as u32).filter(|&vertex| self.cells_at(vertex).next().is_some()).collect();
        sort_by_number(&mut order, |&vertex| self.height(vertex));
        let (spills, shells) = self.flood(&order, least);
        let top = order.last().map_or(0.0, |&vertex| self.height(vertex));
        let (voids, solids): (Vec<_>, Vec<_>) = shells
            .iter()
            .partition(|shell| shells.len() > 1 && self.volume(shell, top + self.tolerance) < 0.0);
        let cells_of = |shell: &[u32]| {
            shell
                .iter()
                .flat_map(|&vertex| self.cells_at(vertex).filter(move |&cell| self.cells[cell][0] == vertex))
                .collect::<Vec<_>>()
        };
        let mut basins: Vec<Basin> = self
            .linings(&order, &spills)
            .into_iter()
            .zip(&spills)
            .map(|(cells, spill)| Basin { cells, holds: Some(spill.holds), heights: spill.heights })
            .collect();
        let mut taken = vec![false; self.cells.len()];
        for void in voids {
            let cells = cells_of(void);
            cells.iter().for_each(|&cell| taken[cell] = true);
            basins.push(Basin { cells, holds: None, heights: [0.0; 2] });
        }
        basins.retain(|basin| basin.holds.is_none() || basin.cells.first().is_some_and(|&cell| !taken[cell]));
        basins.iter().flat_map(|basin| &basin.cells).for_each(|&cell| taken[cell] = true);
        // A loose part that stands in a basin displaces no water of its own.
        for shell in solids.into_iter().skip(1).take(256) {
            let (cells, foot, volume) =
                (cells_of(shell), self.foot_of(shell), self.volume(shell, top + self.tolerance));
            // One that dwarfs the basin, like a deckhouse inside a low bulwark, is mostly above its rim.
            let fits = |basin: &Basin| {
                basin.holds.is_none_or(|holds| volume < holds) && !cells.iter().any(|&cell| taken[cell])
            };
            if let Some(basin) = basins.iter_mut().find(|basin| fits(basin) && self.lies_in(foot, basin)) {
                basin.cells.extend(cells);
            }
        }
        basins
    }

    /// Just inside a shell, near its lowest point.
    fn foot_of(&self, shell: &[u32]) -> DVec3 {
        let middle =
            shell.iter().map(|&vertex| self.points[vertex as usize]).sum::<DVec3>() / shell.len() as f64;
        let lowest = shell.iter().min_by(|&&a, &&b| self.height(a).total_cmp(&self.height(b)));
        lowest.map_or(middle, |&vertex| self.points[vertex as usize].lerp(middle, 0.01))
    }

    /// Whether the lining fills more than half of the view from a point, as it does from below its rim.
    fn lies_in(&self, point: DVec3, basin: &Basin) -> bool {
        let angle =
            |&cell: &usize| match self.corners(cell).map(|corner| (corner - point).normalize_or_zero())[..] {
                [a, b, c] => libm::atan2(a.dot(b.cross(c)), 1.0 + a.dot(b) + b.dot(c) + c.dot(a)),
                ref ends => libm::atan2(ends[0].cross(ends[1]).z, ends[0].dot(ends[1])),
            };
        basin.cells.iter().map(angle).sum::<f64>() < -std::f64::consts::PI
    }

    /// The pockets; and each shell's vertices, lowest shell first.
    fn flood(&self, order: &[u32], least: f64) -> (Vec<Spill>, Vec<Vec<u32>>) {
        let mut parents: Vec<u32> = vec![u32::MAX; self.points.len()];
        let (mut pieces, mut spills) = (Vec::<Option<Box<Piece>>>::new(), Vec::new());
        pieces.resize_with(self.points.len(), || None);
        for &vertex in order {
            let (level, mut joined) = (self.height(vertex), None);
            for other in self.neighbors(vertex) {
                if parents[other as usize] == u32::MAX {
                    continue;
                }
                let other = root(&mut parents, other);
                let first = *joined.get_or_insert(other);
                if first != other
                    && let Some((a, b)) = pieces[first as usize].take().zip(pieces[other as usize].take())
                {
                    parents[other as usize] = first;
                    pieces[first as usize] = Some(self.merge([*a, *b], level, least, &mut spills).into());
                }
            }
            parents[vertex as usize] = joined.unwrap_or(vertex);
            let new = || Piece { lowest: level, is_outside: vertex == order[0], ..Piece::default() };
            pieces[parents[vertex as usize] as usize]
                .get_or_insert_with(|| new().into())
                .vertices
                .push(vertex);
        }
        let mut shells: Vec<_> = pieces.into_iter().flatten().collect();
        sort_by_number(&mut shells, |shell| shell.lowest);
        (spills, shells.into_iter().map(|shell| shell.vertices).collect())
    }

    fn merge(&self, mut pair: [Piece; 2], level: f64, least: f64, spills: &mut Vec<Spill>) -> Piece {
        sort_few(&mut pair, |piece| piece.vertices.len());
        let [mut small, mut large] = pair;
        if small.lowest.max(large.lowest) < level - self.tolerance {
            let measure = |piece: &mut Piece| {
                piece.volume =
                    if piece.is_outside { f64::INFINITY } else { self.volume(&piece.vertices, level) }
            };
            measure(&mut small);
            // A volume only grows as the water rises, so one that already decides need not be measured again.
            if large.is_outside || large.volume.abs() <= small.volume.abs() {
                measure(&mut large);
            }
            // Something that hangs into a pocket joins it without making it spill.
            if small.volume + large.volume > 0.0 {
                let pocket = if small.volume < large.volume { &small } else { &large };
                let (holds, depth) = (-pocket.volume, level - pocket.lowest);
                if holds >= least || holds > 0.0 && depth > LEAST_DEPTH * self.tolerance {
                    let below_spill = pocket
                        .vertices
                        .iter()
                        .copied()
                        .filter(|&vertex| self.height(vertex) < level - self.tolerance);
                    spills.push(Spill {
                        vertices: below_spill.collect(),
                        holds,
                        heights: [pocket.lowest, level],
                    });
                    large.is_outside = true;
                }
            }
        }
        large.vertices.append(&mut small.vertices);
        let (lowest, volume) = (small.lowest.min(large.lowest), small.volume + large.volume);
        Piece { lowest, volume, is_outside: small.is_outside || large.is_outside, ..large }
    }

    /// The cells from which water runs into each pocket. A level top drains outward, so a thick wall's rim is its
    /// inner edge.
    fn linings(&self, order: &[u32], spills: &[Spill]) -> Vec<Vec<usize>> {
        let mut linings = vec![Vec::new(); spills.len()];
        if spills.is_empty() {
            return linings;
        }
        let mut drains: Vec<Option<usize>> = vec![None; self.points.len()];
        spills.iter().enumerate().for_each(|(pocket, spill)| {
            spill.vertices.iter().for_each(|&vertex| drains[vertex as usize] = Some(pocket))
        });
        let is_seed: Vec<bool> = drains.iter().map(Option::is_some).collect();
        // Only a neighbour of a vertex that drains into a pocket can drain there too.
        let mut is_near = is_seed.clone();
        for &vertex in order {
            if !is_near[vertex as usize] {
                continue;
            }
            let drop = |other: u32| self.height(vertex) - self.height(other);
            let slope =
                |other: u32| drop(other) / self.points[vertex as usize].distance(self.points[other as usize]);
            let steepest = self
                .neighbors(vertex)
                .filter(|&other| drop(other) > self.tolerance)
                .max_by(|&a, &b| slope(a).total_cmp(&slope(b)));
            if !is_seed[vertex as usize] {
                drains[vertex as usize] = steepest.and_then(|other| drains[other as usize]);
            }
            if drains[vertex as usize].is_some() {
                self.neighbors(vertex).for_each(|other| is_near[other as usize] = true);
            }
        }
        for (cell, corners) in
            self.cells.iter().enumerate().filter(|(_, corners)| is_near[corners[0] as usize])
        {
            let lowest = self.lowest_corner(cell) as usize;
            let Some(pocket) = drains[lowest] else { continue };
            let is_steep = || self.up.dot(Self::normal(&self.corners(cell)).normalize_or_zero()) < 0.7;
            if is_seed[lowest]
                || corners.iter().all(|&vertex| drains[vertex as usize] == Some(pocket))
                || is_steep()
            {
                linings[pocket].push(cell);
            }
        }
        linings
    }
}
