//! A righting curve that is worked out where it is asked for. The vessel crate builds its criteria on it.

use super::balance::Balance;
use super::body::Body;
use super::heeling::{Heeled, Heeling};
use super::righting::Trim;
use crate::dimension::{Dimension, lift};
use crate::error::Error;
use crate::shape::Plane;
use crate::shape::cut::Below;
use crate::water::Fluid;
use glam::DVec3;

pub use super::root::root;

/// A body that is heeled at will. It remembers every heel, so a nearby one costs little.
pub struct Inclining<'a, D: Dimension> {
    body: &'a Body<D>,
    fluid: Fluid,
    balance: Balance,
    trim: Trim,
    solved: Vec<Heeled>,
}

/// The body at one heel. The first four are as in a [`RightingPoint`](crate::RightingPoint).
#[derive(Clone, Copy, Debug)]
#[allow(missing_docs, reason = "they are described above")]
pub struct Inclined<D: Dimension> {
    pub heel: f64,
    pub trim: f64,
    pub gz: f64,
    pub area: f64,
    /// d(GZ)/d(heel).
    pub slope: f64,
    /// The water's surface.
    pub surface: Plane<D>,
}

impl<'a, D: Dimension> Inclining<'a, D> {
    /// Or [`Error::Sinks`].
    pub fn new(body: &'a Body<D>, fluid: Fluid, trim: Trim) -> Result<Self, Error> {
        let balance = body.balance(fluid)?;
        let solved = Heeling::new(&balance, trim == Trim::Free)?.solved;
        Ok(Self { body, fluid, balance, trim, solved })
    }

    fn heeling<T>(&mut self, work: impl FnOnce(&mut Heeling) -> T) -> T {
        let solved = std::mem::take(&mut self.solved);
        let mut heeling = Heeling::resume(&self.balance, self.trim == Trim::Free, solved);
        let result = work(&mut heeling);
        self.solved = heeling.solved;
        result
    }

    /// The heel has to be finite.
    pub fn at(&mut self, heel: f64) -> Result<Inclined<D>, Error> {
        let Heeled { trim, gz, area, slope, afloat, .. } = self.heeling(|heeling| heeling.at(heel))?;
        let Below { up, level } = afloat.below;
        let surface = Plane::from_below(Below { up, level: level + up.dot(self.body.shape.origin()) });
        Ok(Inclined { heel, trim, gz: self.balance.beyond_rounding(gz), area, slope, surface })
    }

    /// GZ and the trim at each of these heels. It finds no areas, and so is twice as quick as [`Self::at`].
    pub fn arms(&mut self, heels: &[f64]) -> Result<Vec<[f64; 2]>, Error> {
        let found = self.heeling(|heeling| heeling.arms(heels))?;
        let tidy = |trim: f64| if trim.abs() < 1e-9 { 0.0 } else { trim };
        Ok(found.into_iter().map(|[gz, trim]| [self.balance.beyond_rounding(gz), tidy(trim)]).collect())
    }

    /// An arm smaller than this is zero.
    pub fn rounding(&self) -> f64 {
        self.balance.flat()
    }

    /// As [`RightingCurve::gm`](crate::RightingCurve::gm).
    pub fn gm(&mut self) -> Result<f64, Error> {
        let gm = self.heeling(|heeling| heeling.upright_gm())?;
        Ok(self.balance.beyond_rounding(gm))
    }

    /// The least heel on one side at which a rim or an opening is under. `sign` is 1 for starboard and −1 for port.
    pub fn downflooding(&mut self, sign: f64) -> Result<Option<f64>, Error> {
        self.heeling(|heeling| heeling.downflooding(sign))
    }

    /// The same for one of these points.
    pub fn immersion(&mut self, sign: f64, points: &[D::Vector]) -> Result<Option<f64>, Error> {
        let points: Vec<DVec3> = points.iter().map(|&point| lift(point) - self.body.shape.origin()).collect();
        self.heeling(|heeling| heeling.immersion(sign, std::f64::consts::PI, &|at| at.freeboard_of(&points)))
    }

    /// Whether it capsizes or stands on end when it is left alone. A curve of heel then says nothing.
    pub fn goes_over(&mut self) -> Result<bool, Error> {
        let (body, fluid) = (self.body, self.fluid);
        self.heeling(|heeling| heeling.goes_over(body, fluid))
    }
}
