//! Solved bodies in motion, against measurements, reference tables and the solver's own responses.

#[allow(dead_code, reason = "the library's own tests use the rest")]
#[path = "../../../metacenter/tests/suite/world.rs"]
mod world;

use glam::{DQuat, DVec2, DVec3};
use metacenter::{
    Body, BodyState, Dimension, Embed, Floater, Fluid, Planar, SeaState, Shape, Slot, Solid, Step, Water,
    Wave, WaveModel,
};
use metacenter_rapier::Tank;
use metacenter_seakeeping::{Solver, SolverOptions};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use std::f64::consts::{PI, TAU};
use std::path::Path;
use std::sync::LazyLock;
use world::{World, v};

/// A body, with what was solved for it.
struct Solved<D: Dimension> {
    body: Body<D>,
    water: Water,
    solver: Solver<D>,
    model: WaveModel,
}

impl<D: Dimension> Solved<D> {
    fn new(body: Body<D>, water: Water, panels: Option<usize>) -> Self {
        let mut options = SolverOptions::default();
        options.panels = panels;
        let solver = Solver::new(&body, &water, options).unwrap();
        Self { model: solver.wave_model().unwrap(), body, water, solver }
    }

    fn floater(&self) -> Floater<D> {
        let floater = Floater::new(self.body.shape().clone()).unwrap();
        floater.with_wave_model(&self.model, &self.body, self.water.fluid()).unwrap()
    }

    /// At its rest.
    fn world(&self) -> World<D> {
        let mut world = World::new(Ok(self.body.shape().clone()), 1.0, 0.0);
        (world.floater, world.water) = (self.floater(), self.water.clone());
        let surface = self.solver.rest().surface.unwrap();
        world.state = BodyState::new(self.body.mass_properties());
        world.state.rotation = Embed::from_3d(DQuat::from_rotation_arc(v(surface.up()), DVec3::Y).to_array());
        world.state.position = Embed::from_3d([0.0, -surface.waterline(), 0.0]);
        world
    }
}

static BARGE: LazyLock<Solved<Solid>> = LazyLock::new(|| {
    Solved::new(
        Body::with_mass(Shape::cuboid([4.0, 1.0, 2.0]).unwrap(), 4000.0).unwrap(),
        Water::default(),
        None,
    )
});

fn section() -> Body<Planar> {
    Body::with_density(Shape::rectangle([2.0, 1.0]).unwrap(), 500.0).unwrap()
}

static SECTION: LazyLock<Solved<Planar>> = LazyLock::new(|| Solved::new(section(), Water::default(), None));

/// The titles of a file in `measured`, and its rows.
fn measured(name: &str) -> (Vec<String>, Vec<Vec<f64>>) {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("../..");
    let shared = root.join(std::env::var_os("METACENTER_SHARED").unwrap_or_else(|| "../shared".into()));
    let text = std::fs::read_to_string(shared.join("measured").join(name)).unwrap();
    let mut rows = text.lines().map(|line| line.split(','));
    let titles = rows.next().unwrap().map(str::to_owned).collect();
    (titles, rows.map(|cells| cells.map(|cell| cell.parse().unwrap()).collect()).collect())
}

#[track_caller]
fn at_most(error: f64, allowed: f64, what: impl std::fmt::Debug) {
    assert!(error <= allowed, "{what:?} is off by {error}, and may be by {allowed}");
}

#[test]
#[ignore = "needs the measurements in METACENTER_SHARED"]
fn a_dropped_sphere_moves_as_it_was_measured() {
    let ball = Body::with_mass(Shape::sphere(0.15).unwrap(), 7.056).unwrap();
    let water = Water::new(Fluid::new(998.2).unwrap()).with_gravity(9.82).unwrap();
    let solved = Solved::new(ball.with_center_of_gravity([0.0, -0.0348, 0.0]).unwrap(), water, None);
    for (name, drop, allowed) in
        [("sphere_decay_30mm_full.csv", 0.03, 0.035), ("sphere_decay_150mm_full.csv", 0.15, 0.08)]
    {
        let mut world = solved.world();
        (world.state.position[1], world.dt, world.substeps) = (drop, 1e-3, 4);
        let mut worst = 0.0_f64;
        for row in measured(name).1 {
            while world.time < row[0] * 0.7561 - 0.5 * world.dt {
                world.step();
            }
            worst = worst.max((world.state.position[1] / drop - row[1]).abs());
        }
        at_most(worst, allowed, name);
    }
}

