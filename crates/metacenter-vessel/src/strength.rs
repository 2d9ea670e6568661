//! Shear and bending in still water.

use crate::GRAVITY;
use crate::error::{Error, is_finite, require};
use crate::loading::Loading;
use crate::slices::Slices;
use crate::vessel::FreeSurface;
use glam::DVec3;
use metacenter::solid::Plane;

/// The greatest values are looked for at this many even stations and wherever a load starts or ends, and then
/// ever more closely around the best.
const SEARCHED: u32 = 200;
const CLOSER: u32 = 16;
const ROUNDS: u32 = 3;

/// The loads on the hull girder, at the rest that the ship rolls to.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Strength {
    /// One for each station asked for.
    pub stations: Vec<Station>,
    /// Where the shear is greatest in size, anywhere along the ship.
    pub max_shear: Station,
    /// The same for the bending moment.
    pub max_moment: Station,
}

/// The loads at one station.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Station {
    /// The station.
    pub x: f64,
    /// The weight less the buoyancy aft of it, in N. A point load at the station itself counts as aft.
    pub shear: f64,
    /// In N·m, about the baseline there. Hogging is positive.
    pub moment: f64,
}

struct Girder<'a> {
    loading: &'a Loading<'a>,
    /// Level, toward the bow.
    ahead: DVec3,
    /// Buoyancy has a negative mass.
    spread: Vec<Slices>,
}

impl Loading<'_> {
    /// The least and the greatest station of the hull and its weights. Shear and bending are zero beyond them.
    #[doc(hidden)]
    pub fn extent(&self) -> [f64; 2] {
        self.load_ends().into_iter().fold([f64::MAX, f64::MIN], |[low, high], x| [low.min(x), high.max(x)])
    }

    /// At these stations. It refuses a ship that has capsized or is swamped.
    pub fn strength(&self, stations: &[f64]) -> Result<Strength, Error> {
        require!(is_finite(stations), "the stations must be finite");
        let (girder, [low, high]) = (Girder::of(self)?, self.extent());
        // The shear jumps at a point load, so both sides of it are looked at.
        let mut ends = self.load_ends();
        ends.sort_by(f64::total_cmp);
        ends.dedup();
        let beside = ends.into_iter().flat_map(|x| [0.0, -1e-12, 1e-12].map(|side| x + side * (high - low)));
        let mut searched = girder.at(&evenly(low, high, SEARCHED).chain(beside).collect::<Vec<_>>());
        for _ in 0..ROUNDS {
            let around = |best: usize| {
                let x = searched[best].x;
                let neighbors = [-1.0, 1.0].map(|way| {
                    let others = searched
                        .iter()
                        .map(|other| way * (other.x - x))
                        .filter(|&apart| apart > 1e-9 * (high - low));
                    x + way * others.reduce(f64::min).unwrap_or(0.0)
                });
                neighbors.into_iter().flat_map(move |neighbor| evenly(x, neighbor, CLOSER))
            };
            searched.extend(girder.at(&greatest(&searched).into_iter().flat_map(around).collect::<Vec<_>>()));
        }
        let [max_shear, max_moment] = greatest(&searched).map(|best| searched[best]);
        Ok(Strength { stations: girder.at(stations), max_shear, max_moment })
    }

    fn load_ends(&self) -> Vec<f64> {
        let hull = self.vessel().hull();
        let filled =
            self.liquids().filter(|(_, liquid)| liquid.mass > 0.0).map(|(compartment, _)| compartment);
        let spaces = filled.chain(self.holed()).map(|compartment| compartment.shape()).chain([hull.shape()]);
        let weights = self
            .weights()
            .iter()
            .flat_map(|weight| weight.span.unwrap_or([hull.locate(weight.center_of_gravity)[0]; 2]));
        spaces.flat_map(|space| space.bounds().map(|corner| hull.locate(corner)[0])).chain(weights).collect()
    }
}

fn evenly(from: f64, to: f64, steps: u32) -> impl Iterator<Item = f64> {
    (0..=steps).map(move |step| from + (to - from) * f64::from(step) / f64::from(steps))
}

