//! The manual's Rust, run from the root of the checkout as its paths expect.
#![allow(unused_variables, reason = "a sample may end on the value that it set out to make")]

type Outcome = Result<(), Box<dyn std::error::Error>>;

fn start() -> std::io::Result<()> {
    std::env::set_current_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/../.."))
}

include!(concat!(env!("OUT_DIR"), "/samples.rs"));

/// It needs the library's private parts, so the library's own tests run it.
#[test]
fn the_force_law_in_the_manual_is_the_one_that_is_tested() {
    let (_, rest) = include_str!("../../../docs/code.md").split_once("```rust,ignore\n").unwrap();
    let (law, _) = rest.split_once("```").unwrap();
    assert!(include_str!("../../metacenter/src/law/weed.rs").contains(law));
}
