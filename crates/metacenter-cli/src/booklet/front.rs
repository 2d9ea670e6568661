//! A booklet's first pages: the title block, the particulars, the verdicts, the arrangement and the method.

use super::condition::Chapter;
use crate::criteria::HOW_JUDGED;
use crate::draw::arrangement;
use crate::draw::html::Page;
use crate::figures::{Masses, fixed, listed, mass, millimeters, significant};
use crate::heels::Request;
use crate::sheet::{Sheet, Table};
use crate::subject::{Subject, axis_name};
use crate::vessel::weights::CENTERS;
use metacenter::{Solid, Trim};
use metacenter_vessel::{Bilge, FreeSurface, Vessel};

const DESIGN_AID: &str = "This booklet is a design aid, and no approval. Its figures are only as good as the weights and \
    the hull that it was given.";

pub fn write(
    page: &mut Page,
    subject: &Subject<Solid>,
    vessel: &Vessel,
    request: &Request,
    chapters: &[Chapter],
) {
    page.sheets(&[Sheet { rows: vessel.title.clone() }]);
    page.paragraph(DESIGN_AID);
    page.notes(vessel.warnings.iter());
    page.section("Particulars", "");
    page.sheets(&[particulars(subject, vessel)]);
    let names: Vec<String> = request.criteria.iter().map(|set| set.name().to_owned()).collect();
    page.section(
        "Summary of conditions",
        &if names.is_empty() { String::new() } else { format!("Judged by {}.", listed(&names)) },
    );
    page.table(&summary(chapters));
    page.section("Axes and method", "");
    method(subject, vessel, request).iter().for_each(|paragraph| page.paragraph(paragraph));
    page.notes(subject.source.repairs.iter());
    write_arrangement(page, vessel);
}

fn particulars(subject: &Subject<Solid>, vessel: &Vessel) -> Sheet {
    let (hull, loads, mut sheet) = (vessel.hull(), &vessel.heeling, Sheet::default());
    let ([aft, forward], [low, high]) =
        (hull.perpendiculars(), hull.shape().bounds().map(|corner| hull.locate(corner)));
    sheet.row("Length overall", millimeters((high[0] - low[0]).abs()));
    sheet.row("Length between perpendiculars", millimeters((forward - aft).abs()));
    sheet.row("Breadth", millimeters((high[1] - low[1]).abs()));
    sheet.maybe(
        "Depth amidships",
        subject.midship().map(|section| millimeters(section.deck - hull.baseline())),
    );
    let own = vessel.weights.iter().map(|weight| weight.mass).reduce(|a, b| a + b);
    sheet.maybe("Weights in every condition", own.map(mass));
    sheet.row("Water", subject.fluid_name());
    sheet.row("Hull", subject.source.name.rsplit(['/', '\\']).next().unwrap_or_default());
    let bilge = match hull.bilge() {
        Bilge::Sharp => "sharp".to_owned(),
        Bilge::Round(0.0) => "round, with no keels".to_owned(),
        Bilge::Round(keels) => format!("round, with keels of {} m²", significant(keels)),
    };
    sheet.maybe("Bilge", loads.wind_profile.as_ref().map(|_| bilge));
    sheet.maybe(
        "Wind pressure",
        loads.wind_profile.as_ref().map(|_| format!("{} Pa", significant(loads.wind_pressure))),
    );
    sheet.maybe(
        "Crowding",
        loads
            .passengers
            .map(|people| format!("{} moved by {} m", mass(people.mass), significant(people.shift))),
    );
    sheet.maybe("Speed in a turn", loads.speed.map(|speed| format!("{} m/s", significant(speed))));
    sheet
}

