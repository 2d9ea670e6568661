//! The `metacenter` command.

mod answer;
mod args;
mod cautions;
mod commands;
mod csv;
mod draw;
mod figures;
mod flotation;
mod heels;
mod load;
mod mesh_writer;
mod output;
mod primitive;
mod progress;
mod quantity;
mod righting;
mod scene;
mod shape_file;
mod sheet;
mod subject;
mod table;
mod waves;

use anyhow::Result;
use args::{Cli, Command};
use clap::Parser;
use std::io::{ErrorKind, Write};
use std::process::ExitCode;

/// Loading a large mesh makes many large, brief allocations, for which the system's allocator faults in fresh pages.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> ExitCode {
    match run(&Cli::parse().command) {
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

fn run(command: &Command) -> Result<ExitCode> {
    match command {
        Command::Inspect(args) => on_shape!(inspect, args),
        Command::Hydrostatics(args) => on_shape!(hydrostatics, args),
        Command::Float(args) => on_shape!(float, args),
        Command::Gz(args) => on_shape!(gz, args),
        Command::Waves(args) => on_shape!(waves, args),
        Command::Report(args) => on_shape!(report, args),
        Command::Simulate(args) => commands::simulate::run(args)?.print(args.json),
    }
}
