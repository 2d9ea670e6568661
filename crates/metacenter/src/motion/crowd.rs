mod alone;
mod block;
mod lanes;
mod scene;
mod shelter;
mod snapshot;
mod splashes;
mod ties;

pub use splashes::Splash;

use super::advance::{Rig, with_scratch};
use super::fittings::{Fittings, Line};
use super::floater::{Floater, check_axes};
use super::forces::Forces;
use super::motions::{Motions, widths};
use super::state::BodyState;
use crate::dimension::{Dimension, lift};
use crate::error::{Error, finite_vector};
use crate::math::MOST_LANES;
use crate::shape::Shape;
use crate::step::Step;
use crate::water::Water;
use block::Block;
use glam::DVec3;
use scene::{Outputs, Scene};
use shelter::Shelters;
use splashes::Wetness;
use ties::Ties;

/// Many bodies of any shapes, stepped together through flat arrays. For a rollback, clone it or take a [snapshot](Self::snapshot).
///
/// It works in `f32`, with the same bits on every machine. On flat water its forces are within 0.1% of a lone
/// [`Floater`]'s. Waves that are long beside a body are sampled once, and buoyancy is then within 1%. A body inside
/// another's hollow meets only the water aboard.
///
/// ```
/// use metacenter::{BodyState, Crowd, Floater, Motions, Shape, Step, Water};
///
/// let cube = Shape::cuboid([1.0; 3])?;
/// let mut crowd = Crowd::new();
/// crowd.add(Floater::new(cube.clone())?, &BodyState::new(cube.mass_properties(500.0)?))?;
/// let motions = Motions::new(&[0.0; 3], &[0.0, 0.0, 0.0, 1.0], &[0.0; 3], &[0.0; 3]);
/// crowd.step(&Water::default(), &motions, Step::new(0.0, 1.0 / 60.0)?)?;
/// assert!((crowd.forces()[1] - 4905.0).abs() < 0.01);
/// # Ok::<(), metacenter::Error>(())
/// ```
#[derive(Clone, Default)]
pub struct Crowd<D: Dimension> {
    shapes: Vec<Option<Shape<D>>>,
    /// Body i is in lane i % 16 of block i / 16.
    #[expect(clippy::vec_box, reason = "blocks are large, and a list of them would have many spare")]
    blocks: Vec<Box<Block>>,
    vacant: Vec<usize>,
    origin: DVec3,
    shelters: Shelters,
    /// From when the first body has fittings.
    ties: Option<Ties>,
    /// Since the last step, and before it.
    dropping: Vec<(usize, usize)>,
    dropped: Vec<(usize, usize)>,
    forces: Vec<f32>,
    torques: Vec<f32>,
    fractions: Vec<f32>,
    failures: Vec<(usize, Error)>,
    /// From when splashes are first looked for.
    wetness: Vec<Wetness>,
}

const NO_SUCH_BODY: Error =
    Error::Inconsistent { reason: "there is no such body: it was removed, or never added" };

impl<D: Dimension> Crowd<D> {
    /// With no bodies.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds a body and returns its index in the arrays. That of a removed body is used again. Of `state` it keeps
    /// what seldom changes: the mass, the gravity scale, the locks and the loads.
    pub fn add(&mut self, floater: Floater<D>, state: &BodyState<D>) -> Result<usize, Error> {
        state.check()?;
        let body = self.vacant.pop().unwrap_or(self.places());
        self.make_room(self.places().max(body + 1));
        self.note_rig(floater.core.rig.is_some());
        self.shapes[body] = Some(floater.shape);
        self.blocks[body / MOST_LANES].put(body % MOST_LANES, floater.core, &state.to_dimension());
        Ok(body)
    }

    fn make_room(&mut self, places: usize) {
        let [vector, _, angular] = widths::<D>();
        self.shapes.resize(places, None);
        self.blocks.resize_with(places.div_ceil(MOST_LANES), Box::default);
        self.forces.resize(places * vector, 0.0);
        self.torques.resize(places * angular, 0.0);
        self.fractions.resize(places, 0.0);
    }

    fn note_rig(&mut self, has_rig: bool) {
        if has_rig {
            self.ties.get_or_insert_default();
        }
    }

