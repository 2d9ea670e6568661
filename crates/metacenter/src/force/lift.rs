//! Buoyancy in the three models, as a potential of the body's pose near where the step starts.

use super::probes::ProbeSet;
use super::spatial::{Six, Symmetric};
use crate::linear::{congruent, outer, rotation_by};
use crate::shape::cut::{Below, Cut, Waterplane};
use crate::shape::geometry::Geometry;
use glam::{DMat3, DVec3};

/// In the body's axes.
pub(crate) struct Lift<'a> {
    pub source: Source<'a>,
    pub below: Below,
    /// G.
    pub gravity: DVec3,
    /// The weight of a cubic metre of the water.
    pub weight: f64,
}

#[derive(Clone, Copy)]
pub(crate) enum Source<'a> {
    Exact(&'a Geometry),
    Vertical(&'a Geometry),
    /// With each probe's arm from G, and how much deeper it is than `below` alone would make it.
    Probes(&'a ProbeSet, &'a [Probed]),
}

#[derive(Clone, Copy)]
pub(crate) struct Probed {
    pub arm: DVec3,
    pub volume: f64,
    pub extra_depth: f64,
    pub flow: DVec3,
}

/// The lift at one pose.
#[derive(Clone, Copy)]
pub(crate) struct Lifted {
    /// The work that it took to push the body this far under.
    pub energy: f64,
    /// About G.
    pub force: Six,
    /// For probes, that of the shares that are partly under.
    pub cut: Cut,
    turn: DMat3,
}

impl Lift<'_> {
    /// With the body moved and turned by `shift`.
    #[inline]
    pub fn at(&self, shift: Six) -> Lifted {
        let (up, turns) =
            (self.below.up, shift.angular != DVec3::ZERO && !matches!(self.source, Source::Vertical(_)));
        let turn = if turns { DMat3::from_quat(rotation_by(shift.angular)) } else { DMat3::IDENTITY };
        let seen = if turns { turn.transpose() * up } else { up };
        let below = Below {
            up: seen,
            level: self.below.level - up.dot(shift.linear) + (seen - up).dot(self.gravity),
        };
        let (cut, depth_integral) = match self.source {
            Source::Exact(geometry) | Source::Vertical(geometry) => {
                let cut = geometry.cut(&below);
                (cut, cut.volume * below.level - seen.dot(cut.moment))
            }
            Source::Probes(set, probes) => self.probe(set, probes, &below),
        };
        let arm = match self.source {
            Source::Vertical(_) => DVec3::ZERO,
            _ => turn * (cut.moment - self.gravity * cut.volume),
        };
        let force = Six { linear: up * cut.volume, angular: arm.cross(up) } * self.weight;
        Lifted { energy: self.weight * depth_integral, force, cut, turn }
    }

    /// The share of a probe that is under, were it not held to 0..1.
    #[inline]
    pub fn reading(&self, set: &ProbeSet, probe: &Probed, below: &Below) -> f64 {
        set.reading(below.up, below.depth(self.gravity + probe.arm) + probe.extra_depth)
    }

    fn probe(&self, set: &ProbeSet, probes: &[Probed], below: &Below) -> (Cut, f64) {
        let (mut cut, mut integral, height) = (Cut::DRY, 0.0, set.height(below.up).0);
        for probe in probes {
            let (point, reading) = (self.gravity + probe.arm, self.reading(set, probe, below));
            let share = reading.clamp(0.0, 1.0);
            cut.volume += probe.volume * share;
            cut.moment += point * (probe.volume * share);
            integral += probe.volume * height * share * (reading - 0.5 * share);
            if share == reading {
                let area = probe.volume / height;
                cut.waterplane.add(&Waterplane { area, centroid: point, spread: DMat3::ZERO });
            }
        }
        (cut, integral)
    }

    /// The part of the energy's Hessian that is never negative: the waterplane's, and that of B above G.
    pub fn stiffness(&self, lifted: &Lifted) -> Symmetric {
        let (up, Cut { waterplane, volume, moment, .. }) = (self.below.up, lifted.cut);
        let mut matrix = Symmetric::ZERO;
        if let Source::Vertical(_) = self.source {
            matrix.add_square(Six::along(up), waterplane.area * self.weight);
            return matrix;
        }
        let (level, centroid) =
            (DMat3::IDENTITY - outer(up, up), lifted.turn * (waterplane.centroid - self.gravity));
        let turned =
            Waterplane { centroid, spread: congruent(level * lifted.turn, waterplane.spread), ..waterplane };
        let pendulum = up.dot(lifted.turn * (moment - self.gravity * volume)).max(0.0);
        matrix = Symmetric::isotropic(0.0, DVec3::ZERO, level * (pendulum * self.weight));
        matrix.add_scaled(&Symmetric::over(&turned, up, DVec3::ZERO), self.weight);
        matrix
    }

    /// Bounds on the stiffness in any pose: against sinking by a metre, and against turning by a radian
    /// with the waterplane left out. `radius` is the reach of the body from G.
    #[inline]
    pub fn stiffest(&self, radius: f64) -> Option<(f64, f64)> {
        match self.source {
            Source::Exact(geometry) | Source::Vertical(geometry) => {
                Some((self.weight * 0.5 * geometry.bulk.area, self.weight * geometry.bulk.volume * radius))
            }
            Source::Probes(..) => None,
        }
    }
}
