//! The tree of summed moments against the scan of every triangle.

use crate::hulls::{dtmb, dtmb_mesh, ship_planes};
use crate::scan::scan;
use crate::timing::race;
use crate::{Measured, memory};
use anyhow::{Result, ensure};
use glam::DVec3;
use metacenter::solid::{Plane, Shape};
use metacenter::{Body, Fluid, Trim};
use std::hint::black_box;

const POSES: usize = 100;

pub fn immerse_all(shape: &Shape, planes: &[(DVec3, f64)]) {
    for &(up, level) in planes {
        black_box(Plane::new(up.into(), level).map(|plane| shape.immerse(&plane)).ok());
    }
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
    Ok(race(|| immerse_all(&shape, &planes), scan_all).each_of(POSES))
}

pub fn growth() -> Result<Measured> {
    let (fine, coarse, planes) = (dtmb(3)?, dtmb(0)?, ship_planes(POSES));
    Ok(race(|| immerse_all(&fine, &planes), || (0..64).for_each(|_| immerse_all(&coarse, &planes)))
        .each_of(POSES))
}

pub fn memory() -> Result<Measured> {
    let mesh = dtmb_mesh(3)?;
    let (kept, _) = memory::kept_and_peak(|| Shape::mesh(&mesh.vertices, &mesh.triangles));
    Ok(Measured { ours: kept / mesh.triangles.len() as f64, baseline: 200.0 })
}

/// The immersions are at the curve's own heels, and the curve includes its maximum and vanishing angle.
pub fn righting_curve() -> Result<Measured> {
    let body = Body::with_mass(dtmb(3)?, 8_635_000.0)?.with_center_of_gravity([71.67, 0.0, 7.555])?;
    let heels: Vec<f64> = (0..19).map(|step| f64::from(5 * step).to_radians()).collect();
    let curve = || body.righting_curve_in(Fluid::SEA_WATER, &heels, Trim::Free);
    ensure!((curve()?.points[6].gz - 0.97149).abs() < 1e-4, "subdividing changed the curve");
    let plane = |heel: &f64| {
        let up = DVec3::new(0.0, heel.sin(), heel.cos());
        (up, up.dot(DVec3::new(71.0, 0.0, 6.15)) - heel.sin().powi(2))
    };
    let planes: Vec<_> = heels.iter().flat_map(|heel| [plane(heel); 100]).step_by(19).collect();
    Ok(race(|| _ = black_box(curve()), || immerse_all(body.shape(), &planes)))
}
