use glam::DVec3;

/// Why an input was refused, or an answer withheld. Places are in the shape's own axes.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// A number outside its range, or not a number.
    #[error("{what} must be {expected}, but it is {}", figure(*value))]
    #[non_exhaustive]
    InvalidValue {
        /// Its name.
        what: &'static str,
        /// What it was.
        value: f64,
        /// What it may be.
        expected: &'static str,
    },
    /// Values that make no sense together.
    #[error("{reason}")]
    #[non_exhaustive]
    Inconsistent {
        /// What is wrong.
        reason: &'static str,
    },
    /// A vertex that is not finite, or absurdly far away.
    #[error("vertex {index} is at {}; coordinates must be finite and within 1e12 m", place(at))]
    #[non_exhaustive]
    InvalidVertex {
        /// Counted from 0.
        index: usize,
        /// Its coordinates.
        at: Vec<f64>,
    },
    /// A triangle that names a vertex past the end of the list.
    #[error("triangle {triangle} uses vertex {index}, but there are only {vertices} vertices")]
    #[non_exhaustive]
    IndexOutOfRange {
        /// Counted from 0.
        triangle: usize,
        /// The one that is out of range.
        index: u32,
        /// How many there are.
        vertices: usize,
    },
    /// A shape with nothing inside it.
    #[error("the shape is flat or empty, so it encloses nothing that could float")]
    NoVolume,
    /// A surface with a hole in it, or with neighbouring faces wound against each other.
    #[error(
        "the mesh does not enclose a volume: {edges} edges border a hole or a flipped face, one at {}",
        place(at)
    )]
    #[non_exhaustive]
    OpenMesh {
        /// How many edges are open.
        edges: usize,
        /// A point on one of them.
        at: Vec<f64>,
    },
    /// A closed surface whose faces point inward.
    #[error("the mesh is inside out at {}: wind its faces anticlockwise as seen from outside", place(at))]
    #[non_exhaustive]
    InsideOut {
        /// A point on it.
        at: Vec<f64>,
    },
    /// Parts that share some volume, which would count twice.
    #[error("parts overlap at {}, and that volume would count twice: unite them first", place(at))]
    #[non_exhaustive]
    Overlap {
        /// A point that they share.
        at: Vec<f64>,
    },
    /// An outline that crosses or touches itself.
    #[error("the outline crosses itself at {}: list its points in order around the edge", place(at))]
    #[non_exhaustive]
    SelfCrossing {
        /// Where.
        at: Vec<f64>,
    },
    /// More of something than the library takes.
    #[error("{count} {what} is over the limit of {limit}")]
    #[non_exhaustive]
    TooMany {
        /// What was counted.
        what: &'static str,
        /// How many there are.
        count: usize,
        /// The most that is taken.
        limit: usize,
    },
    /// A question about floating, asked of a body that sinks.
    #[error("it {}: it weighs {} kg and can displace only {} kg", if *swamped { "takes water and sinks" } else { "sinks" }, figure(*mass), figure(*capacity))]
    #[non_exhaustive]
    Sinks {
        /// In kg.
        mass: f64,
        /// The most that it can displace, in kg.
        capacity: f64,
        /// Whether it takes water first.
        swamped: bool,
    },
    /// A solver that did not reach its tolerance. No guess is given in its place.
    #[error("no balance was found at a heel of {:.3}°", heel.to_degrees())]
    #[non_exhaustive]
    NoConvergence {
        /// In radians.
        heel: f64,
    },
}

/// To seven digits.
fn figure(value: f64) -> String {
    let trimmed = |digits: &str| digits.trim_end_matches('0').trim_end_matches('.').to_owned();
    let scientific = format!("{:.6e}", value + 0.0);
    let Some((digits, power)) = scientific.split_once('e') else { return scientific };
    match power.parse::<i32>() {
        Ok(power @ -4..12) => trimmed(&format!("{:.*}", (6 - power).max(1) as usize, value + 0.0)),
        _ => format!("{}e{power}", trimmed(digits)),
    }
}

fn place(at: &[f64]) -> String {
    format!("({})", at.iter().map(|&x| figure(x)).collect::<Vec<_>>().join(", "))
}

/// Keeps the fifth power of any length, and its reciprocal, far inside the range of `f64`.
pub(crate) const LENGTHS: std::ops::RangeInclusive<f64> = 1e-9..=1e9;
pub(crate) const FARTHEST: f64 = 1e12;

pub(crate) fn require(
    ok: bool,
    what: &'static str,
    value: f64,
    expected: &'static str,
) -> Result<f64, Error> {
    if ok { Ok(value) } else { Err(Error::InvalidValue { what, value, expected }) }
}

pub(crate) fn finite(what: &'static str, value: f64) -> Result<f64, Error> {
    require(value.abs() <= FARTHEST, what, value, "a number between -1e12 and 1e12")
}

pub(crate) fn finite_vector(what: &'static str, vector: DVec3) -> Result<DVec3, Error> {
    vector.to_array().into_iter().try_for_each(|value| finite(what, value).map(drop))?;
    Ok(vector)
}

pub(crate) fn positive(what: &'static str, value: f64) -> Result<f64, Error> {
    require(value > 0.0, what, value, "a number above zero")?;
    require((1e-30..=1e30).contains(&value), what, value, "between 1e-30 and 1e30")
}

pub(crate) fn length(what: &'static str, value: f64) -> Result<f64, Error> {
    require(value > 0.0, what, value, "a number above zero")?;
    require(LENGTHS.contains(&value), what, value, "between 1e-9 m and 1e9 m")
}
