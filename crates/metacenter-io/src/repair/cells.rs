//! Decides which side of each face is inside, from how the faces meet and not from how they are wound.
//!
//! Faces that are joined by plain edges make a *patch*. Where three or more patches meet, each pair of neighbours
//! around the edge faces one *cell* of space. Cells that enclose a volume are solid. A patch with a solid on one
//! side is skin; with a solid on both, an inner wall; and with none, a sheet.

use super::holes::Hole;
use super::shell::{Face, Shell, adopt_covered_caps};
use crate::edges::{Edges, Folds, HalfEdge, Sets, area_vector, center, corners};
use crate::weld::{Copies, Surface, Tally};
use glam::DVec3;

/// A sheet's cap is all but as large as the sheet. Even a tray 200 times as long as deep stays below this.
const SHEET: f64 = 0.97;
/// Faces that leave an edge within this angle of each other are in one plane.
const COPLANAR: f64 = 1e-4;

#[derive(Default)]
pub struct Sorted {
    /// Closed, wound outward, and the largest first.
    pub solids: Vec<Shell>,
    pub sheets: Tally,
    /// Where two solids each had a face of their own.
    pub walls: Tally,
}

struct Patch {
    faces: Vec<Face>,
    area: f64,
    /// The cell behind it, and the one in front.
    cells: [usize; 2],
}

struct Cell {
    /// Its patches, each with whether the cell is in front of it. One that it has on both sides is left out.
    patches: Vec<(usize, bool)>,
    /// Wound away from the cell.
    shell: Shell,
    is_solid: bool,
}

struct Complex<'a> {
    points: &'a [DVec3],
    up: DVec3,
    patches: Vec<Patch>,
    cells: Vec<Cell>,
}

pub fn sort(surface: &Surface, up: DVec3) -> Sorted {
    let edges = Edges::new(surface.points.len(), &surface.triangles);
    let (patches, alone) = patches(surface, &edges);
    let mut is_free = vec![false; surface.points.len()];
    edges
        .iter()
        .filter(|edge| edge.len() == 1)
        .flat_map(|edge| edge[0].ends)
        .for_each(|end| is_free[end as usize] = true);
    let mut complex = Complex::new(&surface.points, up, patches);
    complex.fill();
    complex.empty_voids();
    let mut sorted = Sorted::default();
    let unused = complex.take_solids(&mut sorted);
    // Parts that cross may have no order around the edges that they share, but each can still be closed alone.
    for (faces, is_attached) in
        alone.into_iter().map(|faces| (faces, false)).chain(unused.map(|faces| (faces, true)))
    {
        let mut shell = Shell::new(&surface.points, faces, up).outward();
        let is_tube = shell.holes.len() > 1 && !is_attached;
        if shell.has_volume() && (is_tube || shell.cap_area() <= SHEET * shell.area) {
            // Where other faces go on from every edge of a hole, the mesh was not open.
            shell.adopt_caps(|hole| {
                is_attached && !hole.corners.iter().any(|&corner| is_free[corner as usize])
            });
            sorted.solids.push(shell);
        } else {
            sorted.sheets.add(1, shell.place(&surface.points));
        }
    }
    sorted.solids.sort_by(|a, b| b.volume.total_cmp(&a.volume));
    let mut is_largest = true;
    for sail in
        sorted.solids.extract_if(.., |shell| !std::mem::take(&mut is_largest) && shell.is_like_a_sail(up))
    {
        sorted.sheets.add(1, sail.place(&surface.points));
    }
    if sorted.solids.len() > 1 {
        adopt_covered_caps(&surface.points, &mut sorted.solids, 1e-5 * surface.diagonal());
    }
    sorted
}

