//! A streamlined hull's part in a step, while it goes ahead or slams: theory.md, equations 31 to 36.

use super::mounting::Mounting;
use super::scratch::Scratch;
use super::surroundings::Surroundings;
use crate::error::Error;
use crate::hull::{Hull, Loaded, WetForm};
use crate::law::planing::{Keel, Planing, Run};
use crate::law::streamlining::{Fairing, headway, planing_share, slamming_share};
use crate::law::strip::SHARPEST;
use crate::law::transom::suction;
use crate::law::{Factors, Immersed, Response, Sum, Term, Waterline, skin_friction};
use crate::math::elementary::ramp;
use crate::math::{Matrix3, Spatial, Symmetric3};

/// A hull stops planing as it heels from 45° to 75°. These are their cosines, and are a convention.
const CAPSIZING: [f64; 2] = [0.26, 0.71];

pub(super) struct UnderWay<'a> {
    form: &'a WetForm,
    length: f64,
    /// From the ship's axes to the body's.
    axes: Matrix3<f64>,
    /// The water's mean velocity over the hull, unless it is at rest.
    flow: Option<Spatial<f64>>,
    /// u, s and p.
    speed: f64,
    streamlining: f64,
    pub planing: f64,
    /// The share that the strips stand for: p, or more in a slam.
    pub stripwise: f64,
    pub fairing: Fairing,
}

impl<'a> UnderWay<'a> {
    /// `None` unless it is streamlined, and has headway or slams. `factor` is the user's, on s.
    #[inline(never)]
    pub fn of(
        loaded: &'a Loaded,
        hull: &Hull,
        mounting: &Mounting,
        around: &Surroundings,
        factor: f64,
    ) -> Option<Self> {
        let flow = around.survey.as_ref().map(|survey| survey.mean_flow);
        let (form, at, length) = (loaded.form.as_deref()?, mounting.at, loaded.length);
        let (axes, through) =
            (mounting.to_body.after(&hull.axes.into()), at.velocity.linear - flow.unwrap_or_default());
        let (gravity, Waterline { up, level }) = (at.water.gravity, around.sea.waterline);
        let (speed, whole) = (axes.x.dot(through).max(0.0).abs(), (form.streamlining * factor).min(1.0));
        let streamlining = whole * headway(speed, through.length());
        let slamming = whole * slamming_share(-up.dot(through) / (gravity * form.draft).sqrt());
        if streamlining + slamming == 0.0 {
            return None;
        }
        let transoms: f64 = form.strips.iter().map(|hull| hull.transom_breadth * hull.transom_breadth).sum();
        let transom_lift = 0.5 * speed * speed * transoms / (gravity * loaded.volume);
        // Strips are for its bottom, and not for when its top is under too.
        let height = hull.geometry().bounds.size().dot(hull.axes.z_axis.abs());
        let upright =
            ramp(up.dot(axes.z), CAPSIZING[0], CAPSIZING[1]) * (1.0 - ramp(level / height, 0.5, 1.0));
        let planing = upright * streamlining * planing_share(speed / (gravity * length).sqrt(), transom_lift);
        let (stripwise, flow) = (planing.max(upright * slamming), flow.map(Spatial::along));
        let fairing = Fairing::streamlined(streamlining, stripwise, axes.x, axes.y, speed);
        Some(Self { form, length, axes, flow, speed, streamlining, planing, stripwise, fairing })
    }

