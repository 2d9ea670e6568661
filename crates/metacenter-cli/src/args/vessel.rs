//! The commands that a naval architect's tables come from.

use super::ShapeArgs;
use clap::Args;
use std::path::PathBuf;

#[derive(Args)]
pub struct KnArgs {
    /// Masses, such as 1000t,1500t or 1000t:2000t:250t
    #[arg(long, value_name = "LIST", allow_hyphen_values = true)]
    pub displacements: String,
    /// The heels, in degrees from -180 to 180 [default: 0:90:10]
    #[arg(long, value_name = "LIST", allow_hyphen_values = true)]
    pub angles: Option<String>,
    /// The station of G [default: that of B, with the ship level]
    #[arg(long, value_name = "X", allow_hyphen_values = true)]
    pub lcg: Option<String>,
    /// Hold the trim that it has upright
    #[arg(long)]
    pub fixed_trim: bool,
    /// Write the table as CSV, to a file or with - to standard output
    #[arg(long, value_name = "FILE", num_args = 0..=1, default_missing_value = "-")]
    pub csv: Option<PathBuf>,
    #[command(flatten)]
    pub shape: ShapeArgs,
}

#[derive(Args)]
pub struct LimitsArgs {
    /// Masses, such as 1000t,1500t or 1000t:2000t:250t
    #[arg(long, value_name = "LIST", allow_hyphen_values = true)]
    pub displacements: String,
    /// imo, imo-weather, imo-passenger, or criteria files [default: the vessel's own, else imo]
    #[arg(long, value_name = "SET,…")]
    pub criteria: Option<String>,
    /// Write the table as CSV, to a file or with - to standard output
    #[arg(long, value_name = "FILE", num_args = 0..=1, default_missing_value = "-")]
    pub csv: Option<PathBuf>,
    #[command(flatten)]
    pub shape: ShapeArgs,
}

#[derive(Args)]
pub struct SoundingsArgs {
    /// [default: all of them]
    #[arg(long, value_name = "NAME")]
    pub compartment: Option<String>,
    /// From the compartment's lowest point [default: round steps from empty to full]
    #[arg(long, value_name = "LIST", allow_hyphen_values = true)]
    pub depths: Option<String>,
    /// Write the table as CSV, to a file or with - to standard output
    #[arg(long, value_name = "FILE", num_args = 0..=1, default_missing_value = "-")]
    pub csv: Option<PathBuf>,
    #[command(flatten)]
    pub shape: ShapeArgs,
}

#[derive(Args)]
pub struct StrengthArgs {
    /// The loading condition [default: the first]
    #[arg(long, value_name = "NAME")]
    pub condition: Option<String>,
    /// Coordinates along the hull [default: 21, from end to end]
    #[arg(long, value_name = "LIST", allow_hyphen_values = true)]
    pub stations: Option<String>,
    /// Draw the two curves
    #[arg(long, value_name = "FILE.svg")]
    pub plot: Option<PathBuf>,
    /// Write the table as CSV, to a file or with - to standard output
    #[arg(long, value_name = "FILE", num_args = 0..=1, default_missing_value = "-")]
    pub csv: Option<PathBuf>,
    #[command(flatten)]
    pub shape: ShapeArgs,
}

#[derive(Args)]
pub struct BallastArgs {
    /// The loading condition [default: the first]
    #[arg(long, value_name = "NAME")]
    pub condition: Option<String>,
    /// The compartments to fill, in place of the condition's own fills of them
    #[arg(long, value_name = "NAME,…")]
    pub using: String,
    /// Starboard down [default: 0]
    #[arg(long, value_name = "DEG", allow_hyphen_values = true)]
    pub heel: Option<String>,
    /// Bow down [default: 0]
    #[arg(long, value_name = "DEG", allow_hyphen_values = true)]
    pub trim: Option<String>,
    /// Half way between the perpendiculars [default: any]
    #[arg(long, value_name = "H", allow_hyphen_values = true)]
    pub draft: Option<String>,
    /// Write the table as CSV, to a file or with - to standard output
    #[arg(long, value_name = "FILE", num_args = 0..=1, default_missing_value = "-")]
    pub csv: Option<PathBuf>,
    #[command(flatten)]
    pub shape: ShapeArgs,
}
