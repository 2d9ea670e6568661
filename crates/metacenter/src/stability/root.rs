use crate::error::Error;

/// A zero of `function` between two points, given as `(x, value)`, at which its signs differ. It is false
/// position with the Illinois fix, so it also closes in on a jump.
pub fn root(
    mut kept: (f64, f64),
    mut latest: (f64, f64),
    tolerance: f64,
    mut function: impl FnMut(f64) -> Result<f64, Error>,
) -> Result<f64, Error> {
    let mut previous = f64::INFINITY;
    for round in 0..120 {
        let secant = latest.0 - latest.1 * (latest.0 - kept.0) / (latest.1 - kept.1);
        let x = if round % 8 == 7 || !secant.is_finite() { 0.5 * (kept.0 + latest.0) } else { secant };
        if (x - previous).abs() <= tolerance || (kept.0 - latest.0).abs() <= tolerance {
            return Ok(x);
        }
        let value = function(x)?;
        kept = if (value > 0.0) == (latest.1 > 0.0) { (kept.0, 0.5 * kept.1) } else { latest };
        (latest, previous) = ((x, value), x);
    }
    Ok(latest.0)
}
