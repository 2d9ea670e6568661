//! Every rest: samples all orientations, and descends from each sample that may be near a minimum.

use super::balance::{Afloat, Balance};
use super::descent::{FAMILY_STRIDE, Settled};
use super::root::root;
use crate::error::Error;
use crate::linear::angle_between;
use crate::order::sort_by_number;
use glam::DVec3;
use std::f64::consts::{PI, TAU};

/// About 4.5° apart in 3D, and 0.5° in 2D.
const SOLID_SAMPLES: u32 = 2000;
const PLANAR_SAMPLES: u32 = 720;

struct Found {
    settled: Settled,
    /// Orientations along its neutral family, or just its own.
    members: Vec<DVec3>,
    /// Whether the family is a patch of orientations and not a line.
    is_patch: bool,
}

impl Balance {
    /// Lowest first.
    pub fn all_rests(&self) -> Result<Vec<Settled>, Error> {
        let (samples, spacing) = self.sample();
        let mut found: Vec<Found> = Vec::new();
        // Upright goes first, so that it speaks for its family.
        self.record(self.settle(self.float(self.axes.up, None))?, &mut found);
        let (nearby, tolerance) = (libm::cos(1.5 * spacing), self.level_tolerance());
        for sample in &samples {
            let is_lowest = || {
                samples.iter().all(|other| {
                    other.below.up.dot(sample.below.up) < nearby || other.bg >= sample.bg - tolerance
                })
            };
            let principal = self.principal(sample);
            let newton: DVec3 = (0..2)
                .map(|axis| {
                    principal.toward[axis] * (-sample.lever.dot(principal.toward[axis]) / principal.gm[axis])
                })
                .sum();
            let aims_close = principal.gm[0] > 0.0 && newton.length() < spacing;
            let aim = if aims_close { (sample.below.up + newton).normalize() } else { sample.below.up };
            let is_known = |known: &Found| match known.is_patch {
                true => (known.settled.afloat.bg - sample.bg).abs() <= tolerance,
                false => angle_between(known.settled.afloat.below.up, aim) < 0.05 * spacing,
            };
            if !found.iter().any(is_known) && (aims_close || is_lowest()) {
                self.record(self.settle(*sample)?, &mut found);
            }
        }
        let mut rests: Vec<Settled> = found.into_iter().map(|found| found.settled).collect();
        sort_by_number(&mut rests, |rest| rest.afloat.bg);
        // Among equals, the nearest to upright comes first, and then the one with positive heel.
        for equals in rests.chunk_by_mut(|a, b| b.afloat.bg - a.afloat.bg <= 10.0 * tolerance) {
            for axis in [-self.axes.forward, -self.axes.starboard, self.axes.up] {
                sort_by_number(equals, |rest| (-1e5 * rest.afloat.below.up.dot(axis)).round() + 0.0);
            }
        }
        Ok(rests)
    }

    fn sample(&self) -> (Vec<Afloat>, f64) {
        let planar = self.geometry.is_planar();
        let count = f64::from(if planar { PLANAR_SAMPLES } else { SOLID_SAMPLES });
        let mut samples: Vec<Afloat> = Vec::new();
        for index in (0..count as u32).map(f64::from) {
            // In 3D, a golden-angle spiral: its points are evenly spread, and close to earlier ones.
            let (sin, cos) =
                libm::sincos(index * if planar { TAU / count } else { PI * (3.0 - 5f64.sqrt()) });
            let z = if planar { 0.0 } else { 1.0 - (2.0 * index + 1.0) / count };
            let up = DVec3::new(cos, sin, 0.0) * (1.0 - z * z).sqrt() + DVec3::Z * z;
            let nearest = samples
                .iter()
                .rev()
                .take(100)
                .max_by(|a, b| a.below.up.dot(up).total_cmp(&b.below.up.dot(up)));
            samples.push(self.float(up, nearest));
        }
        (samples, if planar { TAU / count } else { (2.0 * TAU / count).sqrt() })
    }

    fn record(&self, settled: Settled, found: &mut Vec<Found>) {
        let at = &settled.afloat;
        let is_patch = settled.neutral && self.principal(at).gm[1] <= self.flat();
        let mut new = Found { settled, members: vec![at.below.up], is_patch };
        let includes = |family: &Found, other: &Found| {
            let (apart, up) =
                ((family.settled.afloat.bg - other.settled.afloat.bg).abs(), other.settled.afloat.below.up);
            let reach = if family.settled.neutral { 1.5 * FAMILY_STRIDE } else { 0.002 };
            apart <= 1e3 * self.level_tolerance()
                && (family.is_patch || family.members.iter().any(|&member| angle_between(member, up) < reach))
        };
        if found.iter().any(|known| includes(known, &new)) {
            return;
        }
        if settled.neutral && !is_patch {
            for sign in [1.0, -1.0] {
                self.follow_family(*at, self.principal(at).toward[0] * sign, |up| new.members.push(up));
            }
        }
        found.retain(|known| !includes(&new, known));
        found.push(new);
    }

    /// The greatest angle such that, tipped by less in any direction, the body is pushed back and
    /// takes no water.
    pub fn tipping_angle(&self, rest: &Afloat) -> Result<f64, Error> {
        const BEARINGS: u32 = 16;
        let [soft, stiff] = self.principal(rest).toward;
        let toward = |bearing: f64| soft * libm::cos(bearing) + stiff * libm::sin(bearing);
        if self.geometry.is_planar() {
            return self.range_toward(rest, -soft, self.range_toward(rest, soft, PI)?);
        }
        let (mut least, mut best, mut spread) = (PI, 0.0, TAU / f64::from(BEARINGS));
        let mut bearings: Vec<f64> = (0..BEARINGS).map(|index| spread * f64::from(index)).collect();
        for _ in 0..8 {
            for bearing in bearings {
                let range = self.range_toward(rest, toward(bearing), least)?;
                if range < least {
                    (least, best) = (range, bearing);
                }
            }
            spread *= 0.5;
            bearings = vec![best - spread, best + spread];
        }
        Ok(least)
    }

    /// Where the push back first ends along one great circle, or `limit` if that comes first.
    fn range_toward(&self, rest: &Afloat, way: DVec3, limit: f64) -> Result<f64, Error> {
        let (mut near, up) = (*rest, rest.below.up);
        // Over the sine of the angle, the push starts at GM and not at zero.
        let mut push = |angle: f64| {
            let (sin, cos) = libm::sincos(angle);
            near = self.float(up * cos + way * sin, Some(&near));
            Ok((near.lever.dot(way * cos - up * sin) / sin).min(self.freeboard(&near).unwrap_or(f64::MAX)))
        };
        let mut before = (0.0, rest.gm(way).max(self.flat()));
        let (end, stride) =
            (limit.min(PI - 1e-3), FAMILY_STRIDE * if self.geometry.is_planar() { 0.25 } else { 2.0 });
        while before.0 < end {
            let angle = (before.0 + stride).min(end);
            let now = (angle, push(angle)?);
            if now.1 <= 0.0 {
                return root(before, now, 1e-9, push);
            }
            before = now;
        }
        Ok(limit)
    }
}
