//! Parts that touch keep the water out.

use crate::support::{cuboid, near, rotation, seeded};
use metacenter::{Axis, Body, Fluid, Shape, solid};
use proptest::prelude::*;

/// 3 × 1 × 2 m outside, and 0.1 m thick, but for a gap under the last plank.
fn planks(gap: f64) -> Vec<solid::Shape> {
    vec![
        cuboid([3.0, 0.1, 2.0], [0.0, 0.05, 0.0]),
        cuboid([3.0, 0.9, 0.1], [0.0, 0.55, 0.95]),
        cuboid([3.0, 0.9, 0.1], [0.0, 0.55, -0.95]),
        cuboid([0.1, 0.9, 1.8], [1.45, 0.55, 0.0]),
        cuboid([0.1, 0.9 - gap, 1.8], [-1.45, 0.55 + 0.5 * gap, 0.0]),
    ]
}

#[test]
fn five_planks_are_a_boat_unless_they_leave_a_gap() {
    let boat = Shape::compound(&planks(0.0)).unwrap();
    assert_eq!(boat.hollows().len(), 1);
    near(boat.hollows()[0].volume, 2.8 * 0.9 * 1.8, 1e-9);
    near(
        Body::with_mass(boat, 3000.0).unwrap().rest_in(Fluid::FRESH_WATER).unwrap().draft.unwrap(),
        0.5,
        1e-9,
    );
    assert!(Shape::compound(&planks(0.01)).unwrap().hollows().is_empty());
}

#[test]
fn three_strips_are_a_boat_in_2d() {
    let strip = |size, center| Shape::rectangle(size).unwrap().translated(center).unwrap();
    let parts =
        [strip([2.0, 0.1], [0.0, 0.05]), strip([0.1, 0.9], [0.95, 0.55]), strip([0.1, 0.9], [-0.95, 0.55])];
    near(Shape::compound(&parts).unwrap().enclosed_volume(), 2.0, 1e-9);
}

proptest! {
    #![proptest_config(seeded(24))]
    #[test]
    fn six_planks_seal_a_void_however_they_are_turned(turn in rotation()) {
        let parts = planks(0.0).into_iter().chain([cuboid([3.4, 0.1, 2.3], [0.1, 1.05, 0.0])]);
        let parts: Vec<_> = parts.map(|part| part.rotated(turn).unwrap()).collect();
        let chest = Shape::compound(&parts).unwrap().with_axes(Axis::Y, None).unwrap();
        let sealed: Vec<_> = chest.hollows().into_iter().filter(|hollow| hollow.rim.is_empty()).collect();
        prop_assert_eq!(sealed.len(), 1);
        near(sealed[0].volume, 2.8 * 0.9 * 1.8, 1e-5);
    }
}
