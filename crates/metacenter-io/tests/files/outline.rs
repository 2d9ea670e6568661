use metacenter_io::parse_outline;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

const DRAWING: &str = r#"<svg xmlns="http://www.w3.org/2000/svg" width="100mm" height="50mm" viewBox="0 0 200 100">
<g transform="translate(10 0)"><path fill-rule="evenodd" d="M0 60h80v40h-80z M10 70h20v10h-20z"/></g>
<circle cx="150" cy="30" r="20" fill="none" stroke="red"/><path d="M0 0L9 0 9 9" fill="none" stroke="red"/></svg>"#;
const POINTS: &str = "x,y\n0,0\n4.5,0\n0,2\n";

#[test]
fn drawing_has_its_units_holes_and_curves_with_y_up() {
    let file = parse_outline("a.SVG", DRAWING.as_bytes()).unwrap();
    // Four cubics make a circle 0.03% too large.
    assert!((file.shape.volume() - 750.0 - 100.0 * std::f64::consts::PI).abs() < 0.1, "{:?}", file.shape);
    assert!(
        file.meters_per_unit == Some(0.001)
            && file.shape.bounds()[0].iter().zip([5.0, 0.0]).all(|(a, b)| (a - b).abs() < 1e-4)
    );
}

#[test]
fn points_are_read_as_spreadsheets_save_them() {
    for text in [
        POINTS,
        "0 0\n4.5 0\n0 2",
        "\u{feff}Hull\r\n\r\nY;X\r\n0;0\r\n;\r\n0;4,5\r\n2;0\r\n",
        "n,x,y\n1,0,0\n2,\"4,5\",0\n3,0,2\n4,0,0",
        "0\t0\t7\n4.5\t0\t7\n0\t2\t7",
    ] {
        assert_eq!(parse_outline("a.csv", text.as_bytes()).unwrap().shape.volume(), 4.5, "{text}");
    }
    assert_eq!(
        parse_outline("a.csv", POINTS.replace("x,y", "x (mm),y (mm)").as_bytes()).unwrap().meters_per_unit,
        Some(0.001)
    );
}

#[test]
fn unclear_points_are_refused_with_their_line() {
    for (text, words) in [
        ("x,y\n0,0\n4,oops\n0,2", "line 3"),
        ("x,y\n0,\n0,0\n4,0\n0,2", "line 2"),
        ("1,0,0\n2,4,0\n3,0,2", "head them x and y"),
        ("x,y", "no closed outline"),
        ("0,0\n1,0\n#N/A,1\n0,1", "line 3"),
        ("O,0\n1,0\n1,1\n0,1", "line 1"),
    ] {
        assert!(parse_outline("a.csv", text.as_bytes()).unwrap_err().to_string().contains(words), "{text}");
    }
}

#[test]
fn faulty_path_is_refused_and_not_cut_short() {
    let error = parse_outline("a.svg", DRAWING.replace("h-80z", "h-20 L x 3z").as_bytes()).unwrap_err();
    assert!(error.to_string().starts_with("line 2 is not valid (in its path data"), "{error}");
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(3), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn damaged_outlines_give_an_error_or_an_area(svg in any::<bool>(), at in any::<prop::sample::Index>(), byte in 32u8..127, cut in any::<bool>()) {
        let mut bytes = if svg { DRAWING } else { POINTS }.as_bytes().to_vec();
        let at = at.index(bytes.len());
        if cut { bytes.truncate(at) } else { bytes[at] = byte }
        assert!(parse_outline(if svg { "a.svg" } else { "a.csv" }, &bytes).ok().is_none_or(|file| file.shape.volume() > 0.0));
    }
}
