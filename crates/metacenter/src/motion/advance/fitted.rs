//! The part in a step of a body's thrusters, foils and lines, and of the wind on it.

use super::mounting::Mounting;
use super::rig::Rig;
use super::scratch::{Acting, Scratch};
use super::situation::Situation;
use crate::error::Error;
use crate::hull::{Hull, Passage};
use crate::law::foil::{Wing, near_surface};
use crate::law::point::PointForce;
use crate::law::streamlining::Fairing;
use crate::law::strip::SHARPEST;
use crate::law::thruster::Disc;
use crate::law::{Response, Waterline};
use crate::math::{Matrix3, Matrix6, Spatial, Vector};
use crate::motion::fittings::{Fittings, Foil, Thruster};
use crate::water::Wind;
use glam::DVec3;

/// A foil that lies level still takes this share of its chord to go under.
const THINNEST: f64 = 0.2;

/// The air in a step, in the body's axes and relative to the current.
#[derive(Clone, Copy)]
pub(super) struct Air {
    flow: Vector<f64>,
    density: f64,
}

impl Air {
    pub fn of(wind: Wind, at: &Situation<f64>) -> Self {
        Self { flow: at.rotation.undo((wind.velocity - at.water.current).into()), density: wind.density }
    }

    /// The energy that it puts into a body that it pushes with this force.
    pub fn supplied(&self, force: Spatial<f64>, at: &Situation<f64>) -> f64 {
        force.linear.dot(self.flow).max(0.0) * at.step.dt
    }

    /// Form drag on what lies above the waterline: theory.md, equation 41.
    #[inline(never)]
    pub fn drag(
        &self,
        at: &Situation<f64>,
        hull: &Hull,
        Waterline { up, level }: Waterline<f64>,
    ) -> Response<f64> {
        let flow = Spatial::along(self.flow);
        let passage = Passage {
            waterline: Waterline { up: -up, level: -level },
            center_of_gravity: at.body.center_of_gravity,
            velocity: at.velocity - flow,
            sharpest: at.shape.size() * SHARPEST,
            ..Passage::default()
        };
        Response::damper(hull.faired(&passage, &Fairing::bluff()).pressure * self.density, Some(flow))
    }
}

/// Leaves each force of a thruster or a foil in the scratch.
#[inline(never)]
pub(super) fn fittings_response(
    rig: &Rig,
    hull: &Hull,
    mounting: &Mounting,
    air: Option<Air>,
    scratch: &mut Scratch,
) -> Result<Response<f64>, Error> {
    let (Fittings { thrusters, foils, .. }, at) = (&rig.fittings, mounting.at);
    let places = thrusters.iter().map(|thruster| thruster.at).chain(foils.iter().map(|foil| foil.at));
    mounting.read(&mut places.map(|place| mounting.arm(place)), &mut scratch.waves, &mut scratch.readings)?;
    scratch.acting.clear();
    for (fitting, reading) in scratch.readings.iter().enumerate() {
        let site = Site {
            mounting,
            arm: reading.arm.into(),
            depth: mounting.depth(reading),
            flow: reading.flow.into(),
        };
        let mut add = |arm, force, flow| scratch.acting.push(Acting { fitting, arm, force, flow });
        match thrusters.get(fitting) {
            Some(thruster) => site.thruster(thruster, hull, &mut add),
            None => site.foil(&foils[fitting - thrusters.len()], air, &mut add),
        }
    }
    let turning = rig.haul.stiffness.mapped(&at.rotation.transposed()) * at.step.dt;
    let mut response = Response::damper(Matrix6 { angular: turning, ..Matrix6::default() }, None);
    response.force = Some(rig.haul.force.turned_back(&at.rotation));
    scratch.acting.iter().for_each(|acting| response.add(&acting.force.response(acting.arm)));
    Ok(response)
}

/// The energy that the fittings may put into a step that ends with this velocity, for the guard. A foil has none of its
/// own, and passes on only that of a moving fluid.
#[inline(never)]
pub(super) fn supplied(
    rig: &Rig,
    acting: &[Acting],
    at: &Situation<f64>,
    velocity: Spatial<f64>,
    work_of: &dyn Fn(Spatial<f64>) -> f64,
) -> f64 {
    let energy = |&Acting { fitting, arm, force, flow }: &Acting| {
        let force = force.at(velocity.of_point(arm));
        if fitting < rig.fittings.thrusters.len() {
            work_of(Spatial::at(arm, force))
        } else {
            force.dot(flow) * at.step.dt
        }
    };
    let of_lines = work_of(rig.haul.force.turned_back(&at.rotation)).min(rig.haul.energy);
    acting.iter().map(energy).chain([of_lines]).map(|energy| energy.max(0.0)).sum()
}