/// The motion in each mode, as a complex number whose angle is its lag, in a regular wave that has been ramped up.
/// Unless it `is_free`, the body can only heave.
fn response<D: Dimension>(
    solved: &Solved<D>,
    period: f64,
    heading: f64,
    amplitude: f64,
    is_free: bool,
) -> [DVec2; 6] {
    const STEPS: u32 = 120;
    let mut world = solved.world();
    let forward =
        (world.rotation() * DVec3::from(solved.body.shape().forward().to_array())).with_y(0.0).normalize();
    let (axes, travel) =
        ([forward, DVec3::Y.cross(forward), DVec3::Y], DQuat::from_rotation_y(heading) * forward);
    let (frequency, number) = (TAU / period, (TAU / period).powi(2) / 9.81);
    let wave = Wave::new(amplitude, TAU / number).unwrap().with_direction(travel.z.atan2(travel.x)).unwrap();
    let wave = wave.with_phase(-number * travel.dot(world.center())).unwrap();
    (world.water, world.dt) = (
        world.water.with_waves(&[wave]).unwrap().with_ramp(8.0 * period).unwrap(),
        period / f64::from(STEPS),
    );
    (world.state.locked_translation, world.state.locked_rotation) =
        ([!is_free, false, !is_free], [!is_free; 3]);

    // From velocities, which a slow drift hardly changes. Each is that in the middle of the last step.
    let mut motions = [DVec2::ZERO; 6];
    for step in 0..24 * STEPS {
        let forces = world.floater.step(&world.water, &world.state, Step::new(world.time, world.dt).unwrap());
        let mut total = forces.unwrap().total;
        if !is_free {
            (total.force, total.torque) = (Embed::from_3d([0.0, v(total.force).y, 0.0]), Default::default());
        }
        world.move_on(total);
        let weight = f64::from(step >= 20 * STEPS) * 2.0 / (f64::from(4 * STEPS) * frequency * amplitude);
        let phase = DVec2::from_angle(frequency * (world.time - 0.5 * world.dt)).perp() * weight;
        for (mode, motion) in motions.iter_mut().enumerate() {
            *motion += phase
                * axes[mode % 3].dot([v(world.state.velocity), v(world.state.angular_velocity)][mode / 3]);
        }
    }
    motions
}

#[test]
#[ignore = "needs the measurements in METACENTER_SHARED"]
fn a_barge_in_ramped_waves_heaves_and_pitches_as_its_table_says() {
    let (titles, rows) = measured("waves_barge.csv");
    for (period, heading, is_free, modes) in [(3.0, 180.0, true, &[3, 5][..]), (2.25, 90.0, false, &[3])] {
        let row = rows.iter().find(|row| row[..2] == [period, heading]).unwrap();
        let cell = |title: String| row[titles.iter().position(|other| *other == title).unwrap()];
        let found = response(&BARGE, period, f64::to_radians(heading), 0.005, is_free);
        for mode in modes {
            let expected =
                DVec2::from_angle(cell(format!("x{mode}_deg")).to_radians()) * cell(format!("x{mode}"));
            at_most(found[mode - 1].distance(expected) / expected.length(), 0.1, (period, mode));
        }
    }
}

/// Each error is a share of that mode's greatest motion at these periods.
fn assert_moves_as_solved<D: Dimension>(solved: &Solved<D>, periods: &[f64], heading: f64, modes: &[usize]) {
    let pairs = solved.solver.coefficients(periods, &[heading]).unwrap().into_iter().map(|at| {
        let expected = solved.solver.motions(&at).unwrap()[0]
            .map(|motion| DVec2::from_angle(motion.phase) * motion.amplitude);
        (response(solved, at.period, heading, 5e-4, true), expected)
    });
    let pairs: Vec<_> = pairs.collect();
    for &mode in modes {
        let peak = pairs.iter().map(|(_, expected)| expected[mode].length()).fold(0.0, f64::max);
        let worst =
            pairs.iter().map(|(found, expected)| found[mode].distance(expected[mode])).fold(0.0, f64::max);
        at_most(worst / peak, 0.05, ("mode", mode + 1, heading.to_degrees(), solved.model.fit_error()));
    }
}

