use bevy::prelude::*;

/// What happened to a floating body in a step. Read it with a `MessageReader`.
#[derive(Message, Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum WaterEvent {
    /// A splash: it was dry, and is now wet.
    #[non_exhaustive]
    Entered {
        /// Which body.
        body: Entity,
        /// On the surface, over the middle of its wet part. In 2D, z is 0.
        point: Vec3,
        /// How fast that part meets the surface, in m/s.
        speed: f32,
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
