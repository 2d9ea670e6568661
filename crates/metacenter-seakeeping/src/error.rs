/// Why a body was not solved.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The body has no rest, most often because it [sinks](metacenter::Error::Sinks).
    #[error(transparent)]
    Body(#[from] metacenter::Error),
    /// The body weighs just what it displaces when wholly under.
    #[error("it hovers at any depth, so it has no waterline to be solved at")]
    Hovers,
    /// A model was asked of an open boat that has taken water.
    #[error(
        "it floats swamped, and a wave model is for a dry boat; lighten it, or declare its shape flooded"
    )]
    Swamped,
    /// A number outside its range, or not a number.
    #[error("{what} must be {expected}, but it is {value}")]
    #[non_exhaustive]
    InvalidValue {
        /// Its name.
        what: &'static str,
        /// What it was.
        value: f64,
        /// What it may be.
        expected: &'static str,
    },
    /// Equations that have no solution. No guess is given in its place.
    #[error("the flow could not be found: the wet part of the shape is too thin for its panels")]
    Singular,
}

pub(crate) fn require(ok: bool, what: &'static str, value: f64, expected: &'static str) -> Result<(), Error> {
    if ok { Ok(()) } else { Err(Error::InvalidValue { what, value, expected }) }
}
