use metacenter::{Axis, Body, Dimension, Shape, Solid, Water};
use metacenter_seakeeping::{Solver, SolverOptions};
use std::collections::HashMap;
use std::path::{Path, PathBuf};

pub fn shared() -> PathBuf {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("../..");
    root.join(std::env::var_os("METACENTER_SHARED").unwrap_or_else(|| "../shared".into()))
}

/// The rows of a file in `measured`: the first cell, and the numbers by column.
pub fn table(name: &str) -> Vec<(String, HashMap<String, f64>)> {
    let text = std::fs::read_to_string(shared().join("measured").join(name)).unwrap();
    let titles: Vec<&str> = text.lines().next().unwrap().split(',').collect();
    let row = |line: &str| {
        let cells = titles.iter().zip(line.split(','));
        let numbers = cells.filter_map(|(title, cell)| Some((title.to_string(), cell.parse().ok()?)));
        (line.split(',').next().unwrap().to_owned(), numbers.collect())
    };
    text.lines().skip(1).map(row).collect()
}

pub fn hull(name: &str, up: Axis) -> Shape<Solid> {
    let mut file = metacenter_io::read_mesh(shared().join("hulls").join(name)).unwrap();
    file.up = up;
    file.to_shape().unwrap().shape
}

pub fn solver<D: Dimension>(body: &Body<D>) -> Solver<D> {
    solver_with(body, |_| ())
}

pub fn solver_with<D: Dimension>(body: &Body<D>, change: impl FnOnce(&mut SolverOptions)) -> Solver<D> {
    let mut options = SolverOptions::default();
    change(&mut options);
    Solver::new(body, &Water::default(), options).unwrap()
}

pub fn barge() -> Body<Solid> {
    Body::with_mass(Shape::cuboid([4.0, 1.0, 2.0]).unwrap(), 4000.0).unwrap()
}

pub fn hemisphere() -> Body<Solid> {
    let ball = Body::with_density(Shape::sphere(1.0).unwrap(), 500.0).unwrap();
    ball.with_center_of_gravity([0.0, -0.3, 0.0]).unwrap().with_gyradii([0.6; 3]).unwrap()
}

pub fn period_of(number: f64) -> f64 {
    std::f64::consts::TAU / (9.81 * number).sqrt()
}

#[track_caller]
pub fn near(found: f64, expected: f64, share: f64) {
    assert!(
        (found - expected).abs() <= share * expected.abs(),
        "{found} is not within {share} of {expected}"
    );
}
