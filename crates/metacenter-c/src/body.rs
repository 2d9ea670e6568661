//! A shape with its load, and its rests.

use crate::pointer::{In, Out, growing};
use crate::shape::McShape;
use crate::status::{McStatus, status};
use crate::water::{fluid, given};
use anyhow::{Context, Result};
use metacenter::body_options::BodyOptions;
use metacenter::{Body, BodyState, Dimension, Embed, Rest, Shape};
use metacenter_io::notation::AnyShape;

/// A body's load. Give one of `density`, `mass` and `floats_at`.
#[repr(C)]
pub struct McBodyOptions {
    pub size: usize,
    pub density: f64,
    pub mass: f64,
    /// The waterline at which it floats level.
    pub floats_at: In<f64>,
    /// Three numbers, in the shape's axes. By default the centroid.
    pub center_of_gravity: In<f64>,
    /// Moves G up or down to give this metacentric height.
    pub gm: In<f64>,
    /// Nine numbers, about G and in the shape's axes. By default those of a uniform solid. In 2D the last counts.
    pub inertia: In<f64>,
    /// For `floats_at`, `gm` and rests. By default 1000.
    pub fluid_density: f64,
    /// The world's axes along and about which the engine holds it still.
    pub locked_translation: [bool; 3],
    pub locked_rotation: [bool; 3],
    /// Whether its material is really an empty shell, which a leak can flood.
    pub floodable: bool,
    /// The factor on its own weight in a crowd. By default 1.
    pub gravity_scale: In<f64>,
}

/// To give to an engine. The inertia is about G.
#[repr(C)]
pub struct McMassProperties {
    pub size: usize,
    pub mass: f64,
    pub center_of_gravity: [f64; 3],
    pub inertia: [[f64; 3]; 3],
}

/// A pose that a body stays in. Points are in the shape's axes. Heel is starboard down, and trim bow down.
#[repr(C)]
pub struct McRest {
    pub size: usize,
    /// It points at the sky. The water's surface is `waterline` along it, unless the body hovers under water.
    pub up: [f64; 3],
    pub waterline: f64,
    pub hovers: bool,
    pub swamped: bool,
    pub heel: f64,
    pub trim: f64,
    pub draft: f64,
    pub submerged_fraction: f64,
    pub center_of_buoyancy: [f64; 3],
    /// Against the tilt that is resisted least.
    pub gm: f64,
}

growing!(McBodyOptions, McMassProperties, McRest);

impl McBodyOptions {
    fn body<D: Dimension>(&self, shape: &Shape<D>) -> Result<Body<D>> {
        let options = BodyOptions::<D> {
            density: given(self.density),
            mass: given(self.mass),
            floats_at: self.floats_at.get().copied(),
            center_of_gravity: self.center_of_gravity.array::<3>().copied().map(Embed::from_3d),
            gm: self.gm.get().copied(),
            ..BodyOptions::default()
        };
        Ok(options.body(shape, fluid(self.fluid_density)?)?)
    }

    pub fn state<D: Dimension>(&self, shape: &Shape<D>) -> Result<BodyState<D>> {
        let mut state = BodyState::new(self.body(shape)?.mass_properties());
        if let Some(&[a, b, c, d, e, f, g, h, i]) = self.inertia.array() {
            state.mass_properties.inertia = Embed::from_3d([[a, b, c], [d, e, f], [g, h, i]]);
        }
        state.gravity_scale = self.gravity_scale.get().copied().unwrap_or(1.0);
        (state.locked_translation, state.locked_rotation) = (self.locked_translation, self.locked_rotation);
        state.check()?;
        Ok(state)
    }

    fn mass_properties<D: Dimension>(&self, shape: &Shape<D>) -> Result<McMassProperties> {
        let it = self.state(shape)?.mass_properties;
        let (center_of_gravity, inertia) = (it.center_of_gravity.to_3d(), it.inertia.to_3d());
        Ok(McMassProperties { size: 0, mass: it.mass, center_of_gravity, inertia })
    }

    fn rests<D: Dimension>(&self, shape: &Shape<D>, all: bool) -> Result<Vec<McRest>> {
        let (body, fluid) = (self.body(shape)?, fluid(self.fluid_density)?);
        let rests = if all { body.all_rests_in(fluid)? } else { vec![body.rest_in(fluid)?] };
        let rest = |it: Rest<D>| McRest {
            size: 0,
            up: it.up.to_3d(),
            waterline: it.surface.map_or(0.0, |surface| surface.waterline()),
            hovers: it.surface.is_none(),
            swamped: it.swamped,
            heel: it.heel,
            trim: it.trim,
            draft: it.draft.unwrap_or(0.0),
            submerged_fraction: it.submerged_fraction,
            center_of_buoyancy: it.center_of_buoyancy.to_3d(),
            gm: it.gm,
        };
        Ok(rests.into_iter().map(rest).collect())
    }
}

fn rests(shape: &In<McShape>, options: &In<McBodyOptions>, all: bool) -> Result<Vec<McRest>> {
    match &shape.need("the shape")?.shape {
        AnyShape::Planar(shape) => options.options()?.rests(shape, all),
        AnyShape::Solid(shape) => options.options()?.rests(shape, all),
    }
}

#[unsafe(no_mangle)]
pub extern "C" fn mc_mass_properties(
    shape: In<McShape>,
    options: In<McBodyOptions>,
    out: Out<McMassProperties>,
) -> McStatus {
    status(|| {
        out.result(match &shape.need("the shape")?.shape {
            AnyShape::Planar(shape) => options.options()?.mass_properties(shape)?,
            AnyShape::Solid(shape) => options.options()?.mass_properties(shape)?,
        })
    })
}

/// The pose that it rolls to from upright.
#[unsafe(no_mangle)]
pub extern "C" fn mc_rest(shape: In<McShape>, options: In<McBodyOptions>, out: Out<McRest>) -> McStatus {
    status(|| out.result(rests(&shape, &options, false)?.pop().context("it has no rest")?))
}

/// Every pose, the least energy first. `count` gets how many there are, and `out` the first `room` of them.
/// Only `out[0]` needs its size.
#[unsafe(no_mangle)]
pub extern "C" fn mc_all_rests(
    shape: In<McShape>,
    options: In<McBodyOptions>,
    out: Out<McRest>,
    room: usize,
    count: Out<usize>,
) -> McStatus {
    status(|| {
        count.fill(|| {
            let all = rests(&shape, &options, true)?;
            out.results(&all[..room.min(all.len())]).map(|()| all.len())
        })
    })
}
