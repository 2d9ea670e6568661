//! The Green function in 2D, where a panel is a run of segments in the plane of y and z.
//!
//! ```text
//! G / 2 = −ln r − ln r′ + 2·(Re f + ln r′) + 2πi·Re e^w,    f = e^w·(E₁(w) + iπ),    w = −Y + iX
//! ```

use super::{Influence, Points};
use crate::algebra::Complex;
use crate::mesh::Panel;
use crate::mesh::facet::Facet;
use faer::c32;
use glam::{DVec3, Vec3Swizzles};
use std::f64::consts::{EULER_GAMMA, PI, TAU};

/// The integrals of −2·ln r, exactly.
pub(crate) fn rankine(facets: &[Facet], point: DVec3) -> Influence<f64> {
    let mut sum = Influence::default();
    for facet in facets {
        let (normal, away) = (facet.normal.yz(), (point - facet.center).yz());
        // The prism is one unit long, so its area is the segment's length.
        let (height, middle) = (normal.dot(away), normal.perp_dot(away));
        let (start, end) = (middle - 0.5 * facet.area, middle + 0.5 * facet.area);
        let angle =
            if height == 0.0 { 0.0 } else { (height * facet.area).atan2(height * height + start * end) };
        let primitive = |along: f64| along * along.hypot(height).max(f64::MIN_POSITIVE).ln() - along;
        sum.source -= 2.0 * (primitive(end) - primitive(start) + height * angle);
        sum.dipole += 2.0 * angle;
    }
    sum
}

/// The wave part's influence of one panel on every point, for the wave number K. It is smooth, and is taken at the
/// panel's centre.
pub(crate) fn influence(number: f64, panel: &Panel, points: &Points, out: &mut Influence<Vec<c32>>) {
    let (center, facing) = (panel.center, panel.vector_area());
    let narrow = |real: f64, imaginary: f64| c32::new((4.0 * real) as f32, (TAU * 2.0 * imaginary) as f32);
    for (index, (&y, &z)) in points.y.iter().zip(&points.z).enumerate() {
        let across = center.y - f64::from(y);
        let w = Complex::new(center.z + f64::from(z), across.abs()) * number;
        let (wave, smooth) = (w.exp(), f(w));
        let outward = Complex::new(facing.z, facing.y * across.signum()) * number;
        out.source[index] = narrow((smooth.re + (w.norm() / number).ln()) * panel.area, wave.re * panel.area);
        out.dipole[index] = narrow((smooth * outward).re, (wave * outward).re);
    }
}

fn f(w: Complex) -> Complex {
    let half_turn = Complex::i() * PI;
    if w.norm_sqr() > 400.0 {
        let series = (1..8).rev().fold(Complex::ONE, |sum, n| 1.0 - sum * f64::from(n) / w);
        return series / w + half_turn * w.exp();
    }
    let (mut power, mut series) = (Complex::ONE, Complex::ZERO);
    for n in (1..90).map(f64::from) {
        power *= w * (-1.0 / n);
        series += power * (1.0 / n);
        if power.norm_sqr() < 1e-20 {
            break;
        }
    }
    w.exp() * (half_turn - EULER_GAMMA - w.ln() - series)
}

#[test]
fn f_has_its_known_values() {
    // On the axis it is −e^−Y·Ei(Y), and Ei(1) = 1.895117816. E₁(i) = −Ci(1) + i·(Si(1) − π/2).
    assert!((f(Complex::new(-1.0, 0.0)) + 1.895_117_816 / 1.0_f64.exp()).norm() < 1e-9);
    let expected = Complex::i().exp() * Complex::new(-0.337_403_923, 0.946_083_070 + 0.5 * PI);
    assert!((f(Complex::i()) - expected).norm() < 1e-8);
    for angle in [1.6, 2.2, 3.1] {
        assert!(
            (f(Complex::from_polar(20.0 - 1e-7, angle)) - f(Complex::from_polar(20.0 + 1e-7, angle))).norm()
                < 1e-5
        );
    }
}
