//! A body drawn at its waterline.

use super::{ALERT, FAINT, INK, WATER, WIDTH, canvas, label, line, path_through, raster, rounded};
use crate::subject::point;
use anyhow::Result;
use glam::{DMat3, DVec2, DVec3};
use metacenter::{Body, Dimension, Embed, Rest, planar, solid};
use std::any::Any;
use svg::node::element::{Circle, Group, Image, Path, Rectangle};
use svg::{Document, Node};

const GALLERY_COLUMNS: usize = 4;
const GALLERY_MOST: usize = 12;
const METACENTER: &str = "#15803d";

/// A level look at a body in one rest.
struct View<'a, D: Dimension> {
    body: &'a Body<D>,
    rest: &'a Rest<D>,
    polygons: &'a [Vec<D::Vector>],
    /// From the shape's axes to right, down and toward the eye.
    camera: DMat3,
    low: DVec2,
    high: DVec2,
}

/// The material's rings in 2D, and its faces in 3D.
fn polygons<D: Dimension>(body: &Body<D>) -> Vec<Vec<D::Vector>> {
    let shape: &dyn Any = body.shape();
    let rings = shape.downcast_ref().map(planar::Shape::to_rings).unwrap_or_default();
    let (vertices, triangles) = shape.downcast_ref().map(solid::Shape::to_mesh).unwrap_or_default();
    let faces =
        triangles.into_iter().map(|face| face.map(|index| Embed::from_3d(vertices[index as usize])).to_vec());
    rings
        .into_iter()
        .map(|ring| ring.into_iter().map(|at| Embed::from_3d(at.to_3d())).collect())
        .chain(faces)
        .collect()
}

impl<'a, D: Dimension> View<'a, D> {
    /// From starboard, or else from ahead; a 2D body is seen as it was drawn.
    fn new(
        body: &'a Body<D>,
        rest: &'a Rest<D>,
        polygons: &'a [Vec<D::Vector>],
        from_side: bool,
        with_metacenter: bool,
    ) -> Self {
        let (up, forward) = (point(rest.up), point(body.shape().forward().to_array()));
        let ahead = Some(forward.reject_from_normalized(up))
            .filter(|level| level.length() > 1e-6)
            .unwrap_or(point(body.shape().up().to_array()))
            .normalize();
        let right = if D::PLANAR {
            ahead.cross(up)
        } else if from_side {
            ahead
        } else {
            up.cross(ahead)
        };
        let camera = DMat3::from_cols(right, -up, right.cross(up)).transpose();
        let seen = polygons
            .iter()
            .flatten()
            .copied()
            .chain([body.center_of_gravity()])
            .map(|corner| (camera * point(corner)).truncate());
        let (low, high) = seen.fold((DVec2::MAX, DVec2::MIN), |(low, high), at| (low.min(at), high.max(at)));
        // Room for M, where it is not far above.
        let metacenter = (camera * point(body.center_of_gravity())).y - rest.gm_transverse;
        let shows = (D::PLANAR || !from_side) && metacenter > low.y - 1.2 * (high.y - low.y);
        let low = low.with_y(if shows && with_metacenter { low.y.min(metacenter) } else { low.y });
        Self { body, rest, polygons, camera, low, high }
    }

    fn size(&self) -> DVec2 {
        self.high - self.low
    }

    /// The greatest scale at which it fits a frame, with a margin.
    fn scale_for(&self, frame: DVec2) -> f64 {
        ((frame - DVec2::new(36.0, 56.0)) / self.size()).min_element()
    }

