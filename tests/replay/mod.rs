//! Recordings, snapshots, the timeline and `check --determinism`.

mod check;
mod command;
mod examples;
mod scrubber;
mod snapshots;
mod timeline;

use crate::support::{Lab, Project};
use caffeine::Game;
use caffeine::input::{InputEvent, Key};
use std::time::Duration;

const BUDGET: usize = 512 << 20;

/// The hash after each of so many ticks.
fn hashes(game: &mut Game, ticks: usize) -> Vec<u64> {
    Vec::from_iter((0..ticks).map(|_| game.step().map(|()| game.hash()).unwrap()))
}

/// A tick as a window runs it, after a frame of any length, so that loads land when they like.
fn irregular_tick(game: &mut Game, random: &mut fastrand::Rng) -> u64 {
    if random.u8(..8) == 0 {
        std::thread::sleep(Duration::from_micros(random.u64(..4000)));
    }
    game.step_without_waiting().unwrap();
    game.hash()
}

#[track_caller]
fn assert_same(found: &[u64], expected: &[u64], what: impl std::fmt::Display) {
    let differs = found.iter().zip(expected).position(|(found, expected)| found != expected);
    assert_eq!((differs, found.len()), (None, expected.len()), "{what}");
}

fn key(game: &mut Game, key: Key, pressed: bool) {
    game.push_input(InputEvent::Key { key, pressed });
}

/// A hero who jumps as high as the code of `guest` says.
fn jumper(guest: &str) -> Project {
    let project = Project::new(guest, "");
    let hero = r#"{ "name": "Hero", "components": { "Position2D": {}, "Velocity2D": {}, "PlayerInput": {},
        "lab.Leap": {}, "Sprite": { "scale": [8, 8] } } }"#;
    project.scene("a.json", hero);
    project
}

/// A field of the hero's `Leap`.
fn leap(game: &Game, field: &str) -> f64 {
    let leap = game.world().entities().find_map(|entity| game.world().get_json(entity, "lab.Leap"));
    leap.unwrap()[field].as_f64().unwrap()
}

/// That game after 200 ticks, with a jump on tick 100.
fn jumped(project: &Project, watch: bool) -> Lab {
    let mut lab = Lab(project.builder().watch(watch).timeline(BUDGET).open().unwrap());
    for tick in 0..200 {
        if tick == 100 || tick == 102 {
            key(&mut lab, Key::SPACE, tick == 100);
        }
        lab.step().unwrap();
    }
    lab
}
