//! Options, saved games and mods, and what the next run remembers of them.

use super::session::Session;
use caffeine::glam::Vec2;
use caffeine::input::{InputEvent, Key, MouseButton, PadAxis, PadButton, PadId};

const PAD: PadId = PadId(1);

fn tap_pad(game: &mut Session, button: PadButton) {
    for pressed in [true, false] {
        game.push_input(InputEvent::PadButton { pad: PAD, button, pressed });
        game.idle(12);
    }
}

fn click(game: &mut Session, position: Vec2) {
    game.push_input(InputEvent::MouseMotion { position, delta: Vec2::ONE });
    for pressed in [true, false] {
        game.push_input(InputEvent::MouseButton { button: MouseButton::Left, pressed });
        game.idle(20);
    }
}

#[test]
fn a_rebound_key_lasts_into_the_next_run_until_it_is_reset() {
    let mut game = Session::open("title");
    game.choose("Options");
    for (action, key) in [("Jump", Key::K), ("Right", Key::L), ("Left", Key::ESCAPE)] {
        game.choose(action);
        game.tap(&[key]);
    }
    let labels = ["Jump", "Right", "Left"].map(|name| game.component(name, "Button")["text"].clone());
    assert_eq!(labels, ["K / Pad South", "L / Pad →", "← / Pad ←"]);

    let mut game = game.reopen("meadow");
    game.stand_in_the_sky();
    let start = game.hero();
    game.tap(&[Key::RIGHT]);
    assert_eq!(game.hero().x, start.x);
    game.tap(&[Key::L]);
    assert!(game.hero().x > start.x);
    assert_eq!([Key::SPACE, Key::K].map(|key| game.jump_height(key, 60).round()), [0.0, 56.0]);

    game.tap(&[Key::ESCAPE]);
    game.choose("Options");
    game.choose("Reset controls");
    let mut game = game.reopen("meadow");
    game.stand_in_the_sky();
    assert_eq!([Key::SPACE, Key::K].map(|key| game.jump_height(key, 60).round()), [56.0, 0.0]);
}

#[test]
fn taking_the_only_key_of_another_action_swaps_the_two() {
    let mut game = Session::open("title");
    game.choose("Options");
    for (action, key) in [("Jump", Key::ENTER), ("Down", Key::UP), ("Down", Key::ENTER)] {
        game.choose(action);
        game.tap(&[key]);
    }
    assert_eq!(
        ["Jump", "Down"].map(|name| game.component(name, "Button")["text"].clone()),
        ["↑ / Pad South", "Enter / Pad ↓"]
    );
}

#[test]
fn a_game_that_is_saved_and_quit_continues_in_the_next_run() {
    let mut game = Session::open("title");
    assert_eq!(game.world().find("Continue"), None);
    game.choose("New game");
    let coin = game.visit("coin", 0.0);
    game.visit("slug", 0.0);
    game.stand_in_the_sky();
    game.idle(30);
    let place = game.hero();
    game.tap(&[Key::ESCAPE]);
    game.choose("Save and quit");
    assert_eq!(game.stack(), ["title"]);

    let mut game = game.reopen("title");
    assert_eq!(game.component("Continue", "Button")["text"], "Continue: The Meadow");
    game.choose("New game");
    game.choose("Keep it");
    game.choose("Continue");
    game.idle(60);
    assert_eq!(game.stack(), ["meadow"]);
    assert_eq!((game.hero(), game.hearts(), game.tally("sugar")), (place, 2, 1.0));
    assert!(!game.world().contains(coin));
}

#[test]
fn a_game_that_is_only_closed_continues_from_the_start_of_its_level_or_the_last_flag() {
    let mut game = Session::open("cave");
    for saved_at in [game.hero(), game.place_of(game.first("flag"))] {
        game = game.reopen("title");
        game.choose("Continue");
        assert_eq!(game.stack(), ["cave"]);
        assert!(game.hero().distance(saved_at) < 16.0);
        game.visit("flag", 0.0);
        game.visit("moth", 40.0);
    }
}

#[test]
fn restarting_brings_a_level_back_and_the_ending_leads_to_the_title() {
    let mut game = Session::open("roastery");
    game.visit("coin", 0.0);
    assert_eq!(game.tally("sugar"), 1.0);
    game.tap(&[Key::ESCAPE]);
    game.choose("Restart");
    assert_eq!((game.stack(), game.tally("sugar")), (vec!["roastery"], 0.0));

    game.visit("cup", 0.0);
    game.until(|game| game.stack() == ["ending"] && !game.is_changing());
    game.choose("To the title");
    assert_eq!((game.stack(), game.world().find("Continue")), (vec!["title"], None));
}

#[test]
fn the_mod_menu_turns_mods_on_and_off() {
    let mut game = Session::open("meadow");
    game.stand_in_the_sky();
    let toggle = |game: &mut Session, name| {
        game.tap(&[Key::ESCAPE]);
        game.choose("Mods");
        game.choose(name);
        game.tap(&[Key::ESCAPE; 2]);
    };
    for height in [80.0, 56.0] {
        toggle(&mut game, "moon-beans");
        assert_eq!(game.jump_height(Key::SPACE, 60).round(), height);
    }
    toggle(&mut game, "one-heart");
    assert_eq!(game.hearts(), 3);
    assert_eq!(game.reopen("cave").hearts(), 1);
}

#[test]
fn the_mouse_and_a_gamepad_work_the_menus() {
    let mut game = Session::open("title");
    click(&mut game, Vec2::new(240.0, 138.0));
    assert_eq!(game.stack(), ["title", "options"]);

    game.push_input(InputEvent::PadConnected { pad: PAD });
    for button in [PadButton::East, PadButton::Down, PadButton::South] {
        tap_pad(&mut game, button);
    }
    assert_eq!(game.stack(), ["title", "mods"]);
}

#[test]
fn the_prompt_ignores_a_stick_and_is_cancelled_by_start_or_a_click() {
    let mut game = Session::open("title");
    game.push_input(InputEvent::PadConnected { pad: PAD });
    game.choose("Options");
    game.choose("Left");
    for value in [1.0, 0.0] {
        game.push_input(InputEvent::PadAxis { pad: PAD, axis: PadAxis::LeftX, value });
        game.idle(3);
    }
    assert!(game.world().find("Question").is_some());
    tap_pad(&mut game, PadButton::Start);
    assert_eq!(game.world().find("Question"), None);

    game.choose("Left");
    click(&mut game, Vec2::new(20.0, 20.0));
    assert_eq!(game.world().find("Question"), None);
    assert_eq!(game.component("Left", "Button")["text"], "← / Pad ←");
}

#[test]
fn pause_cannot_have_a_key_that_moves_through_its_menu() {
    let mut game = Session::open("title");
    game.choose("Options");
    game.choose("Pause");
    game.tap(&[Key::S, Key::P]);
    assert_eq!(game.component("Pause", "Button")["text"], "P / Pad Start");
}

#[test]
fn a_level_that_is_restarted_at_its_cup_counts_once() {
    let mut game = Session::open("roastery");
    let cup = game.place_of(game.first("cup"));
    game.put_hero(cup);
    game.tap(&[Key::ESCAPE]);
    assert_eq!(game.stack(), ["roastery", "pause"]);
    game.choose("Restart");

    game.visit("cup", 0.0);
    game.until(|game| game.stack() == ["ending"] && !game.is_changing());
    assert_eq!(game.dump().matches("\"The Roastery\"").count(), 1);
}
