//! The part of a disc on one side of a chord.

/// The part `u < chord` of a disc about the origin, with its moments along (u) and across (v).
#[derive(Clone, Copy, Debug)]
pub(crate) struct Segment {
    /// Half the angle that the arc spans.
    pub half_angle: f64,
    pub area: f64,
    pub u: f64,
    pub uu: f64,
    pub vv: f64,
}

impl Segment {
    pub fn of_disc(radius: f64, chord: f64) -> Self {
        let chord = chord.clamp(-radius, radius);
        Self::with_corner(chord, ((radius - chord) * (radius + chord)).sqrt())
    }

    /// From the chord's end, `(chord, half_chord)`, which also fixes the radius.
    pub fn with_corner(chord: f64, half_chord: f64) -> Self {
        let (square, cube) = (chord * chord + half_chord * half_chord, half_chord * half_chord * half_chord);
        let half_angle = libm::atan2(half_chord, -chord);
        let area = square * sliver(half_angle, -chord * half_chord / square.max(f64::MIN_POSITIVE));
        Self {
            half_angle,
            area,
            u: -2.0 / 3.0 * cube,
            uu: 0.25 * square * area - 0.5 * chord * cube,
            vv: 0.25 * square * area + chord * cube / 6.0,
        }
    }
}

/// `angle − sin·cos`, by its series where the two nearly cancel.
fn sliver(angle: f64, sin_cos: f64) -> f64 {
    if angle > 0.1 {
        return angle - sin_cos;
    }
    let x = 4.0 * angle * angle;
    angle * x / 6.0 * (1.0 - x / 20.0 * (1.0 - x / 42.0 * (1.0 - x / 72.0 * (1.0 - x / 110.0))))
}
