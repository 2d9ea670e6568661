//! Errors, results and small values, on their way between Rust and Python.

use anyhow::{Context, bail};
use metacenter::{Dimension, Embed, Fluid, Trim};
use metacenter_io::notation::quantity::{self, lookup};
use pyo3::exceptions::{PyTypeError, PyValueError};
use pyo3::prelude::*;
use serde_json::Value;
use std::any::Any;

/// A `ValueError` with our message, unless it is one of Python's own.
pub struct Error(PyErr);

pub type Result<T> = std::result::Result<T, Error>;

impl<E: Into<anyhow::Error>> From<E> for Error {
    fn from(error: E) -> Self {
        let ours = |error| PyValueError::new_err(with_keywords(&format!("{error:#}")));
        Self(error.into().downcast().unwrap_or_else(ours))
    }
}

impl From<Error> for PyErr {
    fn from(error: Error) -> Self {
        error.0
    }
}

/// Messages are shared with the command, whose flags are keyword arguments here.
pub fn with_keywords(message: &str) -> String {
    let keyword =
        |word: &str| match word.strip_prefix("--").filter(|flag| flag.starts_with(char::is_lowercase)) {
            Some(flag) => {
                let end =
                    flag.find(|letter: char| !letter.is_lowercase() && letter != '-').unwrap_or(flag.len());
                let name = if &flag[..end] == "cog" { "center_of_gravity" } else { &flag[..end] };
                format!("`{}`{}", name.replace('-', "_"), &flag[end..])
            }
            None => word.to_owned(),
        };
    message.split(' ').map(keyword).collect::<Vec<_>>().join(" ")
}

pub fn all_with_keywords<'a>(messages: impl IntoIterator<Item = &'a String>) -> Vec<String> {
    messages.into_iter().map(|message| with_keywords(message)).collect()
}

/// Dictionaries, lists and numbers, which can be made without the GIL.
pub struct Data(pub Value);

impl<'py> IntoPyObject<'py> for Data {
    type Target = PyAny;
    type Output = Bound<'py, PyAny>;
    type Error = PyErr;

    fn into_pyobject(self, py: Python<'py>) -> PyResult<Self::Output> {
        Ok(pythonize::pythonize(py, &self.0)?)
    }
}

/// An object with these fields of a value under their own names, and then any others.
macro_rules! fields {
    ($value:expr => $($field:ident),* $(; $($key:literal: $other:expr),* $(,)?)?) => {
        serde_json::json!({ $(stringify!($field): $value.$field,)* $($($key: $other,)*)? })
    };
}
pub(crate) use fields;

/// Python has one class for both dimensions.
#[derive(Clone)]
pub enum Either<P, S> {
    Planar(P),
    Solid(S),
}

/// Runs the same code on whichever is there. After `map`, its result keeps the dimension.
macro_rules! either {
    (map $value:expr, $inner:pat => $code:expr) => {
        match $value {
            Either::Planar($inner) => Either::Planar($code),
            Either::Solid($inner) => Either::Solid($code),
        }
    };
    ($value:expr, $inner:pat => $code:expr) => {
        match $value {
            Either::Planar($inner) => $code,
            Either::Solid($inner) => $code,
        }
    };
}
pub(crate) use either;

impl<P: Any, S: Any> Either<P, S> {
    /// The one that the caller's dimension needs.
    pub fn get<T: Any>(&self) -> anyhow::Result<&T> {
        let (inner, found, wanted): (&dyn Any, _, _) = match self {
            Self::Planar(inner) => (inner, 2, 3),
            Self::Solid(inner) => (inner, 3, 2),
        };
        inner
            .downcast_ref()
            .with_context(|| format!("this needs a {wanted}D shape, but the shape is {found}D"))
    }

    pub fn with_dimensions(
        count: u8,
        planar: impl FnOnce() -> P,
        solid: impl FnOnce() -> S,
    ) -> anyhow::Result<Self> {
        match count {
            2 => Ok(Self::Planar(planar())),
            3 => Ok(Self::Solid(solid())),
            _ => bail!("dimension must be 2 or 3, but it is {count}"),
        }
    }
}

/// One number, or several.
#[derive(Clone)]
pub enum Numbers {
    Many(Vec<f64>),
    One(f64),
}

impl FromPyObject<'_, '_> for Numbers {
    type Error = PyErr;

    fn extract(value: Borrowed<'_, '_, PyAny>) -> PyResult<Self> {
        let found = value.extract().map(Self::Many).or_else(|_| value.extract().map(Self::One));
        found.map_err(|_| PyTypeError::new_err(format!("it must be numbers, and not {value:?}")))
    }
}

impl Numbers {
    fn all(&self) -> &[f64] {
        match self {
            Self::Many(all) => all,
            Self::One(one) => std::slice::from_ref(one),
        }
    }

    pub fn vector<D: Dimension>(&self, name: &'static str) -> anyhow::Result<D::Vector> {
        quantity::vector::<D>(self.all()).context(name)
    }

    /// For a type that takes both dimensions.
    pub fn in_space(&self, name: &'static str) -> anyhow::Result<[f64; 3]> {
        match *self.all() {
            [x, y] => Ok([x, y, 0.0]),
            [x, y, z] => Ok([x, y, z]),
            _ => bail!("{name}: this takes three numbers, or two in 2D"),
        }
    }

    pub fn angular<D: Dimension>(&self, name: &'static str) -> anyhow::Result<D::Angular> {
        match (D::PLANAR, self.all()) {
            (true, &[z]) => Ok(Embed::from_3d([0.0, 0.0, z])),
            (false, &[x, y, z]) => Ok(Embed::from_3d([x, y, z])),
            _ => bail!("{name}: this takes three numbers in 3D, and one in 2D"),
        }
    }

    pub fn rotation<D: Dimension>(&self) -> anyhow::Result<D::Rotation> {
        match (D::PLANAR, self.all()) {
            (true, &[angle]) => Ok(Embed::from_3d(angle.to_3d())),
            (false, &[x, y, z, w]) => Ok(Embed::from_3d([x, y, z, w])),
            _ => bail!("rotation: this takes a quaternion x, y, z, w in 3D, and an angle in 2D"),
        }
    }
}

/// In kg/m³, or by name.
#[derive(Clone)]
pub enum Density {
    Named(String),
    Given(f64),
}

impl FromPyObject<'_, '_> for Density {
    type Error = PyErr;

    fn extract(value: Borrowed<'_, '_, PyAny>) -> PyResult<Self> {
        let found = value.extract().map(Self::Named).or_else(|_| value.extract().map(Self::Given));
        found.map_err(|_| {
            PyTypeError::new_err(format!("a fluid or a density is a name or a number, and not {value:?}"))
        })
    }
}

impl Density {
    pub fn of_material(&self) -> anyhow::Result<f64> {
        match self {
            Self::Named(name) => quantity::density(name),
            Self::Given(density) => Ok(*density),
        }
    }

    pub fn fluid(&self) -> anyhow::Result<Fluid> {
        match self {
            Self::Named(name) => quantity::fluid(name),
            Self::Given(density) => Ok(Fluid::new(*density)?),
        }
    }
}

pub fn trim(name: &str) -> anyhow::Result<Trim> {
    lookup("trim", name, &[("free", Trim::Free), ("fixed", Trim::Fixed)])
}

/// The name of a variant, as Python writes it.
pub fn variant(value: impl std::fmt::Debug) -> String {
    format!("{value:?}").to_lowercase()
}
