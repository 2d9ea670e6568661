//! Hollows that keep the water out: the inside of an open boat, and sealed voids.

mod basins;
mod capping;
mod opening;
mod seams;

use super::Shape;
use super::cut::Below;
use super::form::Form;
use super::geometry::Geometry;
use super::part::SIDES;
use crate::dimension::{Dimension, lower};
use glam::DVec3;
use std::sync::Arc;

/// A space that outside water cannot reach, or can only over a rim.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Hollow<D: Dimension> {
    /// What it holds when upright, in m³.
    pub volume: f64,
    /// Roughly its middle.
    pub center: D::Vector,
    /// Points along its rim, in order; none for a sealed void.
    pub rim: Vec<D::Vector>,
    /// Whether it is the whole inside of a single skin, which the shape counts as material: see
    /// [`Shape::with_rim`].
    pub is_inside_skin: bool,
    /// Whether it is deeper than its least width. That makes it an opening, however little it holds.
    #[doc(hidden)]
    pub is_vent: bool,
    /// Whether it is a shallow dip of under 0.5% of the material, which righting curves and motion ignore.
    #[doc(hidden)]
    pub is_puddle: bool,
    /// The coordinate along up of its floor, which a sump or a hatch in that floor does not lower. `None` for a
    /// sealed void, and for the inside of a skin.
    pub floor: Option<f64>,
}

#[derive(Clone, Copy)]
pub(crate) struct RimPoint {
    pub point: DVec3,
    /// Of the rim that it stands for.
    pub length: f64,
}

impl RimPoint {
    /// Both ends of a stretch of rim, and enough points between. In 2D the ends are one point.
    pub fn along(from: DVec3, to: DVec3, thickness: f64, size: f64) -> impl Iterator<Item = Self> {
        let steps = (from.distance(to) * 16.0 / size).ceil().clamp(1.0, 32.0);
        let length = if from == to { thickness } else { from.distance(to) } / (steps + 1.0);
        (0..=steps as u32).map(move |step| Self { point: from.lerp(to, f64::from(step) / steps), length })
    }
}

/// A hollow. One that is sealed has no rim.
pub(crate) struct Cavity {
    pub geometry: Arc<Geometry>,
    pub rim: Vec<RimPoint>,
    pub holds: f64,
    /// Whether the material itself stands for it, under a patched deck.
    pub is_patched: bool,
    pub is_vent: bool,
    /// Whether it is too small and shallow for its flooding to matter.
    pub is_puddle: bool,
}

impl Cavity {
    pub fn closed(geometry: Arc<Geometry>) -> Self {
        let holds = geometry.bulk.volume;
        Self { geometry, rim: Vec::new(), holds, is_patched: false, is_vent: false, is_puddle: false }
    }

    /// The centroid of what it holds.
    fn middle(&self, up: DVec3) -> DVec3 {
        let held = self.geometry.cut(&Below { up, level: self.freeboard(&Below { up, level: 0.0 }) });
        if held.volume > 0.0 { self.geometry.centroid(&held) } else { self.geometry.bulk.centroid() }
    }

    /// The height of the rim's lowest point above the water.
    #[inline]
    pub fn freeboard(&self, below: &Below) -> f64 {
        self.rim.iter().fold(f64::MAX, |least, at| least.min(-below.depth(at.point)))
    }
}

/// One bit for each cavity that has water in it.
pub(crate) type Flooded = u64;

pub(crate) struct Hollows {
    /// The puddles come last.
    pub open: Vec<Cavity>,
    /// Those of openings that are no cavities, and must still not go under.
    pub other_rims: Vec<RimPoint>,
    sealed: Vec<Cavity>,
    /// The material, for a hull that is modelled solid and is really a shell.
    solid: Cavity,
    /// What is displaced with every open hollow flooded, and with only the puddles.
    pub wet: Arc<Geometry>,
    pub dry: Arc<Geometry>,
}

