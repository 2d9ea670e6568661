use metacenter::Axis;

use crate::{
    samples::{TRIANGLES, collada, geometry, geometry_of, source},
    *,
};

const INSTANCE: &str = "<instance_geometry url='#g'/>";

fn placed(transforms: &str) -> String {
    collada(&geometry("g", TRIANGLES), &format!("<node>{transforms}{INSTANCE}</node>"))
}

fn with_faces(faces: &str) -> String {
    collada(&geometry("g", faces), &format!("<node>{INSTANCE}</node>"))
}

#[test]
fn unit_and_up_axis_are_reported_and_x_up_is_turned() {
    for (name, up, low, high) in [
        ("Y_UP", Axis::Y, [0.0; 3], [1.0, 2.0, 3.0]),
        ("Z_UP", Axis::Z, [0.0; 3], [1.0, 2.0, 3.0]),
        ("X_UP", Axis::Y, [-2.0, 0.0, 0.0], [0.0, 1.0, 3.0]),
    ] {
        let asset = format!("<asset><unit meter='0.0254'/><up_axis> {name} </up_axis></asset><library_g");
        let file = parse("a.dae", placed("").replacen("<library_g", &asset, 1)).unwrap();
        assert_eq!((file.meters_per_unit, file.up), (Some(0.0254), up));
        assert_bounds(&file.mesh, low, high);
    }
    assert_warns(&parse("a.dae", placed("<asset><unit meter='2'/></asset>")).unwrap().warnings, "of its own");
}

#[test]
fn last_transform_acts_first() {
    for transforms in [
        "<translate>5 0 0</translate><rotate>0 0 2 90</rotate><rotate>0 0 0 0</rotate><scale>-2 1 1</scale>",
        "<matrix>0 -1 0 5 -2 0 0 0 0 0 1 0 0 0 0 1</matrix>",
        "<lookat>5 0 0 5 0 -1 -1 0 0</lookat><scale>-2 1 1</scale>",
    ] {
        let mesh = mesh("a.dae", placed(transforms));
        assert_volume(&mesh, 2.0);
        assert_bounds(&mesh, [3.0, -2.0, 0.0], [5.0, 0.0, 3.0]);
    }
}

#[test]
fn library_nodes_are_instanced_and_repeated_ids_stay_local() {
    let large = geometry_of("h", &samples::VERTICES.map(|vertex| vertex.map(|x| 2.0 * x)), TRIANGLES);
    let library =
        format!("<library_nodes><node id='g'><scale>3 1 1</scale>{INSTANCE}</node></library_nodes>");
    let nodes = "<node><instance_node url='#g'/><node><scale>1 5 1</scale><instance_node url='#g'/></node>\
                 <instance_geometry url='#h'/></node>";
    assert_volume(
        &mesh("a.dae", collada(&(geometry("g", TRIANGLES) + &large + &library), nodes)),
        3.0 + 15.0 + 8.0,
    );
}

#[test]
fn every_kind_of_face_list_is_read_at_its_offset() {
    let inputs = "<input semantic='NORMAL' offset='0'/><input semantic='COLOR' offset='0'/>\
                  <input semantic='VERTEX' offset='1'/><input semantic='TEXCOORD' offset='2'/>";
    let p = |corners: &str| {
        format!("<p>{}</p>", corners.chars().map(|corner| format!("7 {corner} 9\n")).collect::<String>())
    };
    for (kind, content) in [
        ("triangles", p("021013123032")),
        ("polylist", format!("<vcount>3 3 3 3</vcount>{}", p("021013123032"))),
        ("polygons", ["021", "013", "123", "032"].map(p).concat()),
        ("tristrips", p("021302")),
        ("trifans", p("02132") + &p("123")),
    ] {
        assert_volume(
            &mesh("a.dae", with_faces(&format!("<lines count='1'/><{kind}>{inputs}{content}</{kind}>"))),
            1.0,
        );
    }
}

/// A square tube of sides 4 and 2, and of height 1, with each face listed by `face`.
fn tube(face: impl Fn(&[usize], &[usize]) -> String) -> MeshFile {
    let ring = |half: f64, z| [[-half, -half, z], [half, -half, z], [half, half, z], [-half, half, z]];
    let vertices = [ring(2.0, 0.0), ring(2.0, 1.0), ring(1.0, 1.0), ring(1.0, 0.0)].concat();
    let wall = |(first, i): (usize, usize)| {
        face(&[i, (i + 1) % 4, 4 + (i + 1) % 4, 4 + i].map(|at| first + at), &[])
    };
    let walls: String =
        [0, 8].into_iter().flat_map(|first| (0..4).map(move |i| (first, i))).map(wall).collect();
    let ends = face(&[4, 5, 6, 7], &[8, 9, 10, 11]) + &face(&[3, 2, 1, 0], &[12, 13, 14, 15]);
    let faces = format!("<polygons><input semantic='VERTEX' offset='0'/>{walls}{ends}</polygons>");
    parse("a.dae", collada(&geometry_of("g", &vertices, &faces), &format!("<node>{INSTANCE}</node>")))
        .unwrap()
}