/// The patches that meet others, and the faces of each that does not.
fn patches(surface: &Surface, edges: &Edges) -> (Vec<Patch>, Vec<Vec<Face>>) {
    let Surface { points, triangles, copies, .. } = surface;
    let folds = Folds::new(points, triangles);
    let mut sets =
        Sets::of_faces(triangles.len(), edges.iter().filter(|edge| folds.is_smooth(edge, Folds::FLAT)));
    let groups = sets.groups();
    // The back of patch p is side 2p, and its front 2p + 1.
    let (mut sides, mut is_attached) = (Sets::new(2 * groups.len()), vec![false; groups.len()]);
    for edge in edges.iter().filter(|edge| edge.len() > 2) {
        let ends = sets.ends_at(edge);
        let placed = |half: HalfEdge| {
            let root = sets.root(half.face).0;
            let patch = groups.partition_point(|group| group[0] < root);
            // Moving each patch forward by its own amount gives those in one plane the same order on every edge.
            let nudge = COPLANAR * (patch + 1) as f64 / groups.len() as f64;
            (bearing(surface, half) + if half.forward { nudge } else { -nudge }, patch as u32, half.forward)
        };
        let mut fan: Vec<_> = ends.into_iter().map(placed).collect();
        fan.sort_by(|a, b| a.0.total_cmp(&b.0));
        for (before, after) in fan.iter().zip(fan.iter().cycle().skip(1)).filter(|_| fan.len() > 1) {
            sides.join(2 * before.1 + u32::from(before.2), 2 * after.1 + u32::from(!after.2));
            is_attached[before.1 as usize] = true;
        }
    }
    let (mut patches, mut alone) = (Vec::new(), Vec::new());
    for (index, group) in groups.iter().enumerate() {
        let face = |&face: &u32| {
            let given =
                Face { corners: triangles[face as usize], is_turned: false, copies: copies[face as usize] };
            given.turned_if(sets.root(face).1)
        };
        let faces: Vec<Face> = group.iter().map(face).collect();
        if is_attached[index] {
            let area = faces.iter().map(|face| area_vector(corners(points, face.corners)).length()).sum();
            let cells = [0, 1].map(|side| sides.root(2 * index as u32 + side).0 as usize);
            patches.push(Patch { faces, area, cells });
        } else {
            alone.push(faces);
        }
    }
    (patches, alone)
}

/// The angle about an edge at which a face leaves it. The front of a forward face looks toward greater angles.
fn bearing(surface: &Surface, half: HalfEdge) -> f64 {
    let [from, to] = half.ends.map(|end| surface.points[end as usize]);
    let into = center(&surface.points, surface.triangles[half.face as usize]) - from;
    let along = (to - from).normalize();
    let across = along.any_orthonormal_vector();
    into.dot(along.cross(across)).atan2(into.dot(across))
}

impl<'a> Complex<'a> {
    fn new(points: &'a [DVec3], up: DVec3, mut patches: Vec<Patch>) -> Self {
        let mut labels: Vec<usize> = patches.iter().flat_map(|patch| patch.cells).collect();
        labels.sort_unstable();
        labels.dedup();
        let mut members = vec![Vec::new(); labels.len()];
        for (index, patch) in patches.iter_mut().enumerate() {
            patch.cells = patch.cells.map(|label| labels.partition_point(|&other| other < label));
            if patch.cells[0] != patch.cells[1] {
                members[patch.cells[0]].push((index, false));
                members[patch.cells[1]].push((index, true));
            }
        }
        let mut complex = Self { points, up, patches, cells: Vec::new() };
        let cell = |patches: Vec<_>| Cell { shell: complex.shell(&patches), patches, is_solid: false };
        complex.cells = members.into_iter().map(cell).collect();
        complex
    }

    fn shell(&self, patches: &[(usize, bool)]) -> Shell {
        let faces = |&(patch, turned): &(usize, bool)| {
            self.patches[patch].faces.iter().map(move |face| face.turned_if(turned))
        };
        Shell::new(self.points, patches.iter().flat_map(faces).collect(), self.up)
    }

    /// Whether the cell on the other side of one of a cell's patches is solid.
    fn is_backed(&self, &(patch, in_front): &(usize, bool)) -> bool {
        self.cells[self.patches[patch].cells[usize::from(!in_front)]].is_solid
    }

