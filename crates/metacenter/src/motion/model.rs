use super::probes::Probes;
use crate::dimension::Dimension;

/// How buoyancy is found.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub enum Model<D: Dimension> {
    /// The water's pressure on the true shape.
    #[default]
    Exact,
    /// Lift and drag at a set of points.
    Probes(Probes<D>),
    /// Lift at the centre of gravity, from the submerged volume. It never turns the body.
    Vertical,
}
