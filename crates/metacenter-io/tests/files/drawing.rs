//! SVG drawings, as their authors meant them.

use std::f64::consts::PI;

use metacenter_io::{OutlineFile, parse_outline};
use proptest::{prelude::*, test_runner::RngSeed};

use crate::*;

const PAGE: &str = "width='200mm' height='100mm' viewBox='0 0 200 100'";
/// A trapezium of 7,800.
const SECTION: &str = "<path d='M20 20H180L150 80H50Z'/>";
/// Of 1,200.
const HOLE: &str = "<rect x='80' y='35' width='40' height='30'/>";

fn read(page: &str, content: &str) -> Result<OutlineFile, ReadError> {
    parse_outline(
        "a.svg",
        format!("<svg xmlns='http://www.w3.org/2000/svg' {page}>{content}</svg>").as_bytes(),
    )
}

fn painted(style: &str, content: &str) -> String {
    format!("<g style='{style}'>{content}</g>")
}

fn stroked(content: &str) -> String {
    painted("fill:none;stroke:black", content)
}

/// With one warning that has these words, or none if they are empty.
#[track_caller]
fn assert_area(content: &str, expected: f64, words: &str) {
    let file = read(PAGE, content).unwrap();
    let area = file.shape.volume();
    assert!((area / expected - 1.0).abs() < 3e-4, "{area} is not {expected}: {content:.400}");
    match words {
        "" => assert!(file.warnings.is_empty(), "{:?}: {content:.400}", file.warnings),
        _ => assert_warns(&file.warnings, words),
    }
}

#[test]
fn backgrounds_and_frames_are_left_out() {
    for background in [
        "<rect width='100%' height='100%' fill='skyblue'/>",
        "<g transform='scale(2)'><path d='M-50 -50H500V500H-50Z' fill='#eee'/></g>",
        "<rect x='.5' y='.5' width='199' height='99' rx='4' fill='white' stroke='black'/>",
        "<rect width='200' height='100' fill='white'/><rect x='5' y='5' width='190' height='90' fill='none' stroke='red'/>",
        "<path fill-rule='evenodd' d='M0 0H200V100H0Z M2 2H198V98H2Z'/>",
    ] {
        assert_area(&format!("{background}{SECTION}"), 7800.0, "");
    }
    let page = "<rect width='200' height='100'/>";
    for root in [format!("{PAGE} style='background-color:red'"), PAGE.replace("200mm", "900mm")] {
        let area = read(&root, &(painted("fill:red", page) + SECTION)).unwrap().shape.volume();
        assert!((area - 7800.0).abs() < 0.01, "{area}");
    }
    assert_area(&(painted("fill:white", page) + &stroked(SECTION)), 7800.0, "");
    assert_area(&stroked(&format!("{page}{SECTION}")), 7800.0, "background or frame");
    assert_area(&(page.to_owned() + &painted("fill:white", SECTION)), 7800.0, "background or frame");
}

#[test]
fn shape_that_fills_the_page_alone_is_the_shape() {
    let page = "<rect width='200' height='100'/>";
    for content in
        [page.into(), stroked(page), painted("fill:white", page), painted("fill:white", page) + page]
    {
        assert_area(&content, 20_000.0, "");
    }
    assert_area(
        &stroked(&format!("{page}<rect x='2' y='2' width='196' height='96'/>")),
        20_000.0 - 196.0 * 96.0,
        "",
    );
    assert_area("<path fill-rule='evenodd' d='M0 0H200V100H0Z M80 35h40v30h-40Z'/>", 18_800.0, "");
}

#[test]
fn markers_and_invisible_things_are_left_out() {
    let square = "<rect width='10' height='10'/>";
    let marker =
        format!("<marker id='m' overflow='visible'>{square}</marker><style>.m {{ marker: url(#m) }}</style>");
    for extra in [
        format!("{marker}<path d='M20 90H180' stroke='red' style='marker-end:url(#m)'/>"),
        format!("{marker}<g class='m'><path d='M20 90H90' stroke='red'/></g>"),
        painted("opacity:0", square),
        painted("fill-opacity:0", square),
        painted("fill:transparent;stroke:red;stroke-opacity:0", square),
        painted("visibility:hidden", square),
    ] {
        assert_area(&format!("{SECTION}{extra}"), 7800.0, "");
    }
}