    fn draw(&self, corner: DVec2, frame: DVec2, scale: f64, title: &str, labelled: bool) -> Result<Group> {
        let shift = 0.5 * (frame - (self.low + self.high) * scale) + DVec2::Y * 8.0;
        let within = |at: D::Vector| self.camera * point(at) * scale + shift.extend(0.0);
        let mut group =
            Group::new().set("transform", format!("translate({},{})", rounded(corner.x), rounded(corner.y)));
        let backdrop = |top: f64| {
            Rectangle::new()
                .set("y", rounded(top))
                .set("width", rounded(frame.x))
                .set("height", rounded(frame.y - top))
        };
        group.append(backdrop(0.0).set("fill", "#f6f8fa"));
        if !D::PLANAR {
            let faces = self.polygons.iter().map(|face| [0, 1, 2].map(|corner| within(face[corner]) * 2.0));
            let picture = raster::shaded(faces, (frame * 2.0).to_array().map(|side| side.round() as usize))?;
            group.append(
                Image::new()
                    .set("href", picture)
                    .set("width", rounded(frame.x))
                    .set("height", rounded(frame.y)),
            );
        }
        let surface = self
            .rest
            .surface
            .map_or(0.0, |surface| (shift.y - surface.waterline() * scale).clamp(0.0, frame.y));
        group.append(backdrop(surface).set("fill", WATER).set("fill-opacity", 0.26));
        group.append(line([0.0, surface], [frame.x, surface], WATER).set("stroke-width", 1.5));
        if D::PLANAR {
            // A section, so the water is drawn out of whatever is dry.
            let path = |rings: &[Vec<D::Vector>]| {
                Path::new().set(
                    "d",
                    rings
                        .iter()
                        .map(|ring| path_through(ring.iter().map(|&at| within(at).truncate().into())) + "Z")
                        .collect::<String>(),
                )
            };
            let displaced = self
                .rest
                .surface
                .map(|surface| self.body.shape().submerged_outline(&surface))
                .unwrap_or_default();
            group.append(path(&displaced).set("fill", "#f6f8fa"));
            group.append(path(self.polygons).set("fill", "#dcb884").set("stroke", "#4a3824"));
            group.append(line([0.0, surface], [frame.x, surface], WATER).set("stroke-dasharray", "5 4"));
        }
        group.append(label(title, [8.0, 16.0], "start", FAINT));
        if labelled {
            let gm = if title == "From starboard" {
                self.rest.gm_longitudinal.unwrap_or(0.0)
            } else {
                self.rest.gm_transverse
            };
            let (g, b) = (within(self.body.center_of_gravity()), within(self.rest.center_of_buoyancy));
            let m = g - DVec3::Y * (gm * scale);
            group.append(line([g.x, b.y.max(g.y)], [g.x, m.y.max(0.0)], INK).set("stroke-dasharray", "3 3"));
            // M against trim is often far above the picture. Labels alternate sides, as the points may be close.
            for (name, at, color, side) in
                [("M", m, METACENTER, 1.0), ("B", b, "#0b4f86", 1.0), ("G", g, ALERT, -1.0)]
            {
                if at.y > 6.0 {
                    let dot = Circle::new().set("cx", rounded(at.x)).set("cy", rounded(at.y)).set("r", 4.5);
                    group.append(dot.set("fill", color).set("stroke", "#fff").set("stroke-width", 1.5));
                    let lift = if name == "M" && (m.y - b.y).abs() < 13.0 { -8.0 } else { 5.0 };
                    let text = label(name, [at.x + 14.0 * side, at.y + lift], "middle", color)
                        .set("font-size", 14)
                        .set("font-weight", 700);
                    group.append(
                        text.set("stroke", "#fff").set("stroke-width", 3).set("paint-order", "stroke"),
                    );
                }
            }
        }
        Ok(group)
    }
}

/// From the side and from the front, with G, B and M.
pub fn views<D: Dimension>(body: &Body<D>, rest: &Rest<D>) -> Result<Document> {
    let polygons = polygons(body);
    let [side, front] = [true, false].map(|from_side| View::new(body, rest, &polygons, from_side, true));
    let (whole, half) = (DVec2::new(WIDTH, 300.0), DVec2::new(0.5 * WIDTH - 5.0, 300.0));
    let key = |document: Document, height: f64| {
        document.add(label(
            "G  centre of gravity  ·  B  centre of buoyancy  ·  M  metacentre",
            [0.5 * WIDTH, height + 18.0],
            "middle",
            FAINT,
        ))
    };
    if D::PLANAR {
        return Ok(key(canvas(whole.y + 26.0), whole.y).add(front.draw(
            DVec2::ZERO,
            whole,
            front.scale_for(whole),
            "",
            true,
        )?));
    }
    // A long hull gets the whole width, and its own scale.
    let (side_frame, front_corner, front_frame, scales) = if side.size().x > 2.5 * side.size().y {
        let strip = DVec2::new(WIDTH, side.size().y * side.scale_for(whole) + 70.0);
        (strip, DVec2::Y * (strip.y + 10.0), whole, [side.scale_for(strip), front.scale_for(whole)])
    } else {
        (half, DVec2::X * (half.x + 10.0), half, [side.scale_for(half).min(front.scale_for(half)); 2])
    };
    let height = front_corner.y + front_frame.y;
    let document = key(canvas(height + 26.0), height).add(side.draw(
        DVec2::ZERO,
        side_frame,
        scales[0],
        "From starboard",
        true,
    )?);
    Ok(document.add(front.draw(front_corner, front_frame, scales[1], "From ahead", true)?))
}

/// The first rests, small, to one scale, and numbered.
pub fn gallery<D: Dimension>(body: &Body<D>, rests: &[(Rest<D>, f64)]) -> Result<Document> {
    let polygons = polygons(body);
    let views: Vec<_> = rests
        .iter()
        .take(GALLERY_MOST)
        .map(|(rest, _)| View::new(body, rest, &polygons, false, false))
        .collect();
    let columns = GALLERY_COLUMNS.min(views.len());
    let cell = DVec2::new((WIDTH + 8.0) / columns as f64, 188.0);
    let scale = views.iter().map(|view| view.scale_for(cell - 8.0)).fold(f64::MAX, f64::min);
    let mut document = canvas(cell.y * views.len().div_ceil(columns) as f64);
    for (index, view) in views.iter().enumerate() {
        let corner = DVec2::new((index % columns) as f64, (index / columns) as f64) * cell;
        let title = format!("{}: heel {}°", index + 1, crate::figures::fixed(view.rest.heel.to_degrees(), 0));
        document.append(view.draw(corner, cell - 8.0, scale, &title, false)?);
    }
    Ok(document)
}
