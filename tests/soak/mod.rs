//! Long random play of the example games: no fault, no warning, and flat memory.
//!
//! `CAFFEINE_SOAK_SEED` picks another run, and `CAFFEINE_SOAK_MINUTES` another length. `--nocapture` shows the figures.

mod games;
mod hands;
mod session;

use crate::support::{Footprint, is_alone};
use games::{Example, PLATFORMER, SURVIVORS};
use session::{Counts, Deed, Session};

/// Memory is read after each.
const ROUNDS: usize = 12;

const EVERYTHING: &[Deed] = &[
    (Session::change_scene, 300),
    (Session::swap, 200),
    (Session::save, 900),
    (Session::load, 1200),
    (Session::toggle_mod, 900),
    (Session::rewind, 1800),
    (Session::move_hero, 200),
    (Session::move_hero_to_the_cup, 1500),
    (Session::draw, 200),
];

fn setting(name: &str, default: u64) -> u64 {
    std::env::var(name).map_or(default, |text| text.parse().expect(name))
}

/// `round` plays so many ticks, and leaves the game in a state like that after any other.
fn soak(example: &'static Example, scene: &str, minutes: u64, round: impl Fn(&mut Session, u64)) -> Counts {
    let data = tempfile::tempdir().unwrap();
    let mut session = Session::open(example, scene, setting("CAFFEINE_SOAK_SEED", 1), data.path());
    let ticks = setting("CAFFEINE_SOAK_MINUTES", minutes) * 3600 / ROUNDS as u64;
    let readings: [Footprint; ROUNDS] = std::array::from_fn(|_| {
        round(&mut session, ticks);
        session.measure()
    });
    let counts = session.close();
    println!("{counts:?}");

    // The first third fills the caches. A leak raises even the lowest reading, and a passing peak does not.
    let (middle, last) = readings[ROUNDS / 3..].split_at(ROUNDS / 3);
    let growth = |of: fn(&Footprint) -> u64| {
        last.iter().map(of).min().unwrap().saturating_sub(middle.iter().map(of).min().unwrap())
    };
    // The level's clock puts a new text into the cache of layouts each second, and that takes hours to fill.
    assert!(growth(|it| it.heap) < 1024, "the heap grows");
    assert!(growth(|it| it.resident) < 32 << 10, "resident memory grows");
    // A worker has an instance, with its 4 GiB, only if it happened to take a batch of a parallel system.
    assert!(growth(|it| it.addresses) < 5 << 20, "the address space grows");
    assert_eq!(growth(|it| it.open_files as u64), 0, "files stay open");
    counts
}

fn roam(example: &'static Example, minutes: u64) -> Counts {
    let counts = soak(example, example.places[0], minutes, |session, ticks| {
        session.play(ticks, EVERYTHING, true);
        session.go_home();
    });
    assert_happened(&counts, &["forced pushes", "forced pops", "forced switches", "own pushes", "own pops"]);
    assert_happened(
        &counts,
        &["swaps of running code", "saves", "loads", "rewinds", "mods turned on", "audible ticks"],
    );
    counts
}

#[track_caller]
fn assert_happened(counts: &Counts, things: &[&str]) {
    for thing in things {
        assert!(counts.get(*thing).is_some_and(|&count| count > 0), "no {thing} in {counts:#?}");
    }
}

#[test]
fn an_hour_of_input_scene_changes_swaps_saves_and_mods() {
    if is_alone(|| PLATFORMER.build()) {
        let counts = roam(&PLATFORMER, 60);
        assert_happened(&counts, &["migrations of the hero", "own switches", "ticks in roastery", "ticks in ending"]);
    }
}

#[test]
fn the_same_with_mods_in_four_languages() {
    if is_alone(|| SURVIVORS.build()) {
        assert_happened(&roam(&SURVIVORS, 6), &["ticks in night"]);
    }
}

/// What a scene gathers goes with it, so the others would not show that.
#[test]
fn a_long_stay_in_one_scene() {
    if is_alone(|| PLATFORMER.build()) {
        let counts = soak(&PLATFORMER, "meadow", 20, |session, ticks| {
            session.play(ticks, &[(Session::draw, 200)], false);
        });
        assert_eq!(counts["ticks in meadow"], counts["ticks"]);
    }
}
