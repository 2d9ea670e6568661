//! Installs the command and uses the library from outside the checkout, both ways that a user can.

mod bindings;
#[path = "../../../bench/src/jolt_sources.rs"]
mod jolt_sources;

use crate::shell::{cargo, output, root, run, target};
use anyhow::{Context, Result, ensure};
use std::path::Path;
use std::process::Command;

const CRATES: [&str; 6] = [
    "metacenter",
    "metacenter-io",
    "metacenter-rapier",
    "metacenter-seakeeping",
    "metacenter-vessel",
    "metacenter-cli",
];
/// The files that the manual's Rust reads.
const INPUTS: [&str; 4] = [
    "examples/shapes/dinghy.obj",
    "examples/vessels/ferry.toml",
    "examples/vessels/ferry.csv",
    "examples/vessels/owner.toml",
];
const VERSION: &str = env!("CARGO_PKG_VERSION");

pub fn check() -> Result<()> {
    let folder = std::env::temp_dir().join("metacenter-release");
    std::fs::create_dir_all(&folder)?;

    bindings::wheel(&folder)?;
    bindings::c_library(&folder)?;

    let url = format!("file://{}", root().display());
    try_out(&folder, &["--git", &url, "metacenter-cli"], &format!("git = {url:?}"), &[])?;

    run(cargo("package --no-verify --locked").args(CRATES.map(|name| format!("--package={name}"))))?;
    let mut patches = Vec::new();
    for name in CRATES {
        run(Command::new("tar")
            .arg("-xmzf")
            .arg(target()?.join(format!("package/{name}-{VERSION}.crate")))
            .current_dir(&folder))?;
        // These stand in for the registry.
        patches.push(format!(
            "--config=patch.crates-io.{name}.path={:?}",
            folder.join(format!("{name}-{VERSION}"))
        ));
    }
    try_out(
        &folder,
        &["--path", &format!("metacenter-cli-{VERSION}")],
        &format!("version = {VERSION:?}"),
        &patches[..5],
    )?;
    println!(
        "The wheel and the C library work, and so do the command and the crates, from git and packaged."
    );
    Ok(std::fs::remove_dir_all(folder)?)
}

/// `source` is where the new crate's dependencies come from.
fn try_out(folder: &Path, install: &[&str], source: &str, patches: &[String]) -> Result<()> {
    // It is kept, so that the next check need not build other people's crates again.
    let built = target()?.join("release-check");
    let cargo = |args: &str| {
        let mut command = cargo(args);
        command.args(patches).current_dir(folder).env("CARGO_TARGET_DIR", &built);
        command
    };
    run(cargo("install --force --root installed").args(install))?;
    try_command(&folder.join("installed/bin/metacenter"))?;

    let read = |page: &str| std::fs::read_to_string(root().join(page));
    let mut guide = read("README.md")?;
    for page in root().join("docs").read_dir()? {
        let page = page?.path();
        // The Bevy plugin is not among these crates.
        if page.is_file() && !page.ends_with("bevy.md") {
            guide += &std::fs::read_to_string(page)?;
        }
    }
    std::fs::create_dir_all(folder.join("examples/shapes"))?;
    std::fs::create_dir_all(folder.join("examples/vessels"))?;
    INPUTS.iter().try_for_each(|input| std::fs::write(folder.join(input), read(input)?))?;
    let examples: Vec<&str> =
        guide.split("```rust\n").skip(1).filter_map(|rest| rest.split("```").next()).collect();
    let body = examples.iter().map(|code| format!("{{\n{code}}}\n")).collect::<String>();
    let manifest = format!(
        "[package]\nname = \"user\"\nedition = \"2024\"\n[dependencies]\nmetacenter = {{ {source} }}\nmetacenter-io = {{ {source} }}\nmetacenter-rapier = {{ {source} }}\nmetacenter-seakeeping = {{ {source} }}\nmetacenter-vessel = {{ {source} }}\nrapier3d = \"0.36\"\n"
    );
    let user = folder.join("user");
    std::fs::create_dir_all(user.join("src"))?;
    std::fs::write(user.join("Cargo.toml"), manifest)?;
    std::fs::write(
        user.join("src/main.rs"),
        format!("fn main() -> Result<(), Box<dyn std::error::Error>> {{\n{body}Ok(())\n}}\n"),
    )?;
    let printed = output(&mut cargo("run --release --manifest-path user/Cargo.toml"))
        .context("the manual's examples")?;
    // The crate's draft is 0.26 m, so its GM is 1 / (12 × 0.26) less half of its 0.14 m of freeboard.
    ensure!(
        printed.contains("GM 0.25 m") && printed.contains("-0.060"),
        "the manual's examples say: {printed}"
    );
    Ok(())
}

fn try_command(program: &Path) -> Result<()> {
    let verdict = output(Command::new(program).args(["float", "rect:1,1", "--density", "pine"]))?;
    ensure!(verdict.contains("heeled 45"), "the installed command says: {verdict}");
    Ok(())
}
