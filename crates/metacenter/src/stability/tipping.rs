//! How far a body can be tipped from a rest.

use super::balance::{Afloat, Balance};
use super::descent::FAMILY_STRIDE;
use super::root::root;
use crate::error::Error;
use glam::DVec3;
use std::f64::consts::{PI, TAU};

/// The path along which a body is tipped.
#[derive(Clone, Copy, PartialEq)]
enum Path {
    /// A great circle.
    Straight,
    /// At each angle, the bearing nearby with the least energy. A long hull goes over through a valley that is far
    /// too narrow for straight paths to find.
    Easiest,
}

impl Balance {
    /// The greatest angle such that, tipped by less in any direction, the body is pushed back and
    /// takes no water.
    pub fn tipping_angle(&self, rest: &Afloat) -> Result<f64, Error> {
        const BEARINGS: u32 = 16;
        let [soft, stiff] = self.principal(rest).toward;
        let toward = |bearing: f64| soft * libm::cos(bearing) + stiff * libm::sin(bearing);
        if self.geometry.is_planar() {
            return self.range(rest, -soft, Path::Straight, self.range(rest, soft, Path::Straight, PI)?);
        }
        let (mut least, mut best, mut spread) = (PI, 0.0, TAU / f64::from(BEARINGS));
        let mut bearings: Vec<f64> = (0..BEARINGS).map(|index| spread * f64::from(index)).collect();
        for _ in 0..8 {
            for bearing in bearings {
                let range = self.range(rest, toward(bearing), Path::Straight, least)?;
                if range < least {
                    (least, best) = (range, bearing);
                }
            }
            spread *= 0.5;
            bearings = vec![best - spread, best + spread];
        }
        [soft, -soft, toward(best)]
            .into_iter()
            .try_fold(least, |least, way| self.range(rest, way, Path::Easiest, least))
    }

    /// Where the push back first ends along a path that starts toward `way`, or `limit` if that comes first.
    fn range(&self, rest: &Afloat, mut way: DVec3, path: Path, limit: f64) -> Result<f64, Error> {
        let (mut near, up, gm) = (*rest, rest.below.up, rest.gm(way));
        let mut push = |angle: f64| {
            let (sin, cos) = libm::sincos(angle);
            let mut arm = 0.0;
            for _ in 0..12 {
                near = self.float(up * cos + way * sin, Some(&near));
                arm = near.lever.dot(way * cos - up * sin);
                // Newton's method round the circle of poses at this angle, whose bend adds to the curvature.
                let across = up.cross(way);
                let (slope, curvature) = (near.lever.dot(across), near.gm(across) - arm * cos / sin);
                let turn = (-slope / (sin * curvature.max(self.flat()))).clamp(-0.1, 0.1);
                if path == Path::Straight || turn.abs() < 1e-9 || slope.abs() < self.flat() {
                    break;
                }
                way = (way + across * turn).normalize();
            }
            // Over the sine of the angle, the push starts at GM and not at zero.
            Ok((arm / sin).min(self.freeboard(&near).unwrap_or(f64::MAX)))
        };
        let mut before = (0.0, gm.max(self.flat()));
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
