//! Shapes.

use crate::pointer::{In, Out, growing};
use crate::status::{McStatus, c_string, status};
use anyhow::{Context, Result, bail};
use metacenter::{Embed, Shape};
use metacenter_io::notation::quantity::lookup;
use metacenter_io::notation::{AXES, AnyShape, ShapeRequest, Source};
use metacenter_io::{TriangleMesh, unite_planar, unite_solid};
use std::ffi::{CString, c_char};
use std::path::Path;

/// A solid, or an outline that is 1 m thick. Primitives are centred on the origin, with their axes along y.
pub struct McShape {
    pub(crate) shape: AnyShape,
    warnings: CString,
}

/// How a file or a mesh is read. It may be null.
#[repr(C)]
pub struct McMeshOptions {
    pub size: usize,
    /// Lets water into open hollows; completes a half hull; refuses any repair.
    pub flooded: bool,
    pub mirror: bool,
    pub strict: bool,
    /// "m", "cm", "mm", "in" or "ft". By default the file's own, or else "m".
    pub units: In<c_char>,
    /// "y" or "z". By default the format's own, and "y" for arrays.
    pub up: In<c_char>,
    /// Such as "-x". By default the longer level axis.
    pub forward: In<c_char>,
}

growing!(McMeshOptions);

impl McMeshOptions {
    fn request(&self, shape: String) -> Result<ShapeRequest> {
        let (units, up, forward) =
            (self.units.text("units")?, self.up.text("up")?, self.forward.text("forward")?);
        let Self { flooded, mirror, strict, .. } = *self;
        Ok(ShapeRequest { shape, units, scale: None, up, forward, flooded, mirror, strict })
    }
}

fn opened((shape, source): (AnyShape, Source)) -> McShape {
    McShape {
        shape,
        warnings: c_string(&[source.repairs, source.warnings, source.doubts].concat().join("\n")),
    }
}

fn made(out: Out<*mut McShape>, make: impl FnOnce() -> Result<AnyShape>) -> McStatus {
    status(|| out.create(|| Ok(McShape { shape: make()?, warnings: CString::default() })))
}

/// With these whole lengths.
#[unsafe(no_mangle)]
pub extern "C" fn mc_shape_cuboid(x: f64, y: f64, z: f64, out: Out<*mut McShape>) -> McStatus {
    made(out, || Ok(AnyShape::Solid(Shape::cuboid([x, y, z])?)))
}

#[unsafe(no_mangle)]
pub extern "C" fn mc_shape_sphere(radius: f64, out: Out<*mut McShape>) -> McStatus {
    made(out, || Ok(AnyShape::Solid(Shape::sphere(radius)?)))
}

/// `height` is that of the straight part.
#[unsafe(no_mangle)]
pub extern "C" fn mc_shape_capsule(radius: f64, height: f64, out: Out<*mut McShape>) -> McStatus {
    made(out, || Ok(AnyShape::Solid(Shape::capsule(radius, height)?)))
}

#[unsafe(no_mangle)]
pub extern "C" fn mc_shape_cylinder(radius: f64, height: f64, out: Out<*mut McShape>) -> McStatus {
    made(out, || Ok(AnyShape::Solid(Shape::cylinder(radius, height)?)))
}

#[unsafe(no_mangle)]
pub extern "C" fn mc_shape_cone(radius: f64, height: f64, out: Out<*mut McShape>) -> McStatus {
    made(out, || Ok(AnyShape::Solid(Shape::cone(radius, height)?)))
}

/// A capsule in 2D, or with no height a circle.
#[unsafe(no_mangle)]
pub extern "C" fn mc_shape_stadium(radius: f64, height: f64, out: Out<*mut McShape>) -> McStatus {
    made(out, || Ok(AnyShape::Planar(Shape::stadium(radius, height)?)))
}

/// In 2D, from x and y for each of `count` corners.
#[unsafe(no_mangle)]
pub extern "C" fn mc_shape_polygon(points: In<f64>, count: usize, out: Out<*mut McShape>) -> McStatus {
    made(out, || Ok(AnyShape::Planar(Shape::polygon(points.groups(count, "points")?)?)))
}

