//! What the laws of a hull under way need to know about its form, at the draft that carries its mass. The axes are the
//! ship's: x forward, y to port and z up.

use super::facets::{Facet, clipped, vector_area};
use super::grid::Grid;
use super::sources::sources;
use super::stations::cut_stations;
use crate::law::planing::Strips;
use crate::law::streamlining::{form_factor, streamlining};
use crate::law::transom::TransomPatch;
use crate::law::wave_making::WaveMaker;
use crate::math::linear::outer;
use crate::math::{Real, Vector};
use crate::shape::bounds::Bounds;
use crate::shape::cut::Below;
use glam::DVec3;
use std::sync::Arc;

/// A face is part of the transom if its normal points aft by more than this.
const TRANSOM: f64 = 0.7;
/// The breadth is searched in this many lanes for clear water between hulls.
const LANES: usize = 64;

/// A hull as it floats at one displacement.
#[derive(Clone, Default)]
pub(crate) struct Loaded {
    /// The volume that carries its mass. It is zero until that is known.
    pub volume: f64,
    /// L.
    pub length: f64,
    /// None if it is not streamlined at all.
    pub form: Option<Arc<WetForm>>,
}

pub(crate) struct WetForm {
    /// s and k.
    pub streamlining: f64,
    pub form_factor: f64,
    pub draft: f64,
    pub waterplane_area: f64,
    pub transom: Vec<TransomPatch>,
    /// The middle of its aft end, on the waterline.
    pub stern: Vector<f64>,
    /// One for each hull of a multihull.
    pub wave_makers: Vec<WaveMaker>,
    pub strips: Vec<Strips>,
}

/// Whether a form that was found at the volume `known` will not do for `volume`: they differ by over a tenth. In a hull
/// that is nearly under, whose waterplane changes fast, that is a tenth of what is left of the `whole`.
#[inline(always)]
pub(crate) fn is_outgrown<R: Real>(known: R, volume: R, whole: R) -> R::Mask {
    (volume - known).abs().is_above(known.min((whole - known).max(whole * 0.1)) * 0.1)
}

impl Loaded {
    /// `skin` gives the facets that the water can touch. The waterline is at `level`, and has this area.
    pub(super) fn new(
        volume: f64,
        level: f64,
        waterplane_area: f64,
        skin: &[Facet],
        may_streamline: bool,
    ) -> Self {
        let wet: Vec<Facet> =
            skin.iter().flat_map(|&facet| clipped(facet, &Below { up: DVec3::Z, level })).collect();
        let bounds = Bounds::of(wet.iter().flatten().copied());
        let length = bounds.size().x.max(0.0);
        if !may_streamline || bounds.size().min_element() <= 0.0 {
            return Self { volume, length, form: None };
        }
        let hulls = hulls_across(&wet, bounds);
        let breadth = hulls.iter().fold(0.0, |widest, [low, high]| (high - low).max(widest));
        let streamlining = streamlining(bluntness(&wet), length / breadth);
        let form = (streamlining > 0.0).then(|| {
            let (mut wave_makers, mut strips, mut largest) = (Vec::new(), Vec::new(), 0.0_f64);
            for index in 0..hulls.len() {
                let between = |index: usize| 0.5 * (hulls[index - 1][1] + hulls[index][0]);
                let low = if index == 0 { f64::MIN } else { between(index) };
                let high = if index + 1 == hulls.len() { f64::MAX } else { between(index + 1) };
                let own = cut_stations(&within(skin, low, high), level);
                let sections = own.stations.iter().map(|station| station.area(level - station.keel.z));
                largest = sections.fold(largest, f64::max);
                wave_makers.push(wave_maker(&within(&wet, low, high), level));
                strips.push(own);
            }
            let (form_factor, transom) = (form_factor(largest, length), transom(skin));
            let stern = Vector::new(bounds.min.x, bounds.center().y, level);
            Arc::new(WetForm {
                streamlining,
                form_factor,
                draft: bounds.size().z,
                waterplane_area,
                transom,
                stern,
                wave_makers,
                strips,
            })
        });
        Self { volume, length, form }
    }
}

/// Σ nₓ³A / Σ nₓA over the faces that look forward.
fn bluntness(wet: &[Facet]) -> f64 {
    let (mut cubes, mut shadow) = (0.0, 0.0);
    for area in wet.iter().map(|&facet| vector_area(facet)).filter(|area| area.x > 0.0) {
        (cubes, shadow) = (cubes + area.x * area.x * area.x / area.length_squared(), shadow + area.x);
    }
    if shadow > 0.0 { cubes / shadow } else { 1.0 }
}

/// The least and the greatest y of each hull that has clear water beside it.
fn hulls_across(wet: &[Facet], bounds: Bounds) -> Vec<[f64; 2]> {
    let width = bounds.size().y / LANES as f64;
    let lane = |y: f64| (((y - bounds.min.y) / width) as usize).min(LANES - 1);
    let mut is_wet = [false; LANES];
    for reach in wet.iter().map(|&facet| Bounds::of(facet)) {
        is_wet[lane(reach.min.y)..=lane(reach.max.y)].fill(true);
    }
    let (mut hulls, mut y) = (Vec::new(), bounds.min.y);
    for run in is_wet.chunk_by(|a, b| a == b) {
        let end = y + width * run.len() as f64;
        hulls.extend(run[0].then_some([y, end]));
        y = end;
    }
    hulls
}

fn within(facets: &[Facet], low: f64, high: f64) -> Vec<Facet> {
    let [starboard, port] = [Below { up: DVec3::NEG_Y, level: -low }, Below { up: DVec3::Y, level: high }];
    facets
        .iter()
        .flat_map(|&facet| clipped(facet, &starboard))
        .flat_map(|part| clipped(part, &port))
        .collect()
}

fn is_transom(facet: Facet) -> bool {
    let area = vector_area(facet);
    -area.x > TRANSOM * area.length()
}

fn wave_maker(wet: &[Facet], level: f64) -> WaveMaker {
    let Bounds { min, max } = Bounds::of(wet.iter().flatten().copied());
    let bounds = Bounds { min, max: max.with_z(level) };
    let sides = wet.iter().copied().filter(|&facet| !is_transom(facet));
    WaveMaker::new(sources(sides, bounds), bounds.size().x, bounds.size().z)
}

fn transom(skin: &[Facet]) -> Vec<TransomPatch> {
    let faces = || skin.iter().copied().filter(|&facet| is_transom(facet));
    // A grid cannot be flat, as a transom is.
    let bounds = Bounds::of(faces().flatten());
    let max = bounds.max.max(bounds.min + 1e-6 * bounds.size().length());
    let mut grid = Grid::new(Bounds { max, ..bounds }, DVec3::new(1.0, 2.0, 12.0), false);
    faces().for_each(|facet| grid.add(facet));
    let patches = grid.patches.values().filter(|patch| patch.area > 0.0).map(|patch| {
        let center = patch.place / patch.area;
        let covariance = (patch.place_place / patch.area - outer(center, center)).into();
        TransomPatch { outward: patch.normal.into(), center: center.into(), covariance }
    });
    patches.collect()
}