impl Hollows {
    pub fn of(material: &Arc<Geometry>, up: DVec3, flooded: bool, rims: &[Vec<DVec3>]) -> Self {
        let mut hollows = Self {
            open: Vec::new(),
            other_rims: Vec::new(),
            sealed: Vec::new(),
            solid: Cavity::closed(material.clone()),
            wet: material.clone(),
            dry: material.clone(),
        };
        if let Some(found) = search(material, up) {
            hollows.sealed = found.sealed;
            hollows.wet = found.wet.map_or(hollows.wet, Arc::new);
            hollows.dry = found.dry.filter(|_| !flooded).map_or_else(|| hollows.wet.clone(), Arc::new);
            if !flooded {
                (hollows.open, hollows.other_rims) = (found.open, found.other_rims);
            }
        }
        if !rims.is_empty() && !flooded {
            let rim = rims
                .iter()
                .flat_map(|rim| super::form::polygon::edges(rim))
                .flat_map(|[from, to]| RimPoint::along(from, to, 0.0, material.size()))
                .collect();
            let mut skin = Cavity {
                geometry: material.clone(),
                rim,
                holds: 0.0,
                is_patched: true,
                is_vent: false,
                is_puddle: false,
            };
            skin.holds = material.cut(&Below { up, level: skin.freeboard(&Below { up, level: 0.0 }) }).volume;
            hollows.open.insert(0, skin);
        }
        hollows
    }

    /// The cavities whose rims are under.
    #[inline]
    pub fn under(&self, below: &Below) -> Flooded {
        self.open
            .iter()
            .enumerate()
            .map(|(index, cavity)| Flooded::from(cavity.freeboard(below) < 0.0) << index)
            .sum()
    }

    /// The cavities that are more than puddles.
    #[inline]
    pub fn holds(&self) -> &[Cavity] {
        &self.open[..self.open.partition_point(|cavity| !cavity.is_puddle)]
    }

    /// All that a leak could flood: the [holds](Self::holds), then the sealed voids, and last the material.
    pub fn floodable(&self) -> impl Iterator<Item = &Cavity> {
        self.holds().iter().chain(&self.sealed).chain([&self.solid])
    }

    /// The index in [`Self::floodable`] of the one nearest to a point, and of those the smallest. The material
    /// counts only if it `is_floodable`, and not if it already stands for the inside of a skin.
    pub fn nearest(&self, point: DVec3, is_floodable: bool) -> Option<usize> {
        let has_solid = is_floodable && !self.holds().iter().any(|cavity| cavity.is_patched);
        let count = self.holds().len() + self.sealed.len() + usize::from(has_solid);
        let rank = |cavity: &Cavity| {
            let bounds = &cavity.geometry.bounds;
            (point.distance(point.clamp(bounds.min, bounds.max)), cavity.holds)
        };
        let ranks = self.floodable().take(count).map(rank).enumerate();
        ranks.reduce(|best, other| if other.1 < best.1 { other } else { best }).map(|best| best.0)
    }

    /// The state in which only the puddles are flooded.
    pub fn puddles(&self) -> Flooded {
        Flooded::MAX.checked_shl(self.holds().len() as u32).unwrap_or(0)
    }

    /// What is displaced in a state: one of the two prepared solids, and the dry cavities that it lacks.
    #[inline]
    pub fn in_state(&self, flooded: Flooded) -> (&Arc<Geometry>, impl Iterator<Item = &Cavity>) {
        let swamped = self.is_swamped(flooded);
        let lacked = move |(index, cavity): &(usize, &Cavity)| {
            flooded >> index & 1 == 0 && !cavity.is_patched && (swamped || cavity.is_puddle)
        };
        (
            if swamped { &self.wet } else { &self.dry },
            self.open.iter().enumerate().filter(lacked).map(|(_, cavity)| cavity),
        )
    }

    /// The least freeboard of the cavities that are not flooded, if there are any.
    pub fn freeboard(&self, flooded: Flooded, below: &Below) -> Option<f64> {
        let dry = self
            .open
            .iter()
            .enumerate()
            .filter(|(index, cavity)| flooded >> index & 1 == 0 && !cavity.is_puddle);
        dry.map(|(_, cavity)| cavity.freeboard(below)).reduce(f64::min)
    }

