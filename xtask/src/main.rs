//! `cargo xtask`: tests, lints, benchmarks, and the files that are generated.

mod api;
mod command_api;
mod figures;
mod release;
mod rust_api;
mod shapes;
mod shell;
mod wasm;
mod web;

use anyhow::{Result, bail};
use shell::{cargo, root, run, shared};

const USAGE: &str = "usage: cargo xtask COMMAND

  test             run every test
  lint             check formatting, run the linters, and check the public API
  play             build the playground and serve it on this machine
  package          write the npm package to dist
  bench [--json]   run the benchmarks; name cases to run only those
  api              record additions to the public API in api/
  release-check    install and use the crates from outside the checkout
  shapes           write the example shapes again
  figures          draw the pictures in docs/images again";

fn main() -> Result<()> {
    let args: Vec<String> = std::env::args().skip(1).collect();
    match args.split_first().map(|(command, rest)| (command.as_str(), rest)) {
        Some(("test", [])) => test(),
        Some(("lint", [])) => lint(),
        Some(("play", rest)) => web::play(rest),
        Some(("package", [])) => web::package(),
        Some(("bench", rest)) => {
            run(cargo("run --quiet --release --manifest-path bench/Cargo.toml --").args(rest))
        }
        Some(("api", [])) => api::check(true),
        Some(("release-check", [])) => release::check(),
        Some(("shapes", [])) => shapes::write(&root().join("examples/shapes")),
        Some(("figures", [])) => figures::draw().and_then(|()| web::screenshots()),
        _ => bail!(USAGE),
    }
}

fn test() -> Result<()> {
    let mut command = cargo("test --workspace --locked");
    // Tests that need other people's files are marked as ignored, so without them they are listed as skipped.
    if shared().join("hulls").is_dir() {
        command.args(["--", "--include-ignored"]);
    } else {
        eprintln!("No reference hulls in {}: the tests that need them are skipped.", shared().display());
    }
    run(&mut command)?;
    web::test()
}

fn lint() -> Result<()> {
    for manifest in ["Cargo.toml", "bench/Cargo.toml"] {
        run(&mut cargo(&format!("fmt --all --check --manifest-path {manifest}")))?;
        run(&mut cargo(&format!(
            "clippy --workspace --all-targets --locked --manifest-path {manifest} -- -D warnings"
        )))?;
    }
    web::lint()?;
    api::check(false)
}
