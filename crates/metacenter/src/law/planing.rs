//! The forces on a planing hull, strip by strip (Zarnick, with Payne's added mass and Garme's transom): theory.md,
//! equation 36. The axes are the ship's: x forward, y to port and z up.
//!
//! Each strip has a port and a starboard half, so that a hull resists roll and banks into a turn. Upright and on a
//! straight course they sum to the whole strip.

use super::response::Response;
use crate::math::{Matrix6, Spatial, Vector};
use std::f64::consts::{FRAC_PI_2, PI};

/// The heights at which a station is tabulated.
pub(crate) const HEIGHTS: usize = 64;
/// The steepest that a keel counts as, in radians.
const STEEPEST_KEEL: f64 = 15.0 * PI / 180.0;
/// A bottom that is steeper than this pushes sideways no harder, for its water no longer parts at the keel.
const STEEPEST_SIDE: f64 = 1.0;
/// Garme's length over which the pressure falls to nothing at a transom, over u·√(Bₜ/g).
const RELIEF_LENGTH: f64 = 0.136;

/// A cross section.
pub(crate) struct Station {
    pub keel: Vector<f64>,
    /// Square to the keel, and upward.
    normal: Vector<f64>,
    /// The tangent and the secant of the deadrise.
    rise: f64,
    girth: f64,
    /// How much higher than the surface the water climbs, as a factor on the keel's depth.
    pile_up: f64,
    /// The added mass of each half, over ρ·c².
    mass_factor: f64,
    /// Of the table, and its rows for each metre.
    height: f64,
    per_height: f64,
    /// The area, and the greatest half breadth so far, at even heights over the keel.
    table: [[f64; 2]; HEIGHTS],
}

/// The stations of one hull, from the bow.
pub(crate) struct Strips {
    pub stations: Vec<Station>,
    pub spacing: f64,
    pub stern: f64,
    /// Bₜ.
    pub transom_breadth: f64,
}

/// How a hull runs.
pub(crate) struct Run {
    /// u, and the body's whole velocity.
    pub speed: f64,
    pub velocity: Spatial<f64>,
    pub center_of_gravity: Vector<f64>,
    /// How much deeper a point lies for each metre to port.
    pub list: f64,
    /// The share of the transom's relief that counts.
    pub relief: f64,
    pub gravity: f64,
    pub per_second: f64,
}

/// The water at a station's keel.
pub(crate) struct Keel {
    pub depth: f64,
    pub flow: Vector<f64>,
}

/// The sums over the strips, for each kilogram of water in a cubic metre.
#[derive(Default)]
pub(crate) struct Planing {
    force: Spatial<f64>,
    damping: Matrix6<f64>,
    added_mass: Matrix6<f64>,
    /// The wet area of the bottom, and its moment about the centre of gravity.
    pub wet_area: f64,
    pub wet_moment: Vector<f64>,
}

impl Station {
    /// `slope` is the keel's, rising forward. The table's last row is `height` over the keel.
    pub fn new(
        keel: Vector<f64>,
        slope: f64,
        deadrise: f64,
        height: f64,
        table: [[f64; 2]; HEIGHTS],
    ) -> Self {
        let ((sin, cos), payne) =
            (libm::sincos(slope.clamp(-STEEPEST_KEEL, STEEPEST_KEEL)), 1.0 - deadrise / (2.0 * PI));
        // An upright side has no finite girth for its breadth.
        let rise = libm::tan(deadrise.min(1.4));
        Self {
            keel,
            normal: Vector::new(-sin, 0.0, cos),
            rise,
            girth: (1.0 + rise * rise).sqrt(),
            pile_up: FRAC_PI_2 - deadrise * (1.0 - 2.0 / PI),
            mass_factor: 0.25 * PI * payne * payne,
            height,
            per_height: (HEIGHTS - 1) as f64 / height,
            table,
        }
    }

    #[inline]
    fn at(&self, height: f64, column: usize) -> f64 {
        if height <= 0.0 {
            return 0.0;
        }
        let place = (height * self.per_height).min((HEIGHTS - 1) as f64);
        let row = (place as usize).min(HEIGHTS - 2);
        let (low, high) = (self.table[row][column], self.table[row + 1][column]);
        low + (high - low) * (place - row as f64)
    }

    /// S, with the keel this far under.
    pub fn area(&self, depth: f64) -> f64 {
        self.at(depth, 0)
    }

    /// c, with the keel this far under.
    pub fn wet_half_breadth(&self, depth: f64) -> f64 {
        self.at(depth * self.pile_up, 1)
    }
}

