//! Laws that hold for every shape and every plane.

use crate::support::*;
use glam::{DQuat, DVec3};
use metacenter::{Dimension, Embed, Immersion, Plane, Shape};
use proptest::prelude::*;

fn cut<D: Dimension>(shape: &Shape<D>, up: DVec3, level: f64) -> Immersion<D> {
    shape.immerse(&Plane::new(Embed::from_3d(up.to_array()), level).unwrap())
}

fn moment<D: Dimension>(immersion: &Immersion<D>) -> DVec3 {
    DVec3::from_array(immersion.center_of_buoyancy.unwrap_or_default().to_3d()) * immersion.volume
}

fn above_and_below_make_the_whole<D: Dimension>(shape: &Shape<D>, up: DVec3, level: f64) {
    let (below, above) = (cut(shape, up, level), cut(shape, -up, -level));
    near(below.volume + above.volume, shape.volume(), 1e-12);
    near(below.wetted_area + above.wetted_area, shape.surface_area(), 1e-6 * shape.surface_area());
    near(below.waterplane_area, above.waterplane_area, 1e-12);
    let whole = DVec3::from_array(shape.centroid().to_3d()) * shape.volume();
    near_all((moment(&below) + moment(&above)).to_array(), whole.to_array(), 1e-12);
}

/// Raising the plane adds a slab at the waterplane, and tilting it about its centroid moves a wedge.
fn the_waterplane_gives_the_derivatives<D: Dimension>(shape: &Shape<D>, up: DVec3, level: f64) {
    const STEP: f64 = 1e-6;
    let (at, higher, lower) =
        (cut(shape, up, level), cut(shape, up, level + STEP), cut(shape, up, level - STEP));
    near((higher.volume - lower.volume) / (2.0 * STEP), at.waterplane_area, 1e-7);
    let Some(centroid) = at.center_of_flotation.map(|point| DVec3::from_array(point.to_3d())) else { return };
    near_all(
        ((moment(&higher) - moment(&lower)) / (2.0 * STEP)).to_array(),
        (centroid * at.waterplane_area).to_array(),
        1e-7,
    );
    let toward = up.cross(DVec3::Z).normalize();
    let tilted = |by: f64| (up - toward * by).normalize();
    let [one_way, other_way] =
        [STEP, -STEP].map(|by| moment(&cut(shape, tilted(by), tilted(by).dot(centroid))));
    let expected = DVec3::AXES
        .map(|axis| at.waterplane_moment(Embed::from_3d(axis.to_array()), Embed::from_3d(toward.to_array())));
    near_all(((one_way - other_way) / (2.0 * STEP)).to_array(), expected, 1e-7);
}

fn sky() -> impl Strategy<Value = DVec3> {
    rotation().prop_map(|turn| DQuat::from_array(turn) * DVec3::Y)
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn solids_obey_both_laws(shape in solid_shape(), up in sky(), level in -0.8..0.8) {
        above_and_below_make_the_whole(&shape, up, level);
        the_waterplane_gives_the_derivatives(&shape, up, level);
    }

    #[test]
    fn planar_shapes_obey_both_laws(shape in planar_shape(), angle in -3.2..3.2f64, level in -0.8..0.8) {
        let up = DVec3::new(angle.sin(), angle.cos(), 0.0);
        above_and_below_make_the_whole(&shape, up, level);
        the_waterplane_gives_the_derivatives(&shape, up, level);
    }

    #[test]
    fn moving_and_scaling_change_only_what_they_should(
        shape in solid_shape(), up in sky(), level in -0.8..0.8, turn in rotation(), power in -3.0..2.5, mirror in any::<bool>(),
    ) {
        let scale = 10f64.powf(power) * if mirror { -1.0 } else { 1.0 };
        let offset = DVec3::new(300.0, -200.0, 100.0) * scale;
        let moved = shape.scaled([scale; 3]).unwrap().rotated(turn).unwrap().translated(offset.to_array()).unwrap();
        let moved_up = DQuat::from_array(turn) * up * scale.signum();
        let (before, after) = (cut(&shape, up, level), cut(&moved, moved_up, level * scale.abs() + moved_up.dot(offset)));
        near(after.volume / scale.abs().powi(3), before.volume, 1e-11);
        near(after.wetted_area / scale.powi(2), before.wetted_area, 1e-9);
        let back = DQuat::from_array(turn).inverse() * (moment(&after) - offset * after.volume) / (scale * scale.abs().powi(3));
        near_all(back.to_array(), moment(&before).to_array(), 1e-10);
    }

    #[test]
    fn subdividing_changes_nothing(size in [0.3..1.5, 0.3..1.5, 0.3..1.5], turn in rotation(), up in sky(), level in -0.8..0.8) {
        let sheared = Shape::cuboid([1.0; 3]).unwrap().rotated(turn).unwrap().scaled(size).unwrap();
        let [coarse, fine] = [from_mesh(&subdivided(&subdivided(&sheared.to_mesh()))), sheared].map(|shape| cut(&shape, up, level));
        near_all([coarse.volume, coarse.wetted_area, coarse.waterplane_area], [fine.volume, fine.wetted_area, fine.waterplane_area], 1e-12);
        near_all(moment(&coarse).to_array(), moment(&fine).to_array(), 1e-12);
    }
}
