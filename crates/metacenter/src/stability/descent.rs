//! Rolls a body downhill in energy until it is at a minimum: zero torque alone is not a rest.

use super::balance::{Afloat, Balance};
use crate::error::Error;
use crate::math::linear::eigen_2x2;
use glam::DVec3;
use std::f64::consts::FRAC_1_SQRT_2;

/// Short enough to follow the slope, as a body in syrup would, and not jump into another basin.
const LONGEST_STEP: f64 = 0.07;
/// How far to look for a way down where the curvature is zero, and where it is merely small.
const FLAT_PROBE: f64 = 0.02;
const SOFT_PROBE: f64 = 0.002;
/// 2°.
pub(crate) const FAMILY_STRIDE: f64 = 0.035;

/// The two level directions in which the body is least and most stiff, with their GM.
pub(crate) struct Principal {
    pub gm: [f64; 2],
    pub toward: [DVec3; 2],
}

/// A minimum of energy.
#[derive(Clone, Copy)]
pub(crate) struct Settled {
    pub afloat: Afloat,
    /// Whether some neighbouring orientation is just as low.
    pub neutral: bool,
}

enum Verdict {
    Rest { neutral: bool },
    Downhill(Box<Afloat>),
}

impl Balance {
    /// A metacentric height smaller than this is zero.
    pub fn flat(&self) -> f64 {
        (1e-10 * self.size).max(1e3 * self.noise)
    }

    /// The length, or zero where it cannot be told from zero.
    pub fn beyond_rounding(&self, length: f64) -> f64 {
        if length.abs() <= self.flat() { 0.0 } else { length }
    }

    /// Energies closer than this are equal.
    pub fn level_tolerance(&self) -> f64 {
        200.0 * self.noise
    }

    /// The softer direction is signed toward positive heel, or else toward positive trim.
    pub fn principal(&self, at: &Afloat) -> Principal {
        let up = at.below.up;
        let port = self.axes.forward.cross(up).try_normalize().map_or(-self.axes.starboard, |abeam| -abeam);
        let port = port.reject_from_normalized(up).normalize();
        let aft = port.cross(up) * -1.0;
        if self.geometry.is_planar() {
            return Principal { gm: [at.gm(port), f64::INFINITY], toward: [port, DVec3::ZERO] };
        }
        let (gm, soft) = eigen_2x2(at.gm(port), at.curvature(port, aft), at.gm(aft));
        // Equally stiff every way, it heels; a file's rounding is no reason to pick another way.
        if gm[1] - gm[0] <= 1e-6 * gm[0].abs() {
            return Principal { gm, toward: [port, aft] };
        }
        let soft = soft * if soft.x.abs() > 1e-6 { soft.x.signum() } else { soft.y.signum() };
        Principal { gm, toward: [port * soft.x + aft * soft.y, aft * soft.x - port * soft.y] }
    }

    pub fn tilted(&self, from: &Afloat, step: DVec3) -> Afloat {
        self.float((from.below.up + step).normalize(), Some(from))
    }

    /// Trust-region descent from `at`.
    pub fn settle(&self, mut at: Afloat) -> Result<Settled, Error> {
        let mut radius = LONGEST_STEP;
        for _ in 0..2000 {
            let principal = self.principal(&at);
            let Some(step) = self.step(&at, &principal, radius) else {
                match self.judge(&at, &principal) {
                    Verdict::Rest { neutral } => return Ok(Settled { afloat: at, neutral }),
                    Verdict::Downhill(lower) => (at, radius) = (*lower, LONGEST_STEP),
                }
                continue;
            };
            let mut next = self.tilted(&at, step);
            if next.bg > at.bg && principal.gm[0] < 0.1 * principal.gm[1] {
                // A straight step climbs the side of a curved valley: come back to its floor.
                next = self.relaxed(next);
            }
            // Next to the minimum, energy changes by less than rounding, and the torque has to decide.
            let torque = |pose: &Afloat| pose.lever.reject_from_normalized(pose.below.up);
            let moved = next.below.up - at.below.up;
            let is_downhill = (torque(&at) + torque(&next)).dot(moved) < -40.0 * self.noise * moved.length();
            if next.bg < at.bg - self.noise
                || (next.bg <= at.bg + 8.0 * self.noise
                    && (is_downhill || torque(&next).length() < 0.9 * torque(&at).length()))
            {
                (at, radius) = (next, (2.0 * radius).min(LONGEST_STEP));
            } else {
                radius = 0.25 * radius.min(step.length());
            }
        }
        Err(self.failure(at.below.up))
    }

