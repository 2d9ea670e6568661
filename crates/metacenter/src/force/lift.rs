//! Buoyancy in the three models, as a potential of the body's pose near where the step starts.

use super::group::{Group, stage};
use super::probes::Placed;
use super::section::Section;
use super::spatial::{Factored, Six, Symmetric};
use crate::shape::cut::{Below, Cut};
use crate::wide::{EVERY_LANE, MOST_LANES, Tensor, Triple, Wide, across, apart};
use fearless_simd::prelude::*;

/// In the body's axes.
#[derive(Clone, Copy)]
pub(crate) struct Lift<'a, S: Simd, const CRATES: bool> {
    pub group: &'a Group<'a, CRATES>,
    pub probes: Option<Placed<'a>>,
    /// Of the bounds.
    pub half_size: Triple<S>,
    pub up: Triple<S>,
    pub level: Wide<S>,
    /// G.
    pub gravity: Triple<S>,
    /// The weight of a cubic metre of the water.
    pub weight: Wide<S>,
}

/// The lift at one pose.
#[derive(Clone, Copy)]
pub(crate) struct Lifted<S: Simd> {
    /// The work that it took to push the body this far under.
    pub energy: Wide<S>,
    /// About G.
    pub force: Six<S>,
    /// Turned with the body, and about G. For probes, the waterplane is that of the shares that are partly under.
    pub section: Section<S>,
}

impl<S: Simd, const CRATES: bool> Lift<'_, S, CRATES> {
    /// Whether the water may turn the body.
    #[inline(always)]
    pub fn turns(&self) -> bool {
        self.group.turns()
    }

    /// Of the shape itself, whatever the model, body by body.
    #[inline(always)]
    pub fn cut(&self, up: Triple<S>, level: Wide<S>) -> Section<S> {
        Section::gather(level.simd(), &cut_each(self.group, &planes(up, level)))
    }

    #[inline(always)]
    fn under(&self, up: Triple<S>, level: Wide<S>) -> (Section<S>, Wide<S>) {
        let (section, depth_integral) = if let Some(probes) = self.probes.as_ref().filter(|_| !CRATES) {
            let (cut, integral) = probes.under(&planes(up, level)[0]);
            (Section::gather(level.simd(), &[cut; MOST_LANES]), Wide::splat(level.simd(), integral))
        } else {
            let section = match self.group.are_boxes() {
                true => Section::of_cuboid(self.half_size, up, level),
                false => self.cut(up, level),
            };
            (section, section.volume * level - up.dot(section.moment))
        };
        let (moment, centroid) =
            (section.moment - self.gravity * section.volume, section.centroid - self.gravity);
        (Section { moment, centroid, ..section }, self.weight * depth_integral)
    }

    #[inline(always)]
    fn lifted(&self, section: Section<S>, energy: Wide<S>) -> Lifted<S> {
        let angular = if self.turns() { section.moment.cross(self.up) } else { self.up.zero() };
        Lifted { energy, force: Six { linear: self.up * section.volume, angular } * self.weight, section }
    }

    #[inline(always)]
    pub fn here(&self) -> Lifted<S> {
        let (section, energy) = self.under(self.up, self.level);
        self.lifted(section, energy)
    }

    /// How the body has turned after `shift`, and the plane that it then sees.
    #[inline(always)]
    fn shifted(&self, shift: Six<S>) -> (Tensor<S>, Triple<S>, Wide<S>) {
        let turn = Tensor::of_turn(if self.turns() { shift.angular } else { self.up.zero() });
        let seen = turn.undo(self.up);
        (turn, seen, self.level - self.up.dot(shift.linear) + (seen - self.up).dot(self.gravity))
    }

    /// With the body moved and turned by `shift`.
    #[inline(always)]
    pub fn at(&self, shift: Six<S>) -> Lifted<S> {
        apart!(self.level.simd(), {
            let (turn, seen, level) = self.shifted(shift);
            let (section, energy) = self.under(seen, level);
            let (moment, centroid) = (turn.times(section.moment), turn.times(section.centroid));
            let spread = turn.after(&section.spread).after(&turn.transposed());
            self.lifted(Section { moment, centroid, spread, ..section }, energy)
        })
    }

    #[inline(always)]
    pub fn energy_at(&self, shift: Six<S>) -> Wide<S> {
        stage!(self.level.simd(), {
            let (_, seen, level) = self.shifted(shift);
            self.under(seen, level).1
        })
    }

    /// The part of the energy's Hessian that is never negative: the waterplane's, and that of B above G.
    #[inline(always)]
    pub fn stiffness(&self, Lifted { section, .. }: &Lifted<S>) -> Symmetric<S> {
        apart!(self.level.simd(), {
            if !self.turns() {
                return Symmetric::square(Six::along(self.up), section.area * self.weight);
            }
            let level = Tensor::outer(self.up, self.up).inertia();
            // The waterplane of probes is not flat until it is seen from above.
            let spread = if self.group.probes().is_some() {
                level.after(&section.spread).after(&level)
            } else {
                section.spread
            };
            let mut matrix = Section { spread, ..*section }.resisting(self.up, self.weight);
            matrix.add_to_angular(&level.scaled(self.up.dot(section.moment).max(0.0) * self.weight));
            matrix
        })
    }

    /// The trace of `mass⁻¹ · stiffness`, which bounds the greatest ω².
    #[inline(always)]
    pub fn quickness(&self, lifted: &Lifted<S>, mass: &Factored<S>) -> Wide<S> {
        apart!(self.level.simd(), {
            let (stiffness, mut trace) = (self.stiffness(lifted), self.level.zero());
            for index in 0..6 {
                trace += mass.solve(stiffness.column(index)).to_array()[index];
            }
            trace
        })
    }

    /// Bounds on the stiffness in any pose: against sinking by a metre, and against turning by a radian
    /// with the waterplane left out. `radius` is the reach of the body from G.
    #[inline(always)]
    pub fn stiffest(&self, radius: Wide<S>) -> Option<(Wide<S>, Wide<S>)> {
        let bulks = across!(self.group.members, member => &member.setup.geometry().bulk);
        let area = Wide::gather(radius.simd(), across!(bulks, bulk => bulk.area));
        let volume = Wide::gather(radius.simd(), across!(bulks, bulk => bulk.volume));
        if self.group.probes().is_some() {
            None
        } else {
            Some((self.weight * area * 0.5, self.weight * volume * radius))
        }
    }
}

#[inline(always)]
fn planes<S: Simd>(up: Triple<S>, level: Wide<S>) -> [Below; MOST_LANES] {
    across!(EVERY_LANE, &lane => Below { up: up.lane(lane), level: level.lane(lane) })
}

#[inline(never)]
fn cut_each<const CRATES: bool>(group: &Group<CRATES>, planes: &[Below; MOST_LANES]) -> [Cut; MOST_LANES] {
    group.each(|lane| group.members[lane].setup.geometry().cut(&planes[lane]))
}
