//! The manual's commands and files.

use crate::support::*;
use std::path::Path;

fn blocks(page: &str, language: &str) -> Vec<String> {
    let text = std::fs::read_to_string(root().join(page)).unwrap();
    let fenced = text.split("```").skip(1).step_by(2);
    fenced.filter_map(|block| block.strip_prefix(&format!("{language}\n"))).map(str::to_owned).collect()
}

/// A ship may fail its criteria.
fn succeeds(folder: &Path, line: &str) -> String {
    let run = run_in(folder, line.split('#').next().unwrap());
    assert!([0, 3].contains(&run.code) && !run.out.is_empty(), "{line}: {}", run.err);
    run.out
}

fn run_commands(folder: &Path, page: &str) -> Vec<String> {
    let script = blocks(page, "sh").concat();
    script
        .lines()
        .filter_map(|line| line.strip_prefix("metacenter "))
        .map(|line| succeeds(folder, line))
        .collect()
}

#[test]
fn every_command_runs() {
    let (folder, docs) = (folder_with(&[]), root().join("docs"));
    let pages = docs.read_dir().unwrap().map(|entry| entry.unwrap().file_name().into_string().unwrap());
    let run = |page: String| run_commands(folder.path(), &format!("docs/{page}")).len();
    assert!(pages.filter(|page| page.ends_with(".md") && page != "scenes.md").map(run).sum::<usize>() > 15);
}

#[test]
fn the_readme_quotes_what_its_command_prints() {
    let printed = run_commands(folder_with(&[]).path(), "README.md").concat();
    assert!(printed.contains(&blocks("README.md", "")[0]), "{printed}");
}

#[test]
fn every_scene_runs() {
    let [whole, solved] = &blocks("docs/scenes.md", "toml")[..] else { panic!("two scenes") };
    let folder = folder_with(&[("whole.toml", whole), ("solved.toml", &format!("duration = 1\n{solved}"))]);
    assert_eq!(run_commands(folder.path(), "docs/scenes.md").len(), 1);
    for scene in ["whole", "solved"] {
        succeeds(folder.path(), &format!("simulate {scene}.toml"));
    }
}

#[test]
fn the_vessel_is_judged_by_the_criteria() {
    let ([vessel], [rules]) = (&blocks("docs/hull.md", "toml")[..], &blocks("docs/vessels.md", "toml")[..])
    else {
        panic!("a vessel and its criteria")
    };
    let offsets = include_str!("../../../../examples/vessels/ferry.csv");
    let folder = folder_with(&[("ferry.toml", vessel), ("ferry.csv", offsets), ("rules.toml", rules)]);
    assert!(succeeds(folder.path(), "gz ferry.toml --criteria rules.toml").contains("area over the wind"));
}
