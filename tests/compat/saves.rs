//! A release's game `keepsake` with its mod and its input script, and what a player of it has saved.

use super::{Scratch, assert_holds, dump};
use crate::support::{Lab, assert_mentions, component, errors};
use caffeine::input::InputScript;
use caffeine::{Game, GameBuilder};
use serde_json::{Value, json};

const PLAYER: &str = "players/keepsake";

/// Nothing may go wrong on the way.
#[track_caller]
fn play(builder: GameBuilder, script: &[u8], ticks: u32) -> Lab {
    let mut game = builder.input_script(InputScript::parse("script", script).unwrap()).open().unwrap();
    (0..ticks).for_each(|_| game.step().unwrap());
    assert_eq!(errors(), [""; 0]);
    assert_eq!(game.report().failed_assets, 0);
    Lab(game)
}

/// The hall is as it should be after so many ticks of the script.
#[track_caller]
fn assert_is_hall_after(ticks: u32, game: &Game, guest_book: &str) {
    let (hall, seconds) = (dump(game), f64::from(ticks - 1) / 50.0);
    let expected = json!({
        "keepsake.Found": {
            // The mod has doubled each echo. The crate has landed once, which physics remembers. A clip spends its first
            // tick at its start.
            "ticks": ticks, "echoes": 2 * (ticks - 1), "collisions": 1, "tile": 3, "voice_time": seconds % 0.5,
            "has_music": true, "music_volume": 0.25, "hand_x": seconds - 0.02, "field_has_focus": true, "session": 12,
            "binding": "PadEast", "motto": "Keep it lit", "rent": 25, "fee": 3 },
        "keepsake.Heard": { "jumps": 2, "waves": 1, "zoom": -1.5, "wheel": [-1, 3], "motion": [4, -3], "mouse": [300, 200] } });
    assert_holds(&hall["resources"], &expected, 0.001, "resources");
    let expected = [
        ("Crate", "RigidBody2D", json!({ "on_ground": true, "ground": "Floor" })),
        ("Coin", "AnimationMachine", json!({ "state": "spin", "previous": "still" })),
        ("Coin", "Animator", json!({ "playing": "spin", "frame": 1 })),
        ("Bell", "Sprite", json!({ "texture": "art/coin.png", "source": { "x": 8, "y": 4, "width": 6, "height": 2 } })),
        ("Statue", "AnimationMachine", json!({ "state": "reach" })),
        ("Guest book", "TextField", json!({ "text": guest_book })),
        ("Wick", "Label", json!({ "text": format!("Lit for {ticks} ticks") })),
    ];
    for (entity, name, fields) in expected {
        assert_holds(component(&hall, entity, name), &fields, 0.0, &format!("{entity}: {name}"));
    }
    assert_holds(component(&hall, "Crate", "Position2D"), &json!({ "x": 0, "y": 5 }), 0.5, "Crate");
    // What lights the wick runs in the camera's place, and so under its name.
    let runs = |name| game.systems().any(|system| system == name);
    assert_eq!(["lantern.amplify", "camera", "lantern.burn"].map(runs), [true, true, false]);
}

#[test]
fn the_game_plays_its_script() {
    for release in Scratch::of_each() {
        assert_is_hall_after(
            55,
            &play(release.keepsake("players/new"), &release.read("keepsake/input.txt"), 55),
            "Ada",
        );
    }
}

#[test]
fn a_saved_game_has_every_value() {
    for release in Scratch::of_each() {
        let game = play(release.keepsake(PLAYER).load("hall"), b"", 0);
        assert_holds(&dump(&game), &release.json("players/keepsake/hall.json"), 0.0, "hall");
        // A dump lacks these. They are here so that the file holds every subsystem to its encoding.
        let parts = game.world().hashes();
        for name in ["machines", "physics", "poses", "sheets", "tile maps", "ui", "ui-text", "voices"] {
            assert!(parts.contains_key(name), "the save has no `{name}`");
        }
    }
}

#[test]
fn it_goes_on_as_it_would_have_also_with_its_sources_built_again() {
    for release in Scratch::of_each() {
        let goes_on = || {
            assert_is_hall_after(41, &play(release.keepsake(PLAYER).load("hall"), b"", 1), "Ada");
            assert_is_hall_after(55, &play(release.keepsake(PLAYER).load("hall"), b"0 type n", 15), "Anda");
        };
        // The player's options would win over the volumes and bindings of the save.
        std::fs::remove_file(release.path(&format!("{PLAYER}/store.caf"))).unwrap();
        goes_on();
        std::fs::remove_file(release.path("keepsake/mods/lantern.zip")).unwrap();
        release.run("build keepsake lantern");
        release.run("pack lantern --out keepsake/mods");
        goes_on();
    }
}

#[test]
fn its_objects_stay_when_their_map_is_edited_elsewhere() {
    for release in Scratch::of_each() {
        let objects = || {
            let game = play(release.keepsake(PLAYER).load("hall"), b"", 2);
            ["Door", "Boulder", "Path"].map(|name| game.world().find(name).unwrap())
        };
        let [door, boulder, path] = objects();
        release.write("keepsake/art/level.tmx", release.text("keepsake/art/level.tmx").replace("5.5,2", "5.5,3"));
        let after = objects();
        assert_eq!([after[0] == door, after[1] == boulder, after[2] == path], [true, true, false]);
    }
}

#[test]
fn one_that_was_saved_in_a_transition_arrives() {
    for release in Scratch::of_each() {
        assert_eq!(play(release.keepsake(PLAYER).load("On the way"), b"", 1).stack(), "scenes/hall.json");
        let game = play(release.keepsake(PLAYER).load("On the way"), b"", 20);
        assert_eq!(game.stack(), "scenes/hall.json scenes/pause.json");
        assert_eq!(dump(&game)["resources"]["keepsake.Welcome"]["argument"], 7);
    }
}

fn welcome(release: &Scratch) -> Value {
    let game = release.keepsake(PLAYER).scene("scenes/pause.json").open().unwrap();
    dump(&game)["resources"]["keepsake.Welcome"].take()
}

#[test]
fn the_store_has_its_values_and_options() {
    for release in Scratch::of_each() {
        let expected = json!({ "visits": 1, "effects_volume": 0.75, "binding": "K", "summary": "In the hall" });
        assert_holds(&welcome(&release), &expected, 0.0, "Welcome");
    }
}

#[test]
fn a_store_of_a_later_release_is_left_alone() {
    let (release, file) = (Scratch::of_each().next().unwrap(), "players/keepsake/store.caf");
    let mut later = release.read(file);
    later[4..6].copy_from_slice(&u16::MAX.to_le_bytes());
    let mut checksum = flate2::Crc::new();
    checksum.update(&[&later[..8], &later[12..32]].concat());
    later[8..12].copy_from_slice(&checksum.sum().to_le_bytes());
    release.write(file, &later);

    // The game writes to the store as it starts.
    let log = release.run(&format!("run keepsake --headless --ticks 1 --data {PLAYER}"));
    assert_mentions(&log, &["store.caf: the file is of version 65535.0: update Caffeine", "will not be kept"]);
    assert_eq!(release.read(file), later);
}
