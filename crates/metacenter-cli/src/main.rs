//! The `metacenter` command.

mod answer;
mod args;
mod booklet;
mod cautions;
mod commands;
mod criteria;
mod csv;
mod draw;
mod figures;
mod flotation;
mod heels;
mod load;
mod mesh_writer;
mod output;
mod progress;
mod righting;
mod scene;
mod sheet;
mod subject;
mod table;
mod vessel;
mod waves;

use anyhow::Result;
use args::{Cli, Command};
use metacenter_io::notation::quantity;
use std::io::{ErrorKind, Write};
use std::process::ExitCode;

/// Loading a large mesh makes many large, brief allocations, for which the system's allocator faults in fresh pages.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> ExitCode {
    match run(&Cli::read().command) {
        Ok(code) => code,
        // The reader, `head` for one, has seen all that it wants.
        Err(error)
            if error
                .downcast_ref::<std::io::Error>()
                .is_some_and(|io| io.kind() == ErrorKind::BrokenPipe) =>
        {
            ExitCode::SUCCESS
        }
        Err(error) => {
            // If even this cannot be written, the exit code is all that is left.
            _ = writeln!(std::io::stderr(), "error: {error:#}");
            ExitCode::from(1)
        }
    }
}

/// Runs a command on the shape that its arguments name, in whichever dimension that has.
macro_rules! on_shape {
    ($command:ident, $args:expr) => {
        match subject::open(&$args.shape)? {
            subject::AnySubject::Planar(subject) => {
                commands::$command::run(&subject, $args)?.about(&subject).print($args.shape.json)
            }
            subject::AnySubject::Solid(subject) => {
                commands::$command::run(&subject, $args)?.about(&subject).print($args.shape.json)
            }
        }
    };
}

/// Runs a command on the vessel that its arguments name.
macro_rules! on_vessel {
    ($command:path, $args:expr) => {{
        let opened = subject::open(&$args.shape)?;
        let (subject, vessel) = vessel::needed(&opened)?;
        $command(subject, vessel, $args)?.about(subject).print($args.shape.json)
    }};
}

fn run(command: &Command) -> Result<ExitCode> {
    match command {
        Command::Inspect(args) => on_shape!(inspect, args),
        Command::Hydrostatics(args) => on_shape!(hydrostatics, args),
        Command::Float(args) => on_shape!(float, args),
        Command::Gz(args) => on_shape!(gz, args),
        Command::Waves(args) => on_shape!(waves, args),
        Command::Resistance(args) => on_shape!(resistance, args),
        Command::Report(args) if args.shape.is_vessel() => on_vessel!(booklet::write, args),
        Command::Report(args) => on_shape!(report, args),
        Command::Kn(args) => on_shape!(kn, args),
        Command::Limits(args) => on_shape!(limits, args),
        Command::Soundings(args) => on_vessel!(commands::soundings::run, args),
        Command::Strength(args) => on_vessel!(commands::strength::run, args),
        Command::Ballast(args) => on_vessel!(commands::ballast::run, args),
        Command::Simulate(args) => commands::simulate::run(args)?.print(args.json),
    }
}
