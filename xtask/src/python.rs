//! The Python package, and the linters for all Python.

use crate::shell::{built_command, cache, command, library, output, root, run, target};
use anyhow::Result;
use std::collections::BTreeSet;
use std::path::Path;
use std::process::Command;
use std::sync::atomic::{AtomicBool, Ordering};

const PACKAGE: &str = "crates/metacenter-python";
const TYPED: &str = "crates/metacenter-python/python crates/metacenter-python/api.py bench/peers";

/// Makes a virtual environment if it is not there, and returns its Python.
pub fn environment(folder: &Path) -> Result<Command> {
    if !folder.is_dir() {
        run(Command::new(if cfg!(windows) { "python" } else { "python3" }).args(["-m", "venv"]).arg(folder))?;
    }
    let program = folder.join(if cfg!(windows) { "Scripts/python" } else { "bin/python" });
    Ok(command(&program.to_string_lossy(), ""))
}

/// With the tools, and the package as the tests' build has it. `release-check` tries the wheel.
fn python(args: &str) -> Result<Command> {
    let mut python = environment(&cache()?.join("python"))?;
    python.args(args.split_whitespace()).env("PYTHONPATH", root().join(PACKAGE).join("python"));
    python.env("MYPY_CACHE_DIR", target()?.join("mypy")).env("RUFF_NO_CACHE", "true").env("PYTHONUTF8", "1");
    Ok(python)
}

fn install() -> Result<()> {
    static IS_INSTALLED: AtomicBool = AtomicBool::new(false);
    if IS_INSTALLED.swap(true, Ordering::Relaxed) {
        return Ok(());
    }
    run(&mut python(&format!(
        "-m pip install --quiet --disable-pip-version-check -r {PACKAGE}/requirements-dev.txt"
    ))?)
}

fn build() -> Result<()> {
    install()?;
    built_command()?;
    let module = if cfg!(windows) { "_native.pyd" } else { "_native.abi3.so" };
    let place = root().join(PACKAGE).join("python/metacenter").join(module);
    Ok(std::fs::copy(library("metacenter_python")?, place).map(drop)?)
}

pub fn test() -> Result<()> {
    build()?;
    run(&mut python("-m pytest --quiet -p no:cacheprovider")?)
}

pub fn lint() -> Result<()> {
    install()?;
    run(&mut python("-m ruff check")?)?;
    run(&mut python("-m ruff format --check")?)?;
    run(&mut python(&format!("-m mypy {TYPED}"))?)
}

pub fn api() -> Result<BTreeSet<String>> {
    build()?;
    Ok(output(&mut python(&format!("{PACKAGE}/api.py"))?)?.lines().map(str::to_owned).collect())
}
