//! Where widgets go.

use super::{Desk, scene};
use crate::support::{Project, wait_until};
use caffeine::Rect;
use caffeine::types::UITheme;

fn block(rest: &str) -> String {
    format!("'Column': {{}}, 'RectTransform': {{ {rest} }}")
}

#[track_caller]
fn assert_rects(desk: &Desk, expected: &[(&str, [i32; 4])]) {
    for &(name, numbers) in expected {
        let [x, y, width, height] = numbers.map(|number| number as f32);
        assert_eq!(desk.rect(name), Rect::new(x, y, width, height), "{name}");
    }
}

#[test]
fn anchors_pivots_and_offsets() {
    let desk = Desk::new(&[
        ("Middle", "", &block("'size': [100, 50]")),
        ("Corner", "", &block("'anchor': 'bottom_right', 'offset': [-10, -20], 'size': [100, 50]")),
        ("Half", "", &block("'anchor_min': [0.5, 0], 'anchor_max': [1, 0], 'size': [-40, 30]")),
        ("Badge", "Middle", &block("'anchor': 'top_right', 'pivot': [0.5, 0.5], 'size': [10, 10]")),
        ("Canvas", "", "'Canvas': { 'design_size': [400, 200] }, 'UIStyle': { 'padding': [5, 5] }"),
        ("Scaled", "Canvas", &block("'anchor': 'bottom_left', 'size': [30, 20]")),
    ]);
    assert_rects(
        &desk,
        &[("Middle", [350, 275, 100, 50]), ("Corner", [690, 530, 100, 50]), ("Half", [420, 0, 360, 30])],
    );
    assert_rects(&desk, &[("Badge", [445, 270, 10, 10]), ("Scaled", [10, 550, 60, 40])]);
}

#[test]
fn rows_and_columns_fit_grow_align_and_wrap() {
    let desk = Desk::new(&[
        ("Panel", "", "'Panel': {}, 'RectTransform': { 'anchor': 'top_left', 'min_size': [340, 0] }"),
        ("Row", "Panel", "'Row': { 'align': 'end' }"),
        ("Fixed", "Row", &block("'size': [40, 30]")),
        ("One", "Row", &block("'size': [70, 10], 'grow': 1")),
        ("Two", "Row", &block("'size': [5, 10], 'grow': 2")),
        (
            "Grid",
            "Panel",
            "'Row': { 'wrap': true, 'gap': 4, 'justify': 'center' }, 'RectTransform': { 'max_size': [100, 0] }",
        ),
        ("A", "Grid", &block("'size': [40, 20]")),
        ("B", "Grid", &block("'size': [40, 20]")),
        ("C", "Grid", &block("'size': [40, 20]")),
        ("First", "Panel", &(block("'size': [0, 6]") + ", 'UIWidget': { 'sibling_order': -1 }")),
        ("Hidden", "Panel", &(block("'size': [0, 99]") + ", 'UIWidget': { 'visible': false }")),
    ]);
    assert_rects(&desk, &[("Panel", [0, 0, 340, 140]), ("First", [20, 20, 300, 6]), ("Fixed", [20, 36, 40, 30])]);
    assert_rects(&desk, &[("One", [70, 56, 80, 10]), ("Two", [160, 56, 160, 10])]);
    assert_rects(&desk, &[("A", [28, 76, 40, 20]), ("B", [72, 76, 40, 20]), ("C", [50, 100, 40, 20])]);
}

#[test]
fn text_wraps_and_lists_shrink_to_keep_a_panel_on_the_screen() {
    let paragraph = format!("'Label': {{ 'text': '{}' }}", "All work and no play. ".repeat(60));
    let desk = Desk::new(&[
        ("Panel", "", "'Panel': {}"),
        ("Paragraph", "Panel", &paragraph),
        ("List", "Panel", "'ScrollList': {}"),
        ("Tall", "List", &block("'size': [0, 5000]")),
        ("Button", "Panel", "'Button': { 'text': 'OK' }"),
    ]);
    assert_rects(&desk, &[("Panel", [0, 0, 800, 600]), ("Button", [20, 544, 760, 36])]);
    assert!((200.0..340.0).contains(&desk.rect("Paragraph").height), "{:?}", desk.rect("Paragraph"));
}

