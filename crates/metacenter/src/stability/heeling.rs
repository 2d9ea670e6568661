//! Holds a body at one heel after another, free to rise and, if asked, to trim.

use super::balance::{Afloat, Balance};
use super::root::root;
use crate::error::Error;
use crate::math::order::sort_by_number;
use crate::shape::cut::Below;
use glam::DVec3;
use std::f64::consts::{FRAC_PI_4, PI};

/// Each heel is reached from a solved one no further away than this, so the trim follows on.
pub(crate) const STRIDE: f64 = PI / 36.0;
/// A body that trims this far is no longer upright in any useful sense.
pub(crate) const UPRIGHT_TRIM: f64 = FRAC_PI_4;
/// Newton's last step is applied to first order, so what is left is about the square of this.
const TOLERANCE: f64 = 1e-5;

#[derive(Clone, Copy)]
pub(crate) struct Heeled {
    pub heel: f64,
    pub trim: f64,
    pub gz: f64,
    /// d(GZ)/d(heel).
    pub slope: f64,
    /// Under the curve, from upright.
    pub area: f64,
    pub afloat: Afloat,
    pub trim_is_stable: bool,
    trim_slope: f64,
}

impl Heeled {
    /// The least height of these points above the water.
    pub fn freeboard_of(&self, points: &[DVec3]) -> f64 {
        points.iter().fold(f64::MAX, |least, &point| least.min(-self.afloat.below.depth(point)))
    }
}

pub(crate) struct Heeling<'a> {
    pub balance: &'a Balance,
    free: bool,
    /// In order of heel.
    pub solved: Vec<Heeled>,
}

/// At zero heel, and at the trim that balances the load; or held level, if that is too far.
pub(crate) fn upright(balance: &Balance) -> Afloat {
    let level = balance.float(balance.axes.up, None);
    if balance.geometry.is_planar() {
        return level;
    }
    match (Heeling { balance, free: true, solved: Vec::new() }).solve(0.0, 0.0, &level) {
        Ok(Heeled { trim, .. }) if (1e-10..UPRIGHT_TRIM).contains(&trim.abs()) => {
            balance.float(balance.axes.attitude(0.0, trim).up, Some(&level))
        }
        _ => level,
    }
}

impl<'a> Heeling<'a> {
    /// A fixed trim is the one that the body has upright.
    pub fn new(balance: &'a Balance, free: bool) -> Result<Self, Error> {
        let mut heeling = Self::resume(balance, free, Vec::new());
        let upright = upright(balance);
        let trim = balance.axes.heel_and_trim(upright.below.up).1;
        let first = if heeling.free {
            heeling.solve(0.0, trim, &upright)?
        } else {
            heeling.heeled(0.0, trim, upright, 0.0)
        };
        heeling.solved.push(first);
        Ok(heeling)
    }

    pub fn resume(balance: &'a Balance, free: bool, solved: Vec<Heeled>) -> Self {
        Self { balance, free: free && !balance.geometry.is_planar(), solved }
    }

    /// GZ and the trim at each heel. With no areas to find, the strides can be twice as long.
    pub fn arms(&mut self, heels: &[f64]) -> Result<Vec<[f64; 2]>, Error> {
        let mut outward: Vec<usize> = (0..heels.len()).collect();
        sort_by_number(&mut outward, |&index| heels[index].abs());
        let (mut reached, mut arms) = ([[self.at(0.0)?; 2]; 2], vec![[0.0; 2]; heels.len()]);
        for index in outward {
            let (heel, [before, at]) = (heels[index], &mut reached[usize::from(heels[index] < 0.0)]);
            let strides = ((heel - at.heel).abs() / (2.0 * STRIDE) - 1e-9).ceil() as u32;
            for left in (1..=strides).rev() {
                (*before, *at) =
                    (*at, self.stride(before, at, at.heel + (heel - at.heel) / f64::from(left))?);
            }
            arms[index] = [at.gz, at.trim];
        }
        Ok(arms)
    }

    /// A [step](Self::step) whose guess is of second order, from how the last one went. Two waterplanes of one volume
    /// cross halfway between their centroids.
    fn stride(&self, before: &Heeled, from: &Heeled, heel: f64) -> Result<Heeled, Error> {
        let (width, last) = (heel - from.heel, from.heel - before.heel);
        if width.abs() >= 2.0 * last.abs() {
            return self.step(from, heel);
        }
        let (half, pivot, up) = (0.5 * width / last, from.afloat.pivot(), from.afloat.below.up);
        let slope = from.trim_slope + (from.trim_slope - before.trim_slope) * half;
        let pivot = pivot + (pivot - before.afloat.pivot()).reject_from_normalized(up) * half;
        self.solve_about(heel, from.trim + (slope * width).clamp(-0.05, 0.05), pivot, &from.afloat)
            .map_err(|_| Error::NoConvergence { heel })
    }

    pub fn at(&mut self, heel: f64) -> Result<Heeled, Error> {
        loop {
            // Always from the side of upright, as if the body were heeled slowly.
            let place = self.solved.partition_point(|known| known.heel < heel - 1e-12);
            if let Some(known) = self.solved.get(place).filter(|known| known.heel <= heel + 1e-12) {
                return Ok(*known);
            }
            let from = self.solved[if heel > 0.0 { place - 1 } else { place }];
            let remaining = heel - from.heel;
            let next = if remaining.abs() <= STRIDE * (1.0 + 1e-9) {
                heel
            } else {
                from.heel + STRIDE.copysign(remaining)
            };
            let mut to = self.step(&from, next)?;
            to.area = from.area + self.area_between(&from, &to, 8)?;
            self.solved.insert(place, to);
        }
    }

