//! Saved games: exact, whole through any failure, and open to newer code.

use crate::support::{Lab, Outcome, Project, Running, assert_mentions, errors, read_json, wait_until};
use caffeine::{Entity, Game};
use serde_json::json;
use std::fs;

const SAGA_TICKS: usize = 150;

fn hashes(game: &mut Game, ticks: usize) -> Vec<u64> {
    (0..ticks).map(|_| game.step().map(|()| game.hash()).unwrap()).collect()
}

#[test]
fn a_game_saved_on_any_tick_goes_on_as_if_it_had_never_stopped() {
    (0..2).for_each(save_on_every_tick);
}

fn save_on_every_tick(seed: u64) {
    let project = Project::saga();
    let expected = hashes(&mut project.builder().seed(seed).open().unwrap(), SAGA_TICKS);

    let (mut saving, mut stacks) = (project.builder().seed(seed).open().unwrap(), Vec::new());
    for tick in 0..SAGA_TICKS - 1 {
        let mut loaded = project.builder().workers(tick % 3).open().unwrap();
        loaded.load_from_memory(&saving.save_to_memory()).unwrap();
        assert_eq!(loaded.hash(), saving.hash(), "on loading tick {tick}");
        let rest = &expected[tick..SAGA_TICKS.min(tick + 45)];
        assert_eq!(hashes(&mut loaded, rest.len()), rest, "seed {seed}, after tick {tick}");
        loaded.world().validate();
        assert_eq!(hashes(&mut saving, 1), rest[..1], "saving changes nothing");
        stacks.push(saving.scenes().count());
    }
    stacks.dedup();
    assert_eq!((stacks, saving.report().guests[0].faults), (vec![1, 2, 1, 2, 1], 2));

    // The guest's own saves: two in the tick in which it asks for a change, and one from `on_start`.
    for tick in [30, 42, 43, 66] {
        assert_eq!(hashes(&mut project.resume(&tick.to_string()), SAGA_TICKS - tick), expected[tick..], "{tick}");
    }
}

#[test]
fn the_command_saves_and_loads_across_processes() {
    let project = Project::saga();
    let hash = |arguments: &str| {
        Outcome::of(&mut project.command(&format!("run --report out.json {arguments}"))).succeeded();
        read_json(&project.path("out.json"))["world_hash"].clone()
    };
    hash("--seed 3 --ticks 50 --save Meu/jogo☕");
    assert_eq!(hash("--load Meu/jogo☕ --ticks 70"), hash("--seed 3 --ticks 120"));
    Outcome::of(&mut project.command("run --load meu/jogo☕"))
        .failed_with(&["no saved game", "did you mean `Meu/jogo☕`?"]);
    let inspected = Outcome::of(project.command("inspect").arg(project.data().join("saves/slot-66.caf"))).succeeded();
    assert_mentions(&inspected, &["kind: save", "package: lab", "scenes: a.json, b.json"]);
}

