//! Everything that a Rust guest can do. The guest asserts what it sees, and these assert what it leaves.

use crate::support::{Lab, component};
use caffeine::glam::Vec2;
use caffeine::input::{InputEvent, InputScript, Key};
use caffeine::types::*;
use serde_json::json;

fn counts(lab: &Lab) -> Vec<u64> {
    let world = lab.world();
    world.entities().map(|entity| world.get_json(entity, "lab.Count").unwrap()["value"].as_u64().unwrap()).collect()
}

fn scripted(script: &str) -> Lab {
    Lab::with("probe", |builder| builder.input_script(InputScript::parse("script", script.as_bytes()).unwrap()))
}

#[test]
fn a_call_reads_its_own_writes_and_loses_none() {
    let mut lab = Lab::open("probe");
    lab.ask("spawn");
    let first = lab.world().find("first").unwrap();
    assert!(lab.world().entity_count() == 5000 && lab.world().has::<Enemy>(first));
    lab.ask("write");
    assert_eq!(counts(&lab).iter().sum::<u64>(), 10_110);
    assert_eq!(lab.world().get_json(first, "lab.Count"), Some(json!({ "value": 112 })));
    lab.ask("set many");
    assert_eq!(counts(&lab).iter().filter(|&&count| count == 0).count(), 102);
    lab.ask("remove and insert");
    assert_eq!(lab.world().get_json(first, "lab.Count"), Some(json!({ "value": 5 })));
    assert!(lab.world().entity_count() == 5000 && !lab.world().has::<Enemy>(first));
}

#[test]
fn walks_nest() {
    let mut lab = Lab::open("probe");
    let bodies = [1.0, 10.0, 100.0].map(|x| lab.world_mut().spawn((Position2D { x, y: 0.0 }, Velocity2D::default())));
    lab.ask("nested");
    assert_eq!(bodies.map(|body| lab.world().get::<Velocity2D>(body).unwrap().x), [110.0, 101.0, 11.0]);
}

#[test]
fn filters_and_optional_terms() {
    let mut lab = Lab::open("probe");
    let (world, at) = (lab.world_mut(), Position2D { x: 4.0, y: 0.0 });
    let turned = world.spawn((at, Enemy, Rotation2D::default()));
    let hidden = world.spawn((at, Enemy, Rotation2D::default(), Disabled));
    world.spawn((at, Enemy, Player));
    world.spawn(at);
    assert_eq!(lab.ask("filters"), "(1, 1, 3, 1)");
    assert_eq!([turned, hidden].map(|entity| lab.world().get::<Rotation2D>(entity).unwrap().angle), [4.0, 0.0]);
}

#[test]
fn a_view_of_some_fields_leaves_the_others() {
    let mut lab = Lab::open("probe");
    lab.world_mut().spawn(Position2D { x: 7.0, y: 1.0 });
    lab.ask("partial");
    let mut positions = Vec::new();
    lab.world().read::<&Position2D>().for_each(|position| positions.push((position.x, position.y)));
    assert_eq!(positions, [(7.0, 2.0), (0.0, 3.0)]);
}

#[test]
fn an_insert_during_a_walk_loses_no_write() {
    let mut lab = Lab::open("probe");
    let body = lab.world_mut().spawn(Position2D::default());
    lab.ask("insert while walking");
    assert_eq!(lab.world().get(body), Some(&Position2D { x: 1.0, y: 51.0 }));
    lab.ask("insert in parallel");
    assert_eq!(lab.world().get(body), Some(&Position2D { x: 2.0, y: 60.0 }));
}

#[test]
fn every_field_type_crosses_and_a_timer_fires() {
    let mut lab = Lab::open("probe");
    lab.ask("everything");
    lab.idle(60);
    let expected = json!({
        "flag": true, "big": u64::MAX, "small": -3, "turn": [0.0, 0.0, 0.0, 1.0], "four": [1.0, 2.0, 3.0, 4.0],
        "mood": "very_angry", "bag": [{ "name": "épée", "uses": 2 }], "grid": [[1, -2], [3, -4]],
        "friend": "full", "picture": "art/coin.png",
        "timer": { "duration": 0.5, "elapsed": 0.0, "repeating": true, "running": true },
    });
    assert_eq!(*component(&serde_json::from_str(&lab.dump()).unwrap(), "full", "lab.Everything"), expected);
}

