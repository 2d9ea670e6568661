use crate::answer::{Answer, coordinates};
use crate::args::HydrostaticsArgs;
use crate::figures::{self, Unit, percent};
use crate::quantity::{self, flag};
use crate::sheet::{Sheet, Table};
use crate::subject::{Subject, point};
use anyhow::{Context, Result};
use metacenter::{Dimension, Hydrostatics};
use serde_json::{Value, json};

/// Hydrostatics at each of several waterlines.
pub struct Curves<'a, D: Dimension> {
    subject: &'a Subject<D>,
    cog: Option<D::Vector>,
    rows: Vec<(f64, Hydrostatics<D>)>,
}

pub fn run<D: Dimension>(subject: &Subject<D>, args: &HydrostaticsArgs) -> Result<Answer> {
    let waterlines = quantity::range(&args.waterline, quantity::length)
        .with_context(|| format!("--waterline {}", args.waterline))?;
    let heel = flag("heel", &args.heel, quantity::degrees)?.unwrap_or(0.0).to_radians();
    let trim = flag("trim", &args.trim, quantity::degrees)?.unwrap_or(0.0).to_radians();
    let curves =
        Curves::new(subject, &waterlines, [heel, trim], flag("cog", &args.cog, quantity::point::<D>)?)?;
    let mut answer = Answer::default();
    answer.say(curves.verdict());
    match &curves.rows[..] {
        [(_, only)] => answer.say(curves.sheet(only)),
        _ => curves.tables().into_iter().for_each(|table| answer.say(table)),
    }
    answer.json = json!({ "rows": curves.rows.iter().map(|(waterline, row)| curves.json(*waterline, row)).collect::<Vec<_>>() });
    Ok(answer)
}

impl<'a, D: Dimension> Curves<'a, D> {
    pub fn new(
        subject: &'a Subject<D>,
        waterlines: &[f64],
        [heel, trim]: [f64; 2],
        cog: Option<D::Vector>,
    ) -> Result<Self> {
        let rows = waterlines
            .iter()
            .map(|&at| Ok((at, subject.shape.hydrostatics(at, heel, trim)?)))
            .collect::<Result<_>>()?;
        Ok(Self { subject, cog, rows })
    }

    fn displacement(&self, row: &Hydrostatics<D>) -> f64 {
        row.immersion.volume * self.subject.fluid.density()
    }

    fn verdict(&self) -> String {
        let (subject, first, last) = (self.subject, &self.rows[0], &self.rows[self.rows.len() - 1]);
        let at = |row: &(f64, _)| subject.figures.length(row.0);
        let weight = |row: &(f64, _)| figures::mass(self.displacement(&row.1));
        let fluid = subject.fluid_name();
        if self.rows.len() > 1 {
            return format!(
                "It displaces from {} at {} to {} at {} ({fluid}).",
                weight(first),
                at(first),
                weight(last),
                at(last)
            );
        }
        let immersion = &first.1.immersion;
        let state = match (immersion.volume > 0.0, immersion.waterplane_area > 0.0) {
            (false, _) => return format!("At waterline {} it is clear of the water.", at(first)),
            (true, false) => "wholly under".to_owned(),
            (true, true) => format!("{} under water", percent(immersion.volume / subject.shape.volume())),
        };
        format!("At waterline {} it is {state}, and displaces {} ({fluid}).", at(first), weight(first))
    }

    fn sheet(&self, row: &Hydrostatics<D>) -> Sheet {
        let (figures, immersion) = (self.subject.figures, &row.immersion);
        let length = |value: Option<f64>| value.map(|value| figures.length(value));
        let mut sheet = Sheet::default();
        sheet.row("Draft", figures.length(self.subject.draft(&row.surface, row.draft)));
        sheet.row("Volume", figures.volume.write(immersion.volume));
        sheet.maybe("Centre of buoyancy, B", immersion.center_of_buoyancy.map(|at| figures.point(at)));
        sheet.row("Wetted area", figures.area.write(immersion.wetted_area));
        sheet.row("Waterplane area", figures.area.write(immersion.waterplane_area));
        sheet.maybe("Centre of flotation", immersion.center_of_flotation.map(|at| figures.point(at)));
        sheet.maybe("BM against heel", length(row.bm_transverse));
        sheet.maybe("BM against trim", length(row.bm_longitudinal));
        sheet.maybe("GM against heel", length(self.cog.and_then(|cog| row.gm_transverse(cog))));
        sheet.maybe("GM against trim", length(self.cog.and_then(|cog| row.gm_longitudinal(cog))));
        sheet
    }

    pub fn tables(&self) -> Vec<Table> {
        let (subject, figures) = (self.subject, self.subject.figures);
        let rows = || self.rows.iter().map(|row| &row.1);
        let amounts =
            |table: &mut Table, title: &str, unit: Unit, of: &dyn Fn(&Hydrostatics<D>) -> Option<f64>| {
                table.amounts(title, unit, rows().map(of).collect());
            };
        let lengths = |table: &mut Table, title: &str, of: &dyn Fn(&Hydrostatics<D>) -> Option<f64>| {
            table.column(
                title,
                figures.length.name,
                rows().map(|row| of(row).map(|value| figures.bare_length(value))),
            );
        };
        let along = point(if D::PLANAR { [1.0, 0.0, 0.0] } else { subject.shape.forward().to_array() }).abs();
        let mut table = Table::default();
        table.column(
            "Waterline",
            figures.length.name,
            self.rows.iter().map(|row| Some(figures.bare_length(row.0))),
        );
        lengths(&mut table, "Draft", &|row| Some(subject.draft(&row.surface, row.draft)));
        let heaviest = rows().map(|row| self.displacement(row)).fold(0.0, f64::max);
        amounts(&mut table, "Displacement", Unit::for_mass(heaviest), &|row| Some(self.displacement(row)));
        amounts(&mut table, "Wetted", figures.area, &|row| Some(row.immersion.wetted_area));
        amounts(&mut table, "Waterplane", figures.area, &|row| Some(row.immersion.waterplane_area));
        lengths(&mut table, "LCB", &|row| row.immersion.center_of_buoyancy.map(|at| point(at).dot(along)));
        lengths(&mut table, "LCF", &|row| row.immersion.center_of_flotation.map(|at| point(at).dot(along)));
        lengths(&mut table, "BM heel", &|row| row.bm_transverse);
        lengths(&mut table, "BM trim", &|row| row.bm_longitudinal);
        lengths(&mut table, "GM heel", &|row| row.gm_transverse(self.cog?));
        vec![table]
    }

    fn json(&self, waterline: f64, row: &Hydrostatics<D>) -> Value {
        json!({
            "waterline": waterline,
            "draft": self.subject.draft(&row.surface, row.draft),
            "volume": row.immersion.volume,
            "displacement": self.displacement(row),
            "center_of_buoyancy": row.immersion.center_of_buoyancy.map(coordinates),
            "wetted_area": row.immersion.wetted_area,
            "waterplane_area": row.immersion.waterplane_area,
            "center_of_flotation": row.immersion.center_of_flotation.map(coordinates),
            "bm_transverse": row.bm_transverse,
            "bm_longitudinal": row.bm_longitudinal,
            "gm_transverse": self.cog.and_then(|cog| row.gm_transverse(cog)),
            "gm_longitudinal": self.cog.and_then(|cog| row.gm_longitudinal(cog)),
        })
    }
}
