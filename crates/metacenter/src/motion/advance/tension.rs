//! Solves for the pulls of lines between bodies that give way in proportion to them. All is in the world's axes.
//!
//! A sweep solves each line with the others held, and finds which are slack. That alone is slow where a light body lies
//! between two lines, so each sweep is followed by a step of Newton's method on all the taut lines together.

use crate::law::catenary::{Catenary, Span};
use crate::math::{Cholesky, Matrix6, Spatial, Symmetric3, Vector};
use glam::DVec3;

const MOST_SWEEPS: usize = 32;
/// A pull has settled when it changes by less than this share.
const SETTLED: f64 = 1e-6;

/// What a line is made fast to.
#[derive(Clone, Copy, Default)]
pub(super) struct Holder {
    /// How far it moves in the step, with the force of its lines so far.
    pub motion: Spatial<f64>,
    pub force: Spatial<f64>,
    /// The change in that motion for each newton.
    pub compliance: Matrix6<f64>,
    /// The force of a trial change in the pulls.
    pub trial: Spatial<f64>,
}

#[derive(Clone, Copy)]
pub(super) struct Tether {
    pub catenary: Catenary,
    /// The holder whose line it is, and then the other.
    pub ends: [usize; 2],
    pub arms: [Vector<f64>; 2],
    /// From the far end to the near one after the step, were both holders to stop.
    pub span: Vector<f64>,
    /// On the near end.
    pub force: Vector<f64>,
    pub is_cut: bool,
    pub search: Option<Search>,
}

/// A taut line's part in a search by conjugate gradients.
#[derive(Clone, Copy)]
pub(super) struct Search {
    flexibility: Symmetric3<f64>,
    preconditioner: Symmetric3<f64>,
    change: Vector<f64>,
    residual: Vector<f64>,
    direction: Vector<f64>,
    response: Vector<f64>,
}

pub(super) fn solve(lines: &mut [Tether], holders: &mut [Holder], up: Vector<f64>) {
    for _ in 0..MOST_SWEEPS {
        let has_jumped = lines.len() > 1 && pull_together(lines, holders, up);
        let changed =
            lines.iter_mut().map(|line| line.adjust(holders, up)).filter(|&has_changed| has_changed).count();
        if changed == 0 && !has_jumped {
            return;
        }
    }
}

/// One step of Newton's method. Returns whether it has changed any pull.
fn pull_together(lines: &mut [Tether], holders: &mut [Holder], up: Vector<f64>) -> bool {
    lines.iter_mut().for_each(|line| line.search = line.begin_search(holders, up));
    let sum = |lines: &[Tether], term: fn(&Search) -> f64| {
        lines.iter().flat_map(|line| &line.search).map(term).sum()
    };
    let error = |search: &Search| search.preconditioner.along(search.residual);
    let first: f64 = sum(lines, error);
    let mut last = first;
    for _ in 0..6 * lines.len() {
        if last <= 1e-16 * first {
            break;
        }
        holders.iter_mut().for_each(|holder| holder.trial = Spatial::default());
        for (line, search) in lines.iter().filter_map(|line| Some((line, line.search.as_ref()?))) {
            holders[line.ends[0]].trial += Spatial::at(line.arms[0], search.direction);
            holders[line.ends[1]].trial += Spatial::at(line.arms[1], -search.direction);
        }
        for line in lines.iter_mut() {
            let moved = line.between(holders, |holder| holder.compliance.times(holder.trial));
            line.search
                .iter_mut()
                .for_each(|search| search.response = moved + search.flexibility.times(search.direction));
        }
        let length = last / sum(lines, |search| search.direction.dot(search.response));
        for search in lines.iter_mut().flat_map(|line| &mut line.search) {
            search.change += search.direction * length;
            search.residual += search.response * -length;
        }
        let next: f64 = sum(lines, error);
        for search in lines.iter_mut().flat_map(|line| &mut line.search) {
            search.direction =
                search.preconditioner.times(search.residual) + search.direction * (next / last);
        }
        last = next;
    }
    // No line may lose more than nine tenths of its pull at once. Whether it goes slack is for a sweep to say.
    let room = |line: &Tether| Some(0.9 * line.force.length_squared() / line.force.dot(-line.search?.change));
    let (share, mut has_changed) =
        (lines.iter().filter_map(room).filter(|&room| room > 0.0).fold(1.0, f64::min), false);
    for line in lines.iter_mut() {
        if let Some(search) = line.search.filter(|search| search.change.length().is_finite()) {
            has_changed |= line.set_force(line.force + search.change * share, holders);
        }
    }
    has_changed
}