/// From x, y and z for each vertex, and three indices for each triangle. It is repaired if need be.
#[unsafe(no_mangle)]
pub extern "C" fn mc_shape_mesh(
    vertices: In<f64>,
    vertex_count: usize,
    triangles: In<u32>,
    triangle_count: usize,
    options: In<McMeshOptions>,
    out: Out<*mut McShape>,
) -> McStatus {
    status(|| {
        let vertices = vertices.groups(vertex_count, "vertices")?.to_vec();
        let mesh =
            TriangleMesh { vertices, triangles: triangles.groups(triangle_count, "triangles")?.to_vec() };
        out.create(|| options.options()?.request("the mesh".to_owned())?.repair(mesh).map(opened))
    })
}

/// From any file that the command reads. The path is UTF-8.
#[unsafe(no_mangle)]
pub extern "C" fn mc_shape_read(
    path: In<c_char>,
    options: In<McMeshOptions>,
    out: Out<*mut McShape>,
) -> McStatus {
    status(|| {
        let request = options.options()?.request(path.text("the path")?.context("the path is null")?)?;
        out.create(|| request.open(Path::new(""), &|_| ()).map(opened))
    })
}

/// Turned by the quaternion x, y, z, w, and then moved by x, y, z. Either may be null.
#[unsafe(no_mangle)]
pub extern "C" fn mc_shape_placed(
    shape: In<McShape>,
    rotation: In<f64>,
    offset: In<f64>,
    out: Out<*mut McShape>,
) -> McStatus {
    let (rotation, offset) =
        (*rotation.array().unwrap_or(&[0.0, 0.0, 0.0, 1.0]), *offset.array().unwrap_or(&[0.0; 3]));
    made(out, || {
        Ok(match &shape.need("the shape")?.shape {
            AnyShape::Solid(shape) => AnyShape::Solid(shape.rotated(rotation)?.translated(offset)?),
            AnyShape::Planar(shape) => {
                AnyShape::Planar(shape.rotated(Embed::from_3d(rotation))?.translated(Embed::from_3d(offset))?)
            }
        })
    })
}

/// Declares which of a solid's axes is up, and which is forward or null. It does not move.
#[unsafe(no_mangle)]
pub extern "C" fn mc_shape_with_axes(
    shape: In<McShape>,
    up: In<c_char>,
    forward: In<c_char>,
    out: Out<*mut McShape>,
) -> McStatus {
    let axis = |text: &In<c_char>| text.text("an axis")?.map(|name| lookup("axis", &name, AXES)).transpose();
    made(out, || match &shape.need("the shape")?.shape {
        AnyShape::Solid(shape) => {
            Ok(AnyShape::Solid(shape.with_axes(axis(&up)?.context("up is null")?, axis(&forward)?)?))
        }
        AnyShape::Planar(_) => bail!("a 2D shape always has y up"),
    })
}

/// Several shapes as one. Where they overlap they are united.
#[unsafe(no_mangle)]
pub extern "C" fn mc_shape_compound(
    shapes: In<In<McShape>>,
    count: usize,
    out: Out<*mut McShape>,
) -> McStatus {
    made(out, || {
        let (mut outlines, mut solids) = (Vec::new(), Vec::new());
        for part in shapes.slice(count, "shapes")? {
            match &part.need("one of the shapes")?.shape {
                AnyShape::Planar(shape) => outlines.push(shape.clone()),
                AnyShape::Solid(shape) => solids.push(shape.clone()),
            }
        }
        match (outlines.is_empty(), solids.is_empty()) {
            (true, _) => Ok(AnyShape::Solid(unite_solid(&solids)?.shape)),
            (_, true) => Ok(AnyShape::Planar(unite_planar(&outlines)?.shape)),
            _ => bail!("the shapes must all be 2D, or all 3D"),
        }
    })
}

/// What was repaired or is in doubt in a file or a mesh, a line each. It lasts as long as the shape.
#[unsafe(no_mangle)]
pub extern "C" fn mc_shape_warnings(shape: In<McShape>) -> *const c_char {
    shape.get().map_or(c"".as_ptr(), |shape| shape.warnings.as_ptr())
}

/// Each `free` takes null too. What was made from a shape does not need it any more.
#[unsafe(no_mangle)]
pub extern "C" fn mc_shape_free(shape: Out<McShape>) {
    shape.free();
}
