//! The water, and how much of a body is in it.

use bevy::prelude::*;

/// The world's water. By default it is fresh and flat, at a height of 0. Changing it wakes the bodies.
///
/// It takes its gravity from Avian, and its waves run on the clock of `Time<Physics>`.
#[derive(Resource, Clone, Debug, Default, Deref, DerefMut)]
pub struct Water(pub metacenter::Water);

/// The share of a floating body that was under water in the last step, from 0 to 1.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq, Deref)]
pub struct Submerged(pub f32);

/// The time that the water is drawn at.
#[derive(Resource, Default)]
pub struct DrawingTime(pub f64);
