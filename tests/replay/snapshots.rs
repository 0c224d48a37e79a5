//! `Game::snapshot` and `Game::restore`.

use super::{assert_same, hashes, jumper, key, leap};
use crate::support::{Lab, Project, assert_mentions, logged};
use caffeine::input::Key;

const TICKS: usize = 150;

#[test]
fn a_game_goes_on_the_same_from_a_snapshot_of_any_tick() {
    let project = Project::saga();
    let expected = hashes(&mut project.builder().seed(2).open().unwrap(), TICKS);
    let mut game = project.builder().seed(2).open().unwrap();
    let (mut snapshots, mut found) = (Vec::new(), Vec::new());
    for _ in 0..TICKS {
        snapshots.push((game.snapshot(), game.hash()));
        found.extend(hashes(&mut game, 1));
    }
    assert_same(&found, &expected, "taking snapshots changes nothing");

    fastrand::Rng::with_seed(1).shuffle(&mut snapshots);
    for (snapshot, hash) in &snapshots {
        let tick = snapshot.tick() as usize;
        game.restore(snapshot).unwrap();
        assert_eq!((game.ticks(), game.hash()), (snapshot.tick(), *hash));
        let rest = &expected[tick..TICKS.min(tick + 45)];
        assert_same(&hashes(&mut game, rest.len()), rest, format!("from tick {tick}"));
        game.world().validate();
    }
}

#[test]
fn one_in_reused_memory_is_as_good_as_a_new_one() {
    let project = Project::saga();
    let expected = hashes(&mut project.open(), TICKS);
    let (mut game, mut spare) = (project.open(), None);
    for hash in expected {
        let snapshot = game.snapshot_reusing(spare.take());
        game.restore(&snapshot).unwrap();
        assert_eq!(hashes(&mut game, 1), [hash], "tick {}", snapshot.tick());
        spare = Some(snapshot);
    }
}

#[test]
fn it_holds_keys_and_private_state_and_guests_notice_nothing() {
    let project = jumper("hop");
    let mut lab = project.open();
    key(&mut lab, Key::D, true);
    key(&mut lab, Key::SPACE, true);
    lab.idle(5);
    let (snapshot, expected) = (lab.snapshot(), hashes(&mut lab, 60));
    key(&mut lab, Key::D, false);
    lab.idle(3);
    logged();
    lab.restore(&snapshot).unwrap();
    assert_same(&hashes(&mut lab, 60), &expected, "with D held");
    assert_eq!((leap(&lab, "jumps"), leap(&lab, "resumes"), logged()), (1.0, 0.0, vec![]));
}

#[test]
fn newer_code_takes_the_old_values_as_in_a_swap() {
    let project = jumper("hop");
    let mut lab = project.open();
    key(&mut lab, Key::SPACE, true);
    lab.idle(5);
    let snapshot = lab.snapshot();
    lab.swap("main", &Lab::component("hop2")).unwrap();
    lab.idle(50);
    lab.restore(&snapshot).unwrap();
    lab.idle(1);
    assert_eq!(["jumps", "resumes", "gloss"].map(|field| leap(&lab, field)), [1.0, 1.0, 7.0]);
}

#[test]
fn one_that_does_not_fit_is_refused_and_the_game_runs_on() {
    let project = jumper("hop");
    let (mut lab, mut twin) = (project.open(), project.open());
    let refusal = lab.restore(&twin.snapshot()).unwrap_err();
    assert_eq!(refusal.to_string(), "that is a snapshot of another game");

    let snapshot = lab.snapshot();
    for game in [&mut lab, &mut twin] {
        key(game, Key::SPACE, true);
        game.idle(3);
        game.swap("main", &Lab::component("hop2")).unwrap();
        game.idle(3);
    }
    assert_mentions(&lab.restore(&snapshot).unwrap_err().to_string(), &["only after a jump"]);
    assert_eq!((lab.ticks(), hashes(&mut lab, 30)), (6, hashes(&mut twin, 30)));
}
