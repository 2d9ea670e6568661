//! The grammar of the command line. Values stay text here: a wrong value is bad input (exit 1), and
//! only a wrong call is clap's to refuse (exit 2).

mod vessel;

pub use vessel::{BallastArgs, KnArgs, LimitsArgs, SoundingsArgs, StrengthArgs};

use clap::error::ErrorKind;
use clap::{ArgGroup, Args, CommandFactory, Parser, Subcommand};
use metacenter_io::notation::ShapeRequest;
use std::ffi::OsString;
use std::path::{Path, PathBuf};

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
  metacenter gz hull.stl --floats-at 1.2 --gm 0.5 --criteria imo
  metacenter waves hull.stl --floats-at 1.2 --gm 0.5 --sea 1.5,6 --plot motions.svg
  metacenter resistance boat.glb --mass 3t --speeds 5kn:30kn:5kn
  metacenter report boat.glb --mass 350 --add 80@0.5,0.3,0 -o boat.html
  metacenter report vessel.toml -o booklet.html
  metacenter simulate scene.toml --plot motion.svg"
)]
pub struct Cli {
    #[command(subcommand)]
    pub command: Command,
}

impl Cli {
    /// Whether a load is wanted depends on the shape's name, which clap cannot see.
    pub fn read(words: impl IntoIterator<Item = OsString>) -> Result<Self, clap::Error> {
        let cli = Self::try_parse_from(words)?;
        let (name, shape, load) = match &cli.command {
            Command::Float(args) => ("float", &args.shape, &args.load),
            Command::Gz(args) => ("gz", &args.shape, &args.load),
            Command::Waves(args) => ("waves", &args.shape, &args.load),
            Command::Resistance(args) => ("resistance", &args.shape, &args.load),
            Command::Report(args) => ("report", &args.shape, &args.load),
            _ => return Ok(cli),
        };
        if let Some((kind, message)) = load.misuse(shape.is_vessel()) {
            let mut all = Self::command();
            all.build();
            return Err(all.find_subcommand(name).unwrap_or(&all).clone().error(kind, message));
        }
        Ok(cli)
    }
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
    /// Draw the righting curve: how hard a body pushes back at each heel
    #[command(
        after_help = "Examples:\n  metacenter gz hull.stl --mass 8635t --cog 71.67,0,7.555 --fluid sea --criteria imo\n  \
        metacenter gz box:4,1,2 --floats-at 0 --gm 0.3 --angles -180:180:10 --plot curve.svg"
    )]
    Gz(GzArgs),
    /// Find its natural periods, and how it moves in waves
    #[command(
        after_help = "Examples:\n  metacenter waves box:4,1,2 --mass 4000 --periods 1.5:6:0.25 --plot motions.svg\n  \
        metacenter waves hull.stl --floats-at 6.15 --gm 1.9 --gyradii 7,36,36 --fluid sea --sea 4,10 --at 130,0,12\n  \
        metacenter waves boat.glb --mass 350 --save boat.waves"
    )]
    Waves(Box<WavesArgs>),
    /// Tow it: find its resistance, power, trim and rise at each speed
    #[command(
        after_help = "Examples:\n  metacenter resistance examples/shapes/speedboat.obj --mass 3t --cog 3,0.6,0 --speeds 0:16:1 --plot run.svg\n  \
        metacenter resistance hull.stl --floats-at 6.15 --fluid sea --speeds 10kn:30kn:2kn --csv"
    )]
    Resistance(ResistanceArgs),
    /// Write a report on how a body floats, or a vessel's stability booklet, as one HTML file
    #[command(
        after_help = "Examples:\n  metacenter report boat.3mf --density pla --wall 0.8mm --infill 15% -o boat.html\n  \
        metacenter report vessel.toml -o booklet.html"
    )]
    Report(ReportArgs),
    /// Find the cross curves: KN at each displacement and heel
    #[command(
        after_help = "Examples:\n  metacenter kn hull.stl --displacements 6000t:9000t:500t --fluid sea --csv kn.csv"
    )]
    Kn(KnArgs),
    /// Find the highest KG that meets the criteria, at each displacement
    #[command(
        after_help = "Examples:\n  metacenter limits vessel.toml --displacements 1000t,1500t --criteria imo,imo-weather"
    )]
    Limits(LimitsArgs),
    /// List what a vessel's compartments hold at each depth
    #[command(
        after_help = "Examples:\n  metacenter soundings vessel.toml --compartment fuel --depths 0:2.5:0.1"
    )]
    Soundings(SoundingsArgs),
    /// Find a vessel's shear and bending in still water
    #[command(after_help = "Examples:\n  metacenter strength vessel.toml --condition laden --plot loads.svg")]
    Strength(StrengthArgs),
    /// Find the least ballast that gives a vessel a heel, a trim and a draft
    #[command(
        after_help = "Examples:\n  metacenter ballast vessel.toml --using port,starboard,peak --trim -0.5"
    )]
    Ballast(BallastArgs),
    /// Run a scene of moving bodies
    #[command(
        after_help = "Examples:\n  metacenter simulate examples/scenes/crates.toml --csv crates.csv --plot crates.svg"
    )]
    Simulate(SimulateArgs),
}

