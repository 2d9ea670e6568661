//! Criteria files.

use crate::arms::HeelCause;
use crate::criteria::{CriteriaSet, Criterion, Measure};
use crate::error::{Error, invalid};
use anyhow::{Context, Result, bail, ensure};
use metacenter_io::notation::quantity::{lookup, unknown};
use metacenter_io::notation::section::{Section, number, parse, read_text, text};
use std::path::Path;

const BUILT_IN: [(&str, &str); 3] = [
    ("imo", include_str!("../../criteria/imo.toml")),
    ("imo-weather", include_str!("../../criteria/imo-weather.toml")),
    ("imo-passenger", include_str!("../../criteria/imo-passenger.toml")),
];

const MEASURES: &[(&str, Measure)] = &[
    ("gm", Measure::Gm),
    ("freeboard", Measure::Freeboard),
    ("area", Measure::Area),
    ("max_gz", Measure::MaxGz),
    ("max_gz_angle", Measure::MaxGzAngle),
    ("heel", Measure::Heel),
    ("range", Measure::Range),
    ("deck_edge_share", Measure::DeckEdgeShare),
    ("weather_ratio", Measure::WeatherRatio),
];

const MOST_CRITERIA: usize = 1000;

impl CriteriaSet {
    /// The built-in set `imo`, `imo-weather` or `imo-passenger`, or else the criteria file at this path.
    pub fn open(name: impl AsRef<Path>) -> Result<Self, Error> {
        Self::open_in(Path::new(""), name.as_ref()).map_err(invalid)
    }

    pub(crate) fn built_in(name: &str) -> Option<Self> {
        BUILT_IN.iter().find(|set| set.0.eq_ignore_ascii_case(name.trim()))?.1.parse().ok()
    }

    pub(super) fn open_in(folder: &Path, name: &Path) -> Result<Self> {
        let (path, written) = (folder.join(name), name.to_string_lossy());
        if let Some(set) = Self::built_in(&written) {
            return Ok(set);
        }
        if name.extension().is_none() && !path.is_file() {
            bail!("{}, or a .toml file", unknown("set of criteria", &written, &BUILT_IN.map(|set| set.0)));
        }
        let read = || parse(&read_text(&path, "criteria")?, |root| read(root, &written));
        Ok(Self { file: Some(path.clone()), ..read().with_context(|| written.to_string())? })
    }
}

impl std::str::FromStr for CriteriaSet {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        parse(text, |root| read(root, "Criteria")).map_err(invalid)
    }
}

fn read(root: Section, default_name: &str) -> Result<CriteriaSet> {
    let (sections, mut criteria) =
        (root.only("version name criterion")?.children("criterion")?, Vec::<Criterion>::new());
    ensure!(
        !sections.is_empty(),
        "it has no criteria; add a [[criterion]] with an id, a measure, and a min or a max"
    );
    ensure!(
        sections.len() <= MOST_CRITERIA,
        "{} criteria is over the limit of {MOST_CRITERIA}",
        sections.len()
    );
    for section in sections {
        let new = criterion(section.only("id name measure from_deg to_deg arm min max")?)?;
        let is_new = criteria.iter().all(|known| known.id != new.id);
        ensure!(
            is_new,
            "{}: two criteria have the id '{}'; give each its own",
            section.place_of("id"),
            new.id
        );
        criteria.push(new);
    }
    Ok(CriteriaSet { name: root.get("name", text)?.unwrap_or(default_name.to_owned()), file: None, criteria })
}

fn criterion(section: Section) -> Result<Criterion> {
    let (id, measure) = (
        section.need("id", text)?,
        section.need("measure", |value| lookup("measure", &text(value)?, MEASURES))?,
    );
    let heel = |key| {
        section.get(key, |value| {
            ensure!(
                measure.is_over_a_stretch(),
                "only area, max_gz and max_gz_angle take a stretch; leave this key out"
            );
            let degrees = number(value)?;
            ensure!((0.0..=180.0).contains(&degrees), "it must be from 0 to 180 degrees");
            Ok(degrees.to_radians())
        })
    };
    let (from, to) = (heel("from_deg")?.unwrap_or(0.0), heel("to_deg")?);
    ensure!(
        to.is_none_or(|to| to >= from),
        "{}: it is less than from_deg; swap the two",
        section.place_of("to_deg")
    );
    let arm = section.get("arm", |value| {
        let arm = lookup("arm", &text(value)?, &HeelCause::ALL.map(|arm| (arm.name(), arm)))?;
        let takes_it = !matches!(measure, Measure::Gm | Measure::Freeboard)
            && (measure != Measure::WeatherRatio || arm == HeelCause::Wind);
        ensure!(takes_it, "this measure does not depend on that arm; leave this key out");
        Ok(arm)
    })?;
    let (required, is_maximum) = match (section.get("min", number)?, section.get("max", number)?) {
        (Some(least), None) => (least, false),
        (None, Some(most)) => (most, true),
        _ => bail!("{}: give '{id}' either a `min` or a `max`; for both, write two criteria", section.line()),
    };
    let required = if measure.unit() == "rad" { required.to_radians() } else { required };
    Ok(Criterion {
        name: section.get("name", text)?.unwrap_or(id.clone()),
        id,
        measure,
        from,
        to,
        arm,
        required,
        is_maximum,
    })
}
