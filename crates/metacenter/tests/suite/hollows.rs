//! Open boats and sealed voids.

use crate::rest::at_ratio;
use crate::righting::curve;
use crate::support::*;
use crate::world::*;
use metacenter::{
    Dimension, Embed, Error, Fluid, Outcome, Resistance, Shape, Trim, Water, Wave, planar, solid,
};
use proptest::prelude::*;

const WATER: Fluid = Fluid::FRESH_WATER;

/// 2 × 1 and 0.5 high on y = 0, with no lid.
pub fn open_box(wall: f64) -> Mesh {
    let rings = [(0.0, 0.0), (0.0, 0.5), (wall, 0.5), (wall, wall)];
    let corners = [(1.0, 1.0), (1.0, -1.0), (-1.0, -1.0), (-1.0, 1.0)];
    let vertices = rings
        .iter()
        .flat_map(|&(inset, y)| corners.map(|(x, z)| [x * (1.0 - inset), y, z * (0.5 - inset)]))
        .collect();
    let at = |ring: u32, corner: u32| 4 * ring + corner % 4;
    let quad = |i: u32, j: u32| {
        [[at(i, j), at(i, j + 1), at(i + 1, j + 1)], [at(i, j), at(i + 1, j + 1), at(i + 1, j)]]
    };
    (
        vertices,
        (0..12)
            .flat_map(|face| quad(face / 4, face % 4))
            .chain([[0, 2, 1], [0, 3, 2], [12, 13, 14], [12, 14, 15]])
            .collect(),
    )
}

fn steel_box() -> solid::Body {
    at_ratio(Ok(from_mesh(&open_box(0.005))), 7.85)
}

/// For a wall-sided hull 1 m wide with 5 mm walls. The wedge over the gunwale displaces nothing, hence the last term.
fn flooding_angle(freeboard: f64) -> f64 {
    (freeboard / (0.495 + 0.5 * 0.005 * 0.005)).atan()
}

pub fn u_shape(wall: f64) -> planar::Shape {
    let (outer, inner) = (0.5, 0.5 - wall);
    Shape::polygon(&[
        [-outer, 0.0],
        [outer, 0.0],
        [outer, 0.5],
        [inner, 0.5],
        [inner, wall],
        [-inner, wall],
        [-inner, 0.5],
        [-outer, 0.5],
    ])
    .unwrap()
}

#[test]
fn steel_box_floats_dry_and_sinks_flooded() {
    for body in [steel_box(), at_ratio(Ok(from_mesh(&subdivided(&subdivided(&open_box(0.005))))), 7.85)] {
        let rest = body.rest_in(WATER).unwrap();
        near(body.mass(), 194.684, 5e-4);
        near_all([rest.draft.unwrap(), rest.freeboard.unwrap()], [0.097342, 0.402658], 5e-7);
        near(body.spare_load_in(WATER).unwrap(), 1000.0 - body.mass(), 1e-3);
        near(body.shape().hollows()[0].volume, 1.99 * 0.99 * 0.495, 1e-12);
        near(upright(body.shape(), 0.25).wetted_area, 3.5, 1e-12);
        assert_eq!(at_ratio(Ok(body.shape().flooded()), 7.85).outcome_in(WATER), Outcome::Sinks);
        assert!(
            matches!(&body.all_rests_in(WATER).unwrap()[..], [only] if only.tilt == 0.0 && !only.swamped)
        );
    }
}

#[test]
fn steel_box_takes_water_when_the_inner_edge_of_its_rim_goes_under() {
    let found = curve(&steel_box(), [-55, -50, 50, 55], Trim::Free);
    near(found.downflooding_angle.unwrap().to_degrees(), 52.81, 0.005);
    assert_eq!(
        found.points.iter().map(|point| point.past_downflooding).collect::<Vec<_>>(),
        [true, false, false, true]
    );
}

