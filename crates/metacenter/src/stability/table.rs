use crate::dimension::{Dimension, lift};
use crate::error::{Error, finite, finite_vector};
use crate::{Fluid, FormCoefficients, Hydrostatics, Plane, Shape};
use std::sync::OnceLock;

/// The baseline counts while the cosine of the tilt is above this, which is to about 45°.
const UPRIGHT: f64 = 0.7;

/// A hull's hydrostatics as a naval architect lists them: with heights from the keel, and masses in a fluid.
///
/// ```
/// use metacenter::{Fluid, HydrostaticTable, Shape};
///
/// // A barge 20 m long and 6 m wide, at a draft of 1.5 m.
/// let table = HydrostaticTable::new(Shape::cuboid([20.0, 3.0, 6.0])?, Fluid::SEA_WATER);
/// let row = table.row(0.0, 0.0, 0.0)?;
/// assert!((row.km.unwrap() - 2.75).abs() < 1e-12 && (row.mass_per_centimeter - 1230.0).abs() < 1e-9);
/// # Ok::<(), metacenter::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct HydrostaticTable<D: Dimension> {
    shape: Shape<D>,
    fluid: Fluid,
    baseline: Option<f64>,
    center_of_gravity: Option<D::Vector>,
    bottom_amidships: OnceLock<f64>,
}

/// One row of a [`HydrostaticTable`]. Figures that need a volume or a waterplane are `None` without one.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct TableRow<D: Dimension> {
    /// The figures that depend on the shape alone.
    pub hydrostatics: Hydrostatics<D>,
    /// See [`HydrostaticTable::draft`].
    pub draft: f64,
    /// See [`HydrostaticTable::draft_amidships`].
    pub draft_amidships: Option<f64>,
    /// The displaced mass, in kg.
    pub displacement: f64,
    /// The height of B above the point that `draft` is measured from, square to the water.
    pub kb: Option<f64>,
    /// The same for the metacentre against heel.
    pub km: Option<f64>,
    /// The mass that sinks it by one centimetre, in kg.
    pub mass_per_centimeter: f64,
    /// The mass times distance that changes its trim by one centimetre over its waterline, in kg·m; none in 2D.
    pub moment_to_trim: Option<f64>,
    /// For `draft`.
    pub form: Option<FormCoefficients>,
}

impl<D: Dimension> HydrostaticTable<D> {
    /// With heights from the shape's lowest point.
    pub fn new(shape: Shape<D>, fluid: Fluid) -> Self {
        Self { shape, fluid, baseline: None, center_of_gravity: None, bottom_amidships: OnceLock::new() }
    }

    /// With heights from this coordinate along the shape's up axis, amidships.
    pub fn with_baseline(self, baseline: f64) -> Result<Self, Error> {
        Ok(Self { baseline: Some(finite("the baseline", baseline)?), ..self })
    }

    /// With G at this point, for the moment to trim. Without it G is taken to be at B, as is usual.
    pub fn with_center_of_gravity(self, point: D::Vector) -> Result<Self, Error> {
        finite_vector("the centre of gravity", lift(point))?;
        Ok(Self { center_of_gravity: Some(point), ..self })
    }

    /// The row for a waterline, a heel and a trim, which are as in [`Shape::hydrostatics`].
    pub fn row(&self, waterline: f64, heel: f64, trim: f64) -> Result<TableRow<D>, Error> {
        let at = self.shape.hydrostatics(waterline, heel, trim)?;
        let (draft, density) = (self.baseline_depth(&at.surface).unwrap_or(at.draft), self.fluid.density());
        let (displacement, form) = (density * at.immersion.volume, self.shape.form_coefficients(&at, draft));
        let kb = at.immersion.center_of_buoyancy.map(|center| draft - at.surface.below.depth(lift(center)));
        let gm = self.center_of_gravity.map_or(at.bm_longitudinal, |point| at.gm_longitudinal(point));
        Ok(TableRow {
            hydrostatics: at,
            draft,
            draft_amidships: self.draft_amidships(&at.surface),
            displacement,
            kb,
            km: kb.zip(at.bm_transverse).map(|(kb, bm)| kb + bm),
            mass_per_centimeter: 0.01 * density * at.immersion.waterplane_area,
            moment_to_trim: gm.zip(form).map(|(gm, form)| 0.01 * displacement * gm / form.length),
            form,
        })
    }

    /// The depth of the baseline amidships, square to the water. With no baseline, or at a tilt over about 45°, it
    /// is the depth of the lowest point.
    pub fn draft(&self, surface: &Plane<D>) -> f64 {
        self.baseline_depth(surface).unwrap_or_else(|| self.shape.deepest_under(surface))
    }

    /// As [`Shape::draft_amidships`] has it: from the baseline, or else from the bottom amidships. It is never
    /// negative.
    pub fn draft_amidships(&self, surface: &Plane<D>) -> Option<f64> {
        let lowest = || lift(self.shape.bounds()[0]).dot(self.shape.axes().up);
        let bottom = || self.shape.midship().map_or_else(lowest, |section| section.keel);
        let keel = self.baseline.unwrap_or_else(|| *self.bottom_amidships.get_or_init(bottom));
        self.shape.draft_amidships(surface, keel).map(|draft| draft.max(0.0))
    }

    fn baseline_depth(&self, surface: &Plane<D>) -> Option<f64> {
        let baseline = self.baseline.filter(|_| self.shape.axes().up.dot(surface.below.up) > UPRIGHT)?;
        Some(surface.below.depth(self.shape.amidships_at(baseline)))
    }
}
