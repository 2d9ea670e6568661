//! Many bodies, stepped through the caller's arrays.

use crate::body::McBodyOptions;
use crate::pointer::{In, Out, growing};
use crate::shape::McShape;
use crate::status::{McStatus, status};
use crate::water::McWater;
use anyhow::{Context, Result, bail, ensure};
use metacenter::{Crowd, Dimension, Floater, Motions, Shape, Step, planar, solid};
use metacenter_io::notation::AnyShape;

pub const NO_SUCH_BODY: &str = "there is no such body: it was removed, or never added";

/// Many bodies of any shapes, which your engine moves. Each has a row in the arrays.
pub struct McCrowd(pub(crate) AnyCrowd);

pub enum AnyCrowd {
    Planar(planar::Crowd),
    Solid(solid::Crowd),
}

/// Runs the same code in either dimension.
macro_rules! in_either {
    ($any:expr, $crowd:ident => $code:expr) => {
        match $any {
            $crate::crowd::AnyCrowd::Planar($crowd) => $code,
            $crate::crowd::AnyCrowd::Solid($crowd) => $code,
        }
    };
}
pub(crate) use in_either;

/// One step of your engine. Each array has `count` rows, in the world's axes. In 3D a rotation is a quaternion
/// x, y, z, w, and the others have three numbers. In 2D vectors have two, and rotations, spins and torques one.
#[repr(C)]
pub struct McStep {
    pub size: usize,
    pub time: f64,
    pub dt: f64,
    /// How many substeps the engine holds the force for. By default 1.
    pub substeps: u32,
    /// At least one more than the greatest row that the crowd has given out.
    pub count: usize,
    /// Of the shapes' origins.
    pub positions: In<f32>,
    pub rotations: In<f32>,
    /// Of the centres of gravity.
    pub velocities: In<f32>,
    pub angular_velocities: In<f32>,
    /// What else is known to act in this step, gravity aside. Give both, or neither.
    pub applied_forces: In<f32>,
    pub applied_torques: In<f32>,
}

/// A row for each body, which lasts until the crowd is next changed. Hold the forces at G for one step.
#[repr(C)]
pub struct McForces {
    pub size: usize,
    /// The number of rows, which may be less than the step's.
    pub count: usize,
    pub forces: *const f32,
    pub torques: *const f32,
    pub submerged_fractions: *const f32,
    /// How many bodies got no force because of a fault, such as a NaN. `mc_crowd_check` says why.
    pub failures: usize,
}

growing!(McStep, McForces);

/// In 2 or 3 dimensions.
#[unsafe(no_mangle)]
pub extern "C" fn mc_crowd_new(dimension: u32, out: Out<*mut McCrowd>) -> McStatus {
    status(|| {
        out.create(|| match dimension {
            2 => Ok(McCrowd(AnyCrowd::Planar(Crowd::new()))),
            3 => Ok(McCrowd(AnyCrowd::Solid(Crowd::new()))),
            _ => bail!("dimension must be 2 or 3, but it is {dimension}"),
        })
    })
}

fn add<D: Dimension>(crowd: &mut Crowd<D>, shape: &Shape<D>, options: &McBodyOptions) -> Result<usize> {
    let mut floater = Floater::new(shape.clone())?;
    if options.floodable {
        floater.fittings_mut().floodable = true;
    }
    Ok(crowd.add(floater, &options.state(shape)?)?)
}

/// `body` gets its row. That of a removed body is used again.
#[unsafe(no_mangle)]
pub extern "C" fn mc_crowd_add(
    mut crowd: Out<McCrowd>,
    shape: In<McShape>,
    options: In<McBodyOptions>,
    body: Out<usize>,
) -> McStatus {
    status(|| {
        body.fill(|| match (&mut crowd.need("the crowd")?.0, &shape.need("the shape")?.shape) {
            (AnyCrowd::Planar(crowd), AnyShape::Planar(shape)) => add(crowd, shape, &options.options()?),
            (AnyCrowd::Solid(crowd), AnyShape::Solid(shape)) => add(crowd, shape, &options.options()?),
            _ => bail!("the shape and the crowd must both be 2D, or both 3D"),
        })
    })
}

