//! The manual's Rust, run from the root of the checkout as its paths expect.
#![allow(unused_variables, reason = "a sample may end on the value that it set out to make")]

type Outcome = Result<(), Box<dyn std::error::Error>>;

fn start() -> std::io::Result<()> {
    std::env::set_current_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/../.."))
}

include!(concat!(env!("OUT_DIR"), "/samples.rs"));
