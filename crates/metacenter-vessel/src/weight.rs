use crate::error::{Error, is_finite, require};
use crate::hull::Hull;

/// One line of a weight list.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Weight {
    /// For people.
    pub name: String,
    /// In kg. A negative one is taken off.
    pub mass: f64,
    /// Its centre of gravity.
    pub center_of_gravity: [f64; 3],
    /// For strength: the two stations between which it is spread, as a trapezoid. With none it is a point load.
    pub span: Option<[f64; 2]>,
}

impl Weight {
    /// A point load.
    pub fn new(name: &str, mass: f64, center_of_gravity: [f64; 3]) -> Self {
        Self { name: name.to_owned(), mass, center_of_gravity, span: None }
    }

    pub(crate) fn check(&self, hull: &Hull) -> Result<(), Error> {
        let Self { name, mass, center_of_gravity, span } = self;
        let span = span.as_ref().map_or(&[][..], |span| span);
        require!(
            is_finite(&[&[*mass][..], center_of_gravity, span].concat()),
            "the weight '{name}' has a figure that is not finite, or is over 1e12"
        );
        if let &[from, to] = span {
            require!(from != to, "the span of '{name}' has no length; leave it out for a point load");
            let (station, third) = (hull.locate(*center_of_gravity)[0], (to - from) / 3.0);
            require!(
                (station - from.midpoint(to)).abs() <= 0.5 * third.abs() * (1.0 + 1e-9),
                "the cog of '{name}' is at {station}, outside the middle third of its span ({:.3} to {:.3}), so no trapezoid fits; change the span, or split the weight",
                from + third,
                to - third
            );
        }
        Ok(())
    }

    /// The distances toward the bow at which it starts and ends.
    pub(crate) fn ends(&self, hull: &Hull) -> [f64; 2] {
        let [a, b] = self
            .span
            .unwrap_or([hull.locate(self.center_of_gravity)[0]; 2])
            .map(|station| hull.ahead(station));
        [a.min(b), a.max(b)]
    }

    /// The part of a span that lies aft of this distance: its mass, and its moment toward the bow about the whole
    /// weight's centre.
    pub(crate) fn aft_of(&self, distance: f64, hull: &Hull) -> [f64; 2] {
        let (center, [start, end]) = (hull.ahead(hull.locate(self.center_of_gravity)[0]), self.ends(hull));
        let length = end - start;
        // Along the span, u goes from 0 to 1, and the load is in proportion to 1 + taper·(2u − 1).
        let (u, centroid) = (((distance - start) / length).clamp(0.0, 1.0), (center - start) / length);
        let taper = 6.0 * (centroid - 0.5);
        let (share, moment) = (u + taper * u * (u - 1.0), u * u * (0.5 + taper * (2.0 * u / 3.0 - 0.5)));
        [self.mass * share, self.mass * length * (moment - share * centroid)]
    }
}
