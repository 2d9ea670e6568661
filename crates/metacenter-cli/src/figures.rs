//! Writes numbers for people, in units that suit the shape's size.

#[derive(Clone, Copy)]
pub struct Figures {
    pub length: Unit,
    pub area: Unit,
    pub volume: Unit,
    /// Decimals of a length: they show about a ten-thousandth of the shape.
    decimals: usize,
}

#[derive(Clone, Copy)]
pub struct Unit {
    pub name: &'static str,
    /// How many of it make the SI unit.
    pub per_si: f64,
}

impl Unit {
    const fn new(name: &'static str, per_si: f64) -> Self {
        Self { name, per_si }
    }

    pub fn for_mass(kilograms: f64) -> Self {
        match kilograms.abs() {
            ..1.0 => Self::new("g", 1e3),
            ..1e4 => Self::new("kg", 1.0),
            _ => Self::new("t", 1e-3),
        }
    }

    pub fn for_force(newtons: f64) -> Self {
        match newtons.abs() {
            ..1e4 => Self::new("N", 1.0),
            ..1e7 => Self::new("kN", 1e-3),
            _ => Self::new("MN", 1e-6),
        }
    }

    pub fn for_power(watts: f64) -> Self {
        match watts.abs() {
            ..1e4 => Self::new("W", 1.0),
            ..1e7 => Self::new("kW", 1e-3),
            _ => Self::new("MW", 1e-6),
        }
    }

    pub fn bare(self, value: f64) -> String {
        significant(value * self.per_si)
    }

    pub fn write(self, value: f64) -> String {
        format!("{} {}", self.bare(value), self.name)
    }
}

impl Figures {
    pub fn for_size(size: f64) -> Self {
        let [length, area, volume] = match size {
            ..0.5 => [Unit::new("mm", 1e3), Unit::new("cm²", 1e4), Unit::new("cm³", 1e6)],
            _ => [Unit::new("m", 1.0), Unit::new("m²", 1.0), Unit::new("m³", 1.0)],
        };
        let decimals = (4.0 - (size * length.per_si).log10().floor()).max(if size < 0.5 { 1.0 } else { 3.0 });
        Self { length, area, volume, decimals: decimals as usize }
    }

    pub fn bare_length(&self, meters: f64) -> String {
        fixed(meters * self.length.per_si, self.decimals)
    }

    pub fn length(&self, meters: f64) -> String {
        format!("{} {}", self.bare_length(meters), self.length.name)
    }

    pub fn point(&self, point: impl AsRef<[f64]>) -> String {
        let coordinates: Vec<_> = point.as_ref().iter().map(|&x| self.bare_length(x)).collect();
        format!("({}) {}", coordinates.join(", "), self.length.name)
    }

    pub fn size(&self, sides: &[f64]) -> String {
        let sides: Vec<_> = sides.iter().map(|&side| self.length.bare(side)).collect();
        format!("{} {}", sides.join(" × "), self.length.name)
    }
}

pub fn mass(kilograms: f64) -> String {
    Unit::for_mass(kilograms).write(kilograms)
}

/// In metres, to the millimetre.
pub fn millimeters(meters: f64) -> String {
    format!("{} m", fixed(meters, 3))
}

/// One unit and one number of decimals for the masses of a table, and for their moments.
#[derive(Clone, Copy)]
pub struct Masses {
    pub name: &'static str,
    pub per_si: f64,
    decimals: usize,
}

impl Masses {
    pub fn up_to(greatest: f64) -> Self {
        let Unit { name, per_si } = Unit::for_mass(if greatest > 0.0 { greatest } else { 1.0 });
        Self { name, per_si, decimals: decimals_for(greatest * per_si).min(3) }
    }

    pub fn bare(self, value: f64) -> String {
        fixed(value * self.per_si, self.decimals)
    }

    /// The unit of a moment.
    pub fn moment(self) -> String {
        format!("{}·m", self.name)
    }
}

pub fn angle(radians: f64) -> String {
    format!("{}°", trimmed(fixed(radians.to_degrees(), 3)))
}

/// To a tenth.
pub fn degrees(radians: f64) -> String {
    format!("{}°", fixed(radians.to_degrees(), 1))
}

pub fn percent(share: f64) -> String {
    let is_near_an_end = share.abs() < 0.001 || (0.999..1.001).contains(&share);
    format!("{}%", trimmed(fixed(100.0 * share, if is_near_an_end { 4 } else { 1 })))
}

/// Never "-0.000".
pub fn fixed(value: f64, decimals: usize) -> String {
    let text = format!("{value:.decimals$}");
    if text.chars().all(|digit| "-0.".contains(digit)) { text.replace('-', "") } else { text }
}

/// Five significant digits, or all of the whole ones.
pub fn significant(value: f64) -> String {
    trimmed(fixed(value, decimals_for(value)))
}

/// To this many significant digits, so that it prints with no more.
pub fn rounded(value: f64, digits: usize) -> f64 {
    format!("{value:.*e}", digits - 1).parse().unwrap_or(value)
}

pub fn decimals_for(value: f64) -> usize {
    (4.0 - value.abs().log10().floor()).clamp(0.0, 15.0) as usize
}

fn trimmed(number: String) -> String {
    if number.contains('.') { number.trim_end_matches('0').trim_end_matches('.').to_owned() } else { number }
}

/// "a, b and c".
pub fn listed(items: &[String]) -> String {
    match items {
        [first @ .., last] if !first.is_empty() => format!("{} and {last}", first.join(", ")),
        _ => items.concat(),
    }
}

pub fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

#[test]
fn a_percentage_has_more_digits_only_near_none_and_all() {
    assert_eq!([0.0002, 0.46789, 0.99951, 1.02358].map(percent), ["0.02%", "46.8%", "99.951%", "102.4%"]);
}
