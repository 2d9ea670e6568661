//! What a law answers, and the sum of the answers.

use crate::math::{Matrix3, Matrix6, Real, Spatial};

/// A force that is linear in the body's velocity and acceleration: `force − damping · v − added_mass · a`.
#[derive(Clone, Copy)]
pub(crate) struct Response<R> {
    pub force: Option<Spatial<R>>,
    pub damping: Option<Matrix6<R>>,
    pub added_mass: Option<Matrix6<R>>,
}

impl<R: Real> Response<R> {
    pub const NONE: Self = Self { force: None, damping: None, added_mass: None };

    #[inline(always)]
    pub fn steady(force: Spatial<R>) -> Self {
        Self { force: Some(force), ..Self::NONE }
    }

    /// Pulls the body toward the velocity `flow`, or toward rest.
    #[inline(always)]
    pub fn damper(damping: Matrix6<R>, flow: Option<Spatial<R>>) -> Self {
        let mut response = Self { damping: Some(damping), ..Self::NONE };
        if let Some(flow) = flow {
            response.force = Some(damping.times(flow));
        }
        response
    }

    #[inline(always)]
    pub fn add(&mut self, other: &Self) {
        accumulate(&mut self.force, &other.force);
        accumulate(&mut self.damping, &other.damping);
        accumulate(&mut self.added_mass, &other.added_mass);
    }

    #[inline(always)]
    pub fn at(&self, velocity: Spatial<R>, acceleration: Spatial<R>) -> Spatial<R> {
        let mut force = self.force.unwrap_or(Spatial::zero(velocity.linear.x));
        if let Some(damping) = &self.damping {
            force = force - damping.times(velocity);
        }
        if let Some(added_mass) = &self.added_mass {
            force = force - added_mass.times(acceleration);
        }
        force
    }
}

impl Response<f64> {
    /// A drag that is `force` now, and is implicit in the velocity that it opposes. `speed` is about that, and above
    /// zero. The body's velocity is `through` water that moves at `flow`.
    pub fn drag(force: Spatial<f64>, speed: f64, through: Spatial<f64>, flow: Option<Spatial<f64>>) -> Self {
        match (-force.dot(through)).max(0.5 * force.linear.length() * speed) {
            power if power > f64::MIN_POSITIVE => Self::damper(Matrix6::square(force, power.recip()), flow),
            _ => Self::NONE,
        }
    }

    /// In other axes.
    pub fn turned(&self, rotation: &Matrix3<f64>) -> Self {
        let [damping, added_mass] =
            [self.damping, self.added_mass].map(|matrix| Some(matrix?.turned(rotation)));
        Self { force: self.force.map(|force| force.turned(rotation)), damping, added_mass }
    }
}

#[inline(always)]
fn accumulate<T: Copy + std::ops::AddAssign>(sum: &mut Option<T>, part: &Option<T>) {
    match (sum, part) {
        (Some(sum), Some(part)) => *sum += *part,
        (sum, Some(part)) => *sum = Some(*part),
        (_, None) => {}
    }
}

/// The name that a law's force is reported under.
#[derive(Clone, Copy)]
pub(crate) enum Term {
    /// What the potential leaves out.
    Buoyancy,
    PressureDrag,
    SkinFriction,
    LinearDrag,
    WaveDamping,
    AddedMass,
    Wind,
    Fittings,
}

/// The laws' answers, by the term that each belongs to.
pub(crate) struct Sum<R>([Response<R>; 8]);

impl<R: Real> Sum<R> {
    pub const NONE: Self = Self([Response::NONE; _]);

    #[inline(always)]
    pub fn add(&mut self, term: Term, response: Response<R>) {
        self.0[term as usize].add(&response);
    }

    #[inline(always)]
    pub fn term(&self, term: Term) -> &Response<R> {
        &self.0[term as usize]
    }

    #[inline(always)]
    pub fn total(&self) -> Response<R> {
        // Not a loop, so that the compiler sees which parts are missing.
        let [first, b, c, d, e, f, g, h] = &self.0;
        let mut total = *first;
        total.add(b);
        total.add(c);
        total.add(d);
        total.add(e);
        total.add(f);
        total.add(g);
        total.add(h);
        total
    }
}

/// A force that stores energy, as a function of the body's pose. A shift is a move and a turn from where the step
/// takes its forces. Only the `wanted` lanes of a result mean anything.
pub(crate) trait Potential<R: Real>: Copy {
    fn energy(&self) -> R;
    fn force(&self) -> Spatial<R>;
    /// The part of the energy's Hessian that is never negative.
    fn stiffness(&self) -> Matrix6<R>;
    fn shifted(&self, shift: Spatial<R>, wanted: R::Mask) -> Self;
    fn energy_at(&self, shift: Spatial<R>, wanted: R::Mask) -> R;
    /// In no pose is it much stiffer than springs of this many N/m in all, spread over the body.
    fn greatest_stiffness(&self) -> R;
    /// The most that the energy can gain over a shift, beyond what the force accounts for.
    fn greatest_bend(&self, shift: Spatial<R>) -> R;
    /// Whether it may turn the body.
    fn turns(&self) -> bool;
}
