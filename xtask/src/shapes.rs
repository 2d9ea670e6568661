//! Generates the shapes in `examples/shapes`.

use anyhow::Result;
use std::f64::consts::{FRAC_PI_2, PI, TAU};
use std::path::Path;

type Section = Vec<[f64; 3]>;

fn files() -> [(&'static str, String); 6] {
    [
        ("dinghy.obj", dinghy()),
        ("wigley.obj", wigley()),
        ("speedboat.obj", prism("A planing hull", 8.0, 2.0, 15.0)),
        ("yacht.obj", yacht()),
        ("submarine.obj", submarine()),
        ("iceberg.csv", iceberg()),
    ]
}

pub fn write(folder: &Path) -> Result<()> {
    files().into_iter().try_for_each(|(name, text)| Ok(std::fs::write(folder.join(name), text)?))
}

fn steps(count: u32) -> impl DoubleEndedIterator<Item = f64> + Clone {
    (0..=count).map(move |step| f64::from(step) / f64::from(count))
}

/// Mirrors a starboard half section, given from the keel up, into one that runs from port to starboard.
fn both_sides(half: &[[f64; 3]]) -> Section {
    half[1..].iter().rev().map(|&[x, y, z]| [x, y, -z]).chain(half.iter().copied()).collect()
}

/// The Wigley hull of towing tanks: 100 m by 10 m, parabolic below its 6.25 m draft, with a deck at 10 m.
fn wigley() -> String {
    let section = |along: f64| {
        let (x, half_beam) = (100.0 * along - 50.0, 20.0 * along * (1.0 - along));
        let below = steps(12).map(|up| [x, 6.25 * up, half_beam * up * (2.0 - up)]);
        both_sides(&below.chain([[x, 10.0, half_beam]]).collect::<Section>())
    };
    loft("A Wigley hull", &steps(40).map(section).collect::<Vec<_>>())
}

/// A hull of constant deadrise, in degrees, with its keel on y = 0 and its transom at x = 0. Over the last breadth of its
/// length, its sections shrink toward the middle of the deck.
pub fn prism(title: &str, length: f64, breadth: f64, deadrise: f64) -> String {
    let (half, deck) = (0.5 * breadth, 0.625 * breadth);
    let section = |x: f64, size: f64| {
        let corners = [[0.0, 0.0], [half * deadrise.to_radians().tan(), half], [deck, half]];
        both_sides(&corners.map(|[y, z]| [x, deck + (y - deck) * size, z * size]))
    };
    let bow = steps(16)
        .map(|turn| (turn * FRAC_PI_2).sin_cos())
        .map(|(sin, cos)| section(length - breadth * (1.0 - sin), cos));
    loft(title, &[section(0.0, 1.0)].into_iter().chain(bow).collect::<Vec<_>>())
}

/// The canoe body of a sailing boat 7 m long, with its deck at y = 0.6. It floats at about y = 0.
fn yacht() -> String {
    let section = |along: f64| {
        let half_beam = 1.2 * (1.0 - ((along - 0.4) / 0.6).powi(2));
        let depth = 0.6 + 0.35 * (1.0 - ((along - 0.47) / 0.44).powi(2));
        let point = |(sin, cos): (f64, f64)| {
            [7.0 * along - 3.5, 0.6 - depth * cos.max(0.0).powf(0.7), half_beam * sin.powf(0.8)]
        };
        both_sides(&steps(8).map(|turn| point((turn * FRAC_PI_2).sin_cos())).collect::<Section>())
    };
    loft("A sailing yacht", &steps(20).map(section).collect::<Vec<_>>())
}

/// A spheroid 12 m long and 1.7 m across, about the origin.
fn submarine() -> String {
    let section = |(radius, along): (f64, f64)| {
        let point = |(sin, cos): (f64, f64)| [-6.0 * along, -0.85 * radius * cos, 0.85 * radius * sin];
        both_sides(&steps(10).map(|turn| point((turn * PI).sin_cos())).collect::<Section>())
    };
    loft("A submarine", &steps(20).map(|turn| section((turn * PI).sin_cos())).collect::<Vec<_>>())
}

/// An open boat 3 m long, with walls 25 mm thick and a sheer that rises toward the bow.
fn dinghy() -> String {
    const WALL: f64 = 0.025;
    let section = |x: f64, hollow: bool| {
        let along = (x + 1.5) / 3.0;
        let half_beam = 0.68 * (1.0 - ((along - 0.35) / 0.665).powi(2));
        let (keel, sheer) = (0.3 * (along - 0.35).abs().powi(3) * 3.0, 0.48 + 0.35 * (along - 0.35).powi(2));
        let skin = |half_beam: f64, depth: f64| {
            let point = |turn: f64| {
                [
                    x,
                    sheer - depth * (turn * FRAC_PI_2).cos().max(0.0).powf(0.6),
                    half_beam * (turn * FRAC_PI_2).sin().powf(0.8),
                ]
            };
            both_sides(&steps(9).map(point).collect::<Section>())
        };
        let inside = skin(half_beam - WALL, if hollow { sheer - keel - WALL } else { 0.0 });
        skin(half_beam, sheer - keel).into_iter().chain(inside.into_iter().rev()).collect()
    };
    let (transom, foredeck) = (-1.5 + WALL, 1.1);
    let stern = [(-1.5, false), (transom, false)];
    let open = steps(16).map(|along| (transom + along * (foredeck - transom), true));
    let bow = steps(4).map(|along| (foredeck + along * (1.5 - foredeck), false));
    loft(
        "An open dinghy",
        &stern.into_iter().chain(open).chain(bow).map(|(x, hollow)| section(x, hollow)).collect::<Vec<_>>(),
    )
}

/// Skins closed sections, given from stern to bow, as an OBJ file. Points that coincide become one.
fn loft(title: &str, sections: &[Section]) -> String {
    let mut vertices: Vec<String> = Vec::new();
    let mut number = |point: &[f64; 3]| {
        let [x, y, z] = point.map(|x| (x * 1e6).round() / 1e6 + 0.0);
        let line = format!("v {x} {y} {z}\n");
        vertices.iter().position(|known| *known == line).unwrap_or_else(|| {
            vertices.push(line);
            vertices.len() - 1
        })
    };
    let rings: Vec<Vec<usize>> =
        sections.iter().map(|section| section.iter().map(&mut number).collect()).collect();
    let mut faces = Vec::new();
    for (station, (aft, fore)) in rings.iter().zip(&rings[1..]).enumerate() {
        for here in 0..aft.len() {
            let next = (here + 1) % aft.len();
            let [a, b, c, d] = [aft[here], fore[here], fore[next], aft[next]];
            // Mirrored diagonals keep the hull exactly symmetric.
            let to_port = sections[1][here][2] + sections[1][next][2] < 0.0;
            faces.extend(if to_port == (2 * station + 1 < rings.len()) {
                [[a, b, c], [a, c, d]]
            } else {
                [[a, b, d], [b, c, d]]
            });
        }
    }
    for (ring, turned) in [(&rings[0], false), (&rings[rings.len() - 1], true)] {
        let half = ring.len() / 2;
        for (here, across) in (0..half).map(|here| (here, ring.len() - 1 - here)) {
            for [a, b, c] in [[here, here + 1, across], [here + 1, across - 1, across]] {
                faces.push(if turned { [ring[a], ring[c], ring[b]] } else { [ring[a], ring[b], ring[c]] });
            }
        }
    }
    let on_center_plane = |face: [usize; 3]| face.iter().all(|&index| vertices[index].ends_with(" 0\n"));
    faces.retain(|&[a, b, c]| a != b && b != c && c != a && !on_center_plane([a, b, c]));
    let faces = faces.iter().map(|[a, b, c]| format!("f {} {} {}\n", a + 1, b + 1, c + 1));
    format!("# {title}, in metres, y up, bow toward +x\n{}{}", vertices.concat(), faces.collect::<String>())
}

/// An iceberg as it is usually drawn: tall, and so not as it floats.
fn iceberg() -> String {
    let point = |step: u32| {
        let angle = TAU * f64::from(step) / 26.0;
        let radius = 1.0
            + 0.11 * (3.0 * angle + 0.7).sin()
            + 0.07 * (7.0 * angle).cos()
            + 0.05 * (11.0 * angle + 2.0).sin();
        format!(
            "{:.2},{:.2}\n",
            21.0 * radius * angle.cos() * (1.0 + 0.25 * angle.sin()),
            40.0 * radius * angle.sin()
        )
    };
    format!("x,y\n{}", (0..26).map(point).collect::<String>())
}

#[test]
fn committed_shapes_are_the_generated_ones() {
    for (name, text) in files() {
        let committed =
            std::fs::read_to_string(crate::shell::root().join("examples/shapes").join(name)).unwrap();
        assert!(committed.lines().eq(text.lines()), "{name} is stale: run `cargo xtask shapes`");
    }
}
