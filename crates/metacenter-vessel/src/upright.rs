//! The size of each heeling arm, from the ship at zero heel.

use crate::GRAVITY;
use crate::arms::HeelCause;
use crate::curve::Lever;
use crate::error::{Error, require};
use crate::hull::Hull;
use crate::loading::Loading;
use metacenter::{planar, solid};

/// The figures at zero heel that the arms and the weather criterion start from.
#[derive(Clone, Copy)]
pub(crate) struct Upright {
    /// Half way between the perpendiculars.
    pub draft: f64,
    /// Of the waterline.
    pub length: f64,
    pub beam: f64,
    /// Of the profile above the water, and the height of its centre above half the draft.
    pub wind_area: f64,
    pub wind_lever: f64,
}

impl Upright {
    /// `None` for a ship with no waterline or no draft.
    pub fn of(loading: &Loading, surface: &solid::Plane, trim: f64) -> Result<Option<Self>, Error> {
        let (vessel, hull) = (loading.vessel(), loading.vessel().hull());
        vessel.heeling.check()?;
        let Some(draft) = hull.drafts(surface).map(|drafts| drafts.mid) else { return Ok(None) };
        let middle = hull.locate(hull.shape_middle().into())[0];
        let row = hull.shape().hydrostatics(hull.baseline() + hull.draft_at(middle, surface), 0.0, trim)?;
        let Some(form) = hull.shape().form_coefficients(&row, draft) else { return Ok(None) };
        let dry =
            vessel.heeling.wind_profile.as_ref().map(|profile| above(profile, hull, surface)).transpose()?;
        require!(
            dry.is_none_or(|dry| dry.volume > 0.0),
            "the wind profile is wholly under water; give its heights in the hull's own axes"
        );
        let height = dry.and_then(|dry| dry.center_of_buoyancy).map(|center| center[1] - hull.baseline());
        Ok(Some(Self {
            draft,
            length: form.length,
            beam: form.beam,
            wind_area: dry.map_or(0.0, |dry| dry.volume),
            wind_lever: height.map_or(0.0, |height| height - 0.5 * draft),
        }))
    }

    /// Zero for a cause that the vessel does not have.
    pub fn lever(&self, arm: HeelCause, loading: &Loading) -> Lever {
        let (loads, mass) = (&loading.vessel().heeling, loading.body().mass());
        match arm {
            HeelCause::Wind => {
                Lever::Level(loads.wind_pressure * self.wind_area * self.wind_lever / (GRAVITY * mass))
            }
            HeelCause::Passengers => {
                Lever::Cosine(loads.passengers.map_or(0.0, |people| people.mass * people.shift) / mass)
            }
            HeelCause::Turning => {
                let height = (loading.kg() - 0.5 * self.draft).abs();
                Lever::Level(0.2 * loads.speed.unwrap_or(0.0).powi(2) * height / (GRAVITY * self.length))
            }
        }
    }
}

/// The part of a profile that is out of the water, as what lies below the surface turned over.
fn above(profile: &planar::Shape, hull: &Hull, surface: &solid::Plane) -> Result<planar::Immersion, Error> {
    let (at_zero, at_one) = (hull.draft_at(0.0, surface), hull.draft_at(1.0, surface));
    let slope = at_one - at_zero;
    let turned_over = planar::Plane::new([slope, -1.0], -(hull.baseline() + at_zero) / slope.hypot(1.0))?;
    Ok(planar::Liquid::up_to(profile.clone(), &turned_over, 1.0)?.level(turned_over.up())?.1)
}
