//! The npm package and the playground.

use crate::shell::{built_command, command, find_or_install, last_change, root, run};
use crate::wasm;
use anyhow::{Context, Result};
use std::process::Command;

fn npm(args: &str) -> Command {
    let mut npm = command(if cfg!(windows) { "npm.cmd" } else { "npm" }, args);
    npm.current_dir(root().join("web"));
    npm
}

/// Installs what the lock file names, unless that has been done since it last changed.
fn install() -> Result<()> {
    let changed = |path: &str| last_change(&root().join("web").join(path));
    if changed("node_modules/.package-lock.json") >= changed("package-lock.json") {
        return Ok(());
    }
    run(&mut npm("ci")).context("the web side needs Node.js 20.19 or later")
}

pub fn build() -> Result<()> {
    install()?;
    wasm::build()?;
    run(&mut npm("run build --workspace package"))
}

/// Writes `dist/metacenter-VERSION.tgz`.
pub fn package() -> Result<()> {
    build()?;
    for name in ["LICENSE-MIT", "LICENSE-APACHE"] {
        std::fs::copy(root().join(name), root().join("web/package").join(name))?;
    }
    std::fs::create_dir_all(root().join("dist"))?;
    run(npm("pack --workspace package --loglevel warn --pack-destination").arg(root().join("dist")))
}

fn build_playground() -> Result<()> {
    run(&mut npm("run build --workspace playground"))
}

/// `args` go to the server: `--port 8080`, say.
pub fn play(args: &[String]) -> Result<()> {
    build()?;
    build_playground()?;
    run(npm("run serve --workspace playground --").args(args))
}

/// Needs [`package`].
pub fn test() -> Result<()> {
    build_playground()?;
    run(npm("test")
        .env("METACENTER_COMMAND", built_command()?)
        .envs(browser()?.map(|path| ("CHROMIUM", path))))
}

pub fn lint() -> Result<()> {
    build()?;
    run(&mut npm("run lint"))
}

/// Draws the README's pictures.
pub fn screenshots() -> Result<()> {
    build()?;
    build_playground()?;
    run(npm("run screenshots --workspace playground").envs(browser()?.map(|path| ("CHROMIUM", path))))
}

/// A Chromium that is there or can be installed; `None` for Playwright's own.
fn browser() -> Result<Option<std::ffi::OsString>> {
    let installed = || find_or_install(&["chromium", "chromium-browser", "google-chrome"], "chromium");
    let found = std::env::var_os("CHROMIUM").or_else(|| installed().map(Into::into));
    if found.is_none() {
        run(&mut npm("exec playwright-core install chromium"))
            .context("install Chromium, or set CHROMIUM to its path")?;
    }
    Ok(found)
}
