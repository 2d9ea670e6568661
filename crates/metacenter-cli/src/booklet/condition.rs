//! A booklet's pages for one loading condition.

use super::damage;
use crate::draw::html::Page;
use crate::draw::{arrangement, chart};
use crate::figures::listed;
use crate::flotation::sinking;
use crate::heels::Request;
use crate::load::Load;
use crate::righting::Righting;
use crate::sheet::Table;
use crate::subject::Subject;
use crate::vessel::afloat::Afloat;
use crate::vessel::{tables, weights};
use anyhow::{Context, Result};
use metacenter::Solid;
use metacenter_vessel::{Condition, Drafts, Loading, Side};

/// The pages, and what the summary takes from them.
#[derive(Default)]
pub struct Chapter {
    pub name: String,
    /// The name, with any damage.
    pub label: String,
    pub page: Page,
    /// For the chapter on damage.
    pub damage: Table,
    pub mass: f64,
    pub kg: f64,
    pub drafts: Option<Drafts>,
    pub heel: Option<f64>,
    pub gm: Option<f64>,
    /// There is no verdict without criteria.
    pub passes: Option<bool>,
    /// In a word or two.
    pub result: String,
    pub warnings: Vec<String>,
}

impl Chapter {
    pub fn of(
        subject: &Subject<Solid>,
        condition: &Condition,
        load: &Load<Solid>,
        request: &Request,
    ) -> Result<Self> {
        let (loading, _) = load.loading.as_ref().context("a booklet is for a vessel")?;
        let mut chapter = Self {
            name: condition.name.clone(),
            mass: load.body.mass(),
            kg: loading.kg(),
            ..Self::default()
        };
        let holed: Vec<String> = loading.holed().map(|compartment| compartment.name().to_owned()).collect();
        let holes = if holed.is_empty() {
            String::new()
        } else {
            format!(", with {} open to the sea", listed(&holed))
        };
        chapter.label = format!("{}{holes}", condition.name);
        chapter.page.chapter(&format!("Condition: {}", chapter.label));
        match load.body.rest_in(subject.fluid) {
            Ok(rest) => {
                chapter.write_afloat(
                    loading,
                    &Afloat::of(loading, &rest)?,
                    &Righting::of(subject, load, request)?.toward_its_side(),
                )?;
                if holed.is_empty() {
                    chapter.damage = damage::table(loading.vessel(), condition, request.trim)?;
                }
            }
            Err(error) => {
                chapter.page.verdict(&sinking(error)?);
                chapter.page.table(&weights::weight_list(loading, true));
                chapter.passes = Some(false);
                (chapter.result, chapter.warnings) = ("FAIL: sinks".to_owned(), vec!["it sinks".to_owned()]);
            }
        }
        Ok(chapter)
    }

    fn write_afloat(
        &mut self,
        loading: &Loading,
        afloat: &Afloat<Solid>,
        righting: &Righting<Solid>,
    ) -> Result<()> {
        let (page, judged, is_upright) =
            (&mut self.page, righting.criteria.as_ref(), afloat.drafts.is_some());
        (self.drafts, self.gm) = (afloat.drafts, Some(righting.curve.gm));
        (self.heel, self.passes) =
            (is_upright.then_some(afloat.rest.heel), judged.map(|judged| is_upright && judged.passes()));
        self.result = match judged {
            _ if afloat.rest.surface.is_none() => "FAIL: is awash".to_owned(),
            _ if !is_upright => "FAIL: capsizes".to_owned(),
            Some(judged) if judged.fails() > 0 => {
                format!("FAIL: {} of {}", judged.fails(), judged.checks.len())
            }
            Some(judged) => judged.loss.map_or("pass".to_owned(), |loss| format!("FAIL: {loss}")),
            None => "not judged".to_owned(),
        };
        self.warnings = righting.warnings()?;
        let floats = if is_upright || afloat.rest.surface.is_none() {
            afloat.verdict()
        } else {
            "It does not stay upright.".to_owned()
        };
        page.verdict(&(floats + &judged.map_or(String::new(), |judged| format!("\n{}.", judged.verdict()))));
        // The warning of a capsize describes the rest that it ends in, which is of no use here.
        page.notes(self.warnings.iter().skip(usize::from(righting.capsizes())));
        page.table(&weights::weight_list(loading, true));
        if is_upright {
            page.sheets(&[afloat.sheet(righting.curve.gm)]);
            page.figure(&arrangement::loaded(loading, &afloat.rest)?);
        }
        if is_upright && !afloat.rest.swamped {
            let strength = loading.strength(&tables::stations(loading.extent(), 300))?;
            page.subsection(
                "Shear and bending",
                "In still water. Shear is weight less buoyancy aft of the station, and hogging is positive.",
            );
            page.figure(&chart::document("", &tables::strength_charts(&strength)));
            page.sheets(&[tables::strength_sheet(&strength)]);
        }

        page.subsection(
            "Righting arms",
            &format!(
                "Heeled to {}, which is counted as positive here.",
                if righting.side == Side::Port { "port" } else { "starboard" }
            ),
        );
        page.figure(&chart::document("", &[righting.chart()?]));
        page.table(&righting.table().transposed());
        page.sheets(&[righting.sheet()]);
        if let Some(judged) = judged {
            page.subsection("Criteria", "");
            page.table(&judged.table());
        }
        Ok(())
    }
}
