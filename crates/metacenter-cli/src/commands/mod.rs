pub mod float;
pub mod gz;
pub mod hydrostatics;
pub mod inspect;
pub mod report;
pub mod simulate;
pub mod waves;
