//! A vessel in one condition.

use crate::compartment::{Compartment, Sounding};
use crate::error::{Error, require};
use crate::vessel::{Condition, FreeSurface, Vessel};
use crate::weight::Weight;
use glam::DVec3;
use metacenter::solid::{Body, Plane};

/// From this fill up, the constant correction counts a compartment as pressed full.
const PRESSED: f64 = 0.98;

/// A vessel with a condition aboard, and perhaps holed. Its [`body`](Self::body) gives rests and righting curves.
#[derive(Clone, Debug)]
pub struct Loading<'a> {
    vessel: &'a Vessel,
    weights: Vec<Weight>,
    liquids: Vec<Sounding>,
    is_holed: Vec<bool>,
    body: Body,
}

impl Vessel {
    /// Intact, in a condition that need not be one of its own.
    pub fn load(&self, condition: &Condition) -> Result<Loading<'_>, Error> {
        self.load_damaged(condition, &[])
    }

    /// With these compartments or damage cases open to the sea. The method is lost buoyancy: their liquids leave the
    /// ship, and their permeable share gives neither volume nor waterplane.
    pub fn load_damaged(&self, condition: &Condition, damage: &[&str]) -> Result<Loading<'_>, Error> {
        let weights = [&self.weights[..], &condition.weights].concat();
        Loading::new(self, weights, &self.fills_of(condition)?, self.holed_by(damage)?)
    }

    /// With this mass at this point, and nothing else.
    pub(crate) fn load_solid(&self, mass: f64, cog: DVec3) -> Result<Loading<'_>, Error> {
        let count = self.compartments.len();
        Loading::new(
            self,
            vec![Weight::new("displacement", mass, cog.into())],
            &vec![0.0; count],
            vec![false; count],
        )
    }

    /// One for each compartment.
    pub(crate) fn fills_of(&self, condition: &Condition) -> Result<Vec<f64>, Error> {
        let mut fills = vec![0.0; self.compartments.len()];
        for (name, fill) in &condition.fills {
            fills[self.place_of(name)?] = *fill;
        }
        Ok(fills)
    }

    /// How far the constant correction moves G when `up` points at the sky, for each metre of that correction.
    pub(crate) fn virtual_shift(&self, up: DVec3) -> DVec3 {
        let heeled = up.reject_from_normalized(self.hull().forward).normalize();
        if self.free_surface == FreeSurface::Constant { self.hull().up - heeled } else { DVec3::ZERO }
    }

    /// As its way of counting free surface has it.
    pub(crate) fn sounding(&self, compartment: &Compartment, fill: f64) -> Result<Sounding, Error> {
        let is_pressed = self.free_surface == FreeSurface::Constant && fill >= PRESSED;
        let sounding = compartment.filled(fill)?;
        Ok(if is_pressed { Sounding { free_surface_moment: 0.0, ..sounding } } else { sounding })
    }
}

impl<'a> Loading<'a> {
    fn new(
        vessel: &'a Vessel,
        weights: Vec<Weight>,
        fills: &[f64],
        is_holed: Vec<bool>,
    ) -> Result<Self, Error> {
        weights.iter().try_for_each(|weight| weight.check(vessel.hull()))?;
        let mass: f64 = weights.iter().map(|weight| weight.mass).sum::<f64>() + 0.0;
        require!(
            mass > 0.0,
            "its weights come to {mass} kg; add a [[weight]] for the lightship, with a mass and a cog"
        );
        let cog =
            weights.iter().map(|weight| DVec3::from(weight.center_of_gravity) * weight.mass).sum::<DVec3>()
                / mass;
        let mut body =
            Body::with_mass(vessel.hull().shape().clone(), mass)?.with_center_of_gravity(cog.into())?;
        let mut liquids = Vec::new();
        for ((compartment, &fill), &is_holed) in vessel.compartments.iter().zip(fills).zip(&is_holed) {
            let liquid = vessel.sounding(compartment, if is_holed { 0.0 } else { fill })?;
            body = match (liquid.center, vessel.free_surface) {
                _ if is_holed => body.with_breach(compartment.shape().clone(), compartment.permeability())?,
                (None, _) => body,
                (Some(_), FreeSurface::Shift) => body.with_liquid(&compartment.liquid(fill)?)?,
                (Some(center), FreeSurface::Constant) => body
                    .with_point_mass(liquid.mass, center)?
                    .with_free_surface_moment(liquid.free_surface_moment)?,
            };
            liquids.push(liquid);
        }
        let body = vessel.openings.iter().try_fold(body, |body, opening| body.with_opening(opening.at))?;
        Ok(Self { vessel, weights, liquids, is_holed, body })
    }

    /// The vessel that is loaded.
    pub fn vessel(&self) -> &'a Vessel {
        self.vessel
    }

    /// With its liquids, its damage and its openings. Every GM and GZ of it is net of free surface, and its G is that
    /// with the ship level.
    pub fn body(&self) -> &Body {
        &self.body
    }

    /// The vessel's own, and then the condition's.
    pub fn weights(&self) -> &[Weight] {
        &self.weights
    }

    /// Every compartment, with its liquid.
    pub fn liquids(&self) -> impl Iterator<Item = (&'a Compartment, &Sounding)> + Clone {
        self.vessel.compartments.iter().zip(&self.liquids)
    }

    /// The compartments that are open to the sea.
    pub fn holed(&self) -> impl Iterator<Item = &'a Compartment> {
        self.vessel.compartments.iter().zip(&self.is_holed).filter(|pair| *pair.1).map(|pair| pair.0)
    }

    /// The height of G above the baseline. It is never corrected for free surface.
    pub fn kg(&self) -> f64 {
        self.vessel.hull().locate(self.body.center_of_gravity())[2]
    }

    /// What the free surfaces take from GM: the sum of their moments, over the mass.
    pub fn free_surface_correction(&self) -> f64 {
        self.liquids.iter().fold(0.0, |sum, liquid| sum + liquid.free_surface_moment) / self.body.mass()
    }

    /// The sea that is in the holed compartments, in m³, for the surface of a rest.
    pub fn flooded_volume(&self, surface: &Plane) -> Result<f64, Error> {
        self.holed().try_fold(0.0, |sum, holed| Ok(sum + holed.fill_under(surface)? * holed.capacity()))
    }
}
