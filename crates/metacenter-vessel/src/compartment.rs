//! Tanks and holds.

use crate::error::{Error, require};
use crate::hull::Hull;
use glam::DVec3;
use metacenter::solid::{Liquid, Plane, Shape};
use metacenter_io::Inside;
use rayon::prelude::*;

/// Two compartments may share this much of the smaller one's volume, as files round the bulkhead between them.
const ROUNDING: f64 = 1e-4;

/// A space that can hold a liquid, or be open to the sea.
#[derive(Clone, Debug)]
pub struct Compartment {
    name: String,
    shape: Shape,
    density: f64,
    permeability: f64,
}

/// A compartment's liquid, with the ship level.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Sounding {
    /// From the compartment's lowest point.
    pub depth: f64,
    /// As a share of its capacity.
    pub fill: f64,
    /// In m³.
    pub volume: f64,
    /// In kg.
    pub mass: f64,
    /// The liquid's centre, unless there is none.
    pub center: Option<[f64; 3]>,
    /// The density × the permeability × the surface's second moment about its own lengthwise axis, in kg·m.
    pub free_surface_moment: f64,
}

impl Compartment {
    /// For a liquid of this density in kg/m³, which can fill the share `permeability` of the space. The shape may
    /// reach out of the hull: a vessel cuts it to size.
    pub fn new(name: &str, shape: Shape, density: f64, permeability: f64) -> Result<Self, Error> {
        require!(
            (1e-3..=1e6).contains(&density),
            "the density in '{name}' must be from 0.001 to 1e6 kg/m³, but it is {density}"
        );
        require!(
            (1e-6..=1.0).contains(&permeability),
            "the permeability of '{name}' must be above 0 and at most 1, but it is {permeability}"
        );
        Ok(Self { name: name.to_owned(), shape, density, permeability })
    }

    /// Its name.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Its space.
    pub fn shape(&self) -> &Shape {
        &self.shape
    }

    /// Of its liquid, in kg/m³.
    pub fn density(&self) -> f64 {
        self.density
    }

    /// The share of its space that liquid can fill.
    pub fn permeability(&self) -> f64 {
        self.permeability
    }

    /// In m³.
    pub fn capacity(&self) -> f64 {
        self.shape.volume() * self.permeability
    }

    /// From its lowest point to its highest.
    pub fn height(&self) -> f64 {
        let [low, high] = self.shape.bounds().map(DVec3::from);
        (high - low).dot(self.up()).abs()
    }

    /// This share of its capacity, for a [`Body`](metacenter::Body) or a [`Floater`](metacenter::Floater).
    pub fn liquid(&self, fill: f64) -> Result<Liquid, Error> {
        let name = &self.name;
        require!(
            (0.0..=1.0).contains(&fill),
            "the fill of '{name}' is a share from 0 to 1, such as 0.5 for 50%, but it is {fill}"
        );
        Ok(Liquid::new(self.shape.clone(), fill, self.density * self.permeability)?)
    }

    /// Filled to this depth. Past its height it is full.
    pub fn sounding(&self, depth: f64) -> Result<Sounding, Error> {
        require!((0.0..1e9).contains(&depth), "a depth must be zero or more, but it is {depth}");
        let surface = Plane::new(self.up().into(), self.bottom() + depth)?;
        let fill = if depth == 0.0 { 0.0 } else { self.fill_under(&surface)? };
        Ok(Sounding { depth, ..self.filled(fill)? })
    }

    /// Filled to this share of its capacity.
    pub fn filled(&self, fill: f64) -> Result<Sounding, Error> {
        let (surface, liquid) = self.liquid(fill)?.level(self.up().into())?;
        let (volume, across) =
            (fill * self.capacity(), self.up().cross(self.shape.forward().to_array().into()).into());
        Ok(Sounding {
            depth: surface.waterline() - self.bottom(),
            fill,
            volume,
            mass: volume * self.density,
            center: liquid.center_of_buoyancy,
            free_surface_moment: self.density * self.permeability * liquid.waterplane_moment(across, across),
        })
    }

    pub(crate) fn fill_under(&self, surface: &Plane) -> Result<f64, Error> {
        Ok(Liquid::up_to(self.shape.clone(), surface, self.density)?.fill())
    }

    fn up(&self) -> DVec3 {
        self.shape.up().to_array().into()
    }

    fn bottom(&self) -> f64 {
        let [low, high] = self.shape.bounds().map(|corner| self.up().dot(corner.into()));
        low.min(high)
    }

    fn cut_to(&self, hull: &Hull, inside: &Inside) -> Result<Self, Error> {
        let name = &self.name;
        let failed = |error| Error::Invalid(format!("'{name}' could not be cut to the hull: {error}"));
        let Some(shape) = inside.cut(&self.shape).map_err(failed)? else {
            let [low, high] =
                hull.shape().bounds().map(|corner| corner.map(|x| (1e3 * x).round() / 1e3 + 0.0));
            return Err(Error::Invalid(format!(
                "'{name}' misses the hull, which lies between {low:?} and {high:?}; check its axes and its units"
            )));
        };
        Ok(Self { shape: shape.with_axes(hull.shape().up(), Some(hull.shape().forward()))?, ..self.clone() })
    }

    /// Refuses one that shares its name or some of its space with one of `others`.
    fn apart_from(&self, others: &[Self]) -> Result<(), Error> {
        let (name, [low, high]) = (&self.name, self.shape.bounds().map(DVec3::from));
        for other in others {
            require!(*name != other.name, "two compartments are named '{name}'; give each its own name");
            let ([other_low, other_high], allowed) = (
                other.shape.bounds().map(DVec3::from),
                ROUNDING * self.shape.volume().min(other.shape.volume()),
            );
            if (high.min(other_high) - low.max(other_low)).max(DVec3::ZERO).element_product() > allowed {
                let shared = Inside::of(&self.shape).volume_of(&other.shape)?;
                require!(
                    shared <= allowed,
                    "'{name}' overlaps '{}' by {shared:.3} m³; make them meet at a bulkhead",
                    other.name
                );
            }
        }
        Ok(())
    }
}

/// Each one cut to the hull, or the place of the first that cannot be, and why.
pub(crate) fn fitted(hull: &Hull, compartments: &[Compartment]) -> Result<Vec<Compartment>, (usize, Error)> {
    if compartments.is_empty() {
        return Ok(Vec::new());
    }
    fn in_order<T>(results: Vec<Result<T, Error>>) -> Result<Vec<T>, (usize, Error)> {
        results
            .into_iter()
            .enumerate()
            .map(|(place, result)| result.map_err(|error| (place, error)))
            .collect()
    }
    let inside = Inside::of(&hull.shape().enclosed());
    let cut = in_order(compartments.par_iter().map(|one| one.cut_to(hull, &inside)).collect())?;
    in_order(cut.par_iter().enumerate().map(|(place, one)| one.apart_from(&cut[..place])).collect())?;
    Ok(cut)
}
