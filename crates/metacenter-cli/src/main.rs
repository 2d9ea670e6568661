//! The `metacenter` command.

use std::process::ExitCode;

/// Loading a large mesh makes many large, brief allocations, for which the system's allocator faults in fresh pages.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> ExitCode {
    metacenter_cli::main(std::env::args_os()).into()
}
