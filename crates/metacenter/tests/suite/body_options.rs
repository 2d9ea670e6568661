use crate::support::*;
use metacenter::body_options::{BodyOption, BodyOptions, ModelName, ProbeLayout};
use metacenter::{Fluid, Planar, Resistance, Shape, Solid};

#[test]
fn point_masses_are_added_after_gm_has_placed_g() {
    let options = BodyOptions::<Solid> {
        floats_at: Some(1.0),
        gm: Some(0.5),
        // The first alone would leave less than nothing.
        point_masses: vec![(-50_000.0, [0.0; 3]), (60_000.0, [1.0, 0.0, 0.0])],
        ..BodyOptions::default()
    };
    let body = options.body(&cuboid([10.0, 2.0, 4.0], [0.0, 1.0, 0.0]), Fluid::FRESH_WATER).unwrap();
    near(body.mass(), 50_000.0, 1e-8);
    // KG = KB + BM − GM before them.
    near_all(body.center_of_gravity(), [1.2, 0.8 * (0.5 + 16.0 / 12.0 - 0.5), 0.0], 1e-9);
}

#[test]
fn refusal_names_the_option_that_caused_it() {
    type Change = fn(&mut BodyOptions<Planar>);
    let cases: [(Change, BodyOption); 10] = [
        (|options| options.density = None, BodyOption::Weight),
        (|options| options.mass = Some(1.0), BodyOption::Weight),
        (|options| options.density = Some(-1.0), BodyOption::Density),
        (|options| (options.density, options.floats_at) = (None, Some(9.0)), BodyOption::FloatsAt),
        (|options| options.print = Some((0.01, 0.2)), BodyOption::Print),
        (|options| options.center_of_gravity = Some([1e3, 0.0]), BodyOption::CenterOfGravity),
        (|options| options.gm = Some(f64::NAN), BodyOption::Gm),
        (|options| options.point_masses = vec![(-1e4, [0.0; 2]), (1.0, [0.0; 2])], BodyOption::PointMass(0)),
        (|options| options.probes = Some(ProbeLayout::Grid(2)), BodyOption::Model),
        (|options| options.resistance = Some(Resistance::linear(-1.0)), BodyOption::Resistance),
    ];
    let shape = Shape::rectangle([2.0, 1.0]).unwrap();
    for (change, option) in cases {
        let mut options =
            BodyOptions { density: Some(500.0), model: Some(ModelName::Vertical), ..BodyOptions::default() };
        change(&mut options);
        let refusal = options.body(&shape, Fluid::FRESH_WATER).and_then(|_| options.floater(&shape));
        assert_eq!(refusal.unwrap_err().option, option);
    }
}
