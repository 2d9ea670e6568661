//! `cargo xtask`: tests, lints, benchmarks, and the files that are generated.

mod api;
mod bevy;
mod c;
mod command_api;
mod figures;
mod python;
mod release;
mod rust_api;
mod shapes;
mod shell;
mod wasm;
mod web;

use anyhow::{Result, anyhow, bail};
use shell::{PRODUCT, cargo, root, run, shared};

const USAGE: &str = "usage: cargo xtask COMMAND

  test             run every test but Bevy's
  bevy [--record]  test and lint the Bevy plugin, and check its public API or record additions
  lint             check formatting, run the linters, and check the public API
  play             build the playground and serve it on this machine
  package          write the npm package to dist
  bench [--json]   run the benchmarks; name cases to run only those
  api              write the C header, and record additions to the public API in api/
  release-check    install and use the crates, the wheel and the C library from outside the checkout
  shapes           write the example shapes again
  figures          draw the pictures in docs/images again";

fn main() -> Result<()> {
    let args: Vec<String> = std::env::args().skip(1).collect();
    if std::env::var_os(rust_api::AS_RUSTDOC).is_some() {
        return run(rust_api::rustdoc().args(args));
    }
    match args.split_first().map(|(command, rest)| (command.as_str(), rest)) {
        Some(("test", [])) => test(),
        Some(("bevy", [])) => api::check_one("bevy", &bevy::test()?, false),
        Some(("bevy", [flag])) if flag == "--record" => api::check_one("bevy", &bevy::test()?, true),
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
    // Linking WebAssembly keeps only one core busy.
    let package = std::thread::spawn(web::package);
    let native = test_rust().and_then(|()| c::test()).and_then(|()| python::test());
    package.join().map_err(|_| anyhow!("the package's build panicked"))?.and(native)?;
    web::test()
}

fn test_rust() -> Result<()> {
    let mut command = cargo(&format!("test {PRODUCT}"));
    // Tests that need other people's files are marked as ignored, so without them they are listed as skipped.
    if shared().join("hulls").is_dir() {
        command.args(["--", "--include-ignored"]);
    } else {
        eprintln!("No reference hulls in {}: the tests that need them are skipped.", shared().display());
    }
    run(&mut command)?;
    run(&mut cargo("test --package xtask --locked"))
}

fn lint() -> Result<()> {
    for manifest in ["Cargo.toml", "bench/Cargo.toml"] {
        run(&mut cargo(&format!("fmt --all --check --manifest-path {manifest}")))?;
    }
    for packages in [PRODUCT, "--package xtask --locked", "--manifest-path bench/Cargo.toml --locked"] {
        run(&mut cargo(&format!("clippy {packages} --all-targets -- -D warnings")))?;
    }
    python::lint()?;
    web::lint()?;
    api::check(false)
}
