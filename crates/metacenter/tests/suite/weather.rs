use crate::support::near;
use metacenter::{HeightField, SeaState, Water, Wave};

fn sea(height: f64, period: f64) -> Water {
    Water::default().with_sea(SeaState::new(height, period).unwrap()).unwrap()
}

fn height(water: &Water, x: f64, time: f64) -> f64 {
    water.sample([x, 0.0, 0.3 * x], time).unwrap().unwrap().height
}

#[test]
fn a_change_of_weather_never_moves_the_surface_faster_than_its_waves_do() {
    let steep =
        |phase| Wave::new(0.9, 6.0).and_then(|wave| wave.with_steepness(1.0)?.with_phase(phase)).unwrap();
    let sharp = |wave: Wave| Water::default().with_waves(&[wave]).unwrap();
    for (from, to) in [
        (sea(1.0, 4.0), sea(1.0, 4.01)),
        (sea(1.0, 4.0), sea(1.0, 4.0).with_current([0.05, 0.0, 0.0]).unwrap()),
        (Water::default(), sea(2.0, 7.0).with_level(0.5).unwrap().with_depth(9.0).unwrap()),
        (sharp(steep(0.0)), sharp(steep(3.0).with_direction(0.1).unwrap())),
    ] {
        let blend = from.blend_to(to.clone(), 600.0, 10.0).unwrap();
        // No particle rises faster than Σ A·ω. A sharp crest passes a fixed place a few times as fast.
        let rise = |water: &Water| {
            water.waves().iter().map(|wave| wave.amplitude() * water.angular_frequency(wave)).sum::<f64>()
        };
        for time in (0..1200).map(|tick| 599.0 + 0.01 * f64::from(tick)) {
            let change = height(&blend, 700.0, time + 0.001) - height(&blend, 700.0, time);
            assert!(change.abs() < 0.003 * (rise(&from) + rise(&to)), "{change} m at {time} s");
        }
        for (time, same) in [(600.0, &from), (600.0 + 1e-7, &from), (610.0 - 1e-7, &to), (610.0, &to)] {
            near(height(&blend, 700.0, time), height(same, 700.0, time), 1e-8);
        }
    }
}

#[test]
fn the_sea_keeps_its_height_half_way_through_a_blend() {
    let variance =
        |water: &Water| water.waves_at(605.0).iter().map(|wave| 0.5 * wave.amplitude().powi(2)).sum::<f64>();
    for to in [sea(2.0, 4.01), sea(2.0, 4.0).with_current([1.0, 0.0, 0.0]).unwrap()] {
        near(4.0 * variance(&sea(2.0, 4.0).blend_to(to, 600.0, 10.0).unwrap()).sqrt(), 2.0, 1e-9);
    }
}

#[test]
fn a_blend_can_be_cut_short_by_another_again_and_again() {
    let mut water = sea(1.0, 4.0);
    for (turn, time) in (1..40).map(|turn| (f64::from(turn), 0.05 * f64::from(turn))) {
        let next = water.blend_to(sea(1.0, 4.0 + 0.1 * turn), time, 20.0).unwrap();
        near(height(&next, 3.0, time + 1e-6), height(&water, 3.0, time + 1e-6), 1e-3);
        water = next;
    }
    let field = Water::default().with_height_field(HeightField::new(|_, _| 0.0));
    assert!(water.blend_to(field, 0.0, 1.0).unwrap_err().to_string().contains("height field"));
}

#[test]
fn heights_are_those_of_samples() {
    let pool = Water::default().with_level(5.0).unwrap();
    let water = sea(1.0, 5.0).with_current([0.4, 0.0, 0.1]).unwrap().with_ramp(9.0).unwrap();
    let water = water.with_pool([0.0, -9.0, -9.0], [4.0, 9.0, 9.0], pool).unwrap();
    let points: Vec<_> = (-20..20).map(|x| [f64::from(x), 0.0, 0.3 * f64::from(x)]).collect();
    for (point, found) in points.iter().zip(water.heights(&points, 7.0).unwrap()) {
        near(found, height(&water, point[0], 7.0), 1e-12);
    }
    assert_eq!(Water::pools_only().heights(&[[0.0; 2]], 0.0).unwrap(), [f64::NEG_INFINITY]);
}
