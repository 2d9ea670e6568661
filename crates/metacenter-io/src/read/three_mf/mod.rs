//! 3MF. Not through threemf, which drops the part names and `p:path` that slicers' files depend on.

mod cut;
mod model;
mod namespaces;
mod package;
mod slicer;
mod tag;

use std::collections::HashMap;

use glam::{DAffine3, DVec3};
use metacenter::Axis;

use super::{
    MeshFile, ReadError, Result,
    error::quote,
    limits,
    scene::{self, Part},
    text,
};
use model::{BUILD, Models, Reference};
use package::Package;
use slicer::{Role, Settings};

/// The parts to subtract, each with its transform, by the index of the part that they cut.
type Negatives = HashMap<usize, Vec<(usize, DAffine3)>>;

pub fn read(bytes: &[u8]) -> Result<MeshFile> {
    let mut package = Package::open(bytes)?;
    let mut models = Models::new(&package.root_model()?);
    while let Some(path) = models.paths.get(models.units.len()).cloned() {
        models.read_next(&path, &text::decode(&package.unpack(&path)?)?)?;
    }
    let (mut settings, mut negatives) = (Settings::read(&mut package)?, Negatives::new());
    split_volumes(&mut models, &mut settings, &mut negatives)?;
    link(&mut models, &mut settings, &mut negatives)?;
    let mut warnings = settings.warnings();
    // Each cut is made once, in its object's own frame, however often the object is placed.
    let mut subtracted = 0;
    for part in models.placed(BUILD)? {
        let Some(children) = negatives.remove(&part) else { continue };
        let mut cutters = Vec::new();
        for child in children {
            models
                .parts
                .push(Part { children: vec![child], ..Part::new(models.parts[child.0].place.clone()) });
            models.placed(models.parts.len() - 1)?;
            let cutter = scene::flatten(&models.parts, models.parts.len() - 1)?.mesh;
            subtracted = limits::TRIANGLES.check(subtracted + cutter.triangles.len())?;
            cutters.push(cutter);
        }
        let material = scene::flatten(&models.parts, part)?;
        models.parts[part] = cut::subtracted(material, &cutters, &mut warnings)?;
    }
    let mesh = scene::flatten(&models.parts, BUILD)?.mesh;
    if mesh.triangles.is_empty() && models.parts.iter().any(|part| !part.mesh.triangles.is_empty()) {
        return Err(ReadError::AllLeftOut {
            marked: "not built, not printable, or only an aid to the slicer",
        });
    }
    Ok(MeshFile::new(mesh, Some(models.units[0]), Axis::Z, warnings))
}

/// Takes the runs of triangles that are not material out of their objects' meshes.
fn split_volumes(models: &mut Models, settings: &mut Settings, negatives: &mut Negatives) -> Result<()> {
    for (id, volumes) in std::mem::take(&mut settings.volumes) {
        let Some(&part) = models.objects.get(&(0, id)) else { continue };
        for mesh in slicer::split(&mut models.parts[part], volumes)? {
            negatives.entry(part).or_default().push((models.parts.len(), DAffine3::IDENTITY));
            models.parts.push(Part { mesh, ..Part::new(models.parts[part].place.clone()) });
        }
    }
    Ok(())
}

/// Makes each build item and component a child of what holds it, or a negative, or leaves it out.
fn link(models: &mut Models, settings: &mut Settings, negatives: &mut Negatives) -> Result<()> {
    for Reference { holder, model, id, transform } in std::mem::take(&mut models.references) {
        let place = &models.parts[holder.part].place;
        let missing =
            || place.clone().malformed(format!("{} has no object {id}", quote(&models.paths[model])));
        let child = *models.objects.get(&(model, id)).ok_or_else(missing)?;
        let scale = DAffine3::from_scale(DVec3::splat(models.units[model] / models.units[holder.model]));
        let declared =
            holder.id.filter(|_| holder.model == 0).and_then(|object| settings.next_role(object, id));
        match declared.unwrap_or(if models.aids.contains(&child) { Role::Aid } else { Role::Material }) {
            Role::Material => models.parts[holder.part].children.push((child, transform * scale)),
            Role::Negative => negatives.entry(holder.part).or_default().push((child, transform * scale)),
            Role::Aid => {}
        }
    }
    Ok(())
}
