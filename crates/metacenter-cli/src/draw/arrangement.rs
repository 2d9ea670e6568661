//! A vessel's profile, plan and section, with its compartments and openings.

use super::chart::{COLORS, round_step, ticks};
use super::labels::{Area, Layout, Place};
use super::silhouette::Silhouette;
use super::{ALERT, FAINT, INK, WATER, WIDTH, canvas, label, line, path_through, rounded};
use crate::figures::significant;
use anyhow::Result;
use glam::{DVec2, DVec3};
use metacenter::solid::{Plane, Rest, Shape};
use metacenter_vessel::{FreeSurface, Hull, Loading, Vessel};
use svg::node::element::{Circle, Path};
use svg::{Document, Node};

const MARGIN: f64 = 28.0;
const HULL: &str = "#f1f3f5";

/// Which of a point's ship coordinates run across the page and up it, and where they go.
struct View<'a> {
    hull: &'a Hull,
    axes: [usize; 2],
    /// Pixels to a metre, with their signs.
    scale: DVec2,
    origin: DVec2,
}

impl<'a> View<'a> {
    /// Centred on `x`, and hanging from `top`. The bow is to the right, and a section is seen from astern.
    fn new(
        hull: &'a Hull,
        [low, high]: [DVec3; 2],
        axes: [usize; 2],
        scale: f64,
        [x, top]: [f64; 2],
    ) -> Self {
        let [aft, forward] = hull.perpendiculars();
        let scale = scale * DVec2::new(if axes[0] == 0 { (forward - aft).signum() } else { -1.0 }, -1.0);
        let origin = DVec2::new(x, top) - scale * DVec2::new(low.midpoint(high)[axes[0]], high[axes[1]]);
        Self { hull, axes, scale, origin }
    }

    fn place(&self, location: [f64; 3]) -> DVec2 {
        self.origin + self.scale * DVec2::from(self.axes.map(|axis| location[axis]))
    }

    fn pixel(&self, point: [f64; 3]) -> DVec2 {
        self.place(self.hull.locate(point))
    }

    fn silhouette(&self, shape: &Shape) -> Silhouette {
        Silhouette::of(shape, |point| self.pixel(point))
    }

    /// A surface's y at each x, where it meets the plane through `near` that is square to the view.
    fn trace(&self, surface: Plane, near: [f64; 3]) -> impl Fn(f64) -> f64 + use<> {
        let on_surface = |step: f64| {
            let mut location = self.hull.locate(near);
            location[self.axes[0]] += step;
            let height = |location| {
                DVec3::from(self.hull.point(location)).dot(surface.up().into()) - surface.waterline()
            };
            let [foot, above] = [0.0, 1.0].map(|z| height([location[0], location[1], z]));
            self.place([location[0], location[1], foot / (foot - above)])
        };
        let (from, to) = (on_surface(0.0), on_surface(1.0));
        move |x| from.y + (to.y - from.y) * (x - from.x) / (to.x - from.x)
    }
}

fn filled(silhouette: &Silhouette, fill: &str, opacity: f64, stroke: &str) -> Path {
    let path = Path::new().set("d", silhouette.outline()).set("fill", fill).set("fill-opacity", opacity);
    path.set("stroke", stroke).set("stroke-width", 0.8).set("stroke-linejoin", "round")
}

fn dot(at: DVec2, color: &str) -> Circle {
    Circle::new().set("cx", rounded(at.x)).set("cy", rounded(at.y)).set("r", 3).set("fill", color)
}

/// The least and the greatest ship coordinates of the hull and of these other points, leaving out any that are far astray.
fn extent(hull: &Hull, others: impl Iterator<Item = [f64; 3]>) -> [DVec3; 2] {
    let [a, b] = hull.shape().bounds().map(|corner| DVec3::from(hull.locate(corner)));
    let near = others
        .map(|point| DVec3::from(hull.locate(point)))
        .filter(|point| point.distance(a.midpoint(b)) < a.distance(b));
    near.fold([a.min(b), a.max(b)], |[low, high], point| [low.min(point), high.max(point)])
}

/// The wind profile's outline, on the centre plane.
fn wind_profile(vessel: &Vessel) -> Vec<[f64; 3]> {
    let (hull, rings) =
        (vessel.hull(), vessel.heeling.wind_profile.iter().flat_map(|profile| profile.to_rings()));
    rings.flatten().map(|[station, height]| hull.point([station, 0.0, height - hull.baseline()])).collect()
}