/// Notes the force of each thruster and foil over a step that ended with this velocity.
pub(super) fn record(
    fittings: &mut Fittings,
    acting: &[Acting],
    velocity: Spatial<f64>,
    rotation: &Matrix3<f64>,
) {
    let thrusters = fittings.thrusters.iter_mut().map(|thruster| &mut thruster.force);
    let mut acting = acting.iter().peekable();
    for (fitting, force) in thrusters.chain(fittings.foils.iter_mut().map(|foil| &mut foil.force)).enumerate()
    {
        let mut sum = Vector::default();
        while let Some(part) = acting.next_if(|part| part.fitting == fitting) {
            sum += part.force.at(velocity.of_point(part.arm));
        }
        *force = rotation.times(sum).into();
    }
}

/// Takes a force, with its arm before it and the fluid's velocity after.
type Add<'a> = dyn FnMut(Vector<f64>, PointForce, Vector<f64>) + 'a;

/// Where a fitting is, and the water there.
struct Site<'a> {
    mounting: &'a Mounting<'a>,
    arm: Vector<f64>,
    depth: f64,
    flow: Vector<f64>,
}

impl Site<'_> {
    fn thruster(&self, thruster: &Thruster, hull: &Hull, add: &mut Add) {
        let (at, helm) =
            (self.mounting.at, if hull.proportions.thickness > 0.0 { DVec3::Z } else { hull.axes.z_axis });
        let direction = turned(DVec3::from(thruster.direction).normalize(), helm, thruster.angle);
        let disc = Disc {
            direction: self.mounting.to_body.times(direction.into()) * thruster.throttle.signum(),
            thrust: thruster.thrust * thruster.throttle.abs(),
            diameter: thruster.diameter,
        };
        let wet_share = disc.wet_share(self.depth, at.waterline.up);
        if wet_share > 0.0 && disc.thrust > 1e-30 {
            add(
                self.arm,
                disc.push(at.velocity.of_point(self.arm), self.flow, at.water.fluid.density(), wet_share),
                self.flow,
            );
        }
    }

    /// The span is split at the surface, and each part acts at its middle.
    fn foil(&self, foil: &Foil, air: Option<Air>, add: &mut Add) {
        let (at, [span, chord]) = (self.mounting.at, [foil.span, foil.chord].map(DVec3::from));
        let (along, length) = span.normalize_and_length();
        let (forward, width) =
            turned(chord.reject_from_normalized(along), along, foil.angle).normalize_and_length();
        let [span, forward, normal] =
            [span, forward, along.cross(forward)].map(|vector| self.mounting.to_body.times(vector.into()));
        let (up, aspect_ratio) = (at.waterline.up, length / width * if foil.rooted { 2.0 } else { 1.0 });
        let (height, range) = (span.dot(up), span.dot(up).abs().max(THINNEST * width));
        let wet_share = (0.5 + self.depth / range).clamp(0.0, 1.0);
        // From the middle to the upper tip. A level foil has none, and goes under as a whole.
        let upward = span * (0.5 * height / range);
        let mut part =
            |share: f64, offset: Vector<f64>, flow: Vector<f64>, density: f64, slope_share: f64| {
                let (wing, arm) =
                    (Wing { forward, normal, area: share * length * width, aspect_ratio }, self.arm + offset);
                add(arm, wing.force(at.velocity.of_point(arm), flow, density, slope_share), flow);
            };
        if wet_share > 0.0 {
            let offset = upward * (wet_share - 1.0);
            let slope_share = near_surface((self.depth - offset.dot(up)).max(0.0) / width, normal.dot(up));
            part(wet_share, offset, self.flow, at.water.fluid.density(), slope_share);
        }
        if let Some(air) = air.filter(|_| wet_share < 1.0) {
            part(1.0 - wet_share, upward * wet_share, air.flow, air.density, 1.0);
        }
    }
}

/// About a unit axis, by Rodrigues's formula.
fn turned(vector: DVec3, axis: DVec3, angle: f64) -> DVec3 {
    let (sin, cos) = libm::sincos(angle);
    vector * cos + axis.cross(vector) * sin + axis * (axis.dot(vector) * (1.0 - cos))
}
