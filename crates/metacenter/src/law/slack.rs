//! A liquid in a closed compartment, as a weight that runs to the low side: theory.md, equation 30.

use super::flooding::{Floodwater, Pour};
use crate::shape::liquid::Held;

/// Adds it to what the body carries. Nothing is remembered between steps.
pub(crate) fn add_liquid(liquid: &Held, pour: &Pour, aboard: &mut Floodwater) {
    let cut = liquid.level(pour.up, None, 1e-4).1;
    if cut.volume > 0.0 {
        let center = liquid.space.centroid(&cut.moved(-liquid.offset)) + liquid.offset;
        aboard.carry(liquid.volume * liquid.density, center, liquid.space.bulk.covariance(), pour);
    }
}

#[test]
fn a_slack_box_heels_its_body_as_the_wall_sided_formula_says() {
    use glam::DVec3;
    let (tank, heel) = (crate::Shape::cuboid([3.0, 2.0, 4.0]).unwrap(), 0.3_f64);
    let liquid = crate::Liquid::new(tank.clone(), 0.5, 800.0).unwrap().held_in(&tank).unwrap();
    let up = DVec3::new(0.0, heel.cos(), -heel.sin());
    let pour = Pour { up, center_of_gravity: DVec3::NEG_Y * 0.5, gravity: 10.0, density: 1e3, dt: 0.01 };
    let mut aboard = Floodwater::default();
    add_liquid(&liquid, &pour, &mut aboard);
    let moment = 800.0 * 10.0 * (3.0 * 64.0 / 12.0) * heel.sin() * (1.0 + 0.5 * heel.tan().powi(2));
    assert!((aboard.weight.angular.x / moment - 1.0).abs() < 1e-9);
}
