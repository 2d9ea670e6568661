use super::floater::Floater;
use super::forces::Forces;
use super::state::{BodyState, Step};
use super::surroundings::with_scratch;
use crate::dimension::Dimension;
use crate::error::Error;
use crate::water::Water;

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
    /// [`Self::step`] for many bodies, on rayon's threads with the `parallel` feature. The results are the
    /// same bits for any number of threads. A body whose state is `None` is left out, and keeps its last result.
    pub fn step_all(bodies: &mut [impl AsMut<Slot<D>> + Send], water: &Water, step: Step) {
        let work = |chunk: &mut [_]| {
            with_scratch(|scratch| {
                for Slot { floater, state, result } in chunk.iter_mut().map(AsMut::as_mut) {
                    if let Some(state) = state {
                        *result = floater.step_with(water, state, step, scratch);
                    }
                }
            });
        };
        // Handing out fewer bodies than this costs more than it saves.
        #[cfg(feature = "parallel")]
        if bodies.len() > 64 {
            use rayon::prelude::*;
            return bodies.par_chunks_mut(32).for_each(work);
        }
        work(bodies);
    }
}
