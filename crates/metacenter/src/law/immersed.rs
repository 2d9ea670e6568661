//! What a law is told about a body in the water.

use super::section::Section;
use crate::math::{Matrix6, Moments, Real, Spatial, Symmetric3, Vector, record};

/// The user's factor on each estimate.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Factors<R> {
    pub pressure_drag: R,
    pub skin_friction: R,
    pub added_mass: R,
    pub wave_damping: R,
    pub under_way: R,
}
record!(Factors: pressure_drag, skin_friction, added_mass, wave_damping, under_way);

pub(crate) struct Immersed<R> {
    pub density: f64,
    pub gravity: f64,
    pub factors: Factors<R>,

    /// At the start of the step.
    pub velocity: Spatial<R>,
    pub inertia: Symmetric3<R>,
    /// The length that the water runs along: the diagonal of the box with the shape's second moments, or a hull's own.
    pub size: R,
    /// Zero in 3D.
    pub thickness: R,

    /// The normal of the surface, and what lies below it.
    pub up: Vector<R>,
    pub section: Section<R>,
    /// The rigid motion that best fits the water around the hull, unless that water is at rest.
    pub flow: Option<Spatial<R>>,
    /// The velocity of the surface, along its normal at least, unless it is at rest.
    pub surface_velocity: Option<Vector<R>>,

    pub wetted_surface: Moments<R>,
    /// The pressure on the wet panels is `density · (push − pressure · velocity)`.
    pub pressure: Matrix6<R>,
    pub push: Option<Spatial<R>>,
    /// The volume of water that the wet panels carry along in heave.
    pub heave_volume: R,
    pub added_mass: Matrix6<R>,
    /// The momentum of the added mass relative to the water around it, over the length of the step.
    pub momentum_rate: Spatial<R>,
    pub per_second: f64,
}

impl<R: Real> Immersed<R> {
    /// A velocity relative to the water around the hull.
    #[inline(always)]
    pub fn through_water(&self, velocity: Spatial<R>) -> Spatial<R> {
        match self.flow {
            Some(flow) => velocity - flow,
            None => velocity,
        }
    }
}

#[cfg(test)]
impl Immersed<f64> {
    /// At rest, with nothing wet.
    pub fn example() -> Self {
        Self {
            density: 1000.0,
            gravity: 9.81,
            factors: Factors::<f64>::default().map(&mut |_| 1.0),
            velocity: Default::default(),
            inertia: Default::default(),
            size: 1.0,
            thickness: 0.0,
            up: Vector::new(0.0, 1.0, 0.0),
            section: Default::default(),
            flow: None,
            surface_velocity: None,
            wetted_surface: Default::default(),
            pressure: Default::default(),
            push: None,
            heave_volume: 0.0,
            added_mass: Default::default(),
            momentum_rate: Default::default(),
            per_second: 60.0,
        }
    }
}