    pub fn is_swamped(&self, flooded: Flooded) -> bool {
        self.open.iter().enumerate().any(|(index, cavity)| flooded >> index & 1 == 1 && !cavity.is_puddle)
    }

    /// The same as one geometry, whose surface area means nothing.
    pub fn displacer(&self, flooded: Flooded) -> Arc<Geometry> {
        let (whole, cavities) = self.in_state(flooded);
        let parts: Vec<_> =
            whole.parts.iter().chain(cavities.flat_map(|cavity| &cavity.geometry.parts)).cloned().collect();
        if parts.len() == whole.parts.len() { whole.clone() } else { Arc::new(Geometry::new(parts)) }
    }
}

/// Primitives are convex, so only a shape with a mesh, a polygon or a seam in it is searched.
fn search(material: &Geometry, up: DVec3) -> Option<capping::Found> {
    let is_plain = !material.parts.iter().any(|part| matches!(part.form, Form::Mesh(_) | Form::Polygon(_)));
    let touching = seams::touching(material);
    if is_plain && touching.is_empty() {
        return None;
    }
    let (mut points, mut triangles, mut edges, mut ends) = (Vec::new(), Vec::new(), Vec::new(), vec![0]);
    for part in &material.parts {
        let (vertices, faces) = part.facets(SIDES);
        triangles.extend(faces.into_iter().map(|face| face.map(|index| index + points.len() as u32)));
        ends.push(triangles.len());
        points.extend(vertices);
        for ring in part.rings(SIDES) {
            edges.extend(
                (0..ring.len())
                    .map(|from| [from, (from + 1) % ring.len()].map(|index| (index + points.len()) as u32)),
            );
            points.extend(ring);
        }
    }
    let is_sealed = !touching.is_empty()
        && match material.is_planar() {
            true => seams::seal_outline(&points, &mut edges, material.size()),
            false => seams::seal_surface(&mut points, &mut triangles, &ends, &touching, material.size()),
        };
    (is_sealed || !is_plain).then(|| match material.is_planar() {
        true => capping::find(material, &points, &edges, up),
        false => capping::find(material, &points, &triangles, up),
    })
}

impl<D: Dimension> Shape<D> {
    /// The hollows that it has when upright. They are dry, and count as displaced, until their rim goes under.
    pub fn hollows(&self) -> Vec<Hollow<D>> {
        let (hollows, placed) = (self.cavities(), |point: DVec3| lower(point + self.origin()));
        let up = self.data.marks.up.vector();
        let open = hollows.open.iter().map(|cavity| Hollow {
            volume: cavity.holds,
            center: placed(cavity.middle(up)),
            rim: cavity.rim.iter().map(|at| placed(at.point)).collect(),
            is_inside_skin: cavity.is_patched,
            is_vent: cavity.is_vent,
            is_puddle: cavity.is_puddle,
            floor: (!cavity.is_patched).then(|| opening::floor(&cavity.geometry, up) + self.origin().dot(up)),
        });
        let sealed = hollows.sealed.iter().map(|cavity| Hollow {
            volume: cavity.holds,
            center: placed(cavity.geometry.bulk.centroid()),
            rim: Vec::new(),
            is_inside_skin: false,
            is_vent: false,
            is_puddle: false,
            floor: None,
        });
        open.chain(sealed).collect()
    }

    /// The most that it can displace, in m³: its material and its dry hollows, up to their rims.
    pub fn enclosed_volume(&self) -> f64 {
        self.cavities().dry.bulk.volume
    }

    /// That volume, as a solid.
    #[doc(hidden)]
    pub fn enclosed(&self) -> Self {
        Self::of_data(self.origin(), self.cavities().dry.clone(), self.data.marks.clone())
    }

    /// The same shape with the water let into its open hollows. Sealed voids stay dry.
    pub fn flooded(&self) -> Self {
        self.marked(super::Marks { flooded: true, ..self.data.marks.clone() })
    }

    #[inline]
    pub(crate) fn cavities(&self) -> &Arc<Hollows> {
        let marks = &self.data.marks;
        self.data.hollows.get_or_init(|| {
            Arc::new(Hollows::of(&self.data.material, marks.up.vector(), marks.flooded, &marks.rims))
        })
    }
}
