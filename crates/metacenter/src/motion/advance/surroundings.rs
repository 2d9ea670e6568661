//! Looks at the water around one body, in as much detail as it takes.

use super::core::Core;
use super::liquids::flood;
use super::mounting::Mounting;
use super::scratch::Scratch;
use super::sea::Sea;
use super::view::View;
use crate::error::Error;
use crate::hull::{Panels, Survey};
use crate::law::Waterline;
use crate::law::flooding::Floodwater;
use crate::math::Vector;

pub(super) struct Surroundings<'a> {
    /// The plane that buoyancy rests on. Probes rest on the mean surface, and read the waves for themselves.
    pub sea: Sea<f64>,
    /// Whether the surface can feed energy to the body.
    pub is_moving: bool,
    /// The water at each of the panels is in the scratch.
    pub survey: Option<Survey<f64>>,
    pub panels: [Option<&'a Panels>; 1],
    pub floodwater: Option<Floodwater>,
}

impl<'a> Surroundings<'a> {
    #[inline(always)]
    pub fn of(mounting: &Mounting, core: &'a Core, scratch: &mut Scratch) -> Result<Self, Error> {
        let (at, is_moving) = (mounting.at, mounting.at.is_stirred());
        let mut around =
            Self { sea: Sea::still(at), is_moving, survey: None, panels: [None], floodwater: None };
        if is_moving || core.probes.is_some() || core.can_hold_liquid() {
            around.look_closely(mounting, core, scratch)?;
        }
        Ok(around)
    }

    /// Of the waves, over the wet surface.
    pub fn mean_flow(&self) -> Vector<f64> {
        self.survey.as_ref().map(|survey| survey.mean_flow).unwrap_or_default()
    }

    #[inline(never)]
    fn look_closely(
        &mut self,
        mounting: &Mounting,
        core: &'a Core,
        scratch: &mut Scratch,
    ) -> Result<(), Error> {
        let at = mounting.at;
        let (view, sea, up) = (View::of(at, 0), &mut self.sea, at.waterline.up);
        if let Some(set) = &core.probes {
            sea.surface_velocity =
                view.place_probes(&core.hull, set, self.is_moving, scratch)?.map(Into::into);
        }
        if self.is_moving && (core.probes.is_none() || core.resistance.uses_shape()) {
            let (survey, panels) = view.survey(&core.hull, &mut scratch.waves, &mut scratch.sampled[0])?;
            (self.survey, self.panels) = (Some(survey), [Some(panels)]);
            sea.surface_velocity = sea.surface_velocity.or(Some(survey.mean_flow));
            let (fit, center) = (survey.waterline, at.body.center_of_gravity);
            if !core.turns {
                sea.waterline = Waterline {
                    up,
                    level: up.dot(center) + (fit.level - fit.up.dot(center)) / fit.up.dot(up),
                };
            } else if core.probes.is_none() {
                (sea.waterline, sea.strength) = (fit, survey.strength);
            }
        }
        if self.is_moving {
            sea.surface_velocity = view.rise()?.or(sea.surface_velocity);
        }
        if core.can_hold_liquid() {
            self.floodwater = Some(flood(core, mounting, self.is_moving, scratch)?);
        }
        Ok(())
    }
}