    /// The next step, or `None` where no step of this radius can be told from standing still.
    fn step(&self, at: &Afloat, principal: &Principal, radius: f64) -> Option<DVec3> {
        let slopes = principal.toward.map(|toward| at.lever.dot(toward));
        if radius < 1e-11 {
            return None;
        }
        if principal.gm[0] < -self.flat() {
            // A torque as small as a file's rounding does not choose the side that it falls to.
            let downhill = if slopes[0] > -1e-3 * radius * principal.gm[0] { -1.0 } else { 1.0 };
            if slopes[1].abs() <= radius * principal.gm[1].abs() {
                let across = if principal.gm[1] > 0.0 { -slopes[1] / principal.gm[1] } else { 0.0 };
                return Some(principal.toward[0] * (downhill * radius) + principal.toward[1] * across);
            }
        }
        let slope = libm::hypot(slopes[0], slopes[1]);
        if slope <= 20.0 * self.noise {
            return None;
        }
        // This shift keeps the step within the radius, and vanishes at the minimum, leaving Newton's.
        let shift = (-principal.gm[0]).max(0.0) + slope / radius;
        let step: DVec3 =
            (0..2).map(|axis| principal.toward[axis] * (-slopes[axis] / (principal.gm[axis] + shift))).sum();
        (step.length() > 1e-11).then_some(step)
    }

    /// Newton steps in the stiff direction alone.
    pub fn relaxed(&self, mut at: Afloat) -> Afloat {
        for _ in 0..8 {
            let Principal { gm: [_, gm], toward: [_, toward] } = self.principal(&at);
            let step = -at.lever.dot(toward) / gm;
            if gm <= self.flat() || step * step * gm <= 0.01 * self.noise || gm.is_infinite() {
                break;
            }
            at = self.tilted(&at, toward * step.clamp(-FLAT_PROBE, FLAT_PROBE));
        }
        at
    }

    /// Where the torque is zero and the curvature too small to decide, looks a little way around.
    fn judge(&self, at: &Afloat, principal: &Principal) -> Verdict {
        let Principal { gm, toward: [soft, stiff] } = *principal;
        let telling = 1e-4 * self.size;
        if gm[0] > telling {
            return Verdict::Rest { neutral: false };
        }
        let is_flat = gm[0] <= self.flat();
        let reach = if is_flat { FLAT_PROBE } else { SOFT_PROBE };
        let (rising, falling) = ((soft + stiff) * FRAC_1_SQRT_2, (soft - stiff) * FRAC_1_SQRT_2);
        let all_ways = [soft, -soft, rising, falling, stiff, -stiff, -rising, -falling];
        let along_valley = gm[1] > telling;
        let mut neutral = false;
        for &way in &all_ways[..if along_valley { 2 } else { 8 }] {
            let beside = self.tilted(at, way * reach);
            let beside = if along_valley { self.relaxed(beside) } else { beside };
            if beside.bg < at.bg - self.level_tolerance() {
                return Verdict::Downhill(Box::new(beside));
            }
            neutral |= is_flat && beside.bg <= at.bg + self.level_tolerance();
        }
        // A level shelf that ends in a way down is no rest: the least ripple carries the body off it.
        let mut ends = [soft, -soft]
            .into_iter()
            .filter(|_| neutral && along_valley)
            .filter_map(|way| self.follow_family(*at, way, |_| ()));
        match ends.find(|end| end.bg < at.bg) {
            Some(lower) => Verdict::Downhill(Box::new(lower)),
            None => Verdict::Rest { neutral },
        }
    }

    /// Visits the orientations along a level valley, and returns the first that is no longer level with it.
    pub fn follow_family(
        &self,
        start: Afloat,
        mut way: DVec3,
        mut visit: impl FnMut(DVec3),
    ) -> Option<Afloat> {
        let mut at = start;
        for _ in 0..(7.0 / FAMILY_STRIDE) as u32 {
            at = self.relaxed(self.tilted(&at, way * FAMILY_STRIDE));
            if (at.bg - start.bg).abs() > self.level_tolerance() {
                return Some(at);
            }
            let soft = self.principal(&at).toward[0];
            way = soft * soft.dot(way).signum();
            visit(at.below.up);
        }
        None
    }
}
