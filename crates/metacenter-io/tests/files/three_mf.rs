use crate::{
    samples::{assembly, model, object, three_mf, zip},
    *,
};

const ITEM: &str = "<item objectid='1'/>";

#[test]
fn units_are_reported_and_not_applied() {
    for (unit, meters) in
        [("micron", 1e-6), ("centimeter", 0.01), ("inch", 0.0254), ("foot", 0.3048), ("meter", 1.0)]
    {
        let xml = model(unit, &object(1, "model"), ITEM);
        let file = parse("a.3mf", zip(&[("3D/3dmodel.model", xml.as_bytes())])).unwrap();
        assert_eq!(file.meters_per_unit, Some(meters));
        assert_volume(&file.mesh, 1.0);
    }
}

#[test]
fn nested_and_mirrored_components_are_placed() {
    let objects = object(1, "model") + &assembly(2, &["objectid='1' transform='-2 0 0 0 1 0 0 0 1 5 0 0'"]);
    let mesh = mesh("a.3mf", three_mf(&objects, "<item objectid='2' transform='0 1 0 -1 0 0 0 0 1 0 0 7'/>"));
    assert_volume(&mesh, 2.0);
    assert_bounds(&mesh, [-2.0, 3.0, 7.0], [0.0, 5.0, 10.0]);
}

#[test]
fn supports_and_unbuilt_objects_are_left_out() {
    let objects = [object(1, "model"), object(2, "support"), object(3, "model")].concat();
    assert_volume(&mesh("a.3mf", three_mf(&objects, "<item objectid='1'/><item objectid='2'/>")), 1.0);
}

#[test]
fn components_come_from_other_parts_with_their_own_ids() {
    let rels = "<Relationships><Relationship Target='/3D/root.model' \
                Type='http://schemas.microsoft.com/3dmanufacturing/2013/01/3dmodel'/></Relationships>";
    let root = model("meter", &assembly(1, &["p:path='/3D/Objects/A%20&amp;b.model' objectid='1'"]), ITEM);
    let part = model("meter", &object(1, "model"), ITEM);
    let parts = [("_rels/.rels", rels), ("3D/root.model", &root), ("3D/Objects/a &b.model", &part)];
    assert_volume(&mesh("a.3mf", zip(&parts.map(|(name, xml)| (name, xml.as_bytes())))), 1.0);
}

#[test]
fn faults_are_named() {
    let refused = |objects: String, words| assert_refused("a.3mf", three_mf(&objects, ITEM), words);
    refused(assembly(1, &["objectid='1'"]), "contains itself");
    refused(assembly(1, &["objectid='9'"]), "no object 9");
    refused(assembly(1, &["objectid='1' p:path='/gone.model'"]), "`gone.model`");
    refused(
        object(1, "model").replace("v3=\"1\"", "v3=\"4\""),
        "line 3 of `3d/3dmodel.model` refers to vertex 4",
    );
    refused(object(1, "model").replace("</mesh>", "<b:beamlattice/></mesh>"), "beamlattice");
}

#[test]
fn triangles_are_counted_after_instancing() {
    let tenfold = |id: usize| assembly(id, &[format!("objectid='{}'", id + 1).as_str(); 10]);
    let large = object(12, "model")
        .replace("<triangles>", &format!("<triangles>{}", "<triangle v1='0' v2='1' v3='2'/>".repeat(96)));
    assert_refused(
        "a.3mf",
        three_mf(&((1..12).map(tenfold).collect::<String>() + &large), ITEM),
        "20000000 triangles",
    );
}

#[test]
fn declared_size_past_the_limit_is_refused() {
    let mut bytes = three_mf(&object(1, "model"), ITEM);
    let entry = bytes.windows(4).position(|magic| magic == b"PK\x01\x02").unwrap();
    bytes[entry + 24..entry + 28].copy_from_slice(&3_000_000_000u32.to_le_bytes());
    assert_refused("a.3mf", bytes, "bytes unpacked");
}
