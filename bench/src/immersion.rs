//! One immersion: against Jolt, against the scan of every triangle, and as the mesh grows.

use crate::forces::{CRATE, Solid, on_sphere};
use crate::hulls::{dtmb, dtmb_mesh, ship_planes, spread};
use crate::peer::Peer;
use crate::scan::scan;
use crate::timing::{race, race_timed, time};
use crate::{Measured, memory};
use anyhow::{Result, ensure};
use glam::DVec3;
use metacenter::solid::{Plane, Shape};
use std::hint::black_box;

const POSES: usize = 100;

fn immerse_all(shape: &Shape, planes: &[Plane]) {
    planes.iter().for_each(|plane| _ = black_box(&black_box(shape).immerse(plane)));
}

fn planes_of(pairs: &[(DVec3, f64)]) -> Result<Vec<Plane>> {
    Ok(pairs.iter().map(|&(up, level)| Plane::new(up.into(), level)).collect::<Result<_, _>>()?)
}

pub fn against_scan() -> Result<Measured> {
    let (shape, mesh, planes) = (dtmb(3)?, dtmb_mesh(3)?, ship_planes(POSES));
    let vertices: Vec<DVec3> = mesh.vertices.iter().map(|&vertex| vertex.into()).collect();
    let scanned = |&(up, level): &(DVec3, f64)| scan(&vertices, &mesh.triangles, up, level);
    for plane in &planes {
        let ours = shape.immerse(&Plane::new(plane.0.into(), plane.1)?);
        ensure!((ours.volume / scanned(plane).volume - 1.0).abs() < 1e-9, "the volumes differ");
    }
    let scan_all = || planes.iter().for_each(|plane| _ = black_box(scanned(plane)));
    let ours = planes_of(&planes)?;
    Ok(race(|| immerse_all(&shape, &ours), scan_all)?.each_of(POSES))
}

pub fn growth() -> Result<Measured> {
    let (fine, coarse, planes) = (dtmb(3)?, dtmb(0)?, planes_of(&ship_planes(POSES))?);
    Ok(race(|| immerse_all(&fine, &planes), || (0..64).for_each(|_| immerse_all(&coarse, &planes)))?
        .each_of(POSES))
}

pub fn memory() -> Result<Measured> {
    let mesh = dtmb_mesh(3)?;
    let (kept, _) = memory::kept_and_peak(|| Shape::mesh(&mesh.vertices, &mesh.triangles));
    Ok(Measured { ours: kept / mesh.triangles.len() as f64, baseline: 200.0 })
}

/// Planes that face every way, and cut the shape anywhere in the middle nine tenths of its height.
fn against_jolt(solid: &Solid) -> Result<Measured> {
    const PLANES: usize = 5000;
    let (shape, (word, numbers), mut jolt) = (&solid.shape()?, solid.request(), Peer::jolt()?);
    jolt.ask(word, numbers)?;
    let corners: Vec<DVec3> = shape.to_mesh().0.into_iter().map(DVec3::from).collect();
    let plane = |mix: DVec3| {
        let up = on_sphere(mix.x, mix.y);
        (up, 0.9 * mix.z * corners.iter().map(|corner| corner.dot(up) * mix.z.signum()).fold(0.0, f64::max))
    };
    let planes: Vec<_> = spread(PLANES).map(plane).collect();
    let mut theirs =
        || jolt.ask("immerse", planes.iter().flat_map(|(up, level)| up.extend(*level).to_array()));
    for (&(up, level), row) in planes.iter().zip(theirs()?.results.chunks(4)) {
        let ours = shape.immerse(&Plane::new(up.into(), level)?);
        let moment = DVec3::from(ours.center_of_buoyancy.unwrap_or_default()) * ours.volume;
        let error = (ours.volume - row[0]).abs().max(moment.distance(DVec3::from_slice(&row[1..]) * row[0]));
        ensure!(error < 1e-4 * shape.volume(), "Jolt finds {row:?}, and we find {ours:?}");
    }
    let ours = planes_of(&planes)?;
    Ok(race_timed(|| Ok(time(|| immerse_all(shape, &ours))), || Ok(theirs()?.seconds))?.each_of(PLANES))
}

pub fn cuboid() -> Result<Measured> {
    against_jolt(&Solid::Cuboid(CRATE))
}

/// Every one of 250 points on an ellipsoid is a corner of their hull.
pub fn convex_hull() -> Result<Measured> {
    let points = spread(250).map(|mix| on_sphere(mix.x, mix.y) * DVec3::new(2.0, 0.6, 0.9));
    against_jolt(&Solid::Hull(points.collect()))
}
