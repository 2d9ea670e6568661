//! Planar and solid shapes. They answer one question: what lies below this plane?

pub(crate) mod axes;
pub(crate) mod bounds;
pub(crate) mod bulk;
pub(crate) mod cut;
pub(crate) mod drawing;
pub(crate) mod form;
pub(crate) mod geometry;
pub(crate) mod hollow;
mod immersion;
pub(crate) mod liquid;
mod mass;
pub(crate) mod part;
pub(crate) mod planar;
mod plane;
pub(crate) mod ray;
mod saved;
mod segment;
pub(crate) mod solid;

pub use axes::Axis;
pub use hollow::Hollow;
pub use immersion::Immersion;
pub use liquid::Liquid;
pub use mass::MassProperties;
pub use plane::Plane;

use crate::dimension::{Dimension, Embed, lift, lower};
use crate::error::{Error, finite_vector, length, require};
use axes::Axes;
use bounds::Bounds;
use form::Form;
use form::round::{Profile, Round};
use geometry::Geometry;
use glam::{DMat3, DQuat, DVec3};
use part::{Frame, Part};
use std::any::Any;
use std::marker::PhantomData;
use std::sync::{Arc, OnceLock};

const MAX_PARTS: usize = 10_000;

/// Something that can float. It is immutable, and a clone shares its data.
///
/// ```
/// use metacenter::Shape;
///
/// let hull = Shape::cuboid([4.0, 1.0, 0.5])?;
/// let catamaran = Shape::compound(&[hull.translated([0.0, 0.0, 1.0])?, hull.translated([0.0, 0.0, -1.0])?])?;
/// assert_eq!(catamaran.hydrostatics(0.0, 0.0, 0.0)?.immersion.volume, 2.0);
/// # Ok::<(), metacenter::Error>(())
/// ```
#[derive(Clone)]
pub struct Shape<D: Dimension> {
    data: Arc<ShapeData>,
    dimension: PhantomData<D>,
}

/// The kinds of shape that physics engines know by name.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[doc(hidden)]
#[non_exhaustive]
pub enum Primitive {
    /// A box.
    Cuboid,
    /// Along y. A sphere or a circle is one with no straight part.
    Capsule,
    /// Along y.
    Cylinder,
    /// With its apex toward +y.
    Cone,
}

struct ShapeData {
    /// The middle of the bounds. All geometry is kept relative to it, so distance costs no digits.
    origin: DVec3,
    material: Arc<Geometry>,
    /// Whatever the layers above work out from the shape and want to keep with it.
    derived: OnceLock<Arc<dyn Any + Send + Sync>>,
    marks: Marks,
    /// Found on first use.
    hollows: OnceLock<Arc<hollow::Hollows>>,
}

/// What has been declared about a shape, beyond its geometry.
#[derive(Clone)]
struct Marks {
    up: Axis,
    /// `None` follows the longer side.
    forward: Option<Axis>,
    flooded: bool,
    /// The edges of patched decks, about the origin.
    rims: Vec<Vec<DVec3>>,
}

impl<D: Dimension> Shape<D> {
    fn of_form(form: Form) -> Result<Self, Error> {
        Self::of_parts(vec![Part::new(form)], DVec3::ZERO)
    }

    /// `parts` are given relative to `near`.
    fn of_parts(parts: Vec<Part>, near: DVec3) -> Result<Self, Error> {
        let middle = match &parts[..] {
            [only] => only.offset,
            _ => parts.iter().map(Part::bounds).fold(Bounds::EMPTY, Bounds::union).center(),
        };
        let material = Geometry::new(parts.into_iter().map(|part| part.moved(-middle)).collect());
        length("the size of the shape", material.bounds.size().max_element())?;
        let measure = material.size() * material.bulk.area;
        // A sheet's volume is whatever rounding leaves of a sum of terms about this large.
        if material.bulk.volume <= 1e-13 * measure {
            return Err(Error::NoVolume);
        }
        let origin = finite_vector("the shape's position", near + middle)?;
        Ok(Self::of_data(
            origin,
            Arc::new(material),
            Marks { up: Axis::Y, forward: None, flooded: false, rims: Vec::new() },
        ))
    }

