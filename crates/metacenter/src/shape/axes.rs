use glam::DVec3;

/// A direction along one of the coordinate axes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs, reason = "the names are the axes")]
pub enum Axis {
    X,
    Y,
    Z,
    NegX,
    NegY,
    NegZ,
}

impl Axis {
    /// The unit vector along it.
    pub fn to_array(self) -> [f64; 3] {
        self.vector().to_array()
    }

    pub(crate) fn vector(self) -> DVec3 {
        [DVec3::X, DVec3::Y, DVec3::Z, DVec3::NEG_X, DVec3::NEG_Y, DVec3::NEG_Z][self as usize]
    }

    /// The longer of the two axes square to `self`; the earlier one on a tie.
    pub(crate) fn longer_across(self, size: DVec3) -> Self {
        let [first, second] = [[Self::Y, Self::Z], [Self::X, Self::Z], [Self::X, Self::Y]][self as usize % 3];
        // Files hold about seven digits, so a closer call than this is a tie.
        if size.dot(second.vector()) > size.dot(first.vector()) * (1.0 + 1e-6) { second } else { first }
    }
}

/// A shape's own directions, which give heel and trim their meaning.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Axes {
    pub up: DVec3,
    pub forward: DVec3,
    pub starboard: DVec3,
}

/// The world's directions as a heeled and trimmed body sees them.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Attitude {
    pub up: DVec3,
    /// Level, toward the bow.
    pub ahead: DVec3,
    /// Level, toward starboard.
    pub abeam: DVec3,
}

impl Axes {
    pub fn new(up: Axis, forward: Axis) -> Self {
        Self { up: up.vector(), forward: forward.vector(), starboard: forward.vector().cross(up.vector()) }
    }

    /// Heel puts starboard down; trim then puts the bow down.
    pub fn attitude(&self, heel: f64, trim: f64) -> Attitude {
        let ((sin_heel, cos_heel), (sin_trim, cos_trim)) = (libm::sincos(heel), libm::sincos(trim));
        let heeled = self.up * cos_heel - self.starboard * sin_heel;
        Attitude {
            up: heeled * cos_trim - self.forward * sin_trim,
            ahead: heeled * sin_trim + self.forward * cos_trim,
            abeam: self.starboard * cos_heel + self.up * sin_heel,
        }
    }

    /// The heel and trim at which `up` points at the sky. Standing on end, the heel is zero.
    pub fn heel_and_trim(&self, up: DVec3) -> (f64, f64) {
        // Dropping what is only the solver's residue keeps upside down at +180°, not −180°.
        let part = |axis: DVec3| Some(up.dot(axis)).filter(|x| x.abs() > 1e-9).unwrap_or(0.0);
        let (port, upward) = (part(-self.starboard), part(self.up));
        (libm::atan2(port, upward), libm::atan2(part(-self.forward), libm::hypot(port, upward)))
    }
}
