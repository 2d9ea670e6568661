//! How a loaded vessel floats, as a master would want it.

use crate::answer::coordinates;
use crate::attitude::{is_capsized, leaning};
use crate::figures::{degrees, fixed, listed, mass, millimeters};
use crate::sheet::Sheet;
use anyhow::Result;
use metacenter::solid::Plane;
use metacenter::{Dimension, Embed, Rest};
use metacenter_vessel::{Drafts, FreeSurface, Loading, Sounding};
use serde_json::{Value, json};
use std::f64::consts::FRAC_PI_4;

pub struct Afloat<'a, D: Dimension> {
    loading: &'a Loading<'a>,
    pub rest: Rest<D>,
    pub drafts: Option<Drafts>,
    pub deck_freeboard: Option<f64>,
    pub flooded_volume: f64,
}

impl<'a, D: Dimension> Afloat<'a, D> {
    pub fn of(loading: &'a Loading<'a>, rest: &Rest<D>) -> Result<Self> {
        let hull = loading.vessel().hull();
        // A ship that hovers has all of its holed compartments under.
        let level = rest.surface.map_or(1e11, |surface| surface.waterline());
        let surface = Plane::new(rest.up.to_3d(), level)?;
        Ok(Self {
            loading,
            rest: *rest,
            drafts: rest.surface.and(hull.drafts(&surface)),
            deck_freeboard: rest.surface.and(hull.deck_freeboard(&surface)),
            flooded_volume: loading.flooded_volume(&surface)?,
        })
    }

    /// Adds to the keys of a rest.
    pub fn add_json(&self, rest: &mut Value) {
        rest["draft_aft"] = json!(self.drafts.map(|drafts| drafts.aft));
        rest["draft_mean"] = json!(self.drafts.map(|drafts| drafts.mid));
        rest["draft_forward"] = json!(self.drafts.map(|drafts| drafts.forward));
        rest["deck_freeboard"] = json!(self.deck_freeboard);
        rest["flooded_volume"] = json!(self.flooded_volume);
    }

    pub fn heel(&self) -> String {
        leaning(self.rest.heel, "to starboard", "to port")
    }

    /// As the difference of the end drafts.
    pub fn trim(&self) -> Option<String> {
        let by_stern = self.drafts.map(|drafts| drafts.aft - drafts.forward)?;
        Some(match by_stern {
            _ if by_stern.abs() < 5e-4 => "even keel".to_owned(),
            _ => format!(
                "{} by the {}",
                millimeters(by_stern.abs()),
                if by_stern > 0.0 { "stern" } else { "head" }
            ),
        })
    }

    pub fn verdict(&self) -> String {
        let Some((drafts, trim)) = self.drafts.zip(self.trim()) else {
            return match () {
                _ if self.rest.surface.is_none() => {
                    "It is awash: it weighs all that it can displace.".to_owned()
                }
                _ if is_capsized(&self.rest) => {
                    format!("It capsizes, and comes to rest {} from upright.", degrees(self.rest.tilt))
                }
                _ => format!(
                    "It does not stay upright, and comes to rest {} from there.",
                    degrees(self.rest.tilt)
                ),
            };
        };
        let heel =
            if self.heel() == "0°" { "upright".to_owned() } else { format!("heeled {}", self.heel()) };
        let trim = if trim == "even keel" { "on an even keel".to_owned() } else { format!("trimmed {trim}") };
        format!("It floats {heel} and {trim}, with a draft of {} amidships.", millimeters(drafts.mid))
    }

    pub fn cautions(&self) -> Vec<String> {
        let is_under = |height: Option<f64>| height.is_some_and(|height| height < 0.0);
        let cautions = [
            (self.rest.trim.abs() > FRAC_PI_4, "it stands on end"),
            (self.rest.swamped, "it is swamped"),
            (is_under(self.rest.freeboard), "an opening is under water at rest, so it would go on flooding"),
            (is_under(self.deck_freeboard), "the deck edge is under water at rest"),
        ];
        cautions.into_iter().filter(|caution| caution.0).map(|caution| caution.1.to_owned()).collect()
    }

    /// `gm` is that at zero heel.
    pub fn sheet(&self, gm: f64) -> Sheet {
        let (loading, mut sheet) = (self.loading, Sheet::default());
        sheet.row("Displacement", mass(loading.body().mass()));
        sheet.maybe("Draft aft", self.drafts.map(|drafts| millimeters(drafts.aft)));
        sheet.maybe("Draft amidships", self.drafts.map(|drafts| millimeters(drafts.mid)));
        sheet.maybe("Draft forward", self.drafts.map(|drafts| millimeters(drafts.forward)));
        sheet.row("Trim", self.trim().unwrap_or_else(|| leaning(self.rest.trim, "bow down", "stern down")));
        sheet.row("Heel", self.heel());
        sheet.maybe("Freeboard to deck edge", self.deck_freeboard.map(millimeters));
        sheet.maybe("Lowest opening, height", self.rest.freeboard.map(millimeters));
        sheet.maybe(
            "Sea in the ship",
            loading.holed().next().map(|_| format!("{} m³", fixed(self.flooded_volume, 2))),
        );
        sheet.row("KG", millimeters(loading.kg()));
        sheet.row("Free-surface correction", millimeters(loading.free_surface_correction()));
        sheet.row("KG, corrected", millimeters(loading.kg() + loading.free_surface_correction()));
        sheet.row("GM upright, corrected", millimeters(gm));
        sheet.maybe(
            "GM at rest, corrected",
            (self.rest.heel.abs() > 1e-3).then(|| millimeters(self.rest.gm_transverse)),
        );
        sheet
    }
}

/// Which loading it is.
pub fn loading_sheet(loading: &Loading, condition: &str) -> Sheet {
    let (vessel, mut sheet) = (loading.vessel(), Sheet::default());
    let holed: Vec<String> = loading.holed().map(|compartment| compartment.name().to_owned()).collect();
    sheet.row("Vessel", &vessel.name);
    sheet.row("Condition", condition);
    sheet.maybe("Open to the sea", (!holed.is_empty()).then(|| listed(&holed)));
    let method = if vessel.free_surface == FreeSurface::Constant {
        "the constant correction"
    } else {
        "the liquids shift"
    };
    sheet.maybe("Free surface", (!vessel.compartments().is_empty()).then(|| method.to_owned()));
    sheet
}

/// Adds to the keys of `float`.
pub fn add_json(loading: &Loading, answer: &mut Value) {
    let named = |(compartment, liquid): (&metacenter_vessel::Compartment, &Sounding)| {
        liquid_json(json!({ "name": compartment.name() }), liquid)
    };
    answer["kg"] = json!(loading.kg());
    answer["free_surface_correction"] = json!(loading.free_surface_correction());
    answer["compartments"] = loading.liquids().map(named).collect();
}

/// `row`, with a liquid's keys after its own.
pub fn liquid_json(mut row: Value, liquid: &Sounding) -> Value {
    row["fill"] = json!(liquid.fill);
    row["volume"] = json!(liquid.volume);
    row["mass"] = json!(liquid.mass);
    row["center"] = json!(liquid.center.map(coordinates));
    row["free_surface_moment"] = json!(liquid.free_surface_moment);
    row
}
