//! Points that displace water in place of the true shape: theory.md, equation 8.

use crate::math::{Moments, Spatial};
use crate::shape::cut::{Below, Cut, Waterplane};
use glam::{DMat3, DVec3};

#[derive(Debug)]
pub(crate) struct ProbeSet {
    /// Each point in the shape's axes, with its volume.
    pub points: Vec<(DVec3, f64)>,
    pub volume: f64,
    pub extent: Extent,
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum Extent {
    /// Each probe is at the bottom of a share this high.
    Above(f64),
    /// Each probe is in the middle of a cell of this size.
    Around(DVec3),
}

/// A probe in one step: its arm from G, and how much deeper it is than the mean surface alone would make it.
#[derive(Clone, Copy)]
pub(crate) struct Probed {
    pub arm: DVec3,
    pub volume: f64,
    pub extra_depth: f64,
    pub flow: DVec3,
}

impl Probed {
    pub fn new(arm: DVec3, volume: f64) -> Self {
        Self { arm, volume, extra_depth: 0.0, flow: DVec3::ZERO }
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Placed<'a> {
    pub set: &'a ProbeSet,
    pub each: &'a [Probed],
    pub center_of_gravity: DVec3,
}

impl Placed<'_> {
    #[inline]
    pub fn reading(&self, probe: &Probed, below: &Below) -> f64 {
        self.set.reading(below.up, below.depth(self.center_of_gravity + probe.arm) + probe.extra_depth)
    }

    /// Adds up the displaced volume, and the momentum that it would have, over its density, if it moved with the water.
    pub fn add_displaced(&self, below: &Below, volumes: &mut Moments<f64>, momentum: &mut Spatial<f64>) {
        for probe in self.each {
            let volume = probe.volume * self.reading(probe, below).clamp(0.0, 1.0);
            *volumes += Moments::of(volume, probe.arm.into(), &Default::default());
            *momentum += Spatial::at(probe.arm.into(), (probe.flow * volume).into());
        }
    }

    /// What the probes displace, with the waterplane of the shares that are partly under, and ∫ depth dV.
    #[inline(never)]
    pub fn under(&self, below: &Below) -> (Cut, f64) {
        let (mut cut, mut integral, height) = (Cut::DRY, 0.0, self.set.height(below.up).0);
        for probe in self.each {
            let (point, reading) = (self.center_of_gravity + probe.arm, self.reading(probe, below));
            let share = reading.clamp(0.0, 1.0);
            cut.volume += probe.volume * share;
            cut.moment += point * (probe.volume * share);
            integral += probe.volume * height * share * (reading - 0.5 * share);
            if share == reading {
                cut.waterplane.add(&Waterplane {
                    area: probe.volume / height,
                    centroid: point,
                    spread: DMat3::ZERO,
                });
            }
        }
        (cut, integral)
    }
}

impl ProbeSet {
    /// The height of a share when `up` points at the sky, and how much of that lies below its probe.
    pub fn height(&self, up: DVec3) -> (f64, f64) {
        match self.extent {
            Extent::Above(height) => (height, 0.0),
            Extent::Around(cell) => ((cell * up).length(), 0.5),
        }
    }

    /// No share is further from this point.
    pub fn reach(&self, from: DVec3) -> f64 {
        let height = DVec3::AXES.map(|up| self.height(up).0).into_iter().fold(0.0, f64::max);
        self.points.iter().map(|probe| probe.0.distance_squared(from)).fold(0.0, f64::max).sqrt() + height
    }

    /// The share of a probe at this depth that is under, were it not held to 0..1.
    #[inline]
    pub fn reading(&self, up: DVec3, depth: f64) -> f64 {
        let (height, underneath) = self.height(up);
        depth / height + underneath
    }
}