#[test]
fn in_an_oblique_wave_all_six_modes_move_as_the_solver_says() {
    let periods = [1.6, 2.0, 2.45, 3.0, 6.0];
    assert_moves_as_solved(&BARGE, &periods, 2.3, &[0, 1, 2, 3, 4, 5]);
    let listing = BARGE.body.clone().with_center_of_gravity([0.25, -0.1, 0.06]).unwrap();
    assert_moves_as_solved(
        &Solved::new(listing, Water::default(), Some(200)),
        &periods,
        -1.0,
        &[0, 1, 2, 3, 4, 5],
    );
}

#[test]
fn a_section_moves_as_the_solver_says() {
    for heading in [0.5 * PI, 1.5 * PI] {
        assert_moves_as_solved(&SECTION, &[1.5, 2.0, 2.5, 3.0, 6.0], heading, &[1, 2, 3]);
    }
}

#[test]
fn a_barge_that_is_let_go_rolls_at_its_period_and_dies_away() {
    let mut world = BARGE.world();
    world.state.rotation = DQuat::from_rotation_x(5_f64.to_radians()).into();
    let rolls: Vec<f64> = (0..1100).map(|_| (world.step(), world.rotation().to_scaled_axis().x).1).collect();
    let peaks: Vec<usize> =
        (1..rolls.len() - 1).filter(|&at| rolls[at] > rolls[at - 1].max(rolls[at + 1])).collect();
    let (period, decrement) =
        ((peaks[2] - peaks[0]) as f64 * world.dt / 2.0, (rolls[peaks[0]] / rolls[peaks[2]]).ln() / 2.0);
    at_most((period / 2.47 - 1.0).abs(), 0.03, ("the period", period));
    at_most((decrement / TAU - 0.06).abs(), 0.02, ("the damping ratio", decrement / TAU));
}

/// Returns the most energy that it gained, over that of its fall, and its last speed over √(g·size).
fn dropped<D: Dimension>(
    mut world: World<D>,
    height: f64,
    [turn, spin]: [[f64; 3]; 2],
    seconds: f64,
) -> (f64, f64) {
    let in_plane = |vector: [f64; 3]| v(D::Angular::from_3d(vector));
    world.state.rotation = Embed::from_3d(DQuat::from_scaled_axis(in_plane(turn)).to_array());
    (world.state.position, world.state.angular_velocity) =
        (Embed::from_3d([0.0, height, 0.0]), Embed::from_3d(spin));
    let (start, mass, mut most, mut speed) =
        (world.energy(), world.state.mass_properties.mass, f64::MIN, 0.0_f64);
    while world.time < seconds {
        world.step();
        most = most.max(world.energy() - start);
        if world.time > seconds - 2.0 {
            speed = speed.max(v(world.state.velocity).y.abs());
        }
    }
    let [low, high] = world.floater.shape().bounds().map(v);
    (most / (mass * 9.81 * height), speed / (9.81 * low.distance(high)).sqrt())
}

#[test]
fn a_barge_that_is_dropped_tumbling_never_rises_past_its_start_and_settles() {
    for spin in [[2.0, 1.0, 0.5], [-0.5, 0.0, 3.0], [0.0; 3]] {
        let mut tank = Tank::new(Water::default()).unwrap().with_rate(30.0).unwrap();
        let mut state = BARGE.world().state;
        (state.position, state.angular_velocity) = ([0.0, 3.0, 0.0], spin);
        let id = tank.add(BARGE.floater(), &state).unwrap().0;
        for _ in 0..90 * 30 {
            tank.step();
            assert!(tank.state(id).unwrap().position[1] < 3.0);
        }
        let end = tank.state(id).unwrap();
        let tilt = (DQuat::from_array(end.rotation) * DVec3::Y).with_y(0.0).length();
        at_most(end.position[1].abs() + end.velocity[1].abs() + tilt, 1e-3, spin);
    }
}

#[test]
fn a_barge_that_is_loaded_to_1500_kg_per_cubic_metre_sinks_to_the_floor() {
    let mut tank = Tank::new(Water::default()).unwrap().with_rate(30.0).unwrap().with_floor(-6.0).unwrap();
    let heavy = BodyState::new(BARGE.body.shape().mass_properties(1500.0).unwrap());
    let id = tank.add(BARGE.floater(), &heavy).unwrap().0;
    (0..20 * 30).for_each(|_| tank.step());
    at_most((tank.state(id).unwrap().position[1] + 5.5).abs(), 0.01, "its depth");
}

