use crate::answer::{Answer, coordinates};
use crate::args::InspectArgs;
use crate::figures::counted;
use crate::sheet::Sheet;
use crate::subject::{Subject, axis_name};
use anyhow::Result;
use metacenter::Dimension;
use serde_json::json;

pub fn run<D: Dimension>(subject: &Subject<D>, args: &InspectArgs) -> Result<Answer> {
    let (shape, figures, repairs) = (&subject.shape, subject.figures, &subject.source.repairs);
    let triangles = Some(shape.triangle_count()).filter(|&count| count > 0);
    let [low, high] = shape.bounds();
    let mut answer = Answer::default();
    let volume = figures.volume.write(shape.volume());
    answer.say(match repairs.len() {
        0 => format!("A closed solid of {volume}, with nothing to repair."),
        count => format!("A closed solid of {volume}, after {}:", counted(count, "repair")),
    });
    if !repairs.is_empty() {
        answer.say(repairs.iter().map(|repair| format!("  - {repair}\n")).collect::<String>());
    }
    let mut sheet = Sheet::default();
    sheet.maybe("Triangles", triangles.map(|count| count.to_string()));
    sheet.row("Volume", volume);
    sheet.row("Surface area", figures.area.write(shape.surface_area()));
    sheet.row("Centroid", figures.point(shape.centroid()));
    sheet.row("Bounds", format!("{} to {}", figures.point(low), figures.point(high)));
    answer.say(sheet);
    let output = subject.files(args.shape.json).create("write", args.write.as_ref(), crate::output::MESH)?;
    if let Some((path, output)) = args.write.as_ref().zip(output) {
        let up = crate::mesh_writer::write(shape, path, output)?;
        answer.say(format!("The mesh is in {}, in metres, with {} up.", path.display(), axis_name(up)));
        if subject.hollows.iter().any(|hollow| hollow.is_inside_skin) {
            answer.warnings.push(
                "the file has a closed deck, so it will never take water; for downflooding, use the original"
                    .to_owned(),
            );
        }
    }
    answer.json = json!({
        "triangles": triangles,
        "volume": shape.volume(),
        "enclosed_volume": shape.enclosed_volume(),
        "surface_area": shape.surface_area(),
        "centroid": coordinates(shape.centroid()),
        "bounds": { "min": coordinates(low), "max": coordinates(high) },
        "units": subject.unit_name(),
        "meters_per_unit": subject.source.meters_per_unit,
        "up": axis_name(shape.up()),
        "forward": (!D::PLANAR).then(|| axis_name(shape.forward())),
    });
    Ok(answer)
}
