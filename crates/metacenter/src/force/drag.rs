//! Gathers the terms of resistance that a body has asked for.

use super::box_drag;
use super::hull::Cuboid;
use super::lump::{Lump, Pair};
use super::panel_drag::{self, Motion, Totals};
use super::radiation::wave_damping;
use super::section::Section;
use super::solve::factor;
use super::spatial::{Damper, Six, Symmetric};
use super::surroundings::Scratch;
use super::wet::Wet;
use crate::shape::cut::Below;
use crate::wide::{EVERY_LANE, MOST_LANES, Tensor, Triple, Wide, across, apart};
use fearless_simd::prelude::*;
use glam::{DMat3, DVec3};

/// In the body's axes, about G, and drifting with the current.
pub(crate) struct Drags<S: Simd> {
    pub pressure: Damper<S>,
    pub friction: Damper<S>,
    pub waves: Damper<S>,
    pub linear: Option<Damper<S>>,
    pub added: Symmetric<S>,
    /// The velocity that the water in `added` would have with no body there, unless that water is at rest.
    pub ambient: Option<Six<S>>,
}

/// A [`Motion`] for each lane.
pub(crate) struct Flow<S: Simd> {
    pub up: Triple<S>,
    pub level: Wide<S>,
    pub gravity: Triple<S>,
    pub velocity: Six<S>,
    pub wakeless: Triple<S>,
    pub leading: Triple<S>,
    pub lift_bias: Wide<S>,
    pub size: Wide<S>,
}

impl<S: Simd> Flow<S> {
    #[inline(always)]
    pub fn lane(&self, lane: usize) -> Motion {
        Motion {
            below: Below { up: self.up.lane(lane), level: self.level.lane(lane) },
            gravity: self.gravity.lane(lane),
            velocity: self.velocity.lane(lane),
            wakeless: self.wakeless.lane(lane),
            leading: self.leading.lane(lane),
            lift_bias: self.lift_bias.lane(lane),
            size: self.size.lane(lane),
        }
    }
}

/// [`Totals`] for each lane.
pub(crate) struct Wetted<S: Simd> {
    pub pressure: Damper<S>,
    pub friction: Damper<S>,
    pub added: Damper<S>,
}

impl<S: Simd> Wetted<S> {
    #[inline(always)]
    pub fn gather(simd: S, totals: &[Totals; MOST_LANES], flows: bool) -> Self {
        Self {
            pressure: Damper {
                matrix: Symmetric::gather(simd, across!(totals, sums => &sums.pressure.0)),
                push: if flows {
                    Some(Six::gather(simd, across!(totals, sums => sums.pressure.1)))
                } else {
                    None
                },
            },
            friction: Damper {
                matrix: Symmetric::of_lumps(simd, across!(totals, sums => &sums.friction.0)),
                push: if flows {
                    Some(Six::gather(simd, across!(totals, sums => sums.friction.1)))
                } else {
                    None
                },
            },
            added: Damper {
                matrix: Symmetric::gather(simd, across!(totals, sums => &sums.added.0)),
                push: if flows {
                    Some(Six::gather(simd, across!(totals, sums => sums.added.1)))
                } else {
                    None
                },
            },
        }
    }
}

