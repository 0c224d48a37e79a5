//! The game as it comes, from the title screen on.

use super::{End, Player, WITHOUT_MODS, enemy};
use serde_json::json;

const THREE_LEVELS: &str = include_str!("three-levels.txt");
const ITS_TICKS: u32 = 3660;

#[track_caller]
fn assert_three_level_ups(end: &End) {
    assert_eq!(end.report["scenes"], json!(["scenes/night.json"]));
    let inventory = end.inventory();
    // The hero begins with one level of one weapon.
    assert!(inventory.iter().map(|(_, level)| level).sum::<u64>() > 3, "{inventory:?}");
    let shown = end.all("UIBinding").into_iter().filter(|it| it["field"].as_str().unwrap().contains("slots["));
    assert_eq!(shown.count(), inventory.len());
}

#[test]
fn a_script_plays_through_three_level_ups_without_mods() {
    let end = Player::new().play(ITS_TICKS, THREE_LEVELS, WITHOUT_MODS);
    assert_three_level_ups(&end);
    assert!(end.inventory().iter().all(|(id, _)| !["lightning", "apron"].contains(id)));
}

#[test]
fn it_does_so_with_both_mods_and_the_same_for_any_number_of_workers() {
    let [none, four] = ["--workers 0", "--workers 4"].map(|flags| Player::new().play(ITS_TICKS, THREE_LEVELS, flags));
    assert_three_level_ups(&none);
    assert_eq!(none.inventory()[1].0, "lightning");
    assert!(none.report["mods"].as_array().unwrap().iter().map(|it| &it["status"]).eq(["on", "on"]));
    assert_eq!(none.report["world_hash"], four.report["world_hash"]);
}

#[test]
fn play_is_frozen_under_the_level_up_menu() {
    // The gem takes a moment to arrive, so that beans are in the air when the menu opens.
    let gem = json!({ "prefab": "prefabs/pickups/gem.json",
        "components": { "Position2D": { "y": 30 }, "survivors.Pickup": { "experience": 5 } } });
    let hero = json!({ "survivors.Inventory": { "slots": [{ "id": "bean", "level": 3, "charge": 1 }] } });
    let player = Player::new().arena(100.0, hero, &[gem, enemy("ram", 150.0, 700.0)]);
    let play = |ticks| player.play(ticks, "60 press D\n200 tap Enter", "--scene arena.json");
    let moving = ["Position2D", "Animator", "survivors.Shot"];

    let (opened, later, chosen) = (play(50), play(199), play(210));
    assert_eq!(opened.all("survivors.Offer").len(), 3);
    for name in moving {
        assert!(!opened.all(name).is_empty(), "no {name}");
        assert_eq!(opened.all(name), later.all(name));
        assert_ne!(later.all(name), chosen.all(name));
    }
    assert_eq!(opened.resource("survivors.Night"), later.resource("survivors.Night"));
    assert!(chosen.all("survivors.Offer").is_empty());
}

#[test]
fn each_weapon_hurts_an_enemy_and_shows_the_damage() {
    for (weapon, damage) in [("bean", 10.0), ("spoon", 9.0), ("saucer", 12.0), ("steam", 6.0)] {
        let hero = json!({ "survivors.Inventory": { "slots": [{ "id": weapon, "level": 1, "charge": 1 }] } });
        let player = Player::new().arena(0.0, hero, &[enemy("ram", 40.0, 700.0)]);
        let end = player.play(20, "", &format!("--scene arena.json {WITHOUT_MODS}"));
        assert_eq!(end.health("ram"), 700.0 - damage, "{weapon}");
        assert!(end.all("WorldText").iter().map(|text| &text["text"]).eq([&json!(damage.to_string())]), "{weapon}");
    }
}
