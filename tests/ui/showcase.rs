//! Every widget of `guests/widgets`, by mouse, keyboard and gamepad.

use super::{Desk, push};
use crate::support::{Lab, Outcome, caffeine, logged, widgets_folder};
use caffeine::log::Level;
use serde_json::{Value, json};

impl Desk {
    fn setting(&self, name: &str) -> Value {
        self.resource("widgets.Settings")[name].clone()
    }

    fn offset(&self) -> f64 {
        self.lab.value("Orders", "ScrollList")["offset"].as_f64().unwrap()
    }

    fn is_in_list(&self, row: &str) -> bool {
        let (list, row) = (self.rect("Orders"), self.rect(row));
        list.contains(row.min()) && list.contains(row.max())
    }

    #[track_caller]
    fn assert_game_saw_nothing(&self) {
        let journal = self.resource("widgets.Journal");
        assert_eq!([&journal["jumps"], &journal["attacks"], &journal["walked"]], [&json!(0), &json!(0), &json!(0.0)]);
        assert_eq!(logged().into_iter().find(|(level, _)| matches!(level, Level::Warn | Level::Error)), None);
    }
}

#[test]
fn by_mouse() {
    let mut desk = Desk::showcase();
    assert_eq!(desk.text("Health"), "72 / 120");
    desk.point("Hurt", [0.5, 0.5], "");
    assert_eq!(desk.heard("OnHover"), "Hurt");
    // The guest hears a click in its own tick, and the bar's component follows in that tick too.
    desk.act("tap MouseLeft");
    assert_eq!(desk.lab.value("Health", "ProgressBar")["value"], 48.0);
    assert_eq!(desk.click("Revive").heard("OnClick"), "Hurt");
    desk.point("Heal", [0.5, 0.5], "press MouseLeft").point("Hurt", [0.5, 0.5], "; release MouseLeft");
    assert_eq!(desk.heard("OnClick"), "");

    assert!(desk.shows("Hint") && !desk.click("Hints").wait(1).shows("Hint"));
    desk.click("Shake").click("Cloud");
    assert_eq!(desk.heard("OnValueChanged"), "Hints Shake");
    assert_eq!(
        (desk.setting("hints"), desk.lab.value("Shake", "Checkbox")["checked"].clone()),
        (json!(false), json!(true))
    );

    desk.point("Volume", [0.25, 0.5], "press MouseLeft");
    assert!((0.2..0.35).contains(&desk.setting("volume").as_f64().unwrap()));
    assert_eq!(desk.act("mouse 1270 5; release MouseLeft;").text("Volume"), "100%");
    assert_eq!(desk.point("Difficulty", [0.1, 0.5], "tap MouseLeft").setting("difficulty"), "easy");

    desk.click("Name").act("type Ada Lovelace").wait(30);
    desk.point("Name", [0.08, 0.5], "tap MouseLeft; tap MouseLeft; type Lady");
    assert_eq!(desk.setting("name"), "Lady Lovelace");
    desk.wait(30).point("Name", [0.9, 0.5], "press MouseLeft").point("Name", [-0.5, 3.0], "release MouseLeft; type Bo");
    assert_eq!(desk.setting("name"), "Bo");

    desk.point("Orders", [0.5, 0.5], "wheel -2").wait(20);
    assert_eq!((desk.offset(), desk.seen().mouse_wheel().y), (112.0, 0.0));
    desk.point("Orders", [0.985, 0.5], "press MouseLeft; mouse 0 700; release MouseLeft;");
    assert!(desk.is_in_list("Order 1000"));
    desk.click("Order 999").click("Serve");
    assert!(desk.lab.world().find("Order 999").is_none() && desk.wait(1).is_in_list("Order 1000"));

    desk.click("Reset").wait(1).click("Serve").act("mouse 3 3, tap MouseLeft").click("Reset all");
    assert_eq!(desk.heard("OnClick"), "Order 999 Serve Reset Reset all");
    assert_eq!((desk.setting("name"), desk.wait(1).text("Volume")), (json!(""), "70%"));
    desk.assert_game_saw_nothing();
}

