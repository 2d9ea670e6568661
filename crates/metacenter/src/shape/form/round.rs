//! Solids of revolution about y, centred on the origin and truly round.

use crate::math::quadrature::NODES;
use crate::shape::bulk::Bulk;
use crate::shape::cut::{Below, Cut, Waterplane};
use crate::shape::segment::Segment;
use glam::{DVec2, DVec3};
use std::f64::consts::PI;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Profile {
    /// A sphere when the half height is zero.
    Capsule,
    Cylinder,
    /// With its apex at +y.
    Cone,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Round {
    pub profile: Profile,
    pub radius: f64,
    pub half_height: f64,
}

/// A plane seen in the section through the axis that is square to it: water is `a·x + b·y < level`.
#[derive(Clone, Copy)]
struct Meridian {
    /// The section's x axis, chosen so that `a ≥ 0`.
    outward: DVec3,
    a: f64,
    b: f64,
    level: f64,
}

impl Meridian {
    fn new(below: &Below) -> Self {
        let radial = below.up.with_y(0.0);
        let a = radial.length();
        Self { outward: if a > 1e-150 { radial / a } else { DVec3::X }, a, b: below.up.y, level: below.level }
    }

    fn point(&self, at: DVec2) -> DVec3 {
        self.outward * at.x + DVec3::Y * at.y
    }

    fn depth(&self, at: DVec2) -> f64 {
        self.level - self.a * at.x - self.b * at.y
    }

    /// The x at which the plane crosses the disc at height `y`, held within the disc.
    fn chord(&self, radius: f64, y: f64) -> f64 {
        let depth = self.level - self.b * y;
        if depth > self.a * radius {
            radius
        } else if depth <= -self.a * radius {
            -radius
        } else {
            depth / self.a
        }
    }

    fn across(&self) -> DVec3 {
        self.outward.cross(DVec3::Y)
    }
}

impl Round {
    pub fn bulk(&self) -> Bulk {
        let (r, h) = (self.radius, self.half_height);
        let disc = PI * r * r;
        let tube = Bulk::symmetric(
            2.0 * h * disc,
            DVec3::new(r * r / 4.0, h * h / 3.0, r * r / 4.0),
            4.0 * PI * r * h,
        );
        match self.profile {
            Profile::Cylinder => Bulk { area: tube.area + 2.0 * disc, ..tube },
            Profile::Capsule => {
                let squares = DVec3::splat(0.2 * r * r) + DVec3::Y * (h * h + 0.75 * h * r);
                let mut both = Bulk::symmetric(4.0 / 3.0 * r * disc, squares, 4.0 * disc);
                both.add(&tube);
                both
            }
            Profile::Cone => {
                let area = disc + PI * r * libm::hypot(r, 2.0 * h);
                Bulk::symmetric(2.0 / 3.0 * h * disc, 0.15 * DVec3::new(r * r, h * h, r * r), area)
                    .moved(-0.5 * h * DVec3::Y)
            }
        }
    }

    /// The greatest `direction · x` in the solid.
    pub fn reach(&self, direction: DVec3) -> f64 {
        let (rim, axial) = (self.radius * direction.with_y(0.0).length(), self.half_height * direction.y);
        match self.profile {
            Profile::Capsule => self.radius * direction.length() + axial.abs(),
            Profile::Cylinder => rim + axial.abs(),
            Profile::Cone => axial.max(rim - axial),
        }
    }

    pub fn cut(&self, below: &Below) -> Cut {
        if below.level <= -self.reach(-below.up) {
            return Cut::DRY;
        }
        if below.level > self.reach(below.up) {
            return self.bulk().sunk();
        }
        let (r, h, plane) = (self.radius, self.half_height, Meridian::new(below));
        match self.profile {
            Profile::Capsule if h == 0.0 => sphere(r, below),
            Profile::Capsule => {
                let (mut cut, _) = tube(r, h, &plane);
                cut.add(&dome(r, h, 1.0, &plane));
                cut.add(&dome(r, h, -1.0, &plane));
                cut
            }
            Profile::Cylinder => {
                let (cut, ends) = tube(r, h, &plane);
                Cut { wetted_area: cut.wetted_area + ends, ..cut }
            }
            Profile::Cone => cone(r, h, &plane),
        }
    }
}

#[inline]
fn sphere(radius: f64, below: &Below) -> Cut {
    let draft = radius + below.level;
    let square = draft * (radius - below.level);
    let (area, spread) = (PI * square, 0.25 * PI * square * square);
    let (along, across) = below.up.any_orthonormal_pair();
    let waterplane = Waterplane::from_moments(
        below.up * below.level,
        along,
        across,
        [area, 0.0, 0.0, spread, 0.0, spread],
    );
    Cut {
        volume: PI * draft * draft * (radius - draft / 3.0),
        moment: below.up * -spread,
        wetted_area: 2.0 * PI * radius * draft,
        waterplane,
    }
}

/// The waterplane through a straight-sided section, from the point `from` to the point `to`.
struct Slice {
    from: DVec2,
    to: DVec2,
    /// ∫ width · tᵏ dt for k = 0, 1, 2, where t runs from 0 to 1 along the slice.
    widths: [f64; 3],
    /// ∫ width³ / 12 dt.
    across: f64,
}

impl Slice {
    /// `corners` go anticlockwise round the section, and `radius` gives the solid's radius at a height.
    fn new(corners: &[DVec2], plane: &Meridian, radius: impl Fn(f64) -> f64) -> Option<Self> {
        let (mut from, mut to) = (None, None);
        for (index, &start) in corners.iter().enumerate() {
            let end = corners[(index + 1) % corners.len()];
            let (near, far) = (plane.depth(start), plane.depth(end));
            if (near > 0.0) != (far > 0.0) {
                *(if far > 0.0 { &mut from } else { &mut to }) =
                    Some(start + (end - start) * (near / (near - far)));
            }
        }
        let (from, to) = (from?, to?);
        // The half width squared is (radius − x)(radius + x), and both factors are linear in t.
        let gaps = |at: DVec2| DVec2::new(radius(at.y) - at.x, radius(at.y) + at.x).max(DVec2::ZERO);
        let (first, last) = (gaps(from), gaps(to));
        let mut slice = Self { from, to, widths: [0.0; 3], across: 0.0 };
        for node in NODES.iter() {
            let square = (first * node.rest + last * node.at).element_product();
            let strip = 2.0 * node.weight * square.sqrt();
            slice.widths[0] += strip;
            slice.widths[1] += strip * node.at;
            slice.widths[2] += strip * node.at * node.at;
            slice.across += strip * square;
        }
        slice.across /= 3.0;
        Some(slice)
    }

    fn waterplane(&self, plane: &Meridian) -> Waterplane {
        let [w0, w1, w2] = self.widths;
        let moments = [w0, w1, 0.0, w2, 0.0, self.across].map(|moment| moment * self.from.distance(self.to));
        Waterplane::from_moments(
            plane.point(self.from),
            plane.point(self.to - self.from),
            plane.across(),
            moments,
        )
    }
}

/// A cylinder with only its side counted as wetted, and the wet area of its two ends.
fn tube(r: f64, h: f64, plane: &Meridian) -> (Cut, f64) {
    let corners = [DVec2::new(-r, -h), DVec2::new(r, -h), DVec2::new(r, h), DVec2::new(-r, h)];
    let [bottom, top] = [-h, h].map(|y| Segment::of_disc(r, plane.chord(r, y)));
    // Columns along the axis: whole ones over the drier end's segment, and part ones under the slice.
    let (whole, foot) = if plane.b >= 0.0 { (top, -h) } else { (bottom, h) };
    let mut volume = 2.0 * h * whole.area;
    let mut moment = DVec2::new(2.0 * h * whole.u, 0.0);
    let mut waterplane = Waterplane::NONE;
    if let Some(slice) = Slice::new(&corners, plane, |_| r) {
        let ([w0, w1, w2], step) = (slice.widths, slice.to - slice.from);
        let rise = slice.from.y - foot;
        // The sign of the step in x is that of b, which makes every column's length positive.
        let (sum, lean) = (step.x * (rise * w0 + step.y * w1), step.x * (rise * w1 + step.y * w2));
        volume += sum;
        moment += DVec2::new(slice.from.x, foot + 0.5 * rise) * sum + DVec2::new(step.x, 0.5 * step.y) * lean;
        waterplane = slice.waterplane(plane);
    }
    // Three times the volume is the sum, over the faces, of area times distance from the centre.
    let ends = bottom.area + top.area;
    let wetted_area = ((3.0 * volume - plane.level * waterplane.area - h * ends) / r).max(0.0);
    (Cut { volume, moment: plane.point(moment), wetted_area, waterplane }, ends)
}

/// Seen from the apex the side is edge-on, so the solid is two pyramids: on the base and on the slice.
fn cone(r: f64, h: f64, plane: &Meridian) -> Cut {
    let apex = DVec2::new(0.0, h);
    let slice =
        Slice::new(&[DVec2::new(-r, -h), DVec2::new(r, -h), apex], plane, |y| r * (0.5 * (h - y) / h));
    let waterplane = slice.map_or(Waterplane::NONE, |slice| slice.waterplane(plane));
    let base = Segment::of_disc(r, plane.chord(r, -h));
    let on_slice = plane.depth(apex) * waterplane.area / 3.0;
    let volume = 2.0 * h * base.area / 3.0 + on_slice;
    let on_base = plane.point(DVec2::new(base.u, -h * base.area)) * (2.0 * h / 3.0);
    let side = (base.area - plane.b * waterplane.area).max(0.0) * libm::hypot(r, 2.0 * h) / r;
    Cut {
        volume,
        moment: 0.75 * (on_base + waterplane.centroid * on_slice) + 0.25 * h * volume * DVec3::Y,
        wetted_area: base.area + side,
        waterplane,
    }
}

/// The half ball that caps a capsule at `y = end · h`. Its curved area comes from Gauss-Bonnet, and
/// its volume and moment from the divergence theorem over that area and two flat segments.
fn dome(r: f64, h: f64, end: f64, plane: &Meridian) -> Cut {
    let (a, b, level) = (plane.a, plane.b * end, plane.level - plane.b * end * h);
    let (up, axis) = (plane.point(DVec2::new(a, plane.b)), DVec3::Y * end);
    let chord = plane.chord(r, end * h);
    let half_chord = ((r - chord) * (r + chord)).sqrt();
    let base = Segment::with_corner(chord, half_chord);
    let held = level.clamp(-r, r);
    let (lid, curved) = if half_chord > 0.0 {
        let lid = Segment::with_corner(b * chord, half_chord);
        let corner = libm::atan2(a * half_chord, b * r);
        (lid, 2.0 * r * (r * corner + held * lid.half_angle))
    } else {
        // The plane misses the base: it cuts a whole circle from the dome, or nothing.
        let base_is_wet = chord > 0.0;
        let crosses = base_is_wet == (b > 0.0);
        let circle = if crosses { ((r - held) * (r + held)).sqrt() } else { 0.0 };
        let height = match (base_is_wet, crosses) {
            (true, true) => held,
            (true, false) => r,
            (false, true) => r + held,
            (false, false) => 0.0,
        };
        (Segment::with_corner(circle, 0.0), 2.0 * PI * r * height)
    };
    let along = plane.outward * b - axis * a;
    let inside = |segment: Segment, square: f64| segment.uu + segment.vv - square * segment.area;
    let moments = [lid.area, lid.u, 0.0, lid.uu, 0.0, lid.vv];
    Cut {
        volume: (r * curved + held * lid.area) / 3.0,
        moment: 0.5 * (up * inside(lid, (r - held) * (r + held)) - axis * inside(base, r * r)),
        wetted_area: curved,
        waterplane: Waterplane::from_moments(up * held, along, plane.across(), moments),
    }
    .moved(axis * h)
}
