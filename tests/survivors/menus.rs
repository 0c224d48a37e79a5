//! The screens round the fight, with each kind of input.

use super::{Player, enemy};
use serde_json::json;

#[test]
fn a_gamepad_saves_a_night_and_continues_it() {
    let walk = "5 tap PadSouth\n60 axis PadLeftX 1\n120 axis PadLeftX 0\n";
    let player = Player::new();
    let left = player.play(400, &format!("{walk}300 tap PadStart\n310 tap PadDown\n320 tap PadSouth"), "");
    assert_eq!(left.scene(), "scenes/title.json");
    assert_eq!(left.of("Continue", "Button")["text"], "Continue from 0:04");

    assert_eq!(player.play(90, "5 tap PadSouth", "").scene(), "scenes/pause.json");
    let continued = player.play(92, "5 tap PadSouth\n90 tap PadEast", "");
    let unbroken = Player::new().play(302, walk, "");
    assert_eq!(continued.of("Hero", "Position2D")["x"].as_f64().unwrap().round(), 70.0);
    assert_eq!(continued.all("Position2D"), unbroken.all("Position2D"));
}

#[test]
fn the_mouse_picks_a_card_and_leads_the_hero() {
    let player = Player::new().arena(0.0, json!({ "survivors.Experience": { "points": 5 } }), &[]);
    let offered = player.play(5, "", "--scene arena.json");
    let clicks = "5 mouse 364 150\n6 tap MouseLeft\n10 mouse 240 20\n11 press MouseLeft";
    let end = player.play(71, clicks, "--scene arena.json");

    let third = offered.all("survivors.Offer")[2]["id"].as_str().unwrap();
    assert!(end.inventory().contains(&(third, if third == "bean" { 2 } else { 1 })), "{third}");
    assert_eq!(end.of("Hero", "Position2D")["y"].as_f64().unwrap().round(), 70.0);
}

#[test]
fn dawn_is_a_victory_that_the_title_remembers() {
    let player = Player::new().arena(359.9, json!({}), &[]);
    let won = player.play(20, "", "--scene arena.json");
    assert_eq!(won.scene(), "scenes/victory.json");
    assert_eq!(won.of("Line", "Label")["text"], "It is 6:00 am, and your shift is over.");
    let title = player.play(2, "", "");
    assert!(title.all("Label").iter().any(|label| label["text"] == "Best night: awake until 6:00 am"));
}

#[test]
fn a_defeat_leads_to_another_shift() {
    let player = Player::new().arena(0.0, json!({ "survivors.Health": { "points": 1 } }), &[enemy("ram", 10.0, 700.0)]);
    let flags = "--scene arena.json --without-mod armour";
    assert_eq!(player.play(10, "", flags).scene(), "scenes/defeat.json");
    let again = player.play(60, "10 tap Enter", flags);
    assert_eq!((&again.report["scenes"], again.health("Hero")), (&json!(["scenes/night.json"]), 100.0));
}

#[test]
fn a_night_that_was_saved_with_a_mod_goes_on_once_the_title_has_turned_that_off() {
    let hero = json!({ "survivors.Inventory": { "slots": [{ "id": "lightning", "level": 1 }] } });
    let player = Player::new().arena(0.0, hero, &[enemy("ram", 130.0, 700.0)]);
    player.play(1, "", "--scene arena.json --save night");
    assert!(player.play(120, "", "--load night").health("ram") < 700.0);

    let title = player.play(10, "2 mouse 270 176\n3 tap MouseLeft", "");
    assert!(title.report["mods"].as_array().unwrap().iter().map(|it| &it["status"]).eq(["on", "off"]));
    let without = player.play(120, "", "--load night");
    assert_eq!((without.inventory(), without.health("ram")), (vec![("lightning", 1)], 700.0));
}
