//! Shapes, and their hydrostatics.

use crate::command::{Answered, answer};
use crate::convert::{Data, Density, Either, Numbers, Result, all_with_keywords, either, fields};
use crate::floater::mass_data;
use crate::threads::{at_length, briefly};
use anyhow::anyhow;
use metacenter::{Axis, Dimension, HydrostaticTable, Planar, Solid, TableRow, planar, solid};
use metacenter_cli::embedded;
use metacenter_io::notation::quantity::lookup;
use metacenter_io::notation::{AXES, AnyShape, ShapeRequest, Source};
use metacenter_io::{Repaired, TriangleMesh, unite_planar, unite_solid};
use numpy::{IntoPyArray, PyArray1, PyReadonlyArray1};
use pyo3::prelude::*;
use serde_json::{Value, json};
use std::ffi::OsString;
use std::path::Path;
use std::sync::Arc;

type Inner = Either<planar::Shape, solid::Shape>;
type Points = Vec<[f64; 3]>;
type FlatMesh<'py> = (Bound<'py, PyArray1<f64>>, Bound<'py, PyArray1<u32>>);

#[pyclass(frozen, from_py_object, module = "metacenter._native")]
#[derive(Clone)]
pub struct Shape {
    pub inner: Inner,
    pub source: Arc<Source>,
}

/// How a file or a mesh is to be read.
#[derive(FromPyObject)]
struct Reading {
    name: String,
    units: Option<String>,
    scale: Option<String>,
    up: Option<String>,
    forward: Option<String>,
    flooded: bool,
    mirror: bool,
    strict: bool,
}

impl From<Reading> for ShapeRequest {
    fn from(Reading { name, units, scale, up, forward, flooded, mirror, strict }: Reading) -> Self {
        Self { shape: name, units, scale, up, forward, flooded, mirror, strict }
    }
}

fn mesh_of(vertices: PyReadonlyArray1<f64>, triangles: PyReadonlyArray1<u32>) -> Result<TriangleMesh> {
    Ok(TriangleMesh {
        vertices: vertices.as_slice()?.as_chunks().0.to_vec(),
        triangles: triangles.as_slice()?.as_chunks().0.to_vec(),
    })
}

fn axis_name(axis: Axis) -> Option<&'static str> {
    AXES.iter().find(|entry| entry.1 == axis).map(|entry| entry.0)
}

fn named(name: &str) -> Source {
    Source { name: name.to_owned(), meters_per_unit: 1.0, scale: [1.0; 3].into(), ..Source::default() }
}

impl Shape {
    pub fn new(inner: Inner, source: Source) -> Self {
        Self { inner, source: Arc::new(source) }
    }

    fn opened((shape, source): (AnyShape, Source)) -> Self {
        match shape {
            AnyShape::Planar(shape) => Self::new(Either::Planar(shape), source),
            AnyShape::Solid(shape) => Self::new(Either::Solid(shape), source),
        }
    }

    pub fn for_command(&self) -> (AnyShape, Source) {
        let shape = match self.inner.clone() {
            Either::Planar(shape) => AnyShape::Planar(shape),
            Either::Solid(shape) => AnyShape::Solid(shape),
        };
        (shape, Source::clone(&self.source))
    }

    /// In the same place, so that what repair found still holds.
    fn marked(&self, inner: Inner) -> Self {
        Self { inner, source: self.source.clone() }
    }

    fn moved(&self, inner: Inner) -> Self {
        Self::new(inner, Source { repairs: self.source.repairs.clone(), ..named(&self.source.name) })
    }

    fn solid(&self) -> anyhow::Result<&solid::Shape> {
        self.inner.get()
    }
}

#[pymethods]
impl Shape {
    #[staticmethod]
    fn primitive(kind: &str, sizes: Vec<f64>) -> Result<Self> {
        let inner = match (kind, &sizes[..]) {
            ("cuboid", &[x, y, z]) => Either::Solid(solid::Shape::cuboid([x, y, z])?),
            ("sphere", &[radius]) => Either::Solid(solid::Shape::sphere(radius)?),
            ("cylinder", &[radius, height]) => Either::Solid(solid::Shape::cylinder(radius, height)?),
            ("capsule", &[radius, height]) => Either::Solid(solid::Shape::capsule(radius, height)?),
            ("cone", &[radius, height]) => Either::Solid(solid::Shape::cone(radius, height)?),
            ("rectangle", &[x, y]) => Either::Planar(planar::Shape::rectangle([x, y])?),
            ("circle", &[radius]) => Either::Planar(planar::Shape::circle(radius)?),
            ("stadium", &[radius, height]) => Either::Planar(planar::Shape::stadium(radius, height)?),
            _ => Err(anyhow!("a {kind} takes one size for each of its axes, but has {}", sizes.len()))?,
        };
        Ok(Self::new(inner, named(kind)))
    }

