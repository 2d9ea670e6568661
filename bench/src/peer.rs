//! Other people's engines, each in a process of its own.
//!
//! A request is one line: a word, and then numbers. The answer is one line of numbers: the seconds that the work
//! took, as the peer itself timed it, and then its results.

use anyhow::{Context, Result, ensure};
use std::fmt::Write as _;
use std::io::{BufRead, BufReader, Write};
use std::path::{Path, PathBuf};
use std::process::{Child, ChildStdout, Command, Stdio};

pub struct Peer {
    child: Child,
    answers: BufReader<ChildStdout>,
}

pub struct Answer {
    pub seconds: f64,
    pub results: Vec<f64>,
}

pub fn root() -> &'static Path {
    Path::new(concat!(env!("CARGO_MANIFEST_DIR"), "/.."))
}

/// Where peers are built, and files are written for them.
pub fn workshop(name: &str) -> Result<PathBuf> {
    std::fs::create_dir_all(root().join("bench/target/peers"))?;
    Ok(root().join("bench/target/peers").join(name))
}

/// Returns what it printed.
pub fn run(command: &mut Command) -> Result<Vec<u8>> {
    let name = command.get_program().display().to_string();
    let output = command.output().with_context(|| format!("could not start {name}; is it installed?"))?;
    ensure!(
        output.status.success(),
        "{name} failed:\n{}",
        String::from_utf8_lossy(&[output.stdout, output.stderr].concat())
    );
    Ok(output.stdout)
}

impl Peer {
    fn start(command: &mut Command) -> Result<Self> {
        let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn()?;
        Ok(Self { answers: BufReader::new(child.stdout.take().context("no pipe")?), child })
    }

    /// Jolt 5.0, from the sources in the crate `joltc-sys`. The crate's own build has the profiler on and no
    /// link-time optimisation, which would not be fair to it.
    pub fn jolt() -> Result<Self> {
        let folder = workshop("jolt")?;
        if !folder.join("peer").exists() {
            eprintln!("Building Jolt, once.");
            let sources = crate::jolt_sources::find(root())?;
            let settings =
                ["-DCMAKE_BUILD_TYPE=Distribution".to_owned(), format!("-DJOLT={}", sources.display())];
            run(Command::new("cmake")
                .args(settings)
                .arg("-S")
                .arg(root().join("bench/peers/jolt"))
                .arg("-B")
                .arg(&folder))?;
        }
        let cores = std::thread::available_parallelism()?.to_string();
        run(Command::new("cmake").arg("--build").arg(&folder).args(["--parallel", &cores]))?;
        Self::start(&mut Command::new(folder.join("peer")))
    }

    /// NavalToolbox, on this many threads, with a hull loaded.
    pub fn naval_toolbox(hull: &Path, threads: usize) -> Result<Self> {
        Self::start(naval_toolbox(hull)?.env("RAYON_NUM_THREADS", threads.to_string()))
    }

    /// Our own Python package, built for release, on one thread.
    pub fn our_python() -> Result<Self> {
        let folder = workshop("metacenter")?;
        run(Command::new("python3").args(["-m", "venv"]).arg(&folder))?;
        let python = || Command::new(folder.join("bin/python"));
        run(python().args(["-m", "pip", "install"]).arg(root()))?;
        let script = [root().join("bench/peers/our_python.py"), workshop("dtmb5415.stl")?];
        Self::start(python().arg("-Wignore").args(script).env("RAYON_NUM_THREADS", "1"))
    }

    /// Capytaine, on every core.
    pub fn capytaine() -> Result<Self> {
        Self::start(&mut capytaine()?)
    }

    /// Our own npm package and its baseline, in one Node process.
    pub fn node(script: &str, args: &[&str]) -> Result<Self> {
        let folder = root().join("bench/peers/node");
        run(Command::new("cargo").args(["xtask", "package"]).current_dir(root()))?;
        run(Command::new("npm").arg("ci").current_dir(&folder))?;
        Self::start(Command::new("node").arg(folder.join(script)).args(args))
    }

    pub fn ask(&mut self, request: &str, numbers: impl IntoIterator<Item = f64>) -> Result<Answer> {
        let mut line = request.to_owned();
        numbers.into_iter().try_for_each(|number| write!(line, " {number}"))?;
        self.child.stdin.as_mut().context("no pipe")?.write_all((line + "\n").as_bytes())?;
        let mut answer = String::new();
        self.answers.read_line(&mut answer)?;
        let mut numbers = answer.split_whitespace().map(str::parse);
        let seconds = numbers.next().context("the peer has stopped")??;
        Ok(Answer { seconds, results: numbers.collect::<Result<_, _>>()? })
    }
}

impl Drop for Peer {
    fn drop(&mut self) {
        // Waiting closes its input, and that ends it.
        _ = self.child.wait();
    }
}

/// A script of `peers`, in an environment that has this release of the package that it imports.
fn python(script: &str, package: &str, version: &str) -> Result<Command> {
    let folder = workshop(package)?;
    let python = folder.join("bin/python");
    if run(Command::new(&python).args(["-c", &format!("import {package}")])).is_err() {
        run(Command::new("python3").args(["-m", "venv"]).arg(folder))?;
        run(Command::new(&python).args(["-m", "pip", "install", &format!("{package}=={version}")]))?;
    }
    let mut command = Command::new(python);
    command.arg(root().join("bench/peers").join(script));
    Ok(command)
}

pub fn naval_toolbox(hull: &Path) -> Result<Command> {
    let mut command = python("naval_toolbox.py", "navaltoolbox", "0.9.3")?;
    command.arg(hull);
    Ok(command)
}

pub fn capytaine() -> Result<Command> {
    let mut command = python("capytaine_peer.py", "capytaine", "3.0.0")?;
    command.arg(workshop("ready_mesh.npz")?);
    Ok(command)
}

/// The `metacenter` command, built for release.
pub fn our_command() -> Result<Command> {
    run(Command::new("cargo").args(["build", "--release", "--target-dir", "target"]).current_dir(root()))?;
    Ok(Command::new(root().join("target/release/metacenter")))
}