/// The profile above the plan. Compartments are numbered, and openings lettered, in the order of the file.
pub fn general(vessel: &Vessel) -> Document {
    let (hull, wind) = (vessel.hull(), wind_profile(vessel));
    let bounds = extent(hull, wind.iter().copied().chain(vessel.openings.iter().map(|opening| opening.at)));
    let size = bounds[1] - bounds[0];
    let scale = ((WIDTH - 2.0 * MARGIN) / size.x).min(380.0 / (size.y + size.z));
    let (keel, height) = (MARGIN + scale * size.z, scale * (size.y + size.z) + 3.5 * MARGIN);
    let profile = View::new(hull, bounds, [0, 2], scale, [0.5 * WIDTH, MARGIN]);
    let plan = View::new(hull, bounds, [0, 1], scale, [0.5 * WIDTH, keel + 2.0 * MARGIN]);
    let (mut document, mut layout) =
        (canvas(height), Layout::new(Area { min: DVec2::ZERO, max: DVec2::new(WIDTH, height) }));
    if !wind.is_empty() {
        let outline = path_through(wind.iter().map(|&point| profile.pixel(point).into())) + "Z";
        document.append(
            Path::new()
                .set("d", outline)
                .set("fill", "none")
                .set("stroke", FAINT)
                .set("stroke-dasharray", "4 3"),
        );
    }
    for station in ticks([bounds[0].x, bounds[1].x], round_step(50.0 / scale)) {
        let x = profile.place([station, 0.0, 0.0]).x;
        document.append(line([x, keel + 6.0], [x, keel + 11.0], FAINT));
        document.append(label(&significant(station), [x, keel + 24.0], "middle", FAINT));
    }
    for (station, name) in hull.perpendiculars().into_iter().zip(["AP", "FP"]) {
        let x = profile.place([station, 0.0, 0.0]).x;
        document.append(line([x, MARGIN - 8.0], [x, keel + 6.0], FAINT).set("stroke-dasharray", "8 3 2 3"));
        document.append(label(name, [x, MARGIN - 12.0], "middle", FAINT));
    }
    for view in [&profile, &plan] {
        document.append(filled(&view.silhouette(hull.shape()), HULL, 1.0, INK));
        for (compartment, color) in vessel.compartments().iter().zip(COLORS.iter().cycle()) {
            document.append(filled(&view.silhouette(compartment.shape()), color, 0.16, color));
        }
        for (number, (compartment, color)) in
            (1..).zip(vessel.compartments().iter().zip(COLORS.iter().cycle()))
        {
            let (text, middle) = (format!("{number}"), view.pixel(compartment.shape().centroid()));
            let start = middle.x - 3.5 * text.len() as f64;
            let beside =
                [0.0, 15.0, -15.0, 30.0].map(|step| Place::beside([start + step, middle.y + 4.0], 0.0));
            document.append(
                label(&text, layout.take(&text, beside[0], beside).at, "start", color)
                    .set("font-weight", 600),
            );
        }
        for (index, opening) in vessel.openings.iter().enumerate() {
            let (text, at) = (letter(index), view.pixel(opening.at));
            let around = [(5.0, -4.0), (-5.0, -4.0), (5.0, 13.0), (-5.0, 13.0)]
                .map(|(gap, down)| Place::beside([at.x, at.y + down], gap));
            let place = layout.take(&text, around[0], around);
            document.append(dot(at, ALERT));
            document.append(label(&text, place.at, place.anchor(), ALERT));
        }
    }
    document
}

/// A to Z, and then A2 and so on.
pub fn letter(index: usize) -> String {
    let round =
        Some(index / 26 + 1).filter(|&round| round > 1).map_or(String::new(), |round| round.to_string());
    format!("{}{round}", char::from(b'A' + (index % 26) as u8))
}

/// The profile and the view from astern, with the water and the liquids as they lie at rest.
pub fn loaded(loading: &Loading, rest: &Rest) -> Result<Document> {
    let (vessel, hull, gravity) =
        (loading.vessel(), loading.vessel().hull(), loading.body().center_of_gravity());
    let bounds = extent(hull, vessel.openings.iter().map(|opening| opening.at).chain([gravity]));
    let (size, gap) = (bounds[1] - bounds[0], 2.0 * MARGIN);
    let scale = ((WIDTH - 2.0 * MARGIN - gap) / (size.x + size.y)).min(130.0 / size.z);
    let (left, mut document) =
        (0.5 * (WIDTH - gap - scale * (size.x + size.y)), canvas(scale * size.z + MARGIN + 18.0));
    let views = [
        (0, left + 0.5 * scale * size.x, "From starboard"),
        (1, left + gap + scale * (size.x + 0.5 * size.y), "From astern"),
    ];
    for (axis, x, caption) in views {
        let view = View::new(hull, bounds, [axis, 2], scale, [x, 14.0]);
        document.append(filled(&view.silhouette(hull.shape()), HULL, 1.0, INK));
        for ((compartment, liquid), color) in loading.liquids().zip(COLORS.iter().cycle()) {
            let (space, is_holed) = (
                view.silhouette(compartment.shape()),
                loading.holed().any(|holed| holed.name() == compartment.name()),
            );
            let up = if vessel.free_surface == FreeSurface::Shift {
                rest.up
            } else {
                hull.shape().up().to_array()
            };
            let (surface, level) = compartment.liquid(liquid.fill)?.level(up)?;
            let (surface, color) =
                if is_holed { (rest.surface.unwrap_or(surface), &ALERT) } else { (surface, color) };
            let wet = space.under(
                view.trace(surface, level.center_of_flotation.unwrap_or(compartment.shape().centroid())),
            );
            document.append(filled(&space, "none", 0.0, "#b8c1ca"));
            if liquid.fill > 0.0 || is_holed {
                document.append(filled(if liquid.fill == 1.0 { &space } else { &wet }, color, 0.4, "none"));
            }
        }
        if let Some(surface) = rest.surface {
            let (water, half) =
                (view.trace(surface, rest.center_of_buoyancy), 0.5 * scale * size[axis] + 14.0);
            document.append(
                line([x - half, water(x - half)], [x + half, water(x + half)], WATER)
                    .set("stroke-width", 1.6),
            );
        }
        vessel
            .openings
            .iter()
            .for_each(|opening| document.append(dot(view.pixel(opening.at), ALERT).set("r", 2)));
        for (name, point, color, side) in
            [("G", gravity, INK, 6.0), ("B", rest.center_of_buoyancy, WATER, -6.0)]
        {
            let place = Place::beside((view.pixel(point) + DVec2::Y * 4.0).into(), side);
            document.append(dot(view.pixel(point), color));
            document.append(label(name, place.at, place.anchor(), color).set("font-weight", 600));
        }
        document.append(label(caption, [x, scale * size.z + MARGIN + 8.0], "middle", FAINT));
    }
    Ok(document)
}
