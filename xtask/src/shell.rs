use anyhow::{Context, Result, ensure};
use std::path::{Path, PathBuf};
use std::process::Command;

pub fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).parent().expect("xtask is inside the workspace")
}

/// The folder of reference hulls and measurements.
pub fn shared() -> PathBuf {
    root().join(std::env::var_os("METACENTER_SHARED").unwrap_or_else(|| "../shared".into()))
}

pub fn command(program: &str, args: &str) -> Command {
    let mut command = Command::new(program);
    command.args(args.split_whitespace()).current_dir(root()).env("METACENTER_SHARED", shared());
    command
}

pub fn cargo(args: &str) -> Command {
    command("cargo", args)
}

pub fn run(command: &mut Command) -> Result<()> {
    let words = std::iter::once(command.get_program()).chain(command.get_args());
    let line = words.map(|word| word.to_string_lossy().into_owned()).collect::<Vec<_>>().join(" ");
    let status = command.status().with_context(|| format!("could not start `{line}`; is it installed?"))?;
    ensure!(status.success(), "`{line}` failed");
    Ok(())
}
