//! Shades a solid into a picture, whose size does not depend on the number of its triangles.

use anyhow::Result;
use base64::{Engine, engine::general_purpose::STANDARD};
use glam::DVec3;

/// A PNG data URI. Corners are in pixels, with y down and z toward the eye.
pub fn shaded(faces: impl Iterator<Item = [DVec3; 3]>, [width, height]: [usize; 2]) -> Result<String> {
    let light = DVec3::new(-0.35, -0.6, 0.72).normalize();
    let (mut nearest, mut pixels) = (vec![f64::MIN; width * height], vec![[0u8; 4]; width * height]);
    for [a, b, c] in faces {
        let normal = (b - a).cross(c - a);
        let brightness = 0.62 + 0.42 * (normal.normalize_or_zero() * normal.z.signum()).dot(light);
        let [red, green, blue] = [226.0, 188.0, 136.0].map(|channel| (channel * brightness) as u8);
        let (low, high) = (a.min(b).min(c).ceil(), a.max(b).max(c).floor() + 1.0);
        for y in low.y as usize..(high.y as usize).min(height) {
            for x in low.x as usize..(high.x as usize).min(width) {
                let [p, q, r] =
                    [a, b, c].map(|corner| corner.truncate() - glam::DVec2::new(x as f64, y as f64));
                let weights = DVec3::new(q.perp_dot(r), r.perp_dot(p), p.perp_dot(q)) / normal.z;
                let depth = weights.dot(DVec3::new(a.z, b.z, c.z));
                if weights.cmpge(DVec3::splat(-1e-9)).all()
                    && depth.is_finite()
                    && depth > nearest[y * width + x]
                {
                    (nearest[y * width + x], pixels[y * width + x]) = (depth, [red, green, blue, 255]);
                }
            }
        }
    }
    // A dark line wherever the surface steps back, the silhouette included.
    let step = 0.02 * width.max(height) as f64;
    for index in width..width * (height - 1) {
        let beside = [index - 1, index + 1, index - width, index + width];
        if beside.iter().any(|&other| nearest[index] - step > nearest[other]) {
            pixels[index] = [74, 56, 36, 255];
        }
    }
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, width as u32, height as u32);
    encoder.set_color(png::ColorType::Rgba);
    encoder.write_header()?.write_image_data(pixels.as_flattened())?;
    Ok(format!("data:image/png;base64,{}", STANDARD.encode(bytes)))
}
