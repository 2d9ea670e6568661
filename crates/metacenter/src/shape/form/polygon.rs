//! A polygon below a line: clipped edge by edge (Sutherland-Hodgman), and measured by Green's theorem.

use crate::math::linear::outer;
use crate::shape::bulk::Bulk;
use crate::shape::cut::{Below, Cut, Waterplane};
use glam::{DMat3, DVec3};

/// Rings in z = 0 with the material on their left: outsides run anticlockwise, holes clockwise.
pub(crate) struct Polygon {
    pub rings: Vec<Vec<DVec3>>,
    pub thickness: f64,
}

pub(crate) fn edges(ring: &[DVec3]) -> impl Iterator<Item = [DVec3; 2]> + Clone {
    ring.iter().zip(ring.iter().cycle().skip(1)).map(|(&from, &to)| [from, to])
}

pub(crate) fn signed_area(ring: &[DVec3]) -> f64 {
    edges(ring).map(|[from, to]| 0.5 * (from - ring[0]).cross(to - ring[0]).z).sum()
}

/// The wet part of an edge, if it has one.
#[inline]
pub(crate) fn clip_edge([from, to]: [DVec3; 2], below: &Below) -> Option<[DVec3; 2]> {
    let (near, far) = (below.depth(from), below.depth(to));
    // Worked from the wet end, so that both faces of an edge find the very same point.
    let crossing =
        |wet: DVec3, dry: DVec3, under: f64, over: f64| dry + (wet - dry) * (over / (over - under));
    match (near > 0.0, far > 0.0) {
        (true, true) => Some([from, to]),
        (true, false) => Some([from, crossing(from, to, near, far)]),
        (false, true) => Some([crossing(to, from, far, near), to]),
        (false, false) => None,
    }
}

/// Where an edge passes through the surface, if it does.
pub(crate) fn crossing(edge: [DVec3; 2], below: &Below) -> Option<DVec3> {
    Some(clip_edge(edge, below)?[edge.iter().position(|&end| below.depth(end) <= 0.0)?])
}

/// Green's sums over the wet boundary, about a point on the waterline. Seen from there the waterline
/// is edge-on, so it adds nothing and the boundary need not be closed.
pub(crate) struct Boundary {
    apex: DVec3,
    along: DVec3,
    pub area: f64,
    /// ∫ x dA about the origin.
    pub moment: DVec3,
    pub length: f64,
    /// ∫1, ∫u and ∫u² along the waterline.
    waterline: [f64; 3],
}

impl Boundary {
    pub fn new(below: &Below) -> Self {
        let (apex, along) = (below.up * below.level, below.up.cross(DVec3::Z));
        Self { apex, along, area: 0.0, moment: DVec3::ZERO, length: 0.0, waterline: [0.0; 3] }
    }

    #[inline]
    pub fn add_chord(&mut self, [from, to]: [DVec3; 2]) {
        let area = 0.5 * (from - self.apex).cross(to - from).z;
        self.area += area;
        self.moment += (self.apex + from + to) * (area / 3.0);
    }

    /// Records that the boundary comes out of the water (`sign` 1) or goes into it (−1) at `point`.
    #[inline]
    pub fn add_crossing(&mut self, point: DVec3, sign: f64) {
        let u = self.along.dot(point);
        self.waterline[0] += sign * u;
        self.waterline[1] += sign * u * u / 2.0;
        self.waterline[2] += sign * u * u * u / 3.0;
    }

    pub fn finish(&self, thickness: f64) -> Cut {
        let [width, u, uu] = self.waterline.map(|moment| moment * thickness);
        Cut {
            volume: self.area * thickness,
            moment: self.moment * thickness,
            wetted_area: self.length * thickness,
            waterplane: Waterplane::from_moments(
                self.apex,
                self.along,
                DVec3::Z,
                [width, u, 0.0, uu, 0.0, 0.0],
            ),
        }
    }
}

impl Polygon {
    pub fn edges(&self) -> impl Iterator<Item = [DVec3; 2]> + Clone {
        self.rings.iter().flat_map(|ring| edges(ring))
    }

    pub fn bulk(&self) -> Bulk {
        let mut bulk = Bulk::EMPTY;
        for [a, b] in self.edges() {
            let volume = 0.5 * a.cross(b).z * self.thickness;
            let second: DMat3 = (outer(a, a) + outer(b, b) + outer(a + b, a + b)) * (volume / 12.0);
            bulk.add(&Bulk {
                volume,
                moment: (a + b) * (volume / 3.0),
                second,
                area: a.distance(b) * self.thickness,
            });
        }
        bulk
    }

    pub fn reach(&self, direction: DVec3) -> f64 {
        self.rings.iter().flatten().map(|point| direction.dot(*point)).fold(f64::MIN, f64::max)
    }

    pub fn cut(&self, below: &Below) -> Cut {
        // From a far waterline the sums would lose digits, so a sunk polygon is measured from its top.
        let top = self.reach(below.up);
        let mut boundary = Boundary::new(&Below { level: below.level.min(top), ..*below });
        for edge in self.edges() {
            let Some(wet) = clip_edge(edge, below) else { continue };
            boundary.add_chord(wet);
            boundary.length += wet[0].distance(wet[1]);
            for (end, sign) in [(0, -1.0), (1, 1.0)] {
                if below.depth(edge[end]) <= 0.0 {
                    boundary.add_crossing(wet[end], sign);
                }
            }
        }
        boundary.finish(self.thickness)
    }
}
