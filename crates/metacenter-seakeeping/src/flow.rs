//! Forces from the potentials, about G and in metres, for a fluid of density 1 under a gravity of 1.

use crate::algebra::{Complex, ComplexMatrix, ComplexVector, Matrix, PLANAR_MODES};
use crate::equations::Equations;
use crate::error::Error;
use crate::mesh::{Panel, Surface, parity};
use glam::{DVec2, DVec3, Vec3Swizzles};

/// A wet surface that is ready to be solved at any frequency.
pub(crate) struct Flow {
    equations: Equations,
    unit: f64,
    /// Of the mesh, on the surface and from the point above or below G, in the mesh's units.
    origin: DVec2,
    /// Takes the mesh's six normals to those about G, in metres.
    to_g: Matrix,
    /// A unit of the mesh's area, in m².
    unit_area: f64,
    /// That the panels resolve, in metres.
    pub shortest_wave: f64,
}

/// The flow at one frequency.
pub(crate) struct Solution<'a> {
    flow: &'a Flow,
    /// K, in the mesh's units.
    number: f64,
    potentials: Vec<[Complex; 6]>,
    /// A + iB/ω.
    pub radiation: ComplexMatrix,
}

impl Flow {
    /// `surface` is placed from the point above or below G. A 2D one has a thickness.
    pub fn new(surface: &Surface, panels: usize, height_of_g: f64, thickness: Option<f64>) -> Self {
        let (mesh, unit) = (surface.mesh(panels), surface.unit);
        let arm = surface.origin - DVec3::Z * height_of_g;
        let to_g = Matrix::from_fn(|row, column| match (row.checked_sub(3), column.checked_sub(3)) {
            _ if surface.is_planar && !PLANAR_MODES.contains(&row) => 0.0,
            (None, None) if row == column => 1.0,
            (Some(_), Some(_)) if row == column => unit,
            (Some(axis), None) => arm.cross(DVec3::AXES[column])[axis],
            _ => 0.0,
        });
        Self {
            equations: Equations::new(surface, &mesh),
            unit,
            origin: surface.origin.xy() / unit,
            // Rounding in the place of G would couple the modes of a symmetric body.
            to_g: to_g.map_with_location(
                |i, j, entry| if i == j || entry.abs() > 1e-9 * unit { entry } else { 0.0 },
            ),
            unit_area: unit * thickness.unwrap_or(unit),
            shortest_wave: mesh.shortest_wave * unit,
        }
    }

    pub fn panels(&self) -> usize {
        self.equations.panels.len() * self.equations.mirrors.len()
    }

    /// The diagonal of the wet part, in metres.
    pub fn size(&self) -> f64 {
        self.unit
    }

    /// At the wave number K = ω²/g, which may be infinite.
    pub fn solve(&self, number: f64) -> Result<Solution<'_>, Error> {
        let (Equations { weights, mirrors, .. }, number) = (&self.equations, number * self.unit);
        let widen = |modes: [faer::c32; 6]| modes.map(|part| Complex::new(part.re.into(), part.im.into()));
        let potentials: Vec<_> = self.equations.potentials(number).into_iter().map(widen).collect();
        let own = ComplexMatrix::from_fn(|i, j| {
            let images: f64 = mirrors.iter().map(|&mirror| parity(i, mirror) * parity(j, mirror)).sum();
            weights.iter().zip(&potentials).map(|(weights, modes)| modes[j] * weights[i]).sum::<Complex>()
                * -images
        });
        let to_g = self.to_g.map(Complex::from);
        let volume = self.unit_area * self.unit;
        let mut radiation = to_g * (own + own.transpose()).scale(0.5 * volume) * to_g.transpose();
        if !radiation.iter().all(|entry| entry.is_finite()) {
            return Err(Error::Singular);
        }
        // Waves cannot carry off less than nothing, so that is the panels' error.
        (0..6).for_each(|mode| radiation[(mode, mode)].im = radiation[(mode, mode)].im.max(0.0));
        Ok(Solution { flow: self, number, potentials, radiation })
    }
}

/// The force of a unit wave, in its two parts.
pub(crate) struct Excitation {
    /// Of the wave's own pressure, as if the body were not there.
    pub froude_krylov: ComplexVector,
    /// Of the wave that the body scatters.
    pub diffraction: ComplexVector,
}

impl Excitation {
    pub fn total(&self) -> ComplexVector {
        self.froude_krylov + self.diffraction
    }
}

impl Solution<'_> {
    /// By Haskind's relation, which needs no further solution.
    pub fn excitation(&self, heading: f64) -> Excitation {
        let Flow { equations, origin, to_g, unit_area, .. } = self.flow;
        // A wave that runs square to an axis has no part along it, whatever the rounding of π.
        let direction = DVec2::from_angle(heading).map(|part| if part.abs() > 1e-12 { part } else { 0.0 });
        let (mut froude_krylov, mut diffraction) = (ComplexVector::zeros(), ComplexVector::zeros());
        for &mirror in &equations.mirrors {
            let wave =
                Incident { number: self.number, vector: (direction.extend(0.0) * mirror) * self.number };
            let (mut pressures, mut scattered) = ([Complex::ZERO; 6], [Complex::ZERO; 6]);
            for ((panel, weights), potentials) in
                equations.panels.iter().zip(&equations.weights).zip(&self.potentials)
            {
                let head = wave.mean_head(panel);
                let outflow = head * wave.along(DVec3::from_slice(weights));
                for mode in 0..6 {
                    pressures[mode] -= head * (wave.along(panel.moments[mode]) + panel.normals[mode]);
                    scattered[mode] += potentials[mode] * outflow;
                }
            }
            froude_krylov += ComplexVector::from_fn(|mode, _| pressures[mode] * parity(mode, mirror));
            diffraction += ComplexVector::from_fn(|mode, _| scattered[mode] * parity(mode, mirror));
        }
        let lag = Complex::from_polar(*unit_area, self.number * direction.dot(*origin));
        let about_g = |force: ComplexVector| to_g.map(Complex::from) * force * lag;
        Excitation { froude_krylov: about_g(froude_krylov), diffraction: about_g(diffraction) }
    }
}

/// The head of a unit wave, E = exp(Kz + i·vector·x).
struct Incident {
    number: f64,
    vector: DVec3,
}

impl Incident {
    /// The gradient of E along this vector, over E.
    fn along(&self, vector: DVec3) -> Complex {
        Complex::new(self.number * vector.z, self.vector.dot(vector))
    }

    /// Over a panel, to the second order in its size.
    fn mean_head(&self, panel: &Panel) -> Complex {
        let (upward, onward) = (panel.covariance.z_axis * self.number, panel.covariance * self.vector);
        let power = self.along(panel.center) + 0.5 * (self.along(upward) + Complex::i() * self.along(onward));
        Complex::from_polar(power.re.min(0.0).exp(), power.im)
    }
}
