//! Fittings as components. Each belongs to the nearest floating body among its entity and that entity's ancestors.

use bevy::prelude::*;

macro_rules! fitting {
    ($name:ident, $what:literal) => {
        #[doc = $what]
        ///
        /// Put it on a floating body or on a child of one, and change it whenever you like. Its points are in the body's
        /// axes, in metres, whatever its own `Transform`.
        #[derive(Component, Clone, Copy, Debug, PartialEq, Deref, DerefMut)]
        pub struct $name(pub metacenter::$name);
    };
}

fitting!(Thruster, "A propeller or a jet.");
fitting!(Foil, "A rudder, a keel, a hydrofoil or a sail.");
fitting!(Line, "A rope or a chain, to a point of the world or, with [`TiedTo`], of another body.");
fitting!(Leak, "A hole in the hull.");
fitting!(Ballast, "A tank that is filled and blown.");

/// Beside a [`Line`]: the floating body at its far end, in whose axes the line's `to` is.
#[derive(Component, Clone, Copy, Debug, PartialEq)]
pub struct TiedTo(pub Entity);

fn wide(vector: Vec3) -> [f64; 3] {
    vector.as_dvec3().into()
}

impl Thruster {
    /// At full throttle, with this thrust at rest in N.
    pub fn new(at: Vec3, direction: Vec3, thrust: f64, diameter: f64) -> Self {
        Self(metacenter::Thruster::new(wide(at), wide(direction), thrust, diameter))
    }
}

impl Foil {
    /// `span` is from tip to tip, and `chord` from the trailing edge to the leading edge.
    pub fn new(at: Vec3, span: Vec3, chord: Vec3) -> Self {
        Self(metacenter::Foil::new(wide(at), wide(span), wide(chord)))
    }
}

impl Line {
    /// `stiffness` is EA, the pull in N that would double its length.
    pub fn new(at: Vec3, to: Vec3, length: f64, stiffness: f64) -> Self {
        Self(metacenter::Line::new(wide(at), wide(to), length, stiffness))
    }
}

impl Leak {
    /// Of this area in m².
    pub fn new(at: Vec3, area: f64) -> Self {
        Self(metacenter::Leak::new(wide(at), area))
    }
}

impl Ballast {
    /// Of this volume in m³, and filled to this share.
    pub fn new(at: Vec3, volume: f64, fill: f64) -> Self {
        Self(metacenter::Ballast::new(wide(at), volume, fill))
    }
}
