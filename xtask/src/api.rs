//! The snapshot of everything public, in `api/`. A line there is a promise: it may be added, and never changed or removed.

use crate::shell::{command, output, root};
use crate::{c, command_api, python, rust_api, web};
use anyhow::{Result, ensure};
use std::collections::BTreeSet;

/// Fails if a recorded line is no longer true. New lines are recorded if `record`, and else fail too.
pub fn check(record: bool) -> Result<()> {
    web::build()?;
    let typescript = output(&mut command("node", "web/package/api.js"))?.lines().map(str::to_owned).collect();
    let header = c::header()?;
    if record {
        std::fs::write(root().join(c::HEADER), &header)?;
    }
    ensure!(
        std::fs::read_to_string(root().join(c::HEADER))? == header,
        "`cargo xtask api` has to write the C header again"
    );
    check_one("c", &c::api(&header)?, record)?;
    check_one("command", &command_api::lines()?, record)?;
    check_one("python", &python::api()?, record)?;
    check_one("rust", &rust_api::lines()?, record)?;
    check_one("typescript", &typescript, record)
}

pub fn check_one(name: &str, now: &BTreeSet<String>, record: bool) -> Result<()> {
    let path = root().join(format!("api/{name}.txt"));
    let recorded = std::fs::read_to_string(&path)?;
    let added = compare(&recorded, now).map_err(|error| error.context(format!("api/{name}.txt")))?;
    if record {
        return Ok(std::fs::write(path, now.iter().map(|line| format!("{line}\n")).collect::<String>())?);
    }
    let recorder = if name == "bevy" { "bevy --record" } else { "api" };
    ensure!(
        added.is_empty(),
        "this is new, and once released is kept for good:\n{}\n`cargo xtask {recorder}` records it",
        added.join("\n")
    );
    Ok(())
}

/// Returns the lines that are new.
fn compare<'a>(recorded: &str, now: &'a BTreeSet<String>) -> Result<Vec<&'a str>> {
    let recorded: BTreeSet<&str> = recorded.lines().collect();
    let lost: Vec<&str> = recorded.iter().copied().filter(|&line| !now.contains(line)).collect();
    ensure!(lost.is_empty(), "this was public, and has been removed or changed:\n{}", lost.join("\n"));
    Ok(now.iter().map(String::as_str).filter(|line| !recorded.contains(line)).collect())
}

#[test]
fn a_change_is_refused_and_an_addition_is_reported() {
    let now = BTreeSet::from(["fn draft() -> f64".to_owned(), "fn heel() -> f64".to_owned()]);
    assert_eq!(compare("fn draft() -> f64\n", &now).unwrap(), ["fn heel() -> f64"]);
    assert!(compare("fn draft() -> f32\n", &now).unwrap_err().to_string().ends_with("fn draft() -> f32"));
}
