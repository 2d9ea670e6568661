//! Pinned hashes of the forces over a scene, in waves and on flat water, for every thread count and SIMD level.
//! `web/package/test/determinism.test.js` holds WebAssembly to the same.

use crate::math::simd::testing::{FORCED, levels};
use crate::{
    Ballast, BodyState, Crowd, Fittings, Floater, Foil, Leak, Line, Model, Motions, Probes, SeaState, Shape,
    Slot, Solid, Step, Thruster, Water, Wave,
};

/// Of floaters in waves and on flat water, and then of a crowd.
const PINNED: [u32; 4] = [2_870_936_575, 1_566_966_178, 229_742_004, 2_213_519_899];

fn hashes() -> [u32; 4] {
    let wave = Wave::new(0.3, 9.0).unwrap().with_steepness(0.6).unwrap().with_direction(0.5).unwrap();
    let water =
        Water::default().with_sea(SeaState::new(0.8, 5.0).unwrap()).unwrap().with_waves(&[wave]).unwrap();
    let waters = [water, Water::default()];
    [hash_in(&waters[0]), hash_in(&waters[1]), crowd_hash_in(&waters[0]), crowd_hash_in(&waters[1])]
}

fn bodies(count: u32) -> Vec<Slot<Solid>> {
    let tetrahedron = Shape::mesh(
        &[[0.0; 3], [1.5, 0.0, 0.0], [0.0, 1.0, 0.0], [0.0, 0.0, 1.0]],
        &[[0, 2, 1], [0, 1, 3], [0, 3, 2], [1, 2, 3]],
    );
    let shapes = [Shape::cuboid([1.0, 0.4, 1.0]), Shape::sphere(0.5), Shape::capsule(0.3, 1.0), tetrahedron]
        .map(Result::unwrap);
    (0..count)
        .map(|index| {
            // The last bodies are a crowd of crates.
            let kind = if index < 72 { index as usize } else { 0 };
            let shape = &shapes[kind % 4];
            let model = [Model::Exact, Model::Probes(Probes::automatic(shape, 4).unwrap()), Model::Vertical]
                [kind % 3]
                .clone();
            let mut state = BodyState::new(shape.mass_properties(5.0 + 10.0 * f64::from(index)).unwrap());
            state.position = [3.0 * f64::from(index), 0.25, -f64::from(index)];
            (state.rotation, state.angular_velocity) = ([0.5, 0.1, -0.5, 0.7], [0.25, 0.0, -0.5]);
            let mut floater = Floater::new(shape.clone()).unwrap().with_model(model);
            if index == 63 {
                (state.rotation, state.velocity) = ([0.0, 0.0, 0.0, 1.0], [9.0, -6.0, 0.0]);
                floater = floater.with_fittings(every_fitting()).unwrap();
            }
            Slot { state: Some(state), ..Slot::new(floater) }
        })
        .collect()
}

/// For a tetrahedron that planes.
fn every_fitting() -> Fittings {
    let (stern, ahead) = ([0.0; 3], [0.25, 0.0, 0.0]);
    Fittings {
        thrusters: vec![Thruster { angle: 0.25, ..Thruster::new(stern, ahead, 500.0, 0.25) }],
        foils: vec![Foil { angle: 0.25, ..Foil::new(stern, [0.0, 0.5, 0.0], ahead) }],
        lines: vec![Line { weight: 4.0, ..Line::new(stern, [180.0, -8.0, -63.0], 13.0, 1e6) }; 2],
        leaks: vec![Leak::new(stern, 0.01)],
        ballast: vec![Ballast::new(stern, 0.01, 0.5)],
        floodable: true,
    }
}

/// FNV-1a.
fn mixed(hash: u32, byte: u8) -> u32 {
    (hash ^ u32::from(byte)).wrapping_mul(0x0100_0193)
}