    #[staticmethod]
    fn polygon(outline: Vec<[f64; 2]>, holes: Vec<Vec<[f64; 2]>>) -> Result<Self> {
        Ok(Self::new(Either::Planar(planar::Shape::polygon_with_holes(&outline, &holes)?), named("polygon")))
    }

    #[staticmethod]
    fn read(py: Python, reading: Reading) -> Result<Self> {
        at_length(py, move |_| ShapeRequest::from(reading).open(Path::new(""), &|_| ())).map(Self::opened)
    }

    #[staticmethod]
    fn mesh(
        py: Python,
        vertices: PyReadonlyArray1<f64>,
        triangles: PyReadonlyArray1<u32>,
        reading: Reading,
    ) -> Result<Self> {
        let mesh = mesh_of(vertices, triangles)?;
        at_length(py, move |_| ShapeRequest::from(reading).repair(mesh)).map(Self::opened)
    }

    /// From what `to_mesh` and `history` gave, with no second repair.
    #[staticmethod]
    fn restore(
        py: Python,
        vertices: PyReadonlyArray1<f64>,
        triangles: PyReadonlyArray1<u32>,
        history: (String, Vec<String>, Vec<Points>, Points),
    ) -> Result<Self> {
        let (mesh, (name, repairs, rims, patched)) = (mesh_of(vertices, triangles)?, history);
        at_length(py, move |_| {
            let closed = solid::Shape::mesh(&mesh.vertices, &mesh.triangles)?;
            let shape = rims.iter().try_fold(closed, |shape, rim| shape.with_rim(rim))?;
            Ok(Self::new(Either::Solid(shape), Source { repairs, rims, patched, ..named(&name) }))
        })
    }

    fn history(&self) -> (&str, Vec<String>, Vec<Points>, Points) {
        let Source { name, repairs, rims, patched, .. } = &*self.source;
        (name, repairs.clone(), rims.clone(), patched.clone())
    }

    #[staticmethod]
    fn compound(py: Python, parts: Vec<Self>) -> Result<Self> {
        fn all<D: Dimension>(parts: &[Shape]) -> anyhow::Result<Vec<metacenter::Shape<D>>> {
            parts.iter().map(|part| part.inner.get().cloned()).collect()
        }
        at_length(py, move |_| {
            let united: Either<Repaired<Planar>, Repaired> = match parts.first().map(|part| &part.inner) {
                Some(Either::Planar(_)) => Either::Planar(unite_planar(&all(&parts)?)?),
                _ => Either::Solid(unite_solid(&all(&parts)?)?),
            };
            let repairs =
                either!(&united, united => united.repairs.iter().map(ToString::to_string).collect());
            Ok(Self::new(
                either!(map united, united => united.shape),
                Source { repairs, ..named("compound") },
            ))
        })
    }

    fn scaled(&self, py: Python, factors: Numbers) -> Result<Self> {
        briefly(py, || {
            Ok(self.moved(match &self.inner {
                Either::Planar(shape) => Either::Planar(shape.scaled(factors.vector::<Planar>("factors")?)?),
                Either::Solid(shape) => Either::Solid(shape.scaled(factors.vector::<Solid>("factors")?)?),
            }))
        })
    }

    fn rotated(&self, py: Python, rotation: Numbers) -> Result<Self> {
        briefly(py, || {
            Ok(self.moved(match &self.inner {
                Either::Planar(shape) => Either::Planar(shape.rotated(rotation.rotation::<Planar>()?)?),
                Either::Solid(shape) => Either::Solid(shape.rotated(rotation.rotation::<Solid>()?)?),
            }))
        })
    }

    fn translated(&self, py: Python, offset: Numbers) -> Result<Self> {
        briefly(py, || {
            Ok(self.moved(match &self.inner {
                Either::Planar(shape) => {
                    Either::Planar(shape.translated(offset.vector::<Planar>("offset")?)?)
                }
                Either::Solid(shape) => Either::Solid(shape.translated(offset.vector::<Solid>("offset")?)?),
            }))
        })
    }

    fn flooded(&self) -> Self {
        self.marked(either!(map &self.inner, shape => shape.flooded()))
    }

    fn with_axes(&self, up: &str, forward: Option<&str>) -> Result<Self> {
        let axis = |name: &str| lookup("axis", name.trim_start_matches('+'), AXES);
        Ok(self.marked(Either::Solid(self.solid()?.with_axes(axis(up)?, forward.map(axis).transpose()?)?)))
    }

    fn with_thickness(&self, thickness: f64) -> Result<Self> {
        Ok(self.marked(Either::Planar(self.inner.get::<planar::Shape>()?.with_thickness(thickness)?)))
    }

    fn describe(&self) -> Data {
        let source = &self.source;
        Data(either!(&self.inner, shape => fields!(source => name, repairs;
            "dimension": shape.centroid().len(),
            "volume": shape.volume(),
            "surface_area": shape.surface_area(),
            "centroid": shape.centroid(),
            "bounds": shape.bounds(),
            "triangle_count": shape.triangle_count(),
            "up": axis_name(shape.up()),
            "forward": axis_name(shape.forward()),
            "is_from_file": !source.files.is_empty(),
            "warnings": all_with_keywords(source.warnings.iter().chain(&source.doubts)),
        )))
    }

