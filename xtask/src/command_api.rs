//! The command's flags, JSON keys and CSV columns, found by running it.

use crate::shell::{built_command, output, root};
use anyhow::Result;
use serde_json::Value;
use std::collections::BTreeSet;
use std::process::Command;

/// One call of each command, chosen to fill every key.
const CALLS: [&str; 16] = [
    "inspect examples/shapes/dinghy.obj",
    "hydrostatics examples/shapes/dinghy.obj --waterline 0.2 --cog 0,0.2,0",
    "float examples/shapes/dinghy.obj --density oak",
    "gz box:100,10,20 --density 400 --criteria imo",
    "report box:4,1,2 --density oak -o OUTPUT",
    "simulate examples/scenes/square.toml",
    "waves box:4,1,2 --mass 4000 --periods 3 --panels 60 --sea 0.5,4",
    "resistance box:4,1,2 --mass 4000 --speeds 1",
    "float examples/vessels/ferry.toml",
    "gz examples/vessels/ferry.toml",
    "report examples/vessels/ferry.toml --condition Arrival -o OUTPUT",
    "kn examples/vessels/ferry.toml --displacements 300t",
    "limits examples/vessels/ferry.toml --displacements 300t",
    "soundings examples/vessels/ferry.toml",
    "strength examples/vessels/ferry.toml",
    "ballast examples/vessels/ferry.toml --using Store",
];

fn keys(value: &Value, path: &str, lines: &mut BTreeSet<String>) {
    match value {
        Value::Object(fields) => fields.iter().for_each(|(key, value)| {
            lines.insert(format!("{path}.{key}"));
            keys(value, &format!("{path}.{key}"), lines);
        }),
        Value::Array(items) => items.iter().for_each(|item| keys(item, &format!("{path}[]"), lines)),
        _ => {}
    }
}

pub fn lines() -> Result<BTreeSet<String>> {
    let (program, mut lines) = (built_command()?, BTreeSet::new());
    let report = program.with_file_name("report.html");
    let print = |call: &str, more: &str| {
        let words = call
            .split(' ')
            .chain(more.split(' '))
            .map(|word| if word == "OUTPUT" { report.as_os_str() } else { word.as_ref() });
        output(Command::new(&program).args(words).current_dir(root()))
    };
    for call in CALLS {
        let name = call.split(' ').next().unwrap_or(call);
        let help = print(name, "-h")?;
        let usage =
            help.lines().flat_map(|line| line.split_whitespace().take_while(|word| word.starts_with('-')));
        lines.extend(
            usage
                .filter(|flag| flag.contains(char::is_alphabetic))
                .map(|flag| format!("{name} {}", flag.trim_end_matches(','))),
        );
        keys(&serde_json::from_str(&print(call, "--json")?)?, &format!("{name} json "), &mut lines);
        if help.contains("--csv") {
            let table = print(call, "--csv -")?;
            let columns = table.lines().take(1).flat_map(|header| header.split(',')).enumerate();
            lines.extend(columns.map(|(place, column)| format!("{name} csv {place:02} {column}")));
        }
    }
    Ok(lines)
}
