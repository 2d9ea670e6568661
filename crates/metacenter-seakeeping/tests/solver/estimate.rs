//! The default estimate of added mass and wave damping, held to the solver. `--nocapture` prints the comparison.

use glam::{DQuat, DVec3};
use metacenter::{Axis, Body, BodyState, Dimension, Embed, Floater, Resistance, Shape, Step, Water};
use metacenter_seakeeping::{Solver, SolverOptions};
use std::f64::consts::{FRAC_1_SQRT_2, TAU};

/// So short that the body does not move.
const DT: f64 = 1e-6;

/// A body at its rest, as the step sees it. Motions and forces have six parts, in the world's axes.
struct Resting<D: Dimension> {
    floater: Floater<D>,
    state: BodyState<D>,
}

fn split<D: Dimension>([x, y, z, a, b, c]: [f64; 6]) -> (D::Vector, D::Angular) {
    (Embed::from_3d([x, y, z]), Embed::from_3d([a, b, c]))
}

fn joined<D: Dimension>(linear: D::Vector, angular: D::Angular) -> [f64; 6] {
    let ([x, y, z], [a, b, c]) = (linear.to_3d(), angular.to_3d());
    [x, y, z, a, b, c]
}

impl<D: Dimension> Resting<D> {
    fn new(body: &Body<D>, solver: &Solver<D>) -> Self {
        let (rest, mut state) = (solver.rest(), BodyState::new(body.mass_properties()));
        state.rotation =
            Embed::from_3d(DQuat::from_rotation_arc(rest.up.to_3d().into(), DVec3::Y).to_array());
        state.position = Embed::from_3d([0.0, -rest.surface.unwrap().waterline(), 0.0]);
        Self { floater: Floater::new(body.shape().clone()).unwrap(), state }
    }

    fn forces(&self, state: &BodyState<D>, set: fn(&mut Resistance)) -> metacenter::Forces<D> {
        let mut resistance = Resistance::NONE;
        set(&mut resistance);
        let mut floater = self.floater.clone().with_resistance(resistance).unwrap();
        floater.step(&Water::default(), state, Step::new(0.0, DT).unwrap()).unwrap()
    }

    /// The acceleration that a unit force along `axis` gives, with the other axes free or held.
    fn pushed(&self, axis: usize, is_held: bool) -> [f64; 6] {
        let (mut state, mass) = (self.state, self.state.mass_properties.mass);
        state.locked_translation = [0, 1, 2].map(|other| is_held && other != axis);
        state.locked_rotation = [3, 4, 5].map(|other| is_held && other != axis);
        (state.applied.force, state.applied.torque) =
            split::<D>(std::array::from_fn(|other| if other == axis { mass } else { 0.0 }));
        let forces = self.forces(&state, |terms| terms.added_mass = 1.0);
        joined::<D>(forces.acceleration, forces.angular_acceleration).map(|part| part / mass)
    }

    /// The period and the damping ratio of a free oscillation with this stiffness.
    fn natural(&self, axis: usize, stiffness: f64) -> [f64; 2] {
        let (mut state, acceleration) = (self.state, self.pushed(axis, false));
        let (mode, frequency) =
            (acceleration.map(|part| part / acceleration[axis]), (stiffness * acceleration[axis]).sqrt());
        (state.velocity, state.angular_velocity) = split::<D>(mode);
        // A body that starts with a velocity shares it with its added mass, so the velocity is read back.
        let forces = self.forces(&state, |terms| (terms.added_mass, terms.wave_damping) = (1.0, 1.0));
        let change = joined::<D>(forces.acceleration, forces.angular_acceleration);
        let force = joined::<D>(forces.wave_damping.force, forces.wave_damping.torque);
        let velocity: [f64; 6] = std::array::from_fn(|part| mode[part] + change[part] * DT);
        let power: f64 = (0..6).map(|part| -force[part] * velocity[part]).sum();
        [TAU / frequency, power / velocity[axis].powi(2) * frequency / (2.0 * stiffness)]
    }
}

