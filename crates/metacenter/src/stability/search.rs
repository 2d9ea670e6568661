//! Every rest: samples all orientations, more finely wherever the torque may vanish, and descends from each sample
//! that may be near a minimum.

use super::balance::{Afloat, Balance};
use super::descent::{FAMILY_STRIDE, Settled};
use super::orientations::{Cell, Orientations};
use crate::error::Error;
use crate::math::linear::angle_between;
use crate::math::order::sort_by_number;
use glam::DVec3;

/// How often the spacing is halved, which takes it from about 4° to 0.06°.
const REFINEMENTS: u32 = 6;
/// A shape that leaves more cells than this in doubt is all but round, and is searched no finer.
const MOST_CELLS: usize = 2000;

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
        let (mut found, tolerance) = (Vec::new(), self.level_tolerance());
        // Upright goes first, so that it speaks for its family.
        self.record(self.settle(self.float(self.axes.up, None))?, &mut found);
        let mut grid = Orientations::new(self);
        for sample in grid.lowest(tolerance) {
            self.descend(&sample, grid.spacing, true, &mut found)?;
        }
        for refinement in 0..=REFINEMENTS {
            let (mut kept, mut is_tried) = (Vec::new(), vec![false; grid.samples.len()]);
            for &cell in &grid.cells {
                let Some(surrounds) = self.may_rest_in(&grid, cell, &found) else { continue };
                kept.push(cell);
                for corner in
                    cell.into_iter().filter(|&corner| !std::mem::replace(&mut is_tried[corner], true))
                {
                    self.descend(&grid.samples[corner], grid.spacing, false, &mut found)?;
                }
                let lowest =
                    cell.map(|corner| &grid.samples[corner]).into_iter().min_by(|a, b| a.bg.total_cmp(&b.bg));
                if let Some(lowest) = lowest.filter(|_| surrounds) {
                    self.descend(lowest, grid.spacing, true, &mut found)?;
                }
            }
            if kept.len() > MOST_CELLS || refinement == REFINEMENTS {
                break;
            }
            grid.refine(self, &kept);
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

    /// `None` if a cell can hold no new rest, and else whether the torques at its corners surround zero.
    fn may_rest_in(&self, grid: &Orientations, cell: Cell, found: &[Found]) -> Option<bool> {
        let corners = cell.map(|corner| &grid.samples[corner]);
        let up = corners[0].below.up;
        let slopes =
            corners.map(|at| at.lever.reject_from_normalized(at.below.up).reject_from_normalized(up));
        // How far the slopes may stray from a straight blend: by what their curvatures fail to predict.
        let mut stray: f64 = 0.0;
        for (from, to) in [(0, 1), (1, 2), (2, 0), (1, 0), (2, 1), (0, 2)] {
            let step = corners[to].below.up - corners[from].below.up;
            let predicted = corners[from].spread * step / corners[from].cut.volume - step * corners[from].bg;
            stray = stray.max((slopes[to] - slopes[from] - predicted).reject_from_normalized(up).length());
        }
        let distance = distance_to_triangle(slopes, up);
        let is_ridge = || corners.iter().all(|at| self.principal(at).gm[0] * grid.spacing < -2.0 * stray);
        let is_in_family = |known: &Found| match known.is_patch {
            true => {
                corners.iter().all(|at| (known.settled.afloat.bg - at.bg).abs() <= self.level_tolerance())
            }
            false => {
                known.settled.neutral
                    && known.members.iter().any(|&member| member.distance(up) < grid.spacing + FAMILY_STRIDE)
            }
        };
        (distance <= stray && !is_ridge() && !found.iter().any(is_in_family)).then_some(distance == 0.0)
    }

    /// Settles from a sample if it `must`, or if Newton's step aims close by; but not toward a rest that is known.
    fn descend(
        &self,
        sample: &Afloat,
        spacing: f64,
        must: bool,
        found: &mut Vec<Found>,
    ) -> Result<(), Error> {
        let principal = self.principal(sample);
        let step = |axis: usize| {
            principal.toward[axis] * (-sample.lever.dot(principal.toward[axis]) / principal.gm[axis])
        };
        let newton = step(0) + step(1);
        let aims_close = principal.gm[0] > 0.0 && newton.length() < spacing;
        let aim = if aims_close { (sample.below.up + newton).normalize() } else { sample.below.up };
        let is_known = |known: &Found| match known.is_patch {
            true => (known.settled.afloat.bg - sample.bg).abs() <= self.level_tolerance(),
            false => known.settled.afloat.below.up.distance(aim) < 0.05 * spacing,
        };
        if (must || aims_close) && !found.iter().any(is_known) {
            self.record(self.settle(*sample)?, found);
        }
        Ok(())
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
}

/// From the origin, in the plane that is square to `up`. The triangle may be flat.
fn distance_to_triangle([a, b, c]: [DVec3; 3], up: DVec3) -> f64 {
    let sides = [(a, b), (b, c), (c, a)];
    let turns = DVec3::from(sides.map(|(from, to)| from.cross(to).dot(up)));
    // In 2D the slopes lie along one line, and surround zero where two are opposed.
    let is_opposed = turns == DVec3::ZERO && a.dot(b) <= 0.0;
    if turns.min_element() > 0.0 || turns.max_element() < 0.0 || is_opposed {
        return 0.0;
    }
    let to_side = |(from, to): (DVec3, DVec3)| {
        from.lerp(
            to,
            (from.dot(from - to) / from.distance_squared(to).max(f64::MIN_POSITIVE)).clamp(0.0, 1.0),
        )
        .length()
    };
    sides.map(to_side).into_iter().fold(f64::MAX, f64::min)
}
