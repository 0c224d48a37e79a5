//! The values that a slider takes.

use super::Desk;
use caffeine::types::Slider;

const MENU: (&str, &str, &str) = ("Menu", "", "'Panel': {}, 'UIWidget': { 'autofocus': true }");

fn value(desk: &Desk) -> f32 {
    desk.lab.world().get::<Slider>(desk.entity("Slider")).unwrap().value
}

#[test]
fn one_that_is_bound_to_an_enum_has_its_cases() {
    let slider = "'Slider': { 'show_text': true }, 'UIBinding': { 'target': 'Sign', 'field': 'WorldText.align' }";
    let mut desk = Desk::new(&[MENU, ("Sign", "", "'WorldText': { 'align': 'left' }"), ("Slider", "Menu", slider)]);
    let cases = [(); 3].map(|()| desk.act("tap Right;").text("Slider").to_owned());
    assert_eq!(cases, ["center", "right", "right"]);
}

#[test]
fn a_tap_goes_to_the_next_step_and_a_held_key_hurries() {
    for (slider, keys, expected) in [
        ("'max': 1000, 'step': 1, 'value': 500", "tap Right", 501.0),
        ("'max': 100, 'step': 30, 'value': 90", "tap Right; tap Left", 90.0),
        ("'max': 100, 'step': 10, 'value': 14", "tap Left", 10.0),
        ("'max': 100, 'step': 10, 'value': 16", "tap Right", 20.0),
        ("'min': 100, 'max': 0, 'step': 10, 'value': 16", "tap Right", 10.0),
        ("'max': 1000, 'step': 1, 'value': 500", &format!("press Right{}", ";".repeat(22)), 550.0),
    ] {
        let mut desk = Desk::new(&[MENU, ("Slider", "Menu", &format!("'Slider': {{ {slider} }}"))]);
        assert_eq!(value(desk.act(keys)), expected, "{slider}");
    }
}

#[test]
fn a_held_one_stays_still_though_its_label_moves_it() {
    let label = "'Label': {}, 'UIBinding': { 'target': 'Slider', 'field': 'Slider.value' }";
    let row = ("Row", "", "'Row': {}");
    let mut desk = Desk::new(&[row, ("Slider", "Row", "'Slider': {}"), ("Label", "Row", label)]);
    let end = desk.rect("Slider").max().x;
    desk.point("Slider", [0.5, 0.5], "press MouseLeft");
    for x in (0..25).map(|back| end - back as f32) {
        desk.act(&format!("mouse {x} 300")).heard("");
        assert_eq!(desk.wait(4).heard("OnValueChanged"), "", "at {x}");
    }
    assert!((0.9..1.0).contains(&value(&desk)), "{}", value(&desk));
}