/// Gives a body another load, gravity scale and locks.
#[unsafe(no_mangle)]
pub extern "C" fn mc_crowd_configure(
    mut crowd: Out<McCrowd>,
    body: usize,
    options: In<McBodyOptions>,
) -> McStatus {
    status(|| {
        in_either!(&mut crowd.need("the crowd")?.0, crowd => {
            Ok(crowd.configure(body, &options.options()?.state(crowd.shape(body).context(NO_SUCH_BODY)?)?)?)
        })
    })
}

/// A body that is asleep gets no force, and costs nothing.
#[unsafe(no_mangle)]
pub extern "C" fn mc_crowd_set_asleep(mut crowd: Out<McCrowd>, body: usize, is_asleep: bool) -> McStatus {
    status(|| Ok(in_either!(&mut crowd.need("the crowd")?.0, crowd => crowd.set_asleep(body, is_asleep))?))
}

/// It drops the lines that lead to the body, and later lines move down.
#[unsafe(no_mangle)]
pub extern "C" fn mc_crowd_remove(mut crowd: Out<McCrowd>, body: usize) -> McStatus {
    status(|| {
        in_either!(&mut crowd.need("the crowd")?.0, crowd => {
            crowd.shape(body).context(NO_SUCH_BODY)?;
            crowd.remove(body);
        });
        Ok(())
    })
}

fn step<D: Dimension>(crowd: &mut Crowd<D>, water: &McWater, it: &McStep) -> Result<McForces> {
    let (rows, [vector, rotation, angular]) = (crowd.places(), if D::PLANAR { [2, 1, 1] } else { [3, 4, 3] });
    ensure!(it.count >= rows, "the step has {} rows, but the crowd needs {rows}", it.count);
    let mut motions = Motions::new(
        it.positions.slice(rows * vector, "positions")?,
        it.rotations.slice(rows * rotation, "rotations")?,
        it.velocities.slice(rows * vector, "velocities")?,
        it.angular_velocities.slice(rows * angular, "angular_velocities")?,
    );
    if !(it.applied_forces.is_null() && it.applied_torques.is_null()) {
        motions = motions.with_applied(
            it.applied_forces.slice(rows * vector, "applied_forces")?,
            it.applied_torques.slice(rows * angular, "applied_torques")?,
        );
    }
    crowd.step(&water.0, &motions, Step::new(it.time, it.dt)?.with_substeps(it.substeps.max(1)))?;
    let [forces, torques, submerged_fractions] =
        [crowd.forces(), crowd.torques(), crowd.submerged_fractions()].map(<[f32]>::as_ptr);
    Ok(McForces {
        size: 0,
        count: rows,
        forces,
        torques,
        submerged_fractions,
        failures: crowd.failures().len(),
    })
}

/// Call it once before each step of semi-implicit Euler. The forces leave out each body's own weight.
#[unsafe(no_mangle)]
pub extern "C" fn mc_crowd_step(
    mut crowd: Out<McCrowd>,
    water: In<McWater>,
    step: In<McStep>,
    out: Out<McForces>,
) -> McStatus {
    status(|| {
        let (water, given) = (water.need("the water")?, step.options()?);
        out.check()?;
        out.result(in_either!(&mut crowd.need("the crowd")?.0, crowd => self::step(crowd, water, &given))?)
    })
}

/// It fails with the cause if this body got no force in the last step.
#[unsafe(no_mangle)]
pub extern "C" fn mc_crowd_check(crowd: In<McCrowd>, body: usize) -> McStatus {
    status(|| {
        in_either!(&crowd.need("the crowd")?.0, crowd => {
            crowd.shape(body).context(NO_SUCH_BODY)?;
            let failures = crowd.failures();
            let found = failures.binary_search_by_key(&body, |failure| failure.0);
            found.map_or(Ok(()), |place| Err(failures[place].1.clone().into()))
        })
    })
}

#[unsafe(no_mangle)]
pub extern "C" fn mc_crowd_free(crowd: Out<McCrowd>) {
    crowd.free();
}
