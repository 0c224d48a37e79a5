//! The tools on F3, driven by scripts, and the errors that a watched game shows.

use crate::support::{Lab, Project, assert_mentions, wait_until};
use caffeine::input::InputScript;
use caffeine::types::{Parent, Position2D};
use serde_json::{Value, json};

const ENTITIES: &str = r#"
    { "name": "Hero", "components": { "lab.Traits": { "health": 5 }, "Position2D": {}, "Sprite": { "scale": [40, 40] } } },
    { "name": "Hat", "parent": "Hero", "components": { "Position2D": { "y": 15 }, "Sprite": { "scale": [20, 20] } } }"#;
/// Opens the list of entities, and selects the hero.
const HERO: &str = "tap F3; tap F4; type hero";

fn project(game: &str) -> Project {
    let project = Project::new("sketch", "");
    let manifest = std::fs::read_to_string(project.path("caffeine.toml")).unwrap();
    project.write(
        "caffeine.toml",
        manifest.replace("[100, 100]", "[960, 540]").replace("[game]", &format!("[game]\n{game}")),
    );
    project.scene("a.json", ENTITIES).image("face.png", 4, [255; 4]);
    project
}

/// Plays one step of a script on each tick.
fn play(project: &Project, steps: &str) -> Lab {
    let lines: Vec<_> = steps.split(';').enumerate().map(|(tick, step)| format!("{tick} {step}")).collect();
    let script = InputScript::parse("script", lines.join("\n").as_bytes()).unwrap();
    let mut lab = Lab(project.builder().input_script(script).open().unwrap());
    lab.idle(lines.len() as u32 + 1);
    lab
}

fn traits(lab: &Lab) -> Value {
    lab.world().get_json(lab.world().find("Hero").unwrap(), "lab.Traits").unwrap()
}

fn presses(lab: &Lab) -> Value {
    lab.world().resource_json("lab.Seen").unwrap()["presses"].clone()
}

#[test]
fn every_kind_of_field_is_edited_by_keyboard() {
    let project = project("");
    let edits = [
        "tap Tab; tap Down; type 12x; tap Enter; tap Backspace; tap Enter",
        "tap Down; tap Enter",
        "tap Down; tap Enter",
        "tap Down; type Olá; tap Enter; type no; tap Escape",
        "tap Down; tap Right; type -2.5; tap Enter",
        "tap Down; type Hat; tap Enter",
        "tap Down; type face.png; tap Enter",
        "tap Down; tap Down; type 9; tap Enter; tap Down; type 7; tap Enter",
    ];
    let lab = play(&project, &format!("{HERO}; {}", edits.join("; ")));
    let (hat, face) = (lab.world().find("Hat").unwrap(), lab.assets().request("face.png").unwrap());
    let expected = json!({
        "health": 12, "is_boss": true, "mood": "angry", "motto": "Olá", "home": [0.0, -2.5],
        "friend": hat.to_string(), "portrait": format!("{:016x}", face.to_bits()), "scores": [7, 0, 0],
    });
    assert_eq!((traits(&lab), presses(&lab)), (expected, json!(0)));
}

#[test]
fn the_mouse_picks_clicks_and_drags() {
    let project = project("");
    // The second click on one spot takes what is behind the first.
    let pick = "tap F3; mouse 180 26; tap MouseLeft; mouse 480 255; tap MouseLeft; tap MouseLeft";
    let drag = "mouse 800 70; press MouseLeft; mouse 840 70; release MouseLeft";
    let lab = play(&project, &format!("{pick}; {drag}; mouse 800 90; tap MouseLeft"));
    assert_eq!(
        [&traits(&lab)["health"], &traits(&lab)["is_boss"], &presses(&lab)],
        [&json!(15), &json!(true), &json!(0)]
    );
}

#[test]
fn resources_are_edited_and_a_cycle_of_parents_is_refused() {
    let project = project("");
    let lab = play(&project, "tap F3; tap F4; tap F4; tap Down; tap Down; type 70; tap Enter");
    assert_eq!(presses(&lab), 70);

    let to_parent = "tap F3; tap F4; type hat; tap Tab; tap Down; tap Down; tap Down";
    let parent_after = |name: &str| {
        let lab = play(&project, &format!("{to_parent}; type {name}; tap Enter"));
        lab.world()
            .get::<Parent>(lab.world().find("Hat").unwrap())
            .map(|link| lab.world().find("Hero") == Some(link.parent))
    };
    assert_eq!([parent_after("Hat"), parent_after("none")], [Some(true), None]);
}

