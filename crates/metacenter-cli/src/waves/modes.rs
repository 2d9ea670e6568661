//! The six modes of motion, and the headings of waves, as people name them.

use crate::figures::significant;
use metacenter::Dimension;

/// In the solver's order.
#[derive(Clone, Copy, PartialEq)]
pub enum Mode {
    Surge,
    Sway,
    Heave,
    Roll,
    Pitch,
    Yaw,
}

impl Mode {
    pub const ALL: [Self; 6] = [Self::Surge, Self::Sway, Self::Heave, Self::Roll, Self::Pitch, Self::Yaw];
    /// Those that buoyancy restores, and so can resonate.
    pub const RESTORED: [Self; 3] = [Self::Heave, Self::Roll, Self::Pitch];
    pub const FREE: [Self; 3] = [Self::Surge, Self::Sway, Self::Yaw];

    pub fn index(self) -> usize {
        self as usize
    }

    pub fn title(self) -> &'static str {
        ["Surge", "Sway", "Heave", "Roll", "Pitch", "Yaw"][self.index()]
    }

    pub fn name(self) -> String {
        self.title().to_lowercase()
    }

    pub fn is_turn(self) -> bool {
        matches!(self, Self::Roll | Self::Pitch | Self::Yaw)
    }

    pub fn exists<D: Dimension>(self) -> bool {
        !D::PLANAR || matches!(self, Self::Sway | Self::Heave | Self::Roll)
    }

    /// The unit in which people read its motion.
    pub fn unit(self) -> &'static str {
        if self.is_turn() { "°" } else { "m" }
    }

    /// From metres or radians to that unit.
    pub fn in_unit(self, amplitude: f64) -> f64 {
        if self.is_turn() { amplitude.to_degrees() } else { amplitude }
    }
}

/// Its degrees, and its name if it has one.
pub fn heading_name<D: Dimension>(degrees: f64) -> String {
    let name = match (D::PLANAR, degrees.rem_euclid(360.0)) {
        (true, 90.0) => ", from +x",
        (true, 270.0) => ", from −x",
        (false, 0.0) => ", from astern",
        (false, 90.0) => ", from starboard",
        (false, 180.0) => ", from ahead",
        (false, 270.0) => ", from port",
        _ => "",
    };
    format!("{}°{name}", significant(degrees))
}
