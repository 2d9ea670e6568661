//! The Bevy plugin, which has a workspace of its own.

use crate::rust_api;
use crate::shell::{cargo, output, root, run};
use anyhow::{Context, Result};
use serde_json::Value;
use std::collections::BTreeSet;
use std::process::Command;

const FOLDER: &str = "integrations/bevy";

/// Clippy is the compiler for our own crate. `cargo clippy` would go through all of Bevy a second time.
fn cargo_test(more: &str) -> Command {
    let mut cargo = cargo(&format!("test --locked --all-features --all-targets {more}"));
    cargo.env("RUSTC_WORKSPACE_WRAPPER", "clippy-driver").env("CLIPPY_ARGS", "-Dwarnings");
    cargo.current_dir(root().join(FOLDER));
    cargo
}

/// Runs its tests and its linters, and returns its public surface.
pub fn test() -> Result<BTreeSet<String>> {
    run(cargo("fmt --check").current_dir(root().join(FOLDER)))?;
    run(&mut cargo_test(""))?;
    api()
}

/// `cargo doc` would go through Bevy again too, so rustdoc gets the libraries that the tests were built with.
fn api() -> Result<BTreeSet<String>> {
    let built = output(&mut cargo_test("--quiet --no-run --message-format=json"))?;
    let built = built.lines().map(serde_json::from_str).collect::<Result<Vec<Value>, _>>()?;
    let find = |name: &str| {
        built.iter().find(|it| it["target"]["name"] == name).with_context(|| format!("no {name}"))
    };
    let file = |name| anyhow::Ok(find(name)?["filenames"][0].as_str().context("no file")?);
    let libraries = std::path::Path::new(file("bevy")?).parent().context("no folder")?;
    let folder = libraries.with_file_name("doc");
    let mut rustdoc = rust_api::rustdoc();
    rustdoc.args(["src/lib.rs", "--crate-name=metacenter_bevy", "--edition=2024"]);
    rustdoc.current_dir(root().join(FOLDER)).env("CARGO_MANIFEST_DIR", root().join(FOLDER));
    rustdoc.arg("-L").arg(libraries).arg("-o").arg(&folder);
    for name in ["avian2d", "avian3d", "bevy", "metacenter", "metacenter_io"] {
        rustdoc.arg(format!("--extern={name}={}", file(name)?));
    }
    let features = find("metacenter_bevy")?["features"].as_array().context("no features")?;
    run(rustdoc.args(features.iter().map(|feature| format!("--cfg=feature={feature}"))))?;
    let mut lines = rust_api::of_crate(&folder, "metacenter_bevy")?;
    lines.extend(
        features.iter().filter_map(Value::as_str).map(|name| format!("metacenter-bevy: feature {name}")),
    );
    Ok(lines)
}
