//! A closed shell that lies inside a solid, and was wound against it, is a sealed void.

use super::{rays, shell::Shell};
use crate::edges::{center, corners};
use crate::weld::Copies;
use glam::DVec3;
use rstar::primitives::{GeomWithData, Rectangle};
use rstar::{AABB, RTree};

/// The points of a shell that must all be inside another.
const SAMPLES: usize = 8;
/// A shell has a winding if the area that was given one way exceeds the rest by this share.
const CLEAR: f64 = 0.3;

/// Turns the voids inward. `shells` come wound outward, and the largest first. Returns the largest inner shell
/// that has too little of one winding to say which it is.
pub fn turn_inward(points: &[DVec3], shells: &mut [Shell]) -> Option<usize> {
    let votes: Vec<f64> =
        shells.iter().map(|shell| shell.outward_area(points, Copies::Several) / shell.area).collect();
    if votes.iter().all(|vote| vote * votes[0].signum() >= CLEAR) {
        return None;
    }
    let mut unclear = None;
    for (index, parent) in parents(points, shells).into_iter().enumerate() {
        let Some(parent) = parent.filter(|&parent| shells[parent].volume > 0.0) else { continue };
        if votes[index].abs().min(votes[parent].abs()) < CLEAR {
            unclear.get_or_insert(index);
        }
        if (votes[index] >= 0.0) != (votes[parent] >= 0.0) {
            shells[index].turn();
        }
    }
    unclear
}

/// The smallest shell around each closed one.
fn parents(points: &[DVec3], shells: &[Shell]) -> Vec<Option<usize>> {
    let envelope = |shell: &Shell| AABB::from_corners(shell.bounds.0.to_array(), shell.bounds.1.to_array());
    let closed = shells.iter().enumerate().filter(|(_, shell)| shell.holes.is_empty());
    let boxes = RTree::bulk_load(
        closed.map(|(index, shell)| GeomWithData::new(Rectangle::from(envelope(shell)), index)).collect(),
    );
    let mut parents = vec![None; shells.len()];
    for (index, shell) in shells.iter().enumerate() {
        let is_clear_inside = |other: &Shell| {
            shell.bounds.0.cmplt(other.bounds.0).all() && shell.bounds.1.cmpgt(other.bounds.1).all()
        };
        let found = boxes.locate_in_envelope(envelope(shell)).map(|entry| entry.data);
        let children: Vec<usize> =
            found.filter(|&child| child > index && is_clear_inside(&shells[child])).collect();
        let samples = |&child: &usize| {
            let faces = &shells[child].faces;
            (0..SAMPLES).map(move |sample| center(points, faces[sample * faces.len() / SAMPLES].corners))
        };
        let samples: Vec<DVec3> = children.iter().flat_map(samples).collect();
        let mut is_inside = vec![false; samples.len()];
        let faces = shell.triangles().map(|triangle| corners(points, triangle));
        rays::cast(faces, &samples, rays::slanted(), |hit| is_inside[hit.line] ^= hit.distance > 0.0);
        for (&child, samples) in children.iter().zip(is_inside.chunks(SAMPLES)) {
            if !samples.contains(&false) {
                parents[child] = Some(index);
            }
        }
    }
    parents
}
