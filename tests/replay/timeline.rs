//! Seeking, taking over and looping, through the embedding API.

use super::{BUDGET, assert_same, hashes, irregular_tick, jumped, jumper, key, leap};
use crate::languages::{conformance_game, for_each_language};
use crate::support::{Lab, Project, assert_mentions, logged, wait_until};
use caffeine::input::{InputScript, Key};
use std::fs;
use std::path::Path;

fn files(folder: &Path) -> Vec<(std::path::PathBuf, Vec<u8>)> {
    let mut all = Vec::new();
    for path in fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()) {
        all.extend(if path.is_dir() { files(&path) } else { vec![(path.clone(), fs::read(path).unwrap())] });
    }
    all.sort();
    all
}

#[test]
fn loads_land_and_saves_end_as_they_did_and_the_disk_is_left_alone() {
    let (project, mut random) = (Project::saga(), fastrand::Rng::with_seed(3));
    let mut game = project.builder().timeline(BUDGET).open().unwrap();
    let expected = Vec::from_iter((0..400).map(|_| irregular_tick(&mut game, &mut random)));
    game.seek(0).unwrap();
    let before = files(project.data());
    assert!(before.len() > 2);
    for _ in 0..20 {
        let tick = random.usize(1..400);
        game.seek(tick as u64).unwrap();
        assert_same(&[vec![game.hash()], hashes(&mut game, 400 - tick)].concat(), &expected[tick - 1..], tick);
        assert!(!game.is_replaying());
    }
    game.seek(10).unwrap();
    game.close();
    assert!(files(project.data()) == before);
}

fn the_conformance_game_goes_on_the_same_from_every_tick(language: &str) {
    let game = conformance_game(language);
    let script = InputScript::parse("input", &fs::read(game.path().join("input.txt")).unwrap()).unwrap();
    let builder = Lab::builder(game.path()).data(game.path().join("data")).input_script(script);
    let mut game = builder.timeline(BUDGET).open().unwrap();
    let expected = hashes(&mut game, 29);
    assert!(game.quit_requested());
    // Each loop's start becomes a keyframe, where the game is at rest.
    for tick in (*game.timeline().unwrap().start()..29).rev() {
        game.set_loop(Some(tick..29)).unwrap();
        assert_same(&hashes(&mut game, 29 - tick as usize), &expected[tick as usize..], tick);
        assert_same(&hashes(&mut game, 29 - tick as usize), &expected[tick as usize..], format!("{tick} again"));
    }
    assert!(game.guests().all(|guest| guest.faults == 0));
}
for_each_language!(the_conformance_game_goes_on_the_same_from_every_tick: rust, c, python, js);

#[test]
fn in_the_past_the_player_has_no_say_until_taking_over() {
    let project = jumper("hop");
    let mut lab = jumped(&project, false);
    let present = lab.hash();
    lab.seek(50).unwrap();
    key(&mut lab, Key::D, true);
    assert_eq!((hashes(&mut lab, 150)[149], lab.is_replaying()), (present, false));

    lab.seek(50).unwrap();
    lab.take_over();
    assert_eq!(lab.timeline(), Some(0..=50));
    let other = hashes(&mut lab, 150);
    let hero = lab.world().entities().next().unwrap();
    assert!(leap(&lab, "jumps") == 0.0 && lab.world().get::<caffeine::types::Position2D>(hero).unwrap().x > 100.0);
    lab.seek(20).unwrap();
    assert_same(&hashes(&mut lab, 180)[30..], &other, "the new history");
    assert_eq!(lab.seek(201).unwrap_err().to_string(), "the timeline has ticks 0 to 200, not 201");
}

#[test]
fn scrubbing_forward_after_an_edit_shows_what_the_new_code_does() {
    let project = jumper("hop");
    let mut lab = jumped(&project, false);
    lab.seek(70).unwrap();
    lab.swap("main", &Lab::component("hop3")).unwrap();
    lab.seek(200).unwrap();
    assert_eq!(leap(&lab, "peak"), 210.0);
}