#[derive(Args)]
pub struct ShapeArgs {
    /// A vessel (.toml), a file (STL, OBJ, glTF, GLB, PLY, 3MF, DAE, GDF, Nemoh, offsets in CSV; in 2D, SVG or CSV), or box:X,Y,Z  sphere:R  cylinder:R,HEIGHT  capsule:R,HEIGHT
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
    /// y or z [default: the file's own; y for OBJ, glTF and primitives; else z]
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
    /// Complete a half hull across its centre plane
    #[arg(long, help_heading = "Shape and water")]
    pub mirror: bool,
    /// Reject a mesh that needs any repair
    #[arg(long, help_heading = "Shape and water")]
    pub strict: bool,
    /// Print one JSON object
    #[arg(long)]
    pub json: bool,
}

impl ShapeArgs {
    pub fn is_vessel(&self) -> bool {
        Path::new(&self.shape).extension().is_some_and(|extension| extension.eq_ignore_ascii_case("toml"))
    }

    pub fn request(&self) -> ShapeRequest {
        let Self { shape, units, scale, up, forward, flooded, mirror, strict, .. } = self;
        let [units, scale, up, forward] = [units, scale, up, forward].map(Option::clone);
        ShapeRequest {
            shape: shape.clone(),
            units,
            scale,
            up,
            forward,
            flooded: *flooded,
            mirror: *mirror,
            strict: *strict,
        }
    }
}

#[derive(Args)]
#[command(next_help_heading = "Load", group(ArgGroup::new("weight")))]
pub struct LoadArgs {
    /// In kg/m³, or pine, oak, ice, human, steel, pla, petg, abs
    #[arg(long, group = "weight", allow_hyphen_values = true)]
    pub density: Option<String>,
    /// In kg, or with a unit: 35g, 8635t, 12lb
    #[arg(long, value_name = "KG", group = "weight", allow_hyphen_values = true)]
    pub mass: Option<String>,
    /// The centre of gravity [default: the centroid of the material]
    #[arg(long, value_name = "X,Y,Z", allow_hyphen_values = true, conflicts_with = "floats_at")]
    pub cog: Option<String>,
    /// Whatever mass floats it level at this waterline
    #[arg(long, value_name = "H", group = "weight", allow_hyphen_values = true)]
    pub floats_at: Option<String>,
    /// With --floats-at: put G where it gives this metacentric height
    #[arg(long, value_name = "M", requires = "floats_at", conflicts_with_all = ["mass", "density"], allow_hyphen_values = true)]
    pub gm: Option<String>,
    /// With --density: a 3D print's wall thickness, such as 0.8mm
    #[arg(long, requires = "infill", conflicts_with_all = ["mass", "floats_at"], allow_hyphen_values = true)]
    pub wall: Option<String>,
    /// With --wall: the print's infill, such as 15% or 0.15
    #[arg(long, requires = "wall", allow_hyphen_values = true)]
    pub infill: Option<String>,
    /// A point mass to add, or a negative one to take off; give it as often as you like
    #[arg(long, value_name = "KG@X,Y,Z", allow_hyphen_values = true)]
    pub add: Vec<String>,
    /// In place of those, for a vessel: its loading condition [default: the first; in a report, all]
    #[arg(long, value_name = "NAME")]
    pub condition: Option<String>,
    /// For a vessel: the compartments or damage cases that are open to the sea
    #[arg(long, value_name = "NAME,…")]
    pub damage: Option<String>,
}

