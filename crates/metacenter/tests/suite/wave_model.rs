//! The law of a solved body, against closed forms. The models are made up, so no solver is needed.

use crate::support::{about, near, near_all};
use crate::world::{World, v};
use glam::{DQuat, DVec3};
use metacenter::wave_model::{MemoryTerm, Parts};
use metacenter::{
    Body, BodyState, Dimension, Embed, Floater, Fluid, Forces, HeightField, Model, Probes, Resistance, Shape,
    Solid, Step, Water, Wave,
};
use std::array::from_fn;
use std::f64::consts::TAU;

fn diagonal(entries: [f64; 6]) -> [[f64; 6]; 6] {
    from_fn(|i| from_fn(|j| if i == j { entries[i] } else { 0.0 }))
}

/// A 4 × 1 × 2 m barge, half under. Forward is +x, and so port is −z.
pub fn barge() -> Body<Solid> {
    Body::with_density(Shape::cuboid([4.0, 1.0, 2.0]).unwrap(), 500.0).unwrap()
}

/// Made up for that barge, with one term of memory.
pub fn parts(displaced: f64) -> Parts {
    let (added_mass, sizes) = (diagonal([0.5, 1.5, 5.0, 1.0, 4.0, 2.0]), [1.0, 2.0, 3.0, 0.5, 2.0, 1.0]);
    let [p, q] = [1.0, 0.2].map(|factor| diagonal(sizes.map(|size| size * factor)));
    Parts {
        axes: [[1.0, 0.0, 0.0], [0.0, 0.0, -1.0], [0.0, 1.0, 0.0]],
        waterline: 0.0,
        center_of_gravity: [0.0; 3],
        displaced,
        added_masses: vec![(0.1 * displaced, added_mass), (displaced, added_mass)],
        terms: vec![MemoryTerm { frequency: 1.1, damping_ratio: 0.4, p, q }],
        viscous_damping: [0.0, 0.0, 0.3, 0.2, 0.1, 0.0],
        top_frequency: 2.0,
        headings: 2,
        diffraction: vec![[[0.0; 2]; 6]; 2],
        fit_error: 0.01,
    }
}

fn without_drag() -> Resistance {
    let mut resistance = Resistance::SHAPE;
    (resistance.pressure_drag, resistance.skin_friction) = (0.0, 0.0);
    resistance
}

fn solved<D: Dimension>(body: &Body<D>, parts: Parts, fluid: Fluid) -> World<D> {
    let model = parts.into_model(body.shape()).unwrap();
    let mut world = World::new(Ok(body.shape().clone()), 1.0, 0.0).resisting(without_drag());
    world.floater = world.floater.with_wave_model(&model, body, fluid).unwrap();
    (world.state, world.water) = (BodyState::new(body.mass_properties()), Water::new(fluid));
    world
}

fn solved_barge() -> World<Solid> {
    solved(&barge(), parts(4.0), Fluid::FRESH_WATER)
}

/// Takes a step in which the body is held to its velocity, and does not move.
fn held<D: Dimension>(world: &mut World<D>) -> Forces<D> {
    (world.state.locked_translation, world.state.locked_rotation) = ([true; 3], [true; 3]);
    // What holds it does work that the energy guard cannot see. A ripple turns the guard off.
    if world.water.waves().is_empty() {
        world.water = world.water.clone().with_waves(&[Wave::new(1e-12, 100.0).unwrap()]).unwrap();
    }
    let step = Step::new(world.time, world.dt).unwrap();
    world.time += world.dt;
    world.floater.step(&world.water, &world.state, step).unwrap()
}

/// The force and the torque of the terms that a model takes over.
fn of_the_model<D: Dimension>(forces: &Forces<D>) -> [DVec3; 2] {
    let Forces { added_mass, wave_damping, .. } = *forces;
    [v(added_mass.force) + v(wave_damping.force), v(added_mass.torque) + v(wave_damping.torque)]
}

