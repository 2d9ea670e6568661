//! WAMIT's low-order geometric data file, `.gdf`.

use super::{completed, numbers::Numbers, push_panel};
use crate::read::{MeshFile, ReadError, Result, limits, text};
use crate::{LENGTH_UNITS, TriangleMesh};

const STANDARD_GRAVITY: f64 = 9.80665;

pub fn read(bytes: &[u8]) -> Result<MeshFile> {
    let text = text::decode(bytes)?;
    // The first line is a title. ULEN only makes WAMIT's results dimensionless.
    let mut numbers = Numbers::new(text::lines(&text).skip(1));
    let [_, gravity] = numbers.take("ULEN and GRAV")?;
    let flags = numbers.take("ISX and ISY")?;
    if flags.iter().any(|flag| ![0.0, 1.0].contains(flag)) {
        let found = format!("{} {}", flags[0], flags[1]);
        return Err(numbers
            .place()
            .unexpected("0 or 1 for ISX and ISY, after a title, ULEN and GRAV", &found));
    }
    let count = panel_count(&mut numbers)?;
    let (mut mesh, what) = (TriangleMesh::default(), format!("the corners of the {count} panels"));
    for _ in 0..count {
        let mut corners = [0; 4];
        for corner in &mut corners {
            *corner = mesh.push_vertex(numbers.take(&what)?, || numbers.place())?;
        }
        push_panel(&mut mesh, corners, || numbers.place())?;
    }
    if let Some(place) = numbers.surplus() {
        return Err(place.malformed(format!("there are more numbers than the {count} declared panels need")));
    }
    // GRAV is in the file's unit, and is often rounded, as to 10 or 32.
    let unit = LENGTH_UNITS.iter().find(|unit| (gravity * unit.1 / STANDARD_GRAVITY - 1.0).abs() < 0.03);
    let mut file = completed(mesh, flags.map(|flag| flag == 1.0), unit.map(|unit| unit.1))?;
    if unit.is_none() {
        file.warnings.push(format!(
            "its GRAV of {gravity} is not gravity in any known unit, so lengths are in metres unless you set the units"
        ));
    }
    Ok(file)
}

fn panel_count(numbers: &mut Numbers) -> Result<usize> {
    let [count] = numbers.take("the number of panels")?;
    if count < 0.0 || count.fract() != 0.0 {
        return Err(numbers.place().unexpected("the number of panels", &count.to_string()));
    }
    // The higher-order format has IGDEF after the count. Its 0 means flat patches, which are listed like panels.
    if let Some(kind) = numbers.next_on_line().and_then(|word| word.parse::<i32>().ok()) {
        if kind != 0 {
            let feature = format!("higher-order patches (IGDEF = {kind}, {})", numbers.place());
            return Err(ReadError::Unsupported { feature, cure: "export it as low-order panels" });
        }
        numbers.take::<1>("IGDEF")?;
    }
    limits::TRIANGLES.check(count as usize)
}