impl Planing {
    /// Adds one hull. `masses` has each half strip's added mass in the last step, or NaN if there was none, and is
    /// left with that in this one.
    pub fn add(
        &mut self,
        strips: &Strips,
        run: &Run,
        water: impl Iterator<Item = Keel>,
        masses: &mut [[f64; 2]],
    ) {
        let (&Run { speed, velocity, .. }, spacing) = (run, strips.spacing);
        let per_relief = (RELIEF_LENGTH * speed * (strips.transom_breadth / run.gravity).sqrt()).recip();
        let (bow_rise_rate, mut ahead, mut deepest) = (-velocity.angular.y, [0.0; 2], 0.0_f64);
        for ((station, water), masses) in strips.stations.iter().zip(water).zip(masses) {
            let (arm, middle) = (station.keel - run.center_of_gravity, station.wet_half_breadth(water.depth));
            if middle == 0.0 {
                (ahead, *masses) = Default::default();
                continue;
            }
            for (half, side) in [1.0, -1.0].into_iter().enumerate() {
                let breadth = station.wet_half_breadth(water.depth + side * run.list * middle);
                let mass = station.mass_factor * breadth * breadth;
                let growth = if masses[half].is_nan() { 0.0 } else { (mass - masses[half]) * run.per_second };
                let entering = speed * (mass - ahead[half]) + growth * spacing;
                (ahead[half], masses[half]) = (mass, mass);

                let center = arm + Vector::new(0.0, side, station.rise) * (0.5 * breadth);
                let area = breadth * station.girth * spacing;
                (self.wet_area, self.wet_moment) = (self.wet_area + area, self.wet_moment + center * area);
                if entering > 0.0 {
                    let normal = Vector { y: -side * station.rise.min(STEEPEST_SIDE), ..station.normal };
                    let (push, inflow) = (Spatial::at(center, normal), normal.dot(water.flow));
                    if inflow > push.dot(velocity) {
                        self.damping += Matrix6::square(push, entering);
                        self.force += push * (entering * inflow);
                    }
                }
            }
            // Seen from the side, the keel is a slender wing, which lifts where it deepens (Jones).
            let draft = water.depth.min(station.height);
            let sideways = Spatial::at(arm + Vector::new(0.0, 0.0, 0.5 * draft), Vector::new(0.0, 1.0, 0.0));
            let grip = FRAC_PI_2 * speed * (draft * draft - deepest * deepest).max(0.0);
            deepest = deepest.max(draft);
            self.damping += Matrix6::square(sideways, grip);
            self.force += sideways * (grip * water.flow.y);

            let (mass, up) = ((ahead[0] + ahead[1]) * spacing, Spatial::at(arm, Vector::new(0.0, 0.0, 1.0)));
            let relieved =
                station.area(water.depth) * spacing * relief((station.keel.x - strips.stern) * per_relief);
            self.force += up * (2.0 * speed * bow_rise_rate * mass - run.gravity * run.relief * relieved);
            self.added_mass += Matrix6::square(up, mass);
        }
    }

    /// Entry is a damper and the strips' water an added mass, so both are implicit.
    pub fn response(&self, density: f64) -> Response<f64> {
        Response {
            force: Some(self.force * density),
            damping: Some(self.damping * density),
            added_mass: Some(self.added_mass * density),
        }
    }
}

/// 1 − tanh x, to 6e-4, by a series for e²ˣ.
fn relief(x: f64) -> f64 {
    if x > 6.0 {
        return 0.0;
    }
    let root = 1.0 + x * (0.5 + x * (0.125 + x * (1.0 / 48.0 + x * (1.0 / 384.0))));
    2.0 / (1.0 + (root * root) * (root * root))
}

#[test]
fn the_relief_is_one_less_the_hyperbolic_tangent() {
    assert!((0..800).map(|step| f64::from(step) * 0.01).all(|x| (relief(x) - 1.0 + x.tanh()).abs() < 6e-4));
}

#[test]
fn a_flat_plate_has_the_lift_of_slender_wing_theory() {
    // 2 wide and 1° bow up. Its lift is (π/2)·ρ·c²·u²·τ, all of it where it meets the water.
    let station =
        |at: i32| Station::new(Vector::new(f64::from(9 - at), 0.0, 0.0), 0.0, 0.0, 1.0, [[0.0, 1.0]; _]);
    let strips =
        Strips { stations: (0..10).map(station).collect(), spacing: 1.0, stern: 0.0, transom_breadth: 2.0 };
    let velocity = Spatial::along(Vector::new(10.0, 0.0, -0.175));
    let run = Run {
        speed: 10.0,
        velocity,
        center_of_gravity: Vector::default(),
        list: 0.0,
        relief: 1.0,
        gravity: 9.81,
        per_second: 60.0,
    };
    let water = (0..10).map(|at| Keel { depth: 0.0175 * (f64::from(at) - 3.5), flow: Vector::default() });
    let mut planing = Planing::default();
    planing.add(&strips, &run, water, &mut [[f64::NAN; 2]; 10]);
    let force = planing.response(1000.0).at(velocity, Spatial::default());
    let lift = FRAC_PI_2 * 1000.0 * 100.0 * 0.0175;
    assert!((force.linear.z / lift - 1.0).abs() < 1e-12 && (force.angular.y / lift + 5.0).abs() < 1e-12);
}
