//! Vessels at random, against other ways to the same figures.

use metacenter::solid::{Body, Shape};
use metacenter::{Axis, Fluid, Trim};
use metacenter_vessel::{Compartment, Condition, CriteriaSet, FreeSurface, Hull, Target, Vessel, Weight};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use std::sync::LazyLock;

static FERRY: LazyLock<Vessel> = LazyLock::new(|| {
    Vessel::read(concat!(env!("CARGO_MANIFEST_DIR"), "/../../examples/vessels/ferry.toml")).unwrap()
});

fn seeded(cases: u32) -> ProptestConfig {
    ProptestConfig {
        cases,
        rng_seed: RngSeed::Fixed(5415),
        failure_persistence: None,
        ..ProptestConfig::default()
    }
}

fn cuboid(low: [f64; 3], high: [f64; 3]) -> Shape {
    let size = Shape::cuboid([0, 1, 2].map(|axis| high[axis] - low[axis])).unwrap();
    size.translated([0, 1, 2].map(|axis| low[axis].midpoint(high[axis])))
        .unwrap()
        .with_axes(Axis::Z, Some(Axis::X))
        .unwrap()
}

/// The ferry's tanks filled at random, with a weight off its centre.
fn condition() -> impl Strategy<Value = Condition> {
    (prop::array::uniform5(0.0..1.0), 8.0..24.0, -1.0..1.0).prop_map(|(fills, x, y)| {
        let tanks = ["Aft peak", "Fuel, port", "Fuel, starboard", "Fresh water", "Fore peak"];
        let mut condition = Condition::default();
        condition.fills = tanks.map(String::from).into_iter().zip(fills).collect();
        condition.weights = vec![Weight::new("cargo", 2e4, [x, y, 3.0])];
        condition
    })
}

proptest! {
    #![proptest_config(seeded(16))]

    /// The area comes from the energy, and GM from the waterplanes, so each checks the arms.
    #[test]
    fn arms_sum_to_the_area_and_start_at_gm(condition in condition(), is_constant: bool, is_holed: bool) {
        let mut ferry = FERRY.clone();
        ferry.free_surface = if is_constant { FreeSurface::Constant } else { FreeSurface::Shift };
        let loading = ferry.load_damaged(&condition, &["Store"][..usize::from(is_holed)]).unwrap();
        let heels: Vec<f64> = (0..=200).map(|step| 0.004 * f64::from(step)).chain([-1e-5, 1e-5]).collect();
        let curve = loading.body().righting_curve_in(ferry.fluid, &heels, Trim::Fixed).unwrap();
        let sum: f64 = curve.points[..=200].windows(2).map(|pair| 0.002 * (pair[0].gz + pair[1].gz)).sum();
        prop_assert!((sum - curve.points[200].area).abs() < 2e-5, "{sum} and {}", curve.points[200].area);
        let slope = (curve.points[202].gz - curve.points[201].gz) / 2e-5 / curve.points[0].trim.cos();
        prop_assert!((slope - curve.gm).abs() < 2e-3, "{slope} and {}", curve.gm);
    }

    /// The slices know nothing of the solver that found the rest.
    #[test]
    fn shear_and_moment_close_at_the_bow(condition in condition(), is_holed: bool) {
        let loading = FERRY.load_damaged(&condition, &["Store"][..usize::from(is_holed)]).unwrap();
        let strength = loading.strength(&[36.0]).unwrap();
        prop_assert!(strength.stations[0].shear.abs() < 1e-8 * strength.max_shear.shear.abs());
        // The drum of fresh water is sliced as its facets.
        prop_assert!(strength.stations[0].moment.abs() < 1e-5 * strength.max_moment.moment.abs());
    }

    #[test]
    fn ballast_finds_its_way_back_to_a_rest_with_no_more_mass(condition in condition()) {
        let loading = FERRY.load(&condition).unwrap();
        let (rest, mut target) = (loading.body().rest_in(FERRY.fluid).unwrap(), Target::default());
        (target.heel, target.trim) = (rest.heel, rest.trim);
        let using: Vec<&str> = condition.fills.iter().map(|fill| &*fill.0).collect();
        for draft in [None, Some(FERRY.hull().drafts(&rest.surface.unwrap()).unwrap().mid)] {
            target.draft = draft;
            let ballast = FERRY.ballast(&condition, &using, target).unwrap();
            prop_assert!(ballast.solved, "{ballast:?}");
            prop_assert!(FERRY.load(&ballast.condition).unwrap().body().mass() < loading.body().mass() * (1.0 + 1e-6));
        }
    }

    #[test]
    fn built_in_file_agrees_with_the_librarys_own_criteria(condition in condition()) {
        let loading = FERRY.load(&condition).unwrap();
        let own = loading.body().imo_criteria_in(FERRY.fluid, Trim::Free).unwrap();
        for (check, own) in loading.check(&[CriteriaSet::open("imo").unwrap()], Trim::Free).unwrap().iter().zip(own) {
            prop_assert!(check.id == own.id && (check.required - own.required).abs() < 1e-12);
            prop_assert!((check.actual.unwrap() - own.actual).abs() < 1e-6, "{check:?} and {own:?}");
        }
    }

    /// Holing the whole of one end is the same as cutting it off.
    #[test]
    fn lost_buoyancy_is_a_shorter_hull(length in 2.0..8.0, y in -0.1..0.1, heel in 0.0..1.2) {
        let (cog, hull) = ([24.0, y, 3.0], Hull::new(cuboid([0.0, -5.0, 0.0], [50.0, 5.0, 6.0])));
        let bow = Compartment::new("bow", cuboid([50.0 - length, -9.0, -9.0], [60.0, 9.0, 9.0]), 1000.0, 1.0).unwrap();
        let mut barge = Vessel::new(hull, Fluid::FRESH_WATER).with_compartments(&[bow]).unwrap();
        barge.weights.push(Weight::new("all", 1.2e6, cog));
        let shorter = Body::with_mass(cuboid([0.0, -5.0, 0.0], [50.0 - length, 5.0, 6.0]), 1.2e6).unwrap();
        let holed = barge.load_damaged(&Condition::default(), &["bow"]).unwrap();
        let [holed, shorter] = [holed.body(), &shorter.with_center_of_gravity(cog).unwrap()]
            .map(|body| body.righting_curve_in(Fluid::FRESH_WATER, &[heel], Trim::Free).unwrap());
        prop_assert!((holed.gm - shorter.gm).abs() < 1e-6 && (holed.points[0].gz - shorter.points[0].gz).abs() < 1e-8);
    }

    /// A plane through the hull gives the volumes with no cutting of meshes.
    #[test]
    fn boxes_that_tile_a_hull_hold_all_of_it(x in 1.0..33.0, z in 2.2..3.9) {
        let corners = [([-1.0, -1.0], [x, z]), ([x, -1.0], [40.0, z]), ([-1.0, z], [40.0, 9.0])];
        let boxes = corners.map(|([x0, z0], [x1, z1])| {
            Compartment::new(&format!("{x0} {z0}"), cuboid([x0, -9.0, z0], [x1, 9.0, z1]), 1000.0, 1.0).unwrap()
        });
        let (hull, cut) = (FERRY.hull().shape(), FERRY.clone().with_compartments(&boxes));
        let volumes: Vec<f64> = cut.unwrap().compartments().iter().map(Compartment::capacity).collect();
        let below = hull.hydrostatics(z, 0.0, 0.0).unwrap().immersion.volume;
        prop_assert!((volumes[0] + volumes[1] - below).abs() < 1e-8 && (below + volumes[2] - hull.volume()).abs() < 1e-8);
    }
}

