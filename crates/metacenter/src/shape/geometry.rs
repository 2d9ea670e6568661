use super::bounds::Bounds;
use super::bulk::Bulk;
use super::cut::{Below, Cut};
use super::form::Form;
use super::part::{Frame, Part};
use glam::DVec3;

/// Parts that do not overlap, about a point in the middle of them. It answers one question: what lies
/// below this plane?
#[derive(Clone)]
pub(crate) struct Geometry {
    pub parts: Vec<Part>,
    pub bulk: Bulk,
    pub bounds: Bounds,
}

impl Geometry {
    pub fn new(parts: Vec<Part>) -> Self {
        let mut bulk = Bulk::EMPTY;
        parts.iter().for_each(|part| bulk.add(&part.bulk()));
        let bounds = parts.iter().map(Part::bounds).fold(Bounds::EMPTY, Bounds::union);
        Self { parts, bulk, bounds }
    }

    /// Its half size, if it is one box, square to the axes and about the origin.
    #[inline(always)]
    pub fn as_cuboid(&self) -> Option<&DVec3> {
        match &self.parts[..] {
            [Part { form: Form::Cuboid(half), frame: Frame::Aligned, .. }] => Some(half),
            _ => None,
        }
    }

    #[inline]
    pub fn cut(&self, below: &Below) -> Cut {
        let mut cut = self.parts[0].cut(below);
        for part in &self.parts[1..] {
            cut.add(&part.cut(below));
        }
        cut
    }

    /// The plane under which the volume is `volume`, and its cut, by Newton's method (dV/dh is the waterplane's
    /// area) kept safe by a bracket. `tolerance` is relative to the wet or the dry part, whichever is less.
    pub fn level_for(&self, up: DVec3, volume: f64, guess: Option<f64>, tolerance: f64) -> (Below, Cut) {
        self.level_by(up, [volume, self.bulk.volume], guess, tolerance, |below| self.cut(below))
    }

    /// The same for any solid within this one, given its `whole` volume and its cuts.
    #[inline]
    pub fn level_by(
        &self,
        up: DVec3,
        [volume, whole]: [f64; 2],
        guess: Option<f64>,
        tolerance: f64,
        cut: impl Fn(&Below) -> Cut,
    ) -> (Below, Cut) {
        let (middle, reach) = (up.dot(self.bounds.center()), 0.5 * up.abs().dot(self.bounds.size()));
        let (mut low, mut high, mut last_step) = (middle - reach, middle + reach, 2.0 * reach);
        let mut level =
            guess.filter(|level| (low..high).contains(level)).unwrap_or(low + (high - low) * volume / whole);
        let (close, narrow) = (tolerance * volume.min(whole - volume), 1e-15 * self.size());
        // Each round shrinks the step or the bracket, so this ends.
        loop {
            let cut = cut(&Below { up, level });
            let lacking = volume - cut.volume;
            *(if lacking > 0.0 { &mut low } else { &mut high }) = level;
            if lacking.abs() <= close || high - low <= narrow {
                return (Below { up, level }, cut);
            }
            let step = lacking / cut.waterplane.area;
            let trusted = level + step > low && level + step < high && step.abs() < 0.9 * last_step;
            (last_step, level) =
                if trusted { (step.abs(), level + step) } else { (high - low, 0.5 * (low + high)) };
        }
    }

    /// The centroid of a cut that has a volume. That of a mere sliver is mostly rounding, so it is held
    /// within the bounds.
    #[inline(always)]
    pub fn centroid(&self, cut: &Cut) -> DVec3 {
        (cut.moment * cut.volume.recip()).max(self.bounds.min).min(self.bounds.max)
    }

    /// The greatest `direction · x` in the solid.
    pub fn reach(&self, direction: DVec3) -> f64 {
        self.parts.iter().map(|part| part.reach(direction)).fold(f64::MIN, f64::max)
    }

    /// The diagonal of the bounds: what tolerances are relative to.
    pub fn size(&self) -> f64 {
        self.bounds.size().length()
    }

    pub fn is_planar(&self) -> bool {
        self.parts[0].form.thickness().is_some()
    }

    /// Zero in 3D.
    pub fn thickness(&self) -> f64 {
        self.parts[0].thickness().unwrap_or(0.0)
    }

    /// The bounds' size, with the thickness for z in 2D.
    pub fn extents(&self) -> DVec3 {
        self.bounds.size() + DVec3::Z * self.thickness()
    }
}
