//! The two spaces that shapes live in. Inside the library a planar value is a solid one with z = 0.

use glam::DVec3;
use std::fmt::Debug;

/// [`Planar`] or [`Solid`]: it picks the types of vectors and rotations.
pub trait Dimension: sealed::Sealed + Copy + Debug + Default + PartialEq + Send + Sync + 'static {
    /// A point or a direction.
    type Vector: Embed<[f64; 3]> + AsRef<[f64]> + Default;
    /// An anticlockwise angle in 2D, a quaternion `[x, y, z, w]` in 3D.
    type Rotation: Embed<[f64; 4]>;
    /// An angular velocity or a torque.
    type Angular: Embed<[f64; 3]> + Default;
    /// A moment of inertia in 2D, an inertia tensor in 3D.
    type Inertia: Embed<[[f64; 3]; 3]>;
    /// Whether this is 2D.
    const PLANAR: bool;
}

/// 2D: x is to the right, y is up, and a body is one metre thick by default.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Planar;

/// 3D.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Solid;

impl Dimension for Planar {
    type Vector = [f64; 2];
    type Rotation = f64;
    type Angular = f64;
    type Inertia = f64;
    const PLANAR: bool = true;
}

impl Dimension for Solid {
    type Vector = [f64; 3];
    type Rotation = [f64; 4];
    type Angular = [f64; 3];
    type Inertia = [[f64; 3]; 3];
    const PLANAR: bool = false;
}

/// Converts to and from the 3D form `T`, for code that serves both dimensions. The plane is z = 0.
pub trait Embed<T>: Copy + Debug + PartialEq + Send + Sync + 'static {
    /// The same value in 3D.
    fn to_3d(self) -> T;
    /// The part of a 3D value that this dimension has.
    fn from_3d(value: T) -> Self;
}

impl<T: Copy + Debug + PartialEq + Send + Sync + 'static> Embed<T> for T {
    fn to_3d(self) -> T {
        self
    }
    fn from_3d(value: T) -> Self {
        value
    }
}

impl Embed<[f64; 3]> for [f64; 2] {
    fn to_3d(self) -> [f64; 3] {
        [self[0], self[1], 0.0]
    }
    fn from_3d([x, y, _]: [f64; 3]) -> Self {
        [x, y]
    }
}

impl Embed<[f64; 3]> for f64 {
    fn to_3d(self) -> [f64; 3] {
        [0.0, 0.0, self]
    }
    fn from_3d(value: [f64; 3]) -> Self {
        value[2]
    }
}

impl Embed<[f64; 4]> for f64 {
    fn to_3d(self) -> [f64; 4] {
        let (sin, cos) = libm::sincos(0.5 * self);
        [0.0, 0.0, sin, cos]
    }
    fn from_3d([_, _, z, w]: [f64; 4]) -> Self {
        libm::atan2(2.0 * z * w, w * w - z * z)
    }
}

impl Embed<[[f64; 3]; 3]> for f64 {
    fn to_3d(self) -> [[f64; 3]; 3] {
        [[self, 0.0, 0.0], [0.0, self, 0.0], [0.0, 0.0, self]]
    }
    fn from_3d(value: [[f64; 3]; 3]) -> Self {
        value[2][2]
    }
}

pub(crate) fn lift(vector: impl Embed<[f64; 3]>) -> DVec3 {
    DVec3::from_array(vector.to_3d())
}

pub(crate) fn lower<V: Embed<[f64; 3]>>(vector: DVec3) -> V {
    V::from_3d(vector.to_array())
}

mod sealed {
    pub trait Sealed {}
    impl Sealed for super::Planar {}
    impl Sealed for super::Solid {}
}
