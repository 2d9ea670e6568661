use crate::support::*;
use metacenter::{Fluid, HydrostaticTable, Shape, solid};

/// A barge 20 m long, 6 m wide and 3 m high, with its bottom at y = 1. As a mesh, it has 3,072 triangles.
fn barges() -> [solid::HydrostaticTable; 2] {
    let primitive = cuboid([20.0, 3.0, 6.0], [7.0, 2.5, -2.0]);
    let mesh = (0..4).fold(primitive.to_mesh(), |mesh, _| subdivided(&mesh));
    [from_mesh(&mesh), primitive].map(|shape| HydrostaticTable::new(shape, Fluid::SEA_WATER))
}

#[test]
fn barge_has_the_figures_of_a_box() {
    // At 1.5 m the mesh has a ring of vertices on the waterline.
    for (table, draft) in barges().iter().flat_map(|table| [(table, 1.5), (table, 2.0)]) {
        let (row, mass) = (table.row(1.0 + draft, 0.0, 0.0).unwrap(), 1025.0 * 120.0 * draft);
        let heights = [row.draft, row.draft_amidships.unwrap(), row.kb.unwrap(), row.km.unwrap()];
        near_all(heights, [draft, draft, draft / 2.0, draft / 2.0 + 36.0 / (12.0 * draft)], 1e-12);
        let to_trim = mass * 400.0 / (12.0 * draft) / (100.0 * 20.0);
        near_all([row.displacement, row.mass_per_centimeter], [mass, 1230.0], 1e-8);
        near(row.moment_to_trim.unwrap(), to_trim, 1e-8);
        let form = row.form.unwrap();
        near_all([form.length, form.beam, form.block, form.midship], [20.0, 6.0, 1.0, 1.0], 1e-12);
    }
}

#[test]
fn high_center_of_gravity_lowers_the_moment_to_trim() {
    for table in barges() {
        let row = table.with_center_of_gravity([7.0, 5.0, -2.0]).unwrap().row(3.0, 0.0, 0.0).unwrap();
        near(row.moment_to_trim.unwrap(), 246_000.0 * (400.0 / 24.0 - 3.0) / 2000.0, 1e-8);
    }
}

#[test]
fn heeled_heights_are_from_the_baseline_until_it_lies_on_its_side() {
    for table in barges() {
        let (sine, cosine) = 0.2f64.sin_cos();
        near(table.row(2.5, 0.2, 0.0).unwrap().draft, 1.5 * cosine + 3.0 * sine, 1e-12);
        let table = table.with_baseline(1.25).unwrap();
        let row = table.row(2.5, 0.2, 0.0).unwrap();
        near_all([row.draft, table.draft(&row.hydrostatics.surface)], [1.25 * cosine; 2], 1e-12);
        near(row.draft_amidships.unwrap(), 1.25, 1e-12);
        // Wall-sided: B moves BM·tan φ across and ½·BM·tan² φ up, and BM is 2 m.
        let (across, up) = (2.0 * sine / cosine, 0.5 + (sine / cosine).powi(2));
        near(row.kb.unwrap(), up * cosine - across * sine, 1e-12);
        let on_its_side = table.row(2.5, std::f64::consts::FRAC_PI_2, 0.0).unwrap();
        near(on_its_side.draft, 3.0, 1e-12);
        assert_eq!(on_its_side.draft_amidships, None);
    }
}

#[test]
fn figures_that_do_not_exist_are_none_and_a_nan_is_refused() {
    let table = HydrostaticTable::new(Shape::rectangle([2.0, 1.0]).unwrap(), Fluid::FRESH_WATER);
    let [dry, afloat] = [-1.0, 0.0].map(|waterline| table.row(waterline, 0.0, 0.0).unwrap());
    assert_eq!((dry.kb, dry.km, dry.form, dry.displacement), (None, None, None, 0.0));
    near(afloat.km.unwrap(), 0.25 + 4.0 / 6.0, 1e-12);
    assert_eq!(afloat.moment_to_trim, None);
    assert!(table.clone().with_baseline(f64::NAN).unwrap_err().to_string().starts_with("the baseline"));
    assert!(table.with_center_of_gravity([0.0, f64::NAN]).is_err());
}

#[test]
fn heeled_waterline_is_wider_by_the_secant() {
    for table in barges() {
        let form = table.row(2.5, 0.3, 0.0).unwrap().form.unwrap();
        near_all([form.length, form.beam, form.prismatic.unwrap()], [20.0, 6.0 / 0.3f64.cos(), 1.0], 1e-12);
    }
}
