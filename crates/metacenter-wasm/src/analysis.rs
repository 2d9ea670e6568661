//! Questions about a shape, and about how it floats.

use crate::load::{Space, body_of};
use crate::options::{FromJs, Options, choice, expected};
use crate::shape::RawShape;
use crate::value::{ToJs, list, object, object_of};
use crate::{Either, Result, either};
use metacenter::{
    Body, Criterion, DENSITIES, Embed, Fluid, Hollow, Immersion, Outcome, Plane, Rest, RightingPoint,
    Stability, Trim,
};
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
pub fn densities() -> JsValue {
    let (names, values): (Vec<_>, Vec<_>) =
        DENSITIES.iter().map(|(name, density)| (*name, density as &dyn ToJs)).unzip();
    object_of(&names, &values)
}

impl<D: Space> FromJs for Plane<D> {
    fn from_js(value: &JsValue, name: &str) -> Result<Self> {
        Options::read(value, name, |options| Ok(Self::new(options.need("up")?, options.need("waterline")?)?))
    }
}

impl<D: Space> ToJs for Plane<D> {
    fn to_js(&self) -> JsValue {
        object! { up: self.up(), waterline: self.waterline() }
    }
}

impl<D: Space> ToJs for Hollow<D> {
    fn to_js(&self) -> JsValue {
        object! { volume: self.volume, center: self.center, rim: self.rim, isInsideSkin: self.is_inside_skin }
    }
}

impl<D: Space> ToJs for Immersion<D> {
    fn to_js(&self) -> JsValue {
        let axes = [[1.0, 0.0, 0.0], [0.0, 1.0, 0.0], [0.0, 0.0, 1.0]].map(D::Vector::from_3d);
        object! {
            volume: self.volume,
            centerOfBuoyancy: self.center_of_buoyancy,
            wettedArea: self.wetted_area,
            waterplaneArea: self.waterplane_area,
            centerOfFlotation: self.center_of_flotation,
            waterplaneMoments: axes.map(|a| axes.map(|b| self.waterplane_moment(a, b))).as_flattened().to_vec(),
        }
    }
}

impl<D: Space> ToJs for Rest<D> {
    fn to_js(&self) -> JsValue {
        object! {
            up: self.up,
            tilt: self.tilt,
            heel: self.heel,
            trim: self.trim,
            surface: self.surface,
            draft: self.draft,
            submergedFraction: self.submerged_fraction,
            centerOfBuoyancy: self.center_of_buoyancy,
            metacenter: self.metacenter,
            bg: self.bg,
            gm: self.gm,
            gmTransverse: self.gm_transverse,
            gmLongitudinal: self.gm_longitudinal,
            stability: if self.stability == Stability::Neutral { "neutral" } else { "stable" },
            swamped: self.swamped,
            freeboard: self.freeboard,
        }
    }
}

impl ToJs for RightingPoint {
    fn to_js(&self) -> JsValue {
        object! {
            heel: self.heel,
            gz: self.gz,
            trim: self.trim,
            area: self.area,
            trimIsStable: self.trim_is_stable,
            pastDownflooding: self.past_downflooding,
        }
    }
}

impl ToJs for Criterion {
    fn to_js(&self) -> JsValue {
        object! { id: self.id, name: self.name, unit: self.unit, required: self.required, actual: self.actual, pass: self.pass }
    }
}

impl FromJs for Trim {
    fn from_js(value: &JsValue, name: &str) -> Result<Self> {
        choice(value, name, &[("free", Self::Free), ("fixed", Self::Fixed)])
    }
}

fn fluid_of(value: &JsValue) -> Result<Fluid> {
    Fluid::from_js(value, "the fluid")
}

/// From the rest that has this up, or by default the one that it rolls to from upright.
fn tipping_angle<D: Space>(body: &Body<D>, fluid: Fluid, up: &JsValue) -> Result<f64> {
    let first = body.rest_in(fluid);
    let up = if up.is_undefined() { first.clone()?.up } else { D::Vector::from_js(up, "a rest's up")? };
    let is_it = |rest: &Rest<D>| rest.up.as_ref().iter().zip(up.as_ref()).all(|(a, b)| (a - b).abs() < 1e-6);
    let rest = match first.ok().filter(is_it) {
        Some(rest) => Some(rest),
        None => body.all_rests_in(fluid)?.into_iter().find(is_it),
    };
    Ok(body.tipping_angle_in(
        fluid,
        &rest.ok_or_else(|| expected("the rest", "one of this body's, in this fluid"))?,
    )?)
}

#[wasm_bindgen]
impl RawShape {
    pub fn describe(&self) -> JsValue {
        either!(&self.0, shape => object! {
            dimension: if matches!(self.0, Either::Planar(_)) { 2_u32 } else { 3 },
            volume: shape.volume(),
            surfaceArea: shape.surface_area(),
            centroid: shape.centroid(),
            bounds: object! { min: shape.bounds()[0], max: shape.bounds()[1] },
            triangleCount: shape.triangle_count() as u32,
            up: shape.up(),
            forward: shape.forward(),
        })
    }

    pub fn hollows(&self) -> JsValue {
        either!(&self.0, shape => shape.hollows().to_js())
    }

