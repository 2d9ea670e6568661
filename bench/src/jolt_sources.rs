//! Finds Jolt's sources, for the benchmarks and for `release-check`.

use anyhow::{Context, Result};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

/// Those in the crate `joltc-sys`, which Cargo fetches if need be.
pub fn find(root: &Path) -> Result<PathBuf> {
    let mut cargo = Command::new("cargo");
    cargo.args(["metadata", "--format-version=1"]).current_dir(root.join("bench/peers/jolt"));
    let listed: serde_json::Value =
        serde_json::from_slice(&cargo.stderr(Stdio::inherit()).output()?.stdout).unwrap_or_default();
    let jolt =
        listed["packages"].as_array().into_iter().flatten().find(|package| package["name"] == "joltc-sys");
    let manifest =
        jolt.and_then(|jolt| jolt["manifest_path"].as_str()).context("Cargo did not fetch Jolt")?;
    Ok(Path::new(manifest).with_file_name("JoltC/JoltPhysics"))
}