impl<S: Simd, const CRATES: bool> Wet<'_, S, CRATES> {
    #[inline(always)]
    pub fn drags(&self, scratch: &Scratch) -> Drags<S> {
        let (simd, asked) = (self.fraction.simd(), &self.group.first().setup.resistance);
        let mut drags = if CRATES || asked.uses_shape() {
            self.estimates(scratch)
        } else {
            let none = Damper::still(Symmetric::zero(simd));
            Drags {
                pressure: none,
                friction: none,
                waves: none,
                linear: None,
                added: none.matrix,
                ambient: None,
            }
        };
        if !CRATES && !asked.is_from_shape() && self.fraction.lane(0) > 0.0 {
            apart!(simd, self.add_constants(&mut drags));
        }
        drags
    }

    #[inline(always)]
    fn estimates(&self, scratch: &Scratch) -> Drags<S> {
        let (simd, around, density) = (self.fraction.simd(), self.around, self.around.water.fluid.density());
        let setups = across!(self.group.members, member => member.setup);
        let through = match &around.swell {
            Some(swell) => self.velocity.linear - swell.flow,
            None => self.velocity.linear,
        };
        let half_length = self.lift.half_size.dot(through.abs());
        let breadth = Wide::gather(simd, across!(setups, setup => setup.hull.ellipsoid.breadth));
        let flow = Flow {
            up: around.up,
            level: around.level,
            gravity: self.body.gravity,
            velocity: self.velocity,
            // A wake takes about a breadth of travel to form, so a shorter swing meets less drag.
            wakeless: through * ((-self.run.length() / breadth + 1.0).max(0.0) * 0.75),
            leading: through * half_length.recip().when(half_length.gt(1e-30), 0.0),
            lift_bias: (self.fraction * 10.0 - 9.0).max(0.0),
            size: self.size,
        };
        let wetted = if self.group.are_boxes() && around.swell.is_none() {
            let boxes = across!(setups, setup => setup.hull.cuboid.as_ref().unwrap_or(&Cuboid::NONE));
            let layers = Triple::gather(simd, across!(boxes, cuboid => cuboid.layers));
            box_drag::resistance(
                self.lift.half_size,
                layers,
                Triple::gather(simd, across!(boxes, cuboid => cuboid.lifts)),
                &flow,
            )
        } else {
            Wetted::gather(
                simd,
                &self.panel_totals(&across!(EVERY_LANE, &lane => flow.lane(lane)), scratch),
                around.swell.is_some(),
            )
        };
        macro_rules! factor_on {
            ($term:ident) => {
                Wide::gather(simd, across!(setups, setup => setup.resistance.$term)) * density
            };
        }
        let rubbing = half_friction_coefficient(
            through.length() + self.size * self.velocity.angular.length() * 0.3,
            self.size,
        );
        let (up, section) = self.waterplane();
        let thickness = Wide::gather(simd, across!(setups, setup => setup.hull.thickness));
        let heave = wetted.added.matrix.along(up);
        let mut waves = Damper::still(wave_damping(
            &section,
            up,
            heave,
            thickness,
            around.water.gravity,
            factor_on!(wave_damping),
        ));
        let mut ambient = None;
        if let Some(swell) = &around.swell {
            ambient = Some(fitted(wetted.added, swell.flow, self.size));
        }
        if let Some(linear) = around.surface {
            waves = Damper::toward(waves.matrix, Six { linear, ..ambient.unwrap_or(Six::zero(simd)) });
        }
        Drags {
            pressure: wetted.pressure.scaled(factor_on!(pressure_drag)),
            friction: wetted.friction.scaled(factor_on!(skin_friction) * rubbing),
            waves,
            linear: None,
            added: wetted.added.matrix.scaled(factor_on!(added_mass)),
            ambient,
        }
    }

    #[inline(always)]
    fn panel_totals(&self, motions: &[Motion; MOST_LANES], scratch: &Scratch) -> [Totals; MOST_LANES] {
        let (group, panel_size, is_sampled) =
            (self.group, self.around.panel_size, self.around.swell.is_some());
        group.each(|lane| {
            let sampled = is_sampled.then_some(&scratch.sampled[lane][..]);
            panel_drag::resistance(group.members[lane].setup.panels(panel_size), &motions[lane], sampled)
        })
    }

    /// The plane that the true shape floats in, and what it cuts, about G.
    #[inline(always)]
    fn waterplane(&self) -> (Triple<S>, Section<S>) {
        let (up, level) = match &self.around.swell {
            Some(swell) => (swell.up, swell.level),
            None => (self.around.up, self.around.level),
        };
        if self.group.probes().is_none() {
            return (up, self.lifted.section);
        }
        let section = self.lift.cut(up, level);
        (up, Section { centroid: section.centroid - self.body.gravity, ..section })
    }

    /// The terms that only a body that goes alone has.
    #[inline(always)]
    fn add_constants(&self, drags: &mut Drags<S>) {
        let (simd, asked, up) = (self.fraction.simd(), &self.group.first().setup.resistance, self.around.up);
        if asked.linear_drag > 0.0 {
            let (lump, push) = self.dragged();
            let (matrix, push) =
                (Symmetric::of_lumps(simd, [&lump; MOST_LANES]), Six::gather(simd, [push; MOST_LANES]));
            drags.linear = Some(Damper { matrix, push: Some(push) }.scaled(asked.linear_drag));
        }
        if asked.heave_damping + asked.heave_added_mass > 0.0 {
            let (heave, surface) =
                (Symmetric::square(Six::along(up), self.size.zero() + 1.0), self.around.surface_velocity());
            drags.waves = drags.waves.plus(&Damper::toward(heave.scaled(asked.heave_damping), surface));
            drags.added = drags.added.plus(&heave.scaled(asked.heave_added_mass));
            let ambient = drags.ambient.get_or_insert(Six::zero(simd));
            ambient.linear += up * up.dot(surface.linear - ambient.linear);
        }
    }

    /// The mass that linear drag acts on, and its momentum were it moving with the water.
    #[inline(always)]
    fn dragged(&self) -> (Lump, Pair) {
        let (setup, density, fraction) =
            (self.group.first().setup, self.around.water.fluid.density(), self.fraction.lane(0));
        let (mut lump, mut push) = (Lump::default(), Pair::default());
        let mut add = |mass: f64, arm: DVec3, covariance: DMat3, flow: DVec3| {
            lump.add(mass, arm, covariance);
            push.add_at(arm, flow * mass);
        };
        let flow = self.around.swell.as_ref().map_or(DVec3::ZERO, |swell| swell.flow.lane(0));
        if let Some(probes) = &self.lift.probes {
            let below = Below { up: self.lift.up.lane(0), level: self.lift.level.lane(0) };
            for probe in probes.each {
                add(
                    density * probe.volume * probes.reading(probe, &below).clamp(0.0, 1.0),
                    probe.arm,
                    DMat3::ZERO,
                    probe.flow,
                );
            }
        } else if setup.vertical {
            add(self.body.mass.lane(0) * fraction, DVec3::ZERO, DMat3::ZERO, flow);
        } else {
            // The wet part is taken to be spread about B as the whole shape is about its centroid.
            let (geometry, section, gravity) =
                (setup.geometry(), &self.lifted.section, self.body.gravity.lane(0));
            let center = gravity + section.moment.lane(0) / section.volume.lane(0);
            let arm = if center.is_finite() {
                center.clamp(geometry.bounds.min, geometry.bounds.max) - gravity
            } else {
                DVec3::ZERO
            };
            add(density * geometry.bulk.volume * fraction, arm, geometry.bulk.covariance(), flow);
        }
        (lump, push)
    }
}

