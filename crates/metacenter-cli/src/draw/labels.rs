//! Finds a place for each label of a chart, clear of its curves and of the other labels.

use glam::DVec2;

/// In pixels, for the canvas's 12-pixel type in the widest of its likely fonts.
const LETTER_WIDTH: f64 = 7.0;
const ASCENT: f64 = 11.0;
const DESCENT: f64 = 3.0;

#[derive(Clone, Copy)]
pub struct Area {
    pub min: DVec2,
    pub max: DVec2,
}

impl Area {
    fn overlaps(&self, other: &Self) -> bool {
        self.min.cmplt(other.max).all() && other.min.cmplt(self.max).all()
    }

    fn contains(&self, other: &Self) -> bool {
        self.min.cmple(other.min).all() && other.max.cmple(self.max).all()
    }

    fn is_crossed_by(&self, [from, to]: [DVec2; 2]) -> bool {
        let (normal, half) = ((to - from).perp(), 0.5 * (self.max - self.min));
        self.overlaps(&Self { min: from.min(to), max: from.max(to) })
            && normal.dot(self.min + half - from).abs() <= normal.abs().dot(half)
    }
}

/// A point on a label's baseline, and whether the label ends there or starts there.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Place {
    pub at: [f64; 2],
    pub is_end: bool,
}

impl Place {
    /// `gap` pixels to the right of a point, or to its left if that is negative.
    pub fn beside([x, y]: [f64; 2], gap: f64) -> Self {
        Self { at: [x + gap, y], is_end: gap < 0.0 }
    }

    pub fn anchor(&self) -> &'static str {
        if self.is_end { "end" } else { "start" }
    }

    fn area(&self, text: &str) -> Area {
        let ([x, y], width) = (self.at, LETTER_WIDTH * text.chars().count() as f64);
        let left = if self.is_end { x - width } else { x };
        Area { min: DVec2::new(left, y - ASCENT), max: DVec2::new(left + width, y + DESCENT) }
    }
}

/// What has been drawn so far.
pub struct Layout {
    frame: Area,
    lines: Vec<[DVec2; 2]>,
    taken: Vec<Area>,
}

impl Layout {
    pub fn new(frame: Area) -> Self {
        Self { frame, lines: Vec::new(), taken: Vec::new() }
    }

    pub fn add_line(&mut self, points: &[[f64; 2]]) {
        self.lines.extend(points.windows(2).map(|ends| [ends[0].into(), ends[1].into()]));
    }

    pub fn add_dot(&mut self, center: [f64; 2], radius: f64) {
        self.taken.push(Area { min: DVec2::from(center) - radius, max: DVec2::from(center) + radius });
    }

    /// Takes the first of the places that is clear, or else the least bad.
    pub fn take(&mut self, text: &str, preferred: Place, others: impl IntoIterator<Item = Place>) -> Place {
        // From the worst: a label that is cut off, one on other text, and one on a line.
        let faults = |place: &Place| {
            let area = place.area(text);
            (
                !self.frame.contains(&area),
                self.taken.iter().filter(|other| other.overlaps(&area)).count(),
                self.lines.iter().filter(|&&line| area.is_crossed_by(line)).count(),
            )
        };
        let best = [preferred].into_iter().chain(others).min_by_key(faults).unwrap_or(preferred);
        self.taken.push(best.area(text));
        best
    }
}