    fn of_data(origin: DVec3, material: Arc<Geometry>, marks: Marks) -> Self {
        let (derived, hollows) = Default::default();
        Self {
            data: Arc::new(ShapeData { origin, material, derived, marks, hollows }),
            dimension: PhantomData,
        }
    }

    fn marked(&self, marks: Marks) -> Self {
        Self::of_data(self.origin(), self.shared_material(), marks)
    }

    /// Its rims, with each point taken to `shift + map · x`.
    fn rims(&self, map: DMat3, shift: DVec3) -> impl Iterator<Item = Vec<DVec3>> {
        self.data.marks.rims.iter().map(move |rim| rim.iter().map(|&point| map * point + shift).collect())
    }

    /// Several shapes as one rigid whole, with the first one's axes.
    ///
    /// Parts may touch. Flat faces that touch keep the water out, so planks make a boat, but they count in the
    /// surface's area. Parts that overlap are refused with the place.
    pub fn compound(shapes: &[Self]) -> Result<Self, Error> {
        let first = shapes.first().ok_or(Error::NoVolume)?;
        let count = shapes.iter().map(|shape| shape.material().parts.len()).sum();
        if count > MAX_PARTS {
            return Err(Error::TooMany { what: "parts", count, limit: MAX_PARTS });
        }
        let (near, thickness) = (first.origin(), first.material().thickness());
        if shapes.iter().any(|shape| (shape.material().thickness() - thickness).abs() > 1e-9 * thickness) {
            return Err(Error::Inconsistent { reason: "the parts of a 2D compound must have one thickness" });
        }
        let placed = |shape: &Self| {
            shape.material().parts.iter().map(|part| part.clone().moved(shape.origin() - near)).collect()
        };
        let parts: Vec<Part> = shapes.iter().map(placed).flat_map(Vec::into_iter).collect();
        let volume: f64 = shapes.iter().map(Self::volume).sum();
        let thick = |bounds: Bounds| Bounds { max: bounds.max + DVec3::Z * thickness, ..bounds };
        let bounds: Vec<Bounds> = parts.iter().map(|part| thick(part.bounds())).collect();
        for (a, b) in (0..parts.len()).flat_map(|a| (0..a).map(move |b| (a, b))) {
            match bounds[a]
                .intersection(bounds[b])
                .filter(|shared| shared.size().element_product() > 1e-7 * volume)
            {
                Some(shared) if D::PLANAR => {
                    planar::apart([&parts[a], &parts[b]], shared, near, volume / thickness)?
                }
                Some(shared) => solid::apart([&parts[a], &parts[b]], shared, near, volume)?,
                None => {}
            }
        }
        let whole = Self::of_parts(parts, near)?;
        let rims = shapes
            .iter()
            .flat_map(|shape| shape.rims(DMat3::IDENTITY, shape.origin() - whole.origin()))
            .collect();
        Ok(whole.marked(Marks { rims, ..first.data.marks.clone() }))
    }

    /// Scaled along each axis, about the origin. A negative factor mirrors it.
    pub fn scaled(&self, factors: D::Vector) -> Result<Self, Error> {
        let mut by = DVec3::ONE;
        for (axis, &factor) in factors.as_ref().iter().enumerate() {
            by[axis] =
                require((1e-12..=1e12).contains(&factor.abs()), "a scale", factor, "finite and not zero")?;
        }
        self.transformed(DMat3::from_diagonal(by), DVec3::ZERO)
    }

    /// Turned about the origin.
    pub fn rotated(&self, rotation: D::Rotation) -> Result<Self, Error> {
        self.transformed(DMat3::from_quat(unit_rotation(rotation.to_3d())?), DVec3::ZERO)
    }

    /// Moved by `offset`.
    pub fn translated(&self, offset: D::Vector) -> Result<Self, Error> {
        self.transformed(DMat3::IDENTITY, finite_vector("an offset", lift(offset))?)
    }

