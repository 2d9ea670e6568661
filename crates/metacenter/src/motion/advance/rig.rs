//! A body's fittings, and the check that they make sense on its hull.

use crate::error::{Error, finite, finite_vector, require};
use crate::hull::Hull;
use crate::math::{Spatial, Symmetric3};
use crate::motion::fittings::{Ballast, Fittings, Foil, Leak, Line, Thruster};
use glam::DVec3;

/// For each kind. It bounds the time of a step.
const MOST_FITTINGS: usize = 1000;

#[derive(Clone, Default)]
pub(crate) struct Rig {
    pub fittings: Fittings,
    pub haul: Haul,
    /// Whether it was at an end of a line in a crowd's last step.
    pub is_tied: bool,
    /// Why its lines could not be made fast for this step.
    pub fault: Option<Error>,
}

impl Rig {
    /// Whether it could set a body that is at rest moving.
    pub fn is_live(&self) -> bool {
        let Fittings { thrusters, lines, leaks, .. } = &self.fittings;
        let is_driven = thrusters.iter().any(|thruster| thruster.throttle != 0.0);
        self.is_tied || is_driven || !lines.is_empty() || leaks.iter().any(|leak| leak.area != 0.0)
    }
}

/// What its own lines and those of others do to a body in this step, in the world's axes.
#[derive(Clone, Copy, Default)]
pub(crate) struct Haul {
    pub force: Spatial<f64>,
    /// Against turning, which swings the ends of taut lines off their course.
    pub stiffness: Symmetric3<f64>,
    /// The most that they have to give.
    pub energy: f64,
}

/// Refuses the first fitting that has no size, a NaN, or a place far from the hull.
pub(crate) fn check(fittings: &Fittings, hull: &Hull) -> Result<(), Error> {
    let Fittings { thrusters, foils, lines, leaks, ballast, floodable } = fittings;
    let count = [thrusters.len(), foils.len(), lines.len(), leaks.len(), ballast.len()]
        .into_iter()
        .fold(0, usize::max);
    if count > MOST_FITTINGS {
        return Err(Error::TooMany { what: "fittings of one kind on a body", count, limit: MOST_FITTINGS });
    }
    for &Thruster { at, direction, thrust, diameter, throttle, angle, .. } in thrusters {
        check_place("the distance of a thruster from its body, in lengths of the body,", at, hull)?;
        size("the length of a thruster's direction", DVec3::from(direction).length())?;
        in_plane("the z of a thruster's direction", direction[2], hull)?;
        size("a thruster's thrust", thrust)?;
        size("a thruster's diameter", diameter)?;
        require(throttle.abs() <= 1.0, "a thruster's throttle", throttle, "between -1 and 1")?;
        finite("a thruster's angle", angle)?;
    }
    for &Foil { at, span, chord, angle, .. } in foils {
        check_place("the distance of a foil from its body, in lengths of the body,", at, hull)?;
        let [span, chord] = [span, chord].map(DVec3::from);
        let lengths = size("the length of a foil's span", span.length())?
            * size("the length of a foil's chord", chord.length())?;
        let sine = span.cross(chord).length() / lengths;
        require(
            sine > 1e-3,
            "the sine of the angle between a foil's span and its chord",
            sine,
            "above 0.001",
        )?;
        in_plane("the z of a foil's chord", chord.z, hull)?;
        in_plane("the part of a foil's span that is not along z", span.truncate().length(), hull)?;
        finite("a foil's angle", angle)?;
    }
    for &Line { at, to, length, stiffness, weight, .. } in lines {
        check_place("the distance of a line from its body, in lengths of the body,", at, hull)?;
        in_plane("the z of a line's other end", finite_vector("a line's other end", to.into())?.z, hull)?;
        size("a line's length", length)?;
        size("a line's stiffness", stiffness)?;
        require((0.0..=1e12).contains(&weight), "a line's weight", weight, "between 0 and 1e12 N/m")?;
    }
    for &Leak { at, area } in leaks {
        check_place("the distance of a leak from its body, in lengths of the body,", at, hull)?;
        let expected = "between 0 and the area of the body's surface";
        require((0.0..=hull.proportions.area).contains(&area), "a leak's area", area, expected)?;
    }
    if !leaks.is_empty() && hull.hollows.nearest(DVec3::ZERO, *floodable).is_none() {
        let reason = "a leak needs a hollow to flood, and the shape has none: if it is a ship that is modelled solid, make it floodable";
        return Err(Error::Inconsistent { reason });
    }
    let mut total = 0.0;
    for &Ballast { at, volume, fill } in ballast {
        check_place("the distance of a ballast tank from its body, in lengths of the body,", at, hull)?;
        total += size("a ballast tank's volume", volume)?;
        require((0.0..=1.0).contains(&fill), "a ballast tank's fill", fill, "between 0 and 1")?;
    }
    let fits = total <= hull.proportions.volume * (1.0 + 1e-9);
    require(fits, "the volume of a body's ballast", total, "at most that of its shape").map(drop)
}

/// `what` names its distance.
pub(crate) fn check_place(what: &'static str, at: [f64; 3], hull: &Hull) -> Result<(), Error> {
    let away = hull.middle.distance(at.into()) / hull.geometry().size();
    require(away <= 10.0, what, away, "at most 10 (is its place in metres, and in the shape's own axes?)")?;
    in_plane("the z of a fitting's place", at[2], hull)
}

fn size(what: &'static str, value: f64) -> Result<f64, Error> {
    require(value > 0.0, what, value, "a number above zero")?;
    require((1e-12..=1e15).contains(&value), what, value, "between 1e-12 and 1e15")
}

fn in_plane(what: &'static str, value: f64, hull: &Hull) -> Result<(), Error> {
    require(value == 0.0 || hull.proportions.thickness == 0.0, what, value, "0 in 2D").map(drop)
}
