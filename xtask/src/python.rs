//! The benchmarks' Python scripts.

use crate::shell::{cache, command, run, target};
use anyhow::Result;
use std::process::Command;

const TOOLS: &str = "ruff==0.17.8 mypy==2.5.0 numpy==2.4.6";

pub fn lint() -> Result<()> {
    let folder = cache()?.join("python");
    let python = |args: &str| {
        let program = folder.join(if cfg!(windows) { "Scripts/python" } else { "bin/python" });
        command(&program.to_string_lossy(), args)
    };
    if !folder.is_dir() {
        run(Command::new("python3").args(["-m", "venv"]).arg(&folder))?;
    }
    run(&mut python(&format!("-m pip install --quiet --disable-pip-version-check {TOOLS}")))?;
    run(&mut python("-m ruff check --no-cache bench/peers"))?;
    // The peers themselves are not installed here.
    run(python("-m mypy --strict --ignore-missing-imports bench/peers --cache-dir")
        .arg(target()?.join("mypy")))
}
