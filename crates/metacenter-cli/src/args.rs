//! The grammar of the command line. Values stay text here: a wrong value is bad input (exit 1), and
//! only a wrong call is clap's to refuse (exit 2).

use clap::{ArgGroup, Args, Parser, Subcommand};

/// Says exactly how a shape floats, and whether it capsizes.
#[derive(Parser)]
#[command(
    name = "metacenter",
    version,
    max_term_width = 110,
    after_help = "\
Examples:
  metacenter float box:1,0.4,1 --density oak
  metacenter float rect:1,1 --density 500
  metacenter hydrostatics hull.stl --waterline 0.5:2:0.25 --fluid sea
  metacenter inspect boat.glb"
)]
pub struct Cli {
    #[command(subcommand)]
    pub command: Command,
}

#[derive(Subcommand)]
pub enum Command {
    /// Show a shape's size and volume, and what was repaired in its file
    #[command(
        after_help = "Examples:\n  metacenter inspect hull.stl --units mm\n  metacenter inspect capsule:0.2,1 --json"
    )]
    Inspect(InspectArgs),
    /// Measure what lies below a waterline, or a range of them
    #[command(
        after_help = "Examples:\n  metacenter hydrostatics hull.stl --waterline 6.15 --cog 71.67,0,7.555 --fluid sea\n  \
        metacenter hydrostatics box:4,1,2 --waterline -0.4:0.4:0.1 --heel 10"
    )]
    Hydrostatics(HydrostaticsArgs),
    /// Find the pose that a body rolls to from upright
    #[command(after_help = "Examples:\n  metacenter float rect:1,1 --density pine\n  \
        metacenter float hull.stl --mass 8635t --cog 71.67,0,7.555 --fluid sea")]
    Float(FloatArgs),
}

#[derive(Args, Clone, Default)]
pub struct ShapeArgs {
    /// A file (STL, OBJ, glTF, GLB, PLY, 3MF), or box:X,Y,Z  sphere:R  cylinder:R,HEIGHT  capsule:R,HEIGHT
    /// cone:R,HEIGHT, or in 2D rect:W,H  circle:R  'polygon:x,y;x,y;…'
    pub shape: String,
    /// fresh, sea, or a density in kg/m³ [default: fresh]
    #[arg(long, allow_hyphen_values = true, help_heading = "Shape and water")]
    pub fluid: Option<String>,
    /// The shape's unit: m, cm, mm, in or ft [default: the file's own, else m]
    #[arg(long, help_heading = "Shape and water")]
    pub units: Option<String>,
    /// A factor, or one for each axis; a negative one mirrors
    #[arg(long, value_name = "S", allow_hyphen_values = true, help_heading = "Shape and water")]
    pub scale: Option<String>,
    /// y or z [default: z for STL, PLY and 3MF, else y]
    #[arg(long, value_name = "AXIS", allow_hyphen_values = true, help_heading = "Shape and water")]
    pub up: Option<String>,
    /// x, -x, y, -y, z or -z: the axis of heel [default: the longer horizontal one]
    #[arg(long, value_name = "AXIS", allow_hyphen_values = true, help_heading = "Shape and water")]
    pub forward: Option<String>,
    /// Measure drafts from this height, not from the lowest point
    #[arg(long, value_name = "H", allow_hyphen_values = true, help_heading = "Shape and water")]
    pub baseline: Option<String>,
    /// Let the water into open hollows
    #[arg(long, help_heading = "Shape and water")]
    pub flooded: bool,
    /// Print one JSON object
    #[arg(long)]
    pub json: bool,
}

#[derive(Args)]
#[command(next_help_heading = "Load", group(ArgGroup::new("weight").required(true)))]
pub struct LoadArgs {
    /// In kg/m³, or pine, oak, ice, human, steel, pla, petg, abs
    #[arg(long, group = "weight", allow_hyphen_values = true)]
    pub density: Option<String>,
    /// In kg, or with a unit: 35g, 8635t, 12lb
    #[arg(long, value_name = "KG", group = "weight", allow_hyphen_values = true)]
    pub mass: Option<String>,
    /// The centre of gravity [default: the centroid of the material]
    #[arg(long, value_name = "X,Y,Z", allow_hyphen_values = true)]
    pub cog: Option<String>,
}

#[derive(Args)]
pub struct InspectArgs {
    #[command(flatten)]
    pub shape: ShapeArgs,
}

#[derive(Args)]
pub struct HydrostaticsArgs {
    /// The water's height along the up axis, or FROM:TO:STEP
    #[arg(long, value_name = "H", allow_hyphen_values = true)]
    pub waterline: String,
    /// Starboard down
    #[arg(long, value_name = "DEG", allow_hyphen_values = true)]
    pub heel: Option<String>,
    /// Bow down, after the heel
    #[arg(long, value_name = "DEG", allow_hyphen_values = true)]
    pub trim: Option<String>,
    /// The centre of gravity, for GM
    #[arg(long, value_name = "X,Y,Z", allow_hyphen_values = true)]
    pub cog: Option<String>,
    #[command(flatten)]
    pub shape: ShapeArgs,
}

#[derive(Args)]
pub struct FloatArgs {
    #[command(flatten)]
    pub shape: ShapeArgs,
    #[command(flatten)]
    pub load: LoadArgs,
}
