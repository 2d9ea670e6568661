use crate::answer::Answer;
use crate::args::{ReportArgs, SolverArgs};
use crate::criteria::{HOW_JUDGED, NO_APPROVAL};
use crate::draw::html::Page;
use crate::draw::{afloat, chart};
use crate::figures::listed;
use crate::flotation::{Flotation, all_rests, rests_table, sinking};
use crate::heels::Request;
use crate::load::Load;
use crate::righting::Righting;
use crate::subject::{Subject, point};
use crate::table::{Curves, waterlines};
use crate::waves::modes::Mode;
use crate::waves::response::Response;
use crate::waves::{self, words};
use crate::{cautions, output};
use anyhow::{Context, Result, ensure};
use metacenter::{Body, Dimension};
use metacenter_vessel::CriteriaSet;
use serde_json::json;

/// The IMO's criteria are for ships at least this long, so a report on one includes them unasked.
const SHIP_LENGTH: f64 = 24.0;
const LISTED_RESTS: usize = 24;
/// The solver's time grows with the triangles, and past this many it would hold the report up.
const MOST_SOLVED_TRIANGLES: usize = 100_000;

pub fn run<D: Dimension>(subject: &Subject<D>, args: &ReportArgs) -> Result<Answer> {
    let mut request = Request::read(&args.curve, "0:180:10")?;
    let (mut files, asked) =
        (subject.files(args.shape.json).and_criteria(&request.criteria), !request.criteria.is_empty());
    let file = files.create("output", Some(&args.output), output::HTML)?.context("give --output")?;
    let mut answer = Answer { silent: files.take_stdout(), ..Answer::default() };
    let load = Load::read(subject, &args.load, &mut answer.warnings)?;
    let (body, name) = (&load.body, &subject.source.name);
    let mut page = Page::new("Flotation and stability", name.rsplit(['/', '\\']).next().unwrap_or(name));
    match Flotation::of(subject, body) {
        Ok(flotation) => {
            if !asked && !D::PLANAR && subject.size().max_element() >= SHIP_LENGTH {
                request.criteria.push(CriteriaSet::open("imo")?);
            }
            let righting = Righting::of(subject, &load, &request)?;
            answer.criteria_failed = asked && righting.fails();
            answer.warnings.extend(righting.warnings()?);
            answer
                .warnings
                .extend(flotation.rest.surface.and_then(|surface| cautions::raised_keel(subject, &surface)));
            answer.say(flotation.verdict());
            page.verdict(&flotation.verdict());
            page.notes(subject.source.warnings.iter().chain(&answer.warnings).chain(&subject.source.doubts));
            write_afloat(&mut page, &flotation, &righting, &request.criteria)?;
            // The rest of the report does not depend on the solver, so its failure is only noted.
            if let Err(error) = write_waves(&mut page, subject, body) {
                page.section("In waves", &format!("This is left out: {error:#}."));
            }
        }
        Err(error) => {
            let verdict = sinking(error)?;
            page.verdict(&verdict);
            page.notes(subject.source.warnings.iter().chain(&answer.warnings).chain(&subject.source.doubts));
            answer.say(verdict);
            answer.criteria_failed = asked;
        }
    }
    let tables =
        Curves::new(subject, &waterlines(subject), [0.0; 2], Some(body.center_of_gravity()))?.tables();
    page.section(
        "Hydrostatics",
        &format!(
            "Held level, with no heel and no trim. Draft, KB and KM are measured from {}, and GM is for the G of this load.",
            if subject.baseline.is_some() { "the baseline" } else { "the lowest point" }
        ),
    );
    tables.iter().for_each(|table| page.table(table));
    page.section("Inputs", "Points are in the shape's own axes.");
    page.sheets(&[load.sheet(subject), subject.sheet()]);
    page.notes(subject.source.repairs.iter());
    file.finish(page.finish())?;
    answer.say(format!("The report is in {}.", args.output.display()));
    answer.json = json!({ "report": args.output.to_string_lossy() });
    Ok(answer)
}

fn write_afloat<D: Dimension>(
    page: &mut Page,
    flotation: &Flotation<D>,
    righting: &Righting<D>,
    sets: &[CriteriaSet],
) -> Result<()> {
    let (subject, body) = (flotation.subject, flotation.body);
    page.figure(&afloat::views(body, &flotation.rest)?);
    page.sheets(&[flotation.sheet()]);

    page.section("Righting curve", &righting.verdict());
    page.figure(&chart::document("", &[righting.chart()?]));
    page.sheets(&[righting.sheet()]);
    if let Some(judged) = &righting.criteria {
        let names: Vec<String> = sets.iter().map(|set| set.name().to_owned()).collect();
        page.section(&listed(&names), &format!("{HOW_JUDGED} {NO_APPROVAL}"));
        page.table(&judged.table());
    }

    let mut rests = all_rests(subject, body)?;
    // A neutral rest is listed as any one of its family, so the nearest stands for it.
    let distance = |index: &usize| point(rests[*index].0.up).distance(point(flotation.rest.up));
    let from_upright = (0..rests.len()).min_by(|a, b| distance(a).total_cmp(&distance(b))).unwrap_or(0);
    rests[..=from_upright].rotate_right(1);
    let order =
        "The first is the one that it rolls to from upright, and the others follow from the least energy up.";
    let introduction = match rests.len() {
        1 => "This is its only rest.".to_owned(),
        count @ ..=LISTED_RESTS => format!("It has {count} rests. {order}"),
        count => format!("It has {count} rests, of which {LISTED_RESTS} are listed. {order}"),
    };
    page.section("Every way it can float", &introduction);
    if rests.len() > 1 {
        page.figure(&afloat::gallery(body, &rests)?);
    }
    page.table(&rests_table(subject, &rests[..rests.len().min(LISTED_RESTS)]));
    page.section("Righting arms", "");
    page.table(&righting.table());
    Ok(())
}

/// Its cautions stay on the page, because they are about no figure that the command prints.
fn write_waves<D: Dimension>(page: &mut Page, subject: &Subject<D>, body: &Body<D>) -> Result<()> {
    ensure!(
        subject.shape.triangle_count() <= MOST_SOLVED_TRIANGLES,
        "a shape of over {MOST_SOLVED_TRIANGLES} triangles takes a while to solve, so use the waves command"
    );
    let request = waves::request::Request::read::<D>(&SolverArgs::default(), subject.fluid)?;
    let response = Response::of(body, &request)?;
    page.section("In waves", &words::verdict(&response));
    page.notes(waves::cautions::pose(&response.solver, body, subject.fluid).iter());
    page.notes(waves::cautions::accuracy(&response).iter());
    page.table(&waves::tables::resonances(&response));
    page.figure(&chart::document("", &waves::charts::motions(&response, &Mode::RESTORED)));
    page.sheets(&[words::sheet(subject, &response, body.mass(), true)]);
    page.paragraph(&format!(
        "{} {} The error is that of added mass and damping, judged from a third of the panels. \
         The waves command takes other gyradii, panels and headings.",
        words::METHOD,
        words::damping(&response)
    ));
    Ok(())
}
