//! Which hollows are dry. Displacement jumps at a rim, so that is a state, held fixed within each solve: try
//! dry first, and flood the hollows whose rims are then under.

use super::balance::{Afloat, Balance};
use super::body::Body;
use super::descent::Settled;
use super::root::root;
use crate::dimension::Dimension;
use crate::error::Error;
use crate::shape::hollow::Flooded;
use crate::water::Fluid;
use glam::DVec3;

impl<D: Dimension> Body<D> {
    /// For work over many poses: with every hollow dry but the puddles.
    pub(super) fn balance(&self, fluid: Fluid) -> Result<Balance, Error> {
        self.balance_when(fluid, self.shape.cavities().puddles())
    }

    pub(super) fn balance_when(&self, fluid: Fluid, flooded: Flooded) -> Result<Balance, Error> {
        Balance::new(self, fluid, flooded)
    }

    /// Solves from dry, and again each time that `solve` ends with another rim under.
    pub(super) fn flooding<T>(
        &self,
        fluid: Fluid,
        solve: impl Fn(&Balance) -> Result<T, Error>,
        pose: fn(&T) -> &Afloat,
    ) -> Result<(Balance, T), Error> {
        let mut flooded = 0;
        loop {
            let balance = self.balance_when(fluid, flooded)?;
            let solution = solve(&balance)?;
            match flooded | balance.rims_under(pose(&solution)) {
                same if same == flooded => return Ok((balance, solution)),
                more => flooded = more,
            }
        }
    }

    /// The rest that it rolls to when let go with `up` at the sky.
    pub(super) fn settle_from(&self, fluid: Fluid, up: DVec3) -> Result<(Balance, Settled), Error> {
        self.flooding(fluid, |balance| balance.settle(balance.float(up, None)), |settled| &settled.afloat)
    }

    /// The most mass that can be added at G, in kg, before a rim goes under or, with no rim, before it sinks.
    /// It starts from the rest that it rolls to from upright.
    pub fn spare_load_in(&self, fluid: Fluid) -> Result<f64, Error> {
        let (balance, settled) = self.settle_from(fluid, self.shape.axes().up)?;
        let most = (balance.whole.volume * fluid.density() - self.mass).max(0.0);
        let Some(freeboard) = balance.freeboard(&settled.afloat) else { return Ok(most) };
        if freeboard <= 0.0 {
            return Ok(0.0);
        }
        let freeboard_with = |extra: f64| {
            let loaded =
                Self { mass: self.mass + extra, ..self.clone() }.balance_when(fluid, balance.flooded)?;
            let rest = loaded.settle(loaded.float(settled.afloat.below.up, None))?;
            Ok(loaded.freeboard(&rest.afloat).unwrap_or(0.0))
        };
        let full = (most * (1.0 - 1e-7), freeboard_with(most * (1.0 - 1e-7))?);
        if full.1 >= 0.0 { Ok(most) } else { root((0.0, freeboard), full, 1e-9 * most, freeboard_with) }
    }
}

impl Balance {
    fn rims_under(&self, at: &Afloat) -> Flooded {
        if self.hovers() {
            (1u128 << self.hollows.open.len()).wrapping_sub(1) as Flooded
        } else {
            self.hollows.under(&at.below)
        }
    }

    /// Of the lowest opening, or rim that is still dry, if there is one.
    pub fn freeboard(&self, at: &Afloat) -> Option<f64> {
        let openings = self.interior.openings.iter().map(|&point| -at.below.depth(point));
        openings.chain(self.hollows.freeboard(self.flooded, &at.below)).reduce(f64::min)
    }
}
