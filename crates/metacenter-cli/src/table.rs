//! Hydrostatic tables.

use crate::answer::coordinates;
use crate::draw::chart::round_step;
use crate::figures::{self, Unit, fixed, percent};
use crate::sheet::{Sheet, Table};
use crate::subject::{Subject, point};
use anyhow::Result;
use metacenter::{Dimension, TableRow};
use serde_json::{Value, json};

/// Hydrostatics at each of several waterlines.
pub struct Curves<'a, D: Dimension> {
    subject: &'a Subject<D>,
    cog: Option<D::Vector>,
    waterlines: Vec<f64>,
    pub rows: Vec<TableRow<D>>,
}

/// The block, prismatic, midship and waterplane coefficients. One over 1, by more than a round shape's facets
/// explain, describes no hull and is left out.
fn coefficients<D: Dimension>(row: &TableRow<D>) -> [Option<f64>; 4] {
    let all =
        row.form.map(|form| [Some(form.block), form.prismatic, Some(form.midship), Some(form.waterplane)]);
    all.unwrap_or_default().map(|coefficient| coefficient.filter(|&value| value <= 1.0005))
}

impl<'a, D: Dimension> Curves<'a, D> {
    pub fn new(
        subject: &'a Subject<D>,
        waterlines: &[f64],
        [heel, trim]: [f64; 2],
        cog: Option<D::Vector>,
    ) -> Result<Self> {
        let mut table = subject.table.clone();
        if let Some(point) = cog {
            table = table.with_center_of_gravity(point)?;
        }
        let rows = waterlines.iter().map(|&waterline| table.row(waterline, heel, trim));
        Ok(Self { subject, cog, waterlines: waterlines.to_vec(), rows: rows.collect::<Result<_, _>>()? })
    }

    pub fn verdict(&self) -> String {
        let (subject, first) = (self.subject, &self.rows[0]);
        let [(from, least), (to, most)] = [0, self.rows.len() - 1].map(|row| {
            (subject.figures.length(self.waterlines[row]), figures::mass(self.rows[row].displacement))
        });
        let (fluid, immersion) = (subject.fluid_name(), &first.hydrostatics.immersion);
        let state = match (self.rows.len(), immersion.volume > 0.0, immersion.waterplane_area > 0.0) {
            (2.., ..) => {
                return format!("It displaces from {least} at waterline {from} to {most} at {to} ({fluid}).");
            }
            (_, false, _) => return format!("At waterline {from} it is clear of the water."),
            (_, true, false) => "wholly under".to_owned(),
            _ if first.hydrostatics.swamped => "swamped, with its rim under".to_owned(),
            (_, true, true) => {
                format!("{} under water", percent(immersion.volume / subject.shape.enclosed_volume()))
            }
        };
        format!("At waterline {from} it is {state}, and displaces {least} ({fluid}).")
    }

    pub fn sheet(&self, row: &TableRow<D>) -> Sheet {
        let (figures, at, immersion) = (self.subject.figures, &row.hydrostatics, &row.hydrostatics.immersion);
        let length = |value: Option<f64>| value.map(|value| figures.length(value));
        let mut sheet = Sheet::default();
        let (draft, is_level) = (figures.length(row.draft), point(at.surface.up()) == self.subject.up());
        let amidships = length(row.draft_amidships).filter(|amidships| *amidships != draft);
        let from = if row.draft == at.draft { "the lowest point" } else { "the baseline amidships" };
        let how = match (is_level, &amidships) {
            (true, None) => String::new(),
            (true, Some(_)) => format!(", from {from}, as KB and KM are"),
            (false, _) => format!(", from {from} and square to the water, as KB and KM are"),
        };
        sheet.row("Draft", draft + &how);
        sheet.maybe("Draft amidships", amidships);
        sheet.row("Volume", figures.volume.write(immersion.volume));
        sheet.maybe("Centre of buoyancy, B", immersion.center_of_buoyancy.map(|at| figures.point(at)));
        sheet.row("Wetted area", figures.area.write(immersion.wetted_area));
        sheet.row("Waterplane area", figures.area.write(immersion.waterplane_area));
        sheet.maybe("Centre of flotation", immersion.center_of_flotation.map(|at| figures.point(at)));
        sheet.maybe("KB", length(row.kb));
        sheet.maybe("KM", length(row.km));
        sheet.maybe("BM against heel", length(at.bm_transverse));
        sheet.maybe("BM against trim", length(at.bm_longitudinal));
        sheet.maybe("GM against heel", length(self.cog.and_then(|cog| at.gm_transverse(cog))));
        sheet.maybe("GM against trim", length(self.cog.and_then(|cog| at.gm_longitudinal(cog))));
        sheet.row("To sink it by 1 cm", figures::mass(row.mass_per_centimeter));
        sheet.maybe(
            "To trim it by 1 cm",
            row.moment_to_trim.map(|moment| format!("{}·m", figures::mass(moment))),
        );
        let [block, prismatic, ..] = coefficients(row).map(|value| Some(fixed(value?, 3)));
        sheet.maybe("Block coefficient", block);
        sheet.maybe("Prismatic coefficient", prismatic.filter(|_| !D::PLANAR));
        sheet
    }

