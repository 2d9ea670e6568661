//! One hull in each lane. Boxes are worked out side by side, and any other shape by itself.

use super::cuboid_cut::cuboid_section;
use super::cuboid_faces::Cuboid;
use super::leverage::Leverage;
use super::panel_sum;
use super::prepared::{Hull, Proportions};
use super::wetted::{Passage, Wetted};
use crate::law::buoyancy::Displacer;
use crate::law::{Section, Waterline};
use crate::math::{Mask, Real, lanes_in, select};

pub(crate) struct Hulls<'a, R> {
    pub proportions: Proportions<R>,
    cuboid: Cuboid<R>,
    /// A bit for each lane that holds no box, and the hull in each of those.
    others: u32,
    list: &'a [Option<&'a Hull>],
}

impl<'a, R: Real> Hulls<'a, R> {
    #[inline(always)]
    pub fn new(cuboid: Cuboid<R>, others: u32, list: &'a [Option<&'a Hull>]) -> Self {
        let mut hulls = Self { proportions: Proportions::of_cuboid(&cuboid), cuboid, others, list };
        if others != 0 {
            let mut proportions = hulls.proportions;
            for (lane, hull) in hulls.others_in(u32::MAX) {
                proportions.set_lane(lane, &hull.proportions);
            }
            hulls.proportions = proportions;
        }
        hulls
    }

    #[inline(always)]
    fn others_in(&self, lanes: u32) -> impl Iterator<Item = (usize, &'a Hull)> + use<'a, R> {
        let list = self.list;
        lanes_in(lanes & self.others).filter_map(move |lane| Some((lane, list[lane]?)))
    }

    /// In water that is flat, and at rest in the frame of the passage.
    #[inline(always)]
    pub fn wetted(&self, passage: &Passage<R>, wanted: R::Mask) -> Wetted<R> {
        let lanes = wanted.bits();
        let boxes = if lanes & !self.others != 0 {
            self.cuboid.wetted(passage)
        } else {
            Wetted::zero(passage.sharpest)
        };
        if lanes & self.others == 0 {
            return boxes;
        }
        // Copies, so that boxes alone can stay in registers.
        let (mut wetted, passage, mut leverage) = (boxes, *passage, Leverage::zero(passage.sharpest));
        for (lane, hull) in self.others_in(lanes) {
            let panels = hull.panels(f64::INFINITY);
            wetted.set_lane(lane, &panel_sum::wetted(panels, &passage.lane(lane), None));
            leverage.set_lane(lane, &panels.leverage);
        }
        let finished = leverage.applied(&wetted.added_volume, passage.center_of_gravity);
        wetted.added_volume = select(wanted.with_bits(lanes & self.others), finished, wetted.added_volume);
        wetted
    }
}

impl<R: Real> Displacer<R> for Hulls<'_, R> {
    #[inline(always)]
    fn under(&self, waterline: Waterline<R>, wanted: R::Mask) -> (Section<R>, R) {
        let lanes = wanted.bits();
        let mut section = if lanes & !self.others != 0 {
            cuboid_section(self.cuboid.half, waterline)
        } else {
            Section::zero(waterline.level)
        };
        if lanes & self.others != 0 {
            let (mut copy, waterline) = (section, waterline);
            for (lane, hull) in self.others_in(lanes) {
                copy.set_lane(lane, &cut(hull, waterline.lane(lane)));
            }
            section = copy;
        }
        (section, section.volume * waterline.level - waterline.up.dot(section.moment))
    }

    /// Each point of a waterplane has some of the surface above it, and some below.
    #[inline(always)]
    fn limits(&self) -> (R, R) {
        (self.proportions.area * 0.5, self.proportions.volume)
    }
}

#[inline(never)]
fn cut(hull: &Hull, waterline: Waterline<f64>) -> Section<f64> {
    hull.geometry().cut(&waterline.into()).into()
}
