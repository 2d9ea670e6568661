use crate::values::{BodyId, Material, Pose, SceneryId};
use crate::{Error, Event, Warning};
use glam::DVec3;
use metacenter::archive::Archive;
use metacenter::{BodyState, Dimension, Fittings, Floater, Forces, Line, Splash, Water, Wrench};

/// What the tank needs of a rigid-body engine. It keeps Rapier's types out of the tank's own.
pub(crate) trait Engine<D: Dimension>: Send + Sync {
    fn water(&self) -> &Water;
    fn set_water(&mut self, water: Water);
    /// An endless wall through `point`, with the room on the side of `normal`.
    fn add_barrier(&mut self, point: DVec3, normal: DVec3);
    /// `corners` have been checked, and name two vertices for each edge or three for each triangle.
    fn add_scenery(
        &mut self,
        vertices: &[DVec3],
        corners: &[u32],
        material: Material,
    ) -> Result<SceneryId, Error>;
    fn remove_scenery(&mut self, id: SceneryId);
    fn scenery(&self) -> Vec<SceneryId>;
    fn add(&mut self, floater: Floater<D>, state: &BodyState<D>) -> Result<(BodyId, Vec<Warning>), Error>;
    fn remove(&mut self, id: BodyId);
    fn state(&self, id: BodyId) -> Option<BodyState<D>>;
    fn set_state(&mut self, id: BodyId, state: &BodyState<D>);
    fn pose(&self, id: BodyId) -> Option<Pose<D>>;
    fn material(&self, id: BodyId) -> Option<Material>;
    fn set_material(&mut self, id: BodyId, material: Material);
    fn push(&mut self, id: BodyId, push: Push, vector: DVec3, point: DVec3);
    /// The water's whole force, and the submerged fraction.
    fn outcome(&self, id: BodyId) -> Option<(Wrench<D>, f64)>;
    fn forces(&self, id: BodyId) -> Option<&Forces<D>>;
    fn floater(&self, id: BodyId) -> Option<&Floater<D>>;
    fn floater_mut(&mut self, id: BodyId) -> Option<&mut Floater<D>>;
    fn fittings(&self, id: BodyId) -> Option<&Fittings>;
    fn fittings_mut(&mut self, id: BodyId) -> Option<&mut Fittings>;
    fn tie(&mut self, id: BodyId, line: Line, to_body: BodyId) -> Result<usize, Error>;
    fn step(
        &mut self,
        time: f64,
        dt: f64,
        events: &mut Vec<Event<BodyId>>,
        splashes: &mut Vec<Splash<BodyId>>,
    );
    fn write(&self, archive: &mut Archive);
    /// The engine that was written, in this water.
    fn read(&self, archive: &mut Archive, water: Water) -> Option<Box<dyn Engine<D>>>;
}

pub(crate) enum Push {
    /// During the next step.
    Force,
    Impulse,
}
