//! The mods in C, Python and JavaScript.

use super::{End, Player, WITHOUT_MODS};
use crate::support::{Outcome, build, caffeine, checkout};
use serde_json::json;
use std::f32::consts::TAU;
use std::fs;

const MODS: [&str; 3] = ["frost", "streak", "hail"];

#[test]
fn frost_stops_enemies_which_makes_a_streak_that_heals_and_brings_hail() {
    let sheep = |index: u8| {
        let (sin, cos) = (f32::from(index) * TAU / 5.0).sin_cos();
        let components =
            json!({ "Position2D": { "x": 50.0 * cos, "y": 50.0 * sin }, "survivors.Health": { "points": 100 } });
        json!({ "name": format!("sheep{index}"), "prefab": "prefabs/enemies/sheep.json", "components": components })
    };
    let hero = json!({ "survivors.Inventory": { "slots": [] }, "survivors.Health": { "points": 90 } });
    let player = Player::new().arena(0.0, hero, &Vec::from_iter((0..5).map(sheep)));
    let folder = checkout().join("guests/cold-brew");
    let play = |count: usize| {
        let copies = player.home.path().join("mods");
        for name in &MODS[..count] {
            let zip = copies.join(name).with_extension("zip");
            fs::create_dir_all(&copies).unwrap();
            Outcome::of(caffeine().arg("pack").arg(build(folder.join(name))).arg("--out").arg(zip)).succeeded();
        }
        player.play(
            100,
            "",
            &format!("--scene arena.json {WITHOUT_MODS} {}", if count > 0 { "--mods mods" } else { "" }),
        )
    };
    let distance = |end: &End| end.of("sheep0", "Position2D")["x"].as_f64().unwrap();

    let (plain, cold) = (play(0), play(1));
    assert!(distance(&cold) > distance(&plain) + 10.0, "{} and {}", distance(&cold), distance(&plain));
    assert_eq!([&cold.of("sheep0", "frost.Chill")["amount"], &cold.of("sheep0", "Sprite")["tint"][2]], [1.0, 1.0]);
    assert!(cold.of("sheep0", "Sprite")["tint"][0].as_f64().unwrap() < 0.5);
    assert_eq!([cold.health("Hero"), cold.health("sheep0")], [90.0, 100.0]);

    let counted = play(2);
    assert_eq!(counted.resource("streak.Streak")["count"], 5);
    assert_eq!([counted.health("Hero"), counted.health("sheep0")], [92.0, 100.0]);

    let all = play(3);
    assert_eq!([all.health("Hero"), all.health("sheep0"), all.health("sheep4")], [92.0, 88.0, 88.0]);

    // The views in the sources are what the command writes today.
    for (of, types, file) in [
        ("../survivors", "Boss", "frost/src/survivors.h"),
        ("../survivors", "Health Woken", "streak/src/survivors.py"),
        ("frost", "Frozen", "streak/src/frost.py"),
        ("../survivors", "Damage", "hail/src/survivors.js"),
        ("frost", "Chill", "hail/src/frost.js"),
        ("streak", "Milestone", "hail/src/streak.js"),
    ] {
        let out = player.home.path().join(file.rsplit('/').next().unwrap());
        let mut command = caffeine();
        Outcome::of(command.arg("types").arg(folder.join(of)).args(types.split(' ')).arg("--out").arg(&out))
            .succeeded();
        assert_eq!(fs::read_to_string(out).unwrap(), fs::read_to_string(folder.join(file)).unwrap(), "{file}");
    }
}
