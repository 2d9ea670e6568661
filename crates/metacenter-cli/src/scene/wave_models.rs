//! The wave models of a scene's bodies. Each is loaded or solved once, however many bodies share it.

use crate::progress;
use crate::waves::cautions::poor_fit;
use crate::waves::request::least_damping;
use anyhow::{Context, Result, anyhow, ensure};
use metacenter::{Body, Dimension, Embed, Floater, Fluid, Water, WaveModel};
use metacenter_io::notation::ShapeRequest;
use metacenter_io::notation::section::{Section, text};
use metacenter_seakeeping::{Solver, SolverOptions};
use std::collections::HashMap;
use std::path::{Path, PathBuf};

const MOST_BYTES: u64 = 16_000_000;
const MOST_MODELS: usize = 1000;

/// Bodies with the same key have the same model.
#[derive(PartialEq, Eq, Hash)]
enum Key {
    File(PathBuf),
    /// The shape, and the bits of the mass properties and the least damping.
    Solved(Box<ShapeRequest>, Vec<u64>),
}

enum Source<D: Dimension> {
    File(WaveModel),
    Solver(Body<D>, SolverOptions),
}

/// One body's claim on a model.
pub struct Claim<D: Dimension> {
    place: usize,
    body: Body<D>,
    /// The key that asked for it.
    key: &'static str,
}

/// What the bodies ask for. Nothing is solved until the whole scene has been read, so that a slip is found at once.
pub struct Requests<'a, D: Dimension> {
    folder: &'a Path,
    places: HashMap<Key, usize>,
    sources: Vec<Source<D>>,
}

/// Each model, or why there is none, with the warning that its first body gets.
pub struct Models(Vec<(Option<WaveModel>, Option<String>)>);

impl<'a, D: Dimension> Requests<'a, D> {
    pub fn new(folder: &'a Path) -> Self {
        Self { folder, places: HashMap::new(), sources: Vec::new() }
    }

    /// `is_solved` is whether its resistance is "solved".
    pub fn read(
        &mut self,
        section: &Section,
        shape: ShapeRequest,
        body: Body<D>,
        is_solved: bool,
        warnings: &mut Vec<String>,
    ) -> Result<Option<Claim<D>>> {
        let path = section.get("wave_model", |value| Ok(self.folder.join(text(value)?)))?;
        let least = section.get("least_damping", |value| least_damping(&text(value)?))?;
        if least.is_some() && (path.is_some() || !is_solved) {
            warnings.push(match path {
                Some(_) => "least_damping is ignored, because a saved wave model keeps its own".to_owned(),
                None => "least_damping is ignored without resistance = \"solved\"".to_owned(),
            });
        }
        let (key, place) = if let Some(path) = path {
            let source = || {
                load(&path).with_context(|| format!("{}: {}", section.place_of("wave_model"), path.display()))
            };
            ("wave_model", self.place_of(Key::File(path.clone()), || source().map(Source::File))?)
        } else if is_solved {
            let mut options = SolverOptions::default();
            options.least_damping = least.unwrap_or(options.least_damping);
            let key = Key::Solved(Box::new(shape), bits(&body, options.least_damping));
            ("resistance", self.place_of(key, || Ok(Source::Solver(body.clone(), options)))?)
        } else {
            return Ok(None);
        };
        ensure!(
            place < MOST_MODELS,
            "{}: a scene can have at most {MOST_MODELS} different wave models",
            section.place_of(key)
        );
        Ok(Some(Claim { place, body, key }))
    }

    fn place_of(&mut self, key: Key, source: impl FnOnce() -> Result<Source<D>>) -> Result<usize> {
        let place = *self.places.entry(key).or_insert(self.sources.len());
        if place == self.sources.len() {
            self.sources.push(source()?);
        }
        Ok(place)
    }

    /// Those that were read.
    pub fn files(&self) -> impl Iterator<Item = PathBuf> {
        self.places.keys().filter_map(|key| if let Key::File(path) = key { Some(path.clone()) } else { None })
    }

    pub fn solve(self, water: &Water) -> Models {
        let count = self.sources.iter().filter(|source| matches!(source, Source::Solver(..))).count();
        let progress = match count {
            0 => indicatif::ProgressBar::hidden(),
            1 => progress::spinner("solving"),
            _ => progress::bar("solving", count as u64),
        };
        let model = |source: Source<D>| {
            let found = match source {
                Source::File(model) => Ok(model),
                Source::Solver(body, options) => {
                    let model = Solver::new(&body, water, options).and_then(|solver| solver.wave_model());
                    progress.inc(1);
                    model
                }
            };
            match found {
                Ok(model) => (Some(model.clone()), poor_fit(&model)),
                Err(error) => {
                    (None, Some(format!("it cannot be solved, so it takes resistance = \"shape\": {error}")))
                }
            }
        };
        Models(self.sources.into_iter().map(model).collect())
    }
}

impl Models {
    /// The floater with the model that it claimed, if there is one.
    pub fn fit<D: Dimension>(
        &mut self,
        floater: Floater<D>,
        claim: &Claim<D>,
        section: &Section,
        fluid: Fluid,
        warnings: &mut Vec<String>,
    ) -> Result<Floater<D>> {
        let (model, warning) = &mut self.0[claim.place];
        warnings.extend(warning.take());
        let Some(model) = model else { return Ok(floater) };
        floater.with_wave_model(model, &claim.body, fluid).with_context(|| section.place_of(claim.key))
    }

    pub fn depth_warning(&self, water: &Water) -> Option<String> {
        (water.depth().is_finite() && self.0.iter().any(|found| found.0.is_some())).then(|| {
            format!("the solver is for deep water, so solved added mass, damping and diffraction ignore the depth of {} m", water.depth())
        })
    }
}

fn bits<D: Dimension>(body: &Body<D>, least_damping: f64) -> Vec<u64> {
    let inertia: [[f64; 3]; 3] = body.mass_properties().inertia.to_3d();
    let figures =
        [&[body.mass(), least_damping], body.center_of_gravity().as_ref(), inertia.as_flattened()].concat();
    figures.into_iter().map(f64::to_bits).collect()
}

fn load(path: &Path) -> Result<WaveModel> {
    let found = std::fs::metadata(path)
        .map_err(|error| anyhow!("it cannot be opened ({error}); `metacenter waves --save` writes one"))?;
    ensure!(
        found.is_file() && found.len() <= MOST_BYTES,
        "it is not a wave model; `metacenter waves --save` writes one"
    );
    Ok(WaveModel::from_bytes(&std::fs::read(path)?)?)
}