#[test]
fn a_guest_saves_lists_loads_and_deletes() {
    let project = Project::new("director", "");
    let mut lab = project.open();
    lab.change("push b.json arg");
    assert_eq!(
        lab.ask("diary; set session k old; set persistent k old; save one Cave; slots"),
        "start(arg,) loaded(b.json); []"
    );
    assert_eq!(lab.ask("diary; slots; summary one"), r#"saved(one,,false); ["one"]; Some("Cave") true"#);
    lab.change("set session k new; set persistent k new; switch-all a.json cut");

    lab.ask("load one red 0.1");
    lab.idle(3);
    assert_eq!(lab.stack(), "a.json");
    lab.idle(1);
    let answer = lab.ask("diary; stack; phase; get session k; get persistent k");
    assert_eq!(answer, r#"resume saved(one,,true); a.json b.json; Revealing 1; Some("old"); Some("new")"#);

    assert_eq!(project.open().ask("summary one; delete one"), r#"Some("Cave") true"#);
    assert_eq!(project.open().ask("slots; summary one"), "[]; None false");
}

#[test]
fn a_game_that_saves_and_loads_in_one_tick_does_so_once() {
    let project = Project::new("director", "");
    let mut lab = project.open();
    lab.ask("diary; save one; load one");
    lab.idle(3);
    assert_eq!(lab.ask("diary; phase"), "resume saved(one,,true); Idle 0");
}

#[test]
fn a_save_brings_its_bindings_unless_the_player_has_chosen_since() {
    let project = Project::new("director", "");
    project.open().ask("bind Dash X; bind Roll Y; save one");
    let mut lab = project.open();
    lab.change("bind Roll Z; load one");
    assert_eq!(lab.ask("bound Dash; bound Roll"), r#"["X"]; ["Z"]"#);
}

#[test]
fn nothing_of_the_game_before_reaches_one_that_is_loaded() {
    let project = Project::new("director", "");
    let mut lab = project.open();
    lab.ask("diary");
    let early = lab.save_to_memory();
    lab.ask("set session autosave yes; save one");
    lab.push_scene("b.json", false, caffeine::Transition::Cut).unwrap();
    lab.load_from_memory(&early).unwrap();
    lab.idle(2);
    assert_eq!(lab.ask("diary; stack; slots"), r#"resume; a.json; ["one"]"#);

    // When the game ends, `on_stop` does save it.
    lab.ask("set session autosave yes");
    lab.0.close();
    assert_eq!(project.resume("auto").ask("get session note"), r#"Some("left a.json")"#);
}

#[test]
fn an_embedders_handler_reads_the_events_that_were_waiting_once() {
    use caffeine::types::{OnDeath, Projectile};
    let project = Project::new("director", "");
    let handled = |world: &mut caffeine::World| _ = world.subscribe::<OnDeath>(|world, _| _ = world.spawn(Projectile));
    let mut game = project.builder().each_world(handled).open().unwrap();
    game.world_mut().publish(OnDeath::default()).unwrap();
    let saved = game.save_to_memory();
    game.load_from_memory(&saved).unwrap();
    hashes(&mut game, 3);
    assert_eq!(game.world().entity_count(), 1);
}

#[test]
fn a_load_that_fails_as_it_starts_leaves_the_assets_as_they_were() {
    let project = Project::new("director", "");
    let mut lab = project.image("a.png", 4, [255; 4]).open();
    lab.ask("set session fragile yes; save one");
    lab.ask("unset session fragile; now a.png");
    assert_mentions(&lab.load("one").unwrap_err().to_string(), &["told to fail"]);
    assert_eq!(lab.assets().stats().loaded + lab.assets().stats().loading, 1);
    assert_eq!(lab.ask("get session fragile"), "None");
}

fn old_save() -> Project {
    let project = Project::new("v1", "");
    let mut lab = project.open();
    lab.idle(10);
    lab.save("old").unwrap();
    project
}

#[test]
fn an_old_save_opens_under_newer_code_just_as_a_swap_would_have_left_it() {
    let project = old_save();
    let mut swapped = project.resume("old");
    swapped.swap("main", &Lab::component("v2")).unwrap();
    let mut lab = project.write("main.wasm", Lab::component("v2")).resume("old");
    let walker = lab.world().get_json(Entity::new(1, 1), "lab.Walker");
    assert_eq!(walker, Some(json!({ "stamina": 7.5, "gait": "sprint", "paces": 10 })));
    assert_eq!((lab.ask("").as_str(), swapped.ask("").as_str()), ("v2 11 1", "v2 11 1"));
    // The event that was waiting has been migrated, and is heard once.
    assert_eq!(lab.world().resource_json("lab.Score"), Some(json!({ "heard": 10 })));
    assert_eq!(lab.hash(), swapped.hash());
}

#[test]
fn a_change_that_would_lose_values_is_refused_by_field_and_the_save_is_kept() {
    let project = old_save();
    let error = project.write("main.wasm", Lab::component("v3")).builder().load("old").open().err().unwrap();
    assert_mentions(&error.to_string(), &["slot-old.caf", "`lab.Walker.steps`", "from u16 to u8"]);
    assert_eq!(project.write("main.wasm", Lab::component("v1")).resume("old").ask(""), "v1 11");
}

#[test]
fn the_data_of_a_guest_that_is_absent_is_written_back_and_a_new_guest_starts_fresh() {
    let project = old_save();
    project.write("a.json", r#"{ "version": 1, "guests": ["other"] }"#).write("other.wasm", Lab::component("director"));
    let manifest = fs::read_to_string(project.path("caffeine.toml")).unwrap();
    let mut lab =
        project.write("caffeine.toml", manifest + "[[guest]]\nname = 'other'\nfile = 'other.wasm'").resume("old");
    assert_eq!(lab.ask("diary"), "start(,)");
    lab.save("old").unwrap();

    let mut lab = project.write("a.json", r#"{ "version": 1, "guests": ["main"] }"#).resume("old");
    assert_eq!(lab.ask(""), "v1 11");
    assert_eq!(lab.world().get_json(Entity::new(1, 1), "lab.Walker").unwrap()["steps"], 11);
}

#[test]
fn a_damaged_or_foreign_save_is_refused_and_the_game_runs_on() {
    let project = Project::saga();
    let (mut lab, mut twin) = (project.open(), project.open());
    assert_eq!(hashes(&mut lab, 80), hashes(&mut twin, 80));
    let (whole, mut random) = (lab.save_to_memory(), fastrand::Rng::with_seed(1));
    for _ in 0..200 {
        let (mut flipped, at) = (whole.clone(), random.usize(..whole.len()));
        flipped[at] ^= 1 << random.u8(..8);
        assert!(lab.load_from_memory(&flipped).is_err() && lab.load_from_memory(&whole[..at]).is_err(), "{at}");
    }
    let scene = lab.dump_caf();
    assert_mentions(&lab.load_from_memory(&scene).unwrap_err().to_string(), &["scene"]);
    let other = Game::open(crate::support::small_game("", "").path()).unwrap().save_to_memory();
    assert_mentions(&lab.load_from_memory(&other).unwrap_err().to_string(), &["saved by `small`"]);
    assert_eq!(hashes(&mut lab, 30), hashes(&mut twin, 30));
}

#[test]
fn a_save_that_was_edited_and_sealed_again_never_panics() {
    use caffeine_scene::caf;
    let project = Project::saga();
    let (mut lab, mut random) = (project.open(), fastrand::Rng::with_seed(2));
    let (saves, mut opened) = ([44, 35].map(|ticks| (hashes(&mut lab, ticks), lab.save_to_memory()).1), 0);
    for round in 0..400 {
        let mut body = caf::open("", &saves[round % 2], caf::Kind::Save).unwrap().to_vec();
        // Digits are changed most, since the JSON then still parses.
        let digits: Vec<_> = (0..body.len().min(6000)).filter(|&at| body[at].is_ascii_digit()).collect();
        for _ in 0..random.usize(1..4) {
            match random.u8(..4) {
                0 => *random.choice(&mut body).unwrap() = random.u8(..),
                _ => body[*random.choice(&digits).unwrap()] = random.digit(10) as u8,
            }
        }
        let mut game = project.builder().workers(0).open().unwrap();
        if game.load_from_memory(&caf::seal(caf::Kind::Save, &[&body])).is_ok() {
            opened += 1;
            _ = (0..12).try_for_each(|_| game.step());
            game.report();
            game.world().validate();
        }
    }
    assert!(opened > 40, "{opened}");
}

/// Runs the command with files limited to one block, which is how a full disk looks to it.
#[cfg(unix)]
fn with_tiny_files(project: &Project, prelude: &str) -> Outcome {
    let inner = project.command("run --ticks 20 --save one");
    let mut shell = std::process::Command::new("sh");
    shell.arg("-c").arg(format!("{prelude} ulimit -c 0; ulimit -f 1; exec \"$0\" \"$@\"")).arg(inner.get_program());
    Outcome::of(shell.args(inner.get_args()).current_dir(inner.get_current_dir().unwrap()))
}

#[test]
#[cfg(unix)]
fn a_full_disk_or_a_kill_in_the_middle_of_a_write_leaves_the_previous_save_whole() {
    // With no guest, since the limit also holds for the memory that wasmtime maps.
    let project = Project::saga();
    project.write("a.json", r#"{ "version": 1, "guests": [], "entities": [{ "name": "Hero" }] }"#);
    Outcome::of(&mut project.command("run --ticks 10 --save one")).succeeded();
    let (folder, files) = (project.data().join("saves"), |folder| fs::read_dir(folder).unwrap().count());
    let before = fs::read(folder.join("slot-one.caf")).unwrap();

    with_tiny_files(&project, "trap '' XFSZ;").failed_with(&["slot-one.caf: cannot save the game"]);
    assert_eq!(files(&folder), 1);
    assert_eq!((with_tiny_files(&project, "").code, files(&folder)), (None, 2));
    assert_eq!(fs::read(folder.join("slot-one.caf")).unwrap(), before);
    assert_eq!(project.resume("one").saved_games().collect::<Vec<_>>(), ["one"]);
}

#[test]
fn a_save_is_on_the_disk_while_the_game_still_runs() {
    let project = Project::saga();
    let running = Running::start(&mut project.command("run"));
    wait_until("it has saved", || project.data().join("saves/slot-66.caf").exists().then_some(()));
    drop(running);
    assert_eq!(project.resume("66").stack(), "a.json b.json");
}

#[test]
fn a_guest_hears_that_its_save_has_failed() {
    let project = Project::new("director", "");
    fs::write(project.data().join("saves"), "a file in the way").unwrap();
    let mut lab = project.open();
    lab.ask("diary; save one");
    assert_mentions(&lab.ask("diary; slots"), &["saved(one,cannot save the game: ", ",false); []"]);
    assert_eq!(errors().len(), 1);
}
