use crate::error::{Error, require};
use crate::law::Factors;

/// What the water resists a body with. Start from a constant and change the terms that you want.
///
/// ```
/// use metacenter::{Floater, Resistance, Shape};
///
/// let mut fouled = Resistance::SHAPE;
/// fouled.skin_friction = 2.0;
/// let floater = Floater::new(Shape::cuboid([4.0, 1.0, 2.0])?)?.with_resistance(fouled)?;
/// # Ok::<(), metacenter::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Resistance {
    /// A factor on the estimate of pressure drag and lift on the wetted faces.
    pub pressure_drag: f64,
    /// A factor on the estimate of skin friction.
    pub skin_friction: f64,
    /// A factor on the estimate of the water that the body has to move.
    pub added_mass: f64,
    /// A factor on the estimate of damping by the waves that the body makes.
    pub wave_damping: f64,
    /// c, in 1/s: a drag of displaced mass × c × velocity. In the vertical model, the mass is the body's own
    /// times its submerged fraction, or half the displaced mass if that is more.
    pub linear_drag: f64,
    /// A constant added mass in heave while the body is wet, in kg.
    pub heave_added_mass: f64,
    /// A constant damping in heave while the body is wet, in N·s/m.
    pub heave_damping: f64,
    /// A factor on how streamlined the shape is found to be. With 0, a hull under way has the drag of a bluff body, and
    /// neither makes waves nor planes. The four factors above do not scale those forces, but one has to be above 0.
    pub under_way: f64,
}

impl Resistance {
    /// No resistance: a body bobs for ever.
    pub const NONE: Self = Self::linear(0.0);
    /// Every estimate from the shape, untuned: the default of the exact model.
    pub const SHAPE: Self = Self {
        pressure_drag: 1.0,
        skin_friction: 1.0,
        added_mass: 1.0,
        wave_damping: 1.0,
        under_way: 1.0,
        ..Self::NONE
    };

    /// Linear drag alone. With 2, it is the default of the probe and vertical models.
    pub const fn linear(linear_drag: f64) -> Self {
        Self {
            pressure_drag: 0.0,
            skin_friction: 0.0,
            added_mass: 0.0,
            wave_damping: 0.0,
            linear_drag,
            heave_added_mass: 0.0,
            heave_damping: 0.0,
            under_way: 0.0,
        }
    }

    #[inline(always)]
    pub(crate) fn uses_shape(&self) -> bool {
        self.pressure_drag + self.skin_friction + self.added_mass + self.wave_damping > 0.0
    }

    /// Whether it has estimates, and no constant terms.
    #[inline(always)]
    pub(crate) fn is_from_shape(&self) -> bool {
        self.uses_shape() && self.linear_drag + self.heave_added_mass + self.heave_damping == 0.0
    }

    #[inline(always)]
    pub(crate) fn factors(&self) -> Factors<f64> {
        let Self { pressure_drag, skin_friction, added_mass, wave_damping, under_way, .. } = *self;
        Factors { pressure_drag, skin_friction, added_mass, wave_damping, under_way }
    }

    pub(crate) fn of_factors(
        Factors { pressure_drag, skin_friction, added_mass, wave_damping, under_way }: Factors<f64>,
    ) -> Self {
        Self { pressure_drag, skin_friction, added_mass, wave_damping, under_way, ..Self::NONE }
    }

    pub(crate) fn checked(self) -> Result<Self, Error> {
        let terms = [
            ("pressure_drag", self.pressure_drag),
            ("skin_friction", self.skin_friction),
            ("added_mass", self.added_mass),
            ("wave_damping", self.wave_damping),
            ("linear_drag", self.linear_drag),
            ("heave_added_mass", self.heave_added_mass),
            ("heave_damping", self.heave_damping),
            ("under_way", self.under_way),
        ];
        for (name, value) in terms {
            require((0.0..=1e12).contains(&value), name, value, "between 0 and 1e12")?;
        }
        Ok(self)
    }
}
