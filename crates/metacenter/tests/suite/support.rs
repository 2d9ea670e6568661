use metacenter::{Dimension, Embed, Immersion, Plane, Shape, solid};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

pub type Mesh = (Vec<[f64; 3]>, Vec<[u32; 3]>);

#[track_caller]
pub fn near(actual: f64, expected: f64, tolerance: f64) {
    assert!((actual - expected).abs() <= tolerance, "{actual} is not within {tolerance} of {expected}");
}

#[track_caller]
pub fn near_all(actual: impl AsRef<[f64]>, expected: impl AsRef<[f64]>, tolerance: f64) {
    let (actual, expected) = (actual.as_ref(), expected.as_ref());
    let close = actual.len() == expected.len()
        && actual.iter().zip(expected).all(|(a, b)| (a - b).abs() <= tolerance);
    assert!(close, "{actual:?} is not within {tolerance} of {expected:?}");
}

pub fn seeded(cases: u32) -> ProptestConfig {
    ProptestConfig {
        cases,
        rng_seed: RngSeed::Fixed(7),
        failure_persistence: None,
        ..ProptestConfig::default()
    }
}

pub fn upright<D: Dimension>(shape: &Shape<D>, waterline: f64) -> Immersion<D> {
    shape.immerse(&Plane::new(Embed::from_3d([0.0, 1.0, 0.0]), waterline).unwrap())
}

pub fn cuboid(size: [f64; 3], center: [f64; 3]) -> solid::Shape {
    Shape::cuboid(size).unwrap().translated(center).unwrap()
}

pub fn from_mesh((vertices, triangles): &Mesh) -> solid::Shape {
    Shape::mesh(vertices, triangles).unwrap()
}

/// Splits each triangle in four, leaving equal vertices unjoined.
pub fn subdivided((vertices, triangles): &Mesh) -> Mesh {
    let mut corners = Vec::new();
    for triangle in triangles {
        let [a, b, c] = triangle.map(|index| vertices[index as usize]);
        let middle = |p: [f64; 3], q: [f64; 3]| [0, 1, 2].map(|axis| 0.5 * (p[axis] + q[axis]));
        let (ab, bc, ca) = (middle(a, b), middle(b, c), middle(c, a));
        corners.extend([a, ab, ca, ab, b, bc, ca, bc, c, ab, bc, ca]);
    }
    let triangles =
        (0..corners.len() as u32 / 3).map(|face| [3 * face, 3 * face + 1, 3 * face + 2]).collect();
    (corners, triangles)
}

pub fn joined(a: &Mesh, b: &Mesh) -> Mesh {
    let shifted = b.1.iter().map(|triangle| triangle.map(|index| index + a.0.len() as u32));
    ([&a.0[..], &b.0[..]].concat(), a.1.iter().copied().chain(shifted).collect())
}

/// Skins sections from stern to bow, each from the keel round by starboard. The last must have no area.
pub fn lofted(sections: &[[[f64; 3]; 5]]) -> solid::Shape {
    let mut triangles = vec![[0, 1, 2], [0, 2, 3], [0, 3, 4]];
    for (aft, corner) in
        (0..sections.len() as u32 - 1).flat_map(|aft| (0..5).map(move |corner| (5 * aft, corner)))
    {
        let [a, b, c, d] =
            [corner, corner + 5, (corner + 1) % 5 + 5, (corner + 1) % 5].map(|index| aft + index);
        triangles.extend(if corner < 3 { [[a, b, c], [a, c, d]] } else { [[a, b, d], [b, c, d]] });
    }
    from_mesh(&(sections.concat(), triangles))
}

/// A planing hull with its keel on y = 0 and its transom at x = 0. Over the last breadth of its length, its sections
/// shrink toward the middle of the deck.
pub fn prism(length: f64, breadth: f64, deadrise_degrees: f64) -> solid::Shape {
    let (half, deck) = (0.5 * breadth, 0.625 * breadth);
    let chine = half * deadrise_degrees.to_radians().tan();
    let section = |x: f64, size: f64| {
        [[0.0, 0.0], [chine, half], [deck, half], [deck, -half], [chine, -half]]
            .map(|[y, z]| [x, deck + (y - deck) * size, z * size])
    };
    let along = (0..=16).map(|step| (f64::from(step) * std::f64::consts::PI / 32.0).sin());
    let bow = along.map(|along| section(length - breadth * (1.0 - along), (1.0 - along * along).sqrt()));
    lofted(&[section(0.0, 1.0)].into_iter().chain(bow).collect::<Vec<_>>())
}

pub fn about(axis: [f64; 3], degrees: f64) -> [f64; 4] {
    let (sin, cos) = (0.5 * degrees).to_radians().sin_cos();
    let [x, y, z] = glam::DVec3::from_array(axis).normalize().to_array();
    [x * sin, y * sin, z * sin, cos]
}

pub fn rotation() -> impl Strategy<Value = [f64; 4]> {
    ([-1.0..1.0, -1.0..1.0, 0.01..1.0], -180.0..180.0).prop_map(|(axis, degrees)| about(axis, degrees))
}

/// Every kind of solid, about a metre in size.
pub fn solid_shape() -> impl Strategy<Value = solid::Shape> {
    (0..8, [0.3..1.5, 0.3..1.5, 0.3..1.5], rotation()).prop_map(|(kind, [a, b, c], turn)| {
        let twin =
            || Shape::compound(&[cuboid([a, b, c], [a, 0.0, 0.1]), Shape::sphere(0.4 * a).unwrap()]).unwrap();
        let notched = || {
            joined(
                &cuboid([a, b, 0.3], [0.0, 0.0, -0.3]).to_mesh(),
                &cuboid([0.3, c, a], [0.0, 0.0, a]).to_mesh(),
            )
        };
        match kind {
            0 => Shape::cuboid([a, b, c]),
            1 => Shape::sphere(0.5 * a),
            2 => Shape::cylinder(0.5 * a, b),
            3 => Shape::capsule(0.4 * a, b),
            4 => Shape::cone(0.5 * a, b),
            5 => Ok(twin()),
            6 => Ok(from_mesh(&subdivided(&notched()))),
            _ => Shape::capsule(0.4, 0.5).unwrap().rotated(turn).unwrap().scaled([a, -b, c]),
        }
        .unwrap()
    })
}

/// Every kind of planar shape, about a metre in size.
pub fn planar_shape() -> impl Strategy<Value = metacenter::planar::Shape> {
    (0..5, [0.3..1.5, 0.3..1.5], prop::collection::vec(0.3..1.0, 5..14)).prop_map(|(kind, [a, b], radii)| {
        let turn = std::f64::consts::TAU / radii.len() as f64;
        let star: Vec<_> = (0..)
            .zip(&radii)
            .map(|(i, r)| [r * (turn * f64::from(i)).cos(), r * (turn * f64::from(i)).sin()])
            .collect();
        match kind {
            0 => Shape::rectangle([a, b]),
            1 => Shape::circle(0.5 * a),
            2 => Shape::stadium(0.4 * a, b),
            3 => Shape::stadium(0.4, 0.3).unwrap().rotated(0.5).unwrap().scaled([-a, b]),
            _ => Shape::polygon(&star).map(|shape| shape.flooded()),
        }
        .unwrap()
    })
}