#[test]
fn events_come_once_by_priority_as_edited() {
    let mut lab = Lab::open("probe");
    assert_eq!(lab.ask("attack"), "late 0 [15, 5, 10];");
    assert_eq!(lab.ask("unsubscribe"), "early 1 [15, 5, 10];");
    assert_eq!(lab.ask("attack"), "");
    assert_eq!(lab.ask("subscribe"), "early 3 [15, 5, 10];");
    assert_eq!(lab.ask("attack"), "late 4 [15, 5, 10];");
    lab.idle(2);
    assert_eq!(lab.world().events().pending_count(), 0);
}

#[test]
fn publishing_from_a_handler_takes_a_tick_each_time() {
    let mut lab = Lab::open("probe");
    assert_eq!([lab.ask("echo"), lab.ask(""), lab.ask("")], ["", "echo;", "echo;"]);
}

#[test]
fn the_engines_events_reach_a_guest() {
    let mut lab = Lab::open("probe");
    lab.world_mut().spawn(Destroy);
    assert_eq!(lab.ask("engine events"), r#"["scenes/probe.json"] (1, 0);"#);
    assert_eq!(lab.ask("engine events"), "[] (0, 1);");
}

#[test]
fn a_tap_between_two_ticks_is_seen_once() {
    let mut lab = Lab::open("probe");
    for pressed in [true, false] {
        lab.push_input(InputEvent::Key { key: Key::F, pressed });
    }
    assert_eq!(lab.ask("fire"), r#"(true, true, true) true Some("F")"#);
    assert_eq!(lab.ask("fire"), "(false, false, false) false None");
}

#[test]
fn axes_the_mouse_and_the_camera() {
    let mut lab = scripted("0 press W\n1 mouse 170 120\n2 mouse 180 100\n2 wheel 0 2");
    assert_eq!(lab.ask("axes"), "[0, 1] -1");
    lab.ask("camera");
    assert_eq!(lab.ask("mouse"), "[180, 100] [110, 60] [10, -20] [0, 2] []");
    assert_eq!(lab.world().resource::<Camera2D>().position, Vec2::new(100.0, 50.0));
}

#[test]
fn a_guest_rebinds_and_quits() {
    let mut lab = scripted("2 press G");
    lab.ask("rebind");
    assert_eq!(lab.ask("bindings"), r#"["G"] ["-Q", "E"]"#);
    assert_eq!(lab.ask("fire"), r#"(true, true, false) false Some("G")"#);
    assert!(!lab.quit_requested());
    lab.ask("quit");
    assert!(lab.quit_requested());
}

#[test]
fn assets_land_on_the_next_tick() {
    let mut lab = Lab::open("probe");
    assert_eq!(lab.ask("assets"), "[(Loading, None), (Loading, None)]");
    assert_eq!(lab.ask("assets"), "[(Loaded, Some(UVec2(28, 28))), (Failed, None)]");
}

#[test]
fn random_numbers_follow_the_seed_and_the_tick() {
    let draws = |seed| {
        let mut lab = Lab::with("probe", |builder| builder.seed(seed));
        [lab.ask("random"), lab.ask("random")]
    };
    let first = draws(1);
    assert_ne!(first[0], first[1]);
    assert_eq!(first, draws(1));
    assert_ne!(first, draws(2));
}

#[test]
fn parallel_spawns_events_and_random_numbers_do_not_depend_on_the_workers() {
    let hashes = |workers| {
        let mut lab = Lab::with("probe", |builder| builder.workers(workers));
        lab.ask("cells");
        let hashes = [(); 12].map(|()| (lab.ask(""), lab.world().hash()));
        assert!(lab.world().resource_json("lab.History").unwrap()["splits"].as_u64().unwrap() > 4000);
        hashes
    };
    let alone = hashes(0);
    assert_eq!(alone, hashes(1));
    assert_eq!(alone, hashes(4));
}