#[test]
fn forced_heave_has_the_impedance_of_its_model_in_any_fluid_and_gravity() {
    for (density, gravity, substeps) in [(1000.0, 9.81, 1), (13_500.0, 1.62, 4)] {
        let (fluid, root) = (Fluid::new(density).unwrap(), f64::sqrt(gravity));
        let mut world =
            solved(&Body::with_mass(barge().shape().clone(), 4.0 * density).unwrap(), parts(4.0), fluid);
        (world.water, world.substeps) = (world.water.with_gravity(gravity).unwrap(), substeps);
        // With σ = 0.8i, H = σ·(3 + 0.6σ) / (σ² + 0.88σ + 1.21), and Z = 8 + 9σ² + σ·(H + 0.3).
        let (top, bottom) = ([-0.384, 2.4], [0.57, 0.704]);
        let h = [top[0] * bottom[0] + top[1] * bottom[1], top[1] * bottom[0] - top[0] * bottom[1]]
            .map(|part| part / (0.57 * 0.57 + 0.704 * 0.704));
        let z = [8.0 - 9.0 * 0.64 - 0.8 * h[1], 0.8 * (h[0] + 0.3)];
        let (frequency, mut found) = (0.8 * root, [0.0; 2]);
        world.dt = TAU / frequency / 400.0;
        for step in 0..400 * 20 {
            let middle = world.time + world.dt * (0.5 - 0.5 / f64::from(substeps));
            world.state.applied.force[1] = 0.01 * density * gravity * (frequency * middle).cos();
            let (sin, cos) = (frequency * world.time).sin_cos();
            if step >= 400 * 19 {
                found = [found[0] + world.center().y * cos / 2.0, found[1] + world.center().y * sin / 2.0];
            }
            world.step();
        }
        near_all(found, z.map(|part| part / (z[0] * z[0] + z[1] * z[1])), 5e-4);
    }
}

#[test]
fn added_mass_that_grows_with_draft_conserves_energy() {
    let heave = |mass: f64| diagonal([0.0, 0.0, mass, 0.0, 0.0, 0.0]);
    let added_masses = vec![(4.0, heave(6.0)), (8.0, heave(12.0))];
    let parts = Parts { added_masses, terms: Vec::new(), viscous_damping: [0.0; 6], ..parts(4.0) };
    let mut world = solved(&barge(), parts, Fluid::FRESH_WATER);
    (world.state.position[1], world.dt) = (0.45, 2.5e-4);
    // Its hydrostatic energy is even in its height, so it goes as far under as it started above.
    let heights: Vec<f64> = (0..12_000).map(|_| (world.step(), world.center().y).1).collect();
    near(heights.iter().copied().fold(0.0, f64::min), -0.45, 1e-3);
    near(heights[4000..].iter().copied().fold(0.0, f64::max), 0.45, 1e-3);
}

#[test]
fn a_held_body_feels_the_diffraction_of_its_table_in_any_axes_and_current() {
    let force = |frequency: f64, heading: f64| -> [[f64; 2]; 6] {
        from_fn(|mode| {
            [(heading + mode as f64).cos(), (2.0 * heading - mode as f64).sin()]
                .map(|part| part * frequency.powi(3))
        })
    };
    let diffraction =
        (0..40 * 72).map(|at| force(0.05 * f64::from(at / 72 + 1), TAU * f64::from(at % 72) / 72.0));
    let parts = Parts { headings: 72, diffraction: diffraction.collect(), ..parts(4.0) };
    for (z_up, yaw, direction) in [(false, 0.0, 0.0), (false, 2.0, -2.4), (true, -2.9, 1.0)] {
        let mut world = solved(&barge(), parts.clone(), Fluid::FRESH_WATER);
        let upright = DQuat::from_rotation_x(if z_up { 0.25 * TAU } else { 0.0 });
        let (turn, up) = (upright * DQuat::from_rotation_y(yaw), upright * DVec3::Y);
        // A wave's direction runs clockwise about y, and anticlockwise about z.
        let angle = if z_up { direction } else { -direction };
        let (travel, current) =
            (DQuat::from_axis_angle(up, angle) * DVec3::X, upright * DVec3::new(0.4, 0.0, -0.7));
        let (number, place) = (0.83 * 0.83, upright * DVec3::new(30.0, 0.0, 7.0));
        let wave = Wave::new(1e-3, TAU / number)
            .unwrap()
            .with_direction(direction)
            .unwrap()
            .with_phase(0.3)
            .unwrap();
        let water = Water::default().with_z_up(z_up).unwrap().with_current(current.to_array()).unwrap();
        (world.water, world.dt) = (water.with_waves(&[wave]).unwrap(), 0.005);
        (world.state.rotation, world.state.velocity) = (turn.into(), current.into());
        for step in 0..3000 {
            world.state.position = (place + current * world.time).into();
            let phase = number * travel.dot(place) - (9.81 * number).sqrt() * world.time + 0.3;
            let found = of_the_model(&held(&mut world))
                .map(|part| turn.inverse() * part / 9.81)
                .map(|part| [part.x, -part.z, part.y]);
            if step > 2500 {
                let expected = force(0.83, angle - yaw).map(|[re, im]| re * phase.cos() - im * phase.sin());
                near_all(found.as_flattened(), expected, 0.01);
            }
        }
    }
}

