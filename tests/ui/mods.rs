//! Mods' widgets, and what mods may learn from the game's.

use super::{Desk, scene};
use crate::support::{Lab, Project, assert_mentions, logged};

const GAME: &[(&str, &str, &str)] = &[
    ("Hero", "", "'Position2D': { 'x': 7 }"),
    ("Panel", "", "'Panel': {}, 'RectTransform': { 'anchor': 'top_left' }"),
    ("Buy", "Panel", "'Button': { 'text': 'Buy' }"),
    ("Secret", "Panel", "'TextField': {}"),
    ("X", "Panel", "'Slider': { 'max': 10 }, 'UIBinding': { 'target': 'Hero', 'field': 'Position2D.x' }"),
];

/// The game has `GAME` and the guest `clerk`, and so has the mod `hats`.
fn shop(game: &str, permissions: &str) -> (Project, Desk) {
    let project = Project::arena(game, "widgets = 50");
    project.write("main.wasm", Lab::component("clerk")).scene("a.json", &scene(GAME));
    project.add_mod("hats", &Lab::component("clerk"), "", &format!("[permissions]\n{permissions}"));
    let desk = Desk::open(project.builder().window_size([800, 600].into()));
    (project, desk)
}

fn log() -> String {
    String::from_iter(logged().into_iter().map(|(_, line)| line + "\n"))
}

#[test]
fn without_the_permission_a_mods_widgets_neither_show_nor_take_input() {
    let (_project, mut desk) = shop("", "write = ['Script', 'Button']");
    desk.lab.order("modal").unwrap();
    assert!(!desk.wait(1).shows("Mine") && desk.act("tap Space").game_saw("Jump"));
    assert_mentions(&log(), &["the mod `hats`", "add \"ui\" to `use`"]);
    assert_mentions(&desk.lab.order("focus").unwrap_err(), &["add \"ui\" to `use`"]);

    let (_project, mut desk) = shop("", "write = ['Script', 'Button']\nread = ['Name']");
    assert_mentions(&desk.lab.order("relabel").unwrap_err(), &["change others' widgets", "add \"ui\" to `use`"]);
}

#[test]
fn each_hears_its_own_clicks_and_others_only_with_permissions() {
    for (permissions, by_mod, by_game) in [
        ("write = ['Script']", "hats:Mine", ":Buy"),
        ("write = ['Script']\nread = ['OnClick']", ":Buy hats:Mine", ":Buy"),
        ("write = ['Script', 'OnClick']", ":Buy hats:Mine", ":Buy hats:Mine"),
    ] {
        let (_project, mut desk) = shop("", &format!("use = ['ui']\n{permissions}"));
        desk.lab.order("button").unwrap();
        desk.wait(1).click("Buy").click("Mine");
        assert_eq!((desk.lab.order("heard").unwrap(), desk.lab.ask("heard")), (by_mod.into(), by_game.into()));
    }
}

#[test]
fn a_mod_learns_nothing_of_what_is_typed_into_the_games_field() {
    let (_project, mut desk) = shop("", "use = ['ui']\nwrite = ['Script']\nread = ['Name']");
    desk.click("Secret");
    assert_eq!((desk.lab.order("focused").unwrap(), desk.lab.ask("focused")), ("false".into(), "true".into()));
    for cue in ["modal", "focus", "unfocus", "bind TextField.text Secret"] {
        desk.lab.order(cue).unwrap();
    }
    desk.act("tap P, type p; tap W, type w;");
    assert_eq!((desk.text("Secret"), desk.text("Bound")), ("pw", "unbound"));
    assert_eq!(desk.act("tap Enter;").focus(), "Mine");
    assert_eq!(desk.lab.order("heard").unwrap(), "");
    assert_mentions(&log(), &["a binding shows nothing", "add \"TextField\" to `read`"]);
}

#[test]
fn a_binding_reads_and_writes_as_its_owner_may() {
    let x = |desk: &Desk| desk.lab.value("Hero", "Position2D")["x"].clone();
    for (permissions, shown, written) in [
        ("write = ['Script']\nread = ['Name']", "unbound", 7.0),
        ("write = ['Script']\nread = ['Name', 'Position2D']", "7", 7.0),
        ("write = ['Script', 'Position2D']\nread = ['Name']", "7", 0.0),
    ] {
        let (_project, mut desk) = shop("", &format!("use = ['ui']\n{permissions}"));
        desk.lab.order("bind Position2D.x Hero").unwrap();
        assert_eq!(desk.wait(1).text("Bound"), shown);
        assert_eq!(x(desk.point("Knob", [0.0, 0.5], "tap MouseLeft")), written);
    }
}