#[test]
fn later_siblings_are_on_top_and_clipped_parts_take_no_clicks() {
    let button =
        |rest: &str| format!("'Button': {{}}, 'RectTransform': {{ 'anchor': 'top_left', 'size': [200, 50] }}{rest}");
    let mut desk = Desk::new(&[
        ("Window", "", &(block("'anchor': 'top_left', 'size': [100, 100]") + ", 'UIWidget': { 'clip': true }")),
        ("Over", "Window", &button(", 'UIWidget': { 'sibling_order': 1 }")),
        ("Under", "Window", &button("")),
    ]);
    assert_eq!(desk.act("mouse 50 20, tap MouseLeft; mouse 150 20, tap MouseLeft").heard("OnClick"), "Over");
    assert!(desk.game_saw("Attack"));
}

#[test]
fn the_games_theme_reaches_every_scene_and_both_reload() {
    let project = Project::new("director", "");
    let theme = |fields: &str| format!(r#"{{ "version": 1, "resources": {{ "UITheme": {{ {fields} }} }} }}"#);
    let menu = |text: &str| {
        scene(&[
            ("Menu", "", "'Panel': {}"),
            ("Go", "Menu", &format!("'Button': {{ 'text': '{text}' }}, 'UIWidget': {{ 'autofocus': true }}")),
        ])
    };
    let manifest = std::fs::read_to_string(project.path("caffeine.toml")).unwrap();
    project.write("caffeine.toml", manifest.replace("[game]", "[game]\ntheme = 'theme.json'"));
    project.write("theme.json", theme(r#""spacing": 3"#)).scene("a.json", &menu("Go"));
    project.write("b.json", theme(r#""font_size": 9"#));
    let mut desk = Desk::open(project.builder().watch(true));
    let padding = |desk: &Desk| desk.rect("Go").y - desk.rect("Menu").y;
    assert_eq!(padding(&desk), 6.0);

    project.write("theme.json", theme(r#""spacing": 5"#)).scene("a.json", &menu("On"));
    wait_until("both edits show", || (padding(desk.wait(1)) == 10.0 && desk.text("Go") == "On").then_some(()));
    assert_eq!(desk.focus(), "Go");
    desk.lab.switch_scene("b.json", caffeine::Transition::Cut).unwrap();
    desk.wait(2);
    let theme = desk.lab.world().resource::<UITheme>();
    assert_eq!((theme.spacing, theme.font_size), (5.0, 9.0));
}

#[test]
fn a_plain_entity_groups_widgets_without_taking_them_out_of_their_menu() {
    let desk = Desk::new(&[
        ("Menu", "", "'Panel': {}"),
        ("First", "Menu", "'Button': { 'text': 'A' }"),
        ("Group", "Menu", ""),
        ("Second", "Group", "'Button': { 'text': 'B' }"),
        ("Off", "Menu", "'Disabled': {}"),
        ("Third", "Off", "'Button': { 'text': 'C' }"),
        ("Missing", "Menu", "'UIImage': { 'texture': 'none.png' }"),
    ]);
    assert!(desk.rect("Second").y > desk.rect("First").max().y && !desk.shows("Third"));
    assert_eq!(desk.rect("Missing").height, 16.0);
}

#[test]
fn a_builder_keeps_both_a_whole_component_and_what_its_methods_set() {
    use caffeine::Color;
    use caffeine::types::{Button, ProgressBar, RectTransform, Row, UIWidget};

    let project = crate::support::Project::new("clerk", "");
    let mut lab = project.open();
    lab.ask("mixed");
    let world = lab.world();
    let [button, bar, row] = ["Mixed", "Bar", "Both"].map(|name| world.find(name).unwrap());
    let place: &RectTransform = world.get(button).unwrap();
    let points = [place.size, place.anchor_min, place.anchor_max, place.pivot].map(|point| point.to_array());
    assert_eq!((place.grow, points), (2.0, [[90.0, 30.0], [0.0, 0.25], [1.0, 0.25], [0.5, 1.0]]));
    let own: &Button = world.get(button).unwrap();
    assert_eq!((own.text, own.selected), ("Go".into(), true));
    assert_eq!([own.idle_color, own.hover_color, own.pressed_color], [Color::RED, Color::GREEN, Color::BLUE]);
    assert_eq!(world.get::<ProgressBar>(bar).map(|it| [it.min, it.value, it.max]), Some([2.0, 3.0, 4.0]));
    assert_eq!(world.get::<Row>(row).map(|it| (it.gap, it.wrap)), Some((7.0, true)));
    assert_eq!(world.get::<UIWidget>(row).map(|it| (it.clip, it.sibling_order)), Some((true, 3)));
}