#[test]
fn a_section_takes_each_of_its_two_headings() {
    let body = Body::with_density(Shape::rectangle([2.0, 1.0]).unwrap(), 500.0).unwrap();
    let force = |frequency: f64, side: f64| {
        [0.0, side, 0.5, 0.2 * side, 0.0, 0.0].map(|size| [size * frequency * frequency, 0.0])
    };
    let diffraction =
        (0..80).map(|at| force(0.05 * f64::from(at / 2 + 1), [1.0, -1.0][at as usize % 2])).collect();
    let parts =
        Parts { axes: [[0.0, 0.0, -1.0], [-1.0, 0.0, 0.0], [0.0, 1.0, 0.0]], diffraction, ..parts(1.0) };
    // Port is −x, and roll is about −z.
    for (direction, side) in [(0.5 * TAU, 1.0), (0.0, -1.0)] {
        let mut world = solved(&body, parts.clone(), Fluid::FRESH_WATER);
        let wave = Wave::new(1e-3, TAU).unwrap().with_direction(direction).unwrap();
        (world.water, world.dt) = (world.water.with_waves(&[wave]).unwrap(), TAU / 9.81_f64.sqrt() / 400.0);
        let [force, torque] =
            (0..=2800).map(|_| of_the_model(&held(&mut world))).last().unwrap().map(|part| part / 9.81);
        near_all([-force.x, force.y, -torque.z], [side, 0.5, 0.2 * side], 0.01);
    }
}

#[test]
fn the_model_stays_where_it_was_solved_when_g_is_lowered() {
    let low = barge().with_center_of_gravity([0.0, -0.3, 0.0]).unwrap();
    let [mut usual, mut lowered] = [barge(), low].map(|body| solved(&body, parts(4.0), Fluid::FRESH_WATER));
    for step in 0..200 {
        let (velocity, spin) =
            (DVec3::new(0.02, 0.01, -0.03), DVec3::new(0.03, 0.0, 0.01) * (0.05 * f64::from(step)).sin());
        let velocity = velocity * (0.03 * f64::from(step)).sin();
        (usual.state.velocity, usual.state.angular_velocity) = (velocity.into(), spin.into());
        (lowered.state.velocity, lowered.state.angular_velocity) =
            ((velocity + spin.cross(-0.3 * DVec3::Y)).into(), spin.into());
        let ([force, torque], [found, turning]) =
            (of_the_model(&held(&mut usual)), of_the_model(&held(&mut lowered)));
        assert!(
            found.abs_diff_eq(force, 0.01)
                && turning.abs_diff_eq(torque + (0.3 * DVec3::Y).cross(force), 0.01)
        );
    }
}

#[test]
fn pitching_under_way_is_not_taken_for_heave() {
    let mut world = solved_barge();
    world.state.velocity = [5.0, 0.0, 0.0];
    (world.state.locked_translation, world.state.locked_rotation) = ([true; 3], [true; 3]);
    for _ in 0..1200 {
        let (sin, cos) = (2.0 * world.time).sin_cos();
        (world.state.rotation, world.state.angular_velocity) =
            (about([0.0, 0.0, 1.0], 3.0 * sin), [0.0, 0.0, 6_f64.to_radians() * cos]);
        let forces = world.floater.step(&world.water, &world.state, Step::new(world.time, world.dt).unwrap());
        near(of_the_model(&forces.unwrap())[0].y, 0.0, 0.01);
        world.time += world.dt;
    }
}

