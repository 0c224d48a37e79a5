//! Every import of the WIT is called with random arguments, through the real bindings, in a running game.

mod arguments;
mod guest;

use crate::support::{Lab, logged, small_game};
use caffeine_package::Subsystem;
use guest::{Generated, SUCCEEDED, TRIED};
use std::collections::BTreeSet;
use std::fs;
use std::path::Path;

const GAMES_PER_IMPORT: u64 = 5;
/// Most games end sooner, at the third fault.
const TICKS: u32 = 20;
const GUEST: &str = "[[guest]]\nname = 'main'\nfile = 'main.wasm'\n";
const LIMITS: &str =
    "[limits]\nwatchdog_seconds = 3600\n[limits.mods]\ntime_ms = 3600000\naverage_ms = 3600000\nlog_lines = 100000\n";
const TREE: &str = r#"{ "name": "A", "components": { "Position2D": {}, "Player": {}, "Button": {} } },
    { "name": "B", "parent": "A", "components": { "Position2D": { "x": 4 }, "Sprite": { "texture": "art/a.png" } } },
    { "parent": "B", "components": { "Position2D": {}, "Rotation2D": { "angle": 1 } } }"#;
const LEVEL: &str = r#"{ "components": { "Position2D": {}, "TileMap": { "map": "a.tmx" }, "AudioEmitter": { "sound": "a.wav" },
        "Model3D": { "model": "rig.caf" }, "SkeletalAnimator": {} } }"#;
const MAP: &str = r#"<map width="1" height="1" tilewidth="8" tileheight="8">
    <tileset firstgid="1"><tile id="0" type="rock"><objectgroup><object width="8" height="8"/></objectgroup></tile></tileset>
    <layer name="Ground" width="1" height="1"><data encoding="csv">1</data></layer></map>"#;

