//! A vessel's stability booklet: one page of HTML, which prints on A4.

mod condition;
mod damage;
mod front;
mod tables;

use crate::answer::Answer;
use crate::args::ReportArgs;
use crate::draw::html::Page;
use crate::heels::Request;
use crate::load::Load;
use crate::subject::Subject;
use crate::{output, progress, vessel};
use anyhow::{Context, Result, ensure};
use condition::Chapter;
use metacenter::Solid;
use metacenter_vessel::{Condition, Vessel};
use rayon::prelude::*;
use serde_json::{Value, json};

const MOST_CHAPTERS: usize = 200;
const MOST_DAMAGES: usize = 5000;

pub fn write(subject: &Subject<Solid>, vessel: &Vessel, args: &ReportArgs) -> Result<Answer> {
    let mut request = Request::read(&args.curve, "0:90:10")?;
    let is_asked = !request.criteria.is_empty();
    if !is_asked {
        request.criteria = vessel.criteria.clone();
    }
    let mut files = subject.files(args.shape.json).and_criteria(&request.criteria);
    let file = files.create("output", Some(&args.output), output::HTML)?.context("give --output")?;
    let conditions = match &args.load.condition {
        Some(name) => std::slice::from_ref(vessel::condition(vessel, Some(name))?),
        None => &vessel.conditions,
    };
    ensure!(
        conditions.len() <= MOST_CHAPTERS && conditions.len() * vessel.damage_cases.len() <= MOST_DAMAGES,
        "a booklet holds at most {MOST_CHAPTERS} conditions, and {MOST_DAMAGES} pairs of a condition and a damage case; give --condition"
    );

    let spinner = progress::spinner("working out the booklet");
    let load = |condition: &Condition| Load::of_condition(vessel, condition, args.load.damage.as_deref());
    let loads = conditions.iter().map(load).collect::<Result<Vec<Load<Solid>>>>()?;
    let chapter = |(condition, load): (&Condition, &Load<Solid>)| {
        Chapter::of(subject, condition, load, &request)
            .with_context(|| format!("the condition '{}'", condition.name))
    };
    let (chapters, tables) = rayon::join(
        || conditions.par_iter().zip(&loads).map(chapter).collect::<Vec<_>>(),
        || tables::write(subject, vessel, &request.criteria, &loads),
    );
    let chapters = chapters.into_iter().collect::<Result<Vec<Chapter>>>()?;
    let mut page = Page::new("Stability booklet", &vessel.name);
    front::write(&mut page, subject, vessel, &request, &chapters);
    chapters.iter().for_each(|chapter| page.append(&chapter.page));
    if chapters.iter().any(|chapter| !chapter.damage.columns.is_empty()) {
        page.chapter("Damage");
        page.paragraph("At rest after each case. The greatest GZ and the range are for the worse side, and end where it takes water.");
        page.table(&damage::cases(vessel));
        for chapter in chapters.iter().filter(|chapter| !chapter.damage.columns.is_empty()) {
            page.subsection(&chapter.name, "");
            page.table(&chapter.damage);
        }
    }
    page.append(&tables?);
    file.finish(page.finish())?;
    drop(spinner);

    let mut answer = Answer { silent: files.take_stdout(), ..Answer::default() };
    answer.say(front::summary(&chapters));
    answer.say(format!("The booklet is in {}.", args.output.display()));
    let named = |chapter: &Chapter| {
        chapter.warnings.iter().map(|warning| format!("{}: {warning}", chapter.name)).collect::<Vec<_>>()
    };
    answer.warnings.extend(chapters.iter().flat_map(named));
    answer.criteria_failed = is_asked && chapters.iter().any(|chapter| chapter.passes == Some(false));
    let verdicts: Value =
        chapters.iter().map(|chapter| json!({ "name": chapter.name, "pass": chapter.passes })).collect();
    answer.json = json!({ "report": args.output.to_string_lossy(), "conditions": verdicts });
    Ok(answer)
}