/// The same at every heading, and with no force from a spin.
fn isotropic(displaced: f64) -> Parts {
    let matrix = diagonal([0.3, 0.3, 0.5, 0.0, 0.0, 0.0].map(|share| share * displaced));
    let terms = vec![MemoryTerm { frequency: 1.0, damping_ratio: 0.4, p: matrix, q: [[0.0; 6]; 6] }];
    Parts { added_masses: vec![(displaced, matrix)], terms, viscous_damping: [0.0; 6], ..parts(displaced) }
}

#[test]
fn a_round_body_moves_the_same_however_it_spins_about_its_axis() {
    let log = Shape::cylinder(0.5, 3.0).unwrap().rotated(about([0.0, 0.0, 1.0], 90.0)).unwrap();
    let shapes = [
        (Shape::sphere(1.0).unwrap(), [1.0, 2.0, -1.5]),
        (Shape::cylinder(1.0, 0.5).unwrap(), [0.0, 2.0, 0.0]),
        (log, [2.0, 0.0, 0.0]),
    ];
    for (shape, spin) in shapes {
        let body = Body::with_density(shape, 500.0).unwrap();
        let [still, spinning] = [[0.0; 3], spin].map(|spin| {
            let mut world = solved(&body, isotropic(body.mass() / 1000.0), Fluid::FRESH_WATER);
            (world.state.velocity, world.state.angular_velocity) = ([0.5, 0.2, 0.3], spin);
            world.run(5.0);
            world.center()
        });
        near_all(spinning.to_array(), still.to_array(), 1e-6);
    }
}

#[test]
fn the_estimate_takes_over_without_a_jump_as_the_body_heels_or_sinks() {
    let heeling = |share: f64| ([0.0; 3], about([1.0, 0.0, 0.2], 45.0 * share));
    let sinking = |share: f64| ([0.0, 0.6 - 2.2 * share, 0.0], [0.0, 0.0, 0.0, 1.0]);
    for pose in [heeling, sinking] {
        let force = |floater: &Floater<Solid>, share: f64| {
            let mut world = solved_barge();
            (world.floater, world.state.velocity) = (floater.clone(), [0.1, -0.2, 0.1]);
            (world.state.position, world.state.rotation) = pose(share);
            // The first step has the slam of a body that arrives moving.
            (held(&mut world), held(&mut world)).1
        };
        let floater = solved_barge().floater;
        let heaves: Vec<f64> =
            (0..=1000).map(|step| force(&floater, f64::from(step) / 1000.0).wave_damping.force[1]).collect();
        let most = heaves.iter().copied().fold(0.0, f64::max);
        assert!(
            most > 500.0 && heaves.windows(2).all(|pair| (pair[1] - pair[0]).abs() < 0.15 * most),
            "{heaves:?}"
        );
        let estimated =
            Floater::new(barge().shape().clone()).unwrap().with_resistance(without_drag()).unwrap();
        assert_eq!(force(&floater, 1.0), force(&estimated, 1.0));
    }
}

#[test]
fn a_body_whose_mass_has_changed_greatly_is_stepped_by_the_estimate() {
    for (density, is_estimated) in [(150.0, true), (400.0, false), (700.0, false), (1600.0, true)] {
        let [found, estimate] = [true, false].map(|is_solved| {
            let mut world =
                if is_solved { solved_barge() } else { World::new(Ok(barge().shape().clone()), 1.0, 0.0) };
            world.state.mass_properties = barge().shape().mass_properties(density).unwrap();
            world.resisting(Resistance::SHAPE).run(0.5)
        });
        assert_eq!(found == estimate, is_estimated);
    }
}

