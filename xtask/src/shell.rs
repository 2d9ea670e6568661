use anyhow::{Context, Result, ensure};
use std::env::consts::{DLL_PREFIX, DLL_SUFFIX};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::atomic::{AtomicBool, Ordering};

/// Every crate but this one, whose dependencies would otherwise be built again with the others' features.
pub const PRODUCT: &str = "--workspace --exclude xtask --locked";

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

/// Runs a command that may well fail, and shows none of what it prints.
pub fn succeeds(command: &mut Command) -> bool {
    command.output().is_ok_and(|output| output.status.success())
}

pub fn output(command: &mut Command) -> Result<String> {
    let output = command.stderr(std::process::Stdio::inherit()).output()?;
    ensure!(output.status.success(), "`{}` failed", command.get_program().display());
    Ok(String::from_utf8(output.stdout)?)
}

/// Where tools are kept that are not the project's own, outside the checkout.
pub fn cache() -> Result<PathBuf> {
    let base = std::env::var_os("XDG_CACHE_HOME")
        .map(PathBuf::from)
        .or_else(|| Some(std::env::home_dir()?.join(".cache")));
    Ok(base.context("there is no home folder to keep tools in: set XDG_CACHE_HOME")?.join("metacenter"))
}

/// When a file, or anything in a folder, was last written.
pub fn last_change(path: &Path) -> Option<std::time::SystemTime> {
    let inside =
        path.read_dir().into_iter().flatten().flatten().filter_map(|entry| last_change(&entry.path()));
    inside.chain(path.metadata().and_then(|file| file.modified())).max()
}

/// Cargo's folder for this workspace, in which this program is `debug/xtask`.
pub fn target() -> Result<PathBuf> {
    Ok(std::env::current_exe()?.ancestors().nth(2).context("xtask is not where Cargo puts it")?.to_owned())
}

/// Builds the `metacenter` command and the bindings, with the features that the tests use so that nothing is compiled twice.
pub fn built_command() -> Result<PathBuf> {
    static IS_BUILT: AtomicBool = AtomicBool::new(false);
    if !IS_BUILT.swap(true, Ordering::Relaxed) {
        run(&mut cargo(&format!("build --quiet --lib --tests {PRODUCT}")))?;
    }
    Ok(target()?.join(format!("debug/metacenter{}", std::env::consts::EXE_SUFFIX)))
}

/// A shared library that [`built_command`] has built.
pub fn library(name: &str) -> Result<PathBuf> {
    Ok(target()?.join(format!("debug/{DLL_PREFIX}{name}{DLL_SUFFIX}")))
}

/// The first of these programs that is on the path, if need be after apt has installed the package.
pub fn find_or_install(names: &[&str], package: &str) -> Option<PathBuf> {
    let find = || {
        let folders: Vec<_> = std::env::split_paths(&std::env::var_os("PATH")?).collect();
        folders
            .iter()
            .flat_map(|folder| names.iter().map(|name| folder.join(name)))
            .find(|place| place.is_file())
    };
    find().or_else(|| {
        succeeds(&mut command("apt-get", "update")).then_some(())?;
        succeeds(command("apt-get", "install --yes").arg(package).env("DEBIAN_FRONTEND", "noninteractive"));
        find()
    })
}