    /// Two, so that each fits a terminal and a page.
    pub fn tables(&self) -> [Table; 2] {
        type Figure<'f, D> = &'f dyn Fn(&TableRow<D>) -> Option<f64>;
        let figures = self.subject.figures;
        let amounts = |table: &mut Table, title: &str, unit: Unit, of: Figure<D>| {
            table.amounts(title, unit, self.rows.iter().map(of).collect())
        };
        let lengths = |table: &mut Table, title: &str, of: Figure<D>| {
            table.column(
                title,
                figures.length.name,
                self.rows.iter().map(|row| Some(figures.bare_length(of(row)?))),
            );
        };
        let along =
            point(if D::PLANAR { [1.0, 0.0, 0.0] } else { self.subject.shape.forward().to_array() }).abs();
        let mass = Unit::for_mass(self.rows.iter().map(|row| row.displacement).fold(0.0, f64::max));
        let [mut first, mut second] = [Table::default(), Table::default()];
        for table in [&mut first, &mut second] {
            let waterlines = self.waterlines.iter().map(|&waterline| Some(figures.bare_length(waterline)));
            table.column("Waterline", figures.length.name, waterlines);
        }
        lengths(&mut first, "Draft", &|row| Some(row.draft));
        amounts(&mut first, "Displacement", mass, &|row| Some(row.displacement));
        amounts(&mut first, "Wetted", figures.area, &|row| Some(row.hydrostatics.immersion.wetted_area));
        amounts(&mut first, "Waterplane", figures.area, &|row| {
            Some(row.hydrostatics.immersion.waterplane_area)
        });
        lengths(&mut first, if D::PLANAR { "TCB" } else { "LCB" }, &|row| {
            Some(point(row.hydrostatics.immersion.center_of_buoyancy?).dot(along))
        });
        lengths(&mut first, if D::PLANAR { "TCF" } else { "LCF" }, &|row| {
            Some(point(row.hydrostatics.immersion.center_of_flotation?).dot(along))
        });
        lengths(&mut first, "KB", &|row| row.kb);
        lengths(&mut second, "KM", &|row| row.km);
        lengths(&mut second, "GM", &|row| row.hydrostatics.gm_transverse(self.cog?));
        lengths(&mut second, "BM trim", &|row| row.hydrostatics.bm_longitudinal);
        amounts(&mut second, "Sink 1 cm", mass, &|row| Some(row.mass_per_centimeter));
        amounts(&mut second, "Trim 1 cm", mass, &|row| row.moment_to_trim);
        second
            .columns
            .iter_mut()
            .filter(|column| column.title == "Trim 1 cm")
            .for_each(|column| column.unit += "·m");
        for (index, title) in
            ["Cb", "Cp", "Cm", "Cw"].into_iter().enumerate().take(if D::PLANAR { 1 } else { 4 })
        {
            second.column(title, "", self.rows.iter().map(|row| Some(fixed(coefficients(row)[index]?, 3))));
        }
        first.column(
            "Rim",
            "",
            self.rows.iter().map(|row| row.hydrostatics.swamped.then(|| "under".to_owned())),
        );
        [first, second]
    }

    pub fn json(&self) -> Vec<Value> {
        self.waterlines.iter().zip(&self.rows).map(|(&waterline, row)| self.json_of(waterline, row)).collect()
    }

    fn json_of(&self, waterline: f64, row: &TableRow<D>) -> Value {
        let (at, immersion) = (&row.hydrostatics, &row.hydrostatics.immersion);
        let [block, prismatic, midship, waterplane] = coefficients(row);
        json!({
            "waterline": waterline,
            "draft": row.draft,
            "volume": immersion.volume,
            "displacement": row.displacement,
            "center_of_buoyancy": immersion.center_of_buoyancy.map(coordinates),
            "wetted_area": immersion.wetted_area,
            "waterplane_area": immersion.waterplane_area,
            "center_of_flotation": immersion.center_of_flotation.map(coordinates),
            "bm_transverse": at.bm_transverse,
            "bm_longitudinal": at.bm_longitudinal,
            "gm_transverse": self.cog.and_then(|cog| at.gm_transverse(cog)),
            "gm_longitudinal": self.cog.and_then(|cog| at.gm_longitudinal(cog)),
            "kb": row.kb,
            "km": row.km,
            "tonnes_per_cm": row.mass_per_centimeter / 1000.0,
            "moment_to_trim_tm_per_cm": row.moment_to_trim.map(|moment| moment / 1000.0),
            "waterline_length": row.form.map(|form| form.length),
            "waterline_beam": row.form.map(|form| form.beam),
            "block_coefficient": block,
            "prismatic_coefficient": prismatic,
            "midship_coefficient": midship,
            "waterplane_coefficient": waterplane,
            "swamped": at.swamped,
            "draft_amidships": row.draft_amidships,
        })
    }
}

/// The coordinate along up of the deck amidships, or of the rim of an open boat.
pub fn deck<D: Dimension>(subject: &Subject<D>) -> f64 {
    let top = point(subject.shape.bounds()[1]).dot(subject.up());
    // A shape that is widest at its foot, like a cone, has no deck.
    let deck = subject.midship().filter(|section| section.deck > section.keel + 0.1 * (top - section.keel));
    let holds = subject.hollows.iter().filter(|hollow| hollow.volume > 0.1 * subject.shape.volume());
    let rims = holds.flat_map(|hollow| &hollow.rim).map(|&at| point(at).dot(subject.up()));
    rims.fold(deck.map_or(top, |section| section.deck), f64::min)
}

/// About ten round drafts, from the keel up to that.
pub fn waterlines<D: Dimension>(subject: &Subject<D>) -> Vec<f64> {
    let (bottom, top) = (subject.bottom(), deck(subject));
    let keel = subject.keel().clamp(bottom, 0.5 * (bottom + top));
    let step = round_step((top - keel) / 12.0);
    (1..)
        .map(|index| keel + step * f64::from(index))
        .take_while(|&waterline| waterline < top - 1e-6 * step)
        .collect()
}