impl LoadArgs {
    fn misuse(&self, is_vessel: bool) -> Option<(ErrorKind, &'static str)> {
        let has_weight = self.density.is_some() || self.mass.is_some() || self.floats_at.is_some();
        let has_more = self.cog.is_some() || self.wall.is_some() || !self.add.is_empty();
        if is_vessel {
            let message = "a vessel has its own weights: choose them with --condition, and leave out the other flags of a load";
            (has_weight || has_more).then_some((ErrorKind::ArgumentConflict, message))
        } else if self.condition.is_some() || self.damage.is_some() {
            Some((
                ErrorKind::ArgumentConflict,
                "--condition and --damage are for a vessel, which is a .toml file",
            ))
        } else {
            (!has_weight).then_some((
                ErrorKind::MissingRequiredArgument,
                "a load is required: give --density, --mass or --floats-at",
            ))
        }
    }
}

#[derive(Args)]
pub struct InspectArgs {
    /// Save the repaired mesh, in metres, as .obj, .stl or .ply
    #[arg(long, value_name = "FILE")]
    pub write: Option<PathBuf>,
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
    /// Write the table as CSV, to a file or with - to standard output
    #[arg(long, value_name = "FILE", num_args = 0..=1, default_missing_value = "-")]
    pub csv: Option<PathBuf>,
    #[command(flatten)]
    pub shape: ShapeArgs,
}

#[derive(Args)]
pub struct FloatArgs {
    /// Find every pose that it can rest in
    #[arg(long)]
    pub all: bool,
    /// Draw it afloat
    #[arg(long, value_name = "FILE.svg")]
    pub plot: Option<PathBuf>,
    #[command(flatten)]
    pub shape: ShapeArgs,
    #[command(flatten)]
    pub load: LoadArgs,
}

#[derive(Args)]
pub struct CurveArgs {
    /// The heels, in degrees from -180 to 180: a range, or a list such as 0,10,25 [default: to the worse side,
    /// 0:90:5, and 0:180:10 in a report]
    #[arg(long, value_name = "FROM:TO:STEP", allow_hyphen_values = true)]
    pub angles: Option<String>,
    /// Hold the trim that it has upright
    #[arg(long)]
    pub fixed_trim: bool,
    /// Check these criteria: imo, imo-weather, imo-passenger, or criteria files
    #[arg(long, value_name = "SET,…")]
    pub criteria: Option<String>,
}

#[derive(Args)]
pub struct GzArgs {
    #[command(flatten)]
    pub curve: CurveArgs,
    /// Write the points as CSV, to a file or with - to standard output
    #[arg(long, value_name = "FILE", num_args = 0..=1, default_missing_value = "-")]
    pub csv: Option<PathBuf>,
    /// Draw the curve
    #[arg(long, value_name = "FILE.svg")]
    pub plot: Option<PathBuf>,
    #[command(flatten)]
    pub shape: ShapeArgs,
    #[command(flatten)]
    pub load: LoadArgs,
}

#[derive(Args, Default)]
#[command(next_help_heading = "Solver")]
pub struct SolverArgs {
    /// The waves' periods in seconds, at most 1000: a range, or a list such as 4,6,9 [default: from the shortest
    /// that the panels resolve to three times the longest natural period]
    #[arg(long, value_name = "FROM:TO:STEP", allow_hyphen_values = true)]
    pub periods: Option<String>,
    /// Where the waves travel, in degrees from forward toward port, at most 361: 180 is a head sea, and 90 comes
    /// from starboard [default: 90,180; in 2D, 90]
    #[arg(long, value_name = "LIST", allow_hyphen_values = true)]
    pub headings: Option<String>,
    /// About how many panels to cut, from 20 to 5000 [default: 500; in 2D, 100]
    #[arg(long, value_name = "N", allow_hyphen_values = true)]
    pub panels: Option<String>,
    /// The least fraction of critical damping in heave, roll and pitch; 0 is pure potential flow [default: 0.05]
    #[arg(long, value_name = "RATIO", allow_hyphen_values = true)]
    pub least_damping: Option<String>,
    /// The water's depth. It only gives a warning: the solver is for deep water
    #[arg(long, value_name = "M", allow_hyphen_values = true)]
    pub depth: Option<String>,
}

