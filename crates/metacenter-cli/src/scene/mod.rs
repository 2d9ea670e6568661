//! Scene files.

mod body;
mod compartments;
mod driving;
mod fittings;
mod overlap;
mod schedule;
pub mod shelter;
mod water;
mod wave_models;

use crate::subject::{AnySubject, Subject, point};
use anyhow::{Context, Result, ensure};
use glam::DQuat;
use metacenter::{Dimension, Embed, Planar, Solid};
use metacenter_io::notation::section::{self, Section, number};
use metacenter_rapier::{BodyId, Tank};
use std::collections::{BTreeMap, HashMap};
use std::path::{Path, PathBuf};

const MOST_BODIES: usize = 20_000;
const MOST_STEPS: f64 = 1e8;
const MOST_BODY_STEPS: f64 = 1e10;

pub struct Scene<D: Dimension> {
    pub tank: Tank<D>,
    pub bodies: Vec<(String, BodyId)>,
    /// Those that are towed or have controls, by their index.
    drivers: BTreeMap<usize, driving::Driver>,
    has_hollows: bool,
    pub steps: u64,
    pub rate: f64,
    pub warnings: Vec<String>,
    /// Every file that was read.
    pub files: Vec<PathBuf>,
}

impl<D: Dimension> Scene<D> {
    pub fn step(&mut self) -> Result<()> {
        for (&index, driver) in &mut self.drivers {
            driver.before_step(&mut self.tank, self.bodies[index].1, self.rate.recip())?;
        }
        self.tank.step();
        self.drivers
            .iter_mut()
            .for_each(|(&index, driver)| driver.after_step(&self.tank, self.bodies[index].1));
        Ok(())
    }

    /// On the body with this index in the last step, if it is towed.
    pub fn tow_force(&self, index: usize) -> Option<f64> {
        self.drivers.get(&index)?.tow_force
    }
}

pub enum AnyScene {
    Planar(Scene<Planar>),
    Solid(Scene<Solid>),
}

pub fn read(path: &Path) -> Result<AnyScene> {
    section::parse(&section::read_text(path, "scene")?, |root| of_table(path, root))
}

fn of_table(path: &Path, root: Section) -> Result<AnyScene> {
    ensure!(
        !root.has("hull"),
        "this is a vessel, and not a scene; give it to `metacenter float` or `metacenter report`"
    );
    let root = root.only("version duration rate gravity water wind body")?;
    let bodies = root.children("body")?;
    ensure!(bodies.len() <= MOST_BODIES, "{} bodies is over the limit of {MOST_BODIES}", bodies.len());
    let first =
        bodies.first().context("the scene has no bodies; add a [[body]] with a shape and a density")?;
    let mut shapes = body::Shapes { folder: path.parent().unwrap_or(Path::new("")), opened: HashMap::new() };
    Ok(match shapes.open(first)? {
        AnySubject::Planar(_) => AnyScene::Planar(build(path, root, &bodies, &mut shapes)?),
        AnySubject::Solid(_) => AnyScene::Solid(build(path, root, &bodies, &mut shapes)?),
    })
}

