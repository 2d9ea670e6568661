//! Hulls of known volume, damaged as exporters damage them, get that volume back or a doubt.

use glam::{DQuat, DVec2, DVec3};
use metacenter_io::TriangleMesh;
use proptest::prelude::*;
use proptest::test_runner::{RngAlgorithm, TestRng};

type Polygon = Vec<DVec3>;

/// Each runs anticlockwise from the deck's edge, and can be seen whole from the origin.
const SECTIONS: [&[[f64; 2]]; 3] = [
    &[[1.0, 0.5], [-1.0, 0.5], [-1.0, -0.5], [1.0, -0.5]],
    &[[1.2, 0.4], [-1.2, 0.4], [-0.9, -0.3], [0.0, -0.6], [0.9, -0.3]],
    &[
        [1.0, 0.5],
        [-1.0, 0.5],
        [-1.0, -0.2],
        [-0.2, -0.3],
        [-0.1, -0.9],
        [0.1, -0.9],
        [0.2, -0.3],
        [1.0, -0.2],
    ],
];

/// What is done to the hull. Each is done to about one in three.
#[derive(Debug)]
struct Damage {
    sections: bool,
    steps: bool,
    bulkheads: bool,
    grids: bool,
    no_deck: bool,
    two_sided: bool,
    doubled: bool,
    flipped: bool,
    sheets: bool,
    mast: bool,
    turned: bool,
    rounded: bool,
}

struct Exporter {
    rng: TestRng,
    damage: Damage,
    section: Vec<DVec2>,
    faces: Vec<[DVec3; 3]>,
    volume: f64,
}

impl Exporter {
    fn new(seed: u64) -> Self {
        let mut rng = TestRng::from_seed(RngAlgorithm::ChaCha, &seed.to_le_bytes().repeat(4));
        let mut some = || rng.random_bool(0.35);
        let (sections, steps) = (some(), some());
        let damage = Damage {
            sections,
            steps: sections && steps,
            bulkheads: !sections && some(),
            grids: some(),
            no_deck: some() && some(),
            two_sided: some(),
            doubled: some(),
            flipped: some(),
            sheets: some(),
            mast: some(),
            turned: some(),
            rounded: some(),
        };
        let section = SECTIONS[rng.random_range(0..3)].iter().map(|&corner| corner.into()).collect();
        Self { rng, damage, section, faces: Vec::new(), volume: 0.0 }
    }

    /// The section at `x`, scaled about the middle of its deck so that the deck stays flat.
    fn station(&self, x: f64, scale: f64) -> Polygon {
        self.section
            .iter()
            .map(|at| DVec3::new(x, scale * (at.y - self.section[0].y), -scale * at.x))
            .collect()
    }

    /// A convex polygon, fanned from any corner.
    fn fan(&mut self, polygon: &[DVec3]) {
        let start = self.rng.random_range(0..polygon.len());
        let at = |index: usize| polygon[(start + index) % polygon.len()];
        self.faces.extend((2..polygon.len()).map(|index| [at(0), at(index - 1), at(index)]));
    }

    /// A flat polygon, on one side or on both.
    fn polygon(&mut self, polygon: &[DVec3], two_sided: bool) {
        let pieces: Vec<Polygon> = match *polygon {
            [a, b, c, d] => {
                let [m, n] = [0; 2].map(|_| if self.damage.grids { self.rng.random_range(1..4) } else { 1 });
                let mix = |p: DVec3, q: DVec3, i: u32, of: u32| {
                    if i == of { q } else { p.lerp(q, f64::from(i) / f64::from(of)) }
                };
                let at = |i, j| mix(mix(a, b, i, m), mix(d, c, i, m), j, n);
                let cells = (0..m).flat_map(|i| (0..n).map(move |j| (i, j)));
                cells.map(|(i, j)| vec![at(i, j), at(i + 1, j), at(i + 1, j + 1), at(i, j + 1)]).collect()
            }
            [_, _, _, _, _] if self.rng.random() => vec![polygon.to_vec()],
            _ => {
                let (low, high) = polygon
                    .iter()
                    .fold((DVec3::MAX, DVec3::MIN), |(low, high), &at| (low.min(at), high.max(at)));
                let hub =
                    low.midpoint(high).with_y(low.y + self.rng.random_range(0.6..0.9) * (high.y - low.y));
                (0..polygon.len()).map(|i| vec![hub, polygon[i], polygon[(i + 1) % polygon.len()]]).collect()
            }
        };
        for mut piece in pieces {
            self.fan(&piece);
            if two_sided {
                piece.reverse();
                self.fan(&piece);
            }
        }
    }

