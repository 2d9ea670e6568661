//! The force laws, one in each file. They know nothing of lanes, solvers or engines: `docs/theory.md` numbers them.
//!
//! Everything is in the body's axes and about its centre of gravity, and velocities are relative to the current.

pub(crate) mod added_mass;
pub(crate) mod buoyancy;
pub(crate) mod catenary;
pub(crate) mod diffraction;
pub(crate) mod flooding;
pub(crate) mod foil;
pub(crate) mod heave;
mod immersed;
pub(crate) mod layer;
pub(crate) mod linear_drag;
pub(crate) mod planing;
pub(crate) mod point;
pub(crate) mod pressure_drag;
pub(crate) mod radiation;
mod response;
mod section;
pub(crate) mod skin_friction;
pub(crate) mod slack;
pub(crate) mod streamlining;
pub(crate) mod strip;
pub(crate) mod thruster;
pub(crate) mod transom;
mod wave_damping;
pub(crate) mod wave_making;
#[cfg(test)]
mod weed;

pub(crate) use immersed::{Factors, Immersed};
pub(crate) use response::{Potential, Response, Sum, Term};
pub(crate) use section::{Section, Waterline};

use crate::math::Real;

/// The laws that every body has, buoyancy aside.
#[inline(always)]
pub(crate) fn add_laws<R: Real>(sum: &mut Sum<R>, wet: &Immersed<R>) {
    sum.add(Term::PressureDrag, pressure_drag::pressure_drag(wet));
    sum.add(Term::SkinFriction, skin_friction::skin_friction(wet));
    sum.add(Term::WaveDamping, wave_damping::wave_damping(wet));
    sum.add(Term::AddedMass, added_mass::added_mass(wet));
}
