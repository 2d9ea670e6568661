//! The parts of slicers' 3MF projects that are not material.

use crate::{
    samples::{assembly, model, zip},
    *,
};

type Block = [[f64; 3]; 2];

const HULL: Block = [[0.0; 3], [6.0, 4.0, 2.0]];
const ITEM: &str = "<item objectid='9'/>";
const PRUSA: &str = "Metadata/Slic3r_PE_model.config";
const BAMBU: &str = "Metadata/model_settings.config";

/// One mesh, with twelve triangles for each block.
fn blocks(id: usize, kind: &str, blocks: &[Block]) -> String {
    let (mut vertices, mut triangles) = (String::new(), String::new());
    for (number, block) in blocks.iter().enumerate() {
        for corner in 0..8 {
            let [x, y, z] = [0, 1, 2].map(|axis| block[corner >> axis & 1][axis]);
            vertices += &format!("<vertex x='{x}' y='{y}' z='{z}'/>");
        }
        for quad in [[0, 2, 3, 1], [4, 5, 7, 6], [0, 1, 5, 4], [2, 6, 7, 3], [0, 4, 6, 2], [1, 3, 7, 5]] {
            let [a, b, c, d] = quad.map(|corner| corner + 8 * number);
            triangles +=
                &format!("<triangle v1='{a}' v2='{b}' v3='{c}'/><triangle v1='{a}' v2='{c}' v3='{d}'/>");
        }
    }
    format!(
        "<object id='{id}' type='{kind}'><mesh><vertices>{vertices}</vertices><triangles>{triangles}</triangles></mesh></object>"
    )
}

fn project(objects: &str, items: &str, path: &str, settings: &str) -> Vec<u8> {
    let settings = format!("<config><object id='9'>{settings}</object></config>");
    zip(&[("3D/3dmodel.model", model("millimeter", objects, items).as_bytes()), (path, settings.as_bytes())])
}

fn volumes(kinds: &[&str]) -> String {
    let volume = |(i, kind): (usize, &&str)| {
        let (first, last) = (12 * i, 12 * i + 11);
        let keys = kind.split(' ').map(|pair| pair.split_once('=').unwrap_or(("volume_type", pair)));
        let keys: String = keys
            .map(|(key, value)| format!("<metadata type='volume' key='{key}' value='{value}'/>"))
            .collect();
        format!("<volume firstid='{first}' lastid='{last}'>{keys}</volume>")
    };
    kinds.iter().enumerate().map(volume).collect()
}

fn prusa(others: &[Block], kinds: &[&str]) -> Vec<u8> {
    let kinds = [&["ModelPart"], kinds].concat();
    project(&blocks(9, "model", &[&[HULL], others].concat()), ITEM, PRUSA, &volumes(&kinds))
}

#[test]
fn aids_are_not_material() {
    let aid = [[5.0, 1.0, 1.0], [9.0, 2.0, 5.0]];
    for kind in ["ParameterModifier", "SupportEnforcer", "SupportBlocker", "modifier=1"] {
        let mesh = mesh("a.3mf", prusa(&[aid], &[kind]));
        assert_volume(&mesh, 48.0);
        assert_eq!(mesh.vertices.len(), 8);
    }
    let objects = blocks(1, "model", &[HULL])
        + &blocks(2, "model", &[aid])
        + &assembly(9, &["objectid='1'", "objectid='2'"]);
    for kind in ["modifier_part", "support_enforcer", "support_blocker"] {
        assert_volume(
            &mesh("a.3mf", project(&objects, ITEM, BAMBU, &format!("<part id='2' subtype='{kind}'/>"))),
            48.0,
        );
    }
    for (value, volume) in [("True", 48.0), ("False", 64.0)] {
        let mark =
            format!("<metadatagroup><metadata name='cura:infill_mesh'>{value}</metadata></metadatagroup>");
        let marked = objects.replace("id='2' type='model'>", &format!("id='2'>{mark}"));
        assert_volume(&mesh("a.3mf", samples::three_mf(&marked, ITEM)), volume);
    }
    assert_warns(&parse("a.3mf", prusa(&[aid], &["BrimPatch"])).unwrap().warnings, "`BrimPatch`");
}