    /// Frusta end to end.
    fn hull(&mut self) {
        let edges = || self.section.iter().zip(self.section.iter().cycle().skip(1));
        let area: f64 = edges().map(|(a, b)| 0.5 * a.perp_dot(*b)).sum();
        let (count, mut x, mut scale) = (self.rng.random_range(2..6), 0.0, 1.0);
        for index in 0..count {
            let (length, next) =
                ([0.15, 1.0, 3.0][self.rng.random_range(0..3)], [1.0, 1.0, 0.9][self.rng.random_range(0..3)]);
            let [aft, mut fore] = [self.station(x, scale), self.station(x + length, next)];
            let (first, two_sided) =
                (self.faces.len(), self.damage.two_sided && (!self.damage.sections || self.rng.random()));
            for side in usize::from(self.damage.no_deck)..aft.len() {
                let after = (side + 1) % aft.len();
                self.polygon(&[aft[side], aft[after], fore[after], fore[side]], two_sided);
            }
            if index + 1 == count || self.damage.sections || self.damage.bulkheads {
                self.polygon(&fore, two_sided);
            }
            if index == 0 || self.damage.sections {
                fore = aft.into_iter().rev().collect();
                self.polygon(&fore, two_sided);
            }
            if self.damage.flipped && self.rng.random_bool(0.3) {
                self.faces[first..].iter_mut().for_each(|face| face.reverse());
            }
            self.volume += length * area * (scale * scale + scale * next + next * next) / 3.0;
            (x, scale) = (x + length, if self.damage.steps && self.rng.random() { 0.8 } else { next });
        }
    }

    /// A closed post of which 0.1 × 0.1 × 2 stands above the deck.
    fn mast(&mut self) {
        let foot = if self.rng.random() { 0.0 } else { -0.2 };
        let (vertices, triangles) = metacenter::Shape::cuboid([0.1, 2.0 - foot, 0.1]).unwrap().to_mesh();
        let place =
            |vertex: u32| DVec3::from(vertices[vertex as usize]) + DVec3::new(0.08, 1.0 + 0.5 * foot, 0.3);
        self.faces.extend(triangles.into_iter().map(|triangle| triangle.map(place)));
        self.volume += 0.02;
    }

    /// Flat ones: anywhere, or on an edge below the deck.
    fn sheets(&mut self) {
        let hull = self.faces.len();
        for _ in 0..self.rng.random_range(1..4) {
            let [mut a, mut b, c] =
                [0; 3].map(|_| DVec3::from([0; 3].map(|_| self.rng.random_range(-2.0..2.0))));
            let [from, to, _] = self.faces[self.rng.random_range(0..hull)];
            if self.rng.random() && from.y.min(to.y) < 0.0 {
                (a, b) = (from, to);
            }
            let two_sided = self.rng.random();
            self.polygon(&[a, b, b + c, a + c], two_sided);
        }
    }

    fn export(&mut self) -> TriangleMesh {
        self.hull();
        if self.damage.mast {
            self.mast();
        }
        if self.damage.sheets {
            self.sheets();
        }
        for index in 0..self.faces.len() {
            if self.damage.doubled && self.rng.random_bool(0.2) {
                self.faces.push(self.faces[index]);
            }
            if self.damage.flipped && self.rng.random_bool(0.2) {
                self.faces[index].reverse();
            }
        }
        (1..self.faces.len()).for_each(|index| self.faces.swap(index, self.rng.random_range(0..=index)));
        let (yaw, heel) = (self.rng.random_range(0.0..6.0), if self.damage.no_deck { 0.0 } else { 0.4 });
        let turn = if self.damage.turned {
            DQuat::from_rotation_y(yaw) * DQuat::from_rotation_x(heel)
        } else {
            DQuat::IDENTITY
        };
        let written = |x: f64| if self.damage.rounded { f64::from(x as f32) } else { x };
        TriangleMesh {
            vertices: self
                .faces
                .iter()
                .flatten()
                .map(|&corner| (turn * corner).to_array().map(written))
                .collect(),
            triangles: (0..self.faces.len() as u32)
                .map(|face| [0, 1, 2].map(|corner| 3 * face + corner))
                .collect(),
        }
    }
}

#[test]
fn damaged_hull_has_its_volume_or_a_doubt_and_nearly_always_the_volume_alone() {
    const CASES: u64 = 600;
    let (mut wrong, mut doubted) = (0, 0);
    for seed in 0..CASES {
        let mut exporter = Exporter::new(seed);
        let repaired = exporter.export().to_shape();
        let Exporter { damage, volume, .. } = &exporter;
        let repaired = repaired.unwrap_or_else(|error| panic!("seed {seed}: {error}, after {damage:?}"));
        let found = repaired.shape.volume();
        let (is_right, is_doubted) = ((found / volume - 1.0).abs() < 1e-4, !repaired.doubts.is_empty());
        assert!(is_right || is_doubted, "seed {seed}: {found} is not {volume}, after {damage:?}");
        wrong += u64::from(!is_right);
        // Sheets that cross the hull make real pockets against it.
        doubted += u64::from(is_doubted && !damage.sheets);
    }
    assert!(wrong.max(doubted) <= CASES / 100, "of {CASES}, {wrong} are wrong and {doubted} in doubt");
}
