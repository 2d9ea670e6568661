//! WAMIT and Nemoh meshes of a barge, 4 long, 2 wide and 1 deep.

use crate::*;

/// The wetted panels, on the positive side of each plane of symmetry.
fn barge(symmetry: [bool; 2]) -> Vec<[[f64; 3]; 4]> {
    let (x, y) = (if symmetry[0] { 0.0 } else { -2.0 }, if symmetry[1] { 0.0 } else { -1.0 });
    let plan = [[x, y], [2.0, y], [2.0, 1.0], [x, 1.0]];
    let at = |i: usize, z| [plan[i % 4][0], plan[i % 4][1], z];
    let walls = (0..4).filter(|&i| !(i == 0 && symmetry[1] || i == 3 && symmetry[0]));
    let walls = walls.map(|i| [at(i, -1.0), at(i + 1, -1.0), at(i + 1, 0.0), at(i, 0.0)]);
    walls.chain([[3, 2, 1, 0].map(|i| at(i, -1.0))]).collect()
}

fn gdf(
    gravity: f64,
    symmetry: [bool; 2],
    panels: &[[[f64; 3]; 4]],
    number: impl Fn(usize, f64) -> String,
) -> String {
    let numbers: String =
        panels.concat().concat().into_iter().enumerate().map(|(i, x)| number(i, x)).collect();
    let [x, y] = symmetry.map(u8::from);
    format!("4 m barge\n7.5, {gravity} ULEN GRAV\n{x} {y} ISX, ISY\n{} NPAN\n{numbers}", panels.len())
}

fn plain(i: usize, x: f64) -> String {
    format!("{x}{}", if i % 3 == 2 { "\n" } else { " " })
}

fn whole() -> String {
    gdf(9.81, [false; 2], &barge([false; 2]), plain)
}

#[test]
fn every_symmetry_and_winding_gives_the_whole_barge() {
    for symmetry in [[false, false], [true, false], [false, true], [true, true]] {
        let mut panels = barge(symmetry);
        for _ in 0..2 {
            panels.iter_mut().for_each(|panel| panel.reverse());
            let file = parse("a.gdf", gdf(9.81, symmetry, &panels, plain)).unwrap();
            assert_solid(&file, 8.0, 1e-12);
            assert_bounds(&file.mesh, [-2.0, -1.0, -1.0], [2.0, 1.0, 0.0]);
            assert!(file.warnings.is_empty());
        }
    }
    let doubled = gdf(9.81, [false, true], &barge([false; 2]), plain);
    assert_warns(&parse("a.gdf", doubled).unwrap().warnings, "both sides");
}

#[test]
fn fortran_numbers_and_line_breaks_make_no_difference() {
    let forms: [fn(usize, f64) -> String; 5] = [
        |_, x| format!("{:.2}D+01,", x / 10.0),
        |_, x| format!("{:.1}-01\r\n", x * 10.0),
        |i, x| format!("{x:+}.{}", if i % 7 == 6 { "\n" } else { "\t" }),
        |i, x| format!("1*{x} {}", if i % 12 == 11 { "panel 7\n" } else { "" }),
        |i, x| format!("{x:e} , {}", if i % 3 == 2 { "! 1 2\n\n" } else { "" }),
    ];
    for form in forms {
        assert_eq!(mesh("a.gdf", gdf(9.81, [false; 2], &barge([false; 2]), form)), mesh("a.gdf", whole()));
    }
    assert_eq!(
        mesh("a.gdf", whole().replace("-2 -1 -1", "-2 2*-1").replace("5 NPAN", "5 0")),
        mesh("a.gdf", whole())
    );
}

#[test]
fn gravity_gives_the_unit() {
    let read = |gravity| parse("a.gdf", gdf(gravity, [false; 2], &barge([false; 2]), plain)).unwrap();
    for (gravity, meters) in [(10.0, 1.0), (32.174, 0.3048), (386.1, 0.0254), (981.0, 0.01), (9806.65, 0.001)]
    {
        assert_eq!(read(gravity).meters_per_unit, Some(meters));
    }
    assert_eq!(read(1.0).meters_per_unit, None);
    assert_warns(&read(1.0).warnings, "GRAV");
}

#[test]
fn warped_panel_has_the_bilinear_volume_from_any_first_corner() {
    let mut panels = barge([false; 2]);
    panels
        .iter_mut()
        .flatten()
        .filter(|corner| **corner == [2.0, 1.0, -1.0])
        .for_each(|corner| corner[2] = -2.0);
    for _ in 0..2 {
        panels[4].rotate_left(1);
        assert_solid(&parse("a.gdf", gdf(9.81, [false; 2], &panels, plain)).unwrap(), 10.0, 1e-12);
    }
}

#[test]
fn nemoh_points_go_by_their_numbers() {
    let corners = barge([false, true]).concat();
    let points: String =
        corners.iter().enumerate().rev().map(|(i, [x, y, z])| format!("{} {x} {y} {z}\n", i + 1)).collect();
    let text =
        format!("2 1\n{points}0 0 0 0 0\n1 2 3 4\n5 6 7 8\n9 10 11 12\n13 14 15 15\n13 15 16 13\n0 0 0 0\n");
    assert_solid(&parse("a.dat", &text).unwrap(), 8.0, 1e-12);
    assert_refused("a.dat", text.replace("9 10 11", "9 10 41"), "line 21 refers to point 41");
    assert_refused("a.dat", text.replace("\n15 ", "\n16 "), "a second point has the number 16");
}

#[test]
fn faults_are_named() {
    for (from, to, words) in [
        ("5 NPAN", "6", "cut off"),
        ("5 NPAN", "4", "more numbers than the 4"),
        ("5 NPAN", "4000000000", "20000000 triangles"),
        ("5 NPAN", "5 1", "higher-order"),
        ("0 0 ISX", "0 -1 ISX", "ISX and ISY"),
        ("2 1 0\n", "2 l 0\n", "found `l`"),
        ("2 1 0\n", "2 NaN 0\n", "NaN"),
    ] {
        assert_refused("a.gdf", whole().replace(from, to), words);
    }
    for text in ["NACA 0012\n1.0 0.0\n0.5 0.05\n", "4\n1\n0 0 0\n", "\u{1}\u{2}"] {
        assert_refused("a.dat", text, "Nemoh mesh");
    }
}
