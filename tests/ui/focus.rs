//! What widgets take of the input, and what they leave to the game.

use super::{Desk, scene};
use crate::support::Project;
use caffeine::types::{Disabled, PointerMode, UIWidget};

const HUD: &[(&str, &str, &str)] = &[
    ("Hero", "", "'Position2D': {}, 'Velocity2D': {}, 'PlayerInput': {}"),
    ("Score", "", "'Label': { 'text': 'Score' }, 'RectTransform': { 'anchor': 'top_left' }"),
    ("Bar", "", "'Panel': {}, 'Row': {}, 'RectTransform': { 'anchor': 'bottom' }"),
    ("Map", "Bar", "'Button': { 'text': 'Map' }"),
    ("Chat", "Bar", "'TextField': { 'max_length': 3 }"),
];

const MENU: &[(&str, &str, &str)] = &[
    ("Menu", "", "'Panel': {}, 'UIWidget': { 'autofocus': true }"),
    ("A", "Menu", "'Button': { 'text': 'A' }"),
    ("B", "Menu", "'Button': { 'text': 'B' }"),
    ("C", "Menu", "'Button': { 'text': 'C' }"),
    ("D", "Menu", "'Button': { 'text': 'D' }"),
];

#[test]
fn a_hud_takes_only_the_clicks_on_it_and_what_is_typed_into_it() {
    let mut desk = Desk::new(HUD);
    let speed = |desk: &Desk| desk.lab.value("Hero", "Velocity2D")["x"].clone();
    assert!(desk.point("Score", [0.5, 0.5], "tap MouseLeft, tap Space, wheel 1").game_saw("Attack"));
    assert!(desk.game_saw("Jump") && desk.seen().mouse_wheel().y == 1.0);
    assert!(!desk.point("Map", [0.5, 0.5], "press MouseLeft").game_saw("Attack"));
    assert!(!desk.act("mouse 400 100; release MouseLeft").game_saw("Attack"));
    assert_eq!((desk.click("Map").heard("OnClick"), desk.focus()), ("Map".into(), String::new()));
    assert_eq!(speed(desk.act("press D")), 300.0);
    // A press that the game saw ends there too, wherever the pointer has gone.
    desk.act("release D, mouse 400 100, press MouseLeft").point("Map", [0.5, 0.5], "; release MouseLeft");
    assert!(desk.game_saw("Attack") && desk.heard("OnClick").is_empty());

    assert_eq!(speed(desk.click("Chat").act("press D, type dance")), 0.0);
    assert_eq!((desk.act("tap Enter").heard("OnSubmit"), desk.text("Chat")), ("Chat".into(), "dan"));
    assert_eq!((speed(desk.wait(1)), desk.focus()), (0.0.into(), String::new()));
    assert_eq!(speed(desk.act("release D; press D")), 300.0);
    assert_eq!(desk.click("Chat").act("mouse 400 100, tap MouseLeft").focus(), "");

    desk.edit("Bar", |bar: &mut UIWidget| bar.pointer = PointerMode::Pass);
    assert!(desk.point("Bar", [0.01, 0.5], "tap MouseLeft").game_saw("Attack"));
    desk.edit("Score", |score: &mut UIWidget| score.pointer = PointerMode::Take);
    assert_eq!(desk.click("Score").heard("OnClick"), "Score");
}

#[test]
fn a_click_is_a_press_and_a_release_on_the_same_widget() {
    let mut desk = Desk::new(MENU);
    let [a, b] = ["A", "B"].map(|name| desk.rect(name).center()).map(|at| format!("mouse {} {}", at.x, at.y));
    assert_eq!(desk.act(&format!("{a}, tap MouseLeft, mouse 0 0")).heard("OnClick"), "A");
    assert!(!desk.game_saw("Attack"));
    assert_eq!(desk.act(&format!("{a}, press MouseLeft, {b}, release MouseLeft")).heard("OnClick"), "");
    assert_eq!(
        desk.act(&format!("{a}, press MouseLeft; {b}; {a}, release MouseLeft, {b}, press MouseLeft")).heard("OnClick"),
        "A"
    );
    assert_eq!(desk.act("unfocus").heard("OnClick"), "");
    assert_eq!(desk.act(&format!("{a}; mouse 0 0")).heard("OnHover"), "-B A -A");
}

#[test]
fn the_focus_passes_over_what_is_off_and_outlives_its_widget() {
    let mut desk = Desk::new(MENU);
    assert_eq!(desk.act("tap Up").heard("OnFocus"), "A -A D");
    assert_eq!(desk.act("press Down").wait(120).act("release Down").focus(), "D", "only a new press goes round");
    desk.edit("C", |c: &mut UIWidget| c.interactable = false);
    assert_eq!(desk.act("tap W").focus(), "B");
    assert!(desk.click("C").heard("OnClick").is_empty() && !desk.game_saw("Attack"));

    let b = desk.entity("B");
    desk.lab.world_mut().despawn(b);
    assert_eq!(desk.wait(1).focus(), "A");
    assert_eq!(desk.edit("A", |a: &mut UIWidget| a.visible = false).focus(), "D");
    assert!(!desk.act("press Space").game_saw("Jump"));
    assert_eq!((desk.edit("Menu", |_: &mut Disabled| {}).focus(), desk.shows("D")), (String::new(), false));
    assert!(!desk.act("release Space").game_saw("Jump") && desk.act("press Space").game_saw("Jump"));
}

#[test]
fn the_focus_never_strays_from_a_menu_to_the_hud() {
    let mut desk = Desk::new(&[HUD, MENU].concat());
    assert_eq!(desk.act("tap Up; tap Down; tap Up; tap Tab").click("Map").focus(), "A");
    assert_eq!(desk.click("Chat").act("tap Escape;").focus(), "A");
    assert_eq!(desk.edit("Menu", |menu: &mut UIWidget| menu.visible = false).focus(), "");
}

#[test]
fn a_list_with_only_text_takes_the_focus_and_scrolls() {
    let credits = format!("'Label': {{ 'text': '{}' }}", "Somebody did something.\\n".repeat(100));
    let list = "'ScrollList': {}, 'UIWidget': { 'autofocus': true }, 'RectTransform': { 'max_size': [0, 200] }";
    let mut desk = Desk::new(&[("List", "", list), ("Credits", "List", &credits)]);
    assert_eq!(desk.act("tap PadDown; tap PageDown").wait(30).lab.value("List", "ScrollList")["offset"], 56.0 + 184.0);
    assert_eq!(
        desk.edit("List", |list: &mut caffeine::types::ScrollList| list.offset = 1e9).rect("Credits").max().y,
        392.0
    );
}

#[test]
fn only_the_top_scene_gets_input_and_widgets_run_while_time_stands_still() {
    let project = Project::new("director", "");
    let button = |name| scene(&[(name, "", "'Checkbox': {}, 'UIWidget': { 'autofocus': true }")]);
    project.scene("a.json", &button("Below")).scene("b.json", &button("Above"));
    let mut desk = Desk::open(project.builder());
    desk.lab.change("push b.json arg cut");
    desk.lab.change("scale 0");
    assert_eq!(desk.act("tap Enter").lab.value("Above", "Checkbox")["checked"], true);
    desk.lab.pop_scene(caffeine::Transition::Cut).unwrap();
    assert_eq!(desk.wait(2).lab.value("Below", "Checkbox")["checked"], false);
    assert_eq!(desk.click("Below").heard("OnClick"), "Below");
}