    /// Adds the transom's suction and the strips' forces. The strips' added masses are in the scratch, and are left
    /// there for the next step.
    #[inline(never)]
    pub fn add_bottom(
        &self,
        sum: &mut Sum<f64>,
        mounting: &Mounting,
        factors: Factors<f64>,
        scratch: &mut Scratch,
    ) -> Result<(), Error> {
        let (&Self { form, axes, speed, flow, .. }, at) = (self, mounting.at);
        let (density, gravity) = (at.water.fluid.density(), at.water.gravity);
        let (center_of_gravity, up) = (axes.undo(at.body.center_of_gravity), axes.undo(at.waterline.up));
        let strips = if self.stripwise > 0.0 { &form.strips[..] } else { &[] };
        let keels = strips.iter().flat_map(|hull| &hull.stations).map(|station| station.keel);
        let mut arms =
            [form.stern].into_iter().chain(keels).map(|point| axes.times(point - center_of_gravity));
        mounting.read(&mut arms, &mut scratch.waves, &mut scratch.readings)?;

        let (through, head) = (at.velocity - flow.unwrap_or_default(), speed * speed / (2.0 * gravity));
        let astern = Waterline { up, level: at.waterline.level + scratch.readings[0].extra_depth };
        let pull = suction(&form.transom, astern, center_of_gravity, head, self.length * SHARPEST)
            .turned(&axes)
            * (self.streamlining * factors.pressure_drag * density * gravity);
        sum.add(Term::PressureDrag, Response::drag(pull, speed, through, flow));

        scratch.strip_masses.resize(scratch.readings.len() - 1, [f64::NAN; 2]);
        if strips.is_empty() {
            return Ok(());
        }
        let velocity = at.velocity.turned_back(&axes);
        let run = Run {
            speed,
            velocity,
            center_of_gravity,
            list: -up.y,
            relief: self.planing / self.stripwise,
            gravity,
            per_second: at.step.dt.recip(),
        };
        let (mut planing, mut first) = (Planing::default(), 0);
        for hull in strips {
            let water = scratch.readings[1 + first..]
                .iter()
                .map(|keel| Keel { depth: mounting.depth(keel), flow: axes.undo(keel.flow.into()) });
            planing.add(hull, &run, water, &mut scratch.strip_masses[first..]);
            first += hull.stations.len();
        }
        let bottom = planing.response(density * self.stripwise).turned(&axes);
        sum.add(Term::PressureDrag, Response { added_mass: None, ..bottom });
        sum.add(Term::AddedMass, Response { added_mass: bottom.added_mass, ..Response::NONE });
        let shear = 0.5 * density * speed * speed * skin_friction::coefficient(speed, self.length);
        let moment = axes.times(planing.wet_moment).cross(axes.x);
        let friction = Spatial { linear: axes.x * planing.wet_area, angular: moment }
            * (-shear * self.planing * factors.skin_friction);
        sum.add(Term::SkinFriction, Response::drag(friction, speed, through, flow));
        Ok(())
    }

    /// Gives the panels' friction the hull's length and form, and takes off them what the strips now stand for.
    #[inline(never)]
    pub fn adjust(&self, wet: &mut Immersed<f64>) {
        wet.size += (self.length - wet.size) * self.streamlining;
        wet.factors.skin_friction *= (1.0 - self.planing) * (1.0 + self.streamlining * self.form.form_factor);
        if self.stripwise > 0.0 {
            let rest = (1.0 - self.stripwise).sqrt();
            let less = |axis| (Symmetric3::projection(axis) + Symmetric3::square(axis, rest)).full();
            // In heave and in pitch.
            wet.added_mass = wet.added_mass.mapped(&less(self.axes.z), &less(self.axes.y));
        }
    }

    /// Level, and at the centre of the wet surface.
    #[inline(never)]
    pub fn wave_making(&self, wet: &Immersed<f64>, velocity: Spatial<f64>) -> Response<f64> {
        let (Self { form, speed, flow, .. }, surface) = (self, &wet.wetted_surface);
        let share = self.streamlining - self.planing;
        if share <= 0.0 || form.waterplane_area <= 0.0 || surface.total <= 0.0 {
            return Response::NONE;
        }
        let area: f64 = form.wave_makers.iter().map(|hull| hull.drag_area(*speed, wet.gravity)).sum();
        let piercing = ramp(wet.section.area / form.waterplane_area, 0.0, 0.5);
        let ahead = self.axes.x - wet.up * wet.up.dot(self.axes.x);
        let force = ahead * (-share * piercing * area * wet.density * speed * speed);
        let force = Spatial::at(surface.first * surface.total.recip(), force);
        Response::drag(force, *speed, velocity - flow.unwrap_or_default(), *flow)
    }
}
