//! Against Hulme's series, and against tables from Capytaine and from a fine 2D solution. An error is a share of its
//! column's peak; a coupling's peak is the geometric mean of its diagonals'.

use crate::support::{barge, hemisphere, hull, near, period_of, solver, table};
use metacenter::{Axis, Body, Dimension, Fluid, Shape, Water};
use metacenter_seakeeping::{Harmonic, Solver, SolverOptions};
use nalgebra::Complex;
use std::collections::BTreeMap;

/// Each column's values, ours and the table's.
fn columns<D: Dimension>(name: &str, solver: &Solver<D>) -> BTreeMap<String, Vec<[Complex<f64>; 2]>> {
    let rows: Vec<_> = table(&format!("waves_{name}.csv")).into_iter().map(|row| row.1).collect();
    let mut columns = BTreeMap::<_, Vec<_>>::new();
    for rows in rows.chunk_by(|a, b| a["period"] == b["period"]) {
        let headings: Vec<f64> = rows.iter().map(|row| row["heading_deg"].to_radians()).collect();
        let found = solver.coefficients(&[rows[0]["period"]], &headings).unwrap().remove(0);
        for (letter, matrix) in [('a', found.added_mass), ('b', found.damping)] {
            for [i, j] in [[1, 1], [2, 2], [3, 3], [4, 4], [5, 5], [6, 6], [1, 5], [2, 4]] {
                let title = format!("{letter}{i}{j}");
                columns
                    .entry(title.clone())
                    .or_default()
                    .push([matrix[i - 1][j - 1], rows[0][&title]].map(Complex::from));
            }
        }
        for (letter, answers) in [('x', solver.motions(&found).unwrap()), ('f', found.forces)] {
            for (row, modes) in rows.iter().zip(answers) {
                for (mode, Harmonic { amplitude, phase }) in (1..).zip(modes) {
                    let title = format!("{letter}{mode}");
                    let theirs = Complex::from_polar(row[&title], row[&format!("{title}_deg")].to_radians());
                    columns.entry(title).or_default().push([Complex::from_polar(amplitude, phase), theirs]);
                }
            }
        }
    }
    columns
}

fn check<D: Dimension>(name: &str, solver: &Solver<D>, coefficients: f64, motions: Option<f64>) {
    let columns = columns(name, solver);
    let peak = |title: &str| columns[title].iter().fold(0.0, |most, pair| pair[1].norm().max(most));
    let mut faults = Vec::new();
    for (title, pairs) in &columns {
        let scale = match title.as_bytes() {
            &[letter, i, j] => [i, j]
                .map(|mode| peak(str::from_utf8(&[letter, mode, mode]).unwrap()).sqrt())
                .iter()
                .product(),
            _ => peak(title),
        };
        // Roll's are small differences of large forces.
        let tolerance = match title.as_str() {
            "b44" => Some(coefficients.max(0.25)),
            "b24" => Some(coefficients.max(0.15)),
            "f4" => Some(coefficients.max(0.1)),
            _ if title.starts_with('x') => motions,
            _ => Some(coefficients),
        };
        let error = pairs.iter().fold(0.0, |most, [ours, theirs]| (ours - theirs).norm().max(most)) / scale;
        if peak(title) > 0.0 && tolerance.is_some_and(|tolerance| error > tolerance) {
            faults.push(format!("{title} by {error:.3}"));
        }
    }
    assert!(faults.is_empty(), "{name} is off in {faults:?}");

    let body = table("waves_bodies.csv").into_iter().find(|row| row.0 == name).unwrap().1;
    for (letter, matrix, modes) in [('m', solver.inertia(), [4, 5, 6]), ('c', solver.stiffness(), [3, 4, 5])]
    {
        modes
            .into_iter()
            .for_each(|mode| near(matrix[mode - 1][mode - 1], body[&format!("{letter}{mode}{mode}")], 0.01));
    }
    for (mode, row) in (1..).zip(solver.added_mass_infinite()) {
        let expected = body[&format!("a{mode}{mode}_infinite")];
        assert!(
            (row[mode - 1] - expected).abs() <= coefficients * peak(&format!("a{mode}{mode}"))
                || expected == 0.0
        );
    }
    let natural = solver.natural().unwrap();
    for (mode, found) in [("heave", natural.heave), ("roll", natural.roll), ("pitch", natural.pitch)] {
        assert_eq!(found.is_some(), body.contains_key(&format!("{mode}_period")));
        if let Some(found) = found {
            near(found.period, body[&format!("{mode}_period")], if motions.is_some() { 0.02 } else { 0.05 });
            assert!((found.damping_ratio - body[&format!("{mode}_damping_ratio")]).abs() < 0.01, "{mode}");
        }
    }
}