#[derive(Args)]
#[command(next_help_heading = "Random sea")]
pub struct SeaArgs {
    /// Find the significant motions in a sea of this significant height and peak period, such as 2.5,8
    #[arg(long, value_name = "HEIGHT,PERIOD", allow_hyphen_values = true)]
    pub sea: Option<String>,
    /// jonswap or pierson-moskowitz [default: jonswap]
    #[arg(long, value_name = "NAME", requires = "sea")]
    pub spectrum: Option<String>,
    /// The standard deviation of the waves' direction [default: 30; in 2D, 0]
    #[arg(long, value_name = "DEG", requires = "sea", allow_hyphen_values = true)]
    pub spread: Option<String>,
    /// The point whose acceleration is wanted [default: the centre of gravity]
    #[arg(long, value_name = "X,Y,Z", requires = "sea", allow_hyphen_values = true)]
    pub at: Option<String>,
}

#[derive(Args)]
pub struct WavesArgs {
    /// Write every period and heading as CSV, to a file or with - to standard output
    #[arg(long, value_name = "FILE", num_args = 0..=1, default_missing_value = "-")]
    pub csv: Option<PathBuf>,
    /// Draw the motions against the period
    #[arg(long, value_name = "FILE.svg")]
    pub plot: Option<PathBuf>,
    /// Save the fitted wave model, for a scene or a game to load
    #[arg(long, value_name = "FILE.waves")]
    pub save: Option<PathBuf>,
    #[command(flatten)]
    pub shape: ShapeArgs,
    #[command(flatten)]
    pub load: LoadArgs,
    /// The radii of gyration about G, around the shape's own axes; one in 2D [default: those of the material]
    #[arg(long, value_name = "X,Y,Z", allow_hyphen_values = true, help_heading = "Load")]
    pub gyradii: Option<String>,
    #[command(flatten)]
    pub solver: SolverArgs,
    #[command(flatten)]
    pub sea: SeaArgs,
}

#[derive(Args)]
pub struct ResistanceArgs {
    /// In m/s, or with kn for knots: one, a range, or a list such as 20kn,25kn
    #[arg(long, value_name = "FROM:TO:STEP", allow_hyphen_values = true)]
    pub speeds: String,
    /// Write the table as CSV, to a file or with - to standard output
    #[arg(long, value_name = "FILE", num_args = 0..=1, default_missing_value = "-")]
    pub csv: Option<PathBuf>,
    /// Draw the resistance, the power, the trim and the rise
    #[arg(long, value_name = "FILE.svg")]
    pub plot: Option<PathBuf>,
    #[command(flatten)]
    pub shape: ShapeArgs,
    #[command(flatten)]
    pub load: LoadArgs,
}

#[derive(Args)]
pub struct ReportArgs {
    /// The file to write
    #[arg(short, long, value_name = "FILE.html")]
    pub output: PathBuf,
    #[command(flatten)]
    pub curve: CurveArgs,
    #[command(flatten)]
    pub shape: ShapeArgs,
    #[command(flatten)]
    pub load: LoadArgs,
}

#[derive(Args)]
pub struct SimulateArgs {
    /// A scene file
    #[arg(value_name = "SCENE.toml")]
    pub scene: PathBuf,
    /// Write every body at every step, to a file or with - to standard output
    #[arg(long, value_name = "FILE")]
    pub csv: Option<PathBuf>,
    /// Draw height and tilt against time
    #[arg(long, value_name = "FILE.svg")]
    pub plot: Option<PathBuf>,
    /// Print the final states as one JSON object
    #[arg(long)]
    pub json: bool,
}
