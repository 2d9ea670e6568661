pub mod float;
pub mod hydrostatics;
pub mod inspect;
