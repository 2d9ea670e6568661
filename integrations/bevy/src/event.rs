use bevy::prelude::*;

/// What happened to a floating body in a step. Read it with a `MessageReader`.
#[derive(Message, Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum WaterEvent {
    /// It hits the water: the moment for spray and sound.
    #[non_exhaustive]
    Splash {
        /// Which body.
        body: Entity,
        /// Whether it was already wet, as a boat is when its bow comes down.
        is_slam: bool,
        /// On the surface. In 2D, z is 0.
        point: Vec3,
        /// How fast the body meets the surface there, in m/s.
        speed: f32,
    },
    /// It was dry, and is now wet.
    #[non_exhaustive]
    Entered {
        /// Which body.
        body: Entity,
    },
    /// It was wet, and is now dry.
    #[non_exhaustive]
    Left {
        /// Which body.
        body: Entity,
    },
    /// A [`Line`](crate::Line) was removed, because the body that it was tied to is gone or does not float.
    #[non_exhaustive]
    LineDropped {
        /// The body that had it.
        body: Entity,
        /// The entity that it was on.
        line: Entity,
    },
    /// It gets no force from the water for as long as this lasts. That is logged too.
    #[non_exhaustive]
    Failed {
        /// Which body.
        body: Entity,
        /// Why.
        error: String,
    },
}
