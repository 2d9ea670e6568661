//! Makes a test of each block of Rust in the manual. The Bevy plugin's own tests run those of its page.

use std::fmt::Write;
use std::path::{Path, PathBuf};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    println!("cargo::rerun-if-changed=../../docs\ncargo::rerun-if-changed=../../README.md");
    let mut pages = vec![PathBuf::from("../../README.md")];
    pages.extend(Path::new("../../docs").read_dir()?.flatten().map(|entry| entry.path()));
    let mut tests = String::new();
    for page in pages.iter().filter(|page| page.is_file() && !page.ends_with("bevy.md")) {
        let name = page.file_stem().unwrap_or_default().to_string_lossy().to_lowercase().replace('-', "_");
        for (number, rest) in std::fs::read_to_string(page)?.split("```rust\n").enumerate().skip(1) {
            let code = rest.split("```").next().unwrap_or_default();
            writeln!(tests, "#[test]\nfn {name}_{number}() -> Outcome {{\nstart()?;\n{code}Ok(())\n}}")?;
        }
    }
    Ok(std::fs::write(Path::new(&std::env::var("OUT_DIR")?).join("samples.rs"), tests)?)
}