#[test]
fn downflooding_angle_ends_the_area_in_the_criteria() {
    let laden = steel_box().with_point_mass(505.0, [0.0, 0.1, 0.0]).unwrap();
    let flooding = flooding_angle(0.5 - laden.mass() / 2000.0);
    let area = laden.righting_curve_in(WATER, &[flooding], Trim::Free).unwrap().points[0].area;
    let criteria = laden.imo_criteria_in(WATER, Trim::Free).unwrap();
    near_all([criteria[1].actual, criteria[2].actual], [area, 0.0], 1e-8);
}

#[test]
fn overloaded_boat_sinks_if_steel_and_is_awash_if_wood() {
    let listing = steel_box().with_point_mass(600.0, [0.0, 0.3, 0.4]).unwrap();
    assert!(matches!(listing.rest_in(WATER), Err(Error::Sinks { swamped: true, .. })));
    let top_heavy =
        at_ratio(Ok(from_mesh(&open_box(0.05))), 0.5).with_center_of_gravity([0.0, 2.0, 0.0]).unwrap();
    let rest = top_heavy.rest_in(WATER).unwrap();
    assert!(rest.swamped && rest.freeboard.is_none() && (rest.submerged_fraction - 0.5).abs() < 1e-9);
}

#[test]
fn sealed_ball_displaces_its_outside_and_weighs_its_shell() {
    let [outer, mut inner] = [1.0, 0.98].map(|radius| Shape::sphere(radius).unwrap().to_mesh());
    let whole = from_mesh(&outer).volume();
    inner.1.iter_mut().for_each(|face| face.swap(0, 1));
    let ball = from_mesh(&joined(&outer, &inner)).flooded();
    near_all(
        [ball.volume(), upright(&ball, 0.0).volume, upright(&ball, 2.0).volume],
        [whole * (1.0 - 0.98f64.powi(3)), 0.5 * whole, whole],
        1e-10,
    );
    let ring = Shape::polygon_with_holes(
        &[[0.0, 0.0], [3.0, 0.0], [3.0, 3.0], [0.0, 3.0]],
        &[[[1.0, 1.0], [2.0, 1.0], [2.0, 2.0], [1.0, 2.0]]],
    )
    .unwrap();
    near_all([ring.volume(), upright(&ring, 4.0).volume], [8.0, 9.0], 1e-12);
}

#[test]
fn each_hull_of_a_catamaran_floods_on_its_own_and_cargo_is_not_counted_twice() {
    let boat = from_mesh(&open_box(0.005));
    let pair = Shape::compound(&[boat.clone(), boat.translated([0.0, 0.2, 3.0]).unwrap()]).unwrap();
    near(upright(&pair, 0.6).volume, boat.volume() + 0.8, 1e-12);
    let laden = from_mesh(&joined(&open_box(0.005), &cuboid([0.2; 3], [0.3, 0.11, 0.0]).to_mesh()));
    near(upright(&laden, 0.3).volume, 0.6, 1e-12);
}

#[test]
fn u_outline_follows_the_same_rules() {
    let body = at_ratio(Ok(u_shape(0.005)), 7.85).with_point_mass(200.0, [0.0, 0.1]).unwrap();
    let draft = body.mass() / 1000.0;
    near(body.rest_in(WATER).unwrap().draft.unwrap(), draft, 1e-12);
    near(curve(&body, [0], Trim::Free).downflooding_angle.unwrap(), flooding_angle(0.5 - draft), 1e-7);
    near(upright(&body.shape().flooded(), 0.25).volume, 0.005 + 0.01 * 0.245, 1e-12);
}