/// Each is solved at its own density, with few panels.
static SOLIDS: LazyLock<[Solved<Solid>; 4]> = LazyLock::new(|| {
    let bodies = [
        (Shape::cuboid([1.0, 0.1, 1.0]), 20.0),
        (Shape::sphere(0.1), 2.0),
        (Shape::cuboid([0.06, 0.02, 0.04]), 900.0),
        (Shape::cone(0.4, 0.3), 300.0),
    ];
    bodies.map(|(shape, density)| {
        Solved::new(Body::with_density(shape.unwrap(), density).unwrap(), Water::default(), Some(80))
    })
});

proptest! {
    #![proptest_config(ProptestConfig { cases: 200, rng_seed: RngSeed::Fixed(7), failure_persistence: None, ..ProptestConfig::default() })]
    #[test]
    fn a_dropped_body_of_any_density_gains_no_energy_and_settles_at_any_rate(
        kind in 0..5_usize,
        decades in prop::option::of(0.0..2.95_f64),
        rate in 0.0..1.0,
        substeps in prop::sample::select(&[1, 4][..]),
        tumbling in prop::option::of([[-2.0..2.0, -2.0..2.0, -2.0..2.0], [-3.0..3.0, -3.0..3.0, -3.0..3.0]]),
    ) {
        fn check<D: Dimension>(solved: &Solved<D>, decades: Option<f64>, rate: f64, substeps: u32, tumbling: [[f64; 3]; 2]) {
            let mut world = solved.world();
            if let Some(decades) = decades {
                world.state.mass_properties = solved.body.shape().mass_properties(10_f64.powf(decades)).unwrap();
            }
            (world.dt, world.substeps) = (0.03_f64.powf(rate * rate) / 30.0, substeps);
            let (gained, speed) = dropped(world, 1.5, tumbling, 30.0);
            assert!(gained <= 0.0 && speed < 0.01, "it gained {gained}, and still moves at {speed}");
        }
        match SOLIDS.get(kind) {
            Some(solved) => check(solved, decades, rate, substeps, tumbling.unwrap_or_default()),
            None => check(&SECTION, decades, rate, substeps, tumbling.unwrap_or_default()),
        }
    }
}

#[test]
fn light_and_small_bodies_ride_the_waves_and_are_not_swept_along() {
    let swell = Wave::new(0.5, 25.0).unwrap().with_steepness(0.8).unwrap().with_direction(2.0).unwrap();
    let sea =
        Water::default().with_sea(SeaState::new(1.0, 5.0).unwrap()).unwrap().with_waves(&[swell]).unwrap();
    let chop = Water::default().with_sea(SeaState::new(0.3, 3.0).unwrap()).unwrap();
    for (solved, (sea, rate)) in SOLIDS
        .iter()
        .flat_map(|solved| [(&sea, 30.0), (&sea, 120.0), (&chop, 60.0)].map(|rate| (solved, rate)))
    {
        let mut world = solved.world();
        (world.water, world.dt) = (sea.clone().with_ramp(5.0).unwrap(), 1.0 / rate);
        let resting = -world.center().y;
        while world.time < 30.0 {
            world.step();
            let here = world.water.sample(world.center().to_array(), world.time).unwrap().unwrap();
            at_most((here.depth - resting).abs(), 0.05, ("its depth", &solved.body, rate));
        }
        // The water itself drifts about a metre in that time.
        at_most(world.center().length(), 5.0, ("its drift", &solved.body, rate));
    }
}

fn at_sea<D: Dimension>(solved: &Solved<D>) -> World<D> {
    let mut world = solved.world();
    world.water =
        world.water.with_sea(SeaState::new(0.3, 3.0).unwrap().with_wave_count(16).unwrap()).unwrap();
    world
}

