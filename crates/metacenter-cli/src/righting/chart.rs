use super::Righting;
use crate::draw::chart::{Chart, Series};
use crate::vessel::heeling;
use anyhow::Result;
use metacenter::Dimension;

impl<D: Dimension> Righting<'_, D> {
    /// The least and the greatest heel to draw, in degrees as they are shown.
    fn span(&self) -> [f64; 2] {
        let heels = self.degrees.iter().map(|heel| self.shown * heel);
        let [from, to] = heels.fold([f64::MAX, f64::MIN], |[from, to], heel| [from.min(heel), to.max(heel)]);
        let Some(heeling) = self.heeling.as_ref().filter(|_| self.is_default) else {
            return if from < to {
                [from, to]
            } else {
                [from.min(0.0), to.max(if to < 0.0 { 0.0 } else { 90.0 })]
            };
        };
        // A vessel's runs from the weather criterion's roll to windward, to just past where its stability vanishes.
        let toward = self.shown * self.side.sign();
        let tens = |heel: f64| 10.0 * (heel.to_degrees() / 10.0 + 0.05).ceil();
        let roll = heeling
            .weather
            .as_ref()
            .and_then(|weather| weather.heels)
            .map(|heels| -self.side.sign() * heels[0]);
        let end = self
            .curve
            .vanishing
            .map_or(f64::MAX, |end| tens(end.heel.abs()).max(40.0))
            .min(from.abs().max(to));
        let ends = [-roll.map_or(0.0, tens).max(0.0), end].map(|heel| toward * heel + 0.0);
        [ends[0].min(ends[1]), ends[0].max(ends[1])]
    }

    /// It is smooth however few points were asked for.
    pub fn chart(&self) -> Result<Chart> {
        let (unit, curve, [from, to]) = (self.subject.figures.length, &self.curve, self.span());
        let place = |heel: f64, gz: f64| [self.shown * heel.to_degrees(), self.shown * gz * unit.per_si];
        let heels: Vec<f64> = (0..=180)
            .map(|step| self.shown * (from + (to - from) * f64::from(step) / 180.0).to_radians())
            .collect();
        let smooth = self.body.righting_curve_in(self.subject.fluid, &heels, self.trim)?.points;
        let series = Series {
            name: String::new(),
            points: smooth.iter().map(|point| place(point.heel, point.gz)).collect(),
        };
        let mut chart = Chart::new("Heel (°)", &format!("Righting arm GZ ({})", unit.name), vec![series]);
        let peak = curve.maximum.map(|peak| (place(peak.heel, peak.gz), self.arm_at(peak)));
        let end =
            curve.vanishing.map(|end| (place(end.heel, 0.0), format!("vanishes at {}", self.heel(end.heel))));
        let loll = curve.loll_angle.map(|heel| (place(heel, 0.0), format!("lolls to {}", self.heel(heel))));
        let marks = [loll, peak, end].into_iter().flatten();
        chart.marks = marks.filter(|mark| (from - 1e-6..=to + 1e-6).contains(&mark.0[0])).collect();
        chart.limit = curve
            .downflooding_angle
            .map(|heel| (place(heel, 0.0)[0], format!("takes water at {}", self.heel(heel))));
        chart.is_angle = true;
        let scale = self.shown * self.side.sign() * unit.per_si;
        self.heeling.iter().for_each(|it| heeling::add_to_chart(it, self.shown, scale, &mut chart));
        Ok(chart)
    }
}
