//! Shapes and crowds as bytes.

use crate::support::{near, planar_shape, prism, seeded, solid_shape};
use metacenter::solid::{BodyState, Crowd, Floater, Liquid, Model, Probes, Shape};
use metacenter::{Fittings, Line, Motions, Plane, SeaState, Step, Thruster, Water, planar};
use proptest::prelude::*;

fn open_box() -> Shape {
    let rim = [[-2.0, 0.5, -1.0], [2.0, 0.5, -1.0], [2.0, 0.5, 1.0], [-2.0, 0.5, 1.0]];
    let (vertices, triangles) = Shape::cuboid([4.0, 1.0, 2.0]).unwrap().to_mesh();
    Shape::mesh(&vertices, &triangles).unwrap().with_rim(&rim).unwrap()
}

proptest! {
    #![proptest_config(seeded(48))]
    #[test]
    fn a_loaded_shape_gives_the_same_bits(solid in solid_shape(), flat in planar_shape()) {
        let (loaded, plane) = (Shape::from_bytes(&solid.to_bytes()).unwrap(), Plane::new([0.2, 1.0, 0.1], 0.05).unwrap());
        prop_assert_eq!(format!("{:?}", loaded.immerse(&plane)), format!("{:?}", solid.immerse(&plane)));
        prop_assert_eq!(loaded.to_bytes(), solid.to_bytes());
        prop_assert_eq!(planar::Shape::from_bytes(&flat.to_bytes()).unwrap().hollows(), flat.hollows());
    }
}

#[test]
fn bad_bytes_are_refused_with_the_cause() {
    let (bytes, refusal) =
        (open_box().to_bytes(), |bytes: &[u8]| Shape::from_bytes(bytes).unwrap_err().to_string());
    for at in 12..bytes.len() {
        let mut flipped = bytes.clone();
        flipped[at] ^= 0x80;
        assert!(refusal(&flipped).contains("damaged") && refusal(&bytes[..at]).contains("cut short"));
    }
    assert!(refusal(&[&bytes[..8], &[2], &bytes[9..]].concat()).contains("later release"));
    assert!(refusal(&Crowd::new().snapshot()).contains("not a saved shape"));
    assert!(planar::Shape::from_bytes(&bytes).unwrap_err().to_string().contains("is 3D"));
    let other = planar::Crowd::new().restore(&Crowd::new().snapshot());
    assert!(other.unwrap_err().to_string().contains("other dimension"));
}

/// A body of each kind that keeps something of its own, and a place that is vacant.
fn fleet() -> Crowd {
    let (cube, mut crowd) = (Shape::cuboid([1.0, 0.4, 1.0]).unwrap(), Crowd::new());
    let floater = |shape: &Shape| Floater::new(shape.clone()).unwrap();
    let (mut flooded, mut fittings) = (floater(&open_box()), Fittings::default());
    flooded.set_water_aboard(1.5).unwrap();
    fittings.thrusters.push(Thruster::new([-3.0, -0.1, 0.0], [1.0, 0.0, 0.0], 3000.0, 0.3));
    let fuel = Liquid::new(Shape::cuboid([0.5, 0.2, 0.5]).unwrap(), 0.5, 800.0).unwrap();
    for (floater, density) in [
        (floater(&cube), 650.0),
        (floater(&cube), 500.0),
        (floater(&Shape::sphere(0.4).unwrap().translated([0.1, 0.2, 0.3]).unwrap()), 333.3),
        (flooded, 200.0),
        (floater(&prism(6.0, 1.5, 15.0)).with_fittings(fittings).unwrap(), 200.0),
        (floater(&cube).with_liquids(&[fuel]).unwrap(), 400.0),
        (floater(&cube).with_model(Model::Probes(Probes::automatic(&cube, 2).unwrap())), 400.0),
    ] {
        let state = BodyState::new(floater.shape().mass_properties(density).unwrap());
        crowd.add(floater, &state).unwrap();
    }
    let mut line = Line::new([0.0; 3], [0.0; 3], 19.0, 1e4);
    line.to_body = Some(2);
    crowd.add_line(0, line).unwrap();
    crowd.remove(1);
    crowd
}

/// Every force of these steps, with the bodies on set courses.
fn run(crowd: &mut Crowd, ticks: std::ops::Range<u16>) -> Vec<f32> {
    let (water, mut all) = (Water::default().with_sea(SeaState::new(0.3, 4.0).unwrap()).unwrap(), Vec::new());
    for time in ticks.map(|tick| f32::from(tick) / 60.0) {
        let each =
            |row: &dyn Fn(f32) -> [f32; 3]| (0..7_u8).flat_map(|body| row(body.into())).collect::<Vec<_>>();
        let positions = each(&|body| [6.0 * time, 0.1 * time.sin() - 0.1, 10.0 * body]);
        let (velocities, rotations) =
            (each(&|_| [6.0, 0.1 * time.cos(), 0.0]), [0.0, 0.0, 0.0, 1.0].repeat(7));
        let motions = Motions::new(&positions, &rotations, &velocities, &[0.0; 21]);
        crowd.step(&water, &motions, Step::new(time.into(), 1.0 / 60.0).unwrap()).unwrap();
        assert_eq!(crowd.failures(), []);
        all.extend(crowd.forces().iter().chain(crowd.torques()));
    }
    all
}

#[test]
fn a_restored_crowd_repeats_its_steps_bit_for_bit() {
    let mut crowd = fleet();
    run(&mut crowd, 0..30);
    let snapshot = crowd.snapshot();
    let expected = run(&mut crowd, 30..60);
    for mut restored in [crowd, Crowd::new()] {
        restored.restore(&snapshot).unwrap();
        assert_eq!(restored.snapshot(), snapshot);
        assert!(run(&mut restored, 30..60) == expected);
    }
}

#[test]
fn the_stored_shape_and_crowd_of_version_1_open_whole() {
    let boat = Shape::from_bytes(include_bytes!("../stored/open-box-1.shape")).unwrap();
    near(boat.hollows()[0].volume, 8.0, 1e-9);
    assert!(boat.hollows()[0].is_inside_skin);
    let mut crowd = Crowd::new();
    crowd.restore(include_bytes!("../stored/fleet-1.snapshot")).unwrap();
    assert!(crowd.shape(1).is_none());
    near(crowd.configuration(0).unwrap().mass_properties.mass, 260.0, 1e-9);
    near(crowd.floater(3).unwrap().water_aboard(), 1.5, 1e-12);
    assert_eq!(
        (crowd.fittings(4).unwrap().thrusters[0].thrust, crowd.fittings(0).unwrap().lines[0].to_body),
        (3000.0, Some(2))
    );
    assert!(run(&mut crowd, 0..5) == run(&mut fleet(), 0..5));
}

#[test]
fn the_water_aboard_lies_level_at_the_height_of_its_volume() {
    let mut boat = Floater::new(open_box()).unwrap();
    boat.set_water_aboard(2.0).unwrap();
    let surfaces = boat.waterlines_aboard([0.0, 1.0, 0.0]).unwrap();
    let length = |[from, to]: &[[f64; 3]; 2]| (from[0] - to[0]).hypot(from[2] - to[2]);
    near(surfaces[0].iter().map(length).sum(), 12.0, 1e-9);
    surfaces[0].as_flattened().iter().for_each(|point| near(point[1], -0.25, 1e-6));
}