#[test]
fn a_clone_a_saved_model_and_a_batch_all_give_the_same_bits() {
    let (mut world, mut loaded) = (at_sea(&BARGE), at_sea(&BARGE));
    let model = WaveModel::from_bytes(&BARGE.model.to_bytes()).unwrap();
    loaded.floater = loaded.floater.with_wave_model(&model, &BARGE.body, Fluid::FRESH_WATER).unwrap();
    assert_eq!(world.run(2.0), loaded.run(2.0));

    let (floater, state, time) = (world.floater.clone(), world.state, world.time);
    let mut batch = vec![Slot::new(floater.clone()); 9];
    batch.iter_mut().for_each(|slot| slot.state = Some(state));
    Floater::step_all(&mut batch, &world.water, Step::new(time, world.dt).unwrap());
    assert!(batch.iter().all(|slot| slot.result == Ok(world.forces())));

    let first = world.run(2.0);
    (world.floater, world.state, world.time) = (floater, state, time);
    // A step that fails leaves no trace.
    let mut broken = state;
    broken.velocity[0] = f64::NAN;
    assert!(world.floater.step(&world.water, &broken, Step::new(time, world.dt).unwrap()).is_err());
    assert_eq!(world.run(2.0), first);
}

#[test]
fn a_crowd_and_a_tank_move_a_body_as_a_lone_floater_does() {
    fn check<D: Dimension>(solved: &Solved<D>) {
        let [mut alone, mut crowded] = [at_sea(solved), at_sea(solved).in_a_crowd()];
        let mut tank = Tank::new(alone.water.clone()).unwrap();
        let id = tank.add(solved.floater(), &alone.state).unwrap().0;
        (alone.substeps, crowded.substeps) = (4, 4);
        for _ in 0..720 {
            (_, _, _) = (alone.step(), crowded.step(), tank.step());
        }
        at_most(crowded.center().distance(alone.center()), 1e-4, "a crowd");
        at_most(v(tank.state(id).unwrap().position).distance(v(alone.state.position)), 2e-3, "a tank");
        assert!(
            tank.floater(id).unwrap().wave_model().is_some()
                && v(tank.forces(id).unwrap().wave_damping.force) != DVec3::ZERO
        );

        let (crowd, state, time) = (crowded.crowd.clone(), crowded.state, crowded.time);
        let first = crowded.run(1.0);
        (crowded.crowd, crowded.state, crowded.time) = (crowd, state, time);
        assert_eq!(crowded.run(1.0), first);
    }
    check(&BARGE);
    check(&SECTION);
}

#[test]
fn a_barge_carries_cargo_and_falls_asleep() {
    let mut tank = Tank::new(Water::default()).unwrap().with_rate(60.0).unwrap();
    let id = tank.add(BARGE.floater(), &BARGE.world().state).unwrap().0;
    let cargo = Shape::cuboid([1.0, 0.2, 1.0]).unwrap();
    let mut state = BodyState::new(cargo.mass_properties(4000.0).unwrap());
    state.position[1] = 0.7;
    tank.add(Floater::new(cargo).unwrap(), &state).unwrap();
    (0..60 * 60).for_each(|_| tank.step());
    let end = tank.state(id).unwrap();
    at_most((end.position[1] + 0.1).abs(), 1e-3, "its draft");
    assert_eq!(end.velocity, [0.0; 3]);
}

#[test]
fn a_solved_model_is_refused_at_another_draft_and_serves_another_fluid() {
    let with = |mass: f64, fluid: Fluid| {
        BARGE.floater().with_wave_model(
            &BARGE.model,
            &Body::with_mass(BARGE.body.shape().clone(), mass).unwrap(),
            fluid,
        )
    };
    assert!(with(4200.0, Fluid::FRESH_WATER).unwrap_err().to_string().contains("another draft"));
    assert!(with(4.0 * Fluid::SEA_WATER.density(), Fluid::SEA_WATER).is_ok());
    let other = BARGE.floater().with_wave_model(&SECTION.model, &BARGE.body, Fluid::FRESH_WATER);
    assert!(other.unwrap_err().to_string().contains("2D"));
}

#[test]
fn a_stored_file_of_version_1_still_loads_and_moves_its_body() {
    let model = WaveModel::from_bytes(include_bytes!("../stored/section-1.waves")).unwrap();
    let solver = Solver::new(&section(), &Water::default(), SolverOptions::default()).unwrap();
    let stored = Solved { body: section(), water: Water::default(), solver, model };
    assert_moves_as_solved(&stored, &[2.0, 2.5, 3.0], 0.5 * PI, &[1, 2, 3]);
}