/// Periods are held to the first share, and the mass in surge, sway and yaw, added mass included, to the second.
fn agrees<D: Dimension>(name: &str, body: &Body<D>, [period_bound, mass_bound]: [f64; 2]) {
    let solver = Solver::new(body, &Water::default(), SolverOptions::default()).unwrap();
    let (resting, natural) = (Resting::new(body, &solver), solver.natural().unwrap());
    // The world's axis for each of the solver's modes.
    let is_planar = solver.inertia()[0][0] == 0.0;
    let axes = if is_planar { [2, 0, 1, 5, 3, 4] } else { [0, 2, 1, 3, 5, 4] };
    let (mut line, mut is_close) = (format!("{name:12}"), true);
    for (mode, solved) in (2..).zip([natural.heave, natural.roll, natural.pitch]) {
        let Some(solved) = solved else { continue };
        let [period, damping] = resting.natural(axes[mode], solver.stiffness()[mode][mode]);
        let (error, expected) = (period / solved.period - 1.0, solved.damping_ratio);
        line += &format!(" | {:+5.1}% {damping:.3} for {expected:.3}", 100.0 * error);
        // Rocking has eddies too, which the solver leaves out.
        let surplus = if mode == 2 { 0.05 } else { 0.17 };
        is_close &=
            error.abs() < period_bound && (0.6 * expected - 0.002..expected + surplus).contains(&damping);
    }
    // The estimate of level motion is that for a slow one.
    let slow = &solver.coefficients(&[10.0 * natural.heave.unwrap().period], &[]).unwrap()[0];
    for mode in [0, 1, 5].into_iter().filter(|&mode| !is_planar || mode == 1) {
        let solved = solver.inertia()[mode][mode] + slow.added_mass[mode][mode];
        let error = 1.0 / (resting.pushed(axes[mode], true)[axes[mode]] * solved) - 1.0;
        line += &format!(" | {:+5.1}%", 100.0 * error);
        is_close &= error.abs() < mass_bound;
    }
    println!("{line}");
    assert!(is_close, "{line}");
}

/// With G this far below the middle of the shape.
fn floating<D: Dimension>(shape: Result<Shape<D>, metacenter::Error>, density: f64, low: f64) -> Body<D> {
    let body = Body::with_density(shape.unwrap(), density).unwrap();
    let [x, y, z] = body.center_of_gravity().to_3d();
    body.with_center_of_gravity(Embed::from_3d([x, y - low, z])).unwrap()
}

#[test]
fn boxes_move_as_the_solver_says() {
    agrees("barge", &floating(Shape::cuboid([4.0, 1.0, 2.0]), 500.0, 0.0), [0.06, 0.1]);
    agrees("crate", &floating(Shape::cuboid([1.0, 0.4, 1.0]), 650.0, 0.0), [0.05, 0.1]);
    agrees("light crate", &floating(Shape::cuboid([1.0, 0.4, 1.0]), 100.0, 0.0), [0.09, 0.1]);
    agrees("raft", &floating(Shape::cuboid([3.0, 0.3, 2.0]), 600.0, 0.0), [0.08, 0.12]);
    agrees("plank", &floating(Shape::cuboid([2.0, 0.05, 0.3]), 500.0, 0.0), [0.12, 0.1]);
}

#[test]
fn round_bodies_move_as_the_solver_says() {
    let lying = Shape::cylinder(0.3, 4.0).unwrap().rotated([0.0, 0.0, FRAC_1_SQRT_2, FRAC_1_SQRT_2]);
    agrees("log", &floating(lying, 500.0, 0.12), [0.08, 0.1]);
    agrees("light ball", &floating(Shape::sphere(1.0), 60.0, 0.4), [0.09, 0.1]);
    agrees("spar", &floating(Shape::cylinder(1.0, 10.0), 800.0, 2.0), [0.03, 0.05]);
}

#[test]
fn twin_hulls_move_as_the_solver_says() {
    let hulls =
        [-1.5, 1.5].map(|z| Shape::cuboid([6.0, 0.6, 0.6]).unwrap().translated([0.0, 0.0, z]).unwrap());
    agrees("pontoons", &floating(Shape::compound(&hulls), 500.0, 0.0), [0.15, 0.1]);
}

#[test]
fn sections_move_as_the_solver_says() {
    agrees("rectangle", &floating(Shape::rectangle([2.0, 1.0]), 500.0, 0.0), [0.08, 0.1]);
    agrees("circle", &floating(Shape::circle(1.0), 500.0, 0.3), [0.1, 0.1]);
}

#[test]
#[ignore = "needs the hulls in METACENTER_SHARED"]
fn real_hulls_move_as_the_solver_says() {
    let shared = std::env::var("METACENTER_SHARED")
        .unwrap_or(concat!(env!("CARGO_MANIFEST_DIR"), "/../../../shared").into());
    let fluid = Water::default().fluid();
    for (name, waterline, gm, bounds) in [
        ("dtmb5415", 6.15, 1.93, [0.11, 0.2]),
        ("wigley", 0.0, 0.01, [0.1, 0.1]),
        ("rm3_float", 0.72, 9.0, [0.06, 0.1]),
        ("volturnus_semi", 14.94, 13.0, [0.11, 0.1]),
    ] {
        let file = metacenter_io::read_mesh(format!("{shared}/hulls/{name}.stl")).unwrap();
        let shape = file.to_shape().unwrap().shape.with_axes(Axis::Z, None).unwrap();
        agrees(name, &Body::floats_at(shape, waterline, fluid).unwrap().with_gm(gm, fluid).unwrap(), bounds);
    }
}
