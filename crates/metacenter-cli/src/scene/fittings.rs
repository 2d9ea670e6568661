//! The thrusters, foils, lines, leaks and ballast of a scene's body.

use super::schedule::Schedule;
use crate::quantity;
use anyhow::{Context, Result, bail, ensure};
use metacenter::{Ballast, Dimension, Embed, Fittings, Floater, Foil, Leak, Line, Thruster};
use metacenter_io::notation::section::{Section, number, numbers, switch, text};
use toml::de::DeValue;

pub const KEYS: &str = "thruster foil line leak ballast floodable";

/// Sets one value of the fitting with this index.
type Setter = fn(&mut Fittings, usize, f64);

/// A value that a scene changes as it runs.
pub struct Control {
    set: Setter,
    index: usize,
    schedule: Schedule,
}

/// A line, which is made fast once all bodies are there.
pub struct Mooring {
    pub line: Line,
    pub to_body: Option<String>,
    /// Where it is in the file.
    pub place: String,
}

impl Control {
    pub fn apply(&self, fittings: &mut Fittings, time: f64) {
        (self.set)(fittings, self.index, self.schedule.at(time));
    }
}

/// Reads one fitting after another, and has each checked, so that a fault is blamed on its own line.
struct Reader<'a, D: Dimension> {
    floater: &'a Floater<D>,
    fittings: Fittings,
    controls: Vec<Control>,
}

/// The floater with all of its fittings but the lines.
pub fn read<D: Dimension>(
    body: &Section,
    floater: Floater<D>,
) -> Result<(Floater<D>, Vec<Control>, Vec<Mooring>)> {
    let mut reader = Reader { floater: &floater, fittings: Fittings::default(), controls: Vec::new() };
    reader.fittings.floodable = body.get("floodable", switch)?.unwrap_or(false);
    body.children("thruster")?.into_iter().try_for_each(|section| reader.thruster(section))?;
    body.children("foil")?.into_iter().try_for_each(|section| reader.foil(section))?;
    body.children("leak")?.into_iter().try_for_each(|section| reader.leak(section))?;
    body.children("ballast")?.into_iter().try_for_each(|section| reader.ballast(section))?;
    let lines =
        body.children("line")?.into_iter().map(|section| reader.line(section)).collect::<Result<_>>()?;
    let Reader { mut fittings, controls, .. } = reader;
    fittings.lines.clear();
    controls.iter().for_each(|control| control.apply(&mut fittings, 0.0));
    Ok((floater.with_fittings(fittings)?, controls, lines))
}

fn vector<D: Dimension>(value: &DeValue) -> Result<[f64; 3]> {
    Ok(quantity::vector::<D>(&numbers(value)?)?.to_3d())
}

impl<D: Dimension> Reader<'_, D> {
    fn thruster(&mut self, section: Section) -> Result<()> {
        let section = section.only("at direction thrust diameter throttle angle_deg")?;
        let (at, direction) = (section.need("at", vector::<D>)?, section.need("direction", vector::<D>)?);
        let thruster =
            Thruster::new(at, direction, section.need("thrust", number)?, section.need("diameter", number)?);
        let index = self.add(&section, |fittings| &mut fittings.thrusters, thruster)?;
        self.control(&section, "throttle", index, |all, index, value| all.thrusters[index].throttle = value)?;
        self.control(&section, "angle_deg", index, |all, index, value| {
            all.thrusters[index].angle = value.to_radians()
        })
    }

    fn foil(&mut self, section: Section) -> Result<()> {
        let section = section.only("at span chord angle_deg rooted")?;
        let span = section.need("span", |value| match numbers(value)?[..] {
            [length] | [0.0, 0.0, length] if D::PLANAR => Ok([0.0, 0.0, length]),
            _ if D::PLANAR => bail!("in 2D the span is along z, so give its length alone"),
            _ => vector::<D>(value),
        })?;
        let mut foil = Foil::new(section.need("at", vector::<D>)?, span, section.need("chord", vector::<D>)?);
        foil.rooted = section.get("rooted", switch)?.unwrap_or(false);
        let index = self.add(&section, |fittings| &mut fittings.foils, foil)?;
        self.control(&section, "angle_deg", index, |all, index, value| {
            all.foils[index].angle = value.to_radians()
        })
    }

    fn leak(&mut self, section: Section) -> Result<()> {
        let section = section.only("at area")?;
        section.need("area", |value| {
            ensure!(
                Schedule::read(value)?.extremes()[1] > 0.0,
                "a leak's area must be above zero at some time"
            );
            Ok(())
        })?;
        let index = self.add(
            &section,
            |fittings| &mut fittings.leaks,
            Leak::new(section.need("at", vector::<D>)?, 0.0),
        )?;
        self.control(&section, "area", index, |all, index, value| all.leaks[index].area = value)
    }

    fn ballast(&mut self, section: Section) -> Result<()> {
        let section = section.only("at volume fill")?;
        section.need("fill", Schedule::read)?;
        let tank = Ballast::new(section.need("at", vector::<D>)?, section.need("volume", number)?, 0.0);
        let index = self.add(&section, |fittings| &mut fittings.ballast, tank)?;
        self.control(&section, "fill", index, |all, index, value| all.ballast[index].fill = value)
    }

    fn line(&mut self, section: Section) -> Result<Mooring> {
        let section = section.only("at to to_body length stiffness weight")?;
        let (at, to) = (section.need("at", vector::<D>)?, section.need("to", vector::<D>)?);
        let mut line = Line::new(at, to, section.need("length", number)?, section.need("stiffness", number)?);
        line.weight = section.get("weight", number)?.unwrap_or(0.0);
        self.add(&section, |fittings| &mut fittings.lines, line)?;
        Ok(Mooring { line, to_body: section.get("to_body", text)?, place: section.line() })
    }

    /// Returns its index.
    fn add<T>(
        &mut self,
        section: &Section,
        kind: fn(&mut Fittings) -> &mut Vec<T>,
        fitting: T,
    ) -> Result<usize> {
        kind(&mut self.fittings).push(fitting);
        self.check().with_context(|| section.line())?;
        Ok(kind(&mut self.fittings).len() - 1)
    }

    fn control(&mut self, section: &Section, key: &str, index: usize, set: Setter) -> Result<()> {
        section.get(key, |value| {
            let schedule = Schedule::read(value)?;
            for extreme in schedule.extremes() {
                set(&mut self.fittings, index, extreme);
                self.check()?;
            }
            self.controls.push(Control { set, index, schedule });
            Ok(())
        })?;
        Ok(())
    }

    fn check(&self) -> Result<()> {
        Ok(self.floater.clone().with_fittings(self.fittings.clone()).map(drop)?)
    }
}