    /// Takes a body out, if it is in, and drops the lines that lead to it. Other bodies keep their indices.
    pub fn remove(&mut self, body: usize) {
        if self.shapes.get_mut(body).and_then(Option::take).is_some() {
            self.blocks[body / MOST_LANES].remove(body % MOST_LANES);
            self.vacant.push(body);
            if self.ties.is_some() {
                self.dropping.retain(|line| line.0 != body);
                ties::drop_lines_to(body, &mut self.blocks, &mut self.dropping);
            }
            let [vector, _, angular] = widths::<D>();
            self.forces[body * vector..][..vector].fill(0.0);
            self.torques[body * angular..][..angular].fill(0.0);
            self.fractions[body] = 0.0;
            self.wetness.get_mut(body).into_iter().for_each(|wetness| *wetness = Wetness::UNKNOWN);
        }
    }

    /// How many bodies each array has to cover: one more than the greatest index so far.
    pub fn places(&self) -> usize {
        self.shapes.len()
    }

    /// A body's block, and its lane there.
    fn find(&self, body: usize) -> Option<(&Block, usize)> {
        self.shape(body).map(|_| (&*self.blocks[body / MOST_LANES], body % MOST_LANES))
    }

    /// Whether the body was in another's hollow when it last took a step.
    pub(super) fn is_sheltered(&self, body: usize) -> bool {
        self.find(body).is_some_and(|(block, lane)| block.sheltered >> lane & 1 == 1)
    }

    fn find_mut(&mut self, body: usize) -> Result<(&mut Block, usize), Error> {
        self.shape(body).ok_or(NO_SUCH_BODY)?;
        Ok((&mut self.blocks[body / MOST_LANES], body % MOST_LANES))
    }

    /// A body's shape.
    pub fn shape(&self, body: usize) -> Option<&Shape<D>> {
        self.shapes.get(body)?.as_ref()
    }

    /// A copy of a body's floater, with its memory and its water aboard.
    pub fn floater(&self, body: usize) -> Option<Floater<D>> {
        let (block, lane) = self.find(body)?;
        Some(Floater { shape: self.shape(body)?.clone(), core: block.core(lane)? })
    }

    /// Replaces a body's floater: to change its shape or its model, or to bail it out.
    pub fn set_floater(&mut self, body: usize, floater: Floater<D>) -> Result<(), Error> {
        self.note_rig(floater.core.rig.is_some());
        let (block, lane) = self.find_mut(body)?;
        block.put(lane, floater.core, &block.configuration(lane));
        self.shapes[body] = Some(floater.shape);
        Ok(())
    }

    /// A body's fittings, with their forces in the last step.
    pub fn fittings(&self, body: usize) -> Option<&Fittings> {
        self.find(body).map(|(block, lane)| block.fittings(lane))
    }

    /// The same, to change. A bad fitting makes its body [fail](Self::failures).
    pub fn fittings_mut(&mut self, body: usize) -> Option<&mut Fittings> {
        self.note_rig(true);
        self.find_mut(body).ok().map(|(block, lane)| &mut block.rig_mut(lane).fittings)
    }

    /// Gives a body one more line, and returns its index there. A bad one is refused at once.
    pub fn add_line(&mut self, body: usize, line: Line) -> Result<usize, Error> {
        let lines = &mut self.fittings_mut(body).ok_or(NO_SUCH_BODY)?.lines;
        let index = lines.len();
        lines.push(line);
        let checked = ties::check_lines(&self.blocks, body);
        checked
            .map(|()| index)
            .inspect_err(|_| _ = self.fittings_mut(body).map(|fittings| fittings.lines.pop()))
    }

    /// Whether a body has a running thruster or an open leak, or is at an end of a line. Those can move it from rest, so
    /// an engine should not let it sleep. Wake any body whose fittings are changed, too.
    #[inline]
    pub fn must_stay_awake(&self, body: usize) -> bool {
        let rig = || self.find(body).and_then(|(block, lane)| block.single(lane)?.rig.as_deref());
        self.ties.is_some() && rig().is_some_and(Rig::is_live)
    }

    /// The lines that were dropped just before the last step, because their other body had been removed. Each is its
    /// own body, and the index that it had there as it went.
    pub fn dropped_lines(&self) -> &[(usize, usize)] {
        &self.dropped
    }

    /// What a body was given by [`Self::add`] or [`Self::configure`], at rest at the origin. Its numbers may have
    /// been rounded to `f32`.
    pub fn configuration(&self, body: usize) -> Option<BodyState<D>> {
        self.find(body).map(|(block, lane)| block.configuration(lane).to_dimension())
    }

    /// Changes a body's mass, gravity scale, locks and loads to those of `state`.
    pub fn configure(&mut self, body: usize, state: &BodyState<D>) -> Result<(), Error> {
        state.check()?;
        let (block, lane) = self.find_mut(body)?;
        block.configure(lane, &state.to_dimension());
        Ok(())
    }