#[test]
fn writing_the_games_widgets_gains_a_mod_nothing() {
    let permissions = "use = ['ui', 'entities']\nwrite = ['Script', 'Slider', 'UIBinding']\nread = ['Name']";
    let (_project, mut desk) = shop("mods = { deny = ['write:Position2D'] }", permissions);
    assert_eq!(desk.lab.value("X", "Slider")["value"], 0.5, "the bound 7 is not copied where the mod may read it");
    desk.click("X");
    assert_eq!(desk.lab.value("Hero", "Position2D")["x"], 7.0);
    assert_mentions(&log(), &["the mod `hats` may write the control"]);
    assert_mentions(&desk.lab.order("rebind").unwrap_err(), &["cannot change `UIBinding` of others' entities"]);
}

#[test]
fn a_call_that_fails_moves_no_focus_and_a_mod_past_its_quota_shows_nothing() {
    let (_project, mut desk) = shop("", "use = ['ui']\nwrite = ['Script']");
    desk.lab.order("button").unwrap();
    // The restart goes back to a checkpoint, which must know the button.
    desk.wait(60).lab.order("focus; panic").unwrap_err();
    assert_eq!(desk.wait(2).focus(), "");
    desk.lab.order("focus").unwrap();
    assert_eq!((desk.wait(1).focus(), desk.lab.order("rect").unwrap()), ("Mine".into(), "Some(400.0)".into()));
    desk.lab.order("flood").unwrap();
    assert!(!desk.wait(1).shows("Mine") && desk.shows("Buy"));
    assert_mentions(&log(), &["more than 50", "`widgets` under `[limits.mods]`"]);
}

#[test]
fn a_mod_cannot_take_the_focus_that_the_game_has_just_asked_for() {
    let (_project, mut desk) = shop("", "use = ['ui']\nwrite = ['Script']");
    desk.lab.order("button").unwrap();
    desk.lab.ask("both focus Secret");
    assert_eq!(desk.wait(1).focus(), "Secret");
}

#[test]
fn the_held_key_that_leads_to_a_field_types_nothing_there() {
    let (_project, mut desk) = shop("", "use = ['ui']\nwrite = ['Script']");
    desk.lab.set_mod_enabled("hats", false).unwrap();
    desk.wait(1).lab.ask("both focus Buy");
    desk.wait(1).act("press S; type s; type s; release S; tap A, type a;");
    assert_eq!(desk.text("Secret"), "a");
}

/// The mod `hats` has no code, and adds these to the scene.
fn decorated(limits: &str, widgets: &[(&str, &str, &str)]) -> (Project, Desk) {
    let project = Project::arena("", limits);
    project.write("mods/hats/caffeine.toml", "[package]\nname = 'hats'\n[permissions]\nuse = ['ui']");
    project.write("mods/hats/patch/lab/a.json", format!(r#"{{ "version": 1, "add": [{}] }}"#, scene(widgets)));
    let desk = Desk::open(project.builder());
    (project, desk)
}

#[test]
fn a_bound_container_past_the_quota_on_text_stays_hidden() {
    let page = format!("'Label': {{ 'text': '{}' }}", "word ".repeat(300));
    let secret = "'Panel': {}, 'Position2D': {}, 'UIBinding': { 'field': 'Position2D.x' }";
    let (_project, desk) =
        decorated("widget_text_kb = 1", &[("Page", "", &page), ("Secret", "", secret), ("Plain", "", "'Panel': {}")]);
    assert!(desk.text("Page").is_empty() && !desk.shows("Secret") && desk.shows("Plain"));
}

#[test]
fn bound_text_that_changes_too_fast_waits_alike_in_a_resumed_game() {
    let format = format!("{{}} {}", "i".repeat(50));
    let clock =
        |index| format!("'Label': {{}}, 'UIBinding': {{ 'field': 'Time.tick', 'format': '{index:02} {format}' }}");
    let clocks = Vec::from_iter((0..40).map(|index| (format!("Clock{index}"), clock(index))));
    let widgets = Vec::from_iter(clocks.iter().map(|(name, components)| (&**name, "", &**components)));
    let (project, mut desk) = decorated("widgets = 40\nwidget_text_kb = 4\nnew_text_kb = 1", &widgets);
    let shown = |desk: &Desk| clocks.iter().filter(|(name, _)| desk.rect(name).width > 0.0).count();
    assert_eq!((shown(&desk), log().contains("new_text_kb")), (40, false));
    // Each takes 64 bytes.
    assert_eq!(shown(desk.wait(12)), 16);
    assert_mentions(&log(), &["the mod `hats`", "`new_text_kb` under"]);

    let mut resumed = Desk::open(project.builder());
    resumed.lab.load_from_memory(&desk.lab.save_to_memory()).unwrap();
    assert_eq!((shown(resumed.wait(1)), resumed.lab.hash()), (16, desk.wait(1).lab.hash()));
}