    fn step(&self, from: &Heeled, heel: f64) -> Result<Heeled, Error> {
        let trim = from.trim + (from.trim_slope * (heel - from.heel)).clamp(-0.05, 0.05);
        self.solve(heel, trim, &from.afloat).map_err(|_| Error::NoConvergence { heel })
    }

    /// The energy rises by cos(trim)·GZ for each radian of heel, which gives the area with no quadrature
    /// unless the trim is both large and changing.
    fn area_between(&self, from: &Heeled, to: &Heeled, depth: u32) -> Result<f64, Error> {
        let (rise, width) = (to.afloat.bg - from.afloat.bg, to.heel - from.heel);
        if (from.trim - to.trim).abs() < 1e-9 && libm::cos(to.trim).abs() > 0.1 {
            return Ok(rise / libm::cos(to.trim));
        }
        if from.trim.abs().max(to.trim.abs()) < 0.03 {
            let missed = |at: &Heeled| at.gz * (1.0 - libm::cos(at.trim));
            return Ok(rise + 0.5 * width * (missed(from) + missed(to)));
        }
        let middle = self.step(from, from.heel + 0.5 * width)?;
        let cubic = 0.5 * (from.gz + to.gz) + width * (from.slope - to.slope) / 8.0;
        if depth == 0 || ((middle.gz - cubic) * width).abs() < 1e-9 * self.balance.size {
            return Ok(width * (from.gz + 4.0 * middle.gz + to.gz) / 6.0);
        }
        Ok(self.area_between(from, &middle, depth - 1)? + self.area_between(&middle, to, depth - 1)?)
    }

    /// Newton's method on the level and the trim together, at one cut a step. It keeps to the balance
    /// nearby even where that has become unstable in pitch, which the point then says.
    fn solve(&self, heel: f64, guess: f64, near: &Afloat) -> Result<Heeled, Error> {
        self.solve_about(heel, guess, near.pivot(), near)
    }

    /// `pivot` is a guess at a point of the waterplane.
    fn solve_about(&self, heel: f64, guess: f64, mut pivot: DVec3, near: &Afloat) -> Result<Heeled, Error> {
        let (balance, mut trim) = (self.balance, guess);
        for _ in 0..if balance.hovers() { 0 } else { 6 } {
            let attitude = balance.axes.attitude(heel, trim);
            let below = Below { up: attitude.up, level: attitude.up.dot(pivot) };
            let cut = balance.cut(&below);
            let lacking =
                (balance.volume - cut.volume) / balance.volume.min(balance.whole.volume - balance.volume);
            if cut.waterplane.area <= 0.0 || lacking.abs() > 0.5 {
                break;
            }
            // The liquids need be no nearer to their levels than the hull is to its own.
            let afloat = balance.topped_up(below, cut, (10.0 * lacking.abs()).clamp(TOLERANCE, 0.05));
            let stiffness = afloat.gm(attitude.ahead);
            let step = if self.free { afloat.lever.dot(attitude.ahead) / stiffness } else { 0.0 };
            if self.free && (stiffness.abs() <= balance.flat() || step.abs() > 0.05) {
                break;
            }
            if lacking.abs() < TOLERANCE && step.abs() < TOLERANCE {
                return Ok(self.heeled(heel, trim, afloat, step));
            }
            (trim, pivot) = (trim + step, afloat.pivot());
        }
        self.solve_safely(heel, guess, near)
    }

    /// Trims the way that the moment pushes until the moment changes sign, and then closes in.
    fn solve_safely(&self, heel: f64, mut trim: f64, near: &Afloat) -> Result<Heeled, Error> {
        let (balance, mut afloat) = (self.balance, *near);
        let mut moment = |trim: f64| {
            let attitude = balance.axes.attitude(heel, trim);
            afloat = balance.float(attitude.up, Some(&afloat));
            Ok(afloat.lever.dot(attitude.ahead))
        };
        let mut before = (trim, moment(trim)?);
        if self.free && before.1.abs() > balance.flat() {
            let mut stride = 0.005f64.copysign(before.1);
            let mut after = (trim + stride, moment(trim + stride)?);
            while (after.1 > 0.0) == (before.1 > 0.0) {
                if (after.0 - trim).abs() > 2.0 * PI {
                    return Err(Error::NoConvergence { heel });
                }
                stride = (2.0 * stride).clamp(-0.05, 0.05);
                (before, after) = (after, (after.0 + stride, moment(after.0 + stride)?));
            }
            trim = root(before, after, 1e-12, &mut moment)?;
            if moment(trim)?.abs() > 1e-7 * balance.size {
                return Err(Error::NoConvergence { heel });
            }
        }
        Ok(self.heeled(heel, trim, afloat, 0.0))
    }

    /// `step` is a last change of trim, small enough to apply to first order.
    fn heeled(&self, heel: f64, trim: f64, mut afloat: Afloat, step: f64) -> Heeled {
        let (attitude, (sin, cos)) = (self.balance.axes.attitude(heel, trim), libm::sincos(trim));
        let (coupling, stiffness) =
            (afloat.curvature(attitude.abeam, attitude.ahead), afloat.gm(attitude.ahead));
        let (gz, moment) =
            (coupling * step - afloat.lever.dot(attitude.abeam), afloat.lever.dot(attitude.ahead));
        let trims = self.free && stiffness.abs() > self.balance.flat();
        let trim_slope = if trims { (sin * gz - cos * coupling) / stiffness } else { 0.0 };
        let slope = cos * afloat.gm(attitude.abeam) - sin * moment + coupling * trim_slope;
        afloat.bg -= 0.5 * moment * step;
        let trim_is_stable = !self.free || stiffness >= -self.balance.flat();
        Heeled { heel, trim: trim + step, gz, slope, area: 0.0, afloat, trim_is_stable, trim_slope }
    }
}
