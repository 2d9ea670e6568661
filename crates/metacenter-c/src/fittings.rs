//! A body's fittings, which the caller keeps and gives again when they change.

use crate::crowd::{McCrowd, NO_SUCH_BODY, in_either};
use crate::pointer::{In, Out, growing};
use crate::status::{McStatus, status};
use anyhow::{Context, Result};
use metacenter::{Ballast, Fittings, Foil, Leak, Line, Thruster};

/// A propeller or a jet. `thrust` is at rest and at full throttle. Points and vectors are in the shape's axes.
#[repr(C)]
pub struct McThruster {
    pub size: usize,
    pub at: [f64; 3],
    pub direction: [f64; 3],
    pub thrust: f64,
    pub diameter: f64,
    /// From -1 to 1. At 0 it is stopped.
    pub throttle: f64,
    /// About the shape's up axis.
    pub angle: f64,
}

/// A rudder, a keel, a hydrofoil or a sail. `chord` points to the leading edge, and `angle` is about `span`.
#[repr(C)]
pub struct McFoil {
    pub size: usize,
    pub at: [f64; 3],
    pub span: [f64; 3],
    pub chord: [f64; 3],
    /// Whether one end meets a hull.
    pub rooted: bool,
    pub angle: f64,
}

/// A rope or a chain. `stiffness` is EA in N, and `weight` is in N/m.
#[repr(C)]
pub struct McLine {
    pub size: usize,
    pub at: [f64; 3],
    /// A point of the world, or of `to_body` unless that is null.
    pub to: [f64; 3],
    pub to_body: In<usize>,
    pub length: f64,
    pub stiffness: f64,
    pub weight: f64,
}

/// A hole, which floods the nearest hollow.
#[repr(C)]
pub struct McLeak {
    pub size: usize,
    pub at: [f64; 3],
    pub area: f64,
}

/// A tank of the water that the body is in. Leave its mass out of the body's.
#[repr(C)]
pub struct McBallast {
    pub size: usize,
    pub at: [f64; 3],
    pub volume: f64,
    pub fill: f64,
}

/// All of one body's fittings.
#[repr(C)]
pub struct McFittings {
    pub size: usize,
    pub thrusters: In<McThruster>,
    pub thruster_count: usize,
    pub foils: In<McFoil>,
    pub foil_count: usize,
    pub lines: In<McLine>,
    pub line_count: usize,
    pub leaks: In<McLeak>,
    pub leak_count: usize,
    pub ballast: In<McBallast>,
    pub ballast_count: usize,
}

growing!(McThruster, McFoil, McLine, McLeak, McBallast, McFittings);

fn thruster(given: &McThruster) -> Thruster {
    let mut thruster = Thruster::new(given.at, given.direction, given.thrust, given.diameter);
    (thruster.throttle, thruster.angle) = (given.throttle, given.angle);
    thruster
}

fn foil(given: &McFoil) -> Foil {
    let mut foil = Foil::new(given.at, given.span, given.chord);
    (foil.rooted, foil.angle) = (given.rooted, given.angle);
    foil
}

/// Over the line that was there, which remembers its last step.
fn line(given: &McLine, earlier: Option<&Line>) -> Line {
    let mut line = earlier.copied().unwrap_or(Line::new(given.at, given.to, 0.0, 0.0));
    (line.at, line.to, line.to_body) = (given.at, given.to, given.to_body.get().copied());
    (line.length, line.stiffness, line.weight) = (given.length, given.stiffness, given.weight);
    line
}

fn replaced(earlier: &Fittings, given: &McFittings) -> Result<Fittings> {
    let (mut all, lines) = (Fittings::default(), given.lines.each(given.line_count)?);
    all.thrusters = given.thrusters.each(given.thruster_count)?.iter().map(thruster).collect();
    all.foils = given.foils.each(given.foil_count)?.iter().map(foil).collect();
    all.lines = lines.iter().enumerate().map(|(index, it)| line(it, earlier.lines.get(index))).collect();
    all.leaks = given.leaks.each(given.leak_count)?.iter().map(|it| Leak::new(it.at, it.area)).collect();
    let ballast = given.ballast.each(given.ballast_count)?;
    all.ballast = ballast.iter().map(|it| Ballast::new(it.at, it.volume, it.fill)).collect();
    all.floodable = earlier.floodable;
    Ok(all)
}

/// Replaces a body's fittings, or with null removes them. Call it whenever one changes. A bad one makes its body fail in the next step.
#[unsafe(no_mangle)]
pub extern "C" fn mc_crowd_set_fittings(
    mut crowd: Out<McCrowd>,
    body: usize,
    fittings: In<McFittings>,
) -> McStatus {
    status(|| {
        let own = in_either!(&mut crowd.need("the crowd")?.0, crowd => crowd.fittings_mut(body))
            .context(NO_SUCH_BODY)?;
        *own = replaced(own, &fittings.options()?)?;
        Ok(())
    })
}

/// A fitting's force in the last step, in the world's axes. `index` counts thrusters, then foils, and then lines.
#[unsafe(no_mangle)]
pub extern "C" fn mc_crowd_fitting_force(
    crowd: In<McCrowd>,
    body: usize,
    index: usize,
    force: Out<f64>,
) -> McStatus {
    status(|| {
        let all =
            in_either!(&crowd.need("the crowd")?.0, crowd => crowd.fittings(body)).context(NO_SUCH_BODY)?;
        force
            .array()
            .fill(|| all.forces().nth(index).with_context(|| format!("the body has no fitting {index}")))
    })
}

/// What has come in over its rims and through its leaks, in m³.
#[unsafe(no_mangle)]
pub extern "C" fn mc_crowd_water_aboard(crowd: In<McCrowd>, body: usize, volume: Out<f64>) -> McStatus {
    status(|| {
        volume.fill(|| {
            in_either!(&crowd.need("the crowd")?.0, crowd => crowd.floater(body).map(|it| it.water_aboard()))
                .context(NO_SUCH_BODY)
        })
    })
}