fn polygon(outline: &[usize], hole: &[usize]) -> String {
    let [p, h] = [outline, hole].map(|ring| ring.iter().map(|i| format!("{i} ")).collect::<String>());
    if hole.is_empty() { format!("<p>{p}</p>") } else { format!("<ph><p>{p}</p><h>{h}</h></ph>") }
}

#[test]
fn holes_in_polygons_may_be_wound_either_way() {
    let file = tube(polygon);
    assert_volume(&file.mesh, 12.0);
    assert!((area(&file.mesh) - 48.0).abs() < 1e-12 && file.warnings.is_empty());
}

#[test]
fn faces_on_both_sides_count_once() {
    let reversed = |ring: &[usize]| ring.iter().rev().copied().collect::<Vec<_>>();
    assert_solid(
        &tube(|outline, hole| polygon(outline, hole) + &polygon(&reversed(outline), &reversed(hole))),
        12.0,
        1e-12,
    );
    let back = TRIANGLES.replace("0 2 1 0 1 3 1 2 3 0 3 2", "2 3 0 3 2 1 3 1 0 1 2 0");
    assert_solid(&parse("a.dae", with_faces(&(back + TRIANGLES))).unwrap(), 1.0, 1e-12);
}

#[test]
fn skin_takes_its_bind_shape_and_then_its_joints() {
    let skinned = |joints: &str, nodes: &str| {
        let bind_shape = "<bind_shape_matrix>2 0 0 0 0 1 0 0 0 0 1 0 0 0 0 1</bind_shape_matrix>";
        let skin = format!("<controller id='c'><skin source='#g'>{bind_shape}{joints}</skin></controller>");
        let holder = "<node><scale>1 1 5</scale><instance_controller url='#c'><skeleton>#root</skeleton></instance_controller></node>";
        let libraries =
            format!("{}<library_controllers>{skin}</library_controllers>", geometry("g", TRIANGLES));
        parse("a.dae", collada(&libraries, &format!("{holder}{nodes}"))).unwrap()
    };
    assert_volume(&skinned("", "").mesh, 10.0);
    let joints = format!(
        "<source id='j'><Name_array>bone</Name_array></source>{}{}\
         <joints><input semantic='JOINT' source='#j'/><input semantic='INV_BIND_MATRIX' source='#m'/></joints>\
         <vertex_weights><input semantic='JOINT' source='#j' offset='0'/><input semantic='WEIGHT' source='#w' offset='1'/>\
         <vcount>1 1 1 1</vcount><v>0 0 0 0 0 0 0 0</v></vertex_weights>",
        source("m", 16, &[1., 0., 0., 0., 0., 1., 0., -1., 0., 0., 1., 0., 0., 0., 0., 1.]),
        source("w", 1, &[1.0])
    );
    let posed =
        skinned(&joints, "<node sid='bone'/><node id='root'><scale>1 -3 1</scale><node sid='bone'/></node>");
    assert_volume(&posed.mesh, 6.0);
    assert_bounds(&posed.mesh, [0.0, -3.0, 0.0], [2.0, 3.0, 3.0]);
    assert_warns(&skinned(&joints, "").warnings, "bind pose");
}

#[test]
fn faults_are_named() {
    for (from, to, words) in [
        ("<node>", "<node id='n'><instance_node url='#n'/>", "`n` contains itself"),
        ("<node>", "<node><translate>1 2</translate>", "needs 3 numbers"),
        ("<node>", "<node><skew>45 0 1 0 1 0 0</skew>", "`skew`"),
        ("url='#g'", "url='#gone'", "no geometry `#gone`"),
        ("url='#g'", "url='other.dae#g'", "another file"),
        ("0 3 2</p>", "0 3 4</p>", "refers to vertex 4"),
        (" 0 3 2</p>", "</p>", "the last of the 4 faces"),
        ("count='4' stride", "count='4000000000' stride", "cut off"),
        ("0 2 0", "0 2,5 0", "decimal point"),
    ] {
        assert_refused("a.dae", placed("").replace(from, to), words);
    }
    let tenfold = |id: usize| {
        format!("<node id='{id}'>{}</node>", format!("<instance_node url='#{}'/>", id + 1).repeat(10))
    };
    let library =
        format!("<library_nodes>{}<node id='12'/></library_nodes>", (0..12).map(tenfold).collect::<String>());
    assert_refused(
        "a.dae",
        collada(&library, "<node><instance_node url='#0'/></node>"),
        "5000000 placed parts",
    );
    assert_refused("a.dae", collada("", &"<node>".repeat(9999)), "256 levels");
}