    fn enclosed_volume(&self, py: Python) -> Result<f64> {
        briefly(py, || Ok(either!(&self.inner, shape => shape.enclosed_volume())))
    }

    fn hollows(&self, py: Python) -> Result<Data> {
        briefly(py, || {
            Ok(Data(either!(&self.inner, shape => {
                shape.hollows().iter().map(|it| fields!(it => volume, center; "sealed": it.rim.is_empty())).collect()
            })))
        })
    }

    fn mass_properties(&self, density: Density) -> Result<Data> {
        Ok(Data(either!(&self.inner, shape => mass_data!(shape.mass_properties(density.of_material()?)?))))
    }

    fn to_mesh<'py>(&self, py: Python<'py>) -> Result<FlatMesh<'py>> {
        let (vertices, triangles) = self.solid()?.to_mesh();
        Ok((vertices.into_flattened().into_pyarray(py), triangles.into_flattened().into_pyarray(py)))
    }

    fn to_rings(&self) -> Result<Vec<Vec<[f64; 2]>>> {
        Ok(self.inner.get::<planar::Shape>()?.to_rings())
    }

    fn hydrostatics(&self, py: Python, request: TableRequest) -> Result<(Data, Vec<String>)> {
        let Self { inner, source } = self.clone();
        at_length(py, move |stop| {
            either!(&inner, shape => {
                let table = request.table(shape)?;
                let row = |&waterline: &f64| table.row(waterline, request.heel, request.trim);
                let rows = stop.in_pieces(&request.waterlines, |some| some.iter().map(row).collect())?;
                let cautions = embedded::table_cautions(shape, &source, request.baseline, &rows)?;
                let rows = rows.iter().zip(&request.waterlines).map(|(row, &height)| request.row(height, row));
                Ok((Data(rows.collect::<anyhow::Result<_>>()?), all_with_keywords(&cautions)))
            })
        })
    }

    fn command(&self, py: Python, words: Vec<OsString>) -> Result<Answered> {
        answer(py, words, Some(self.for_command()))
    }
}

#[derive(FromPyObject)]
#[pyo3(from_item_all)]
struct TableRequest {
    waterlines: Vec<f64>,
    heel: f64,
    trim: f64,
    fluid: Density,
    center_of_gravity: Option<Numbers>,
    baseline: Option<f64>,
}

impl TableRequest {
    fn center<D: Dimension>(&self) -> anyhow::Result<Option<D::Vector>> {
        self.center_of_gravity.as_ref().map(|point| point.vector::<D>("center_of_gravity")).transpose()
    }

    fn table<D: Dimension>(&self, shape: &metacenter::Shape<D>) -> anyhow::Result<HydrostaticTable<D>> {
        let table = HydrostaticTable::new(shape.clone(), self.fluid.fluid()?);
        let table = self.baseline.into_iter().try_fold(table, HydrostaticTable::with_baseline)?;
        Ok(self.center::<D>()?.into_iter().try_fold(table, HydrostaticTable::with_center_of_gravity)?)
    }

    fn row<D: Dimension>(&self, waterline: f64, row: &TableRow<D>) -> anyhow::Result<Value> {
        let (cut, wet, center) = (&row.hydrostatics, &row.hydrostatics.immersion, self.center::<D>()?);
        // A point that does not exist still has its columns.
        let point = |point: Option<D::Vector>| -> Value {
            (0..if D::PLANAR { 2 } else { 3 }).map(|axis| json!(point.map(|at| at.as_ref()[axis]))).collect()
        };
        Ok(json!({
            "waterline": waterline,
            "draft": row.draft,
            "draft_amidships": row.draft_amidships,
            "volume": wet.volume,
            "displacement": row.displacement,
            "center_of_buoyancy": point(wet.center_of_buoyancy),
            "wetted_area": wet.wetted_area,
            "waterplane_area": wet.waterplane_area,
            "center_of_flotation": point(wet.center_of_flotation),
            "bm_transverse": cut.bm_transverse,
            "bm_longitudinal": cut.bm_longitudinal,
            "gm_transverse": center.and_then(|center| cut.gm_transverse(center)),
            "gm_longitudinal": center.and_then(|center| cut.gm_longitudinal(center)),
            "kb": row.kb,
            "km": row.km,
            "mass_per_centimeter": row.mass_per_centimeter,
            "moment_to_trim": row.moment_to_trim,
            "waterline_length": row.form.map(|form| form.length),
            "waterline_beam": row.form.map(|form| form.beam),
            "block_coefficient": row.form.map(|form| form.block),
            "prismatic_coefficient": row.form.and_then(|form| form.prismatic),
            "midship_coefficient": row.form.map(|form| form.midship),
            "waterplane_coefficient": row.form.map(|form| form.waterplane),
            "swamped": cut.swamped,
        }))
    }
}
