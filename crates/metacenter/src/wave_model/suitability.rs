//! Whether a model is that of a given body.

use super::WaveModel;
use super::fingerprint::Fingerprint;
use crate::dimension::{Dimension, lift};
use crate::error::{Error, require};
use crate::shape::Shape;
use crate::stability::Body;
use crate::water::Fluid;
use glam::DVec3;

/// A displacement may differ by this share, and a rest by a tilt with this cosine, which is 1°. Neither then changes
/// the model by as much as the solver's own error.
const DISPLACEMENT: f64 = 0.005;
const TILT: f64 = 0.999_847_695_156_391_3;

impl WaveModel {
    pub(crate) fn check_shape<D: Dimension>(&self, shape: &Shape<D>) -> Result<(), Error> {
        let solved = &self.data.contents.fingerprint;
        let reason = match (solved.is_planar, D::PLANAR) {
            (true, false) => "the wave model was solved for a 2D shape, and this one is 3D",
            (false, true) => "the wave model was solved for a 3D shape, and this one is 2D",
            _ if solved.matches(&Fingerprint::of(shape)) => return Ok(()),
            _ => "the wave model was solved for another shape, or for this one in other units or axes",
        };
        Err(Error::Inconsistent { reason })
    }

    pub(crate) fn check_body<D: Dimension>(&self, body: &Body<D>, fluid: Fluid) -> Result<(), Error> {
        self.check_shape(body.shape())?;
        let parts = self.parts();
        let ratio = body.mass() / (fluid.density() * parts.displaced);
        let what =
            "the wave model was solved at another draft: this body's displaced volume, over the model's,";
        require((ratio - 1.0).abs() <= DISPLACEMENT, what, ratio, "within 0.5% of 1")?;

        // With G where it was, the solved rest is still one, whichever of its rests the body would roll to.
        let moved = lift(body.center_of_gravity()).distance(parts.center_of_gravity.into());
        if moved <= 1e-6 * body.shape().material().size()
            || lift(body.rest_in(fluid)?.up).dot(DVec3::from(parts.axes[2])) >= TILT
        {
            return Ok(());
        }
        let reason = "the wave model was solved at another rest pose: with its centre of gravity here, the body heels or trims";
        Err(Error::Inconsistent { reason })
    }
}
