use metacenter_io::notation::quantity::unknown;

/// Why an input was refused, or an answer withheld.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// It sinks, for one.
    #[error(transparent)]
    Body(#[from] metacenter::Error),
    /// Something is wrong or missing. The sentence names it, with its line if it is in a file, and says what to do.
    #[error("{0}")]
    Invalid(String),
}

/// Returns [`Error::Invalid`] unless the condition holds.
macro_rules! require {
    ($condition:expr, $($message:tt)*) => {
        // Not negated, so that a NaN in a comparison is refused too.
        if $condition {} else { return Err($crate::error::Error::Invalid(format!($($message)*))); }
    };
}
pub(crate) use require;

/// The place of `name` among `names`, or an error that lists those.
pub(crate) fn place_of<'a>(
    kind: &str,
    name: &str,
    names: impl Iterator<Item = &'a str> + Clone,
) -> Result<usize, Error> {
    let found = names.clone().position(|known| known == name);
    found.ok_or_else(|| Error::Invalid(unknown(kind, name, &names.collect::<Vec<_>>())))
}

pub(crate) fn is_finite(values: &[f64]) -> bool {
    values.iter().all(|value| value.abs() <= 1e12)
}

/// A reader's error, with every cause in its sentence.
pub(crate) fn invalid(error: anyhow::Error) -> Error {
    Error::Invalid(format!("{error:#}"))
}
