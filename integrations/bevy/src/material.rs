//! A material that draws the waves that the bodies float in.

use crate::water::{DrawingTime, Water};
use bevy::asset::embedded_asset;
use bevy::pbr::{ExtendedMaterial, MaterialExtension};
use bevy::prelude::*;
use bevy::render::render_resource::AsBindGroup;
use bevy::shader::ShaderRef;
use std::f64::consts::TAU;

/// As many as a water can have. The shader has the same number.
const MOST_WAVES: usize = 256;
const SHADER: &str = "embedded://metacenter_bevy/water.wgsl";

/// Any `StandardMaterial`, moved and shaded by the waves of the [`Water`].
///
/// Put it on a level, finely divided plane at the water's level. The plane can follow the camera. It draws flat
/// water and waves with y up, and no height field.
pub type WaterMaterial = ExtendedMaterial<StandardMaterial, Waves>;

/// The waves of a [`WaterMaterial`]. Start from the default: the plugin keeps them up to date.
#[derive(Asset, AsBindGroup, TypePath, Clone, Debug)]
pub struct Waves {
    /// Each wave's vector and phase in turns, and its amplitude.
    #[uniform(100)]
    waves: [Vec4; MOST_WAVES],
    /// How far each moves the water sideways, along x and z.
    #[uniform(100)]
    swings: [Vec4; MOST_WAVES],
    /// The water's level, and the number of waves.
    #[uniform(100)]
    water: Vec4,
}

impl Default for Waves {
    fn default() -> Self {
        Self { waves: [Vec4::ZERO; MOST_WAVES], swings: [Vec4::ZERO; MOST_WAVES], water: Vec4::ZERO }
    }
}

impl MaterialExtension for Waves {
    fn vertex_shader() -> ShaderRef {
        SHADER.into()
    }

    fn fragment_shader() -> ShaderRef {
        SHADER.into()
    }

    // These two passes would see the plane without its waves.
    fn enable_prepass() -> bool {
        false
    }

    fn enable_shadows() -> bool {
        false
    }
}

/// Adds [`WaterMaterial`].
pub struct WaterMaterialPlugin;

impl Plugin for WaterMaterialPlugin {
    fn build(&self, app: &mut App) {
        embedded_asset!(app, "water.wgsl");
        app.init_resource::<Water>().init_resource::<DrawingTime>();
        app.add_plugins(MaterialPlugin::<WaterMaterial>::default()).add_systems(Update, follow_water);
    }
}

impl Waves {
    fn of(water: &metacenter::Water, time: f64) -> Self {
        let (mut all, waves) = (Self::default(), water.waves_at(time));
        for (wave, (numbers, swing)) in waves.iter().zip(all.waves.iter_mut().zip(&mut all.swings)) {
            let direction = Vec2::from_angle(wave.direction() as f32);
            let (turns, amplitude) = (direction / wave.wavelength() as f32, wave.amplitude() as f32);
            *numbers = Vec4::new(turns.x, turns.y, (wave.phase() / TAU) as f32, amplitude);
            *swing = (direction * wave.steepness() as f32 * amplitude).extend(0.0).extend(0.0);
        }
        all.water = Vec4::new(water.at(time).level() as f32, waves.len().min(MOST_WAVES) as f32, 0.0, 0.0);
        all
    }
}

fn follow_water(water: Res<Water>, time: Res<DrawingTime>, mut materials: ResMut<Assets<WaterMaterial>>) {
    for (_, material) in materials.iter_mut() {
        material.extension = Waves::of(&water, time.0);
    }
}

#[test]
fn the_drawn_surface_is_the_physical_one() -> Result<(), metacenter::Error> {
    let steep = metacenter::Wave::new(0.4, 9.0)?.with_steepness(0.7)?.with_direction(0.6)?.with_phase(1.0)?;
    let water =
        metacenter::Water::default().with_waves(&[steep])?.with_sea(metacenter::SeaState::new(0.5, 5.0)?)?;
    let water = water.with_level(2.0)?.with_current([0.5, 0.0, -1.0])?.with_ramp(10.0)?;
    let tide = water.blend_to(metacenter::Water::default().with_level(3.0)?, 0.0, 40.0)?;
    for (water, time) in [(&water, 3.0), (&water, 1e5), (&tide, 20.0)] {
        let drawn = Waves::of(water, time);
        for place in [Vec2::ZERO, Vec2::new(13.0, -7.5)] {
            // As the shader's `offset` has it.
            let mut point = Vec3::new(place.x, drawn.water.x, place.y);
            for (wave, swing) in drawn.waves.iter().zip(&drawn.swings).take(drawn.water.y as usize) {
                let (sin, cos) = (std::f32::consts::TAU * (wave.xy().dot(place) + wave.z)).sin_cos();
                point += Vec3::new(-swing.x * sin, wave.w * cos, -swing.y * sin);
            }
            let surface = water.sample(point.as_dvec3().to_array(), time)?.map(|sample| sample.height);
            assert!(
                surface.is_some_and(|height| (height - f64::from(point.y)).abs() < 1e-3),
                "{surface:?}, {point}"
            );
        }
    }
    Ok(())
}