#[test]
fn simulated_steel_box_floats_at_its_draft_and_sinks_once_heeled_past_its_rim() {
    let mut world = World::new(Ok(steel_box().shape().clone()), 7850.0, 0.0);
    world.run(20.0);
    near_all([world.state.position[1], world.floater.water_aboard()], [-0.097342, 0.0], 1e-5);
    let mut last = 0.0;
    for tick in 0..2400 {
        if tick < 600 {
            (world.state.rotation, world.state.angular_velocity) =
                (about([1.0, 0.0, 0.0], (0.2 * f64::from(tick)).min(62.0)), [0.0; 3]);
        }
        world.step();
        assert!(world.floater.water_aboard() - last < 0.02 && (tick > 200 || last == 0.0), "at step {tick}");
        last = world.floater.water_aboard();
    }
    assert!(world.center().y < -3.0);
    near(last, 1.99 * 0.99 * 0.495, 1e-9);
}

#[test]
fn wooden_boat_ends_awash_and_rises_when_bailed() {
    let mut world = World::new(Ok(from_mesh(&open_box(0.05))), 700.0, -3.0);
    world.run(40.0);
    assert!(
        world.floater.water_aboard() > 0.6 && v(world.state.velocity).length() < 0.01 && world.tilt() < 1.0,
        "{} {} {:?}",
        world.floater.water_aboard(),
        world.tilt(),
        world.state.velocity
    );
    world.floater.set_water_aboard(0.1).unwrap();
    world.run(30.0);
    near(-world.state.position[1], (world.state.mass_properties.mass + 100.0) / 2000.0, 1e-3);
}

#[test]
fn swamped_boat_whose_cabin_drains_into_it_displaces_its_material_alone() {
    let right = [[2.0, 0.0], [2.0, 0.5], [1.9, 0.5], [1.9, 0.3], [0.8, 0.3], [0.8, 1.0]];
    let left = right.iter().rev().map(|&[x, y]| [-x, y]);
    let shape = Shape::polygon(&right.into_iter().chain([[0.0, 1.1]]).chain(left).collect::<Vec<_>>());
    let wells = shape.as_ref().unwrap().hollows();
    near_all([wells[0].center[0].abs(), wells[0].center[1], wells[0].volume], [1.35, 0.4, 0.22], 1e-12);

    // Of its 2.44 m², the slab, the walls and 0.6 m of the cabin make 2.2.
    let mut world = World::new(shape, 1000.0 * 2.2 / 2.44, -1.0).resisting(Resistance::linear(2.0));
    world.floater.set_water_aboard(1.0).unwrap();
    world.run(60.0);
    near_all([world.state.position[1], world.tilt()], [-0.9, 0.0], 1e-5);
}

#[test]
fn waves_come_over_a_low_rim_only() {
    let shipped = |amplitude: f64| {
        let mut world = World::new(Ok(u_shape(0.028)), 7850.0, -0.43);
        world.water = Water::default().with_waves(&[Wave::new(amplitude, 1.5).unwrap()]).unwrap();
        world.run(5.0);
        world.floater.water_aboard()
    };
    assert!(shipped(0.005) == 0.0 && shipped(0.15) > 0.01);
}

/// Flooding only ever lets the boat fall, so nothing moves faster than a fall from the start would make it.
fn stays_calm<D: Dimension>(shape: Shape<D>, density: f64, rate: f64, turn: [f64; 4]) {
    let mut world = World::new(Ok(shape), density, 1.5);
    (world.dt, world.substeps, world.state.rotation) = (1.0 / rate, 4, Embed::from_3d(turn));
    let top = world.center().y;
    for _ in 0..(6.0 * rate) as u32 {
        world.step();
        let (speed, fallen) = (v(world.state.velocity).length(), top - world.center().y);
        assert!(fallen > 0.0 && speed * speed <= 2.0 * 9.81 * fallen + 1e-9, "{speed} m/s after {fallen} m");
    }
}

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn boats_that_flood_gain_no_energy(power in 0.0..4.3, rate in 30.0..240.0, turn in rotation()) {
        stays_calm(from_mesh(&open_box(0.02)), 10f64.powf(power), rate, turn);
        stays_calm(u_shape(0.02), 10f64.powf(power), rate, turn);
    }
}
