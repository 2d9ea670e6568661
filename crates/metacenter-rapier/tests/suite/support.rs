use metacenter::Water;
use metacenter_rapier::v0_36::solid::Buoyancy;
use rapier3d::prelude::*;

#[track_caller]
pub fn near(actual: impl Into<f64>, expected: f64, tolerance: f64) {
    let actual = actual.into();
    assert!((actual - expected).abs() <= tolerance, "{actual} is not within {tolerance} of {expected}");
}

pub struct Pond {
    pub world: PhysicsWorld,
    pub buoyancy: Buoyancy,
}

impl Pond {
    pub fn new(rate: f32) -> Self {
        let mut world = PhysicsWorld::new();
        world.integration_parameters.dt = 1.0 / rate;
        Self { world, buoyancy: Buoyancy::new(Water::default()) }
    }

    pub fn float(&mut self, collider: ColliderBuilder, height: f32) -> RigidBodyHandle {
        let (body, _) =
            self.world.insert(RigidBodyBuilder::dynamic().translation(Vector::Y * height), collider);
        self.buoyancy.add(&mut self.world, body).unwrap();
        body
    }

    pub fn run(&mut self, seconds: f32) {
        (0..(seconds / self.world.integration_parameters.dt).round() as u32)
            .for_each(|_| self.buoyancy.step(&mut self.world));
    }

    pub fn height(&self, body: RigidBodyHandle) -> f32 {
        self.world.bodies[body].translation().y
    }

    pub fn fraction(&self, body: RigidBodyHandle) -> f64 {
        self.buoyancy.forces(body).unwrap().submerged_fraction
    }
}

pub fn barge() -> ColliderBuilder {
    ColliderBuilder::cuboid(2.0, 0.5, 1.0).mass(4000.0)
}

pub fn crate_of(density: f32) -> ColliderBuilder {
    ColliderBuilder::cuboid(0.5, 0.2, 0.5).density(density)
}

pub const RATES: [f32; 4] = [30.0, 60.0, 120.0, 240.0];