#[test]
fn stroked_outlines_nest_in_any_order() {
    let island = "<circle cx='100' cy='50' r='10'/>";
    assert_area(&stroked(&format!("{island}{SECTION}{HOLE}")), 6600.0 + 100.0 * PI, "");
    assert_area(&stroked(&format!("{HOLE}{SECTION}{SECTION}{HOLE}")), 6600.0, "");
    assert_area(&painted("fill:white;stroke:black", &format!("{SECTION}{HOLE}")), 6600.0, "");
    // Holes that overlap are one hole, and outlines that cross are one outline.
    assert_area(&stroked(&format!("{SECTION}{HOLE}{}", HOLE.replace("'80'", "'100'"))), 6000.0, "");
    assert_area(&stroked(&format!("{SECTION}{}", HOLE.replace("'35'", "'10'"))), 8200.0, "");
    // A thwart has its ends in the sides, and is no hole.
    assert_area(&stroked("<path d='M20 20h50v40h10v-40h80v60h-140z M30 30h120v5h-120z'/>"), 8050.0, "");
}

#[test]
fn holes_may_touch_the_outline_and_each_other() {
    for (holes, area) in [
        ("M20 20L60 30L50 40Z", 250.0),
        ("M35 50L60 40V60Z", 250.0),
        ("M80 30h20v20h-20z M100 50h20v20h-20z", 800.0),
        ("M80 30h20v20h-20z M100 40l20 -10v20z", 600.0),
        ("M100 20L120 50L100 80L80 50Z", 1200.0),
        ("M80 20h40v10h-40z", 400.0),
        ("M100 20a10 10 0 0 0 0 20a10 10 0 0 0 0 -20z", 100.0 * PI),
    ] {
        let path = SECTION.replace("Z'", &format!("Z {holes}' fill-rule='evenodd'"));
        assert_area(&path, 7800.0 - area, "");
        assert_area(&stroked(&path), 7800.0 - area, "");
    }
}

#[test]
fn loose_lines_and_arcs_are_chained() {
    let lines = |data: &[&str]| data.iter().map(|d| format!("<path d='{d}'/>")).collect::<String>();
    let sides = lines(&["M150 80L180 20", "M20 20H180", "M20.02 20.01L50 80", "M150 80H50"]);
    assert_area(&stroked(&sides), 7800.0, "");
    assert_area(&stroked(&(sides.repeat(2) + &lines(&["M80 35h40v30", "M80 35v30h40.01"]))), 6600.0, "");
    assert_area(&stroked(&(sides.clone() + &lines(&["M50 80v8", "M20 92H180"]))), 7800.0, "");
    assert_area(&stroked(&lines(&["M20 20H180L150 80H50L20.01 20"])), 7800.0, "");
    assert_area(&stroked(&lines(&["M70 50a30 30 0 0 0 60 0", "M70 50a30 30 0 0 1 60 0"])), 900.0 * PI, "");
    // With the default fill, which would cover the chord of an arc that bites into the section.
    let bitten = lines(&["M20 20H80", "M80 20a20 20 0 0 0 40 0", "M120 20H180L150 80H50L20 20"]);
    assert_area(&painted("stroke:black", &bitten), 7800.0 - 200.0 * PI, "");
    assert_area(&stroked(&(sides.clone() + &lines(&["M150 80L20 20"]))), 7800.0, "lines branch");
    assert_area(&stroked(&lines(&["M20.5 20H180L150 80", "M150 80H50L20 20"])), 7800.0, "gaps");
    assert_area(&stroked(&(lines(&["M20 20L50 80H150L180 20"]) + HOLE)), 1200.0, "close no outline");
    let error = read(PAGE, &stroked(&lines(&["M20 20L50 80H150L180 20"]))).unwrap_err();
    assert!(error.to_string().contains("leave a gap"), "{error}");
}

#[test]
fn white_rubs_out_only_what_is_under_it() {
    let white = painted("fill:white", HOLE);
    assert_area(&format!("{SECTION}{white}"), 6600.0, "taken as holes");
    assert_area(&(SECTION.to_owned() + &painted("fill:white;stroke:black", HOLE)), 6600.0, "taken as holes");
    assert_area(
        &format!("{SECTION}{white}<rect x='90' y='40' width='10' height='10'/>"),
        6700.0,
        "taken as holes",
    );
    assert_area(&format!("{white}{SECTION}"), 7800.0, "");
    assert_area(&painted("fill:white", SECTION), 7800.0, "");
    assert_area(&(painted("fill:white", SECTION) + HOLE), 1200.0, "were left out");
}

#[test]
fn clip_paths_cut_and_masks_are_named() {
    let clip = format!("<clipPath id='c' transform='translate(-10 0)'>{SECTION}</clipPath>");
    assert_area(&format!("{clip}<rect width='200' height='100' clip-path='url(#c)'/>"), 7800.0, "");
    let half = "<clipPath id='c'><rect width='100' height='100'/></clipPath>";
    assert_area(
        &format!("{half}<g clip-path='url(#c)'>{}</g>", stroked(&format!("{SECTION}{HOLE}"))),
        3300.0,
        "",
    );
    assert_area(&format!("<mask id='m'>{HOLE}</mask><g mask='url(#m)'>{SECTION}</g>"), 7800.0, "mask");
}