#[test]
fn looking_changes_nothing_and_the_game_keeps_the_input_beside_the_figures() {
    let project = project("");
    let mut looked = play(&project, &format!("{HERO}; tap Tab; tap F5; tap F4; tap F4; mouse 50 300; tap MouseLeft"));
    let mut plain = play(&project, &["unfocus"; 9].join(";"));
    assert_eq!(looked.hash(), plain.hash());
    let (with, without) = (looked.screenshot().unwrap(), plain.screenshot().unwrap());
    assert!(with.pixel(100, 400) != without.pixel(100, 400) && with.pixel(900, 400) == without.pixel(900, 400));
    assert_eq!(looked.report().draw_calls, 2);

    assert_eq!(presses(&play(&project, "tap F3; mouse 700 300; tap MouseLeft; tap Down")), 2);
    assert_eq!(presses(&play(&project, &format!("{HERO}; tap F3; tap Down; tap F4"))), 2);
}

#[test]
fn a_game_can_ship_without_it() {
    let mut lab = play(&project("overlay = false"), "tap F3");
    assert_eq!((presses(&lab), lab.screenshot().unwrap().pixel(100, 400)), (json!(1), [0, 0, 128, 255]));
}

#[test]
fn any_input_is_safe_while_entities_come_and_go() {
    let (project, mut random) = (project(""), fastrand::Rng::with_seed(1));
    let keys =
        ["Down", "Down", "Down", "Up", "Right", "Enter", "Enter", "Tab", "PageDown", "Escape", "F9", "MouseLeft"];
    let step = |tick| match random.u8(..12) {
        0 | 1 => format!("mouse {} {}", random.u32(..960), random.u32(..540)),
        2 => format!("type {}", random.choice(["1", "-7", "NaN", "1e30", "Hero", "é"]).unwrap()),
        3 => format!("{} MouseLeft", random.choice(["press", "release"]).unwrap()),
        4 if tick % 9 == 0 => "tap F4".into(),
        4 => "wheel -1".into(),
        _ => format!("tap {}", random.choice(keys).unwrap()),
    };
    let lines: Vec<_> = (2..4000).map(step).zip(2..).map(|(step, tick)| format!("{tick} {step}")).collect();
    let script = InputScript::parse("script", format!("0 tap F3\n1 tap F4\n{}", lines.join("\n")).as_bytes()).unwrap();
    let mut lab = Lab(project.builder().input_script(script).open().unwrap());
    for round in 0..200 {
        let passing = lab.world_mut().spawn(Position2D::default());
        (0..20).for_each(|_| drop(lab.attempt("")));
        lab.world_mut().despawn(passing);
        assert!(lab.report().entities <= 2, "in round {round}");
    }
}

#[test]
fn errors_show_until_they_are_fixed() {
    let project = project("");
    let mut lab = project.watch();
    let clean = lab.screenshot().unwrap();
    let until = |lab: &mut Lab, count: usize| {
        wait_until("the errors change", || {
            lab.idle(1);
            Some(lab.troubles()).filter(|troubles| troubles.len() == count).map(|troubles| format!("{troubles:?}"))
        })
    };

    lab.attempt("fault");
    assert_mentions(&until(&mut lab, 1), &["`main` has faulted", "on cue"]);
    assert!(lab.screenshot().unwrap().pixel(480, 515) != clean.pixel(480, 515));
    project.write("main.wasm", "no component");
    assert_mentions(&until(&mut lab, 2), &["still runs its old code"]);
    project.write("main.wasm", Lab::component("sketch"));
    until(&mut lab, 0);

    project.scene("a.json", "{ oops");
    assert_mentions(&until(&mut lab, 1), &["a.json was not reloaded"]);
    project.scene("a.json", ENTITIES);
    until(&mut lab, 0);
    assert!(lab.screenshot().unwrap() == clean);
}

#[test]
fn it_does_not_shrink_with_the_window() {
    let picture = |window: &str| {
        let folder = crate::support::small_game(&format!("[window]\n{window}"), "");
        let notice = caffeine::Notice::default();
        notice.show("Title", "Some text");
        let builder = Lab::builder(folder.path()).window_size([640, 360].into());
        builder.notice(notice).open().unwrap().screenshot().unwrap()
    };
    assert!(picture("size = [1280, 720]\nlogical_size = [1280, 720]") == picture("size = [640, 360]"));
}
