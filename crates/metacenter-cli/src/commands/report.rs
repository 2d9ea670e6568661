use crate::answer::Answer;
use crate::args::ReportArgs;
use crate::draw::html::Page;
use crate::draw::{afloat, chart};
use crate::flotation::{Flotation, all_rests, load_sheet, rests_table, sinking};
use crate::righting::{NO_APPROVAL, Request, Righting};
use crate::subject::{Subject, point};
use crate::table::Curves;
use crate::{load, output};
use anyhow::Result;
use metacenter::Dimension;
use serde_json::json;

/// The IMO's criteria are for ships at least this long, so a report on one includes them unasked.
const SHIP_LENGTH: f64 = 24.0;
const LISTED_RESTS: usize = 24;

pub fn run<D: Dimension>(subject: &Subject<D>, args: &ReportArgs) -> Result<Answer> {
    let (mut request, mut answer) = (Request::read(&args.curve, "0:180:10")?, Answer::default());
    let body = load::body(subject, &args.load, &mut answer.warnings)?;
    let name = &subject.source.name;
    let mut page = Page::new(name.rsplit(['/', '\\']).next().unwrap_or(name));
    match Flotation::of(subject, &body) {
        Ok(flotation) => {
            let asked = request.criteria;
            request.criteria |= !D::PLANAR && subject.size().max_element() >= SHIP_LENGTH;
            let righting = Righting::of(subject, &body, &request)?;
            answer.criteria_failed = asked && righting.fails() > 0;
            answer.warnings.extend(righting.warning());
            answer.say(flotation.verdict());
            page.verdict(&flotation.verdict());
            page.notes(subject.source.warnings.iter().chain(&answer.warnings));
            write_afloat(&mut page, &flotation, &righting)?;
        }
        Err(error) => {
            let verdict = sinking(error)?;
            page.verdict(&verdict);
            answer.say(verdict);
            answer.criteria_failed = request.criteria;
        }
    }
    let tables =
        Curves::new(subject, &waterlines(subject), [0.0; 2], Some(body.center_of_gravity()))?.tables();
    page.section(
        "Hydrostatics",
        "Upright, at each waterline. KB and KM are measured from the keel, and GM is for the G of this load.",
    );
    tables.iter().for_each(|table| page.table(table));
    page.section("Inputs", "Points are in the shape's own axes.");
    page.sheets(&[load_sheet(subject, &body), subject.sheet()]);
    page.notes(subject.source.repairs.iter());
    output::write(&args.output, &args.shape.shape, page.finish())?;
    answer.say(format!("The report is in {}.", args.output.display()));
    answer.json = json!({ "report": args.output.to_string_lossy() });
    Ok(answer)
}

fn write_afloat<D: Dimension>(
    page: &mut Page,
    flotation: &Flotation<D>,
    righting: &Righting<D>,
) -> Result<()> {
    let (subject, body) = (flotation.subject, flotation.body);
    page.figure(&afloat::views(body, &flotation.rest)?);
    page.sheets(&[flotation.sheet()]);

    page.section("Righting curve", &righting.verdict());
    page.figure(&chart::document("", &[righting.chart()?]));
    page.sheets(&[righting.sheet()]);
    if let Some(table) = righting.criteria_table() {
        page.section(
            "IMO general criteria",
            &format!("Intact Stability Code 2008, each on its worse side. {NO_APPROVAL}"),
        );
        page.table(&table);
    }

    let rests = all_rests(subject, body)?;
    let introduction = match rests.len() {
        1 => "This is its only rest.".to_owned(),
        count @ ..=LISTED_RESTS => format!("It has {count} rests, listed from the least energy up."),
        count => format!("It has {count} rests. These are the {LISTED_RESTS} with the least energy."),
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

/// About ten round drafts, from the keel to the top, or to the rim of an open boat.
fn waterlines<D: Dimension>(subject: &Subject<D>) -> Vec<f64> {
    let up = point(subject.shape.up().to_array());
    let [bottom, top] = subject.shape.bounds().map(|corner| point(corner).dot(up));
    let holds =
        subject.shape.hollows().into_iter().filter(|hollow| hollow.volume > 0.1 * subject.shape.volume());
    let top = holds.flat_map(|hollow| hollow.rim).map(|at| point(at).dot(up)).fold(top, f64::min);
    let keel = subject.keel().clamp(bottom, 0.5 * (bottom + top));
    let step = chart::round_step((top - keel) / 12.0);
    (1..)
        .map(|index| keel + step * f64::from(index))
        .take_while(|&waterline| waterline < top - 1e-6 * step)
        .collect()
}
