//! CSV outlines, as their authors meant them.

use metacenter_io::{OutlineFile, parse_outline};

use crate::*;

/// A triangle 4 wide and 2 high.
const POINTS: &str = "0,0\n4,0\n0,2\n";

fn read(text: &str) -> Result<OutlineFile, ReadError> {
    parse_outline("a.csv", text.as_bytes())
}

#[track_caller]
fn assert_size(text: &str, size: [f64; 2]) {
    let file = read(text).unwrap_or_else(|error| panic!("{text}: {error}"));
    let ([low, high], unit) = (file.shape.bounds(), file.meters_per_unit.unwrap_or(1.0));
    let found = [0, 1].map(|axis| (high[axis] - low[axis]) * unit);
    assert!((0..2).all(|axis| (found[axis] / size[axis] - 1.0).abs() < 1e-12), "{text}: {found:?}");
    assert!(file.warnings.is_empty(), "{text}: {:?}", file.warnings);
}

#[track_caller]
fn assert_unread(text: &str, words: &str) {
    let message = read(text).unwrap_err().to_string();
    assert!(message.contains(words), "{text}: {message}");
}

#[test]
fn unit_may_be_in_any_spelling_and_place() {
    for (heading, meters) in [
        ("x in millimetres,y in Millimeters", 0.001),
        ("X [cm],Y [cm]", 0.01),
        ("x/mm,y/mm", 0.001),
        ("x_ft,y_ft", 0.3048),
        ("Xmm,Ymm", 0.001),
        ("x in,y in", 0.0254),
        ("x in in,y (in.)", 0.0254),
        ("x (\"),y (\")", 0.0254),
        ("x (µm),y", 1e-6),
        ("x in hull axes (feet),y in hull axes (feet)", 0.3048),
        ("Position X (dm),Position Y (dm)", 0.1),
        ("half-breadth (mm),height (mm)", 0.001),
        ("x,y\n[inches],[inches]", 0.0254),
        ("x,y\n\"\"\"\",\"\"\"\"", 0.0254),
        ("x,y\n-,-", 1.0),
        ("mm,mm", 0.001),
        ("Units: mm\nx,y", 0.001),
        ("Unit,in\n\nx,y", 0.0254),
        ("Frame 3 (cm)\nx,y", 0.01),
        ("# All sizes in feet", 0.3048),
        ("# x (mm), y (mm)", 0.001),
        ("A hull of 600 mm, drawn in 2020\nx,y", 1.0),
        ("A hull of 600 mm, amidships", 1.0),
    ] {
        assert_size(&format!("{heading}\n{POINTS}"), [4.0 * meters, 2.0 * meters]);
    }
    for text in [
        "x (m),y (cm)\n0,0\n4,0\n0,200",
        "x,y\n0 m,0 m\n400cm,0 m\n0 m,2000 mm",
        "x,y,unit\n0,0,cm\n400,0,cm\n0,200,cm",
        "x (cm) y in cm\n0 0\n400 0\n0 200",
        "x y\ncm cm\n0 0\n400 0\n0 200",
        "\"x\n(cm)\",\"y\n(cm)\"\n0,0\n400,0\n0,200",
    ] {
        assert_size(text, [4.0, 2.0]);
    }
}

#[test]
fn unknown_unit_is_never_quietly_metres() {
    for heading in [
        "x (cubits),y (cubits)",
        "x in ells,y in ells",
        "x_px,y_px",
        "x (10 mm),y (10 mm)",
        "x (ft-in),y (ft-in)",
        "Units: ells\nx,y",
        "a (ells),b (ells)",
        "x (mm),y (ells)",
    ] {
        assert_warns(&read(&format!("{heading}\n{POINTS}")).unwrap().warnings, "is not clear");
    }
    assert_unread(&format!("x,y\nells,ells\n{POINTS}"), "`ells`");
}

#[test]
fn z_is_up_when_it_varies() {
    for text in [
        "x,z\n0,0\n4,0\n0,2",
        "Z,X\n0,0\n0,4\n2,0",
        "z,y,x\n0,0,7\n0,4,7.00001\n2,0,7",
        "n,x,y,z\n1,0,5,0\n2,4,5,0\n3,0,5,2",
        "x,y,z\n0,0,1\n4,0,1\n0,2,1",
        "x,y,z\n0,0,\n4,0,\n0,2,",
        "height,breadth\n0,0\n0,4\n2,0",
    ] {
        assert_size(text, [4.0, 2.0]);
    }
    assert_unread("x,y,z\n0,0,0\n4,0,1\n0,2,2", "all vary");
}

#[test]
fn thousands_marks_are_read_where_the_file_settles_them() {
    for (text, size) in [
        ("0,0\n\"1,200.0\",0\n0,\"2,500\"", [1200.0, 2500.0]),
        ("0,0\n\"1,200\",0\n0,0.5", [1200.0, 0.5]),
        ("0;0\n1.200,0;0\n0;2.500", [1200.0, 2500.0]),
        ("0;0\n1 200;0\n0;2\u{202f}500,5", [1200.0, 2500.5]),
        ("0,0\n1'200,0\n0,\"2,500,000\"", [1200.0, 2.5e6]),
        ("0,000;0,000\n1,200;0,000\n0,000;2,500", [1.2, 2.5]),
        ("0;0\n1,125;0\n0;2", [1.125, 2.0]),
        ("0,0\n\"1,200\",0\n0,\"0,5\"", [1.2, 0.5]),
        ("0,0 0,0\n1,2 0,0\n0,0 2,5", [1.2, 2.5]),
        ("0,0\n1.200,0\n0,500", [1.2, 500.0]),
    ] {
        assert_size(text, size);
    }
    for text in [
        "0,0\n\"1,200\",0\n0,\"2,500\"",
        "0;0\n1,200;0\n0;500",
        "0\t0\n1,200\t0\n0\t2,500",
        "0;0\n1.200;0\n0;500",
    ] {
        assert_unread(text, "mark thousands");
    }
    assert_unread("x,y\n0,0\n1,200,0\n0,500", "line 3");
}

#[test]
fn limit_counts_points_and_not_lines() {
    let zigzag = |count: usize| {
        let top: String = (0..count - 2).map(|i| format!("{i},{}\n", 1 + i % 2 * 2)).collect();
        format!("Hull\nx,y\nm,m\n0,0\n{top}{},0\n0,0\n", count - 3)
    };
    assert_eq!(read(&zigzag(100_000)).unwrap().shape.volume(), 2.0 * 99_997.0);
    assert!(read(&zigzag(100_001)).unwrap_err().to_string().contains("100000 points"));
}

#[test]
fn a_windows_file_is_read_unless_a_unit_or_a_number_needs_its_encoding() {
    let read = |heading: &[u8], width: &[u8]| {
        parse_outline("a.csv", &[heading, b"\n0;0\n", width, b";0\n0;1000\n"].concat())
    };
    assert_eq!(read(b"L\xe4nge (mm);H\xf6he (mm)", b"4000").unwrap().meters_per_unit, Some(0.001));
    for refused in [read(b"x (\xb5m);y (\xb5m)", b"4000"), read(b"x;y", b"4\xa0000")] {
        assert!(refused.unwrap_err().to_string().contains("save the file as CSV UTF-8"));
    }
}
