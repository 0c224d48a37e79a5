//! The screens round the fight, with each kind of input.

use super::{Player, enemy};
use caffeine::input::InputScript;
use serde_json::json;
use std::fs;
use std::path::{Path, PathBuf};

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
    assert!(without.all("UIStyle").iter().any(|style| style["opacity"] == 0.25), "its slot is not dimmed");
}

/// A player who has saved a night this far into it, and left.
fn with_a_saved_night(seconds: f32) -> Player {
    let player = Player::new().arena(seconds, json!({}), &[]);
    let title = player.play(40, "2 tap Escape\n6 tap Down\n10 tap Enter", "--scene arena.json");
    assert_eq!(title.scene(), "scenes/title.json");
    assert!(can_continue(&player));
    player
}

fn can_continue(player: &Player) -> bool {
    player.play(2, "", "").of("Continue", "UIWidget")["visible"] == true
}

#[test]
fn confirming_twice_at_the_title_resumes_a_saved_night() {
    let end = with_a_saved_night(0.0).play(100, "5 tap Enter\n70 tap Enter", "");
    assert_eq!(end.report["scenes"].as_array().unwrap().len(), 1);
    assert_eq!(end.health("Hero"), 100.0);
}

#[test]
fn the_title_tells_of_a_save_that_cannot_be_loaded() {
    let player = with_a_saved_night(0.0);
    let file = find(player.home.path(), "slot-night.caf").unwrap();
    let bytes = fs::read(&file).unwrap();
    fs::write(&file, &bytes[..bytes.len() - 200]).unwrap();

    let script = InputScript::parse("continue", b"5 tap Enter").unwrap();
    let mut game = player.embed().input_script(script).open().unwrap();
    (0..60).for_each(|_| game.step().unwrap());
    let notice = game.world().get_json(game.world().find("Notice").unwrap(), "Label").unwrap();
    assert_eq!(notice["text"], "The saved night could not be loaded.");
}

fn find(folder: &Path, name: &str) -> Option<PathBuf> {
    let mut paths = fs::read_dir(folder).ok()?.map(|entry| entry.unwrap().path());
    paths.find_map(|path| if path.ends_with(name) { Some(path) } else { find(&path, name) })
}

#[test]
fn a_save_ends_with_its_night() {
    let player = with_a_saved_night(359.5);
    assert_eq!(player.play(150, "5 tap Enter\n70 tap Escape", "").scene(), "scenes/victory.json");
    assert!(!can_continue(&player));
}

#[test]
fn giving_up_and_a_new_shift_ask_before_they_discard_the_save() {
    let give_up = "5 tap Enter\n60 tap Down\n65 tap Down\n70 tap Enter";
    let new_shift = "5 tap Down\n70 tap Enter";
    for (asking, then) in [(give_up, "scenes/title.json"), (new_shift, "scenes/night.json")] {
        let player = with_a_saved_night(0.0);
        assert_ne!(player.play(120, &format!("{asking}\n80 tap Enter"), "").scene(), then);
        let backed_out = player.play(120, &format!("{asking}\n80 tap Escape"), "");
        assert!(backed_out.all("survivors.Discard").is_empty() && !backed_out.all("Button").is_empty());
        assert!(can_continue(&player));
        assert_eq!(player.play(120, &format!("{asking}\n75 tap Down\n80 tap Enter"), "").scene(), then);
        assert!(!can_continue(&player));
    }
}

#[test]
fn a_night_is_saved_under_the_level_up_menu_and_goes_on_from_it() {
    let player = Player::new().arena(0.0, json!({ "survivors.Experience": { "points": 5 } }), &[]);
    player.play(40, "5 tap Escape\n10 tap Down\n15 tap Enter", "--scene arena.json");
    let resume = "5 tap Enter\n70 tap Escape";
    let waiting = player.play(100, resume, "");
    assert_eq!(waiting.all("survivors.Offer").len(), 3);
    assert!(waiting.resource("survivors.Night")["seconds"].as_f64().unwrap() < 0.1);
    assert_eq!(player.play(100, &format!("{resume}\n80 tap Enter"), "").inventory().len(), 2);
}

#[test]
fn the_volume_lasts_into_the_next_run() {
    let player = Player::new().arena(0.0, json!({}), &[]);
    player.play(30, "2 tap Escape\n5 tap Down\n8 tap Down\n11 tap Down\n14 tap Left", "--scene arena.json");
    assert_eq!(player.play(10, "2 tap Escape", "--scene arena.json").of("Volume", "Slider")["value"], 9.0);
}