/// Goes through all controls with these names for up, down, left, right and confirm.
fn tour(buttons: [&str; 5]) {
    let mut desk = Desk::showcase();
    let go = |desk: &mut Desk, steps: &str| {
        for button in steps.chars().map(|step| buttons["^v<>!".find(step).unwrap()]) {
            desk.act(&format!("press {button}; release {button}"));
        }
        desk.focus()
    };
    assert_eq!(go(&mut desk, "!"), "Heal");
    assert_eq!(desk.text("Health"), "84 / 120");
    // With no health left only `Revive` is on, and afterwards the focus is among the three again.
    assert_eq!(go(&mut desk, ">!!!!"), "Revive");
    assert_eq!((go(&mut desk, "!"), desk.text("Health")), ("Hurt".into(), "120 / 120"));

    assert_eq!(go(&mut desk, "<<^!"), "Shake");
    assert_eq!((go(&mut desk, "^!"), desk.setting("hints")), ("Hints".into(), json!(false)));
    assert_eq!((go(&mut desk, "^>>"), desk.setting("difficulty")), ("Difficulty".into(), json!("hard")));
    assert_eq!((go(&mut desk, "^<<"), desk.text("Volume")), ("Volume".into(), "60%"));
    assert_eq!(go(&mut desk, "^"), "Name");
    assert_eq!(desk.act("type Zoë").setting("name"), "Zoë");
    go(&mut desk, "!");
    assert_eq!(desk.resource("widgets.Journal")["last"], "Welcome, Zoë");

    assert_eq!(go(&mut desk, "vvvvv!"), "Keep them");
    assert_eq!(go(&mut desk, "^v<>>"), "Reset all");
    assert_eq!((go(&mut desk, "!"), desk.setting("name")), ("Reset".into(), json!("")));

    assert_eq!(go(&mut desk, ">>>"), "Serve");
    let first = go(&mut desk, "^");
    desk.act(&format!("press {}", buttons[1])).wait(100).act(&format!("release {}", buttons[1])).wait(20);
    let number = |name: &str| name["Order ".len()..].parse::<u32>().unwrap();
    assert_eq!(number(&desk.focus()), number(&first) + 21, "one step, and then one in 4 ticks from the 21st");
    assert!(desk.is_in_list(&desk.focus()) && desk.offset() > 500.0);
    let chosen = go(&mut desk, "!");
    assert_eq!(desk.lab.value(&chosen, "Button")["selected"], true);
    desk.assert_game_saw_nothing();
}

#[test]
fn by_keyboard() {
    tour(["Up", "Down", "Left", "Right", "Enter"]);
}

#[test]
fn by_gamepad() {
    tour(["PadUp", "PadDown", "PadLeft", "PadRight", "PadSouth"]);
}

#[test]
fn by_the_stick_of_a_second_gamepad() {
    tour(["Pad2LeftStickUp", "Pad2LeftStickDown", "Pad2LeftStickLeft", "Pad2LeftStickRight", "Pad2South"]);
}

#[test]
fn a_field_takes_the_keys_and_edits_by_grapheme() {
    let mut desk = Desk::showcase();
    desk.click("Name").act("press W, type w; release W, tap Space, type \" e\u{301}x\"; tap Left, tap Backspace");
    assert_eq!((desk.focus(), desk.text("Name")), ("Name".into(), "w x"));
    desk.act("press LeftShift, tap Home, release LeftShift, shortcut Cut");
    assert_eq!(desk.act("tap End, type ЖЖЖЖЖЖЖЖЖЖЖЖЖЖЖ").text("Name"), "xЖЖЖЖЖЖЖЖЖЖЖ", "the setting holds 24 bytes");
    assert_eq!(
        desk.act("press Backspace; repeat Backspace; repeat Backspace, release Backspace").text("Name").len(),
        17
    );
    assert_eq!(desk.act("shortcut SelectAll, tap Delete;").text("Name"), "Who goes there?");
    assert!(!desk.act("tap Escape").game_saw("Pause") && desk.act("tap Escape").game_saw("Pause"));
    assert_eq!(desk.act("tap Tab; tap Tab; press LeftShift, tap Tab").focus(), "Volume");
    desk.assert_game_saw_nothing();
}

#[test]
fn a_small_screen_scrolls_to_whatever_has_the_focus() {
    let mut desk = Desk::open(Lab::builder(widgets_folder()).window_size([640, 360].into()));
    let screen = caffeine::Rect::new(0.0, 0.0, 640.0, 360.0);
    for key in ["Tab"; 4].into_iter().chain(["PageDown"; 3]).chain(["Up"; 45]) {
        desk.act(&format!("tap {key}")).wait(20);
        let rect = desk.rect(&desk.focus());
        assert!(screen.contains(rect.min()) && screen.contains(rect.max()), "{}: {rect:?}", desk.focus());
    }
}

#[test]
fn a_game_that_is_saved_in_the_middle_of_anything_goes_on_alike() {
    // A device's state is not the game's, so each of these sets all of it that it needs.
    let steps = "tap Right; tap Enter; tap Left; tap Left; tap Enter;; tap Right; tap Enter;; tap Down; type Ab; \
        press LeftShift, tap Left, release LeftShift; type c; tap Enter; tap Down; tap Left; tap Down; tap Down; \
        tap Right; tap PageDown;;; tap Down;;";
    let steps: Vec<_> = steps.split(';').collect();
    let open = || Lab::builder(widgets_folder()).workers(0).open().unwrap();
    let play = |game: &mut caffeine::Game, step: &&str| {
        push(game, step);
        game.step().unwrap();
        game.hash()
    };
    let (mut game, mut saves) = (open(), Vec::new());
    let hashes = Vec::from_iter(steps.iter().map(|step| {
        saves.push(game.save_to_memory());
        play(&mut game, step)
    }));
    assert_eq!(game.world().resource_json("widgets.Settings").unwrap()["name"], "Ac");
    for (tick, save) in saves.iter().enumerate() {
        game.load_from_memory(save).unwrap();
        let rest = Vec::from_iter(steps[tick..].iter().take(5).map(|step| play(&mut game, step)));
        assert_eq!(rest, hashes[tick..][..rest.len()], "from tick {tick}");
    }
}

#[test]
fn check_finds_nothing_wrong() {
    let log = Outcome::of(caffeine().arg("check").arg(widgets_folder())).succeeded();
    assert!(!log.contains("warning"), "{log}");
}