    fn transformed(&self, map: DMat3, offset: DVec3) -> Result<Self, Error> {
        let parts = self.material().parts.iter().map(|part| part.mapped(map)).collect();
        let near = map * self.origin() + offset;
        let image = Self::of_parts(parts, near)?;
        Ok(image.marked(Marks {
            rims: self.rims(map, near - image.origin()).collect(),
            ..self.data.marks.clone()
        }))
    }

    /// The volume of its material, in m³.
    pub fn volume(&self) -> f64 {
        self.material().bulk.volume
    }

    /// The centroid of its material.
    pub fn centroid(&self) -> D::Vector {
        lower(self.material().bulk.centroid() + self.origin())
    }

    /// In m². In 2D, that of the edge alone.
    pub fn surface_area(&self) -> f64 {
        self.material().bulk.area
    }

    /// How many triangles its meshes have. Primitives have none.
    pub fn triangle_count(&self) -> usize {
        let count = |part: &Part| if let Form::Mesh(mesh) = &part.form { mesh.triangles.len() } else { 0 };
        self.material().parts.iter().map(count).sum()
    }

    /// Which primitive it is, if it is a single one that has not been turned or stretched. Its size is
    /// then that of its bounds.
    #[doc(hidden)]
    pub fn primitive(&self) -> Option<Primitive> {
        let [Part { form, frame: Frame::Aligned, .. }] = &self.material().parts[..] else { return None };
        match form {
            Form::Cuboid(_) => Some(Primitive::Cuboid),
            Form::Round(Round { profile: Profile::Cylinder, .. }) => Some(Primitive::Cylinder),
            Form::Round(Round { profile: Profile::Cone, .. }) => Some(Primitive::Cone),
            Form::Round(_) | Form::Stadium(_) => Some(Primitive::Capsule),
            Form::Mesh(_) | Form::Polygon(_) => None,
        }
    }

    /// The least and the greatest corner of the box around it.
    pub fn bounds(&self) -> [D::Vector; 2] {
        [self.material().bounds.min, self.material().bounds.max].map(|corner| lower(corner + self.origin()))
    }

    /// The axis that points at the sky when it is upright.
    pub fn up(&self) -> Axis {
        self.data.marks.up
    }

    /// The axis that it heels about. In 2D that is into the page, which makes +x starboard.
    pub fn forward(&self) -> Axis {
        let longer = || self.data.marks.up.longer_across(self.material().bounds.size());
        if D::PLANAR { Axis::NegZ } else { self.data.marks.forward.unwrap_or_else(longer) }
    }

    #[inline]
    pub(crate) fn origin(&self) -> DVec3 {
        self.data.origin
    }

    #[inline]
    pub(crate) fn material(&self) -> &Geometry {
        &self.data.material
    }

    /// The same for all of its clones.
    pub(crate) fn identity(&self) -> usize {
        Arc::as_ptr(&self.data).addr()
    }

    fn shared_material(&self) -> Arc<Geometry> {
        self.data.material.clone()
    }

    /// The result of `make`, which runs once for all clones of the shape.
    pub(crate) fn derived<T: Any + Send + Sync>(&self, make: impl Fn() -> T) -> Arc<T> {
        self.data
            .derived
            .get_or_init(|| Arc::new(make()))
            .clone()
            .downcast()
            .unwrap_or_else(|_| Arc::new(make()))
    }

    pub(crate) fn axes(&self) -> Axes {
        Axes::new(self.up(), self.forward())
    }
}

impl<D: Dimension> std::fmt::Debug for Shape<D> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Shape")
            .field("volume", &self.volume())
            .field("bounds", &self.bounds())
            .finish_non_exhaustive()
    }
}

#[inline]
pub(crate) fn unit_rotation(quaternion: [f64; 4]) -> Result<DQuat, Error> {
    let rotation = DQuat::from_array(quaternion);
    let length = rotation.length();
    require((1e-6..=1e6).contains(&length), "the length of a rotation's quaternion", length, "near 1")?;
    Ok(rotation * length.recip())
}
