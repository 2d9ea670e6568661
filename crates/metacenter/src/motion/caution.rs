//! What is odd about a new body, for every adapter to warn of.

use crate::{Axis, Body, BodyState, Dimension, Floater, Fluid, MassProperties, Thruster};
use glam::DVec3;
use std::fmt;

/// From air to osmium, in kg/m³.
const PLAUSIBLE_DENSITIES: std::ops::RangeInclusive<f64> = 1.2..=23_000.0;

/// Something that is probably not what was meant.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Caution {
    /// In kg/m³.
    ImplausibleDensity(f64),
    /// With its metacentric height there.
    UnstableUpright(f64),
    /// Its thrusters push against this, its shape's forward axis.
    SternFirst(Axis),
}

impl<D: Dimension> Floater<D> {
    /// For a body in this state, in this fluid.
    #[doc(hidden)]
    pub fn cautions(&self, state: &BodyState<D>, fluid: Fluid) -> Vec<Caution> {
        let (shape, MassProperties { mass, center_of_gravity, .. }) = (self.shape(), state.mass_properties);
        let mut cautions = Vec::new();
        let density = mass / shape.volume();
        if !PLAUSIBLE_DENSITIES.contains(&density) {
            cautions.push(Caution::ImplausibleDensity(density));
        }
        let free_axes = state.locked_rotation.iter().filter(|&&is_locked| !is_locked).count();
        let can_roll = self.core.turns && if D::PLANAR { !state.locked_rotation[2] } else { free_axes > 1 };
        if can_roll {
            let body = Body::with_mass(shape.clone(), mass)
                .and_then(|body| body.with_center_of_gravity(center_of_gravity));
            let gm = body.and_then(|body| body.upright_gm_in(fluid)).ok();
            cautions.extend(gm.filter(|&gm| gm < 0.0).map(Caution::UnstableUpright));
        }
        let push = |thruster: &Thruster| DVec3::from(thruster.direction).normalize() * thruster.thrust;
        let driven = self.fittings().thrusters.iter().map(push).sum::<DVec3>().normalize_or_zero();
        if shape.primitive().is_none() && driven.dot(shape.forward().vector()) < -0.7 {
            cautions.push(Caution::SternFirst(shape.forward()));
        }
        cautions
    }
}

impl fmt::Display for Caution {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::ImplausibleDensity(density) => {
                write!(
                    f,
                    "its density is {density:.1} kg/m³; give it a real one (pine is 500, and a collider's default is 1)"
                )
            }
            Self::UnstableUpright(gm) => {
                let gm = if *gm > -0.001 { format!("{gm:.1e}") } else { format!("{gm:.3}") };
                write!(f, "it is unstable upright (GM {gm} m) and will roll over; to stop that, lower G")
            }
            Self::SternFirst(forward) => write!(
                f,
                "it is driven stern first, for its shape has {forward:?} forward; if its bow is the other end, give the shape that axis"
            ),
        }
    }
}
