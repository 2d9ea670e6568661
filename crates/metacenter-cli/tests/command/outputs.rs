//! Nothing is lost: no output replaces an input or another output, and none is left half made.

use crate::support::*;
use std::fs;
use std::path::Path;
use std::process::{Command, Stdio};

const HULL: &str = include_str!("../inputs/stability_skin.obj");
const SCENE: &str = "duration = 0.1\n[[body]]\nshape = 'hull.obj'\nup = 'z'\nmass = 100\n";

fn names(folder: &Path) -> Vec<String> {
    let mut names: Vec<_> = fs::read_dir(folder)
        .unwrap()
        .map(|entry| entry.unwrap().file_name().into_string().unwrap())
        .collect();
    names.sort();
    names
}

#[test]
fn output_over_a_file_in_use_or_under_a_false_name_is_refused() {
    let gltf = r#"{"asset":{"version":"2.0"},"nodes":[{"mesh":0}],"buffers":[{"uri":"data","byteLength":144}],
        "meshes":[{"primitives":[{"attributes":{"POSITION":0}}]}],"bufferViews":[{"buffer":0,"byteLength":144}],
        "accessors":[{"bufferView":0,"componentType":5126,"count":12,"type":"VEC3"}]}"#;
    let folder = folder_with(&[("hull.obj", HULL), ("s.toml", SCENE), ("a.gltf", gltf)]);
    let corners = [0, 2, 1, 0, 1, 3, 0, 3, 2, 1, 2, 3]
        .map(|corner| [1, 2, 3].map(|axis| f32::from(u8::from(axis == corner))));
    let data: Vec<u8> = corners.iter().flatten().flat_map(|x| x.to_le_bytes()).collect();
    fs::write(folder.path().join("data"), &data).unwrap();
    for (line, words) in [
        ("simulate s.toml --csv hull.obj", "it is the input"),
        ("simulate s.toml --plot ./hull.obj", "it is the input"),
        ("simulate s.toml --csv s.toml", "it is the input"),
        ("hydrostatics a.gltf --waterline 0.5 --csv data", "it is the input"),
        ("inspect hull.obj --up z --write hull.obj", "it is the input"),
        ("simulate s.toml --csv x --plot ./x", "where --csv goes"),
        ("gz box:1,1,1 --density 500 --csv - --plot -", "where --csv goes"),
        ("gz box:1,1,1 --density 500 --csv - --json", "where --json goes"),
        ("gz box:1,1,1 --density 500 --plot x.png", "end the name in .svg"),
        ("float box:1,1,1 --density 500 --plot x.PDF", "end the name in .svg"),
        ("report box:1,1,1 --density 500 -o x.pdf", "end the name in .html"),
        ("simulate s.toml --csv x.xlsx", "end the name in .csv"),
    ] {
        refused(run_in(folder.path(), line), words);
    }
    assert_eq!(names(folder.path()), ["a.gltf", "data", "hull.obj", "s.toml"]);
    assert_eq!(fs::read_to_string(folder.path().join("hull.obj")).unwrap(), HULL);
    assert_eq!(fs::read(folder.path().join("data")).unwrap(), data);
}

#[test]
#[cfg(unix)]
fn replaced_file_keeps_its_mode() {
    use std::os::unix::fs::PermissionsExt;
    let folder = folder_with(&[("a.csv", "old")]);
    let path = folder.path().join("a.csv");
    fs::set_permissions(&path, fs::Permissions::from_mode(0o600)).unwrap();
    json_in(folder.path(), "gz box:4,1,2 --density 500 --csv a.csv");
    assert_eq!(fs::metadata(&path).unwrap().permissions().mode() & 0o777, 0o600);
    assert!(fs::read_to_string(path).unwrap().starts_with("heel_deg"));
}

#[test]
fn stopped_run_warns_at_once_and_leaves_nothing() {
    let body = "[[body]]\nshape = 'box:1,1,1'\ndensity = 100\n";
    let folder = folder_with(&[("s.toml", &format!("duration = 100000\n{}", body.repeat(5)))]);
    let mut command = Command::new(env!("CARGO_BIN_EXE_metacenter"));
    command.args(["simulate", "s.toml", "--csv", "a.csv", "--plot", "a.svg"]).current_dir(folder.path());
    let mut child = command.stderr(Stdio::piped()).spawn().unwrap();
    // The warning comes after the outputs are open.
    let mut warning = String::new();
    std::io::BufRead::read_line(&mut std::io::BufReader::new(child.stderr.as_mut().unwrap()), &mut warning)
        .unwrap();
    child.kill().unwrap();
    child.wait().unwrap();
    assert!(warning.contains("body 1 and body 2 overlap"), "{warning}");
    assert_eq!(names(folder.path()), ["s.toml"]);
}

#[test]
#[cfg(target_os = "linux")]
fn error_or_warning_that_cannot_be_written_is_exit_one() {
    for line in ["inspect missing.stl", "gz box:4,1,2 --mass 4000"] {
        let mut command = Command::new(env!("CARGO_BIN_EXE_metacenter"));
        let full = fs::File::options().write(true).open("/dev/full").unwrap();
        assert_eq!(command.args(line.split(' ')).stderr(full).output().unwrap().status.code(), Some(1));
    }
}
