//! A model's file, version 1. Every number is little-endian, and a matrix is the 21 entries of its lower half, by rows.
//!
//! | Type | Holds |
//! |---|---|
//! | 8 bytes | `MCWAVES\n` |
//! | `u32` | The version; 2 or 3 dimensions; the counts of drafts, terms, frequencies and headings |
//! | `f64` | The fingerprint; the axes, G, the waterline, the displaced volume, the top frequency and the fit's error |
//! | `f64` | The volume at each draft |
//! | `f32` | A∞ at each draft; Ω, ζ, P and Q of each term; B_v; diffraction |
//! | `u64` | The FNV-1a hash of all the bytes before it |

use super::fingerprint::{Fingerprint, MEASURES};
use super::parts::{MemoryTerm, Parts};
use crate::error::{Error, require};
use crate::law::radiation::MOST_TERMS;
use crate::math::{Matrix6, Symmetric3, Vector};
use glam::{DMat3, DVec3};
use std::array::from_fn;

const MAGIC: &[u8; 8] = b"MCWAVES\n";
const VERSION: u32 = 1;
/// What each count is of, and its limit.
const COUNTS: [(&str, usize); 4] = [
    ("drafts in a wave model", 64),
    ("memory terms in a wave model", MOST_TERMS),
    ("frequencies in a wave model", 1024),
    ("headings in a wave model", 720),
];
/// The bytes up to the end of the counts.
const HEADER: usize = MAGIC.len() + 4 * 6;

pub(super) struct Contents {
    pub fingerprint: Fingerprint,
    pub parts: Parts,
}

impl Contents {
    pub fn write(&self) -> Vec<u8> {
        let Self { fingerprint, parts } = self;
        let (drafts, headings) = (&parts.added_masses, parts.headings);
        let counts = [drafts.len(), parts.terms.len(), parts.diffraction.len() / headings.max(1), headings];
        let mut bytes = MAGIC.to_vec();
        for word in [VERSION as usize, if fingerprint.is_planar { 2 } else { 3 }].into_iter().chain(counts) {
            bytes.extend(u32::try_from(word).unwrap_or(u32::MAX).to_le_bytes());
        }

        let mut doubles = |values: &[f64]| values.iter().for_each(|value| bytes.extend(value.to_le_bytes()));
        doubles(&fingerprint.measures);
        doubles(parts.axes.as_flattened());
        doubles(&parts.center_of_gravity);
        doubles(&[parts.waterline, parts.displaced, parts.top_frequency, parts.fit_error]);
        drafts.iter().for_each(|&(volume, _)| doubles(&[volume]));

        let mut singles =
            |values: &[f64]| values.iter().for_each(|&value| bytes.extend((value as f32).to_le_bytes()));
        drafts.iter().for_each(|(_, added_mass)| singles(&lower_half(added_mass)));
        for term in &parts.terms {
            singles(&[term.frequency, term.damping_ratio]);
            singles(&lower_half(&term.p));
            singles(&lower_half(&term.q));
        }
        singles(&parts.viscous_damping);
        singles(parts.diffraction.as_flattened().as_flattened());
        bytes.extend(checksum(&bytes));
        bytes
    }

    pub fn read(bytes: &[u8]) -> Result<Self, Error> {
        let (dimensions, [drafts, terms, frequencies, headings]) = check_frame(bytes)?;
        let mut reader = Reader { rest: &bytes[HEADER..], is_finite: true };
        let fingerprint = Fingerprint { is_planar: dimensions == 2, measures: reader.doubles() };
        let (axes, center_of_gravity) = (from_fn(|_| reader.doubles()), reader.doubles());
        let [waterline, displaced, top_frequency, fit_error] = reader.doubles();
        let volumes: Vec<[f64; 1]> = (0..drafts).map(|_| reader.doubles()).collect();
        let added_masses = volumes.iter().map(|&[volume]| (volume, reader.matrix())).collect();
        let term = |_| {
            let [frequency, damping_ratio] = reader.singles();
            MemoryTerm { frequency, damping_ratio, p: reader.matrix(), q: reader.matrix() }
        };
        let parts = Parts {
            axes,
            waterline,
            center_of_gravity,
            displaced,
            added_masses,
            terms: (0..terms).map(term).collect(),
            viscous_damping: reader.singles(),
            top_frequency,
            headings,
            diffraction: (0..frequencies * headings).map(|_| from_fn(|_| reader.singles())).collect(),
            fit_error,
        };
        ensure(reader.is_finite, "the wave model holds a number that is not finite")?;
        check_figures(&parts, fingerprint.is_planar)?;
        Ok(Self { fingerprint, parts })
    }
}

