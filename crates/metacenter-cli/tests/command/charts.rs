//! A chart's labels can be read.

use crate::support::*;

/// Left, top, right and bottom, for letters 6 pixels wide: as narrow as the likely fonts are.
fn extent(element: &str) -> [f64; 4] {
    let number = |name| attribute(element, name).parse::<f64>().unwrap();
    let width =
        6.0 * element.split_once('>').unwrap().1.split('<').next().unwrap().trim().chars().count() as f64;
    let left = number("x") - if attribute(element, "text-anchor") == "end" { width } else { 0.0 };
    [left, number("y") - 9.0, left + width, number("y") + 2.0]
}

fn attribute<'a>(element: &'a str, name: &str) -> &'a str {
    element.split_once(&format!(" {name}=\"")).unwrap().1.split('"').next().unwrap()
}

#[test]
fn labels_of_a_righting_curve_are_clear_of_it_and_of_each_other_on_either_side() {
    for across in [0.3, -0.3] {
        let load = format!(
            "--up z --mass 1200t --cog 0,{across},3 --angles {}",
            if across > 0.0 { "-180:0:10" } else { "0:180:10" }
        );
        let svg = run(&format!("gz inputs/stability_bulwark.obj {load} --plot -")).out;
        let texts =
            svg.split("<text").skip(1).filter(|text| text.split("</text>").next().unwrap().contains(" at "));
        let labels: Vec<_> = texts.map(extent).collect();
        assert_eq!(labels.len(), 3, "{svg}");
        let path = attribute(svg.split_once("<path").unwrap().1, "d");
        let curve: Vec<f64> = path[1..].split([' ', ',']).map(|number| number.parse().unwrap()).collect();
        for (index, &[left, top, right, bottom]) in labels.iter().enumerate() {
            assert!(left >= 70.0 && right <= 760.0, "label {index} is outside the chart");
            let is_inside = |at: &[f64]| (left..right).contains(&at[0]) && (top..bottom).contains(&at[1]);
            assert!(!curve.chunks(2).any(is_inside), "the curve crosses label {index}");
            let overlaps =
                |other: &[f64; 4]| left < other[2] && other[0] < right && top < other[3] && other[1] < bottom;
            assert!(!labels[..index].iter().any(overlaps), "label {index} is on another");
        }
    }
}
