//! Swaps keep the world and private state, and a swap that fails leaves no trace.

use crate::support::{Lab, assert_mentions, lab_folder, logged, wait_until};
use caffeine::Entity;
use serde_json::{Value, json};
use std::fs;

fn under_way(scene: &str) -> Lab {
    let mut lab = Lab::open(scene);
    lab.idle(10);
    lab
}

/// The second walker.
fn walker(lab: &Lab, component: &str) -> Value {
    lab.world().get_json(Entity::new(1, 1), component).unwrap()
}

/// From here on it must be as if nobody had tried to swap.
#[track_caller]
fn assert_no_trace(mut lab: Lab, scene: &str) {
    let mut twin = Lab::open(scene);
    twin.idle(lab.ticks() as u32);
    for _ in 0..3 {
        assert_eq!((lab.ask(""), lab.world().hash()), (twin.ask(""), twin.world().hash()));
    }
    assert_eq!(lab.guest().swaps, 0);
}

#[test]
fn positions_continue_types_migrate_and_behaviour_changes() {
    let mut lab = under_way("v1");
    lab.swap("v1", &Lab::component("v2")).unwrap();
    assert_eq!(walker(&lab, "Position2D"), json!({ "x": 10.0, "y": 0.0 }));
    assert_eq!(walker(&lab, "lab.Walker"), json!({ "stamina": 7.5, "gait": "sprint", "paces": 10 }));

    assert_eq!(lab.ask(""), "v2 11 1");
    assert_eq!(walker(&lab, "Position2D"), json!({ "x": 10.0, "y": 1.0 }));
    // The beat that the old code published last is heard by the new, once.
    assert_eq!(lab.world().resource_json("lab.Score"), Some(json!({ "heard": 10 })));
    assert_eq!((lab.world().entity_count(), lab.guest().swaps), (5000, 1));
}

#[test]
fn swapping_in_the_same_code_on_every_tick_changes_nothing() {
    let (mut lab, mut twin, same) = (Lab::open("v1"), Lab::open("v1"), Lab::component("v1"));
    for _ in 0..70 {
        lab.swap("v1", &same).unwrap();
        assert_eq!((lab.ask(""), lab.world().hash()), (twin.ask(""), twin.world().hash()));
    }
    assert_eq!(lab.guest().swaps, 70);
}

#[test]
fn a_fault_in_the_first_tick_swaps_back_and_the_old_code_takes_that_turn() {
    let mut lab = under_way("v1");
    lab.swap("v1", &Lab::component("v2")).unwrap();
    assert_eq!(lab.attempt("run fails"), "v1 11");
    assert_mentions(&lab.last_error(), &["system `walk` failed", "cannot walk"]);
    assert_eq!(walker(&lab, "lab.Walker"), json!({ "steps": 11, "gait": "run", "mood": 1.0 }));
    assert_no_trace(lab, "v1");
}

#[test]
fn calls_that_succeeded_before_a_swap_back_keep_their_private_state_and_do_not_run_again() {
    let mut lab = under_way("v1");
    lab.swap("v1", &Lab::component("v2")).unwrap();
    // The new code's renamed `remember` has the last word in this tick.
    assert_eq!(lab.attempt("last fails"), "v2 11 1");
    assert_eq!((lab.ask("").as_str(), lab.guest().swaps), ("v1 12", 0));
    assert_eq!(walker(&lab, "Position2D"), json!({ "x": 11.0, "y": 1.0 }));
    assert_eq!(lab.world().resource_json("lab.Tally"), Some(json!({ "heard": 11 })));
}

#[test]
fn a_fault_after_the_first_tick_keeps_the_new_code() {
    let mut lab = under_way("v1");
    lab.swap("v1", &Lab::component("v2")).unwrap();
    lab.idle(1);
    assert_eq!((lab.attempt("run fails").as_str(), lab.guest().swaps), ("v2 12 1", 1));
    assert!(logged().iter().all(|(_, line)| !line.contains("is gone from the code")));
}

#[test]
fn a_type_that_a_swap_leaves_behind_is_reported() {
    let mut lab = under_way("v1");
    lab.swap("v1", &Lab::component("faulty")).unwrap();
    lab.idle(1);
    assert!(logged().iter().any(|(_, line)| line.contains("`lab.Walker` is gone from the code")));
    lab.swap("v1", &Lab::component("v1")).unwrap();
    assert_eq!((lab.ask("").as_str(), &walker(&lab, "lab.Walker")["steps"]), ("v1 11", &json!(11)));
}

#[test]
fn a_refused_swap_names_its_cause_and_leaves_no_trace() {
    let v2 = Lab::component("v2");
    for (scene, cue, component, message) in [
        ("v1", "start fails", &v2[..], &["`start` failed", "cannot start"][..]),
        ("v1", "", &Lab::component("v3"), &["`lab.Walker.steps`", "from u16 to u8"]),
        ("watched", "", &v2, &["watcher.wasm", "`lab.Walker.mood`", "no such field"]),
        ("v1", "", b"<html>", &["not WebAssembly"]),
    ] {
        let mut lab = under_way(scene);
        lab.cue(cue);
        let error = lab.swap("v1", component).unwrap_err().to_string();
        assert_mentions(&error, &["its old code runs on"]);
        assert_mentions(&error, message);
        assert_no_trace(lab, scene);
    }
}

#[test]
fn a_component_cut_off_anywhere_is_refused() {
    let (mut lab, whole) = (under_way("v1"), Lab::component("v2"));
    let mut random = fastrand::Rng::with_seed(5);
    let ends = (0..20).chain((0..20).map(|_| random.usize(..whole.len()))).chain([whole.len() - 1]);
    for end in ends {
        assert!(lab.swap("v1", &whole[..end]).is_err(), "{end}");
    }
    assert_no_trace(lab, "v1");
}

#[test]
fn a_watched_game_waits_out_a_half_written_file() {
    let folder = tempfile::tempdir().unwrap();
    for file in ["caffeine.toml", "scenes/v1.json", "build/v1.wasm"] {
        fs::create_dir_all(folder.path().join(file).parent().unwrap()).unwrap();
        fs::copy(lab_folder().join(file), folder.path().join(file)).unwrap();
    }
    let mut lab = Lab::in_folder(folder.path(), "v1", |builder| builder.watch(true));
    let (file, v2) = (folder.path().join("build/v1.wasm"), Lab::component("v2"));

    fs::write(&file, &v2[..v2.len() / 2]).unwrap();
    let error = wait_until("the file is refused", || {
        assert_eq!(lab.ask(""), format!("v1 {}", lab.ticks()));
        lab.guest().last_error
    });
    assert_mentions(&error, &["v1.wasm", "partly written"]);

    fs::write(&file, &v2).unwrap();
    let answer = wait_until("the swap lands", || Some(lab.ask("")).filter(|answer| answer.starts_with("v2")));
    assert_eq!(answer, format!("v2 {} 1", lab.ticks()));
    assert_eq!(walker(&lab, "Position2D"), json!({ "x": (lab.ticks() - 1) as f64, "y": 1.0 }));
}
