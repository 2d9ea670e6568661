//! The hull, and the lines that a ship is measured from.

use crate::error::{Error, is_finite, require};
use glam::DVec3;
use metacenter::Fluid;
use metacenter::solid::{Liquid, Plane, Shape};
use std::f64::consts::FRAC_1_SQRT_2;

/// A shape with a baseline, perpendiculars and a deck edge.
///
/// A *station* is the coordinate that runs along the hull: x, for one that points toward +x or −x. The centre plane
/// is half way across its bounds.
#[derive(Clone, Debug)]
pub struct Hull {
    shape: Shape,
    baseline: f64,
    has_own_baseline: bool,
    perpendiculars: [f64; 2],
    /// Both sides.
    deck_edge: Vec<[f64; 3]>,
    bilge: Bilge,
    pub(crate) forward: DVec3,
    pub(crate) up: DVec3,
    pub(crate) port: DVec3,
    /// The centre plane's coordinate toward port.
    center: f64,
}

/// The turn of the bilge, which damps the roll in the weather criterion.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Bilge {
    /// With bilge keels of this whole area in m², which may be zero.
    Round(f64),
    /// A hard chine.
    Sharp,
}

/// Drafts as the marks would show them: on the centre plane, along the ship's own vertical, from the baseline.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Drafts {
    /// At the aft perpendicular.
    pub aft: f64,
    /// Half way between the two.
    pub mid: f64,
    /// At the forward perpendicular.
    pub forward: f64,
}

impl Hull {
    /// With the baseline at its lowest point, the perpendiculars at its ends, a round bilge and no deck edge.
    pub fn new(shape: Shape) -> Self {
        let [up, forward] = [shape.up(), shape.forward()].map(|axis| DVec3::from(axis.to_array()));
        let ([low, high], port) = (shape.bounds().map(DVec3::from), up.cross(forward));
        let mut ends = [low, high].map(|corner| corner.dot(forward.abs()));
        if forward.element_sum() < 0.0 {
            ends.reverse();
        }
        Self {
            baseline: low.dot(up).min(high.dot(up)),
            has_own_baseline: false,
            perpendiculars: ends,
            deck_edge: Vec::new(),
            bilge: Bilge::Round(0.0),
            center: low.midpoint(high).dot(port),
            shape,
            forward,
            up,
            port,
        }
    }

    /// With drafts and heights measured from this coordinate along the up axis.
    pub fn with_baseline(self, baseline: f64) -> Result<Self, Error> {
        let is_near = (baseline - self.shape_middle().dot(self.up)).abs() <= 2.0 * self.size();
        require!(
            is_near,
            "a baseline of {baseline} m is far from the hull; give a height in its axes, in metres"
        );
        Ok(Self { baseline, has_own_baseline: true, ..self })
    }

    /// With the perpendiculars at these stations.
    pub fn with_perpendiculars(self, aft: f64, forward: f64) -> Result<Self, Error> {
        require!(is_finite(&[aft, forward]), "the perpendiculars must be finite");
        require!(
            self.ahead(aft) < self.ahead(forward),
            "give the aft perpendicular and then the forward one; if the bow is at {forward}, set `forward` to point there"
        );
        Ok(Self { perpendiculars: [aft, forward], ..self })
    }

    /// With the deck's edge through these points on one side. They are mirrored to the other.
    pub fn with_deck_edge(self, points: &[[f64; 3]]) -> Result<Self, Error> {
        require!(is_finite(points.as_flattened()), "the deck edge's points must be finite");
        let mirrored =
            |&point: &[f64; 3]| (DVec3::from(point) - self.port * (2.0 * self.locate(point)[1])).into();
        Ok(Self { deck_edge: points.iter().copied().chain(points.iter().map(mirrored)).collect(), ..self })
    }

    /// With this bilge.
    pub fn with_bilge(self, bilge: Bilge) -> Result<Self, Error> {
        let area = if let Bilge::Round(area) = bilge { area } else { 0.0 };
        require!((0.0..1e12).contains(&area), "the bilge keels' area must be zero or more, but it is {area}");
        Ok(Self { bilge, ..self })
    }

    /// Its shape.
    pub fn shape(&self) -> &Shape {
        &self.shape
    }

