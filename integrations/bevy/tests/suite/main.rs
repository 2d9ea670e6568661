//! The plugin in a headless app.

#[cfg(all(feature = "gizmos", feature = "material"))]
mod guide;
mod planar;
mod solid;

use bevy::prelude::*;
use bevy::time::TimeUpdateStrategy;
use metacenter_bevy::WaterEvent;

const RATE: f64 = 60.0;

#[derive(Resource, Default)]
struct Seen(Vec<WaterEvent>);

/// Each update takes one step.
fn app<M>(plugins: impl bevy::app::Plugins<M>) -> App {
    let mut app = App::new();
    app.add_plugins((MinimalPlugins, TransformPlugin, AssetPlugin::default())).init_asset::<Mesh>();
    app.add_plugins(plugins).insert_resource(Time::<Fixed>::from_hz(RATE)).init_resource::<Seen>();
    app.insert_resource(TimeUpdateStrategy::FixedTimesteps(1));
    app.add_systems(Last, |mut events: MessageReader<WaterEvent>, mut seen: ResMut<Seen>| {
        seen.0.extend(events.read().cloned());
    });
    app.finish();
    app.update();
    app
}

/// Returns what happened.
fn run(app: &mut App, seconds: f64) -> Vec<WaterEvent> {
    (0..(seconds * RATE).round() as usize).for_each(|_| app.update());
    std::mem::take(&mut app.world_mut().resource_mut::<Seen>().0)
}

fn get<T: Component + Clone>(app: &App, entity: Entity) -> T {
    app.world().get::<T>(entity).unwrap().clone()
}

#[track_caller]
fn near(found: impl Into<f64>, expected: f64, within: f64) {
    let found = found.into();
    assert!((found - expected).abs() <= within, "{found} is not within {within} of {expected}");
}
