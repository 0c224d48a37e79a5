//! A call that fails does nothing, says why, and the game goes on.

use crate::support::{Lab, assert_mentions, logged};
use caffeine::types::{OnDeath, OnHealthChanged, Position2D};
use caffeine::{Error, GuestStatus};
use std::sync::Arc;
use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

/// Three batches of bodies, and a count of the deaths that reach the end of a tick.
fn populated(workers: usize) -> (Lab, Arc<AtomicU32>) {
    let mut lab = Lab::with("faulty", |builder| builder.workers(workers));
    lab.world_mut().spawn_batch((0..9000).map(|x| Position2D { x: x as f32, y: 0.0 }));
    let deaths = Arc::new(AtomicU32::new(0));
    let counter = deaths.clone();
    lab.world_mut().subscribe::<OnDeath>(move |_, _| _ = counter.fetch_add(1, Relaxed));
    for _ in 0..2 {
        lab.world_mut().publish(OnDeath::default()).unwrap();
    }
    (lab, deaths)
}

/// The world, the deaths and whether the game quits, after one tick.
fn outcome(lab: &mut Lab, deaths: &AtomicU32, cue: &str) -> (u64, u32, bool) {
    lab.attempt(cue);
    (lab.world().hash(), deaths.load(Relaxed), lab.quit_requested())
}

fn after(cue: &str, workers: usize) -> ((u64, u32, bool), String) {
    let (mut lab, deaths) = populated(workers);
    (outcome(&mut lab, &deaths, cue), lab.last_error())
}

#[test]
fn each_kind_of_fault_undoes_the_whole_call() {
    let (untouched, _) = after("", 1);
    let (meddled, no_error) = after("succeed", 1);
    assert!(meddled.0 != untouched.0 && (meddled.1, meddled.2) == (1, true) && no_error.is_empty());
    for (cue, message) in [
        ("panic", &["panicked at faulty/src/lib.rs:", "the reactor is 40 degrees too hot"][..]),
        ("loop", &["ran for more than 2s", "watchdog_seconds"]),
        ("recursion", &["ran out of stack", "in lab_faulty::descend"]),
        ("memory", &["more than its 32 MB", "memory_mb"]),
        ("action", &["faulty/src/lib.rs:", "`Jupm`", "did you mean `Jump`?"]),
        ("escape", &["faulty/src/lib.rs:", "../secret.png"]),
        ("busy", &["faulty/src/lib.rs:", "`Position2D` of entity", "is being written by a walk"]),
        ("twice", &["two walks write `Position2D`"]),
        // On a slow machine the watchdog ends these first. The sandbox's own tests have the quotas' exact figures.
        ("spawns", &[]),
        ("events", &[]),
    ] {
        let (outcome, error) = after(cue, 1);
        assert_eq!(outcome, untouched, "{cue}");
        assert_mentions(&error, &["system `meddle` failed"]);
        assert_mentions(&error, message);
    }
}

#[test]
fn a_fault_in_one_batch_undoes_them_all() {
    for workers in [0, 1, 4] {
        let (outcome, error) = after("parallel panic", workers);
        assert_eq!(outcome, after("", 0).0);
        assert_mentions(&error, &["system `spread` failed", "the batch from Some(4096.0) failed"]);
    }
}

#[test]
fn a_trapped_guest_restarts_from_its_checkpoint() {
    let (mut lab, _) = populated(0);
    lab.idle(70);
    assert_eq!(lab.attempt("panic"), "61 ticks, 1 restarts");
    assert_eq!(lab.attempt("parallel panic"), "62 ticks, 1 restarts");
    assert_eq!((lab.guest().status, lab.guest().faults), (GuestStatus::Running, 2));
}

#[test]
fn a_guest_that_keeps_faulting_ends_the_game_and_a_rare_fault_does_not() {
    let mut lab = Lab::open("faulty");
    for _ in 0..4 {
        lab.idle(601);
        lab.attempt("panic");
    }
    lab.attempt("panic");
    lab.cue("panic");
    let Err(Error::Guest { guest, cause, .. }) = lab.step() else { panic!("the third fault in a row ends the game") };
    assert!(guest == "faulty" && cause.contains("too hot"), "{guest}: {cause}");
    assert_eq!(lab.guest().status, GuestStatus::Failed);
}

#[test]
fn a_call_that_is_undone_loads_no_asset() {
    let tries_to_load = |cue| {
        let mut lab = Lab::open("faulty");
        lab.attempt(cue);
        lab.idle(1);
        logged().iter().any(|(_, line)| line.contains("gone.png"))
    };
    assert_eq!([tries_to_load("panic"), tries_to_load("succeed")], [false, true]);
}

#[test]
fn an_event_that_makes_a_system_fault_is_not_given_to_it_again() {
    let mut lab = Lab::open("faulty");
    lab.world_mut().publish(OnHealthChanged { new_health: -1.0, ..Default::default() }).unwrap();
    lab.attempt("");
    // The guest has added the function twice.
    assert_mentions(&lab.last_error(), &["system `choke2` failed"]);
    lab.idle(5);
    assert_eq!((lab.guest().faults, lab.world().events().pending_count()), (2, 0));
}
