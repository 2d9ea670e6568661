//! Vessel files. Each fault is blamed on its line.

mod criteria;
mod doubts;
mod hull;
mod values;

pub use hull::Overrides;

use crate::arms::{HeelingLoads, Passengers};
use crate::compartment::Compartment;
use crate::criteria::CriteriaSet;
use crate::error::{Error, invalid};
use crate::vessel::{Condition, DamageCase, FreeSurface, Opening, Vessel};
use crate::weight::Weight;
use anyhow::{Context, Result, anyhow, ensure};
use metacenter::{Fluid, Shape};
use metacenter_io::notation::quantity::{self, lookup};
use metacenter_io::notation::section::{Section, length, list, number, parse, read_text, share, text};
use metacenter_io::notation::{SPACE_KEYS, ShapeRequest, space};
use std::collections::HashSet;
use std::path::Path;
use values::{mass, names, pair, point, words};

const KEYS: &str =
    "version name fluid free_surface criteria title hull weight compartment opening heeling condition damage";
const FREE_SURFACES: &[(&str, FreeSurface)] =
    &[("shift", FreeSurface::Shift), ("constant", FreeSurface::Constant)];
/// Of weights, openings, conditions or damage cases in one list.
const MOST_ITEMS: usize = 10_000;

impl Vessel {
    /// Reads a vessel file. The paths in it are relative to its folder.
    pub fn read(path: impl AsRef<Path>) -> Result<Self, Error> {
        Self::read_with(path.as_ref(), &Overrides::default())
    }

    #[doc(hidden)]
    pub fn read_with(path: &Path, overrides: &Overrides) -> Result<Self, Error> {
        let (text, folder) =
            (read_text(path, "vessel").map_err(invalid)?, path.parent().unwrap_or(Path::new("")));
        let mut vessel = parse(&text, |root| read(root, folder, overrides)).map_err(invalid)?;
        vessel.files.insert(0, path.to_owned());
        if vessel.name.is_empty() {
            vessel.name = path.file_stem().unwrap_or_default().to_string_lossy().into_owned();
        }
        Ok(vessel)
    }
}

/// The paths in the text are relative to the current folder.
impl std::str::FromStr for Vessel {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        parse(text, |root| read(root, Path::new(""), &Overrides::default())).map_err(invalid)
    }
}

fn read(root: Section, folder: &Path, overrides: &Overrides) -> Result<Vessel> {
    ensure!(!root.has("body"), "this is a scene, and not a vessel; run it with `metacenter simulate`");
    ensure!(!root.has("criterion"), "this is a criteria file, and not a vessel; give it to --criteria");
    let fluid = root.only(KEYS)?.get("fluid", |value| quantity::fluid(&text(value)?))?;
    let section = root.child("hull")?.context("it has no hull; add a [hull] with a `shape` or a `box`")?;
    let (hull, request, source) = hull::read(section, folder, overrides)?;
    let mut vessel = Vessel::new(hull, overrides.fluid.or(fluid).unwrap_or(Fluid::FRESH_WATER));
    (vessel.warnings, vessel.files) = ([&source.warnings[..], &source.doubts].concat(), source.files.clone());
    vessel.source = source;
    doubts::about_lines(&mut vessel, section);

    vessel.name = root.get("name", words)?.unwrap_or_default();
    if let Some(title) = root.child("title")? {
        vessel.title = title
            .keys()
            .into_iter()
            .map(|key| Ok((key.to_owned(), title.need(key, words)?)))
            .collect::<Result<_>>()?;
    }
    vessel.free_surface =
        root.get("free_surface", |value| lookup("method", &text(value)?, FREE_SURFACES))?.unwrap_or_default();
    vessel.weights = weights(root, &mut vessel)?;
    for section in items(root, "opening", "name at")? {
        let opening = Opening { name: section.need("name", words)?, at: section.need("at", point)? };
        doubts::about_point(&mut vessel, opening.at, || {
            format!("{}: the opening '{}'", section.line(), opening.name)
        });
        vessel.openings.push(opening);
    }
    vessel.heeling = root.child("heeling")?.map(heeling).transpose()?.unwrap_or_default();
    root.child("heeling")?.inspect(|&section| doubts::about_profile(&mut vessel, section));
    let open = |name: &String| CriteriaSet::open_in(folder, Path::new(name));
    vessel.criteria =
        root.get("criteria", |value| names(value)?.iter().map(open).collect())?.unwrap_or(vessel.criteria);
    vessel.files.extend(vessel.criteria.iter().filter_map(|set| set.file().map(Path::to_owned)));

    let mut vessel = compartments(root, vessel, &request, folder)?;
    vessel.conditions = conditions(root, &mut vessel)?;
    vessel.damage_cases = damage_cases(root, &vessel)?;
    Ok(vessel)
}