/// The places of the greatest shear and of the greatest moment. Of equals, it is the first that was found.
fn greatest(stations: &[Station]) -> [usize; 2] {
    [|at: &Station| at.shear.abs(), |at: &Station| at.moment.abs()].map(|size| {
        let most = stations.iter().map(size).fold(0.0, f64::max);
        stations.iter().position(|at| size(at) >= most * (1.0 - 1e-11)).unwrap_or(0)
    })
}

impl<'a> Girder<'a> {
    fn of(loading: &'a Loading<'a>) -> Result<Self, Error> {
        let (vessel, hull) = (loading.vessel(), loading.vessel().hull());
        let rest = loading.body().rest_in(vessel.fluid)?;
        let surface = rest.surface.filter(|surface| hull.drafts(surface).is_some() && !rest.swamped);
        let Some(surface): Option<Plane> = surface else {
            return Err(Error::Invalid(
                "it does not float upright and dry, so it has no still-water loads".into(),
            ));
        };
        let (density, mass) = (vessel.fluid.density(), loading.body().mass());
        let displaced = mass + density * loading.flooded_volume(&surface)?;
        let mut spread = vec![Slices::new(&hull.shape().enclosed(), &surface, -displaced, hull.forward)];
        for holed in loading.holed() {
            let sea = density * holed.fill_under(&surface)? * holed.capacity();
            spread.push(Slices::new(holed.shape(), &surface, sea, hull.forward));
        }
        let up = if vessel.free_surface == FreeSurface::Shift { rest.up } else { hull.up.into() };
        for (compartment, liquid) in loading.liquids().filter(|(_, liquid)| liquid.mass > 0.0) {
            let surface = compartment.liquid(liquid.fill)?.level(up)?.0;
            let shift = vessel.virtual_shift(rest.up.into()) * (liquid.free_surface_moment / liquid.mass);
            spread.push(Slices::new(compartment.shape(), &surface, liquid.mass, hull.forward).moved(shift));
        }
        Ok(Self { loading, ahead: hull.forward.reject_from_normalized(rest.up.into()).normalize(), spread })
    }

    fn at(&self, stations: &[f64]) -> Vec<Station> {
        let hull = self.loading.vessel().hull();
        let mut order: Vec<usize> = (0..stations.len()).collect();
        order.sort_by(|&a, &b| hull.ahead(stations[a]).total_cmp(&hull.ahead(stations[b])));
        let distances: Vec<f64> = order.iter().map(|&index| hull.ahead(stations[index])).collect();
        // The mass aft of each station, and its ∫ x dm.
        let mut aft = vec![(0.0, DVec3::ZERO); stations.len()];
        let mut add = |index: usize, (mass, moment): (f64, DVec3)| {
            aft[index] = (aft[index].0 + mass, aft[index].1 + moment)
        };
        for slices in &self.spread {
            order.iter().zip(slices.aft_of(&distances)).for_each(|(&index, part)| add(index, part));
        }
        // The whole weights that each station is the first to be past.
        let mut passed = vec![(0.0, DVec3::ZERO); stations.len() + 1];
        for weight in self.loading.weights() {
            let [first, past] =
                weight.ends(hull).map(|end| distances.partition_point(|&distance| distance < end));
            for place in first..past {
                let [mass, moment] = weight.aft_of(distances[place], hull);
                add(
                    order[place],
                    (mass, DVec3::from(weight.center_of_gravity) * mass + hull.forward * moment),
                );
            }
            passed[past] = (
                passed[past].0 + weight.mass,
                passed[past].1 + DVec3::from(weight.center_of_gravity) * weight.mass,
            );
        }
        let mut whole = (0.0, DVec3::ZERO);
        for (&index, (mass, moment)) in order.iter().zip(passed) {
            whole = (whole.0 + mass, whole.1 + moment);
            add(index, whole);
        }
        let rounding = 1e-12 * GRAVITY * self.loading.body().mass();
        let beyond = |rounding: f64, value: f64| if value.abs() > rounding { value } else { 0.0 };
        let station = |(&x, (mass, moment)): (&f64, (f64, DVec3))| {
            let about = DVec3::from(hull.point([x, 0.0, 0.0])) * mass - moment;
            Station {
                x,
                shear: beyond(rounding, GRAVITY * mass),
                moment: beyond(rounding * hull.size(), GRAVITY * about.dot(self.ahead)),
            }
        };
        stations.iter().zip(aft).map(station).collect()
    }
}
