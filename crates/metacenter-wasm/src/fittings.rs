//! A body's fittings from their options, and back with their forces.

use crate::Result;
use crate::options::{FromJs, Options, choice, expected};
use crate::value::{ToJs, list, object};
use crate::water::AnyVector;
use metacenter::{Ballast, Dimension, Fittings, Floater, Foil, Leak, Line, Thruster};
use wasm_bindgen::JsValue;

/// The options of one fitting. A new one has to have those that have no default.
struct Fields<'a> {
    options: &'a Options,
    is_new: bool,
}

impl Fields<'_> {
    fn needed<T: FromJs>(&self, key: &'static str) -> Result<Option<T>> {
        if self.is_new { self.options.need(key).map(Some) } else { self.options.get(key) }
    }

    #[inline(never)]
    fn number(&self, key: &'static str, place: &mut f64) -> Result<()> {
        self.needed(key).map(|number| *place = number.unwrap_or(*place))
    }

    #[inline(never)]
    fn vector(&self, key: &'static str, place: &mut [f64; 3]) -> Result<()> {
        self.needed::<AnyVector>(key).map(|vector| *place = vector.map_or(*place, |vector| vector.0))
    }
}

trait Fitting {
    fn read(&mut self, fields: &Fields) -> Result<()>;
}

impl Fitting for Thruster {
    fn read(&mut self, fields: &Fields) -> Result<()> {
        fields.vector("at", &mut self.at)?;
        fields.vector("direction", &mut self.direction)?;
        fields.number("thrust", &mut self.thrust)?;
        fields.number("diameter", &mut self.diameter)?;
        fields.options.update("throttle", &mut self.throttle)?;
        fields.options.update("angle", &mut self.angle)
    }
}

impl Fitting for Foil {
    fn read(&mut self, fields: &Fields) -> Result<()> {
        fields.vector("at", &mut self.at)?;
        fields.vector("span", &mut self.span)?;
        fields.vector("chord", &mut self.chord)?;
        fields.options.update("angle", &mut self.angle)?;
        fields.options.update("rooted", &mut self.rooted)
    }
}

impl Fitting for Line {
    fn read(&mut self, fields: &Fields) -> Result<()> {
        fields.vector("at", &mut self.at)?;
        fields.vector("to", &mut self.to)?;
        if let Some(body) = fields.options.get::<JsValue>("toBody")? {
            self.to_body = if body.is_null() { None } else { Some(u32::from_js(&body, "toBody")? as usize) };
        }
        fields.number("length", &mut self.length)?;
        fields.number("stiffness", &mut self.stiffness)?;
        fields.options.update("weight", &mut self.weight)
    }
}

impl Fitting for Leak {
    fn read(&mut self, fields: &Fields) -> Result<()> {
        fields.vector("at", &mut self.at)?;
        fields.number("area", &mut self.area)
    }
}

impl Fitting for Ballast {
    fn read(&mut self, fields: &Fields) -> Result<()> {
        fields.vector("at", &mut self.at)?;
        fields.number("volume", &mut self.volume)?;
        fields.number("fill", &mut self.fill)
    }
}

#[inline(never)]
fn read(fitting: &mut dyn Fitting, value: &JsValue, name: &str, is_new: bool) -> Result<()> {
    Options::read(value, name, |options| {
        fitting.read(&Fields { options, is_new })?;
        // So that what was read back can be given again.
        options.get::<JsValue>("force").map(drop)
    })
}

const NOWHERE: [f64; 3] = [0.0; 3];

pub fn line(value: &JsValue) -> Result<Line> {
    let mut line = Line::new(NOWHERE, NOWHERE, 0.0, 0.0);
    read(&mut line, value, "the line", true).map(|()| line)
}

fn replace<T: Fitting + Copy>(
    options: &Options,
    key: &'static str,
    all: &mut Vec<T>,
    blank: T,
) -> Result<()> {
    let Some(values) = options.get::<Vec<JsValue>>(key)? else { return Ok(()) };
    *all = vec![blank; values.len()];
    all.iter_mut().zip(&values).try_for_each(|(fitting, value)| read(fitting, value, key, true))
}