/// Returns the dimensions and the counts, if the bytes are a whole and undamaged file of this version.
fn check_frame(bytes: &[u8]) -> Result<(usize, [usize; 4]), Error> {
    let cut_short = "the wave model is cut short";
    ensure(MAGIC.starts_with(&bytes[..bytes.len().min(MAGIC.len())]), "this is not a saved wave model")?;
    ensure(bytes.len() >= HEADER, cut_short)?;
    let mut reader = Reader { rest: &bytes[MAGIC.len()..], is_finite: true };
    let [version, dimensions, counts @ ..]: [usize; 6] =
        from_fn(|_| u32::from_le_bytes(reader.take()) as usize);
    let expected = "1 (a later one needs a later release of Metacenter)";
    require(version == VERSION as usize, "the wave model's version", version as f64, expected)?;
    require(matches!(dimensions, 2 | 3), "a wave model's dimension", dimensions as f64, "2 or 3")?;
    for (count, (what, limit)) in counts.into_iter().zip(COUNTS) {
        if count > limit {
            return Err(Error::TooMany { what, count, limit });
        }
    }
    let [drafts, terms, frequencies, headings] = counts;
    let singles = 21 * drafts + 44 * terms + 6 + 12 * frequencies * headings;
    let end = HEADER + 8 * (MEASURES + 16 + drafts) + 4 * singles;
    ensure(bytes.len() >= end + 8, cut_short)?;
    ensure(bytes.len() == end + 8, "the wave model has other data after its end")?;
    ensure(bytes[end..] == checksum(&bytes[..end]), "the wave model is damaged: its checksum is wrong")?;
    Ok((dimensions, counts))
}

fn check_figures(parts: &Parts, is_planar: bool) -> Result<(), Error> {
    let axes = DMat3::from_cols_array_2d(&parts.axes);
    let is_rotation =
        (axes.transpose() * axes).abs_diff_eq(DMat3::IDENTITY, 1e-6) && axes.determinant() > 0.0;
    ensure(is_rotation, "a wave model's axes must be square to each other, of unit length and right-handed")?;
    let is_section = axes.x_axis.abs_diff_eq(DVec3::NEG_Z, 1e-6) && parts.headings == 2;
    ensure(is_section || !is_planar, "a 2D wave model must have forward along −z, and two headings")?;
    ensure(!parts.diffraction.is_empty(), "a wave model needs at least one frequency and one heading")?;

    let mut last = 0.0;
    for (volume, added_mass) in &parts.added_masses {
        ensure(*volume > last, "a wave model's volumes must rise from above zero")?;
        ensure(is_semidefinite(added_mass, *volume), "a wave model's added mass must not be negative")?;
        last = *volume;
    }
    ensure(last > 0.0 && parts.displaced > 0.0, "a wave model needs a draft at which the body is wet")?;

    let in_range = |what: &'static str, value: f64| {
        require((1e-9..=1e9).contains(&value), what, value, "between 1e-9 and 1e9")
    };
    in_range("a wave model's top frequency", parts.top_frequency)?;
    for term in &parts.terms {
        in_range("the frequency of a memory term", term.frequency)?;
        in_range("the damping ratio of a memory term", term.damping_ratio)?;
    }
    let is_damping = parts.viscous_damping.iter().all(|&damping| damping >= 0.0);
    ensure(is_damping, "a wave model's viscous damping must not be negative")?;
    ensure(parts.fit_error >= 0.0, "a wave model's error must not be negative")
}

/// To within a billionth, of the matrix or of a lump of water of this volume.
fn is_semidefinite(added_mass: &[[f64; 6]; 6], volume: f64) -> bool {
    let mut matrix = Matrix6::of_rows(added_mass);
    let mass = matrix.linear.trace().abs() + volume;
    let inertia = matrix.angular.trace().abs() + mass * libm::cbrt(volume * volume);
    let margin = |size: f64| Symmetric3::of_diagonal(Vector::new(size, size, size) * 1e-9);
    matrix.linear += margin(mass);
    matrix.angular += margin(inertia);
    matrix.factored().is_definite()
}

fn ensure(ok: bool, reason: &'static str) -> Result<(), Error> {
    if ok { Ok(()) } else { Err(Error::Inconsistent { reason }) }
}

fn checksum(bytes: &[u8]) -> [u8; 8] {
    let mix = |hash: u64, &byte: &u8| (hash ^ u64::from(byte)).wrapping_mul(0x0100_0000_01b3);
    bytes.iter().fold(0xcbf2_9ce4_8422_2325, mix).to_le_bytes()
}

/// Where an entry of a symmetric matrix is among the 21.
fn place(row: usize, column: usize) -> usize {
    row.max(column) * (row.max(column) + 1) / 2 + row.min(column)
}

fn lower_half(matrix: &[[f64; 6]; 6]) -> [f64; 21] {
    let mut half = [0.0; 21];
    for (row, column) in (0..6).flat_map(|row| (0..=row).map(move |column| (row, column))) {
        half[place(row, column)] = 0.5 * (matrix[row][column] + matrix[column][row]);
    }
    half
}

struct Reader<'a> {
    rest: &'a [u8],
    /// Whether every number so far is.
    is_finite: bool,
}

impl Reader<'_> {
    /// The file's length has been checked, so the zeros past its end are never read.
    fn take<const N: usize>(&mut self) -> [u8; N] {
        let Some((first, rest)) = self.rest.split_first_chunk() else { return [0; N] };
        self.rest = rest;
        *first
    }

    fn doubles<const N: usize>(&mut self) -> [f64; N] {
        let values = from_fn(|_| f64::from_le_bytes(self.take()));
        self.is_finite &= values.iter().all(|value| value.is_finite());
        values
    }

    fn singles<const N: usize>(&mut self) -> [f64; N] {
        let values = from_fn(|_| f64::from(f32::from_le_bytes(self.take())));
        self.is_finite &= values.iter().all(|value| value.is_finite());
        values
    }

    fn matrix(&mut self) -> [[f64; 6]; 6] {
        let half: [f64; 21] = self.singles();
        from_fn(|row| from_fn(|column| half[place(row, column)]))
    }
}
