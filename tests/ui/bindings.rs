//! Widgets that show and change fields.

use super::{Desk, scene};
use crate::support::{Lab, Outcome, Project, assert_mentions, caffeine, logged, small_game};
use caffeine::glam::Vec2;
use caffeine::types::{Position2D, UIBinding};
use caffeine::{Component, List, Record, Text};

#[derive(Record, Clone, Copy, Default)]
struct Item {
    count: u8,
    place: Vec2,
}

#[derive(Component, Clone, Copy, Default)]
struct Bag {
    items: List<Item, 4>,
    #[caffeine(renamed_from = "gold")]
    coins: i64,
}

#[test]
fn a_path_reaches_any_field() {
    let folder = small_game(
        "",
        &scene(&[
            (
                "Hero",
                "",
                "'Bag': { 'items': [{ 'count': 1 }, { 'count': 7, 'place': [1.5, 2] }], 'coins': -3 }, 'Sprite': {}",
            ),
            ("Label", "Hero", "'Label': { 'text': 'none' }"),
        ]),
    );
    let mut desk = Desk::open(Lab::builder(folder.path()).register::<Bag>());
    for (field, expected) in [
        ("Bag.items[1].count", "7"),
        ("Bag.items.1.place.x", "1.5"),
        ("Bag.items.len", "2"),
        ("Bag.items", "1, 0, 0, 7, 1.5, 2"),
        ("Bag.gold", "-3"),
        ("Sprite.tint.a", "1"),
        ("Sprite.blend", "alpha"),
        ("Screen.size", "1280, 720"),
        ("Name", "Label"),
        // What is not there leaves what was shown last.
        ("Bag.items[2].count", "Label"),
        ("Bag.coin", "Label"),
        ("Bagg.coins", "Label"),
    ] {
        assert_eq!(
            desk.edit("Label", |binding: &mut UIBinding| binding.field = field.into()).wait(2).text("Label"),
            expected
        );
    }
    let log = Vec::from_iter(logged().into_iter().map(|(_, line)| line).filter(|line| line.starts_with("ui:")));
    assert_eq!(log.len(), 2, "{log:?}");
    assert_mentions(&log.concat(), &["`Bag.coin`: it has no `coin`; did you mean `coins`?", "did you mean `Bag`?"]);
}

#[test]
fn a_field_edits_a_number_and_what_only_the_engine_writes_stays() {
    let mut desk = Desk::new(&[
        ("Hero", "", "'Position2D': { 'x': 4 }"),
        ("Panel", "", "'Panel': {}"),
        ("X", "Panel", "'TextField': {}, 'UIBinding': { 'target': 'Hero', 'field': 'Position2D.x' }"),
        ("Width", "Panel", "'Slider': { 'max': 1000 }, 'UIBinding': { 'field': 'Screen.size.x' }"),
    ]);
    let x = |desk: &Desk| desk.lab.world().get::<Position2D>(desk.entity("Hero")).unwrap().x;
    desk.click("X").act("shortcut SelectAll, type -;");
    assert_eq!((desk.text("X"), x(&desk)), ("-", 4.0));
    desk.act("type 2.50;");
    assert_eq!((desk.text("X"), x(&desk)), ("-2.50", -2.5));
    assert_eq!(desk.act("tap Enter;").text("X"), "-2.5");

    desk.heard("");
    assert_eq!(desk.click("Width").heard("OnValueChanged"), "");
    assert_mentions(&format!("{:?}", logged()), &["only the engine writes `Screen`"]);
}

#[test]
fn a_binding_to_a_guests_component_outlasts_a_swap_that_renames_its_field() {
    let project = Project::new("v1", "");
    project.scene(
        "a.json",
        &scene(&[(
            "Bound",
            "",
            "'lab.Walker': { 'steps': 40 }, 'Label': {}, 'UIBinding': { 'field': 'Walker.steps' }",
        )]),
    );
    let mut desk = Desk::open(project.builder());
    assert_eq!(desk.text("Bound"), "40");
    desk.lab.swap("main", &Lab::component("v2")).unwrap();
    let paces = desk.wait(3).lab.value("Bound", "lab.Walker")["paces"].as_u64().unwrap();
    assert!(paces >= 40);
    assert_eq!(desk.wait(1).text("Bound"), paces.to_string());
}

#[test]
fn check_names_a_binding_that_leads_nowhere() {
    let project = Project::saga();
    project.scene("b.json", &scene(&[("Bar", "", "'ProgressBar': {}, 'UIBinding': { 'field': 'Mote.haet' }")]));
    let log = Outcome::of(&mut project.command("check .")).succeeded();
    assert_mentions(&log, &["b.json", "cannot bind to `Mote.haet`", "did you mean `heat`?"]);
}

#[derive(Component, Clone, Copy, Default)]
struct Letter {
    body: Text<512>,
}

#[test]
fn editing_never_cuts_a_bound_text_that_is_longer_than_a_field_holds() {
    let body = "word ".repeat(60);
    let field =
        format!("'Letter': {{ 'body': '{body}' }}, 'TextField': {{}}, 'UIBinding': {{ 'field': 'Letter.body' }}");
    let folder = small_game("", &scene(&[("Field", "", &field)]));
    let mut desk = Desk::open(Lab::builder(folder.path()).register::<Letter>());
    desk.click("Field").act("tap End; tap Backspace; type x;");
    assert_eq!(desk.lab.value("Field", "Letter")["body"], body);
    desk.act("shortcut SelectAll, type short;");
    assert_eq!(desk.lab.value("Field", "Letter")["body"], "short");
}

#[test]
fn a_binding_that_cannot_show_what_it_finds_is_told_by_the_log_and_by_check() {
    let bind = |widget: &str, rest: &str| format!("'{widget}': {{}}, 'UIBinding': {{ {rest} }}");
    let cases = [
        (bind("Label", "'field': 'Position2D.x'"), "no `target` and nothing above it has `Position2D`"),
        (bind("Label", "'field': 'Position2D.x', 'target': 'Rock'"), "its `target` has no `Position2D`"),
        (bind("Slider", "'field': 'Name'"), "`Name`: a slider or a bar shows only a number"),
        (bind("UIImage", "'field': 'Name'"), "an image shows only an asset or a count"),
        (bind("Label", "'field': 'Time.dt', 'format': '{:.2f}'"), "`{:.2f}` is no hole"),
        (bind("Label", "'field': 'Time.dt', 'format': '{}/{max}'"), "`{max}` needs the binding's `max`"),
    ];
    let fair =
        [bind("Panel", "'field': 'Velocity2D.x'"), bind("Label", "'field': 'Time.dt', 'format': '{percent:.1}'")];
    let names = Vec::from_iter((0..8).map(|index| format!("W{index}")));
    let widgets = names.iter().zip(cases.iter().map(|case| &case.0).chain(&fair));
    let widgets = widgets.map(|(name, components)| (&**name, "", &**components));
    let folder = small_game("", &scene(&Vec::from_iter(widgets.chain([("Rock", "", "")]))));
    for command in ["run --headless --ticks 3 --data data", "check ."] {
        let log = Outcome::of(caffeine().current_dir(folder.path()).args(command.split(' '))).succeeded();
        assert_mentions(&log, &cases.each_ref().map(|case| case.1));
        assert_eq!(log.lines().filter(|line| line.starts_with("warn")).count(), cases.len(), "{log}");
    }
}