/// With each kind of fitting that `value` has, in place of that which it had.
pub fn refitted<D: Dimension>(floater: Floater<D>, value: Option<JsValue>) -> Result<Floater<D>> {
    let Some(value) = value else { return Ok(floater) };
    let fittings = replaced(floater.fittings().clone(), &value)?;
    Ok(floater.with_fittings(fittings)?)
}

fn replaced(mut fittings: Fittings, value: &JsValue) -> Result<Fittings> {
    Options::read(value, "the fittings", |options| {
        replace(options, "thrusters", &mut fittings.thrusters, Thruster::new(NOWHERE, NOWHERE, 0.0, 0.0))?;
        replace(options, "foils", &mut fittings.foils, Foil::new(NOWHERE, NOWHERE, NOWHERE))?;
        replace(options, "lines", &mut fittings.lines, Line::new(NOWHERE, NOWHERE, 0.0, 0.0))?;
        replace(options, "leaks", &mut fittings.leaks, Leak::new(NOWHERE, 0.0))?;
        replace(options, "ballast", &mut fittings.ballast, Ballast::new(NOWHERE, 0.0, 0.0))?;
        options.update("floodable", &mut fittings.floodable)
    })?;
    Ok(fittings)
}

/// With some values of one fitting changed.
pub fn adjusted<D: Dimension>(
    floater: Floater<D>,
    kind: &JsValue,
    index: &JsValue,
    changes: &JsValue,
) -> Result<Floater<D>> {
    let mut fittings = floater.fittings().clone();
    read(find(&mut fittings, kind, index)?, changes, "the changes", false)?;
    Ok(floater.with_fittings(fittings)?)
}

fn find<'a>(fittings: &'a mut Fittings, kind: &JsValue, index: &JsValue) -> Result<&'a mut dyn Fitting> {
    fn at<T: Fitting>(all: &mut [T], index: usize) -> Option<&mut dyn Fitting> {
        Some(all.get_mut(index)?)
    }
    type Finder = fn(&mut Fittings, usize) -> Option<&mut dyn Fitting>;
    const KINDS: &[(&str, Finder)] = &[
        ("thrusters", |all, index| at(&mut all.thrusters, index)),
        ("foils", |all, index| at(&mut all.foils, index)),
        ("lines", |all, index| at(&mut all.lines, index)),
        ("leaks", |all, index| at(&mut all.leaks, index)),
        ("ballast", |all, index| at(&mut all.ballast, index)),
    ];
    let (finder, index) =
        (choice(kind, "the kind of fitting", KINDS)?, u32::from_js(index, "the fitting's index")?);
    finder(fittings, index as usize)
        .ok_or_else(|| expected("the fitting's index", "that of one which the body has"))
}

impl ToJs for Fittings {
    fn to_js(&self) -> JsValue {
        let thruster = |it: &Thruster| {
            object! {
                at: it.at, direction: it.direction, thrust: it.thrust, diameter: it.diameter,
                throttle: it.throttle, angle: it.angle, force: it.force(),
            }
        };
        let foil = |it: &Foil| {
            object! {
                at: it.at, span: it.span, chord: it.chord, angle: it.angle, rooted: it.rooted, force: it.force(),
            }
        };
        let line = |it: &Line| {
            object! {
                at: it.at, to: it.to, toBody: it.to_body.map(|body| body as u32), length: it.length,
                stiffness: it.stiffness, weight: it.weight, force: it.force(),
            }
        };
        object! {
            thrusters: list(self.thrusters.iter().map(thruster)),
            foils: list(self.foils.iter().map(foil)),
            lines: list(self.lines.iter().map(line)),
            leaks: list(self.leaks.iter().map(|it| object! { at: it.at, area: it.area })),
            ballast: list(self.ballast.iter().map(|it| object! { at: it.at, volume: it.volume, fill: it.fill })),
            floodable: self.floodable,
        }
    }
}