fn crowd_hash_in(water: &Water) -> u32 {
    let (mut crowd, bodies) = (Crowd::new(), bodies(300));
    let states: Vec<_> = bodies.iter().filter_map(|body| body.state).collect();
    for (body, state) in bodies.into_iter().zip(&states) {
        crowd.add(body.floater, state).unwrap();
    }
    let array = |of: fn(&BodyState<Solid>) -> &[f64]| -> Vec<f32> {
        states.iter().flat_map(of).map(|&x| x as f32).collect()
    };
    let (mut positions, rotations) = (array(|state| &state.position), array(|state| &state.rotation));
    let (mut velocities, spins) = (array(|state| &state.velocity), array(|state| &state.angular_velocity));
    let (mut hash, dt) = (0x811c_9dc5, 1.0 / 64.0);
    for tick in 0..40 {
        let step = Step::new(f64::from(tick) * dt, dt).unwrap().with_substeps(4);
        crowd.step(water, &Motions::new(&positions, &rotations, &velocities, &spins), step).unwrap();
        hash = crowd
            .forces()
            .iter()
            .chain(crowd.torques())
            .flat_map(|value| value.to_le_bytes())
            .fold(hash, mixed);
        for (y, state) in (1..).step_by(3).zip(&states) {
            velocities[y] = (f64::from(velocities[y])
                + (f64::from(crowd.forces()[y]) / state.mass_properties.mass - 9.81) * dt)
                as f32;
            positions[y] = (f64::from(positions[y]) + f64::from(velocities[y]) * dt) as f32;
        }
    }
    hash
}

fn hash_in(water: &Water) -> u32 {
    let (mut bodies, mut hash, dt) = (bodies(96), 0x811c_9dc5, 1.0 / 64.0);
    for tick in 0..40 {
        Floater::step_all(&mut bodies, water, Step::new(f64::from(tick) * dt, dt).unwrap().with_substeps(4));
        for body in &mut bodies {
            let (total, state) = (body.result.as_ref().unwrap().total, body.state.as_mut().unwrap());
            hash = total
                .force
                .iter()
                .chain(&total.torque)
                .flat_map(|value| value.to_le_bytes())
                .fold(hash, mixed);
            state.velocity[1] += (total.force[1] / state.mass_properties.mass - 9.81) * dt;
            state.position[1] += state.velocity[1] * dt;
        }
    }
    hash
}

#[test]
fn forces_have_the_same_bits_for_every_thread_count_and_simd_level() {
    for (level, threads) in levels().into_iter().flat_map(|level| [(level, 1), (level, 2)]) {
        let pool = rayon::ThreadPoolBuilder::new()
            .num_threads(threads)
            .start_handler(move |_| FORCED.set(Some(level)));
        assert_eq!(pool.build().unwrap().install(hashes), PINNED, "{level:?} on {threads} threads");
    }
}

proptest::proptest! {
    #![proptest_config(crate::math::simd::testing::seeded(24))]
    #[test]
    fn a_body_gets_the_same_bits_in_company_as_alone(
        bodies in proptest::collection::vec((0usize..3, 0.5..3.5, proptest::array::uniform8(-1.0..1.0)), 1..40),
        kind_of_water in 0usize..4,
        substeps in 1u32..3,
    ) {
        let sea = Water::default().with_sea(SeaState::new(0.5, 2.5).unwrap().with_wave_count(3).unwrap()).unwrap();
        let pools = Water::pools_only().with_pool([0.0, -99.0, -9.0], [9.0; 3], sea.clone()).unwrap();
        let field = Water::default().with_height_field(crate::HeightField::timed(|x, _, time| 0.1 * (x + time).sin()));
        let water = [Water::default(), sea, pools, field][kind_of_water].clone();
        let shapes = [Shape::cuboid([1.0, 0.4, 1.0]), Shape::cuboid([0.3, 0.7, 2.0]), Shape::sphere(0.5)].map(Result::unwrap);
        let slot = |&(kind, decades, m): &(usize, f64, [f64; 8])| {
            let mut state = BodyState::new(shapes[kind].mass_properties(10f64.powf(decades)).unwrap());
            // Some are far above the water or far below it, some spin fast, and a few are broken.
            state.position = [5.0 * m[0], 0.4 * m[1] + 50.0 * m[1].powi(15), if m[2] > 0.95 { f64::NAN } else { m[2] }];
            (state.rotation, state.velocity) = ([m[3], m[4], m[5], 1.0], [m[6], m[7], m[0]]);
            state.angular_velocity = [m[7], 60.0 * m[6].powi(9), m[2]];
            Slot { state: Some(state), ..Slot::new(Floater::new(shapes[kind].clone()).unwrap()) }
        };
        let mut together: Vec<_> = bodies.iter().map(slot).collect();
        let mut alone = together.clone();
        for tick in 0..4 {
            let step = Step::new(f64::from(tick) / 30.0, 1.0 / 30.0).unwrap().with_substeps(substeps);
            Floater::step_all(&mut together, &water, step);
            for (one, other) in alone.iter_mut().zip(&together) {
                let result = one.floater.step(&water, &one.state.unwrap(), step);
                // Printed, so that the sign of a zero counts.
                assert_eq!(format!("{result:?}"), format!("{:?}", other.result));
            }
        }
    }
}