#[test]
#[ignore = "needs the tables in METACENTER_SHARED"]
fn a_hemisphere_heaves_as_hulme_found_through_an_irregular_frequency() {
    let rows: Vec<_> = table("hemisphere_heave.csv")
        .into_iter()
        .map(|row| row.1)
        .filter(|row| (0.1..=5.0).contains(&row["ka"]))
        .collect();
    let periods: Vec<f64> = rows.iter().map(|row| period_of(row["ka"])).collect();
    let mass = hemisphere().mass();
    for (row, found) in rows.iter().zip(solver(&hemisphere()).coefficients(&periods, &[]).unwrap()) {
        let (added, damping) =
            (found.added_mass[2][2] / mass, found.damping[2][2] / (mass * (9.81 * row["ka"]).sqrt()));
        assert!(
            (added - row["a33"]).abs() < 0.02 * 0.8627 && (damping - row["b33"]).abs() < 0.02 * 0.341,
            "{row:?}"
        );
    }
}

#[test]
#[ignore = "needs the tables in METACENTER_SHARED"]
fn the_hemisphere_matches_its_table() {
    check("hemisphere", &solver(&hemisphere()), 0.05, Some(0.07));
}

#[test]
#[ignore = "needs the tables in METACENTER_SHARED"]
fn the_barge_matches_its_table() {
    check("barge", &solver(&barge()), 0.05, Some(0.07));
}

#[test]
#[ignore = "needs the tables in METACENTER_SHARED"]
fn the_spar_matches_its_table() -> Result<(), metacenter::Error> {
    let spar =
        Body::with_density(Shape::cylinder(1.0, 10.0)?, 800.0)?.with_center_of_gravity([0.0, -2.0, 0.0])?;
    check("spar", &solver(&spar.with_gyradii([3.0, 0.7, 3.0])?), 0.05, Some(0.07));
    Ok(())
}

#[test]
#[ignore = "needs the tables in METACENTER_SHARED"]
fn the_catamaran_matches_its_table() -> Result<(), metacenter::Error> {
    let one = Shape::cuboid([4.0, 0.5, 1.0])?.with_axes(Axis::Z, None)?;
    let both = Shape::compound(&[one.translated([0.0, 0.75, 0.0])?, one.translated([0.0, -0.75, 0.0])?])?;
    check(
        "catamaran",
        &solver(&Body::with_mass(both, 2000.0)?.with_gyradii([0.8, 1.2, 1.4])?),
        0.07,
        Some(0.1),
    );
    Ok(())
}

#[test]
#[ignore = "needs the tables in METACENTER_SHARED"]
fn the_wigley_hull_matches_its_table() -> Result<(), metacenter::Error> {
    let body = Body::floats_at(hull("wigley.stl", Axis::Z), 0.0, Fluid::FRESH_WATER)?
        .with_gm(0.01, Fluid::FRESH_WATER)?;
    check("wigley", &solver(&body.with_gyradii([0.04, 0.25, 0.25])?), 0.07, Some(0.1));
    Ok(())
}

#[test]
#[ignore = "needs the tables in METACENTER_SHARED"]
fn a_ring_with_a_moon_pool_matches_its_table() -> Result<(), metacenter::Error> {
    let body =
        Body::with_mass(hull("rm3_float.stl", Axis::Z), 728_382.0)?.with_center_of_gravity([0.0; 3])?;
    check("rm3", &solver(&body.with_gyradii([5.4, 5.4, 7.1])?), 0.07, Some(0.1));
    Ok(())
}

#[test]
#[ignore = "needs the tables in METACENTER_SHARED"]
fn a_semi_submersible_matches_its_table() -> Result<(), Box<dyn std::error::Error>> {
    let sea = Fluid::SEA_WATER;
    let body =
        Body::floats_at(hull("volturnus_semi.stl", Axis::Z).with_axes(Axis::Z, Some(Axis::X))?, 14.94, sea)?
            .with_gm(13.0, sea)?;
    let solver =
        Solver::new(&body.with_gyradii([46.0, 46.0, 35.0])?, &Water::new(sea), SolverOptions::default())?;
    check("volturnus", &solver, 0.2, None);
    Ok(())
}

#[test]
#[ignore = "needs the tables in METACENTER_SHARED"]
fn a_circle_and_a_rectangle_match_their_tables() -> Result<(), metacenter::Error> {
    let circle = Body::with_density(Shape::circle(1.0)?, 500.0)?.with_center_of_gravity([0.0, -0.3])?;
    check("circle", &solver(&circle.with_gyradii(0.6)?), 0.05, Some(0.07));
    let rectangle = Body::with_density(Shape::rectangle([2.0, 1.0])?, 500.0)?;
    check("rect", &solver(&rectangle.with_gyradii(0.7)?), 0.05, Some(0.07));
    Ok(())
}
