//! Installs the wheel and the C library outside the checkout, and runs the main job with each.

use crate::shell::{cargo, find_or_install, output, root, run, target};
use crate::{c, python};
use anyhow::{Context, Result, ensure};
use std::env::consts::{DLL_PREFIX, DLL_SUFFIX};
use std::path::Path;
use std::process::Command;

const JOB: &str = "from metacenter import Body, Shape
print(f'{Body(Shape.cuboid([1, 0.4, 1]), density=650).rest_in().draft:.3f}')";

pub fn wheel(folder: &Path) -> Result<()> {
    let python = || {
        let mut python = python::environment(&folder.join("python"))?;
        python.current_dir(folder);
        anyhow::Ok(python)
    };
    run(python()?.args(["-m", "pip", "wheel", "--no-deps", "--wheel-dir=wheels"]).arg(root()))?;
    let wheel = folder.join("wheels").read_dir()?.next().context("pip made no wheel")??.path();
    ensure!(wheel.to_string_lossy().contains("-abi3-"), "{} is for one version of Python", wheel.display());
    run(python()?.args(["-m", "pip", "install", "--force-reinstall"]).arg(wheel))?;
    let draft = output(python()?.args(["-c", JOB]))?;
    ensure!(draft.trim() == "0.260", "the wheel finds a draft of {draft}");
    super::try_command(&Path::new(python()?.get_program()).with_file_name("metacenter"))
}

pub fn c_library(folder: &Path) -> Result<()> {
    run(&mut cargo("build --release --locked --package metacenter-c"))?;
    std::fs::copy(root().join(c::HEADER), folder.join("metacenter.h"))?;
    for name in ["libmetacenter_c.a".to_owned(), format!("{DLL_PREFIX}metacenter_c{DLL_SUFFIX}")] {
        std::fs::copy(target()?.join("release").join(&name), folder.join(&name))?;
        c::try_guide(folder, &folder.join(name), folder)?;
    }
    jolt_example(&folder.join("jolt"))
}

/// With the copy of Jolt that the benchmarks use.
fn jolt_example(build: &Path) -> Result<()> {
    let cmake = find_or_install(&["cmake"], "cmake").context("the Jolt example needs CMake")?;
    let sources = super::jolt_sources::find(root())?;
    run(Command::new(&cmake)
        .args([Path::new("-S"), &root().join("examples/jolt"), Path::new("-B"), build])
        .arg(format!("-DFETCHCONTENT_SOURCE_DIR_JOLT={}", sources.display()))
        .arg(format!("-DMETACENTER_TARGET_DIR={}", target()?.display())))?;
    let cores = std::thread::available_parallelism()?.to_string();
    run(Command::new(cmake).arg("--build").arg(build).args(["--parallel", &cores]))?;
    let printed = output(&mut Command::new(build.join("floating")))?;
    let expected =
        ["650 kg/m³: 65% under water", "1500 kg/m³: 100% under water, at y = -4.8", "y = -2.0", "makes 1."];
    ensure!(expected.iter().all(|words| printed.contains(words)), "the Jolt example says: {printed}");
    Ok(())
}
