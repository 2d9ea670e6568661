//! Which regime a hull under way is in, and what that spares it of a bluff body's drag: theory.md, equations 31 to 33.

use super::pressure_drag::Stream;
use crate::math::elementary::ramp;
use crate::math::{Symmetric3, Vector};

/// s, from the mean of nₓ² over the bow's shadow, and from the length over the breadth.
pub(crate) fn streamlining(bluntness: f64, slenderness: f64) -> f64 {
    (1.0 - ramp(bluntness, 0.3, 0.45)) * ramp(slenderness, 1.2, 1.8)
}

/// The share of s that counts on this course. It is none astern and sideways, and comes in with no jump.
pub(crate) fn headway(forward_speed: f64, speed: f64) -> f64 {
    if forward_speed > 0.0 { ramp(forward_speed / speed, 0.0, 0.25) } else { 0.0 }
}

/// p / s. `transom_lift` is the dynamic pressure times the square of the transom's breadth, over the weight.
pub(crate) fn planing_share(froude: f64, transom_lift: f64) -> f64 {
    ramp(froude, 0.4, 1.0) * ramp(transom_lift, 0.3, 2.0)
}

/// The share of s by which a hull that sinks at this Froude number, on its draft, slams. Water piles up on its bottom
/// once it enters faster than waves can carry that away. The limits are a convention.
pub(crate) fn slamming_share(froude: f64) -> f64 {
    ramp(froude, 1.0, 2.0)
}

/// Hoerner's k, for a hull of this length whose largest wet section has this area.
pub(crate) fn form_factor(section: f64, length: f64) -> f64 {
    // With its mirror image, the section is a circle of this diameter over the length.
    let fatness = (8.0 * section / std::f64::consts::PI).sqrt() / length;
    1.5 * fatness * fatness.sqrt() + 7.0 * fatness * fatness * fatness
}

/// What the normals of the panels are multiplied by, for form drag and for lift.
#[derive(Clone, Copy, Default)]
pub(crate) struct Fairing {
    pub pressing: Symmetric3<f64>,
    pub lifting: Symmetric3<f64>,
    /// The velocity that makes no form drag, and the share of the leading bias that is left.
    spared: Vector<f64>,
    bias: f64,
}

impl Fairing {
    const WHOLE: Symmetric3<f64> =
        Symmetric3 { diagonal: Vector::new(1.0, 1.0, 1.0), across: Vector::new(0.0, 0.0, 0.0) };

    /// Form drag alone, with no lift and no bias.
    pub fn bluff() -> Self {
        Self { pressing: Self::WHOLE, ..Self::default() }
    }

    /// For a hull with the streamlining `share`, which goes `forward` at this speed. The force and the velocity each
    /// lose a root of that, so the damping stays symmetric and can only take energy away. Strips stand for the share
    /// `stripwise` of its lift.
    pub fn streamlined(
        share: f64,
        stripwise: f64,
        forward: Vector<f64>,
        across: Vector<f64>,
        speed: f64,
    ) -> Self {
        let rest = 1.0 - share;
        Self {
            pressing: Self::WHOLE - Symmetric3::square(forward, 1.0 - rest.sqrt()),
            lifting: (Self::WHOLE * rest + Symmetric3::square(across, share)) * (1.0 - stripwise).sqrt(),
            spared: forward * (share * speed),
            bias: rest,
        }
    }

    pub fn stream(&self, stream: Stream<f64>) -> Stream<f64> {
        let wakeless = self.pressing.times(self.pressing.times(stream.wakeless)) + self.spared;
        Stream { wakeless, leading: stream.leading * self.bias, ..stream }
    }
}

#[test]
fn a_spheroid_has_hoerners_form_factor() {
    // Five diameters long: 1.5·0.2^1.5 + 7·0.2³.
    assert!((form_factor(0.5 * std::f64::consts::PI * 0.25, 5.0) - 0.190_164).abs() < 1e-6);
}
