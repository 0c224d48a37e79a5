//! Swaps keep the world and private state, and a swap that fails leaves no trace.

use crate::support::{Lab, Project, assert_mentions, lab_folder, logged, wait_until};
use caffeine::{Code, Entity, Transition};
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

fn code(lab: &Lab, guest: &str, component: &str) -> Code {
    let (compiler, bytes) = (lab.compiler(guest).unwrap(), Lab::component(component));
    std::thread::spawn(move || compiler.compile(&bytes).unwrap()).join().unwrap()
}

#[test]
fn guests_that_share_a_type_change_it_together_and_go_back_together() {
    let mut lab = under_way("watched");
    assert!(lab.swap("watcher", &Lab::component("watcher2")).is_err());
    let both = |lab: &Lab| vec![code(lab, "watcher", "watcher2"), code(lab, "v1", "v2")];

    let codes = both(&lab);
    lab.swap_together(codes).unwrap();
    assert_eq!(lab.attempt("run fails"), "v1 11");
    lab.idle(1);
    // The watcher's turn in that tick went to its new code.
    assert_eq!(walker(&lab, "lab.Walker"), json!({ "steps": 12, "gait": "run", "mood": 6.5 }));
    assert!(lab.report().guests.iter().all(|guest| guest.swaps == 0));

    let codes = both(&lab);
    lab.swap_together(codes).unwrap();
    assert_eq!(lab.ask(""), "v2 13 1");
    assert_eq!(walker(&lab, "lab.Walker"), json!({ "stamina": 7.0, "gait": "sprint", "paces": 13 }));

    let (twice, foreign) = (vec![code(&lab, "v1", "v2"), code(&lab, "v1", "v2")], code(&Lab::open("v1"), "v1", "v2"));
    assert!(lab.swap_together(twice).is_err() && lab.swap_together(vec![foreign]).is_err());
}

#[test]
fn watched_files_that_fit_only_each_other_land_when_the_second_has_been_built() {
    let project = Project::new("v1", "[[guest]]\nname = 'watcher'\nfile = 'watcher.wasm'");
    let mut lab = project.write("watcher.wasm", Lab::component("watcher")).watch();
    project.write("main.wasm", Lab::component("v2"));
    wait_until("the first is refused", || {
        (lab.ask("").starts_with("v1") && lab.guest().last_error.is_some()).then_some(())
    });
    project.write("watcher.wasm", Lab::component("watcher2"));
    wait_until("both land and go back", || {
        lab.attempt("run fails");
        lab.last_error().contains("cannot walk").then_some(())
    });
    // The fix is in one file, and the other comes along again.
    project.write("main.wasm", Lab::component("v2"));
    wait_until("both land", || lab.ask("").starts_with("v2").then_some(()));
    assert_eq!(walker(&lab, "lab.Walker"), json!({ "stamina": 7.0, "gait": "sprint", "paces": lab.ticks() }));
}

#[test]
fn an_embedder_swaps_one_scene_and_the_others_keep_their_code() {
    let project = Project::new("v1", "");
    let mut lab = project.open();
    lab.push_scene("b.json", false, Transition::Cut).unwrap();
    lab.idle(2);
    let [new, misplaced] = [(); 2].map(|()| code(&lab, "main", "v2"));
    lab.swap_in_scene(0, vec![new]).unwrap();
    assert_mentions(&lab.swap_in_scene(2, vec![misplaced]).unwrap_err().to_string(), &["no scene 2"]);
    assert_eq!(lab.ask(""), "v1 3");
    lab.switch_scene("b.json", Transition::Cut).unwrap();
    assert_eq!(lab.ask(""), "v1 1");
    lab.pop_scene(Transition::Cut).unwrap();
    assert_eq!(lab.ask(""), "v2 1 1");
}

#[test]
fn a_guest_swaps_another_in_its_scene_and_a_save_keeps_that() {
    let project = Project::new("director", "[[guest]]\nname = 'walkers'\nfile = 'v1.wasm'");
    ["v1", "v2", "v3"].into_iter().for_each(|name| _ = project.write(&format!("{name}.wasm"), Lab::component(name)));
    let mut lab = project.open();
    let is_new = |lab: &Lab| lab.world().resource_json("lab.Score").is_some();

    lab.ask("diary");
    for (cue, parts) in [
        ("swap walker v2.wasm", ["swapped(walker,", "did you mean `walkers`?"]),
        ("swap walkers v4.wasm", ["swapped(walkers,", "v4.wasm: "]),
        ("swap walkers v3.wasm", ["swapped(walkers,", "from u16 to u8"]),
    ] {
        lab.ask(cue);
        assert_mentions(&lab.ask("diary"), &parts);
    }
    lab.ask("swap walkers v2.wasm");
    let while_asked = lab.save_to_memory();
    assert_eq!((lab.ask("diary").as_str(), is_new(&lab)), ("swapped(walkers,)", true));
    let (after, world) = (lab.save_to_memory(), lab.hash());

    let mut loaded = project.open();
    loaded.load_from_memory(&while_asked).unwrap();
    assert_eq!(loaded.ask("diary"), "resume swapped(walkers,)");
    let mut loaded = project.open();
    loaded.load_from_memory(&after).unwrap();
    assert_eq!(loaded.hash(), world);
    [&mut lab, &mut loaded].into_iter().for_each(|lab| lab.idle(3));
    assert_eq!(loaded.hash(), lab.hash());

    lab.change("push b.json x");
    assert!(!is_new(&lab));

    // A swap is not made in a scene that will not run its trial at once.
    lab.change("diary; swap walkers v2.wasm; scale 0");
    assert_eq!((lab.ask("diary; scale 1").as_str(), is_new(&lab)), ("", false));
    assert_eq!(lab.ask("diary"), "swapped(walkers,)");

    fs::remove_file(project.path("v2.wasm")).unwrap();
    let mut updated = project.open();
    assert_mentions(&updated.load_from_memory(&after).unwrap_err().to_string(), &["from u32 to u8"]);
    assert!(logged().iter().any(|(_, line)| line.contains("`walkers` gets the code of v1.wasm")));
    project.write("v1.wasm", Lab::component("v2"));
    fs::create_dir(project.data().join("saves")).unwrap();
    fs::write(project.data().join("saves/slot-after.caf"), &after).unwrap();
    assert_eq!(project.resume("after").hash(), world);
}
