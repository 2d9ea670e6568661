//! What a snapshot holds of one floater, beside its shape and its wave model. The order here is the format.

use super::core::Core;
use super::rig::Rig;
use crate::archive::Archive;
use crate::dimension::Solid;
use crate::hull::probes::{Extent, ProbeSet};
use crate::law::flooding::Aboard;
use crate::motion::fittings::{Ballast, Fittings, Foil, Leak, Line, Thruster};
use crate::motion::resistance::Resistance;
use crate::motion::state::BodyState;
use crate::shape::MassProperties;
use crate::shape::geometry::Geometry;
use crate::shape::liquid::Held;
use glam::DVec3;
use std::sync::Arc;

fn numbers<const N: usize>(archive: &mut Archive, numbers: [&mut f64; N]) {
    numbers.into_iter().for_each(|number| archive.number(number));
}

impl Core {
    /// To read, start from a new one on the same hull, with its wave model.
    pub fn pass(&mut self, archive: &mut Archive) -> Option<()> {
        let Resistance {
            pressure_drag,
            skin_friction,
            added_mass,
            wave_damping,
            linear_drag,
            heave_added_mass,
            heave_damping,
            under_way,
        } = &mut self.resistance;
        numbers(archive, [pressure_drag, skin_friction, added_mass, wave_damping]);
        numbers(archive, [linear_drag, heave_added_mass, heave_damping, under_way]);
        archive.flag(&mut self.has_own_resistance);
        archive.flag(&mut self.turns);
        self.memory = self.memory.map(&mut |&number| archive.passed(number));
        self.load_velocity = self.load_velocity.map(&mut |&number| archive.passed(number));
        archive.list(&mut self.aboard, Aboard::default(), |archive, water| {
            archive.number(&mut water.volume);
            archive.vector(&mut water.surface);
        });
        archive.list(&mut self.strip_masses, [0.0; 2], |archive, halves| archive.numbers(halves));
        archive.option(&mut self.rig, Box::<Rig>::default, |archive, rig| {
            archive.flag(&mut rig.is_tied);
            pass_fittings(archive, &mut rig.fittings);
        });
        self.solved.iter_mut().for_each(|solved| solved.pass(archive));
        self.pass_probes(archive);
        self.pass_form(archive);
        self.pass_liquids(archive)?;
        let hollows = &self.hull.hollows;
        self.resistance.checked().ok()?;
        (hollows.holds().len()..=hollows.floodable().count()).contains(&self.aboard.len()).then_some(())
    }

    fn pass_probes(&mut self, archive: &mut Archive) {
        let mut probes = self.probes.as_deref().map(|set| match set.extent {
            Extent::Above(height) => (set.points.clone(), set.volume, false, DVec3::X * height),
            Extent::Around(cell) => (set.points.clone(), set.volume, true, cell),
        });
        archive.option(&mut probes, Default::default, |archive, (points, volume, is_around, extent)| {
            archive.list(points, Default::default(), |archive, (point, share)| {
                archive.vector(point);
                archive.number(share);
            });
            archive.number(volume);
            archive.flag(is_around);
            archive.vector(extent);
        });
        self.probes = probes.map(|(points, volume, is_around, extent)| {
            let extent = if is_around { Extent::Around(extent) } else { Extent::Above(extent.x) };
            Arc::new(ProbeSet { points, volume, extent })
        });
    }

    /// The form under way follows from the volume that it was found at.
    fn pass_form(&mut self, archive: &mut Archive) {
        let mut has_form = self.loaded.form.is_some();
        numbers(archive, [&mut self.loaded.volume, &mut self.loaded.length]);
        archive.flag(&mut has_form);
        if has_form && self.loaded.form.is_none() && self.loaded.volume > 0.0 {
            self.loaded = self.hull.loaded(self.loaded.volume);
        }
    }

    fn pass_liquids(&mut self, archive: &mut Archive) -> Option<()> {
        let mut liquids = self.liquids.as_deref().unwrap_or_default().to_vec();
        for index in 0..archive.count(liquids.len()) {
            if archive.is_reading() {
                let space = Arc::new(Geometry::read(archive)?);
                liquids.push(Held { space, offset: DVec3::ZERO, volume: 0.0, density: 0.0 });
            } else {
                liquids[index].space.write(archive);
            }
            let Held { offset, volume, density, .. } = &mut liquids[index];
            archive.vector(offset);
            numbers(archive, [volume, density]);
        }
        self.liquids = (!liquids.is_empty()).then(|| liquids.into());
        Some(())
    }
}

fn pass_fittings(archive: &mut Archive, fittings: &mut Fittings) {
    const NOWHERE: [f64; 3] = [0.0; 3];
    let vectors = |archive: &mut Archive, all: &mut [&mut [f64; 3]]| {
        all.iter_mut().for_each(|vector| archive.numbers(*vector))
    };
    archive.list(&mut fittings.thrusters, Thruster::new(NOWHERE, NOWHERE, 0.0, 0.0), |archive, it| {
        vectors(archive, &mut [&mut it.at, &mut it.direction, &mut it.force]);
        numbers(archive, [&mut it.thrust, &mut it.diameter, &mut it.throttle, &mut it.angle]);
    });
    archive.list(&mut fittings.foils, Foil::new(NOWHERE, NOWHERE, NOWHERE), |archive, it| {
        vectors(archive, &mut [&mut it.at, &mut it.span, &mut it.chord, &mut it.force]);
        archive.number(&mut it.angle);
        archive.flag(&mut it.rooted);
    });
    archive.list(&mut fittings.lines, Line::new(NOWHERE, NOWHERE, 0.0, 0.0), |archive, it| {
        let ([at, to], length) = &mut it.rigged;
        vectors(archive, &mut [&mut it.at, &mut it.to, &mut it.force, &mut it.span, at, to]);
        numbers(archive, [&mut it.length, &mut it.stiffness, &mut it.weight, length]);
        archive.option(&mut it.to_body, || 0, Archive::index);
    });
    archive.list(&mut fittings.leaks, Leak::new(NOWHERE, 0.0), |archive, it| {
        archive.numbers(&mut it.at);
        archive.number(&mut it.area);
    });
    archive.list(&mut fittings.ballast, Ballast::new(NOWHERE, 0.0, 0.0), |archive, it| {
        archive.numbers(&mut it.at);
        numbers(archive, [&mut it.volume, &mut it.fill]);
    });
    archive.flag(&mut fittings.floodable);
}

impl BodyState<Solid> {
    /// What a crowd keeps of it.
    pub(in crate::motion) fn pass_configuration(&mut self, archive: &mut Archive) {
        let mass = |archive: &mut Archive, it: &mut MassProperties<Solid>| {
            archive.number(&mut it.mass);
            archive.numbers(&mut it.center_of_gravity);
            archive.numbers(it.inertia.as_flattened_mut());
        };
        mass(archive, &mut self.mass_properties);
        archive.option(&mut self.attached, || self.mass_properties, mass);
        numbers(archive, [&mut self.gravity_scale, &mut self.loose_mass]);
        self.locked_translation
            .iter_mut()
            .chain(&mut self.locked_rotation)
            .for_each(|lock| archive.flag(lock));
        archive.word(&mut self.extra_substeps);
    }
}
