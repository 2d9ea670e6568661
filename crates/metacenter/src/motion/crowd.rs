use super::motions::{Motions, widths};
use crate::dimension::{Dimension, Embed, lift, lower};
use crate::error::{Error, finite_vector};
use crate::force::{BodyState, Floater, Forces, Step};
use crate::shape::Shape;
use crate::water::Water;
use glam::{DVec3, Vec3};

/// Many bodies of any shapes, stepped together through flat arrays. Clone it to save it for a rollback.
#[derive(Clone, Debug, Default)]
pub struct Crowd<D: Dimension> {
    members: Vec<Option<Member<D>>>,
    vacant: Vec<usize>,
    origin: DVec3,
    forces: Vec<f32>,
    torques: Vec<f32>,
    fractions: Vec<f32>,
    failures: Vec<(usize, Error)>,
}

#[derive(Clone, Debug)]
struct Member<D: Dimension> {
    floater: Floater<D>,
    state: BodyState<D>,
    is_asleep: bool,
    is_watched: bool,
    terms: Option<Forces<D>>,
}

const NO_SUCH_BODY: Error =
    Error::Inconsistent { reason: "there is no such body: it was removed, or never added" };

impl<D: Dimension> Crowd<D> {
    /// With no bodies.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds a body and returns its index in the arrays. That of a removed body is used again. Of `state` it keeps
    /// what seldom changes: the mass, the gravity scale, the locks and the loads.
    pub fn add(&mut self, floater: Floater<D>, state: &BodyState<D>) -> Result<usize, Error> {
        state.check()?;
        let body = self.vacant.pop().unwrap_or(self.members.len());
        let (count, [vector, _, angular]) = (self.members.len().max(body + 1), widths::<D>());
        self.members.resize(count, None);
        self.forces.resize(count * vector, 0.0);
        self.torques.resize(count * angular, 0.0);
        self.fractions.resize(count, 0.0);
        self.members[body] =
            Some(Member { floater, state: *state, is_asleep: false, is_watched: false, terms: None });
        Ok(body)
    }

    /// Takes a body out, if it is in. Other bodies keep their indices.
    pub fn remove(&mut self, body: usize) {
        if self.members.get_mut(body).and_then(Option::take).is_some() {
            self.vacant.push(body);
            self.fractions[body] = 0.0;
        }
    }

    /// How many bodies each array has to cover: one more than the greatest index so far.
    pub fn places(&self) -> usize {
        self.members.len()
    }

    fn member(&self, body: usize) -> Option<&Member<D>> {
        self.members.get(body)?.as_ref()
    }

    fn member_mut(&mut self, body: usize) -> Result<&mut Member<D>, Error> {
        self.members.get_mut(body).and_then(Option::as_mut).ok_or(NO_SUCH_BODY)
    }

    /// A body's shape.
    pub fn shape(&self, body: usize) -> Option<&Shape<D>> {
        Some(self.member(body)?.floater.shape())
    }

    /// A copy of a body's floater, with its memory and its water aboard.
    pub fn floater(&self, body: usize) -> Option<Floater<D>> {
        Some(self.member(body)?.floater.clone())
    }

    /// Replaces a body's floater: to change its shape or its model, or to bail it out.
    pub fn set_floater(&mut self, body: usize, floater: Floater<D>) -> Result<(), Error> {
        self.member_mut(body)?.floater = floater;
        Ok(())
    }

    /// What a body was given by [`Self::add`] or [`Self::configure`], at rest at the origin.
    pub fn configuration(&self, body: usize) -> Option<BodyState<D>> {
        let state = self.member(body)?.state;
        let BodyState { position, rotation, velocity, angular_velocity, applied, .. } =
            BodyState::new(state.mass_properties);
        Some(BodyState { position, rotation, velocity, angular_velocity, applied, ..state })
    }

    /// Changes a body's mass, gravity scale, locks and loads to those of `state`.
    pub fn configure(&mut self, body: usize, state: &BodyState<D>) -> Result<(), Error> {
        state.check()?;
        self.member_mut(body)?.state = *state;
        Ok(())
    }

    /// A body that is asleep gets no force, and keeps its submerged fraction and its terms. Its pose is still read,
    /// for it may shelter others in its hollow.
    pub fn set_asleep(&mut self, body: usize, is_asleep: bool) -> Result<(), Error> {
        self.member_mut(body)?.is_asleep = is_asleep;
        Ok(())
    }

    /// Asks for a body's [terms](Self::terms) from the next step on, or stops asking.
    pub fn watch(&mut self, body: usize, is_watched: bool) -> Result<(), Error> {
        self.member_mut(body)?.is_watched = is_watched;
        Ok(())
    }

    /// Places the origin of the positions in the water's coordinates, for worlds too large for `f32`.
    pub fn set_origin(&mut self, origin: D::Vector) -> Result<(), Error> {
        self.origin = finite_vector("the origin", lift(origin))?;
        Ok(())
    }

    /// Finds the force to hold on each body during this step. Call it once for each step that the engine takes.
    ///
    /// It fails only if an array is too short. A fault in one body, such as a NaN, is kept to that body: it gets no
    /// force, and is listed in [`Self::failures`].
    pub fn step(&mut self, water: &Water, motions: &Motions, step: Step) -> Result<(), Error> {
        motions.check::<D>(self.places())?;
        self.failures.clear();
        self.forces.fill(0.0);
        self.torques.fill(0.0);
        let ([vector, _, angular], wide) = (widths::<D>(), |part: [f32; 3]| Vec3::from(part).as_dvec3());
        for (body, member) in self.members.iter_mut().enumerate() {
            let Some(member) = member.as_mut().filter(|member| !member.is_asleep) else { continue };
            let (row, mut state) = (motions.row::<D>(body), member.state);
            state.position = lower(wide(row.position) + self.origin);
            state.rotation = Embed::from_3d(row.rotation.map(f64::from));
            (state.velocity, state.angular_velocity) =
                (lower(wide(row.velocity)), lower(wide(row.angular_velocity)));
            (state.applied.force, state.applied.torque) = (lower(wide(row.force)), lower(wide(row.torque)));
            let forces = member
                .floater
                .step(water, &state, step)
                .map_err(|error| self.failures.push((body, error)))
                .ok();
            member.terms = forces.filter(|_| member.is_watched);
            let forces = forces.unwrap_or_default();
            let [force, torque] =
                [lift(forces.total.force), lift(forces.total.torque)].map(|part| part.as_vec3().to_array());
            self.forces[vector * body..][..vector].copy_from_slice(&force[..vector]);
            self.torques[angular * body..][..angular].copy_from_slice(&torque[3 - angular..]);
            self.fractions[body] = forces.submerged_fraction as f32;
        }
        Ok(())
    }

    /// The force to hold at each centre of gravity. It leaves out the body's own weight.
    pub fn forces(&self) -> &[f32] {
        &self.forces
    }

    /// The torque about each centre of gravity.
    pub fn torques(&self) -> &[f32] {
        &self.torques
    }

    /// One number for each body, from 0 to 1.
    pub fn submerged_fractions(&self) -> &[f32] {
        &self.fractions
    }

    /// The bodies that failed in the last step, in order, and why.
    pub fn failures(&self) -> &[(usize, Error)] {
        &self.failures
    }

    /// The force on a [watched](Self::watch) body in its last step, term by term, unless that failed.
    pub fn terms(&self, body: usize) -> Option<Forces<D>> {
        self.member(body)?.terms
    }
}