    /// The coordinate along the up axis that drafts and heights are measured from.
    pub fn baseline(&self) -> f64 {
        self.baseline
    }

    /// That, if it was given.
    #[doc(hidden)]
    pub fn given_baseline(&self) -> Option<f64> {
        self.has_own_baseline.then_some(self.baseline)
    }

    /// The stations of the aft one and of the forward one.
    pub fn perpendiculars(&self) -> [f64; 2] {
        self.perpendiculars
    }

    /// The points along both sides.
    pub fn deck_edge(&self) -> &[[f64; 3]] {
        &self.deck_edge
    }

    /// Its bilge.
    pub fn bilge(&self) -> Bilge {
        self.bilge
    }

    /// A point as a weight list has it: its station, its distance to port of the centre plane, and its height above
    /// the baseline.
    pub fn locate(&self, point: [f64; 3]) -> [f64; 3] {
        let point = DVec3::from(point);
        [
            point.dot(self.forward.abs()),
            point.dot(self.port) - self.center,
            point.dot(self.up) - self.baseline,
        ]
    }

    /// The point that has that [location](Self::locate).
    pub fn point(&self, [station, to_port, height]: [f64; 3]) -> [f64; 3] {
        (self.forward.abs() * station
            + self.port * (self.center + to_port)
            + self.up * (self.baseline + height))
            .into()
    }

    /// `None` when it is tilted by 45° or more.
    pub fn drafts(&self, surface: &Plane) -> Option<Drafts> {
        let [aft, forward] = self.perpendiculars.map(|station| self.draft_at(station, surface));
        let is_upright = self.up.dot(surface.up().into()) > FRAC_1_SQRT_2 + 1e-6;
        is_upright.then_some(Drafts { aft, mid: aft.midpoint(forward), forward })
    }

    /// The deck edge's least height above the water, if it has one.
    pub fn deck_freeboard(&self, surface: &Plane) -> Option<f64> {
        self.deck_edge.iter().map(|&point| height_above(point, surface)).reduce(f64::min)
    }

    pub(crate) fn draft_at(&self, station: f64, surface: &Plane) -> f64 {
        -height_above(self.point([station, 0.0, 0.0]), surface) / self.up.dot(surface.up().into())
    }

    /// A station as a distance toward the bow, or the other way round.
    pub(crate) fn ahead(&self, station: f64) -> f64 {
        station * self.forward.element_sum() + 0.0
    }

    pub(crate) fn size(&self) -> f64 {
        let [low, high] = self.shape.bounds().map(DVec3::from);
        low.distance(high)
    }

    pub(crate) fn shape_middle(&self) -> DVec3 {
        let [low, high] = self.shape.bounds().map(DVec3::from);
        low.midpoint(high)
    }

    /// The water that it displaces when it has this mass.
    pub(crate) fn displaced(&self, mass: f64, fluid: Fluid) -> Result<Liquid, Error> {
        let most = self.shape.enclosed_volume() * fluid.density();
        require!(mass > 0.0, "a displacement must be above zero, but it is {mass} kg");
        require!(
            mass < most,
            "a displacement of {mass} kg leaves no freeboard: it can displace only {most:.0} kg"
        );
        Ok(Liquid::new(self.shape.enclosed(), mass / most, fluid.density())?)
    }

    /// How far a point is outside the hull's bounds, where that is too far to be meant. Masts and deck cargo stand
    /// well above a hull, so there is more room upward.
    pub(crate) fn stray(&self, point: [f64; 3]) -> Option<f64> {
        let ([low, high], point) = (self.shape.bounds().map(DVec3::from), DVec3::from(point));
        let (outside, size) = (point - point.clamp(low, high), high - low);
        let [length, beam] = [self.forward, self.port].map(|axis| size.dot(axis).abs());
        let is_near = outside.dot(self.forward).abs() <= 0.15 * length
            && outside.dot(self.port).abs() <= 0.5 * beam
            && (-0.5 * size.dot(self.up).abs()..=0.5 * length).contains(&outside.dot(self.up));
        (!is_near).then(|| outside.length())
    }
}

pub(crate) fn height_above(point: [f64; 3], surface: &Plane) -> f64 {
    DVec3::from(point).dot(surface.up().into()) - surface.waterline()
}
