//! What can be fitted to a body: thrusters, foils, lines, leaks and ballast.

use crate::dimension::Embed;

/// A body's fittings. Change them whenever you like: each step checks them, and refuses a bad one by name.
///
/// Points and vectors are in the shape's own axes, and in 2D their z is 0.
///
/// ```
/// use metacenter::{BodyState, Fittings, Floater, Shape, Step, Thruster, Water};
///
/// let hull = Shape::cuboid([4.0, 1.0, 2.0])?;
/// let mut fittings = Fittings::default();
/// fittings.thrusters.push(Thruster::new([-2.0, -0.7, 0.0], [1.0, 0.0, 0.0], 2000.0, 0.4));
/// let mut floater = Floater::new(hull.clone())?.with_fittings(fittings)?;
///
/// floater.fittings_mut().thrusters[0].throttle = 0.5;
/// floater.step(&Water::default(), &BodyState::new(hull.mass_properties(500.0)?), Step::new(0.0, 0.01)?)?;
/// assert_eq!(floater.fittings().thrusters[0].force(), [1000.0, 0.0, 0.0]);
/// # Ok::<(), metacenter::Error>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Fittings {
    /// Propellers and jets.
    pub thrusters: Vec<Thruster>,
    /// Rudders, keels, hydrofoils and sails.
    pub foils: Vec<Foil>,
    /// For anchoring and towing.
    pub lines: Vec<Line>,
    /// Holes in the hull.
    pub leaks: Vec<Leak>,
    /// Tanks that are filled and blown.
    pub ballast: Vec<Ballast>,
    /// Whether the shape's material is really an empty shell, as in most ships of games, so that a leak can flood it.
    pub floodable: bool,
}

/// A propeller or a jet: a disc at constant power, whose push falls as it gains speed or leaves the water.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Thruster {
    /// The middle of the disc.
    pub at: [f64; 3],
    /// Of the push, at any length.
    pub direction: [f64; 3],
    /// At rest and at full throttle, in N.
    pub thrust: f64,
    /// In metres.
    pub diameter: f64,
    /// From −1 to 1. It is 1 by default.
    pub throttle: f64,
    /// Turns the push about the shape's up axis, by the right-hand rule; in 2D, anticlockwise.
    pub angle: f64,
    pub(super) force: [f64; 3],
}

/// A rudder, a keel, a hydrofoil or a sail. Each part of it acts in the fluid that it is in, but air acts only if there
/// is a [wind](crate::Water::with_wind).
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Foil {
    /// The middle of the span, where the force acts.
    pub at: [f64; 3],
    /// From tip to tip. In 2D it is along z.
    pub span: [f64; 3],
    /// From the trailing edge to the leading edge.
    pub chord: [f64; 3],
    /// Turns it about its span, by the right-hand rule.
    pub angle: f64,
    /// Whether one end meets a hull, which doubles its aspect ratio.
    pub rooted: bool,
    pub(super) force: [f64; 3],
}

/// A rope or a chain. It hangs and stretches, and its slack lies on the [floor](crate::Water::with_floor) if it is
/// anchored there.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Line {
    /// Where it is made fast.
    pub at: [f64; 3],
    /// Its other end: a point of the world, or of `to_body` in that body's own axes.
    pub to: [f64; 3],
    /// The index of another body of the same [`Crowd`](crate::Crowd). The line is
    /// [dropped](crate::Crowd::dropped_lines) when that body is removed.
    pub to_body: Option<usize>,
    /// Unstretched, in metres.
    pub length: f64,
    /// EA, the pull that would double its length, in N.
    pub stiffness: f64,
    /// In water, in N/m. It is 0 by default.
    pub weight: f64,
    pub(super) force: [f64; 3],
    /// Its ends and its length in the last step. Changing those does work on it.
    pub(super) rigged: ([[f64; 3]; 2], f64),
    /// From its far end to its near one, as that step expected to leave it.
    pub(super) span: [f64; 3],
}

/// A hole, which floods the nearest hollow, sealed or open. The water runs out again if the hole is lifted.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Leak {
    /// Its middle.
    pub at: [f64; 3],
    /// In m². Zero plugs it.
    pub area: f64,
}

/// A tank of the water that the body is in, as a point mass. Leave that mass out of the body's.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Ballast {
    /// Its middle.
    pub at: [f64; 3],
    /// In m³.
    pub volume: f64,
    /// From 0 to 1.
    pub fill: f64,
}

impl Fittings {
    /// Of the thrusters, then the foils and then the lines.
    #[doc(hidden)]
    pub fn forces(&self) -> impl Iterator<Item = [f64; 3]> {
        let (thrusters, foils) =
            (self.thrusters.iter().map(Thruster::force), self.foils.iter().map(Foil::force));
        thrusters.chain(foils).chain(self.lines.iter().map(Line::force))
    }

    pub(super) const NONE: &Self = &Self {
        thrusters: Vec::new(),
        foils: Vec::new(),
        lines: Vec::new(),
        leaks: Vec::new(),
        ballast: Vec::new(),
        floodable: false,
    };
}

impl Thruster {
    /// At full throttle, and unturned.
    pub fn new<V: Embed<[f64; 3]> + AsRef<[f64]>>(at: V, direction: V, thrust: f64, diameter: f64) -> Self {
        let (at, direction) = (at.to_3d(), direction.to_3d());
        Self { at, direction, thrust, diameter, throttle: 1.0, angle: 0.0, force: [0.0; 3] }
    }

    /// Its push in the last step, in the world's axes.
    pub fn force(&self) -> [f64; 3] {
        self.force
    }
}

impl Foil {
    /// Unturned, and not rooted.
    pub fn new<V: Embed<[f64; 3]> + AsRef<[f64]>>(at: V, span: [f64; 3], chord: V) -> Self {
        Self { at: at.to_3d(), span, chord: chord.to_3d(), angle: 0.0, rooted: false, force: [0.0; 3] }
    }

    /// Its lift and drag in the last step, in the world's axes.
    pub fn force(&self) -> [f64; 3] {
        self.force
    }
}

impl Line {
    /// To a point of the world, and with no weight.
    pub fn new<V: Embed<[f64; 3]> + AsRef<[f64]>>(at: V, to: V, length: f64, stiffness: f64) -> Self {
        Self {
            at: at.to_3d(),
            to: to.to_3d(),
            to_body: None,
            length,
            stiffness,
            weight: 0.0,
            force: [0.0; 3],
            rigged: Default::default(),
            span: [0.0; 3],
        }
    }

    /// Its pull on the body that has it in the last step, in the world's axes.
    pub fn force(&self) -> [f64; 3] {
        self.force
    }

    pub(super) fn is_as_rigged(&self) -> bool {
        self.rigged == ([self.at, self.to], self.length)
    }

    pub(super) fn remember(&mut self, [force, span]: [[f64; 3]; 2]) {
        (self.force, self.span, self.rigged) = (force, span, ([self.at, self.to], self.length));
    }
}

impl Leak {
    /// Of this area in m².
    pub fn new(at: impl Embed<[f64; 3]> + AsRef<[f64]>, area: f64) -> Self {
        Self { at: at.to_3d(), area }
    }
}

impl Ballast {
    /// Of this volume in m³, and filled to this share.
    pub fn new(at: impl Embed<[f64; 3]> + AsRef<[f64]>, volume: f64, fill: f64) -> Self {
        Self { at: at.to_3d(), volume, fill }
    }
}