    /// A body that is asleep gets no force, and keeps its submerged fraction and its terms. Its pose is still read,
    /// for it may shelter others in its hollow.
    pub fn set_asleep(&mut self, body: usize, is_asleep: bool) -> Result<(), Error> {
        self.find_mut(body).map(|(block, lane)| block.set_asleep(lane, is_asleep))
    }

    /// Asks for a body's [terms](Self::terms) from the next step on, or stops asking.
    pub fn watch(&mut self, body: usize, is_watched: bool) -> Result<(), Error> {
        self.find_mut(body).map(|(block, lane)| block.watch(lane, is_watched))
    }

    /// Places the origin of the positions in the water's coordinates, for worlds too large for `f32`.
    pub fn set_origin(&mut self, origin: D::Vector) -> Result<(), Error> {
        self.origin = finite_vector("the origin", lift(origin))?;
        Ok(())
    }

    /// Finds the force to hold on each body during this step. Call it once for each step that the engine takes.
    ///
    /// It fails only if an array is too short, or a 2D world has z up. A fault in one body, such as a NaN, is kept to that body: it gets no
    /// force, and is listed in [`Self::failures`].
    pub fn step(&mut self, water: &Water, motions: &Motions, step: Step) -> Result<(), Error> {
        motions.check::<D>(self.places())?;
        check_axes::<D>(water)?;
        let water = &*water.at(step.time);
        let scene = Scene { world: water, motions, origin: self.origin, step, is_planar: D::PLANAR };
        let outputs =
            Outputs { forces: &mut self.forces, torques: &mut self.torques, fractions: &mut self.fractions };
        self.dropped.clear();
        self.dropped.append(&mut self.dropping);
        self.shelters.find(&mut self.blocks, &scene);
        if let Some(ties) = &mut self.ties {
            with_scratch(|scratch| ties.haul(&mut self.blocks, &scene, scratch));
        }
        step_blocks(&mut self.blocks, &self.shelters, &scene, outputs, &mut self.failures);
        Ok(())
    }

    /// The force to hold at each centre of gravity. It leaves out the body's own weight.
    pub fn forces(&self) -> &[f32] {
        &self.forces
    }

    /// The torque about each centre of gravity.
    pub fn torques(&self) -> &[f32] {
        &self.torques
    }

    /// One number for each body, from 0 to 1.
    pub fn submerged_fractions(&self) -> &[f32] {
        &self.fractions
    }

    /// The bodies that failed in the last step, in order, and why.
    pub fn failures(&self) -> &[(usize, Error)] {
        &self.failures
    }

    /// The force on a [watched](Self::watch) body in its last step, term by term, unless that failed.
    pub fn terms(&self, body: usize) -> Option<Forces<D>> {
        self.find(body).and_then(|(block, lane)| block.terms(lane)).map(Forces::to_dimension)
    }
}

fn step_blocks(
    blocks: &mut [Box<Block>],
    shelters: &Shelters,
    scene: &Scene,
    mut outputs: Outputs,
    failures: &mut Vec<(usize, Error)>,
) {
    share_out(blocks, 0, scene, outputs.reborrow());
    if !shelters.is_empty() {
        with_scratch(|scratch| shelters.step_guests(blocks, scene, &mut outputs, scratch));
    }
    failures.clear();
    blocks.iter_mut().for_each(|block| failures.append(&mut block.failures));
    crate::math::order::sort_by_number(failures, |failure| failure.0 as f64);
}

/// Steps the blocks that start at body `first`, on rayon's threads if there are enough to repay that.
fn share_out(blocks: &mut [Box<Block>], first: usize, scene: &Scene, outputs: Outputs) {
    #[cfg(feature = "parallel")]
    if blocks.len() > 16 && rayon::current_num_threads() > 1 {
        let (early, late) = blocks.split_at_mut(blocks.len() / 2);
        let bodies = early.len() * MOST_LANES;
        let (for_early, for_late) = outputs.split_at(bodies, scene.is_planar);
        rayon::join(
            || share_out(early, first, scene, for_early),
            || share_out(late, first + bodies, scene, for_late),
        );
        return;
    }
    with_scratch(|scratch| lanes::step_blocks(blocks, first, scene, outputs, scratch));
}

impl<D: Dimension> std::fmt::Debug for Crowd<D> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Crowd").field("bodies", &(self.places() - self.vacant.len())).finish_non_exhaustive()
    }
}
