//! The `metacenter` command. It is a library only so that the Python package can hold it, and has no public API.

mod answer;
mod args;
mod attitude;
mod booklet;
mod cautions;
mod commands;
mod criteria;
mod draw;
#[doc(hidden)]
pub mod embedded;
mod figures;
mod flotation;
mod heels;
mod load;
mod mesh_writer;
mod output;
mod progress;
mod righting;
mod run;
mod scene;
mod sheet;
mod spreadsheet;
mod subject;
mod table;
mod vessel;
mod waves;

use args::Cli;
use metacenter_io::notation::quantity;
use std::ffi::OsString;
use std::io::{ErrorKind, Write};

/// Runs the command whose name and arguments these are, and returns its exit code.
#[doc(hidden)]
pub fn main(words: impl IntoIterator<Item = OsString>) -> u8 {
    let cli = match Cli::read(words) {
        Ok(cli) => cli,
        Err(usage) => {
            _ = usage.print();
            return usage.exit_code() as u8;
        }
    };
    match run::answer(&cli.command, true, subject::open).and_then(|(answer, as_json)| answer.print(as_json)) {
        Ok(code) => code,
        // The reader, `head` for one, has seen all that it wants.
        Err(error)
            if error
                .downcast_ref::<std::io::Error>()
                .is_some_and(|io| io.kind() == ErrorKind::BrokenPipe) =>
        {
            0
        }
        Err(error) => {
            // If even this cannot be written, the exit code is all that is left.
            _ = writeln!(std::io::stderr(), "error: {error:#}");
            1
        }
    }
}
