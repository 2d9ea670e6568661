use super::advance::{Job, step_jobs};
use super::floater::{Floater, check_axes};
use super::forces::Forces;
use super::state::BodyState;
use crate::dimension::{Dimension, Solid};
use crate::error::Error;
use crate::step::Step;
use crate::water::Water;
use arrayvec::ArrayVec;
use std::any::Any;

/// One body of a batch: see [`Floater::step_all`].
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Slot<D: Dimension> {
    /// Its shape and memory.
    pub floater: Floater<D>,
    /// To be set before each step.
    pub state: Option<BodyState<D>>,
    /// Set by each step. One body's error does not touch the others.
    pub result: Result<Forces<D>, Error>,
}

impl<D: Dimension> Slot<D> {
    /// With no state and no force yet.
    pub fn new(floater: Floater<D>) -> Self {
        Self { floater, state: None, result: Ok(Forces::default()) }
    }
}

impl<D: Dimension> AsMut<Self> for Slot<D> {
    fn as_mut(&mut self) -> &mut Self {
        self
    }
}

impl<D: Dimension> Floater<D> {
    /// [`Self::step`] for many bodies, several at once in SIMD lanes, and on rayon's threads with the `parallel` feature. The results are the
    /// same bits for any number of threads. A body whose state is `None` is left out, and keeps its last result.
    ///
    /// ```
    /// use metacenter::{BodyState, Floater, Shape, Slot, Step, Water};
    ///
    /// let cube = Shape::cuboid([1.0; 3])?;
    /// let mut slot = Slot::new(Floater::new(cube.clone())?);
    /// slot.state = Some(BodyState::new(cube.mass_properties(500.0)?));
    /// let mut crowd = vec![slot; 1000];
    /// Floater::step_all(&mut crowd, &Water::default(), Step::new(0.0, 1.0 / 60.0)?);
    /// assert_eq!(crowd[999].result.clone()?.submerged_fraction, 0.5);
    /// # Ok::<(), metacenter::Error>(())
    /// ```
    pub fn step_all(bodies: &mut [impl AsMut<Slot<D>> + Send], water: &Water, step: Step) {
        let water = &*water.at(step.time);
        // Handing out fewer bodies than this costs more than it saves.
        #[cfg(feature = "parallel")]
        if bodies.len() > 2 * CHUNK && rayon::current_num_threads() > 1 {
            use rayon::prelude::*;
            return bodies.par_chunks_mut(CHUNK).for_each(|chunk| step_chunk(chunk, water, step));
        }
        bodies.chunks_mut(CHUNK).for_each(|chunk| step_chunk(chunk, water, step));
    }
}

/// Bodies are grouped within a chunk, whose list of jobs is on the stack.
const CHUNK: usize = 64;

fn step_chunk<D: Dimension>(chunk: &mut [impl AsMut<Slot<D>>], water: &Water, step: Step) {
    if !D::PLANAR {
        let mut jobs = ArrayVec::<Job, CHUNK>::new();
        for slot in
            chunk.iter_mut().filter_map(|slot| (slot.as_mut() as &mut dyn Any).downcast_mut::<Slot<Solid>>())
        {
            let Slot { floater, state, result } = slot;
            jobs.extend(state.as_ref().map(|state| Job { core: &mut floater.core, state, result }));
        }
        return step_jobs(&mut jobs, water, step);
    }
    // A 2D body takes its step as a 3D one.
    let awake = |slot: &&mut Slot<D>| slot.state.is_some();
    let mut slots: ArrayVec<_, CHUNK> = chunk.iter_mut().map(AsMut::as_mut).filter(awake).collect();
    let states: ArrayVec<_, CHUNK> =
        slots.iter().filter_map(|slot| Some(slot.state?.to_dimension())).collect();
    let mut results: ArrayVec<_, CHUNK> =
        slots.iter().map(|_| check_axes::<D>(water).map(|()| Forces::default())).collect();
    let all = slots.iter_mut().zip(&states).zip(&mut results).filter(|(_, result)| result.is_ok());
    let jobs = all.map(|((slot, state), result)| Job { core: &mut slot.floater.core, state, result });
    step_jobs(&mut jobs.collect::<ArrayVec<_, CHUNK>>(), water, step);
    slots.into_iter().zip(results).for_each(|(slot, result)| slot.result = result.map(Forces::to_dimension));
}