#[test]
fn width_or_height_alone_gives_the_unit() {
    for (size, meters) in [
        ("height='10cm'", 0.2),
        ("width='8in'", 0.2032),
        ("width='100%' height='72pt'", 0.0508),
        ("width='auto' height='400Q'", 0.2),
        ("width='2m' height='1m'", 2.0),
        ("width='200 MM'", 0.2),
        ("style='width:20cm; height:10cm'", 0.2),
    ] {
        let file = read(&format!("{size} viewBox='0 0 200 100'"), SECTION).unwrap();
        let width = (file.shape.bounds()[1][0] - file.shape.bounds()[0][0]) * file.meters_per_unit.unwrap();
        assert!((width / meters - 0.8).abs() < 1e-6, "{size}: {width}");
    }
    assert_eq!(read("width='200px' height='100'", SECTION).unwrap().meters_per_unit, None);
    assert!(read("width='2cubits'", SECTION).unwrap_err().to_string().contains("`2cubits`"));
}

#[test]
fn drawings_of_many_paths_are_read() {
    let at = |i: usize| {
        let (sin, cos) = (2.0 * PI * (i % 20_000) as f64 / 20_000.0).sin_cos();
        format!("{} {}", 100.0 + 40.0 * cos, 50.0 + 40.0 * sin)
    };
    let segments: String =
        (0..20_000).map(|i| i * 7919).map(|i| format!("<path d='M{}L{}'/>", at(i), at(i + 1))).collect();
    assert_area(&stroked(&segments), 1600.0 * PI, "");
    let hole = |i: usize| format!("<rect x='{}' y='{}' width='.5' height='.5'/>", 55 + i % 90, 25 + i / 90);
    assert_area(&stroked(&(SECTION.to_owned() + &(0..4000).map(hole).collect::<String>())), 6800.0, "");
}

/// The area of the last triangle over each place, where that one is dark, by the midpoint rule on thin strips.
fn area_by_strips(triangles: &[([[u8; 2]; 3], bool)]) -> f64 {
    let dark_length = |y: f64| {
        let span = |&(corners, is_dark): &([[u8; 2]; 3], bool)| {
            let edges = (0..3).map(|i| [i, (i + 1) % 3].map(|corner| corners[corner].map(f64::from)));
            let mut hits = edges
                .filter(|[a, b]| (a[1] < y) != (b[1] < y))
                .map(|[a, b]| a[0] + (b[0] - a[0]) * (y - a[1]) / (b[1] - a[1]));
            Some(([hits.next()?, hits.next()?], is_dark))
        };
        let spans: Vec<_> = triangles.iter().filter_map(span).collect();
        let mut ends: Vec<f64> = spans.iter().flat_map(|span| span.0).collect();
        ends.sort_by(f64::total_cmp);
        let is_dark =
            |x: f64| spans.iter().rfind(|([a, b], _)| (*a < x) != (*b < x)).is_some_and(|span| span.1);
        ends.windows(2)
            .filter(|pair| is_dark(pair[0].midpoint(pair[1])))
            .map(|pair| pair[1] - pair[0])
            .sum::<f64>()
    };
    (0..1200).map(|strip| dark_length((f64::from(strip) + 0.5) / 200.0) / 200.0).sum()
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(4), failure_persistence: None, ..ProptestConfig::with_cases(300) })]

    /// On so coarse a grid, corners and edges touch in every way.
    #[test]
    fn triangles_painted_over_each_other_have_the_area_that_shows(mut triangles in prop::collection::vec(any::<([[u8; 2]; 3], bool)>(), 1..7)) {
        triangles.iter_mut().flat_map(|triangle| triangle.0.as_flattened_mut()).for_each(|x| *x %= 7);
        triangles.insert(0, ([[0, 0], [6, 0], [0, 6]], true));
        let polygon = |([a, b, c], is_dark): &([[u8; 2]; 3], bool)| {
            let fill = if *is_dark { "black" } else { "white" };
            format!("<polygon points='{} {} {} {} {} {}' fill='{fill}'/>", a[0], a[1], b[0], b[1], c[0], c[1])
        };
        let expected = area_by_strips(&triangles);
        prop_assume!(expected > 0.01);
        let area = read(PAGE, &triangles.iter().map(polygon).collect::<String>()).unwrap().shape.volume();
        prop_assert!((area - expected).abs() < 1e-3, "{area} is not {expected}");
    }
}