/// The rigid motion that best fits the flow of the carried water; in a direction that carries none, the mean flow.
#[inline(always)]
fn fitted<S: Simd>(carried: Damper<S>, flow: Triple<S>, size: Wide<S>) -> Six<S> {
    apart!(size.simd(), {
        let (weight, zero) = (carried.matrix.traces().0 * 1e-4, flow.zero());
        let turning = weight * size * size;
        let prior = Symmetric::isotropic(
            weight,
            zero,
            &Tensor::symmetric(Triple::new(turning, turning, turning), zero),
        );
        let fit = factor(&carried.matrix.plus(&prior)).solve(Six::along(flow * weight).plus(carried.push));
        fit.when(weight.gt(0.0), Six::along(zero))
    })
}

/// ½·C_f for water at this speed along this length: Blasius's laminar line, then the ITTC 1957 line.
#[inline(always)]
fn half_friction_coefficient<S: Simd>(speed: Wide<S>, length: Wide<S>) -> Wide<S> {
    const VISCOSITY: f64 = 1.1e-6;
    let reynolds = (speed * length * (1.0 / VISCOSITY)).max(1.0);
    // The turbulent line has a pole at 100, so it is held where laminar flow is sure to exceed it.
    let decades = reynolds.max(1e4).log10() - 2.0;
    (reynolds.sqrt() * (2.0 / 1.328)).min(decades * decades * (2.0 / 0.075)).recip()
}
