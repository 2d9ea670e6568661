//! The C library: its header, and its tests.

use crate::shell::{built_command, command, find_or_install, library, output, root, run, target};
use anyhow::{Context, Result, anyhow, ensure};
use regex_lite::Regex;
use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

pub const HEADER: &str = "crates/metacenter-c/include/metacenter.h";
/// In the header's order.
const MODULES: [&str; 6] = ["status", "shape", "water", "body", "crowd", "fittings"];

/// `In<T>` and `Out<T>` are bare pointers, for which cbindgen would make a type name each.
pub fn header() -> Result<String> {
    let read = |module| std::fs::read_to_string(root().join(format!("crates/metacenter-c/src/{module}.rs")));
    let mut source = MODULES.map(read).into_iter().collect::<Result<String, _>>()?;
    source = Regex::new(r"(?m)^//!.*")?.replace_all(&source, "").into_owned();
    for (wrapper, pointer) in [("In", "*const $1"), ("In", "*const $1"), ("Out", "*mut $1")] {
        source = Regex::new(&format!(r"\b{wrapper}<([^<>]+)>"))?.replace_all(&source, pointer).into_owned();
    }
    let (joined, mut header) = (target()?.join("metacenter_c.rs"), Vec::new());
    std::fs::write(&joined, source)?;
    let config = cbindgen::Config::from_file(root().join("crates/metacenter-c/cbindgen.toml"))
        .map_err(|error| anyhow!(error))?;
    cbindgen::Builder::new().with_config(config).with_src(joined).generate()?.write(&mut header);
    // It names each struct by its tag, though it gives each a plain name too.
    Ok(Regex::new(r"([(,] ?|  |const |\n)(?:struct|enum) Mc")?
        .replace_all(&String::from_utf8(header)?, "${1}Mc")
        .into_owned())
}

/// Each function, each constant, and each field with its place.
pub fn api(header: &str) -> Result<BTreeSet<String>> {
    let code =
        Regex::new(r"//.*|#.*")?.replace_all(header, "").split_whitespace().collect::<Vec<_>>().join(" ");
    let functions = Regex::new(r"(?:\w+ )+\*?mc_\w+\([^)]*\)|MC_\w+ = \d+")?;
    let mut lines: BTreeSet<_> = functions.find_iter(&code).map(|found| found.as_str().to_owned()).collect();
    for found in Regex::new(r"struct (\w+) \{([^}]*); \}")?.captures_iter(&code) {
        let fields = found[2].split(';').enumerate();
        lines.extend(fields.map(|(place, field)| format!("{} {place:02}{field}", &found[1])));
    }
    Ok(lines)
}

fn compiled(source: &Path, include: &Path, library: &Path, folder: &Path) -> Result<PathBuf> {
    let program = folder.join(source.with_extension("").file_name().context("it has no name")?);
    let mut cc =
        command("cc", "-std=c11 -Wall -Wextra -Wpedantic -Werror -Wno-missing-field-initializers -g -I");
    run(cc.args([include, source, library]).args(["-lm", "-lpthread", "-ldl", "-o"]).arg(&program))?;
    Ok(program)
}

/// Builds the guide's program in `folder`, and runs it.
pub fn try_guide(include: &Path, library: &Path, folder: &Path) -> Result<()> {
    let (guide, source) = (std::fs::read_to_string(root().join("docs/c.md"))?, folder.join("guide.c"));
    let code = guide.split("```c\n").nth(1).and_then(|rest| rest.split("```").next());
    std::fs::write(&source, code.context("the guide has no C")?)?;
    let printed = output(&mut std::process::Command::new(compiled(&source, include, library, folder)?))?;
    // The crate's draft is 0.26 m, so its GM is 1 / (12 × 0.26) less half of its 0.14 m of freeboard.
    ensure!(printed == "draft 0.26 m, GM 0.25 m\n65% under water\n", "the guide's C says: {printed}");
    Ok(())
}

/// The guide with the static library, and the test with the shared one.
pub fn test() -> Result<()> {
    if cfg!(windows) {
        eprintln!("The C tests need a Unix compiler, and are skipped.");
        return Ok(());
    }
    built_command()?;
    let (folder, shared) = (target()?.join("debug"), library("metacenter_c")?);
    let include = root().join("crates/metacenter-c/include");
    try_guide(&include, &shared.with_extension("a"), &folder)?;
    let program = compiled(&root().join("crates/metacenter-c/tests/test.c"), &include, &shared, &folder)?;
    let Some(valgrind) = find_or_install(&["valgrind"], "valgrind") else {
        eprintln!("There is no valgrind, so the C test runs without it.");
        return run(&mut command(&program.to_string_lossy(), ""));
    };
    run(command(&valgrind.to_string_lossy(), "--quiet --error-exitcode=1 --leak-check=full").arg(program))
}