#[test]
fn a_body_that_moves_with_a_height_field_feels_only_buoyancy() {
    let mut world = solved_barge();
    let tide = HeightField::timed(|_, _, time| 0.2 * time).with_velocity(|_, _, _| [0.5, 0.0, 0.0]);
    (world.water, world.state.velocity) = (world.water.with_height_field(tide), [0.5, 0.2, 0.0]);
    world.run(3.0);
    near_all(world.state.position, [1.5, 0.6, 0.0], 1e-4);
}

#[test]
fn factors_scale_the_model_and_no_resistance_leaves_buoyancy() {
    let with = |resistance: Resistance| {
        let mut world = solved_barge().resisting(resistance);
        world.state.velocity = [0.1, 0.2, 0.3];
        held(&mut world)
    };
    let mut doubled = Resistance::SHAPE;
    doubled.wave_damping = 2.0;
    let expected = with(Resistance::SHAPE).wave_damping.force.map(|part| 2.0 * part);
    near_all(with(doubled).wave_damping.force, expected, 1e-3);
    assert_eq!(with(Resistance::NONE).total, with(Resistance::NONE).buoyancy);
}

#[test]
fn a_model_is_refused_by_any_other_body_with_the_cause() {
    let (shape, fresh) = (barge().shape().clone(), Fluid::FRESH_WATER);
    let model = parts(4.0).into_model(&shape).unwrap();
    let floater = Floater::new(shape.clone()).unwrap();
    let refusal = |floater: &Floater<Solid>, body: &Body<Solid>, fluid| {
        floater.clone().with_wave_model(&model, body, fluid).unwrap_err().to_string()
    };
    let others = [
        shape.scaled([1.01, 1.0, 1.0 / 1.01]),
        shape.translated([0.01, 0.0, 0.0]),
        shape.rotated(about([0.0, 1.0, 0.0], 90.0)),
    ];
    for other in others.map(Result::unwrap) {
        assert!(refusal(&Floater::new(other.clone()).unwrap(), &barge(), fresh).contains("another shape"));
        assert!(refusal(&floater, &Body::with_mass(other, 4000.0).unwrap(), fresh).contains("another shape"));
    }
    assert!(refusal(&floater, &barge(), Fluid::SEA_WATER).contains("another draft"));
    for moved in [[0.0, 0.0, 0.05], [0.0, 0.6, 0.0]] {
        assert!(
            refusal(&floater, &barge().with_center_of_gravity(moved).unwrap(), fresh)
                .contains("another rest pose")
        );
    }
    for other in [Model::Vertical, Model::Probes(Probes::automatic(&shape, 8).unwrap())] {
        assert!(refusal(&floater.clone().with_model(other), &barge(), fresh).contains("exact model"));
    }
    let section = Body::with_density(Shape::rectangle([4.0, 2.0]).unwrap(), 500.0).unwrap();
    let planar = Floater::new(section.shape().clone()).unwrap().with_wave_model(&model, &section, fresh);
    assert!(planar.unwrap_err().to_string().contains("for a 3D shape"));
}

#[test]
fn a_model_outlasts_a_rounded_mesh_but_not_another_shape_or_model() {
    let shape =
        barge().shape().rotated(about([0.0, 1.0, 0.0], 10.0)).unwrap().translated([100.3, 0.0, 0.0]).unwrap();
    let parts = Parts { center_of_gravity: shape.centroid().to_3d(), ..parts(4.0) };
    let floater = solved(&Body::with_mass(shape.clone(), 4000.0).unwrap(), parts, Fluid::FRESH_WATER).floater;
    let (vertices, triangles) = shape.to_mesh();
    let vertices: Vec<_> = vertices.iter().map(|vertex| vertex.map(|x| f64::from(x as f32))).collect();
    assert!(
        floater
            .clone()
            .with_shape(Shape::mesh(&vertices, &triangles).unwrap())
            .unwrap()
            .wave_model()
            .is_some()
    );
    assert!(floater.clone().with_model(Model::Exact).wave_model().is_some());
    assert!(floater.clone().with_shape(barge().shape().clone()).unwrap().wave_model().is_none());
    assert!(floater.with_model(Model::Vertical).wave_model().is_none());
}