#[test]
fn keyframes_go_on_while_a_paused_scene_has_a_swap_on_trial() {
    let project = jumper("hop");
    let mut lab = jumped(&project, false);
    lab.push_scene("b.json", false, caffeine::Transition::Cut).unwrap();
    lab.idle(2);
    lab.swap("main", &Lab::component("hop3")).unwrap();
    lab.idle(2200);
    assert!(lab.timeline().unwrap().count() < 1920, "{:?}", lab.timeline());
}

#[test]
fn the_stores_count_against_the_budget() {
    let project = Project::new("director", "");
    let mut lab = project.open();
    let empty = lab.snapshot().bytes();
    (0..100).for_each(|key| _ = lab.ask(&format!("set session {key} {0}; set persistent {key} {0}", "x".repeat(100))));
    assert!(lab.snapshot().bytes() > empty + 20_000);
}

#[test]
fn a_loop_plays_the_same_jump_with_each_edit() {
    let project = jumper("hop");
    project.write("gain.txt", "1");
    let mut lab = jumped(&project, true);
    lab.set_loop(Some(90..190)).unwrap();
    let first = hashes(&mut lab, 100);
    assert_eq!(leap(&lab, "peak"), 55.0);
    assert_same(&hashes(&mut lab, 100), &first, "the second round");

    let edited = |lab: &mut Lab, is_in: &dyn Fn(&Lab) -> bool| {
        wait_until("the edit is in", || {
            lab.step().unwrap();
            is_in(lab).then_some(())
        });
        while lab.ticks() != 190 {
            lab.step().unwrap();
        }
    };
    project.write("main.wasm", Lab::component("hop3"));
    edited(&mut lab, &|lab| leap(lab, "resumes") == 1.0);
    assert_eq!((leap(&lab, "peak"), leap(&lab, "jumps")), (210.0, 1.0));
    let second = hashes(&mut lab, 100);
    assert_same(&hashes(&mut lab, 100), &second, "with the new code");

    let scene = fs::read_to_string(project.path("a.json")).unwrap();
    project.write("a.json", scene.replace(r#""lab.Leap": {}"#, r#""lab.Leap": { "bonus": 1 }"#));
    edited(&mut lab, &|lab| leap(lab, "bonus") == 1.0);
    assert_eq!((lab.ticks(), leap(&lab, "peak")), (190, 231.0));

    project.write("a.json", "{ oops").write("gain.txt", "3");
    edited(&mut lab, &|lab| leap(lab, "gain") == 3.0 && !lab.troubles().is_empty());
    hashes(&mut lab, 150);
    assert_eq!((leap(&lab, "bonus"), leap(&lab, "gain")), (1.0, 3.0), "the last good scene, and the news of the file");
    edited(&mut lab, &|_| true);

    lab.set_loop(None).unwrap();
    hashes(&mut lab, 20);
    assert_eq!((lab.ticks(), lab.is_replaying(), leap(&lab, "peak")), (210, false, 231.0));
}

#[test]
fn it_keeps_thirty_seconds_within_its_budget() {
    let project = Project::new("v1", "");
    let mut roomy = project.builder().timeline(BUDGET).open().unwrap();
    let one = roomy.snapshot().bytes();
    let mut tight = project.builder().timeline(8 * one).open().unwrap();
    for (game, budget, longest) in [(&mut roomy, 36 * one, 1920), (&mut tight, 8 * one, 2500)] {
        for _ in 0..3000 {
            game.step().unwrap();
            assert!(game.timeline_bytes() <= budget, "{} of {budget}", game.timeline_bytes());
        }
        let (first, last) = game.timeline().unwrap().into_inner();
        assert!(last == 3000 && (1800..longest).contains(&(last - first)), "{first}");
        let present = game.hash();
        game.seek(first).and_then(|()| game.seek(last)).unwrap();
        assert_eq!(game.hash(), present);
    }

    let mut cramped = project.builder().timeline(one).open().unwrap();
    logged();
    hashes(&mut cramped, 100);
    assert_eq!((cramped.timeline(), cramped.timeline_bytes()), (None, 0));
    assert_mentions(&logged()[0].1, &["there is no timeline", "must fit in 1 MiB"]);
}