#[test]
fn limit_passes_and_a_millimetre_more_fails() {
    for limit in FERRY.limits(&[3.5e5, 4.2e5], &FERRY.criteria).unwrap() {
        let level = FERRY.hull().shape().hydrostatics(limit.draft, 0.0, 0.0).unwrap().immersion;
        let fails = |kg: f64| {
            let mut bare = FERRY.clone();
            bare.weights =
                vec![Weight::new("all", limit.displacement, [level.center_of_buoyancy.unwrap()[0], 0.0, kg])];
            let checks = bare.load(&Condition::default()).unwrap().check(&bare.criteria, Trim::Free).unwrap();
            checks.into_iter().filter(|check| !check.pass).map(|check| check.id).collect::<Vec<_>>()
        };
        assert!(
            fails(limit.max_kg.unwrap() - 1e-6).is_empty()
                && fails(limit.max_kg.unwrap() + 1e-3).contains(&limit.governing.id)
        );
    }
}

#[test]
fn cross_curves_give_the_arm_at_any_kg_when_the_trim_is_held() {
    let heels = [0.2, 0.9, -0.5, 2.0];
    let level = FERRY.hull().shape().hydrostatics(2.4, 0.0, 0.0).unwrap().immersion;
    let body = Body::with_mass(FERRY.hull().shape().clone(), 1025.0 * level.volume).unwrap();
    let body = body.with_center_of_gravity([level.center_of_buoyancy.unwrap()[0], 0.0, 3.0]).unwrap();
    let curve = body.righting_curve_in(FERRY.fluid, &heels, Trim::Fixed).unwrap();
    for (point, arm) in FERRY.cross_curves(&[body.mass()], &heels, None, Trim::Fixed).unwrap()[0]
        .points
        .iter()
        .zip(curve.points)
    {
        assert!((point.kn - 3.0 * point.heel.sin() - arm.gz).abs() < 1e-8);
    }
}
