//! The stack of scenes, as a guest drives it.

use crate::support::{Lab, Outcome, Project, assert_mentions, errors, logged, wait_until};
use caffeine::Transition;
use caffeine::types::{Position2D, Time, Velocity2D};
use serde_json::json;

fn director() -> Project {
    Project::new("director", "")
}

#[test]
fn a_pushed_scene_gets_a_value_pauses_the_one_below_and_returns_another() {
    let project = director();
    let mut lab = project.open();
    assert_eq!(lab.ask("diary"), "start(,) loaded(a.json)");
    lab.change("push b.json hello");
    assert_eq!(lab.ask("diary; stack"), "start(hello,) loaded(b.json); a.json b.json");
    lab.idle(5);
    lab.change("pop bye");
    assert_eq!(lab.ask("diary; stack; get session note"), r#"returned(b.json,bye); a.json; Some("left b.json")"#);
    assert_eq!((lab.world().resource::<Time>().tick, lab.ticks()), (4, 12));
}

#[test]
fn the_old_scene_stops_before_the_new_one_starts_with_its_own_state() {
    let project = director();
    let mut lab = project.open();
    lab.ask("switch-with a.json again cut");
    lab.idle(1);
    assert_eq!(lab.ask("diary; switch a.json cut"), "start(again,left a.json) loaded(a.json)");
    assert_eq!(logged().iter().filter(|(_, line)| line == "lab/main: stopped a.json").count(), 1);
    lab.step().unwrap();
    assert_eq!(lab.world().resource::<Time>().tick, 1);
}

#[test]
fn a_scene_that_is_opened_again_gets_other_random_numbers() {
    let project = director();
    let [mut lab, mut twin] = [project.open(), project.open()];
    assert_eq!(lab.ask("random"), twin.ask("random"));
    twin.change("switch a.json cut");
    assert_eq!(lab.world().resource::<Time>().tick, twin.world().resource::<Time>().tick);
    assert_ne!(lab.ask("random"), twin.ask("random"));
}

#[test]
fn the_requests_of_one_tick_are_one_change_and_later_ones_wait_their_turn() {
    let project = director();
    project.scene("c.json", "");
    let mut lab = project.open();
    lab.change("push b.json 1; push c.json 2");
    assert_eq!(lab.stack(), "a.json b.json c.json");
    lab.change("pop x; switch a.json cut");
    assert_eq!(lab.stack(), "a.json a.json");

    // A door that is touched on every tick of the fade opens once.
    logged();
    (0..16).for_each(|_| drop(lab.ask("switch-all b.json; switch-all b.json")));
    lab.idle(1);
    assert_eq!((lab.stack().as_str(), logged().len()), ("b.json", 2));
    assert_eq!(lab.ask("phase; push c.json x"), "Revealing 1");
    lab.idle(13);
    assert_eq!(lab.stack(), "b.json");
    lab.idle(1);
    assert_eq!(lab.stack(), "b.json c.json");
}

#[test]
fn a_scene_that_fails_in_any_way_leaves_the_current_one_running() {
    let project = director();
    project.scene("typo.json", r#"{ "components": { "Positon2D": {} } }"#).write("junk.caf", "CAFF, and no more");
    project.write("guest.json", r#"{ "version": 1, "guests": ["mian"] }"#);
    let mut lab = project.open();
    lab.ask("diary; set session note mine");
    for (cue, parts) in [
        ("switch gone.json", &["gone.json: no such file"][..]),
        ("switch A.json", &["there is `a.json`"]),
        ("push b.json x; push typo.json x", &["typo.json:2:", "did you mean `Position2D`?"]),
        ("switch junk.caf left 0.1", &["junk.caf: "]),
        ("switch guest.json red 0", &["did you mean `main`?"]),
        ("switch-with b.json fail cut", &["main.wasm", "told to fail"]),
        ("pop x", &["the last scene cannot be popped"]),
        ("load nothing", &["no saved game in the slot `nothing`"]),
    ] {
        lab.ask(cue);
        (0..3).for_each(|_| lab.step().unwrap());
        assert_mentions(&lab.ask("diary"), parts);
        assert_eq!(errors().len(), 1, "{cue}");
        assert_eq!(
            lab.ask("stack; phase; get session note; get session started"),
            r#"a.json; Idle 0; Some("mine"); Some("a.json")"#
        );
        assert_eq!(lab.world().resource_json("lab.Runs").unwrap()["always"], lab.ticks());
    }
    assert_eq!((lab.guest().faults, lab.report().failed_loads), (0, 8));

    // Asking on every tick is one line of the log, and trying again later is another.
    (0..30).for_each(|_| drop(lab.ask("switch gone.json cut")));
    lab.idle(20);
    lab.change("switch gone.json cut");
    assert_eq!(errors().len(), 2);
}

#[test]
fn the_stack_has_a_limit() {
    let project = director();
    let mut lab = project.open();
    (0..64).for_each(|_| lab.change("push b.json x"));
    assert_eq!(
        (lab.scenes().count(), errors()),
        (64, vec!["scenes: b.json: the stack holds at most 64 scenes".into()])
    );
}

#[test]
fn a_scene_loads_ahead_with_its_assets_and_is_used_once() {
    let project = director();
    project.image("big.png", 64, [9; 4]).scene("b.json", r#"{ "components": { "Sprite": { "texture": "big.png" } } }"#);
    let mut lab = project.open();
    assert_eq!(lab.ask("ahead b.json; ahead gone.json; ready b.json"), "Unloaded 0");
    assert_eq!(lab.ask("ready b.json; ready gone.json; collect"), "Loaded 1; Failed 0");
    assert_eq!(lab.assets().stats().loaded, 1);
    std::fs::remove_file(project.path("b.json")).unwrap();
    lab.change("push b.json x");
    assert_eq!(lab.ask("stack; ready b.json; ahead a.json"), "a.json b.json; Unloaded 0");
    lab.ask("forget a.json");
    assert_eq!(lab.ask("ready a.json"), "Unloaded 0");
}

/// A loader that holds up the background thread for as long as the test holds the lock.
struct Gate(std::sync::Arc<std::sync::Mutex<()>>);

impl caffeine::assets::Loader for Gate {
    type Output = ();
    const EXTENSIONS: &[&str] = &["slow"];
    fn load(&self, _: &str, _: &[u8]) -> Result<(), caffeine::Problem> {
        drop(self.0.lock());
        Ok(())
    }
}

#[test]
fn in_real_time_the_game_runs_on_while_a_scene_loads_and_tells_its_progress() {
    let project = director();
    project.write("a.slow", "").scene("b.json", r#"{ "components": { "AssetRef": { "path": "a.slow" } } }"#);
    let (mut lab, gate) = (project.open(), std::sync::Arc::<std::sync::Mutex<()>>::default());
    lab.assets().register(Gate(gate.clone()));
    let shut = gate.lock().unwrap();
    let ask = |lab: &mut Lab, cue: &str| {
        lab.cue(cue);
        lab.step_without_waiting().unwrap();
        lab.world().resource_json("Script").unwrap()["answer"].as_str().unwrap().to_owned()
    };
    ask(&mut lab, "switch b.json red 0.1");
    wait_until("only the asset is left", || (ask(&mut lab, "phase") == "Loading 0.5").then_some(()));
    (0..50).for_each(|_| assert_eq!(ask(&mut lab, "phase; stack"), "Loading 0.5; a.json"));
    drop(shut);
    wait_until("the scene has changed", || (ask(&mut lab, "stack; phase") == "b.json; Idle 0").then_some(()));

    ask(&mut lab, "ahead-now a.json");
    assert_eq!(ask(&mut lab, "ready a.json; switch b.json blocking"), "Loaded 1");
    ask(&mut lab, "");
    assert_eq!(lab.world().resource::<Time>().tick, 1);
}

#[test]
fn time_is_scaled_for_one_scene_and_at_zero_only_some_systems_run() {
    let project = director();
    let mut lab = project.open();
    let mover = lab.world_mut().spawn((Position2D::default(), Velocity2D { x: 60.0, y: 0.0 }));
    lab.ask("scale 0.5");
    lab.idle(3);
    lab.ask("scale 0");
    lab.idle(10);
    assert_eq!(lab.world().get::<Position2D>(mover).unwrap().x, 3.0);
    assert_eq!(lab.world().resource_json("lab.Runs"), Some(json!({ "ordinary": 5, "always": 15 })));
    let time = *lab.world().resource::<Time>();
    assert_eq!((time.tick, time.elapsed, time.dt, time.real_dt), (15, 0.05, 0.0, 1.0 / 60.0));
    lab.change("push b.json x");
    assert_eq!(lab.world().resource::<Time>().scale, 1.0);
    lab.attempt("scale NaN");
    assert_mentions(&lab.last_error(), &["a time scale is from 0 to 100"]);
}

#[test]
fn a_call_that_faults_asks_for_nothing_and_stores_nothing() {
    let project = director();
    let mut lab = project.open();
    lab.attempt("set session k v; set persistent k v; scale 0; save one; switch b.json cut; panic");
    lab.idle(1);
    assert_eq!(lab.ask("get session k; get persistent k; slots; stack"), "None; None; []; a.json");
    assert_eq!(lab.world().resource::<Time>().scale, 1.0);
}

#[test]
fn one_store_outlasts_scenes_and_the_other_the_run() {
    let project = director();
    let mut lab = project.open();
    let keys = "set session k1 a; set session k2 b; set persistent k1 c; unset session k1; keys session k";
    assert_eq!(lab.ask(keys), r#"["k2"]"#);
    lab.change("switch b.json cut");
    assert_eq!(lab.ask("get session k2; get persistent k1; set persistent k1 d"), r#"Some("b"); Some("c")"#);
    assert_eq!(lab.ask("fill session"), "15 the store is full: it holds 16 MiB");
    drop(lab);
    assert_eq!(project.open().ask("get session k2; get persistent k1"), r#"None; Some("d")"#);

    let file = project.data().join("store.caf");
    assert_mentions(
        &Outcome::of(project.command("inspect").arg(&file)).succeeded(),
        &["kind: store", "lab:\n    k1: 2"],
    );
    let mut damaged = std::fs::read(&file).unwrap();
    damaged[40] ^= 1;
    std::fs::write(&file, &damaged).unwrap();
    assert_eq!(project.open().ask("get persistent k1; set persistent k1 e"), "None");
    assert_mentions(&errors().concat(), &["store.caf: ", "it is kept as"]);
    assert_eq!(std::fs::read(project.data().join("store.unreadable-1.caf")).unwrap(), damaged);
}

#[test]
fn a_swap_reaches_paused_scenes_and_later_ones() {
    let project = Project::new("v1", "");
    let mut lab = project.open();
    lab.idle(3);
    lab.push_scene("b.json", false, Transition::Cut).unwrap();
    lab.idle(2);
    lab.swap("main", &Lab::component("v2")).unwrap();
    assert_eq!(lab.ask(""), "v2 3 1");
    lab.pop_scene(Transition::Cut).unwrap();
    assert_eq!((lab.ask("").as_str(), lab.guest().swaps), ("v2 4 1", 2));
    lab.push_scene("b.json", false, Transition::Cut).unwrap();
    lab.idle(1);
    assert_mentions(&errors().concat(), &["a swap is no fresh start"]);
}

#[test]
fn a_swap_while_time_stands_still_is_on_trial_until_its_systems_have_run() {
    let project = Project::new("v1", "");
    let mut lab = project.open();
    lab.idle(3);
    lab.set_time_scale(0.0).unwrap();
    lab.swap("main", &Lab::component("v2")).unwrap();
    lab.idle(3);
    lab.set_time_scale(1.0).unwrap();
    assert_eq!((lab.attempt("run fails").as_str(), lab.guest().swaps), ("v1 4", 0));
}

#[test]
fn a_scene_goes_to_memory_and_back_in_either_format() {
    let project = director();
    let lab =
        project.scene("a.json", r#"{ "name": "Top" }, { "parent": "Top", "components": { "Enemy": {} } }"#).open();
    for bytes in [lab.dump().into_bytes(), lab.dump_caf()] {
        let game = project.builder().scene_from_memory("copy", bytes).open().unwrap();
        assert_eq!((game.world().entity_count(), game.dump()), (2, lab.dump()));
    }
}

/// A short text as MessagePack.
fn packed(text: &str) -> Vec<u8> {
    [&[0xa0 + text.len() as u8], text.as_bytes()].concat()
}

#[test]
fn an_embedder_passes_values_with_every_kind_of_change() {
    let project = director();
    let mut lab = project.scene("a.json", &crate::support::solid("#fff", [8, 8])).open();
    lab.ask("diary");
    lab.push_scene_with("b.json", &packed("one"), false, Transition::Cut).unwrap();
    assert_eq!((lab.attempt("").as_str(), lab.report().sprites), ("", 0));
    assert_eq!(lab.ask("diary"), "start(one,) loaded(b.json)");
    lab.switch_scene_over_with("b.json", &packed("two"), Transition::Cut).unwrap();
    lab.idle(1);
    assert_eq!((lab.ask("diary").as_str(), lab.report().sprites), ("start(two,left b.json) loaded(b.json)", 1));
    lab.pop_scene_with(&packed("three"), Transition::Cut).unwrap();
    lab.idle(1);
    assert_eq!(lab.ask("diary; push b.json four"), "returned(b.json,three)");
    lab.idle(1);
    lab.switch_all_scenes_with("b.json", &packed("five"), Transition::Cut).unwrap();
    lab.idle(1);
    assert_eq!(lab.ask("diary; stack"), "start(five,left a.json) loaded(b.json); b.json");
}

#[test]
fn an_embedders_change_is_checked_as_a_guests_is() {
    let project = director();
    let mut lab = project.open();
    let driven = |path: &str, bytes| Transition::Driven { path: path.into(), value: vec![0; bytes] };
    for (refusal, cause) in [
        (lab.switch_scene("b.json", driven("../b.json", 0)), "../b.json"),
        (lab.switch_scene("b.json", driven("b.json", 4097)), "4097 bytes"),
        (lab.switch_scene_with("b.json", &[0; 4097], Transition::Cut), "4097 bytes"),
        (lab.pop_scene_with(&[0; 4097], Transition::Cut), "4097 bytes"),
        (lab.preload_scene("../b.json"), "../b.json"),
    ] {
        assert_mentions(&refusal.unwrap_err().to_string(), &[cause]);
    }
    assert!(!lab.is_changing());

    let color = caffeine::Color::rgba(f32::NAN, 7.0, 0.0, f32::NAN);
    lab.push_scene("b.json", false, Transition::Fade { seconds: 0.1, color }).unwrap();
    lab.idle(1);
    let saved = lab.save_to_memory();
    lab.load_from_memory(&saved).unwrap();
    lab.idle(8);

    // The game's own name is taken off, as it is for any other scene.
    lab.push_scene("b.json", false, driven("lab:./a.json", 0)).unwrap();
    lab.idle(1);
    assert_eq!((lab.ask("get session started").as_str(), errors()), (r#"Some("a.json")"#, vec![]));
}

#[test]
fn an_embedder_loads_scenes_ahead() {
    use caffeine::assets::Status;
    let project = director();
    let mut lab = project.open();
    let state = |lab: &Lab, path| (lab.preload_status(path), lab.preload_progress(path));
    ["b.json", "missing.json"].iter().for_each(|path| lab.preload_scene(path).unwrap());
    assert_eq!([state(&lab, "b.json"), state(&lab, "a.json")], [(Status::Loading, 0.0), (Status::Unloaded, 0.0)]);
    assert_eq!(lab.ask("ready b.json"), "Loaded 1");
    assert_eq!(
        (state(&lab, "lab:b.json"), lab.preload_status("missing.json")),
        ((Status::Loaded, 1.0), Status::Failed)
    );
    assert_eq!([lab.drop_preloaded_scene("missing.json"), lab.drop_preloaded_scene("missing.json")], [true, false]);

    std::fs::remove_file(project.path("b.json")).unwrap();
    lab.switch_all_scenes("b.json", Transition::Cut).unwrap();
    lab.idle(1);
    assert_eq!((lab.stack(), lab.preload_status("b.json")), ("b.json".into(), Status::Unloaded));

    (0..16).for_each(|number| lab.preload_scene(&format!("{number}.json")).unwrap());
    assert_mentions(&lab.preload_scene("a.json").unwrap_err().to_string(), &["16 others"]);
}
