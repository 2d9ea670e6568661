//! A propeller or a jet, as a disc at constant power: theory.md, equation 37.

use super::point::PointForce;
use crate::math::{Symmetric3, Vector};
use std::f64::consts::PI;

/// A disc that lies level still takes this share of its radius to go under.
const THINNEST: f64 = 0.1;

pub(crate) struct Disc {
    /// Of the push.
    pub direction: Vector<f64>,
    /// T₀, at rest and all under.
    pub thrust: f64,
    pub diameter: f64,
}

impl Disc {
    /// The share of it that is wet, with its centre this far under.
    pub fn wet_share(&self, depth: f64, up: Vector<f64>) -> f64 {
        let upright = self.direction.cross(up).length().max(THINNEST);
        match depth / (0.5 * self.diameter * upright) {
            ..=-1.0 => 0.0,
            1.0.. => 1.0,
            x => 0.5 + (libm::asin(x) + x * (1.0 - x * x).sqrt()) / PI,
        }
    }

    /// Near this `velocity`, in water that moves at `flow`.
    pub fn push(&self, velocity: Vector<f64>, flow: Vector<f64>, density: f64, wet_share: f64) -> PointForce {
        let area = 0.25 * PI * self.diameter * self.diameter;
        let (induced, inflow) =
            ((self.thrust / (2.0 * density * area)).sqrt(), self.direction.dot(velocity - flow));
        let (thrust, advance) = (self.thrust * wet_share, inflow.max(0.0) / induced);
        // t³ + advance·t = 1. Newton's method comes down on t from above.
        let mut t = advance.max(1.0).recip();
        for _ in 0..5 {
            t = (2.0 * t * t * t + 1.0) / (3.0 * t * t + advance);
        }
        let slope = if inflow > 0.0 { thrust * t / ((3.0 * t * t + advance) * induced) } else { 0.0 };
        PointForce {
            force: self.direction * (thrust * t + slope * self.direction.dot(velocity)),
            damping: Symmetric3::square(self.direction, slope),
        }
    }
}

#[test]
fn a_disc_spends_the_same_power_at_every_speed() {
    let disc = Disc { direction: Vector::new(1.0, 0.0, 0.0), thrust: 2000.0, diameter: 0.4 };
    // By momentum theory, the water passes the disc at (v + √(v² + 2T/ρA)) / 2.
    let power = |speed: f64| {
        let velocity = disc.direction * speed;
        let thrust = disc.push(velocity, Vector::default(), 1000.0, 1.0).at(velocity).x;
        thrust * 0.5 * (speed + (speed * speed + 2.0 * thrust / (1000.0 * PI * 0.04)).sqrt())
    };
    assert!([0.5, 2.8, 5.0, 40.0].iter().all(|&speed| (power(speed) / power(0.0) - 1.0).abs() < 1e-9));
}

#[test]
fn a_disc_at_rest_has_its_whole_thrust_whatever_the_sign_of_zero() {
    let disc = Disc { direction: -Vector::new(1.0, 0.0, 0.0), thrust: 2000.0, diameter: 0.4 };
    assert_eq!(disc.push(Vector::default(), Vector::default(), 1000.0, 1.0).force.x, -2000.0);
}
