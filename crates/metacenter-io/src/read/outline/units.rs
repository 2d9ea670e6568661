//! Units of length, as people spell them.

/// Each with its length in metres. Spellings are in lower case and singular.
const UNITS: [(f64, &[&str]); 11] = [
    (1e-6, &["um", "µm", "μm", "micron", "micrometer", "micrometre"]),
    (1e-3, &["mm", "millimeter", "millimetre", "milimeter", "millimètre", "milímetro", "millimetri"]),
    (1e-2, &["cm", "centimeter", "centimetre", "centimètre", "zentimeter", "centímetro", "centimetri"]),
    (1e-1, &["dm", "decimeter", "decimetre"]),
    (1.0, &["m", "meter", "metre", "mtr", "mètre", "metro", "metri"]),
    (1e3, &["km", "kilometer", "kilometre"]),
    (0.0254e-3, &["thou"]),
    (0.0254, &["in", "inch", "inches", "\"", "″", "”", "''", "zoll", "pouce"]),
    (0.3048, &["ft", "foot", "feet", "'", "′", "’"]),
    (0.9144, &["yd", "yard"]),
    (1.8288, &["fathom"]),
];

pub fn meters_per(word: &str) -> Option<f64> {
    let word = word.to_lowercase();
    let find = |word: &str| UNITS.iter().find(|unit| unit.1.contains(&word)).map(|unit| unit.0);
    // "ms" is a time.
    find(&word).or_else(|| find(word.strip_suffix('s').filter(|&singular| singular != "m")?))
}
