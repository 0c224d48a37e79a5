//! `--record` and `--replay`.

use super::jumper;
use crate::support::{Lab, Outcome, Project, Running, assert_mentions, logged, read_json, wait_until};
use std::fs;

fn run(project: &Project, arguments: &str) -> Outcome {
    Outcome::of(&mut project.command(&format!("run {arguments}")))
}

fn report(project: &Project, file: &str) -> [serde_json::Value; 2] {
    let report = read_json(&project.path(file));
    [report["ticks"].clone(), report["world_hash"].clone()]
}

#[test]
fn a_replay_has_the_saves_that_the_run_had_and_leaves_the_players_alone() {
    let project = Project::saga();
    run(&project, "--seed 3 --ticks 50 --save mine").succeeded();
    run(&project, "--load mine --ticks 95 --record run.rec --report one.json").succeeded();
    fs::remove_dir_all(project.data().join("saves")).unwrap();
    let log = run(&project, "--replay run.rec --workers 2 --report two.json").succeeded();
    assert_mentions(&log, &["95 ticks were replayed, and went as they were recorded"]);
    assert_eq!(report(&project, "two.json"), report(&project, "one.json"));
    assert!(!project.data().join("saves").exists() && !log.contains("since it was recorded"), "{log}");
    assert_eq!(run(&project, "--replay run.rec --save mine").code, Some(2));
}

#[test]
fn a_divergence_names_its_tick_and_the_files_that_differ() {
    let project = jumper("hop");
    project.write("in.txt", "70 tap Space").write("notes.txt", "");
    run(&project, "--input in.txt --ticks 3600 --record run.rec").succeeded();
    assert!(fs::metadata(project.path("run.rec")).unwrap().len() < 14_000, "a minute of play");

    project.write("notes.txt", "The game never reads this.").write("main.wasm", Lab::component("hop3"));
    run(&project, "--replay run.rec").failed_with(&[
        "run.rec: the replay differs from the recording after tick 90, and was the same after tick 60",
        "`lab` has changed in main.wasm\n",
    ]);
    let mut dev = project.command("dev --headless --replay run.rec --dump end.json");
    assert_mentions(&Outcome::of(&mut dev).succeeded(), &["by tick 90 the game has gone another way"]);
    assert_eq!(crate::support::component(&read_json(&project.path("end.json")), "Hero", "lab.Leap")["peak"], 210.0);

    project.write("main.wasm", Lab::component("hop"));
    project.write("a.json", fs::read_to_string(project.path("a.json")).unwrap() + "\n");
    assert_mentions(&run(&project, "--replay run.rec").succeeded(), &["`lab` has changed in a.json", "3600 ticks"]);
}

#[test]
fn mods_that_have_come_are_left_out_and_those_that_have_gone_are_named() {
    let project = jumper("hop");
    let add = |name: &str| {
        project.write(
            &format!("mods/{name}/caffeine.toml"),
            format!("[package]\nname = '{name}'\n[permissions]\nwrite = ['*']\nuse = ['entities']"),
        );
        let patch = r#"{ "version": 1, "add": [{ "name": "Extra" }] }"#;
        project.write(&format!("mods/{name}/patch/lab/a.json"), patch.replace("Extra", name));
    };
    add("first");
    run(&project, "--ticks 40 --record run.rec").succeeded();
    add("second");
    assert!(!run(&project, "--replay run.rec").succeeded().contains("second"));
    fs::remove_dir_all(project.path("mods/first")).unwrap();
    run(&project, "--replay run.rec").failed_with(&["after tick 1.", "the mod `first` has gone"]);

    let mut lab = Lab(project.builder().record(project.path("late.rec")).open().unwrap());
    lab.idle(5);
    add("third");
    lab.refresh_mods();
    lab.idle(40);
    assert!(logged().iter().any(|(_, line)| line.ends_with("ends on tick 5, since other mods are installed now")));
    let mut again = project.builder().replay(project.path("late.rec")).open().unwrap();
    while again.is_replaying() {
        again.step().unwrap();
    }
    assert_eq!((again.ticks(), again.agreed_with_recording()), (6, Some(1)));
}

#[test]
fn a_recording_outlasts_a_kill() {
    let project = jumper("hop");
    project.write("in.txt", "10 tap Space\n20 press D");
    let game = Running::start(&mut project.command("run --input in.txt --record run.rec"));
    wait_until("it has run a while", || fs::metadata(project.path("run.rec")).ok().filter(|file| file.len() > 4000));
    drop(game);
    assert_mentions(&run(&project, "--replay run.rec --report end.json").succeeded(), &["went as they were recorded"]);
    assert!(report(&project, "end.json")[0].as_u64().unwrap() > 1000);
}

#[test]
fn the_failure_that_ended_a_run_ends_its_replay() {
    let project = jumper("hop");
    project.write("in.txt", "50 press Delete");
    let failure = ["guest `main` cannot go on", "told to fail"];
    run(&project, "--input in.txt --record run.rec --report one.json").failed_with(&failure);
    run(&project, "--replay run.rec --report two.json").failed_with(&failure);
    assert_eq!(report(&project, "two.json"), report(&project, "one.json"));
}

#[test]
fn a_recording_under_dev_carries_the_code_and_ends_with_an_edit_of_a_scene() {
    let project = jumper("hop");
    project.write("in.txt", "0 tap Space");
    let mut dev = project.command("dev --headless --input in.txt --record run.rec --log info,engine=trace --data");
    let mut dev = Running::start(dev.arg(project.data()));
    dev.expect("playing from tick");
    project.write("main.wasm", Lab::component("hop3"));
    let swapped_on = dev.expect("swapped on tick ");
    let scene = fs::read_to_string(project.path("a.json")).unwrap();
    project.scene("a.json", "");
    let ends = dev.expect("run.rec ends on tick ");
    drop(dev);

    project.write("a.json", scene);
    let (ticks, cause) = ends.split_once(',').unwrap();
    assert_eq!(cause, " since a.json has changed");
    let log = run(&project, "--replay run.rec").succeeded();
    assert_mentions(&log, &[&format!("swapped on tick {swapped_on}"), &format!("{ticks} ticks were replayed")]);
    assert!(!log.contains("since it was recorded"), "{log}");
}

#[test]
fn files_that_are_no_recording_of_this_game_are_refused() {
    let project = jumper("hop");
    run(&project, "--replay none.rec").failed_with(&["none.rec: cannot read it"]);
    run(&project, "--replay a.json").failed_with(&["a.json: it is no recording"]);
    run(&project, "--record nowhere/run.rec").failed_with(&["nowhere/run.rec: cannot write it"]);
    run(&project, "--ticks 90 --record run.rec").succeeded();
    run(&project, "--scene none.json --record run.rec").failed_with(&["none.json"]);
    let whole = fs::read(project.path("run.rec")).unwrap();
    let log = run(project.write("cut.rec", &whole[..whole.len() - 50]), "--replay cut.rec").succeeded();
    assert_mentions(&log, &["ticks were replayed: 60 went as they were recorded, and the rest have no hash"]);
    let mut bytes = fs::read(project.path("run.rec")).unwrap();
    bytes[20] ^= 1;
    run(project.write("bad.rec", bytes), "--replay bad.rec").failed_with(&["bad.rec: it is damaged near byte"]);
    project.write("caffeine.toml", "[package]\nname = 'other'\n[game]\nstart = 'b.json'");
    run(&project, "--replay run.rec").failed_with(&["a recording of `lab`, and this game is `other`"]);
}
