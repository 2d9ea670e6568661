//! Warnings about what is valid, but too far from the hull to be meant.

use crate::vessel::Vessel;
use metacenter_io::notation::section::Section;

/// Returns whether it warned.
pub fn about_point(vessel: &mut Vessel, point: [f64; 3], what: impl Fn() -> String) -> bool {
    let warning = |distance| {
        format!("{} is {distance:.1} m outside the hull; points are in the hull's axes, in metres", what())
    };
    let stray = vessel.hull().stray(point);
    vessel.warnings.extend(stray.map(warning));
    stray.is_some()
}

pub fn about_stations(vessel: &mut Vessel, stations: Option<[f64; 2]>, what: impl Fn() -> String) {
    let [_, across, height] = vessel.hull().locate(vessel.hull().shape_middle().into());
    stations.into_iter().flatten().any(|station| {
        let point = vessel.hull().point([station, across, height]);
        about_point(vessel, point, || format!("{}: station {station}", what()))
    });
}

/// The perpendiculars and the deck edge.
pub fn about_lines(vessel: &mut Vessel, hull: Section) {
    let (perpendiculars, edge) = (vessel.hull().perpendiculars(), vessel.hull().deck_edge().to_vec());
    about_stations(vessel, Some(perpendiculars), || hull.place_of("perpendiculars"));
    edge.into_iter().any(|point| about_point(vessel, point, || hull.place_of("deck_edge")));
}

/// One that leaves out some of the hull makes the wind too weak.
pub fn about_profile(vessel: &mut Vessel, heeling: Section) {
    let (hull, Some(profile)) = (vessel.hull(), &vessel.heeling.wind_profile) else { return };
    let ([low, high], [a, b]) = (profile.bounds(), hull.shape().bounds().map(|corner| hull.locate(corner)));
    let covered = (high[0].min(b[0]) - low[0].max(a[0])) / (b[0] - a[0]);
    let is_low = hull
        .shape()
        .midship()
        .is_some_and(|section| high[1] < section.deck - 0.05 * (section.deck - section.keel));
    if covered < 0.8 || is_low {
        let place = heeling.place_of("wind_profile");
        vessel.warnings.push(format!("{place} leaves out part of the hull; give the whole outline, as stations and heights in the hull's axes"));
    }
}