    pub fn enclosed_volume(&self) -> f64 {
        either!(&self.0, shape => shape.enclosed_volume())
    }

    pub fn to_mesh(&self) -> Result<JsValue> {
        let (vertices, triangles) = self.solid()?.to_mesh();
        Ok(object! {
            vertices: JsValue::from(js_sys::Float64Array::from(vertices.as_flattened())),
            triangles: JsValue::from(js_sys::Uint32Array::from(triangles.as_flattened())),
        })
    }

    pub fn to_rings(&self) -> Result<JsValue> {
        Ok(self.planar()?.to_rings().to_js())
    }

    pub fn immerse(&self, plane: &JsValue) -> Result<JsValue> {
        Ok(either!(&self.0, shape => shape.immerse(&Plane::from_js(plane, "the plane")?).to_js()))
    }

    pub fn submerged_outline(&self, plane: &JsValue) -> Result<JsValue> {
        Ok(either!(&self.0, shape => shape.submerged_outline(&Plane::from_js(plane, "the plane")?).to_js()))
    }

    pub fn waterline(&self, plane: &JsValue) -> Result<JsValue> {
        Ok(either!(&self.0, shape => {
            list(shape.waterline_segments(&Plane::from_js(plane, "the plane")?).iter().map(|ends| ends.to_vec().to_js()))
        }))
    }

    pub fn hydrostatics(&self, waterline: f64, heel: f64, trim: f64) -> Result<JsValue> {
        Ok(either!(&self.0, shape => {
            let row = shape.hydrostatics(waterline, heel, trim)?;
            object! {
                surface: row.surface,
                immersion: row.immersion,
                draft: row.draft,
                bmTransverse: row.bm_transverse,
                bmLongitudinal: row.bm_longitudinal,
                swamped: row.swamped,
            }
        }))
    }

    pub fn form_coefficients(&self, waterline: f64, heel: f64, trim: f64) -> Result<JsValue> {
        let form = either!(&self.0, shape => {
            let row = shape.hydrostatics(waterline, heel, trim)?;
            shape.form_coefficients(&row, row.draft)
        });
        let described = form.map(|it| {
            object! {
                length: it.length, beam: it.beam, block: it.block, waterplane: it.waterplane, midship: it.midship,
                prismatic: it.prismatic,
            }
        });
        Ok(described.to_js())
    }

    pub fn tipping_angle_in(&self, load: &JsValue, fluid: &JsValue, up: &JsValue) -> Result<f64> {
        either!(&self.0, shape => tipping_angle(&body_of(shape, load)?, fluid_of(fluid)?, up))
    }

    pub fn mass_properties(&self, load: &JsValue) -> Result<JsValue> {
        Ok(either!(&self.0, shape => body_of(shape, load)?.mass_properties().to_js()))
    }

    pub fn outcome_in(&self, load: &JsValue, fluid: &JsValue) -> Result<JsValue> {
        Ok(match either!(&self.0, shape => body_of(shape, load)?.outcome_in(fluid_of(fluid)?)) {
            Outcome::Floats => "floats",
            Outcome::Neutral => "neutral",
            Outcome::Sinks => "sinks",
        }
        .into())
    }

    pub fn rest_in(&self, load: &JsValue, fluid: &JsValue) -> Result<JsValue> {
        Ok(either!(&self.0, shape => body_of(shape, load)?.rest_in(fluid_of(fluid)?)?.to_js()))
    }

    pub fn all_rests_in(&self, load: &JsValue, fluid: &JsValue) -> Result<JsValue> {
        Ok(either!(&self.0, shape => body_of(shape, load)?.all_rests_in(fluid_of(fluid)?)?.to_js()))
    }

    pub fn upright_gm_in(&self, load: &JsValue, fluid: &JsValue) -> Result<f64> {
        Ok(either!(&self.0, shape => body_of(shape, load)?.upright_gm_in(fluid_of(fluid)?)?))
    }

    pub fn spare_load_in(&self, load: &JsValue, fluid: &JsValue) -> Result<f64> {
        Ok(either!(&self.0, shape => body_of(shape, load)?.spare_load_in(fluid_of(fluid)?)?))
    }

    pub fn righting_curve_in(
        &self,
        load: &JsValue,
        fluid: &JsValue,
        heels: &[f64],
        trim: &JsValue,
    ) -> Result<JsValue> {
        let (fluid, trim) = (fluid_of(fluid)?, Trim::from_js(trim, "the trim")?);
        let curve = either!(&self.0, shape => body_of(shape, load)?.righting_curve_in(fluid, heels, trim)?);
        Ok(object! {
            points: curve.points,
            gm: curve.gm,
            maximum: curve.maximum,
            dryMaximum: curve.dry_maximum,
            vanishing: curve.vanishing,
            equilibriumAngle: curve.equilibrium_angle,
            lollAngle: curve.loll_angle,
            downfloodingAngle: curve.downflooding_angle,
        })
    }

    pub fn imo_criteria_in(&self, load: &JsValue, fluid: &JsValue, trim: &JsValue) -> Result<JsValue> {
        let (fluid, trim) = (fluid_of(fluid)?, Trim::from_js(trim, "the trim")?);
        Ok(either!(&self.0, shape => body_of(shape, load)?.imo_criteria_in(fluid, trim)?.to_js()))
    }
}
