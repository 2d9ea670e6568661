//! Hydrostatic tables.

use crate::answer::coordinates;
use crate::figures::{self, Unit, fixed, percent};
use crate::sheet::{Sheet, Table};
use crate::subject::{Subject, point};
use anyhow::Result;
use metacenter::{Dimension, FormCoefficients, Hydrostatics};
use serde_json::{Value, json};

/// Hydrostatics at each of several waterlines.
pub struct Curves<'a, D: Dimension> {
    subject: &'a Subject<D>,
    cog: Option<D::Vector>,
    pub rows: Vec<Row<D>>,
}

pub struct Row<D: Dimension> {
    waterline: f64,
    pub at: Hydrostatics<D>,
    draft: f64,
    draft_amidships: Option<f64>,
    displacement: f64,
    form: Option<FormCoefficients>,
    /// The heights of B and of M above the keel, square to the water.
    kb: Option<f64>,
    km: Option<f64>,
    /// The mass that sinks it by a centimetre.
    per_centimeter: f64,
    /// The mass times distance that changes its trim by a centimetre over its waterline.
    to_trim: Option<f64>,
}

impl<D: Dimension> Row<D> {
    /// The block, prismatic, midship and waterplane coefficients. One over 1, by more than a round shape's facets
    /// explain, describes no hull and is left out.
    fn coefficients(&self) -> [Option<f64>; 4] {
        let all = self
            .form
            .map(|form| [Some(form.block), form.prismatic, Some(form.midship), Some(form.waterplane)]);
        all.unwrap_or_default().map(|coefficient| coefficient.filter(|&value| value <= 1.0005))
    }
}

impl<'a, D: Dimension> Curves<'a, D> {
    pub fn new(
        subject: &'a Subject<D>,
        waterlines: &[f64],
        [heel, trim]: [f64; 2],
        cog: Option<D::Vector>,
    ) -> Result<Self> {
        let row = |&waterline: &f64| {
            let (at, density) = (subject.shape.hydrostatics(waterline, heel, trim)?, subject.fluid.density());
            let (draft, displacement) = (subject.draft(&at.surface, at.draft), at.immersion.volume * density);
            let form = subject.shape.form_coefficients(&at, draft);
            let kb = at
                .immersion
                .center_of_buoyancy
                .map(|center| draft - at.surface.waterline() + point(center).dot(point(at.surface.up())));
            // Without G, the usual approximation puts it at B.
            let stiffness = cog.map_or(at.bm_longitudinal, |cog| at.gm_longitudinal(cog));
            let to_trim = stiffness.zip(form).map(|(gm, form)| 0.01 * displacement * gm / form.length);
            let (km, per_centimeter) = (
                kb.zip(at.bm_transverse).map(|(kb, bm)| kb + bm),
                0.01 * density * at.immersion.waterplane_area,
            );
            let draft_amidships = subject.draft_amidships(&at.surface);
            Ok(Row {
                waterline,
                at,
                draft,
                draft_amidships,
                displacement,
                form,
                kb,
                km,
                per_centimeter,
                to_trim,
            })
        };
        Ok(Self { subject, cog, rows: waterlines.iter().map(row).collect::<Result<_>>()? })
    }

    pub fn verdict(&self) -> String {
        let (subject, first, last) = (self.subject, &self.rows[0], &self.rows[self.rows.len() - 1]);
        let [(from, least), (to, most)] =
            [first, last].map(|row| (subject.figures.length(row.waterline), figures::mass(row.displacement)));
        let (fluid, immersion) = (subject.fluid_name(), &first.at.immersion);
        let state = match (self.rows.len(), immersion.volume > 0.0, immersion.waterplane_area > 0.0) {
            (2.., ..) => {
                return format!("It displaces from {least} at waterline {from} to {most} at {to} ({fluid}).");
            }
            (_, false, _) => return format!("At waterline {from} it is clear of the water."),
            (_, true, false) => "wholly under".to_owned(),
            _ if first.at.swamped => "swamped, with its rim under".to_owned(),
            (_, true, true) => {
                format!("{} under water", percent(immersion.volume / subject.shape.enclosed_volume()))
            }
        };
        format!("At waterline {from} it is {state}, and displaces {least} ({fluid}).")
    }

    pub fn sheet(&self, row: &Row<D>) -> Sheet {
        let (figures, at, immersion) = (self.subject.figures, &row.at, &row.at.immersion);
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
        sheet.row("To sink it by 1 cm", figures::mass(row.per_centimeter));
        sheet.maybe("To trim it by 1 cm", row.to_trim.map(|moment| format!("{}·m", figures::mass(moment))));
        let [block, prismatic, ..] = row.coefficients().map(|value| Some(fixed(value?, 3)));
        sheet.maybe("Block coefficient", block);
        sheet.maybe("Prismatic coefficient", prismatic.filter(|_| !D::PLANAR));
        sheet
    }

    /// Two, so that each fits a terminal and a page.
    pub fn tables(&self) -> [Table; 2] {
        type Figure<'f, D> = &'f dyn Fn(&Row<D>) -> Option<f64>;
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
        lengths(&mut first, "Waterline", &|row| Some(row.waterline));
        lengths(&mut first, "Draft", &|row| Some(row.draft));
        amounts(&mut first, "Displacement", mass, &|row| Some(row.displacement));
        amounts(&mut first, "Wetted", figures.area, &|row| Some(row.at.immersion.wetted_area));
        amounts(&mut first, "Waterplane", figures.area, &|row| Some(row.at.immersion.waterplane_area));
        lengths(&mut first, if D::PLANAR { "TCB" } else { "LCB" }, &|row| {
            Some(point(row.at.immersion.center_of_buoyancy?).dot(along))
        });
        lengths(&mut first, if D::PLANAR { "TCF" } else { "LCF" }, &|row| {
            Some(point(row.at.immersion.center_of_flotation?).dot(along))
        });
        lengths(&mut first, "KB", &|row| row.kb);
        lengths(&mut second, "Waterline", &|row| Some(row.waterline));
        lengths(&mut second, "KM", &|row| row.km);
        lengths(&mut second, "GM", &|row| row.at.gm_transverse(self.cog?));
        lengths(&mut second, "BM trim", &|row| row.at.bm_longitudinal);
        amounts(&mut second, "Sink 1 cm", mass, &|row| Some(row.per_centimeter));
        amounts(&mut second, "Trim 1 cm", mass, &|row| row.to_trim);
        second
            .columns
            .iter_mut()
            .filter(|column| column.title == "Trim 1 cm")
            .for_each(|column| column.unit += "·m");
        for (index, title) in
            ["Cb", "Cp", "Cm", "Cw"].into_iter().enumerate().take(if D::PLANAR { 1 } else { 4 })
        {
            second.column(title, "", self.rows.iter().map(|row| Some(fixed(row.coefficients()[index]?, 3))));
        }
        first.column("Rim", "", self.rows.iter().map(|row| row.at.swamped.then(|| "under".to_owned())));
        [first, second]
    }

    pub fn json(&self, row: &Row<D>) -> Value {
        let (at, immersion) = (&row.at, &row.at.immersion);
        let [block, prismatic, midship, waterplane] = row.coefficients();
        json!({
            "waterline": row.waterline,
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
            "tonnes_per_cm": row.per_centimeter / 1000.0,
            "moment_to_trim_tm_per_cm": row.to_trim.map(|moment| moment / 1000.0),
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
