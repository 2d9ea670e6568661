use crate::hull::Sampled;
use crate::hull::probes::Probed;
use crate::law::flooding::Aboard;
use crate::math::MOST_LANES;
use crate::water::wave_lanes::WaveLanes;
use std::cell::Cell;

/// Working memory that each thread keeps, so that a step allocates nothing once it has grown.
#[derive(Default)]
pub(crate) struct Scratch {
    pub waves: WaveLanes,
    /// For each lane of `f64`.
    pub sampled: [Vec<Sampled>; MOST_LANES / 2],
    pub probed: Vec<Probed>,
    pub rim: Vec<Probed>,
    /// The water aboard at the end of the step.
    pub aboard: Vec<Aboard>,
}

thread_local! {
    static SCRATCH: Cell<Option<Box<Scratch>>> = const { Cell::new(None) };
}

/// Taken and put back, so that a height function may itself step a body.
pub(crate) fn with_scratch<T>(work: impl FnOnce(&mut Scratch) -> T) -> T {
    let mut scratch = SCRATCH.take().unwrap_or_default();
    let result = work(&mut scratch);
    SCRATCH.set(Some(scratch));
    result
}