/// The level direction of a vector, and its parts along that and upward.
fn split(vector: Vector<f64>, up: Vector<f64>) -> (Vector<f64>, Span) {
    let (outward, along) = DVec3::from(vector - up * up.dot(vector)).normalize_and_length();
    (outward.into(), Span { along, up: up.dot(vector) })
}

impl Tether {
    /// How far some motion of each holder takes the near end from the far one.
    fn between(&self, holders: &[Holder], motion: impl Fn(&Holder) -> Spatial<f64>) -> Vector<f64> {
        motion(&holders[self.ends[0]]).of_point(self.arms[0])
            - motion(&holders[self.ends[1]]).of_point(self.arms[1])
    }

    pub fn span_after(&self, holders: &[Holder]) -> Vector<f64> {
        self.span + self.between(holders, |holder| holder.motion)
    }

    /// Returns whether that is more than a small change.
    pub fn set_force(&mut self, force: Vector<f64>, holders: &mut [Holder]) -> bool {
        let gained = force - std::mem::replace(&mut self.force, force);
        for (side, gained) in [gained, -gained].into_iter().enumerate() {
            let (holder, gained) = (&mut holders[self.ends[side]], Spatial::at(self.arms[side], gained));
            holder.motion += holder.compliance.times(gained);
            holder.force += gained;
        }
        gained.length() > SETTLED * force.length()
    }

    /// How far its ends give way together, for a newton in this direction.
    #[inline(never)]
    fn compliance(&self, holders: &[Holder], direction: Vector<f64>) -> f64 {
        let of = |side: usize| {
            let force = Spatial::at(self.arms[side], direction);
            force.dot(holders[self.ends[side]].compliance.times(force))
        };
        (0..2).map(of).sum()
    }

    fn compliance_all_ways(&self, holders: &[Holder]) -> f64 {
        Spatial::UNITS[..3].iter().map(|axis| self.compliance(holders, axis.linear)).sum()
    }

    /// Solves this line with the others held as they are. Returns whether its pull has changed.
    fn adjust(&mut self, holders: &mut [Holder], up: Vector<f64>) -> bool {
        if self.is_cut {
            return self.set_force(Vector::default(), holders);
        }
        // The ends are taken to give way equally in every direction, and the sweeps correct that. They converge at once
        // if it is as much as along the line, and converge at all if it is not far under that across a taut one.
        let (span, Catenary { length, weight, .. }) = (self.span_after(holders), self.catenary);
        let swing = length / (self.force.length() + weight * length);
        let along = self.compliance(holders, DVec3::from(span).normalize_or_zero().into());
        let compliance = along.max(self.compliance_all_ways(holders) - swing);

        let (outward, unpulled) = split(span - self.force * compliance, up);
        let pull = self.catenary.pull(unpulled, compliance, split(-self.force, up).1);
        self.set_force(Vector::default() - outward * pull.along - up * pull.up, holders)
    }

    /// `None` if it is slack.
    fn begin_search(&self, holders: &[Holder], up: Vector<f64>) -> Option<Search> {
        let (outward, pull) = split(-self.force, up);
        let shape = self.catenary.taut_shape(pull).filter(|_| !self.is_cut)?;
        let across = Symmetric3::square(outward.cross(up), shape.sideways);
        let coupled = (Symmetric3::outer(outward, up) + Symmetric3::outer(up, outward)) * shape.coupling;
        let flexibility = Symmetric3::square(outward, shape.flexibility.along)
            + Symmetric3::square(up, shape.flexibility.up)
            + coupled
            + across;
        let giving = Symmetric3::of_diagonal([self.compliance_all_ways(holders) / 3.0; 3].into());
        let preconditioner = Cholesky::of(&(flexibility + giving)).inverse();
        let residual = outward * shape.span.along + up * shape.span.up - self.span_after(holders);
        let (direction, zero) = (preconditioner.times(residual), Vector::default());
        let search =
            Search { flexibility, preconditioner, change: zero, residual, direction, response: zero };
        direction.length().is_finite().then_some(search)
    }
}
