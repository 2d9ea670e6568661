//! The weights that integrate a potential over the hull into the force of each mode.
//!
//! A panel has one potential, but on a curve or in a roll its two ends count differently. So its first moment is
//! multiplied by the potential's gradient too, which is found from its neighbours by least squares.

use super::Panel;
use glam::{DMat3, DVec3};

/// Whether a mode's flow keeps its sign in this mirror. A rotation is the opposite of a translation.
pub(crate) fn parity(mode: usize, mirror: DVec3) -> f64 {
    if mode < 3 { mirror[mode] } else { mirror[mode - 3] * mirror.element_product() }
}

/// ∫ n_j dS for each panel, with its share of its neighbours' moments.
pub(crate) fn weights(panels: &[Panel], mirrors: &[DVec3]) -> Vec<[f64; 6]> {
    let mut weights: Vec<[f64; 6]> = panels.iter().map(|panel| panel.normals).collect();
    let normals: Vec<DVec3> = panels.iter().map(|panel| panel.vector_area().normalize_or_zero()).collect();
    for (index, (panel, &normal)) in panels.iter().zip(&normals).enumerate() {
        // Those that touch it, on the same side of any crease.
        let neighbor = |other: usize, mirror: DVec3| {
            let away = panels[other].center * mirror - panel.center;
            let is_beside = away.length_squared() < (panel.radius + panels[other].radius).powi(2)
                && (normals[other] * mirror).dot(normal) > 0.7
                && away.dot(normal).powi(2) < 0.25 * away.length_squared();
            is_beside.then(|| (other, mirror, away - normal * away.dot(normal)))
        };
        let neighbors: Vec<_> = mirrors
            .iter()
            .flat_map(|&mirror| (0..panels.len()).filter_map(move |other| neighbor(other, mirror)))
            .collect();
        // Near neighbours count most, and slivers little.
        let pull = |other: usize, step: DVec3| {
            step * (panel.radius / step.length().powi(3)) * (panels[other].area / panel.area).min(1.0)
        };
        // The small diagonal leaves the gradient zero in a direction that has no neighbour.
        let spread = neighbors.iter().fold(DMat3::IDENTITY * 0.02, |sum, &(other, _, step)| {
            let pull = pull(other, step);
            sum + DMat3::from_cols(pull * step.x, pull * step.y, pull * step.z)
        });
        let inverse = spread.inverse();
        for (other, mirror, step) in neighbors {
            for (mode, moment) in panel.moments.iter().enumerate() {
                let share = moment.dot(inverse * pull(other, step));
                weights[other][mode] += share * parity(mode, mirror);
                weights[index][mode] -= share;
            }
        }
    }
    weights
}