#[test]
fn negatives_may_overlap_nest_miss_or_lie_inside() {
    let well = [[1.0, 1.0, 1.0], [3.0, 3.0, 3.0]];
    for (others, volume) in [
        (vec![well, [[2.0, 1.0, 1.0], [4.0, 3.0, 3.0]]], 42.0),
        (vec![well, [[1.5, 1.5, 1.2], [2.5, 2.5, 1.8]]], 44.0),
        (vec![well, well], 44.0),
        (vec![[[1.0, 1.0, 1.0], [3.0, 3.0, 2.0]]], 44.0),
        (vec![[[1.0, 1.0, 0.5], [2.0, 2.0, 1.5]]], 47.0),
        (vec![[[2.0, -1.0, -1.0], [3.0, 5.0, 3.0]]], 40.0),
        (vec![[[10.0; 3], [11.0; 3]]], 48.0),
    ] {
        for kind in ["modifier=1 NegativeVolume", "NegativeVolume modifier=1"] {
            let file = parse("a.3mf", prusa(&others, &vec![kind; others.len()])).unwrap();
            assert_solid(&file, volume, 1e-12);
            assert!(file.warnings.is_empty());
        }
    }
}

#[test]
fn negative_cuts_material_that_overlaps() {
    let others = [[[0.0, 0.0, 1.0], [6.0, 4.0, 3.0]], [[1.0, 1.0, 0.5], [2.0, 2.0, 4.0]]];
    assert_volume(&mesh("a.3mf", prusa(&others, &["ModelPart", "NegativeVolume"])), 72.0 - 2.5);
}

#[test]
fn negative_cuts_only_its_own_object_in_every_instance() {
    // One cube serves as material and, mirrored, as a negative that takes 1 × 1 × 0.5 from the hull.
    let cube = blocks(2, "other", &[[[0.0; 3], [1.0; 3]]]);
    let components = [
        "objectid='1'",
        "objectid='2' transform='1 0 0 0 1 0 0 0 1 8 0 0'",
        "objectid='2' transform='-1 0 0 0 1 0 0 0 1 2 1 1.5'",
    ];
    let plug = blocks(3, "model", &[[[1.25, 1.25, 1.75], [1.75, 1.75, 2.75]]]);
    let objects = blocks(1, "model", &[HULL]) + &cube + &plug + &assembly(9, &components);
    let items =
        format!("{ITEM}<item objectid='9' transform='1 0 0 0 -2 0 0 0 1 0 -1 0'/><item objectid='3'/>");
    let parts = "<part id='1' subtype='normal_part'/><part id='2' subtype='normal_part'/><part id='2' subtype='negative_part'/>";
    assert_volume(&mesh("a.3mf", project(&objects, &items, BAMBU, parts)), 3.0 * 48.5 + 0.25);
}

#[test]
fn doubtful_cuts_are_named() {
    assert_refused("a.3mf", prusa(&[[[-1.0; 3], [9.0; 3]]], &["NegativeVolume"]), "nothing is left");
    assert_refused("a.3mf", prusa(&[], &["NegativeVolume"]), "triangles 12 to 23");
    let holed = blocks(9, "model", &[HULL, [[1.0; 3], [3.0; 3]]])
        .replace("v1='0' v2='2' v3='3'", "v1='0' v2='0' v3='0'");
    let file =
        parse("a.3mf", project(&holed, ITEM, PRUSA, &volumes(&["ModelPart", "NegativeVolume"]))).unwrap();
    assert_volume(&file.mesh, 44.0);
    assert_warns(&file.warnings, "closed a hole");
}

#[test]
fn build_with_nothing_printable_says_so() {
    let file = samples::three_mf(&blocks(9, "model", &[HULL]), "<item objectid='9' printable='false'/>");
    assert_refused("a.3mf", file, "not printable");
}

#[test]
fn extensions_go_by_namespace_and_not_by_prefix() {
    let with = |attributes: &str, extra: &str| {
        let xml = model("meter", &(blocks(9, "model", &[HULL]) + extra), ITEM);
        zip(&[("3D/3dmodel.model", xml.replace("<model", &format!("<model {attributes}")).as_bytes())])
    };
    let known = "http://schemas.microsoft.com/3dmanufacturing";
    assert_volume(
        &mesh("a.3mf", with(&format!("xmlns:q='{known}/production/2015/06' requiredextensions='q'"), "")),
        48.0,
    );
    assert_volume(&mesh("a.3mf", with("xmlns:x='urn:notes'", "<x:triangle v1='0' v2='1' v3='7'/>")), 48.0);
    let slices = "<t:slicestack id='4'><t:vertex x='0' y='0'/></t:slicestack>";
    assert_volume(
        &mesh("a.3mf", with(&format!("xmlns:t='{known}/slice/2015/07' requiredextensions='t'"), slices)),
        48.0,
    );
    assert_refused("a.3mf", with("xmlns:p='urn:other' requiredextensions='p'", ""), "`urn:other`");
    assert_refused("a.3mf", with("requiredextensions='p'", ""), "has no namespace");
}