fn items<'a>(parent: Section<'a>, key: &str, keys: &str) -> Result<Vec<Section<'a>>> {
    let sections = parent.children(key)?;
    ensure!(
        sections.len() <= MOST_ITEMS,
        "{}: {} of these is over the limit of {MOST_ITEMS}",
        parent.place_of(key),
        sections.len()
    );
    sections.into_iter().map(|section| section.only(keys)).collect()
}

fn weights(parent: Section, vessel: &mut Vessel) -> Result<Vec<Weight>> {
    let weight = |section: Section| {
        let (name, mass) = (section.need("name", words)?, section.need("mass", mass)?);
        let weight = Weight {
            name,
            mass,
            center_of_gravity: section.need("cog", point)?,
            span: section.get("span", pair)?,
        };
        weight.check(vessel.hull()).with_context(|| section.place_of("cog"))?;
        doubts::about_point(vessel, weight.center_of_gravity, || {
            format!("{}: the weight '{}'", section.line(), weight.name)
        });
        doubts::about_stations(vessel, weight.span, || section.place_of("span"));
        Ok(weight)
    };
    items(parent, "weight", "name mass cog span")?.into_iter().map(weight).collect()
}

fn heeling(section: Section) -> Result<HeelingLoads> {
    let section = section.only("wind_profile wind_pressure passengers speed")?;
    let passengers = |people: Section| -> Result<_> {
        Ok(Passengers {
            mass: people.only("mass shift")?.need("mass", mass)?,
            shift: people.need("shift", length)?,
        })
    };
    let loads = HeelingLoads {
        wind_profile: section.get("wind_profile", |value| Ok(Shape::polygon(&list(value, pair)?)?))?,
        wind_pressure: section.get("wind_pressure", number)?.unwrap_or(HeelingLoads::default().wind_pressure),
        passengers: section.child("passengers")?.map(passengers).transpose()?,
        speed: section.get("speed", number)?,
    };
    loads.check().with_context(|| section.line())?;
    Ok(loads)
}

fn compartments(root: Section, mut vessel: Vessel, hull: &ShapeRequest, folder: &Path) -> Result<Vessel> {
    let (sections, mut all) =
        (items(root, "compartment", &format!("name {SPACE_KEYS} density permeability"))?, Vec::new());
    for section in &sections {
        let (name, (shape, source)) =
            (section.need("name", words)?, space(section, hull, vessel.hull().shape().up(), folder)?);
        vessel
            .warnings
            .extend(source.warnings.iter().chain(&source.doubts).map(|warning| format!("{name}: {warning}")));
        vessel.files.extend(source.files);
        let density = section.get("density", |value| Ok(quantity::fluid(&text(value)?)?.density()))?;
        let (density, permeability) =
            (density.unwrap_or(vessel.fluid.density()), section.get("permeability", share)?);
        let compartment = || {
            anyhow::Ok(Compartment::new(&name, hull::solid(shape)?, density, permeability.unwrap_or(1.0))?)
        };
        all.push(compartment().with_context(|| section.line())?);
    }
    vessel.fit(&all).map_err(|(place, error)| anyhow!(error).context(sections[place].line()))
}

/// A file with none has one, with only the vessel's own weights aboard.
fn conditions(root: Section, vessel: &mut Vessel) -> Result<Vec<Condition>> {
    let (mut conditions, mut taken) = (Vec::new(), HashSet::new());
    for section in items(root, "condition", "name fill weight")? {
        let (name, mut fills) = (section.need("name", words)?, Vec::new());
        ensure!(
            taken.insert(name.clone()),
            "{}: two conditions are named '{name}'; give each its own name",
            section.line()
        );
        if let Some(table) = section.child("fill")? {
            for key in table.keys() {
                let fill =
                    table.need(key, |value| Ok(vessel.compartment(key)?.liquid(share(value)?)?.fill()))?;
                fills.push((key.to_owned(), fill));
            }
        }
        conditions.push(Condition { name, weights: weights(section, vessel)?, fills });
    }
    if conditions.is_empty() {
        conditions.push(Condition { name: "lightship".into(), ..Condition::default() });
    }
    Ok(conditions)
}

fn damage_cases(root: Section, vessel: &Vessel) -> Result<Vec<DamageCase>> {
    let mut taken: HashSet<String> =
        vessel.compartments().iter().map(|known| known.name().to_owned()).collect();
    let case = |section: Section| {
        let name = section.need("name", words)?;
        ensure!(
            taken.insert(name.clone()),
            "{}: a compartment or a damage case is named '{name}' already; choose another name",
            section.line()
        );
        let compartments = section.need("compartments", |value| {
            let named = names(value)?;
            ensure!(!named.is_empty(), "name at least one compartment");
            named.iter().try_for_each(|name| vessel.compartment(name).map(drop))?;
            Ok(named)
        })?;
        Ok(DamageCase { name, compartments })
    };
    items(root, "damage", "name compartments")?.into_iter().map(case).collect()
}
