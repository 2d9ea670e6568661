use crate::*;

/// A prism of unit height over a counterclockwise outline.
fn prism(outline: &[[f64; 2]]) -> String {
    let n = outline.len();
    let vertices: String = outline.iter().map(|[x, y]| format!("v {x} {y} 0\nv {x} {y} 1\n")).collect();
    let bottom: String = (0..n).rev().map(|i| format!(" {}", 2 * i + 1)).collect();
    let top: String = (0..n).map(|i| format!(" {}", 2 * i + 2)).collect();
    let side = |(a, b): (usize, usize)| format!("f {} {} {} {}\n", a + 1, b + 1, b + 2, a + 2);
    let sides: String = (0..n).map(|i| (2 * i, 2 * ((i + 1) % n))).map(side).collect();
    format!("{vertices}f{bottom}\nf{top}\n{sides}")
}

fn is_closed(mesh: &TriangleMesh) -> bool {
    let edges: Vec<_> = mesh.triangles.iter().flat_map(|&[a, b, c]| [(a, b), (b, c), (c, a)]).collect();
    let count = |edge| edges.iter().filter(|&&other| other == edge).count();
    edges.iter().all(|&(a, b)| count((a, b)) == count((b, a)))
}

#[test]
fn concave_faces_are_covered_once_from_any_first_corner() {
    let dart = vec![[0.0, 0.0], [4.0, -3.0], [0.0, 3.0], [-4.0, -3.0]];
    let ell = vec![[0., 0.], [1., 0.], [2., 0.], [2., 1.], [1., 1.], [1., 2.], [0., 2.], [0., 1.]];
    for (mut outline, base, perimeter) in [(dart, 12.0, 10.0 + 2.0 * 52f64.sqrt()), (ell, 3.0, 8.0)] {
        for _ in 0..outline.len() {
            outline.rotate_left(1);
            let mesh = mesh("a.obj", prism(&outline));
            assert_volume(&mesh, base);
            assert!(is_closed(&mesh) && (area(&mesh) - 2.0 * base - perimeter).abs() < 1e-12);
        }
    }
}

#[test]
fn tangled_and_warped_faces_leave_no_crack() {
    let tangle = prism(&[[0., 0.], [3., 3.], [3., 0.], [0., 3.], [1., -1.], [2., 4.], [2., 4.]]);
    assert!(is_closed(&mesh("a.obj", &tangle)));
    assert!(is_closed(&mesh("a.obj", tangle.replace("v 3 0 1", "v 3 0 7"))));
}

#[test]
fn warped_quad_splits_from_its_first_corner() {
    let corners = "v 0 0 0\nv 1 0 0\nv 1 1 1\nv 0 1 0\n";
    assert_volume(&mesh("a.obj", format!("{corners}f 1 2 3 4\n")), 0.0);
    assert_volume(&mesh("a.obj", format!("{corners}f 2 3 4 1\n")), -1.0 / 6.0);
}

#[test]
fn warped_faces_give_one_warning_with_the_share_in_doubt() {
    // Raising a corner of the top by h adds h/4 under the bilinear face, and h/3 under this fan.
    let cube = prism(&[[0., 0.], [1., 0.], [1., 1.], [0., 1.]]);
    let warnings = |top: &str| parse("a.obj", cube.replace("v 1 1 1", top)).unwrap().warnings;
    assert_warns(&warnings("v 1 1 1.6"), &format!("{:.1}% of the volume", 100.0 * 0.05 / 1.2));
    assert!(warnings("v 1 1 1.01").is_empty() && warnings("v 1 1 1").is_empty());
}

#[test]
fn fine_hull_of_quads_gives_no_warning() {
    let mut text = String::new();
    for (i, j) in (0..=30).flat_map(|i| (0..=20).map(move |j| (i, j))) {
        let (x, down) = (f64::from(i) / 15.0 - 1.0, 1.0 - f64::from(j - 10).abs() / 10.0);
        let half_breadth = (1.0 - x * x) * (1.0 - down * down) * f64::from(j - 10).signum();
        text += &format!("v {} {} {half_breadth}\n", 10.0 * x, -down);
        if i > 0 && j > 0 {
            text += "f -1 -2 -23 -22\n";
        }
    }
    assert!(parse("a.obj", text).unwrap().warnings.is_empty());
}

#[test]
fn all_index_styles_and_missing_materials_are_read() {
    let text = "mtllib gone.mtl\nf 1 3 2\nv 0 0 0 1\nv 1 0 0 .5 .5 .5\nv 0 2 \\\n 0\nv 0 0 3 # apex\nvt 0\n\
                usemtl gone\nf -4/1 -3/1 -1/1\nf 2//9 3//9 4//9\nf 1 2\nf 1/1/1 4/1/1 3/1/1";
    assert_volume(&mesh("a.obj", text), 1.0);
}

#[test]
fn bad_faces_are_refused_with_their_line() {
    let with = |face: &str| format!("v 0 0 0\nv 1 0 0\nv 0 1 0\n{face}");
    for index in [0, 4, -4, i64::MIN, i64::MAX] {
        assert_refused(
            "a.obj",
            with(&format!("f 1 2 {index}")),
            &format!("line 4 refers to vertex {index},"),
        );
    }
    assert_refused("a.obj", with("f 1 2"), "cut off at line 4");
    assert_refused("a.obj", with("surf 0 1 0 1 1 2 3"), "free-form surface (line 4)");
    assert_refused("a.obj", with(&format!("f{}", " 1 2 3".repeat(4000))), "10000 corners");
}
