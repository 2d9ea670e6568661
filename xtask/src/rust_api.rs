//! The crates' public items, as `public-api` lists them from rustdoc's JSON.

use crate::shell::{PRODUCT, cargo, output, run, target};
use anyhow::{Context, Result};
use regex_lite::{Captures, Regex};
use serde_json::Value;
use std::collections::BTreeSet;
use std::path::Path;
use std::process::Command;

const CRATES: [&str; 5] =
    ["metacenter", "metacenter_io", "metacenter_rapier", "metacenter_seakeeping", "metacenter_vessel"];
/// Set when Cargo calls this program in place of rustdoc. If Cargo itself saw `RUSTC_BOOTSTRAP`, it would build
/// every dependency again.
pub const AS_RUSTDOC: &str = "METACENTER_AS_RUSTDOC";
/// Traits that follow from a type's private fields, and that nobody relies on.
const UNPROMISED: [&str; 5] = ["Freeze for", "Unpin for", "UnwindSafe for", "Structural", " !"];

/// One that writes JSON, which stable Rust does only when it is told to act as nightly.
pub fn rustdoc() -> Command {
    let mut rustdoc = Command::new("rustdoc");
    rustdoc.args(["-Dwarnings", "-Zunstable-options", "--output-format=json"]).env("RUSTC_BOOTSTRAP", "1");
    rustdoc
}

/// A type that users can build or match whole is also one line, so that a new member is a change.
fn closed_type(item: &Value, index: &Value) -> Option<String> {
    let inner = &item["inner"];
    let lists = [&inner["enum"], &inner["struct"]["kind"]["plain"], &inner["variant"]["kind"]["struct"]];
    let list = lists.into_iter().find(|list| list.is_object())?;
    let is_open = list["has_stripped_fields"] == true
        || list["has_stripped_variants"] == true
        || item["attrs"].as_array()?.contains(&"non_exhaustive".into());
    let members = list["variants"].as_array().or(list["fields"].as_array())?;
    let names: Vec<&str> = members.iter().filter_map(|id| index[id.to_string()]["name"].as_str()).collect();
    (!is_open)
        .then(|| format!("{} is closed: {}", item["name"].as_str().unwrap_or_default(), names.join(", ")))
}

/// `folder` is the one that rustdoc wrote to.
pub fn of_crate(folder: &Path, name: &str) -> Result<BTreeSet<String>> {
    let file = folder.join(format!("{name}.json"));
    let listing = public_api::Builder::from_rustdoc_json(&file).omit_blanket_impls(true).build();
    let listing = listing.context("the snapshot is taken with the workspace's rust-version")?;
    // Another crate's item comes with the private modules that it happens to be in.
    let paths = Regex::new(r"\b([a-z]\w*)::(?:[a-z_]\w*::)+([A-Z])")?;
    let shorten = |found: &Captures| {
        if &found[1] == name { found[0].to_owned() } else { format!("{}::{}", &found[1], &found[2]) }
    };
    let lines = listing.items().map(|item| paths.replace_all(&item.to_string(), shorten).into_owned());
    let mut lines: BTreeSet<_> =
        lines.filter(|line| !UNPROMISED.iter().any(|word| line.contains(word))).collect();
    let index = &serde_json::from_slice::<Value>(&std::fs::read(file)?)?["index"];
    let items = listing.items().map(|item| &index[item.id().0.to_string()]);
    lines.extend(items.filter_map(|item| closed_type(item, index)).map(|line| format!("{name}: {line}")));
    Ok(lines)
}

pub fn lines() -> Result<BTreeSet<String>> {
    run(cargo(&format!("doc --no-deps {PRODUCT}"))
        .env("RUSTDOC", std::env::current_exe()?)
        .env(AS_RUSTDOC, "1"))?;
    let mut lines = BTreeSet::new();
    for name in CRATES {
        lines.extend(of_crate(&target()?.join("doc"), name)?);
    }
    let metadata: serde_json::Value =
        serde_json::from_str(&output(&mut cargo("metadata --no-deps --format-version=1"))?)?;
    for package in metadata["packages"]
        .as_array()
        .context("no packages")?
        .iter()
        .filter(|package| package["publish"].is_null())
    {
        let features = package["features"].as_object().into_iter().flat_map(|features| features.keys());
        lines.extend(
            features.map(|feature| {
                format!("{}: feature {feature}", package["name"].as_str().unwrap_or_default())
            }),
        );
    }
    Ok(lines)
}
