//! Picks the engine for a dimension.

use crate::Error;
use crate::engine::Engine;
use metacenter::{Dimension, Water};
use std::any::Any;

pub(super) fn engine_for<D: Dimension>(water: Water) -> Result<Box<dyn Engine<D>>, Error> {
    fn erased<E: Dimension>(engine: impl Engine<E> + 'static) -> Box<dyn Any> {
        Box::new(Box::new(engine) as Box<dyn Engine<E>>)
    }
    let engine = match D::PLANAR {
        #[cfg(feature = "rapier2d-0_36")]
        true => erased(crate::v0_36::planar::engine::World::new(water)),
        #[cfg(feature = "rapier3d-0_36")]
        false => erased(crate::v0_36::solid::engine::World::new(water)),
        #[allow(unreachable_patterns)]
        _ => Box::new(()),
    };
    engine.downcast().map(|engine| *engine).map_err(|_| Error::NoEngine)
}
