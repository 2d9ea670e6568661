use serde_json::Value;
use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::process::Command;

pub struct Run {
    pub code: i32,
    pub out: String,
    pub err: String,
}

pub fn root() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../..")
}

pub fn shared() -> PathBuf {
    root().join(std::env::var_os("METACENTER_SHARED").unwrap_or_else(|| "../shared".into()))
}

/// Runs in `folder`. A word that starts with `hulls/`, `inputs/` or `examples/` is a path into those folders.
pub fn run_in(folder: &Path, line: &str) -> Run {
    let words = line.split_whitespace().map(|word| match word.split_once('/') {
        Some(("hulls", _)) => shared().join(word),
        Some(("inputs", _)) => root().join("crates/metacenter-cli/tests").join(word),
        Some(("examples", _)) => root().join(word),
        _ => word.into(),
    });
    let output =
        Command::new(env!("CARGO_BIN_EXE_metacenter")).args(words).current_dir(folder).output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    Run { code: output.status.code().unwrap(), out: text(output.stdout), err: text(output.stderr) }
}

pub fn run(line: &str) -> Run {
    run_in(&root(), line)
}

#[track_caller]
pub fn json_in(folder: &Path, line: &str) -> Value {
    let run = run_in(folder, &format!("{line} --json"));
    assert_eq!(run.code, 0, "{line}: {}", run.err);
    serde_json::from_str(&run.out).unwrap()
}

#[track_caller]
pub fn json(line: &str) -> Value {
    json_in(&root(), line)
}

#[track_caller]
pub fn near(actual: &Value, expected: f64, tolerance: f64) {
    assert!(
        actual.as_f64().is_some_and(|actual| (actual - expected).abs() <= tolerance),
        "{actual} is not within {tolerance} of {expected}"
    );
}

/// To a millionth of the figure, or to the digits given.
#[track_caller]
pub fn as_written(actual: &Value, expected: &str) {
    let (digits, exponent) = expected.split_once('e').unwrap_or((expected, "0"));
    let decimals = digits.split_once('.').map_or(6, |(_, decimals)| decimals.len() as i32);
    let value: f64 = expected.parse().unwrap();
    near(
        actual,
        value,
        (1e-6 * value.abs()).max(0.5 * 10f64.powi(exponent.parse::<i32>().unwrap() - decimals)),
    );
}

#[track_caller]
pub fn refused(run: Run, words: &str) {
    assert!(run.code == 1 && run.out.is_empty(), "exit {}: {}{}", run.code, run.out, run.err);
    assert!(run.err.contains(words) && run.err.trim().lines().count() == 1, "no '{words}' in: {}", run.err);
}

/// All the warnings of an answer, as one text.
pub fn warnings(answer: &Value) -> String {
    answer["warnings"]
        .as_array()
        .unwrap()
        .iter()
        .map(|warning| warning.as_str().unwrap().to_owned() + "\n")
        .collect()
}

pub fn folder_with(files: &[(&str, &str)]) -> tempfile::TempDir {
    let folder = tempfile::tempdir().unwrap();
    files.iter().for_each(|(name, text)| std::fs::write(folder.path().join(name), text).unwrap());
    folder
}

/// The numbers in each line of a CSV, by column. Cells that are empty or hold a name are left out.
pub fn numbers_of(csv: &str) -> Vec<HashMap<String, f64>> {
    let titles: Vec<&str> = csv.lines().next().unwrap().split(',').collect();
    let row = |line: &str| {
        let cells = titles.iter().zip(line.split(','));
        cells.filter_map(|(title, cell)| Some((title.to_string(), cell.parse().ok()?))).collect()
    };
    csv.lines().skip(1).map(row).collect()
}

/// A file of published or reference figures.
pub fn measured(name: &str) -> String {
    std::fs::read_to_string(shared().join("measured").join(name)).unwrap()
}

/// Runs a scene, in which `examples/` is the project's folder, with any further files beside it.
pub fn scene_with(text: &str, files: &[(&str, &str)], options: &str) -> Run {
    let text = text.replace("examples/", &format!("{}/examples/", root().display()).replace('\\', "/"));
    let folder = folder_with(&[&[("scene.toml", text.as_str())], files].concat());
    run_in(folder.path(), &format!("simulate scene.toml {options}"))
}

/// The bodies at the end of a scene.
#[track_caller]
pub fn ending(text: &str) -> Value {
    let run = scene_with(text, &[], "--json");
    assert_eq!(run.code, 0, "{}", run.err);
    serde_json::from_str::<Value>(&run.out).unwrap()["bodies"].take()
}

#[track_caller]
pub fn within(actual: &Value, expected: f64, share: f64) {
    near(actual, expected, share * expected.abs());
}
