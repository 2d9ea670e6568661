//! Sends each command to its code.

use crate::answer::Answer;
use crate::args::{Command, ShapeArgs};
use crate::subject::AnySubject;
use crate::{booklet, commands, vessel};
use anyhow::Result;

/// The answer, and whether it was asked for as JSON. `open` gives the shape that the arguments name.
pub fn answer(
    command: &Command,
    warns_early: bool,
    open: impl FnOnce(&ShapeArgs) -> Result<AnySubject>,
) -> Result<(Answer, bool)> {
    // In whichever dimension the shape has.
    macro_rules! on_shape {
        ($command:ident, $args:expr) => {{
            let answer = match open(&$args.shape)? {
                AnySubject::Planar(subject) => commands::$command::run(&subject, $args)?.about(&subject),
                AnySubject::Solid(subject) => commands::$command::run(&subject, $args)?.about(&subject),
            };
            Ok((answer, $args.shape.json))
        }};
    }
    macro_rules! on_vessel {
        ($command:path, $args:expr) => {{
            let opened = open(&$args.shape)?;
            let (subject, vessel) = vessel::needed(&opened)?;
            Ok(($command(subject, vessel, $args)?.about(subject), $args.shape.json))
        }};
    }
    match command {
        Command::Inspect(args) => on_shape!(inspect, args),
        Command::Hydrostatics(args) => on_shape!(hydrostatics, args),
        Command::Float(args) => on_shape!(float, args),
        Command::Gz(args) => on_shape!(gz, args),
        Command::Waves(args) => on_shape!(waves, args),
        Command::Resistance(args) => on_shape!(resistance, args),
        Command::Report(args) if args.shape.is_vessel() => on_vessel!(booklet::write, args),
        Command::Report(args) => on_shape!(report, args),
        Command::Kn(args) => on_shape!(kn, args),
        Command::Limits(args) => on_shape!(limits, args),
        Command::Soundings(args) => on_vessel!(commands::soundings::run, args),
        Command::Strength(args) => on_vessel!(commands::strength::run, args),
        Command::Ballast(args) => on_vessel!(commands::ballast::run, args),
        Command::Simulate(args) => Ok((commands::simulate::run(args, warns_early)?, args.json)),
    }
}
