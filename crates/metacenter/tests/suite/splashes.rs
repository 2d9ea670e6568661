use crate::support::{near, near_all};
use metacenter::solid::{BodyState, Crowd, Floater, Shape};
use metacenter::{Motions, Splash, Step, Water};

/// The splashes of a 10 m barge of 5 t that is held to a course: its height, and its pitch with the bow up.
fn splashes_of(course: impl Fn(f32) -> [f32; 2], ticks: u16) -> Vec<Splash<usize>> {
    let (shape, mut crowd, mut found) = (Shape::cuboid([10.0, 2.0, 2.0]).unwrap(), Crowd::new(), Vec::new());
    crowd
        .add(Floater::new(shape.clone()).unwrap(), &BodyState::new(shape.mass_properties(125.0).unwrap()))
        .unwrap();
    for time in (0..ticks).map(|tick| f32::from(tick) / 100.0) {
        let ([height, pitch], [later, pitched]) = (course(time), course(time + 0.01));
        let (position, rotation) = ([7.0, height, 3.0], [0.0, 0.0, (0.5 * pitch).sin(), (0.5 * pitch).cos()]);
        let (velocity, spin) = ([0.0, 100.0 * (later - height), 0.0], [0.0, 0.0, 100.0 * (pitched - pitch)]);
        let (motions, step) =
            (Motions::new(&position, &rotation, &velocity, &spin), Step::new(time.into(), 0.01).unwrap());
        crowd.step(&Water::default(), &motions, step).unwrap();
        crowd.find_splashes(&Water::default(), &motions, step, &mut found).unwrap();
    }
    found
}

#[test]
fn a_fall_makes_one_splash_under_the_lowest_part() {
    let [splash] = splashes_of(|time| [3.0 - 4.0 * time, 0.1], 70)[..] else { panic!("not one splash") };
    assert!(!splash.is_slam);
    near(splash.speed, 4.0, 1e-3);
    // The stern's edge is 1.494 m below the middle, and 4.875 m behind it.
    near(splash.time, (3.0 - 1.494) / 4.0, 0.011);
    near(splash.point[0], 7.0 - 4.875, 0.5);
    near_all(&splash.point[1..], [0.0, 3.0], 1e-6);
}

#[test]
fn a_bow_that_comes_down_fast_slams_and_one_that_comes_down_gently_does_not() {
    let pitching = |rate: f32| move |time: f32| [0.75, 0.1 - rate * (time - 0.1).max(0.0)];
    let [slam] = splashes_of(pitching(1.0), 28)[..] else { panic!("not one slam") };
    assert!(slam.is_slam && slam.point[0] > 7.0);
    near(slam.speed, slam.point[0] - 7.0, 0.15);
    assert_eq!(splashes_of(pitching(0.05), 400), []);
}
