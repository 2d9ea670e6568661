//! A shape as the laws need it: a source of cuts and of wet panels. No law knows which source it serves.

mod cuboid_cut;
mod cuboid_faces;
mod ellipsoid;
mod facets;
mod grid;
mod hidden;
mod lanes;
mod leverage;
mod panel_sum;
mod panels;
mod pieces;
mod prepared;
pub(crate) mod probes;
mod sources;
mod stations;
mod survey;
#[cfg(test)]
mod tests;
mod wet_form;
mod wetted;

pub(crate) use cuboid_faces::Cuboid;
pub(crate) use lanes::Hulls;

pub(crate) use panels::{Panels, Sampled};
pub(crate) use prepared::{Hull, Proportions};
pub(crate) use survey::{Placement, Survey, Surveyed, resolved_share, survey};
pub(crate) use wet_form::{Loaded, WetForm, is_outgrown};
pub(crate) use wetted::{Passage, Wetted};
