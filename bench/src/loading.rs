//! From a file, or a damaged mesh, to a shape that is ready to float.

use crate::hulls::path;
use crate::timing::{race, time};
use crate::{Measured, memory};
use anyhow::{Result, ensure};
use metacenter::{Axis, Shape};
use metacenter_io::{RepairOptions, TriangleMesh, read_mesh};
use std::f64::consts::{PI, TAU};
use std::hint::black_box;

const OTHERS: &str = "dave_cheetah.obj dtmb5415.stl duck.glb fuze.ply kenney_boat_large.obj kenney_canoe.glb rm3_float.stl \
    ship_light.gltf volturnus_semi.stl wamv_base.stl wigley.stl";

/// The search for hollows is part of being ready.
fn load(name: &str) -> Result<f64> {
    let (file, mut options) = (read_mesh(&path(name)?)?, RepairOptions::default());
    options.up = if name.starts_with("dave") { Axis::Z } else { file.up };
    Ok(file.mesh.to_shape_with(options)?.shape.enclosed_volume())
}

pub fn slowest_file() -> Result<Measured> {
    let quickest = |name: &str| {
        load(name).map(|_| (0..3).map(|_| time(|| _ = black_box(load(name)))).fold(f64::MAX, f64::min))
    };
    let ours = OTHERS
        .split_whitespace()
        .map(quickest)
        .try_fold(0.0, |most: f64, seconds| seconds.map(|seconds| most.max(seconds)))?;
    Ok(Measured { ours, baseline: quickest("3DBenchy.3mf")? })
}

/// A bowl of 2·`rings`² triangles with no deck and every seventh face flipped, and a keel through its bottom.
fn damaged(rings: u32) -> Result<TriangleMesh> {
    let point = |index: u32| {
        let (down, round) = (
            0.5 * PI * f64::from(index / rings) / f64::from(rings),
            TAU * f64::from(index % rings) / f64::from(rings),
        );
        [3.0 * down.sin() * round.sin(), -down.cos(), down.sin() * round.cos()]
    };
    let at = |ring: u32, side: u32| ring * rings + side % rings;
    let quad = |(i, j): (u32, u32)| {
        [[at(i, j), at(i, j + 1), at(i + 1, j + 1)], [at(i, j), at(i + 1, j + 1), at(i + 1, j)]]
    };
    let mut mesh = TriangleMesh {
        vertices: (0..rings * (rings + 1)).map(point).collect(),
        triangles: (0..rings * rings).flat_map(|cell| quad((cell / rings, cell % rings))).collect(),
    };
    mesh.triangles.iter_mut().step_by(7).for_each(|triangle| triangle.swap(0, 1));
    let (vertices, triangles) = Shape::cuboid([1.0, 1.0, 0.1])?.translated([1.0, -1.0, 0.0])?.to_mesh();
    mesh.triangles
        .extend(triangles.iter().map(|triangle| triangle.map(|index| index + mesh.vertices.len() as u32)));
    mesh.vertices.extend(vertices);
    let volume = mesh.to_shape()?.shape.volume();
    ensure!((TAU..TAU + 0.1).contains(&volume), "the bowl came back with a volume of {volume}");
    Ok(mesh)
}

pub fn repair_time() -> Result<Measured> {
    let (large, small) = (damaged(316)?, damaged(100)?);
    let measured = race(|| _ = black_box(large.to_shape()), || _ = black_box(small.to_shape()))?;
    Ok(Measured { baseline: 15.0 * measured.baseline, ..measured })
}

pub fn repair_memory() -> Result<Measured> {
    let [large, small] =
        [damaged(316)?, damaged(100)?].map(|mesh| memory::kept_and_peak(|| mesh.to_shape()).1);
    Ok(Measured { ours: large, baseline: 12.0 * small })
}