    /// From the best closed cell on, takes each that has more skin of its own than it needs caps. So an open section
    /// beside a closed one is solid, and the space beside a fin is not.
    fn fill(&mut self) {
        let mut order: Vec<usize> = (0..self.cells.len()).collect();
        let openness = |cell: &usize| self.cells[*cell].shell.cap_area() / self.cells[*cell].shell.area;
        order.sort_by(|a, b| openness(a).total_cmp(&openness(b)));
        for index in order {
            let cell @ Cell { patches, shell, .. } = &self.cells[index];
            let own: f64 = patches
                .iter()
                .filter(|side| !self.is_backed(side))
                .map(|side| self.patches[side.0].area)
                .sum();
            // Walls on top of a solid are its bulwarks, unless it is only the double bottom of a boat that they make.
            let is_boat = self
                .depth_under(cell)
                .map(|depth| (shell.bounds.1 - shell.bounds.0).dot(self.up.abs()) > depth);
            self.cells[index].is_solid =
                shell.has_volume() && is_boat.unwrap_or(shell.cap_area() <= SHEET * own);
        }
        for index in 0..self.cells.len() {
            let Cell { patches, shell, .. } = &self.cells[index];
            let is_crack = shell.volume.abs() <= 1e-5 * shell.area.powf(1.5) && shell.holes.is_empty();
            self.cells[index].is_solid |= is_crack && patches.iter().all(|side| self.is_backed(side));
        }
    }

    /// If a cell is open above and has solid ones for most of its floor, how far down those reach.
    fn depth_under(&self, cell: &Cell) -> Option<f64> {
        let bottom = |shell: &Shell| shell.bounds.0.dot(self.up).min(shell.bounds.1.dot(self.up));
        let (mut floor, mut keel) = (0.0, f64::MAX);
        for &(patch, in_front) in cell.patches.iter().filter(|side| self.is_backed(side)) {
            let Patch { faces, cells, .. } = &self.patches[patch];
            let area: DVec3 = faces.iter().map(|face| area_vector(corners(self.points, face.corners))).sum();
            floor += area.dot(self.up) * if in_front { 1.0 } else { -1.0 };
            keel = keel.min(bottom(&self.cells[cells[usize::from(!in_front)]].shell));
        }
        let is_open_above =
            |hole: &Hole| cell.shell.is_deck(hole, self.up) && floor > 0.9 * hole.normal.dot(self.up);
        cell.shell.holes.iter().any(is_open_above).then(|| bottom(&cell.shell) - keel)
    }

    /// A cell among solid ones is air if the faces around it are theirs: single, and wound as they wind the rest.
    fn empty_voids(&mut self) {
        let outward = |cell: &Cell| cell.shell.outward_area(self.points, Copies::One);
        let custom = self.cells.iter().filter(|cell| cell.is_solid).map(outward).sum::<f64>().signum();
        let is_void = |cell: &Cell| {
            cell.patches.iter().all(|side| self.is_backed(side))
                && custom * outward(cell) < -0.5 * cell.shell.area
        };
        let voids: Vec<bool> = self.cells.iter().map(is_void).collect();
        self.cells.iter_mut().zip(voids).for_each(|(cell, is_void)| cell.is_solid &= !is_void);
    }

    /// Joins solid cells across their walls. Returns the faces of each patch that bounds none.
    fn take_solids(self, sorted: &mut Sorted) -> impl Iterator<Item = Vec<Face>> + use<> {
        let (mut bodies, mut unused) = (Sets::new(self.cells.len()), Vec::new());
        for Patch { faces, cells: [back, front], .. } in &self.patches {
            match [back, front].map(|&cell| self.cells[cell].is_solid) {
                _ if back == front => unused.push(faces.clone()),
                [false, false] => unused.push(faces.clone()),
                [true, true] => {
                    bodies.join(*back as u32, *front as u32);
                    let tally =
                        if faces[0].copies == Copies::One { &mut sorted.sheets } else { &mut sorted.walls };
                    tally.add(1, center(self.points, faces[0].corners));
                }
                _ => {}
            }
        }
        for body in bodies.groups().into_iter().filter(|body| self.cells[body[0] as usize].is_solid) {
            let sides = body.iter().flat_map(|&cell| &self.cells[cell as usize].patches);
            let skin: Vec<_> = sides.filter(|side| !self.is_backed(side)).copied().collect();
            sorted.solids.extend(Some(self.shell(&skin)).filter(Shell::has_volume));
        }
        unused.into_iter()
    }
}
