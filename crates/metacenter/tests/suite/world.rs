//! The least engine that the force API can drive: one free body under semi-implicit Euler.

use glam::{DMat3, DQuat, DVec3};
use metacenter::{
    BodyState, Crowd, Dimension, Embed, Floater, Forces, Motions, Plane, Resistance, Shape, Step, Water,
    Wrench,
};

#[derive(Clone)]
pub struct World<D: Dimension> {
    pub water: Water,
    pub floater: Floater<D>,
    pub state: BodyState<D>,
    pub time: f64,
    pub dt: f64,
    pub substeps: u32,
    /// A force that the floater is not told about.
    pub secret: DVec3,
    /// Takes the steps in place of the floater, if there is one.
    pub crowd: Option<Crowd<D>>,
}

pub fn v(vector: impl Embed<[f64; 3]>) -> DVec3 {
    vector.to_3d().into()
}

pub fn step_crowd<D: Dimension>(crowd: &mut Crowd<D>, water: &Water, states: &[BodyState<D>], step: Step) {
    let array = |of: fn(&BodyState<D>) -> Vec<f64>| -> Vec<f32> {
        states.iter().flat_map(of).map(|x| x as f32).collect()
    };
    fn angular<D: Dimension>(value: D::Angular) -> Vec<f64> {
        value.to_3d()[if D::PLANAR { 2 } else { 0 }..].to_vec()
    }
    let rotations = array(|state| {
        if D::PLANAR { vec![f64::from_3d(state.rotation.to_3d())] } else { state.rotation.to_3d().to_vec() }
    });
    let (positions, velocities) =
        (array(|state| state.position.as_ref().to_vec()), array(|state| state.velocity.as_ref().to_vec()));
    let (spins, torques) = (
        array(|state| angular::<D>(state.angular_velocity)),
        array(|state| angular::<D>(state.applied.torque)),
    );
    let forces = array(|state| state.applied.force.as_ref().to_vec());
    crowd
        .step(
            water,
            &Motions::new(&positions, &rotations, &velocities, &spins).with_applied(&forces, &torques),
            step,
        )
        .unwrap();
}

fn back<T: Embed<[f64; 3]>>(vector: DVec3) -> T {
    T::from_3d(vector.into())
}

impl<D: Dimension> World<D> {
    pub fn new(shape: Result<Shape<D>, metacenter::Error>, density: f64, height: f64) -> Self {
        let shape = shape.unwrap();
        let mut state = BodyState::new(shape.mass_properties(density).unwrap());
        state.position = back(DVec3::Y * height);
        let floater = Floater::new(shape).unwrap();
        Self {
            water: Water::default(),
            floater,
            state,
            time: 0.0,
            dt: 1.0 / 120.0,
            substeps: 1,
            secret: DVec3::ZERO,
            crowd: None,
        }
    }

    pub fn resisting(mut self, resistance: Resistance) -> Self {
        self.floater = self.floater.with_resistance(resistance).unwrap();
        self
    }

    pub fn in_a_crowd(mut self) -> Self {
        let crowd = self.crowd.insert(Crowd::new());
        crowd.add(self.floater.clone(), &self.state).unwrap();
        crowd.watch(0, true).unwrap();
        self
    }

    pub fn rotation(&self) -> DQuat {
        DQuat::from_array(self.state.rotation.to_3d())
    }

    pub fn center(&self) -> DVec3 {
        v(self.state.position) + self.rotation() * v(self.state.mass_properties.center_of_gravity)
    }

    pub fn tilt(&self) -> f64 {
        (self.rotation() * DVec3::Y).angle_between(DVec3::Y).to_degrees()
    }

    fn inertia(&self) -> DMat3 {
        let turn = DMat3::from_quat(self.rotation());
        turn * DMat3::from_cols_array_2d(&self.state.mass_properties.inertia.to_3d()) * turn.transpose()
    }

    /// The forces on the body as it is now, were it released there.
    pub fn forces(&self) -> Forces<D> {
        self.floater.clone().step(&self.water, &self.state, Step::new(self.time, self.dt).unwrap()).unwrap()
    }

    pub fn step(&mut self) -> Forces<D> {
        let step = Step::new(self.time, self.dt).unwrap().with_substeps(self.substeps);
        let forces = match &mut self.crowd {
            None => self.floater.step(&self.water, &self.state, step).unwrap(),
            Some(crowd) => {
                step_crowd(crowd, &self.water, &[self.state], step);
                crowd.terms(0).unwrap()
            }
        };
        self.move_on(forces.total);
        forces
    }

    pub fn move_on(&mut self, total: Wrench<D>) {
        let (h, up) =
            (self.dt / f64::from(self.substeps), if self.water.is_z_up() { DVec3::Z } else { DVec3::Y });
        let push = (v(total.force) + v(self.state.applied.force) + self.secret)
            / self.state.mass_properties.mass
            - up * self.water.gravity();
        let twist = self.inertia().inverse() * (v(total.torque) + v(self.state.applied.torque));
        let (mut center, mut rotation, before) = (self.center(), self.rotation(), self.inertia());
        let (mut velocity, mut spin) = (v(self.state.velocity), v(self.state.angular_velocity));
        for _ in 0..self.substeps {
            (velocity, spin) = (velocity + push * h, spin + twist * h);
            (center, rotation) =
                (center + velocity * h, (DQuat::from_scaled_axis(spin * h) * rotation).normalize());
        }
        self.state.rotation = Embed::from_3d(rotation.to_array());
        // Turning the body may not change the energy of its spin.
        let energies = [before, self.inertia()].map(|inertia| spin.dot(inertia * spin));
        spin *= if energies[1] > 0.0 { (energies[0] / energies[1]).sqrt() } else { 1.0 };
        self.state.position = back(center - rotation * v(self.state.mass_properties.center_of_gravity));
        (self.state.velocity, self.state.angular_velocity, self.time) =
            (back(velocity), back(spin), self.time + self.dt);
    }

    pub fn run(&mut self, seconds: f64) -> Forces<D> {
        (0..(seconds / self.dt).round() as u32).map(|_| self.step()).last().unwrap()
    }

    /// Kinetic and potential, of the body and of the water that it has pushed aside.
    pub fn energy(&self) -> f64 {
        let (mass, up, spin) = (
            self.state.mass_properties.mass,
            self.rotation().inverse() * DVec3::Y,
            v(self.state.angular_velocity),
        );
        let level = -v(self.state.position).y;
        let under = self.floater.shape().immerse(&Plane::new(back(up), level).unwrap());
        let pushed = under
            .center_of_buoyancy
            .map_or(0.0, |center| 9810.0 * under.volume * (level - up.dot(v(center))));
        0.5 * mass * v(self.state.velocity).length_squared()
            + 0.5 * spin.dot(self.inertia() * spin)
            + 9.81 * mass * self.center().y
            + pushed
    }
}
