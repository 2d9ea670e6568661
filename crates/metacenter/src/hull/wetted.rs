//! What a sum over the wet panels takes and gives.

use crate::law::Waterline;
use crate::law::layer::Layer;
use crate::law::pressure_drag::Stream;
use crate::math::{Matrix6, Moments, Spatial, Vector, record};

/// The least range of a panel's closing speed, in m/s. It keeps a panel that does not turn from dividing by zero.
pub(super) const LEAST_RANGE: f64 = 1e-6;

/// How the body lies in the water and moves through it, in the hull's coordinates.
#[derive(Clone, Copy, Default)]
pub(crate) struct Passage<R> {
    pub waterline: Waterline<R>,
    pub center_of_gravity: Vector<R>,
    pub velocity: Spatial<R>,
    pub stream: Stream<R>,
    pub layer: Layer<R>,
    /// The least range of the head across a panel.
    pub sharpest: R,
}
record!(Passage: sharpest; waterline, center_of_gravity, velocity, stream, layer);

/// About the centre of gravity, and over the fluid's density.
#[derive(Clone, Copy, Default)]
pub(crate) struct Wetted<R> {
    pub surface: Moments<R>,
    /// The damping by form drag and lift.
    pub pressure: Matrix6<R>,
    /// The added mass.
    pub added_volume: Matrix6<R>,
}
record!(Wetted: ; surface, pressure, added_volume);
