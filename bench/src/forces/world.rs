//! What water adds to a step of Rapier: everything that the adapter does before it and after it.

use super::scene::{Body, Scene};
use super::solid::Solid;
use super::steppers::Stepper;
use crate::timing::time;
use anyhow::{Context, Result, bail, ensure};
use glam::DVec3;
use metacenter::solid::{Forces, Wrench};
use metacenter_rapier::v0_36::solid::Buoyancy;
use rapier3d::prelude::*;

pub struct World {
    world: PhysicsWorld,
    buoyancy: Buoyancy,
    handles: Vec<RigidBodyHandle>,
    /// As Rapier was given them. Asking the adapter for `forces` would make it keep every body's terms.
    totals: Vec<Wrench>,
}

fn narrow(vector: [f64; 3]) -> Vector {
    vector.map(|x| x as f32).into()
}

fn widen(vector: Vector) -> [f64; 3] {
    vector.to_array().map(f64::from)
}

impl World {
    fn each<T>(&self, read: impl Fn(&Forces) -> T) -> Result<Vec<T>> {
        let forces = |&handle| self.buoyancy.forces(handle).context("a body has no force");
        self.handles.iter().map(|handle| Ok(read(forces(handle)?))).collect()
    }
}

impl Stepper for World {
    fn new(scene: &Scene) -> Result<Self> {
        let (mut world, mut buoyancy) = (PhysicsWorld::new(), Buoyancy::new(scene.water.clone()));
        world.integration_parameters.dt = scene.dt as f32;
        world.integration_parameters.num_solver_iterations = scene.substeps as usize;
        let mut add = |Body { shape, density, state }: &Body| {
            let Solid::Cuboid(size) = scene.shapes[*shape].0 else { bail!("the world takes only boxes") };
            let rotation = Rotation::from_array(state.rotation.map(|x| x as f32));
            let body = RigidBodyBuilder::dynamic()
                .pose(Pose::from_parts(narrow(state.position), rotation))
                .linvel(narrow(state.velocity))
                .angvel(narrow(state.angular_velocity));
            let half = 0.5 * narrow(size);
            let (handle, _) =
                world.insert(body, ColliderBuilder::cuboid(half.x, half.y, half.z).density(*density as f32));
            buoyancy.add(&mut world, handle)?;
            Ok(handle)
        };
        let handles = scene.bodies.iter().map(&mut add).collect::<Result<_>>()?;
        Ok(Self { world, buoyancy, handles, totals: Vec::new() })
    }

    fn step(&mut self, _: &Scene) -> Result<f64> {
        let before = time(|| self.buoyancy.before_step(&mut self.world));
        let bodies = self.handles.iter().map(|&handle| &self.world.bodies[handle]);
        let total =
            |body: &RigidBody| Wrench { force: widen(body.user_force()), torque: widen(body.user_torque()) };
        self.totals = bodies.map(total).collect();
        self.world.step();
        Ok(before + time(|| self.buoyancy.after_step(&mut self.world.bodies)))
    }

    fn results(&self) -> Result<Vec<(Wrench, f64)>> {
        let fraction = |handle| self.buoyancy.submerged_fraction(handle).context("a body is not floated");
        self.handles
            .iter()
            .zip(&self.totals)
            .map(|(&handle, &total)| Ok((total, fraction(handle)?)))
            .collect()
    }

    fn step_for_buoyancy(&mut self, scene: &Scene) -> Result<Vec<Wrench>> {
        self.step(scene)?;
        self.each(|forces| forces.buoyancy)
    }

    /// Rapier has moved the bodies. Each has to have got the water's force, and no other but its weight.
    fn move_on(&self, scene: &mut Scene) -> Result<()> {
        let moved = self.handles.iter().map(|&handle| &self.world.bodies[handle]);
        for (Body { state, .. }, (body, (total, _))) in
            scene.bodies.iter_mut().zip(moved.zip(self.results()?))
        {
            let acceleration =
                DVec3::from(total.force) / state.mass_properties.mass - scene.water.gravity() * DVec3::Y;
            let expected = DVec3::from(state.velocity) + acceleration * scene.dt;
            (state.position, state.rotation) =
                (widen(body.translation()), body.rotation().to_array().map(f64::from));
            (state.velocity, state.angular_velocity) = (widen(body.linvel()), widen(body.angvel()));
            ensure!(
                expected.abs_diff_eq(state.velocity.into(), 1e-4),
                "Rapier did not apply the water's force"
            );
        }
        scene.time += scene.dt;
        Ok(())
    }
}
