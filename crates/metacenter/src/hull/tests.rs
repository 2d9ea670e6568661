//! What takes a whole prepared hull to check.

use super::panel_sum::{Sums, Whole, wetted};
use super::{Hull, Passage, Wetted};
use crate::Shape;
use crate::law::Waterline;
use crate::law::layer::Layer;
use crate::law::pressure_drag::Stream;
use crate::math::{Real, Spatial, Vector};

#[test]
fn a_tilting_strip_and_disc_carry_their_exact_share_of_the_layer() {
    let share = |hull: &Hull| hull.panels(f64::INFINITY).leverage.scale.diagonal.x.squared();
    // π·a⁴/8 over π·a²·a²/3, and 16·a⁵/45 over 8·a³/3·a²/4.
    let strip = share(&Hull::of(&Shape::cuboid([200.0, 0.002, 2.0]).unwrap()));
    let disc = share(&Hull::of(&Shape::cylinder(1.0, 0.002).unwrap()));
    // Their ellipsoids are wider than they are, which makes the layers themselves 9.6% and 11.8% too thick.
    assert!((strip * 1.096 / 0.375 - 1.0).abs() < 0.03, "{strip}");
    assert!((disc * 1.118 / (8.0 / 15.0) - 1.0).abs() < 0.06, "{disc}");
}

proptest::proptest! {
    #![proptest_config(crate::math::simd::testing::seeded(100))]
    #[test]
    fn eight_panels_one_panel_and_the_faces_of_a_box_come_to_the_same(
        size in proptest::array::uniform3(0.2..3.0),
        vectors in proptest::array::uniform6(proptest::array::uniform3(-1.0..1.0)),
        level in -1.0..2.0,
    ) {
        let hull = Hull::of(&Shape::cuboid(size).unwrap());
        let [up, center_of_gravity, linear, angular, wakeless, leading] = vectors.map(Vector::<f64>::from);
        let waterline = Waterline { up: up * up.length().recip(), level };
        let stream = Stream { wakeless, leading, lift_bias: 0.6 };
        let layer = Layer::of(&hull.geometry().cut(&waterline.into()).into(), 0.0);
        let passage = Passage { waterline, center_of_gravity, velocity: Spatial { linear, angular }, stream, layer, sharpest: 1e-5 };
        let (panels, mut plain) = (hull.panels(f64::INFINITY), Sums::default());
        for panel in (0..8).map(|column| panels.blocks[0].column(column)) {
            plain.add(&panel, &passage, &Whole { centroid: Vector::default(), has_lift: true, fairing: None }, level - waterline.up.dot(panel.center), -waterline.up, None);
        }
        let finished = |sum: Wetted<f64>| Wetted { added_volume: panels.leverage.applied(&sum.added_volume, center_of_gravity), ..sum };
        let (plain, mut most) = (finished(plain.wetted()), 1e-2_f64);
        plain.map(&mut |entry| most = most.max(entry.abs()));
        for mut other in [finished(wetted(panels, &passage, None)), hull.cuboid.unwrap().wetted(&passage)] {
            other.zip(&plain, &mut |other, plain| assert!((*other - plain).abs() < 1e-4 * most, "{other} for {plain}"));
        }
    }
}