/// A line for each condition.
pub fn summary(chapters: &[Chapter]) -> Table {
    let (masses, mut table) =
        (Masses::up_to(chapters.iter().map(|chapter| chapter.mass).fold(0.0, f64::max)), Table::default());
    let lengths =
        |of: fn(&Chapter) -> Option<f64>| chapters.iter().map(move |chapter| Some(fixed(of(chapter)?, 3)));
    table.names("Condition", chapters.iter().map(|chapter| &*chapter.label));
    table.column("Displacement", masses.name, chapters.iter().map(|chapter| Some(masses.bare(chapter.mass))));
    table.column("Draft aft", "m", lengths(|chapter| Some(chapter.drafts?.aft)));
    table.column("Draft fwd", "m", lengths(|chapter| Some(chapter.drafts?.forward)));
    table.column("Heel", "°", chapters.iter().map(|chapter| Some(fixed(chapter.heel?.to_degrees(), 2))));
    table.column("KG", "m", lengths(|chapter| Some(chapter.kg)));
    table.column("GM", "m", lengths(|chapter| chapter.gm));
    table.column("Result", "", chapters.iter().map(|chapter| Some(chapter.result.clone())));
    table
}

fn write_arrangement(page: &mut Page, vessel: &Vessel) {
    let dashed =
        if vessel.heeling.wind_profile.is_some() { " The dashed line is the wind profile." } else { "" };
    page.section(
        "General arrangement",
        &format!("The profile from starboard, and the plan. Stations are in metres.{dashed}"),
    );
    page.figure(&arrangement::general(vessel));
    let key: Vec<String> = (1..)
        .zip(vessel.compartments())
        .map(|(number, one)| format!("{number}\u{a0}{}", one.name()))
        .collect();
    if !key.is_empty() {
        page.paragraph(&format!("Compartments: {}.", key.join("; ")));
    }
    let (openings, mut table) = (&vessel.openings, Table::default());
    let names: Vec<String> = openings
        .iter()
        .enumerate()
        .map(|(index, one)| format!("{}\u{a0}{}", arrangement::letter(index), one.name))
        .collect();
    table.names("Opening", names.iter().map(String::as_str));
    for (axis, title) in ["Station", "To port", "Above baseline"].into_iter().enumerate() {
        table.column(
            title,
            "m",
            openings.iter().map(|opening| Some(fixed(vessel.hull().locate(opening.at)[axis], 3))),
        );
    }
    page.table(&table);
}

fn method(subject: &Subject<Solid>, vessel: &Vessel, request: &Request) -> Vec<String> {
    let (hull, [up, forward]) = (vessel.hull(), [subject.shape.up(), subject.shape.forward()].map(axis_name));
    let [aft, fore] = hull.perpendiculars().map(millimeters);
    let liquids = match vessel.free_surface {
        FreeSurface::Constant => {
            "Liquids are taken to stay where they lie with the ship level. GZ loses the correction times the sine of the heel, \
             and a compartment that is at least 98% full has no moment."
        }
        _ => "Each liquid lies level at every heel and trim, so the curves follow its true shift.",
    };
    let mut paragraphs = vec![
        format!(
            "The hull's {forward} axis points forward, and its {up} axis up. The baseline is at {up} = {}, and the perpendiculars \
             are at stations {aft} and {fore}. Drafts are on the centre plane, from the baseline. {CENTERS} Heel is positive to starboard.",
            millimeters(hull.baseline())
        ),
        format!(
            "Volumes and centres are exact for the hull's surface, in still water. Righting arms are for {} trim. {liquids} FSM is a \
             liquid's free-surface moment, and the correction is their sum over the displacement. Every GM and GZ is net of free \
             surface; KG is not, unless it is called corrected.",
            if request.trim == Trim::Free { "free" } else { "fixed" }
        ),
    ];
    let source = "The built-in criteria follow the IMO's 2008 Intact Stability Code at second hand: check them against the rules that apply.";
    paragraphs.extend((!request.criteria.is_empty()).then(|| format!("{source} {HOW_JUDGED}")));
    let damage = "Damage is by lost buoyancy: a holed compartment's liquid leaves the ship, and its permeable share gives neither \
        volume nor waterplane. The tables of damage cases apply no criteria.";
    paragraphs.extend((!vessel.damage_cases.is_empty()).then(|| damage.to_owned()));
    paragraphs
}
