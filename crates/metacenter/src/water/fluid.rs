use crate::error::{Error, positive};

/// What a body floats in.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Fluid {
    density: f64,
}

impl Fluid {
    /// 1000 kg/m³.
    pub const FRESH_WATER: Self = Self { density: 1000.0 };
    /// 1025 kg/m³.
    pub const SEA_WATER: Self = Self { density: 1025.0 };

    /// A fluid of this density, in kg/m³.
    pub fn new(density: f64) -> Result<Self, Error> {
        Ok(Self { density: positive("the fluid's density", density)? })
    }

    /// In kg/m³.
    pub fn density(self) -> f64 {
        self.density
    }
}

/// At sea level and 15 °C, in kg/m³.
pub const AIR_DENSITY: f64 = 1.225;

/// Common materials and their densities in kg/m³.
pub const DENSITIES: &[(&str, f64)] = &[
    ("fresh", Fluid::FRESH_WATER.density),
    ("sea", Fluid::SEA_WATER.density),
    ("pine", 500.0),
    ("oak", 700.0),
    ("ice", 917.0),
    ("human", 985.0),
    ("steel", 7850.0),
    ("pla", 1240.0),
    ("petg", 1270.0),
    ("abs", 1040.0),
];
