//! Nemoh's mesh file, `.mar` or `.dat`.

use foldhash::HashMap;

use super::{completed, numbers::Numbers, push_panel};
use crate::TriangleMesh;
use crate::read::{MeshFile, Place, Result, text};

pub fn read(bytes: &[u8]) -> Result<MeshFile> {
    let text = text::decode(bytes)?;
    let mut numbers = Numbers::new(text::lines(&text));
    let Ok([2.0, flag @ (0.0 | 1.0)]) = numbers.take("the header") else {
        return Err(Place::item("the first line").malformed(
            "a .dat or .mar file is read as a Nemoh mesh, which starts with `2 0`, or `2 1` for a half",
        ));
    };
    let (mut mesh, mut by_number) = (TriangleMesh::default(), HashMap::default());
    loop {
        let [number, x, y, z] = numbers.take("the points and their closing row of zeros")?;
        let number = whole(number, &numbers)?;
        if number == 0 {
            // Some programs write five zeros.
            numbers.skip_line();
            break;
        }
        if by_number.insert(number, mesh.push_vertex([x, y, z], || numbers.place())?).is_some() {
            return Err(numbers.place().malformed(format!("a second point has the number {number}")));
        }
    }
    loop {
        let row: [f64; 4] = numbers.take("the panels and their closing row of zeros")?;
        if row == [0.0; 4] {
            numbers.skip_line();
            break;
        }
        let mut corners = [0; 4];
        for (corner, number) in corners.iter_mut().zip(row) {
            let number = whole(number, &numbers)?;
            let missing = || numbers.place().out_of_range("point", number, by_number.len());
            *corner = *by_number.get(&number).ok_or_else(missing)?;
        }
        push_panel(&mut mesh, corners, || numbers.place())?;
    }
    if let Some(place) = numbers.surplus() {
        return Err(place.malformed("there are numbers after the row of zeros that closes the panels"));
    }
    completed(mesh, [false, flag == 1.0], Some(1.0))
}

fn whole(number: f64, numbers: &Numbers) -> Result<i64> {
    if number.fract() == 0.0 {
        Ok(number as i64)
    } else {
        Err(numbers.place().unexpected("the number of a point", &number.to_string()))
    }
}
