//! What a panel does to every other, as a source and as its image above the surface. No frequency changes it.

use super::Influence;
use crate::mesh::Panel;
use faer::c32;
use glam::DVec3;

/// Within this many of their radii together, a panel's influence is averaged over the other. Beside an edge, that
/// removes most of the error of a single point.
const NEAR: f64 = 2.0;

pub(crate) struct Column {
    pub direct: Influence<Vec<f32>>,
    pub image: Influence<Vec<f32>>,
}

/// Each mirror has `rows` of the points: one on each panel, and then the inner ones.
pub(crate) struct Targets<'a> {
    pub panels: &'a [Panel],
    pub mirrors: &'a [DVec3],
    pub rows: usize,
    pub points: &'a [DVec3],
}

impl Column {
    /// `rankine` is the integral over `source`, from any point.
    pub fn new(source: &Panel, targets: &Targets, rankine: impl Fn(DVec3) -> Influence<f64>) -> Self {
        let [direct, image] = [DVec3::ONE, DVec3::ONE.with_z(-1.0)].map(|side| {
            let mut all = Influence {
                source: vec![0.0; targets.points.len()],
                dipole: vec![0.0; targets.points.len()],
            };
            for (first, mirror) in (0..).step_by(targets.rows).zip(targets.mirrors) {
                for (row, &point) in targets.points[first..].iter().take(targets.rows).enumerate() {
                    let is_near = |panel: &&Panel| {
                        (point * side).distance_squared(source.center)
                            < (NEAR * (panel.radius + source.radius)).powi(2)
                    };
                    let found = match targets.panels.get(row).filter(is_near) {
                        Some(panel) => mean(panel, |point| rankine(point * side * *mirror)),
                        None => rankine(point * side),
                    };
                    (all.source[first + row], all.dipole[first + row]) =
                        (found.source as f32, found.dipole as f32);
                }
            }
            all
        });
        Self { direct, image }
    }

    /// The image is a source at finite frequencies, and a sink at infinite frequency.
    #[inline(always)]
    pub fn add_to(&self, whole: &mut Influence<Vec<c32>>, image_sign: f32) {
        for (sums, direct, image) in [
            (&mut whole.source, &self.direct.source, &self.image.source),
            (&mut whole.dipole, &self.direct.dipole, &self.image.dipole),
        ] {
            for ((sum, direct), image) in sums.iter_mut().zip(direct).zip(image) {
                sum.re += direct + image_sign * image;
            }
        }
    }
}

fn mean(panel: &Panel, rankine: impl Fn(DVec3) -> Influence<f64>) -> Influence<f64> {
    panel.samples.iter().fold(Influence::default(), |sum, &(point, weight)| {
        let Influence { source, dipole } = rankine(point);
        Influence { source: sum.source + weight * source, dipole: sum.dipole + weight * dipole }
    })
}
