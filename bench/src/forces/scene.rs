//! Bodies that are let go tilted and moving, and the plain engine that moves them.

use super::solid::Solid;
use crate::hulls::spread;
use anyhow::Result;
use glam::{DMat3, DQuat, DVec3, Vec3Swizzles};
use metacenter::solid::{BodyState, Floater, Shape, Wrench};
use metacenter::{SeaState, Step, Water};

pub const CRATE: [f64; 3] = [1.0, 0.4, 1.0];
const DT: f64 = 1.0 / 60.0;
/// As Rapier has by default.
const SUBSTEPS: u32 = 4;

#[derive(Clone)]
pub struct Scene {
    pub water: Water,
    pub shapes: Vec<(Solid, Shape)>,
    pub bodies: Vec<Body>,
    /// The share of the bodies that stay in the air.
    pub airborne: f64,
    pub dt: f64,
    pub substeps: u32,
    pub time: f64,
}

#[derive(Clone)]
pub struct Body {
    /// A place in the scene's shapes.
    pub shape: usize,
    pub density: f64,
    pub state: BodyState,
}

pub fn sea(peak_period: f64) -> Result<Water> {
    Ok(Water::default().with_sea(SeaState::new(1.0, peak_period)?.with_wave_count(16)?)?)
}

impl Scene {
    fn new(water: Water, solids: Vec<Solid>) -> Result<Self> {
        let shapes = solids.into_iter().map(|solid| Ok((solid.clone(), solid.shape()?)));
        let shapes = shapes.collect::<Result<_>>()?;
        Ok(Self { water, shapes, bodies: Vec::new(), airborne: 0.0, dt: DT, substeps: SUBSTEPS, time: 0.0 })
    }

    /// Adds a body `height` above the surface. `mix` picks its place and its motion.
    fn add(&mut self, shape: usize, density: f64, height: f64, mix: DVec3) -> Result<()> {
        let mut state = BodyState::new(self.shapes[shape].1.mass_properties(density)?);
        state.position = (200.0 * mix).into();
        state.position[1] = self.water.sample(state.position, 0.0)?.map_or(0.0, |here| here.height) + height;
        state.rotation = DQuat::from_scaled_axis(DVec3::new(0.4, 3.0, 0.4) * mix).into();
        (state.velocity, state.angular_velocity) = ((0.5 * mix.zxy()).into(), mix.yzx().into());
        self.bodies.push(Body { shape, density, state });
        Ok(())
    }

    /// Bodies of one shape about 0.4 m high, and of 650 kg/m³.
    pub fn of(solid: Solid, water: Water, count: usize) -> Result<Self> {
        let mut scene = Self::new(water, vec![solid])?;
        spread(count).try_for_each(|mix| scene.add(0, 650.0, 0.1 * mix.y - 0.05, mix))?;
        Ok(scene)
    }

    pub fn crates(water: Water, count: usize) -> Result<Self> {
        Self::of(Solid::Cuboid(CRATE), water, count)
    }

    /// Boxes, spheres, capsules and hulls in turn, in 100 sizes each from 0.2 m to 3 m.
    pub fn mixed(count: usize) -> Result<Self> {
        const SHAPES: usize = 400;
        let solid = |(index, mix): (usize, DVec3)| {
            let size = (1.6 + 1.4 * mix.x) * DVec3::new(1.0, 0.7 + 0.3 * mix.y, 0.7 + 0.3 * mix.z);
            Ok(match index % 4 {
                0 => Solid::Cuboid(size.into()),
                1 => Solid::Sphere { radius: 0.5 * size.x },
                2 => Solid::Capsule { radius: 0.3 * size.z, height: size.x - 0.6 * size.z },
                _ => Solid::rock(size, index)?,
            })
        };
        let solids = spread(SHAPES).enumerate().map(solid).collect::<Result<_>>()?;
        let mut scene = Self { airborne: 0.1, ..Self::new(Water::default(), solids)? };
        for (index, mix) in spread(count).enumerate() {
            let (shape, density) = (index % SHAPES, 800.0 + 700.0 * mix.x);
            let [bottom, top] = scene.shapes[shape].1.bounds().map(|corner| corner[1]);
            // Near where it would float, or just under the surface if it sinks.
            let afloat = -(bottom + (top - bottom) * (density / 1000.0 + 0.05 * (1.0 + mix.y)).min(1.0));
            // A body falls 5 m in the second. Every kind of shape has its share of these.
            let is_airborne = (index + index / SHAPES).is_multiple_of(10);
            scene.add(shape, density, if is_airborne { 10.0 } else { afloat }, mix)?;
        }
        Ok(scene)
    }

    /// With the bodies 4 m apart, so that in an engine with contacts none touches another.
    pub fn in_rows(mut self) -> Self {
        let side = self.bodies.len().isqrt();
        for (index, body) in self.bodies.iter_mut().enumerate() {
            let [x, z] = [index % side, index / side].map(|place| 4.0 * place as f64 - 2.0 * side as f64);
            body.state.position = [x, body.state.position[1], z];
        }
        self
    }

    /// The same poses, for one short step with no substeps. In a longer one, our buoyancy is that of a pose part
    /// way through it.
    pub fn instant(&self) -> Self {
        Self { dt: DT / f64::from(SUBSTEPS), substeps: 1, ..self.clone() }
    }

    pub fn shape(&self, body: &Body) -> &Shape {
        &self.shapes[body.shape].1
    }

    pub fn floater(&self, body: &Body) -> Result<Floater> {
        Ok(Floater::new(self.shape(body).clone())?)
    }

    /// The weight of the water that a body displaces when it is wholly under.
    pub fn full_buoyancy(&self, body: &Body) -> f64 {
        self.water.fluid().density() * self.water.gravity() * self.shape(body).volume()
    }

    pub fn step(&self) -> Result<Step> {
        Ok(Step::new(self.time, self.dt)?.with_substeps(self.substeps))
    }

    /// Semi-implicit Euler, with each force held through the substeps.
    pub fn move_on(&mut self, wrenches: impl Iterator<Item = Wrench>) {
        // The weight of the final velocity in the mean over the substeps.
        let (late, dt) = (0.5 + 0.5 / f64::from(self.substeps), self.dt);
        for (Body { state, .. }, wrench) in self.bodies.iter_mut().zip(wrenches) {
            let (rotation, mass) = (DQuat::from_array(state.rotation), state.mass_properties);
            let inertia = DMat3::from_cols_array_2d(&mass.inertia);
            let acceleration = DVec3::from(wrench.force) / mass.mass - self.water.gravity() * DVec3::Y;
            let turning = rotation * (inertia.inverse() * (rotation.inverse() * DVec3::from(wrench.torque)));
            let (velocity, spin) = (DVec3::from(state.velocity), DVec3::from(state.angular_velocity));
            state.position =
                (DVec3::from(state.position) + (velocity + late * acceleration * dt) * dt).into();
            state.rotation =
                (DQuat::from_scaled_axis((spin + late * turning * dt) * dt) * rotation).normalize().into();
            state.velocity = (velocity + acceleration * dt).into();
            state.angular_velocity = (spin + turning * dt).into();
        }
        self.time += dt;
    }

    /// For a peer: the time, the step, a factor on drag, the substeps, and then each body's motion.
    pub fn request(&self, drag: f64) -> impl Iterator<Item = f64> {
        let motion = |Body { state, .. }: &Body| {
            [&state.position[..], &state.rotation, &state.velocity, &state.angular_velocity].concat()
        };
        [self.time, self.dt, drag, self.substeps.into()]
            .into_iter()
            .chain(self.bodies.iter().flat_map(motion))
    }
}
