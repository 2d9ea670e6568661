//! The snapshot of everything public, in `api/`. A line there is a promise: it may be added, and never changed or removed.

use crate::shell::{PRODUCT, cargo, command, output, root, run};
use crate::{command_api, rust_api, web};
use anyhow::{Result, ensure};
use std::collections::BTreeSet;

/// Fails if a recorded line is no longer true. New lines are recorded if `record`, and else fail too.
pub fn check(record: bool) -> Result<()> {
    run(cargo(&format!("doc --no-deps {PRODUCT}")).env("RUSTDOCFLAGS", "-D warnings"))?;
    web::build()?;
    let typescript = output(&mut command("node", "web/package/api.js"))?.lines().map(str::to_owned).collect();
    for (name, now) in
        [("rust", rust_api::lines()?), ("typescript", typescript), ("command", command_api::lines()?)]
    {
        let path = root().join(format!("api/{name}.txt"));
        let recorded = std::fs::read_to_string(&path)?;
        let added = compare(&recorded, &now).map_err(|error| error.context(format!("api/{name}.txt")))?;
        if record {
            std::fs::write(path, now.into_iter().map(|line| line + "\n").collect::<String>())?;
        } else {
            ensure!(
                added.is_empty(),
                "this is new, and once released is kept for good:\n{}\n`cargo xtask api` records it",
                added.join("\n")
            );
        }
    }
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
