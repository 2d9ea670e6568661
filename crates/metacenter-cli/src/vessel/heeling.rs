//! Heeling arms and the weather criterion, beside a righting curve.

use crate::draw::chart::{Chart, Patch, Series};
use crate::figures::{degrees, fixed, millimeters};
use crate::sheet::Sheet;
use metacenter_vessel::{HeelCause, Heeled, HeelingArm, Weather};
use serde_json::{Value, json};

/// Adds to the keys of `gz`. There is no heeling for a ship that sinks.
pub fn add_json(heeling: Option<&Heeled>, answer: &mut Value) {
    let arm = |arm: &HeelingArm| json!({ "name": arm.cause.name(), "arm": arm.at(0.0), "heel_deg": arm.heel.map(f64::to_degrees) });
    let weather = |weather: &Weather| {
        json!({
            "wind_area": weather.wind_area,
            "wind_lever": weather.wind_lever,
            "roll_period": weather.roll_period,
            "roll_deg": weather.roll.map(f64::to_degrees),
            "area_a": weather.area_a,
            "area_b": weather.area_b,
        })
    };
    answer["downflooding_opening"] = json!(heeling.and_then(|it| it.downflooding_opening.as_ref()));
    answer["deck_edge_angle_deg"] = json!(heeling.and_then(|it| it.deck_edge_angle).map(f64::to_degrees));
    answer["arms"] = heeling.iter().flat_map(|it| &it.arms).map(arm).collect();
    answer["weather"] = json!(heeling.and_then(|it| it.weather.as_ref()).map(weather));
}

fn title(cause: HeelCause) -> &'static str {
    match cause {
        HeelCause::Wind => "Steady wind",
        HeelCause::Passengers => "Crowding",
        _ => "Turning",
    }
}

/// `shown` is the sign that heels are shown with.
pub fn add_rows(heeling: &Heeled, shown: f64, sheet: &mut Sheet) {
    sheet.maybe("Deck edge goes under at", heeling.deck_edge_angle.map(|heel| degrees(shown * heel)));
    for arm in &heeling.arms {
        let heel = arm.heel.map_or("no balance".to_owned(), |heel| format!("heel {}", degrees(shown * heel)));
        sheet.row(title(arm.cause), format!("arm {}, {heel}", millimeters(arm.at(0.0))));
    }
    let Some(weather) = &heeling.weather else { return };
    sheet.row(
        "Wind area and lever",
        format!("{} m², {}", fixed(weather.wind_area, 1), millimeters(weather.wind_lever)),
    );
    let roll = weather.roll.zip(weather.roll_period);
    sheet.maybe(
        "Roll to windward",
        roll.map(|(roll, period)| format!("{}, period {} s", degrees(roll), fixed(period, 1))),
    );
    let areas = weather.area_a.zip(weather.area_b);
    sheet.maybe("Areas a and b", areas.map(|(a, b)| format!("{} and {} m·rad", fixed(a, 4), fixed(b, 4))));
}

/// Draws the arms across a chart of GZ, and shades areas a and b. `scale` takes an arm to the chart's unit and sign.
pub fn add_to_chart(heeling: &Heeled, shown: f64, scale: f64, chart: &mut Chart) {
    let curve = chart.series[0].points.clone();
    let line = |name: &str, arm: &dyn Fn(f64) -> f64| Series {
        name: name.to_owned(),
        points: curve.iter().map(|&[heel, _]| [heel, scale * arm(heel.to_radians())]).collect(),
    };
    chart.series.extend(heeling.arms.iter().map(|arm| line(title(arm.cause), &|heel| arm.at(heel))));
    if let Some(weather) = &heeling.weather {
        chart.series.push(line("Gust", &|_| weather.gust_arm));
        let ([left, right], gust) = (chart.range(0), scale * weather.gust_arm);
        let gz = |heel: f64| {
            let next = curve.partition_point(|point| point[0] < heel).clamp(1, curve.len() - 1);
            let ([x0, y0], [x1, y1]) = (curve[next - 1], curve[next]);
            y0 + (y1 - y0) * (heel - x0) / (x1 - x0)
        };
        let heels =
            weather.heels.map_or(Vec::new(), |heels| heels.map(|heel| shown * heel.to_degrees()).into());
        for (name, &[from, to]) in ["a", "b"].into_iter().zip(heels.array_windows()) {
            let along = (0..=40).map(|step| from + (to - from) * f64::from(step) / 40.0);
            let outline = along.map(|heel| [heel, gz(heel)]).chain([[to, gust], [from, gust]]).collect();
            let is_in_view = from != to && from.min(to) >= left && from.max(to) <= right;
            chart.patches.extend(is_in_view.then_some(Patch { name, outline }));
        }
    }
    if chart.series.len() > 1 {
        chart.series[0].name = "GZ".to_owned();
    }
}
