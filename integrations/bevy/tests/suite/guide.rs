//! The guide's code is that of the example, which runs here with no window.

#[expect(dead_code, reason = "its `main` opens a window")]
#[path = "../../examples/harbor.rs"]
mod harbor;

use crate::{app, near, run};
use avian3d::prelude::*;
use bevy::ecs::system::RunSystemOnce;
use bevy::prelude::*;
use metacenter_bevy::solid::*;

#[test]
fn the_guide_shows_only_the_examples_code() {
    let words = |text: &str| {
        text.split_whitespace().filter(|&word| word != "pub").collect::<String>().replace(',', "")
    };
    let example = words(include_str!("../../examples/harbor.rs"));
    let blocks = include_str!("../../../../docs/bevy.md").split("```rust").skip(1);
    let found: Vec<bool> =
        blocks.map(|rest| example.contains(&words(rest.split("```").next().unwrap()))).collect();
    assert!(!found.is_empty() && !found.contains(&false), "{found:?}");
}

#[test]
fn the_guides_manifest_gives_a_game_the_plugins_own_bevy_and_avian() -> Result {
    let (_, rest) = include_str!("../../../../docs/bevy.md").split_once("```toml\n").unwrap();
    let manifest = rest.split("```").next().unwrap();
    let manifest = manifest.replace("../metacenter/integrations/bevy", env!("CARGO_MANIFEST_DIR"));
    let game = std::path::Path::new(env!("CARGO_TARGET_TMPDIR")).join("game");
    std::fs::create_dir_all(game.join("src"))?;
    std::fs::write(game.join("src/main.rs"), "fn main() {}")?;
    std::fs::write(game.join("Cargo.toml"), format!("[package]\nname = \"game\"\n[workspace]\n{manifest}"))?;
    std::fs::write(game.join("Cargo.lock"), include_str!("../../Cargo.lock"))?;
    // Building it would take as long as all the other tests. A second version of either crate makes its name ambiguous.
    for args in [&["update", "--workspace"][..], &["pkgid", "bevy"], &["pkgid", "avian3d"]] {
        let done = std::process::Command::new(env!("CARGO")).args(args).current_dir(&game).output()?;
        assert!(done.status.success(), "{}", String::from_utf8_lossy(&done.stderr));
    }
    Ok(())
}

#[test]
fn the_examples_boat_goes_ahead_and_turns_to_starboard() -> Result {
    let mut app = app((PhysicsPlugins::default(), BuoyancyPlugin));
    app.init_asset::<StandardMaterial>()
        .init_asset::<WaterMaterial>()
        .init_resource::<ButtonInput<KeyCode>>();
    app.add_systems(Update, (harbor::steer, harbor::splash));
    let world = app.world_mut();
    world.run_system_once(harbor::spawn_crates).unwrap();
    world.run_system_once(harbor::spawn_boat).unwrap();
    world.run_system_once(harbor::spawn_buoy).unwrap();
    world.run_system_once(harbor::spawn_sea).unwrap();
    let boat = world.query_filtered::<Entity, With<FloatsAt>>().single(world)?;
    run(&mut app, 3.0);
    near(crate::get::<Position>(&app, boat).y, 0.15, 0.005);

    app.world_mut().resource_mut::<ButtonInput<KeyCode>>().press(KeyCode::ArrowUp);
    run(&mut app, 6.0);
    assert!(crate::get::<LinearVelocity>(&app, boat).x > 1.0);
    app.world_mut().resource_mut::<ButtonInput<KeyCode>>().press(KeyCode::ArrowRight);
    let events = run(&mut app, 3.0);
    assert!((crate::get::<Rotation>(&app, boat) * Vec3::X).z > 0.1 && events.is_empty(), "{events:?}");
    Ok(())
}
