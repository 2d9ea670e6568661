//! A table of offsets: a hull as the half-breadths at each station, from the keel to the deck.

use super::Points;
use super::table::Table;
use crate::TriangleMesh;
use crate::read::{MeshFile, Place, ReadError, Result, limits, text};
use glam::DVec3;
use metacenter::Axis;

/// A row's line, and its x, z and half-breadth.
type Offset = (usize, [f64; 3]);

/// `None` for any other table, and for a single station, which is an outline.
pub fn read(bytes: &[u8]) -> Result<Option<MeshFile>> {
    limits::OUTLINE_BYTES.check(bytes.len())?;
    let content = text::decode(bytes)?;
    if !content.to_lowercase().contains("breadth") {
        return Ok(None);
    }
    let table = Table::of(&content)?;
    let points = Points::of(&table).map_err(|error| match error {
        ReadError::NoOutline { .. } => {
            Place::item("the table").malformed("it has no rows of numbers under its headings")
        }
        other => other,
    })?;
    let Some(columns) = points.headings.of_offsets() else { return Ok(None) };
    let read = points.read(columns, &columns)?;
    let offsets: Vec<Offset> = points.rows.iter().map(|row| row.line).zip(read.points).collect();
    limits::OUTLINE_POINTS.check(offsets.len())?;
    let stations: Vec<&[Offset]> = offsets.chunk_by(|a, b| a.1[0] == b.1[0]).collect();
    if stations.len() < 2 {
        return Ok(None);
    }
    check(&stations)?;
    Ok(Some(MeshFile::new(loft(&stations), read.meters_per_unit, Axis::Z, read.warnings)))
}

fn check(stations: &[&[Offset]]) -> Result<()> {
    let fault = |line: usize, problem: String| Err(Place::Line(line).malformed(problem));
    let (count, x) = (stations[0].len(), |station: usize| stations[station][0].1[0]);
    for (index, station) in stations.iter().enumerate() {
        let (line, at) = (station[0].0, x(index));
        if station.len() < 2 {
            return fault(
                line,
                format!("the station at x = {at} has one row: list the rows station by station"),
            );
        }
        if station.len() != count {
            let found = station.len();
            return fault(
                line,
                format!(
                    "the station at x = {at} has {found} rows, and the first has {count}: give each the same number, and a step two stations a millimetre apart"
                ),
            );
        }
        if index > 1 && (at > x(index - 1)) != (x(1) > x(0)) {
            return fault(
                line,
                format!("the station at x = {at} is out of order: list them from one end to the other"),
            );
        }
        if let Some(pair) = station.windows(2).find(|pair| pair[1].1[1] < pair[0].1[1]) {
            return fault(pair[1].0, "z falls here: list each station from the keel to the deck".to_owned());
        }
        if let Some(&(line, _)) = station.iter().find(|offset| offset.1[2] < 0.0) {
            return fault(line, "a half-breadth is negative: measure it from the centre plane".to_owned());
        }
        if let Some(&(line, _)) =
            station.iter().find(|offset| offset.1.iter().any(|x| x.abs() > crate::read::error::COORDINATE))
        {
            return Err(ReadError::NotFinite { place: Place::Line(line) });
        }
    }
    Ok(())
}

/// Four triangles to a patch on each side, and flat strips across the bottom, the deck and the ends.
fn loft(stations: &[&[Offset]]) -> TriangleMesh {
    let (last, top) = (stations.len() - 1, stations[0].len() - 1);
    let is_reversed = stations[1][0].1[0] < stations[0][0].1[0];
    let port = |(station, row): (usize, usize)| {
        let [x, z, half_breadth] = stations[if is_reversed { last - station } else { station }][row].1;
        DVec3::new(x, half_breadth, z)
    };
    let mirrored = |point: DVec3| DVec3::new(point.x, 0.0 - point.y, point.z);
    let mut faces = Vec::new();
    for (station, row) in (0..last).flat_map(|station| (0..top).map(move |row| (station, row))) {
        let corners =
            [(station, row), (station, row + 1), (station + 1, row + 1), (station + 1, row)].map(port);
        let middle = corners.iter().sum::<DVec3>() / 4.0;
        // With no breadth at any corner, the two sides meet and enclose nothing.
        for side in (0..4).filter(|_| middle.y > 0.0) {
            let [a, b] = [corners[side], corners[(side + 1) % 4]];
            faces.extend([[a, b, middle], [b, a, middle].map(mirrored)]);
        }
    }
    let edge: Vec<DVec3> = (0..top)
        .map(|row| (0, row))
        .chain((0..last).map(|station| (station, top)))
        .chain((1..=top).rev().map(|row| (last, row)))
        .chain((0..=last).rev().map(|station| (station, 0)))
        .map(port)
        .collect();
    for &[a, b] in edge.array_windows() {
        let [c, d] = [a, b].map(mirrored);
        faces.extend([[b, a, c], [b, c, d]]);
    }
    faces.retain(|[a, b, c]| a != b && b != c && c != a);
    TriangleMesh {
        triangles: (0..faces.len() as u32).map(|face| [0, 1, 2].map(|corner| 3 * face + corner)).collect(),
        vertices: faces.into_iter().flatten().map(Into::into).collect(),
    }
}
