//! Builds the four WebAssembly modules of the npm package, and writes them into its source as modules of
//! JavaScript, which every bundler and Node can load with no configuration.

use crate::shell::{cache, cargo, command, last_change, output, root, run, succeeds};
use anyhow::{Context, Result};
use base64::prelude::{BASE64_STANDARD, Engine};
use std::num::NonZeroU64;
use std::path::{Path, PathBuf};
use wasm_bindgen_cli_support::Bindgen;

const TARGET: &str = "wasm32-unknown-unknown";
/// The oldest Rust that both builds the project and has a WebAssembly library on conda-forge.
const CONDA_RUST: &str = "1.96.0";
const CRATES: [&str; 5] = [
    "crates/metacenter/src",
    "crates/metacenter-io/src",
    "crates/metacenter-rapier/src",
    "crates/metacenter-seakeeping/src",
    "crates/metacenter-wasm",
];

pub fn build() -> Result<()> {
    let (toolchain, folder) = (toolchain()?, root().join("web/package/generated"));
    let sources = ["Cargo.toml", "Cargo.lock", "xtask/src/wasm.rs"].into_iter().chain(CRATES);
    let changed = sources.map(|path| last_change(&root().join(path))).max().flatten();
    // Three of them share one output file, so Cargo would link both again every time.
    let is_stale = |module: &&str| last_change(&folder.join(format!("{module}-binary.js"))) < changed;
    for module in ["core", "tank", "files", "seakeeping"].into_iter().filter(is_stale) {
        eprintln!("Building the WebAssembly module `{module}`.");
        let profile = if module == "core" { "wasm-fast" } else { "wasm" };
        let mut build = cargo(&format!(
            "build --quiet --locked --package metacenter-wasm --profile {profile} --target {TARGET} --no-default-features --features {module}"
        ));
        build.env("CARGO_TARGET_DIR", root().join("target/wasm")).env("CARGO_ENCODED_RUSTFLAGS", flags()?);
        if let Some(tools) = &toolchain {
            let path = std::env::var_os("PATH").unwrap_or_default();
            let path = std::env::join_paths([tools.clone()].into_iter().chain(std::env::split_paths(&path)))?;
            build.env("PATH", path);
        }
        run(&mut build)?;
        embed(&root().join(format!("target/wasm/{TARGET}/{profile}/metacenter_wasm.wasm")), &folder, module)?;
    }
    Ok(())
}

/// Panic messages name source files, and should not name the folders of whoever built the package.
fn flags() -> Result<String> {
    let home = std::env::home_dir().context("there is no home folder")?;
    let cargo_home = std::env::var_os("CARGO_HOME").map_or(home.join(".cargo"), PathBuf::from);
    let registries = cargo_home.join("registry/src").read_dir().into_iter().flatten().flatten();
    let hidden = registries.map(|folder| format!("\x1f--remap-path-prefix={}=", folder.path().display()));
    Ok(format!("-Ctarget-feature=+simd128{}", hidden.collect::<String>()))
}

/// The folder of a private toolchain, where the user's own cannot build WebAssembly.
fn toolchain() -> Result<Option<PathBuf>> {
    let private = cache()?.join("wasm-toolchain");
    let has_target = output(&mut command("rustc", &format!("--print target-libdir --target {TARGET}")))
        .is_ok_and(|folder| Path::new(folder.trim()).is_dir());
    if has_target {
        return Ok(None);
    }
    if !private.join("lib/rustlib").join(TARGET).is_dir() {
        if succeeds(&mut command("rustup", &format!("target add {TARGET}"))) {
            return Ok(None);
        }
        let packages = format!("rust={CONDA_RUST} rust-std-{TARGET}={CONDA_RUST}");
        run(command(
            "micromamba",
            &format!("create --yes --quiet --channel conda-forge {packages} --prefix"),
        )
        .arg(&private))
        .with_context(|| format!("Rust needs its {TARGET} target: install rustup, or micromamba"))?;
    }
    Ok(Some(private.join("bin")))
}

fn embed(built: &Path, folder: &Path, module: &str) -> Result<()> {
    let mut bindgen = Bindgen::new();
    bindgen.input_path(built).out_name(module).web(true)?.typescript(true).omit_default_module_path(true);
    bindgen.remove_name_section(true).remove_producers_section(true).generate(folder)?;
    let binary = folder.join(format!("{module}_bg.wasm"));
    // One pass of Zopfli makes plain gzip that is 4% smaller than zlib's best.
    let (options, mut packed) =
        (zopfli::Options { iteration_count: NonZeroU64::MIN, ..Default::default() }, Vec::new());
    zopfli::compress(options, zopfli::Format::Gzip, std::fs::File::open(&binary)?, &mut packed)?;
    let script = format!("export const packed = '{}';\n", BASE64_STANDARD.encode(packed));
    std::fs::write(folder.join(format!("{module}-binary.js")), script)?;
    let types = "export declare const packed: string;\n";
    std::fs::write(folder.join(format!("{module}-binary.d.ts")), types)?;
    std::fs::remove_file(binary.with_extension("wasm.d.ts"))?;
    Ok(std::fs::remove_file(binary)?)
}
