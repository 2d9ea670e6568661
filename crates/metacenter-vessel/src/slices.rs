//! How the volume under a surface is spread along a ship.
//!
//! Both that surface and a station's plane contain the direction abeam. So by the divergence theorem, with a field in
//! that direction, what the two cut off is a sum over the solid's own faces and needs no caps.

use glam::{DMat3, DVec3, DVec4};
use metacenter::solid::{Plane, Shape};

/// The wet faces of a solid.
pub(crate) struct Slices {
    /// In axes of their own, about `middle`: x is toward the bow along the ship, and z is abeam.
    faces: Vec<[DVec3; 3]>,
    axes: DMat3,
    middle: DVec3,
    /// It also makes up what a round shape loses to its facets.
    density: f64,
}

impl Slices {
    /// What lies under the surface has this mass.
    pub fn new(solid: &Shape, surface: &Plane, mass: f64, forward: DVec3) -> Self {
        let (up, (vertices, triangles)) = (DVec3::from(surface.up()), solid.to_mesh());
        let (abeam, middle) = (forward.cross(up).normalize(), DVec3::from(solid.centroid()));
        let (axes, mut faces) = (DMat3::from_cols(forward, abeam.cross(forward), abeam), Vec::new());
        for triangle in triangles {
            let face = triangle.map(|index| DVec3::from(vertices[index as usize]));
            let keep = |wet: [DVec3; 3]| faces.push(wet.map(|corner| axes.transpose() * (corner - middle)));
            clip(face, |point| surface.waterline() - up.dot(point), keep);
        }
        let volume = faces.iter().map(|&face| integrals(face).w).sum::<f64>();
        Self { faces, axes, middle, density: if volume > 0.0 { mass / volume } else { 0.0 } }
    }

    pub fn moved(self, by: DVec3) -> Self {
        Self { middle: self.middle + by, ..self }
    }

    /// For each of these distances toward the bow, in rising order: the mass aft of it, and that mass's ∫ x dm.
    pub fn aft_of(&self, distances: &[f64]) -> impl Iterator<Item = (f64, DVec3)> {
        let cuts: Vec<f64> =
            distances.iter().map(|distance| distance - self.axes.x_axis.dot(self.middle)).collect();
        // The parts of the faces that each cut crosses, and the whole faces that it is the first to be past.
        let (mut crossed, mut passed) = (vec![DVec4::ZERO; cuts.len()], vec![DVec4::ZERO; cuts.len() + 1]);
        for &face in &self.faces {
            let along = DVec3::from(face.map(|corner| corner.x));
            let mut next = cuts.partition_point(|&cut| cut <= along.min_element());
            while let Some(&cut) = cuts.get(next).filter(|&&cut| cut < along.max_element()) {
                clip(face, |point| cut - point.x, |aft| crossed[next] += integrals(aft));
                next += 1;
            }
            passed[next] += integrals(face);
        }
        crossed.into_iter().zip(passed).scan(DVec4::ZERO, |whole, (crossed, passed)| {
            *whole += passed;
            let aft = (*whole + crossed) * self.density;
            Some((aft.w, self.axes * aft.truncate() + self.middle * aft.w))
        })
    }
}

/// A face's part in ∫ x, ∫ y, ∫ z and ∫ 1 over the solid. The middles of the edges integrate a quadratic exactly.
fn integrals([a, b, c]: [DVec3; 3]) -> DVec4 {
    let field = |at: DVec3| at.with_z(0.5 * at.z).extend(1.0) * at.z;
    (field(a.midpoint(b)) + field(b.midpoint(c)) + field(c.midpoint(a))) * ((b - a).cross(c - a).z / 6.0)
}

/// Calls `keep` with the part of a face where `depth` is positive, as up to two triangles.
fn clip(face: [DVec3; 3], depth: impl Fn(DVec3) -> f64, mut keep: impl FnMut([DVec3; 3])) {
    let depths = face.map(depth);
    let (mut corners, mut count) = ([DVec3::ZERO; 4], 0);
    for (from, to) in [(0, 1), (1, 2), (2, 0)] {
        let crosses = (depths[from] > 0.0) != (depths[to] > 0.0);
        let crossing = crosses.then(|| face[from].lerp(face[to], depths[from] / (depths[from] - depths[to])));
        for corner in (depths[from] > 0.0).then_some(face[from]).into_iter().chain(crossing) {
            (corners[count], count) = (corner, count + 1);
        }
    }
    (2..count).for_each(|last| keep([corners[0], corners[last - 1], corners[last]]));
}
