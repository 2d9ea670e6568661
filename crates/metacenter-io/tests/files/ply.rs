use crate::*;

fn square(element: &str, record: &str) -> String {
    format!(
        "ply\nformat ascii 1.0\nelement {element} 1\nproperty list uchar int vertex_index\n\
         property list uchar float texcoord\nelement vertex 4\nproperty float nx\nproperty float z\n\
         property float y\nproperty float x\nend_header\n{record} 2 .5 .5\n\
         -nan(ind) 0 0 0\n0 0 0 2\n0 0 3 2\n0 0 3 0\n"
    )
}

#[test]
fn polygons_and_strips_are_read_among_other_properties() {
    for text in [square("face", "4 0 1 2 3"), square("tristrips", "5 0 1 3 2 -1")] {
        let mesh = mesh("a.ply", text);
        assert_bounds(&mesh, [0.0; 3], [2.0, 3.0, 0.0]);
        assert_eq!(faces(&mesh).map(|[a, b, c]| (b - a).cross(c - a).z / 2.0).sum::<f64>(), 6.0);
    }
}

#[test]
fn body_must_match_the_header() {
    let [.., (_, text)] = samples::texts(0.0);
    assert_refused("a.ply", text.replace("vertex 4", "vertex 4000000000"), "cut off");
    assert_refused("a.ply", text.replace("face 4", "face 3"), "line 18 is not valid (there is more data");
    assert_refused("a.ply", square("face", "3 0 1 4"), "line 12 refers to vertex 4");
}