fn build<D: Dimension>(
    path: &Path,
    root: Section,
    bodies: &[Section],
    shapes: &mut body::Shapes,
) -> Result<Scene<D>> {
    let rate = root.adjust("rate", 120.0, |_, rate| {
        ensure!((1.0..=1e6).contains(&rate), "it must be between 1 and 1000000 steps a second");
        Ok(rate)
    })?;
    let steps = root.need("duration", |value| {
        let steps = (number(value)? * rate - 1e-6).ceil();
        ensure!(steps >= 1.0, "it must be above zero");
        ensure!(
            steps <= MOST_STEPS && steps * bodies.len() as f64 <= MOST_BODY_STEPS,
            "it is over the limit of 1e8 steps, or of 1e10 for all bodies together"
        );
        Ok(steps as u64)
    })?;
    let mut scene = Scene {
        tank: water::tank(root)?.with_rate(rate)?,
        bodies: Vec::new(),
        drivers: BTreeMap::new(),
        has_hollows: false,
        steps,
        rate,
        warnings: Vec::new(),
        files: vec![path.to_owned()],
    };
    let barrier = |key| root.child("water")?.map_or(Ok(None), |water| water.get(key, number));
    let (floor, walls, mut placed) = (barrier("floor")?, barrier("walls")?, Vec::new());
    let (mut names, mut described) = (std::collections::HashSet::new(), Vec::new());
    let (fluid, mut requests) = (scene.tank.water().fluid(), wave_models::Requests::new(shapes.folder));
    for (index, section) in bodies.iter().enumerate() {
        let name = section.get("name", section::text)?.unwrap_or_else(|| format!("body {}", index + 1));
        ensure!(
            names.insert(name.clone()),
            "{}: two bodies are named {name:?}; give each its own name",
            section.line()
        );
        let folder = shapes.folder;
        let opened: &dyn std::any::Any = match shapes.open(section)? {
            AnySubject::Planar(subject) => subject,
            AnySubject::Solid(subject) => subject,
        };
        let subject: &Subject<D> = opened
            .downcast_ref()
            .with_context(|| format!("{}: a scene's shapes must be all 2D or all 3D", section.line()))?;
        let liquids = compartments::liquids(section, &subject.shape, fluid, folder, &mut scene.files)?;
        let body = body::read(section, subject, fluid, &liquids, &mut requests)?;
        let state = &body.state;
        let center = DQuat::from_array(state.rotation.to_3d()) * point(subject.shape.centroid())
            + point(state.position);
        ensure!(
            floor.is_none_or(|floor| center.y > floor),
            "{}: {name} starts below the floor; raise it, or lower the floor",
            section.line()
        );
        ensure!(
            walls.is_none_or(|walls| center.x.abs().max(center.z.abs()) < walls),
            "{}: {name} starts outside the walls; move it in, or move the walls out",
            section.line()
        );
        scene.has_hollows = scene.has_hollows || !subject.shape.hollows().is_empty();
        placed.push(overlap::Placed::new(subject, state));
        described.push((name, body));
    }
    scene.files.extend(requests.files());
    let mut models = requests.solve(scene.tank.water());
    scene.warnings.extend(models.depth_warning(scene.tank.water()));
    let mut moorings = Vec::new();
    for (section, (name, body)) in bodies.iter().zip(described) {
        let body::Described { mut floater, state, claim, driver, lines, mut warnings } = body;
        if let Some(claim) = claim {
            floater = models.fit(floater, &claim, section, fluid, &mut warnings)?;
        }
        let (id, notices) = scene.tank.add(floater, &state).with_context(|| section.line())?;
        warnings.extend(notices.iter().map(ToString::to_string));
        scene.warnings.extend(warnings.iter().map(|warning| format!("{name}: {warning}")));
        scene.drivers.extend((!driver.is_idle()).then_some((scene.bodies.len(), driver)));
        scene.bodies.push((name, id));
        moorings.push(lines);
    }
    let named = scene.bodies.iter().map(|(name, id)| (name.as_str(), *id)).collect();
    for ((name, id), lines) in scene.bodies.iter().zip(moorings) {
        let warnings = driving::make_fast(&mut scene.tank, *id, lines, &named, floor)?;
        scene.warnings.extend(warnings.iter().map(|warning| format!("{name}: {warning}")));
    }
    if let Some([a, b]) = overlap::first(&placed) {
        let (a, b) = (&scene.bodies[a].0, &scene.bodies[b].0);
        scene.warnings.insert(0, format!("{a} and {b} overlap at the start, so they will be pushed apart, which is slow for many bodies; give each its own position"));
    }
    if let Some(index) = walls.and_then(|walls| placed.iter().position(|body| body.crosses(walls))) {
        scene.warnings.push(format!(
            "{} starts partly in a wall, which will push it away; move the walls out",
            scene.bodies[index].0
        ));
    }
    scene.files.extend(shapes.opened.values().flat_map(|subject| match subject {
        AnySubject::Planar(subject) => subject.source.files.clone(),
        AnySubject::Solid(subject) => subject.source.files.clone(),
    }));
    Ok(scene)
}
