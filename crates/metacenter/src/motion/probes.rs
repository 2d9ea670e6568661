use super::resistance::Resistance;
use crate::dimension::{Dimension, lift, lower};
use crate::error::{Error, finite, finite_vector, length, positive};
use crate::hull::probes::{Extent, ProbeSet};
use crate::math::order::sort_by_number;
use crate::shape::Shape;
use crate::shape::cut::Below;
use crate::shape::form::polygon::{crossing, edges};
use crate::shape::geometry::Geometry;
use crate::shape::part::SIDES;
use crate::shape::solid::columns::spans;
use crate::water::Water;
use glam::DVec3;
use std::marker::PhantomData;
use std::sync::Arc;

/// Points that each stand for a share of a body's volume.
///
/// ```
/// use metacenter::{Floater, Model, Probes, Shape};
///
/// let raft = Shape::cuboid([2.0, 0.3, 2.0])?;
/// let corners = [[-1.0, -0.15, -1.0], [1.0, -0.15, -1.0], [-1.0, -0.15, 1.0], [1.0, -0.15, 1.0]];
/// let probes = Probes::new(&corners, raft.volume(), 0.3)?;
/// let floater = Floater::new(raft)?.with_model(Model::Probes(probes));
/// # Ok::<(), metacenter::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Probes<D: Dimension> {
    pub(crate) set: Arc<ProbeSet>,
    dimension: PhantomData<D>,
}

const MAX_PROBES: usize = 100_000;

impl<D: Dimension> Probes<D> {
    /// Probes at these points in the shape's axes, each at the bottom of an equal share of `volume`. A
    /// share is wholly under when its probe is `height` deep.
    pub fn new(points: &[D::Vector], volume: f64, height: f64) -> Result<Self, Error> {
        check_count(points.len())?;
        let share = positive("the probes' volume", volume)? / points.len() as f64;
        let points = points
            .iter()
            .map(|&point| Ok((finite_vector("a probe", lift(point))?, share)))
            .collect::<Result<_, Error>>()?;
        Ok(Self::of(ProbeSet {
            points,
            volume,
            extent: Extent::Above(length("the probes' height", height)?),
        }))
    }

    /// Cuts the shape on a grid with `count` cells along each axis, and puts a probe at the centroid of
    /// each piece. Four is a good count.
    pub fn automatic(shape: &Shape<D>, count: usize) -> Result<Self, Error> {
        check_count(count.saturating_pow(if D::PLANAR { 2 } else { 3 }))?;
        let geometry = &*shape.cavities().dry;
        let mut cells = vec![(DVec3::ZERO, 0.0); count * count * if D::PLANAR { 1 } else { count }];
        let side = count as f64;
        let rays = count * (96 / count).max(2);
        for (at, from, to) in
            if D::PLANAR { lines_through(geometry, 8 * rays) } else { columns_through(geometry, rays) }
        {
            let along = if D::PLANAR { 1 } else { 2 };
            for layer in 0..count {
                let (low, high) = (from.max(layer as f64 / side), to.min((layer + 1) as f64 / side));
                if low < high {
                    let mut middle = at;
                    middle[along] = 0.5 * (low + high);
                    let [x, y, z] = (middle * side).to_array().map(|index| (index as usize).min(count - 1));
                    let cell = &mut cells[x + count * (y + count * z)];
                    *cell = (cell.0 + middle * (high - low), cell.1 + high - low);
                }
            }
        }
        cells.retain(|cell| cell.1 > 0.0);
        // The survey is a sample, so its total and its centroid are set to the true ones.
        let (moment, total) =
            cells.iter().fold((DVec3::ZERO, 0.0), |sum, cell| (sum.0 + cell.0, sum.1 + cell.1));
        let (volume, centroid, size) =
            (geometry.bulk.volume, geometry.bulk.centroid() + shape.origin(), geometry.bounds.size());
        let mut points: Vec<_> = cells
            .iter()
            .map(|&(sum, weight)| {
                (centroid + (sum / weight - moment / total) * size, volume * weight / total)
            })
            .collect();
        if points.is_empty() {
            points.push((centroid, volume));
        }
        Ok(Self::of(ProbeSet { points, volume, extent: Extent::Around(size / side) }))
    }

    fn of(set: ProbeSet) -> Self {
        Self { set: Arc::new(set), dimension: PhantomData }
    }

    /// The plain, explicit force on a probe of an equal share that is `depth` under the surface and moves through
    /// the water at `velocity`: for an engine that cannot say what its bodies weigh. Unlike a
    /// [`Floater`](crate::Floater)'s, it is unstable for a body that is very light or a step that is very long.
    #[doc(hidden)]
    pub fn force(
        &self,
        water: &Water,
        depth: f64,
        velocity: D::Vector,
        linear_drag: f64,
    ) -> Result<D::Vector, Error> {
        let (up, drag) = (water.to_world(DVec3::Y), Resistance::linear(linear_drag).checked()?.linear_drag);
        let share = self.set.reading(up, finite("a probe's depth", depth)?).clamp(0.0, 1.0);
        let displaced = water.fluid.density() * self.set.volume / self.set.points.len() as f64 * share;
        Ok(lower(
            (up * water.gravity - finite_vector("a probe's velocity", lift(velocity))? * drag) * displaced,
        ))
    }

    /// Where they are, in the shape's axes.
    pub fn points(&self) -> impl Iterator<Item = D::Vector> {
        self.set.points.iter().map(|probe| lower(probe.0))
    }
}

fn check_count(count: usize) -> Result<(), Error> {
    match count {
        0 => Err(Error::Inconsistent { reason: "the probe model needs at least one probe" }),
        1..=MAX_PROBES => Ok(()),
        _ => Err(Error::TooMany { what: "probes", count, limit: MAX_PROBES }),
    }
}

/// Stretches of material along z, with the bounds as the unit cube.
fn columns_through(geometry: &Geometry, rays: usize) -> Vec<(DVec3, f64, f64)> {
    let bounds = geometry.bounds;
    let faces = geometry.parts.iter().flat_map(|part| part.faces(SIDES));
    let found = spans(faces.map(|corners| corners.map(|corner| (corner - bounds.min) / bounds.size())), rays);
    found.into_iter().map(|span| (span.at.extend(0.0), span.from, span.to)).collect()
}

/// Stretches of material along y, with the bounds as the unit square.
fn lines_through(geometry: &Geometry, lines: usize) -> Vec<(DVec3, f64, f64)> {
    let (bounds, mut found) = (geometry.bounds, Vec::new());
    let rings: Vec<_> = geometry.parts.iter().flat_map(|part| part.rings(SIDES)).collect();
    for x in (0..lines).map(|line| (line as f64 + 0.5) / lines as f64) {
        let below = Below { up: DVec3::X, level: bounds.min.x + x * bounds.size().x };
        let crossings = rings.iter().flat_map(|ring| edges(ring)).filter_map(|edge| crossing(edge, &below));
        let mut heights: Vec<f64> =
            crossings.map(|point| (point.y - bounds.min.y) / bounds.size().y).collect();
        sort_by_number(&mut heights, |&height| height);
        found.extend(heights.chunks_exact(2).map(|pair| (DVec3::X * x, pair[0], pair[1])));
    }
    found
}