/// What the paths among the arguments lead to.
fn write_files(folder: &Path, component: &[u8]) {
    let image = caffeine::Image::from_fn([2, 2].into(), |_, _| [255; 4]).unwrap().to_png();
    let tree = format!(r#"{{ "version": 1, "entities": [{TREE}] }}"#);
    let pair = r#"{ "version": 1, "entities": [{ "name": "C" }, { "parent": "C" }] }"#;
    fs::create_dir(folder.join("art")).unwrap();
    let files = [
        ("main.wasm", component),
        ("art/a.png", &image),
        ("a.tmx", MAP.as_bytes()),
        ("a.wav", &crate::support::tone(440.0, 0.5, 0.1)),
        ("rig.caf", &crate::support::rig().to_caf()),
        ("tree.json", tree.as_bytes()),
        ("pair.json", pair.as_bytes()),
    ];
    files.iter().for_each(|(file, content)| fs::write(folder.join(file), content).unwrap());
}

/// Plays many short games, as the game's guest or as a mod with these permissions. Returns the imports that never
/// succeeded.
fn drive(permissions: Option<&str>, parallel: bool) -> Vec<String> {
    let Generated { component, imports } = guest::generate(parallel);
    let game =
        small_game(&[LIMITS, if permissions.is_none() { GUEST } else { "" }].concat(), &format!("{TREE}, {LEVEL}"));
    write_files(game.path(), &component);
    fs::create_dir_all(game.path().join("mods/other")).unwrap();
    fs::write(game.path().join("mods/other/caffeine.toml"), "[package]\nname = 'other'").unwrap();
    let mods = tempfile::tempdir().unwrap();
    if let Some(permissions) = permissions {
        let manifest = format!("[package]\nname = 'fuzz'\n{GUEST}[permissions]\n{permissions}");
        fs::write(mods.path().join("caffeine.toml"), manifest).unwrap();
        write_files(mods.path(), &component);
    }

    let mut marks = BTreeSet::new();
    for seed in 0..GAMES_PER_IMPORT * imports.len() as u64 {
        println!("seed {seed}");
        let data = tempfile::tempdir().unwrap();
        let builder = Lab::builder(game.path()).mods(mods.path()).data(data.path());
        let mut game = builder.seed(seed).workers(seed as usize % 2).open().unwrap();
        game.on_audio(|samples| assert!(samples.iter().all(|sample| sample.abs() < 1.0)));
        for _ in 0..TICKS {
            let stepped = game.step();
            game.world().validate();
            if let Err(error) = stepped {
                assert!(permissions.is_none(), "a mod ended the game: {error}");
                break;
            }
        }
        game.close();
        for (_, line) in logged() {
            // A panic in a job is caught, and logged.
            assert!(!line.contains("panicked"), "{line}");
            marks.extend(line.rsplit(' ').next().map(str::to_owned));
        }
    }
    let lacking = |mark| imports.iter().filter(|name| !marks.contains(&format!("{mark}{name}"))).cloned().collect();
    let untried: Vec<_> = lacking(TRIED);
    assert!(untried.is_empty(), "{untried:?}");
    lacking(SUCCEEDED)
}

fn everything() -> String {
    let subsystems: Vec<_> = Subsystem::ALL.iter().map(|subsystem| subsystem.name()).collect();
    format!("read = ['*']\nwrite = ['*']\nedit = ['*']\nreplace = ['*']\nuse = {subsystems:?}")
}

const NEVER_RETURNS: &[&str] = &["log.fail"];
const SERIAL_ONLY: &[&str] = &[
    "animation.define-machine",
    "animation.define-sheet",
    "assets.load-now",
    "audio.play-music",
    "audio.set-bus-volume",
    "audio.set-master-paused",
    "audio.stop-music",
    "entities.set",
    "events.cancel",
    "events.edit",
    "resources.set",
    "store.remove",
    "store.set",
    "tiles.write",
];
/// These never succeed for a mod that asks for nothing, and all others do.
#[rustfmt::skip]
const NEED_PERMISSION: &[&str] = &[
    "assets.collect", "assets.unload",
    "audio.play", "audio.play-music", "audio.set-bus-volume", "audio.set-master-paused", "audio.stop-all", "audio.stop-music",
    "camera.project", "camera.ray-through", "camera.screen-to-world", "camera.world-to-screen", "draw.colliders",
    "game.quit", "game.save-options", "game.set-fullscreen", "game.swap",
    "input.bind-action", "input.bind-axis", "input.reset-bindings", "input.set-relative-mouse",
    "models.bone-transform",
    "mods.refresh", "mods.set-enabled", "mods.set-enabled-here",
    "physics.nearest", "physics.overlap-boxes", "physics.overlap-circles", "physics.raycast",
    "saves.delete", "saves.load", "saves.save", "saves.save-below", "saves.saved-at", "saves.slots", "saves.summary",
    "scenes.block", "scenes.cut", "scenes.drive", "scenes.fade", "scenes.finish", "scenes.preload", "scenes.pop",
    "scenes.proceed", "scenes.push", "scenes.set-time-scale", "scenes.slide", "scenes.switch", "scenes.switch-all",
    "scenes.drop-preload",
    "tiles.describe", "tiles.describe-object", "tiles.describe-tile", "tiles.find-layer", "tiles.find-tile", "tiles.get",
    "tiles.grid", "tiles.read", "tiles.write",
    "ui.focus", "ui.reveal",
];

#[track_caller]
fn assert_only(refused: Vec<String>, lists: &[&[&str]]) {
    let (refused, expected) =
        (BTreeSet::from_iter(refused.iter().map(String::as_str)), BTreeSet::from_iter(lists.concat()));
    assert!(refused == expected, "these differ: {:?}", Vec::from_iter(refused.symmetric_difference(&expected)));
}

#[test]
fn as_a_game() {
    assert_only(drive(None, false), &[NEVER_RETURNS]);
}

#[test]
fn as_a_game_in_parallel() {
    assert_only(drive(None, true), &[NEVER_RETURNS, SERIAL_ONLY]);
}

#[test]
fn as_a_mod_with_all_permissions() {
    assert_only(drive(Some(&everything()), false), &[NEVER_RETURNS]);
}

#[test]
fn as_a_mod_with_all_permissions_in_parallel() {
    assert_only(drive(Some(&everything()), true), &[NEVER_RETURNS, SERIAL_ONLY]);
}

#[test]
fn as_a_mod_with_none() {
    assert_only(drive(Some(""), false), &[NEVER_RETURNS, NEED_PERMISSION]);
}

#[test]
fn as_a_mod_with_none_in_parallel() {
    assert_only(drive(Some(""), true), &[NEVER_RETURNS, SERIAL_ONLY, NEED_PERMISSION]);
}
