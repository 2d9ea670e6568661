//! Our ways to find the forces on a scene's bodies, and those that use `Floater`.

use super::scene::Scene;
use crate::timing::time;
use anyhow::Result;
use metacenter::solid::{Floater, Forces, Slot, Wrench};

pub trait Stepper: Sized + Send {
    fn new(scene: &Scene) -> Result<Self>;

    /// Takes a step, and returns the seconds that the forces took.
    fn step(&mut self, scene: &Scene) -> Result<f64>;

    /// The total on each body in the last step, and its submerged fraction.
    fn results(&self) -> Result<Vec<(Wrench, f64)>>;

    /// Takes a step, and returns the buoyancy on each body.
    fn step_for_buoyancy(&mut self, scene: &Scene) -> Result<Vec<Wrench>>;

    fn move_on(&self, scene: &mut Scene) -> Result<()> {
        scene.move_on(self.results()?.into_iter().map(|(total, _)| total));
        Ok(())
    }
}

/// `Floater::step_all`, or if `ALONE` one `Floater::step` after another.
pub struct Floaters<const ALONE: bool>(Vec<Slot>);

pub type Batch = Floaters<false>;
pub type Alone = Floaters<true>;

impl<const ALONE: bool> Floaters<ALONE> {
    fn each<T>(&self, read: impl Fn(&Forces) -> T) -> Result<Vec<T>> {
        self.0.iter().map(|slot| Ok(read(slot.result.as_ref().map_err(Clone::clone)?))).collect()
    }
}

impl<const ALONE: bool> Stepper for Floaters<ALONE> {
    fn new(scene: &Scene) -> Result<Self> {
        scene.bodies.iter().map(|body| Ok(Slot::new(scene.floater(body)?))).collect::<Result<_>>().map(Self)
    }

    fn step(&mut self, scene: &Scene) -> Result<f64> {
        let (slots, water, step) = (&mut self.0, &scene.water, scene.step()?);
        if ALONE {
            return Ok(time(|| {
                for (slot, body) in slots.iter_mut().zip(&scene.bodies) {
                    slot.result = slot.floater.step(water, &body.state, step);
                }
            }));
        }
        slots.iter_mut().zip(&scene.bodies).for_each(|(slot, body)| slot.state = Some(body.state));
        Ok(time(|| Floater::step_all(slots, water, step)))
    }

    fn results(&self) -> Result<Vec<(Wrench, f64)>> {
        self.each(|forces| (forces.total, forces.submerged_fraction))
    }

    fn step_for_buoyancy(&mut self, scene: &Scene) -> Result<Vec<Wrench>> {
        self.step(scene)?;
        self.each(|forces| forces.buoyancy)
    }
}
