use std::io::{self, Write};
use std::sync::{Arc, Mutex, MutexGuard};
use std::time::Duration;

use serde_json::Value;

use super::*;
use crate::lock;

/// The profiler is global, so the tests take turns.
fn turn() -> MutexGuard<'static, ()> {
    static TURN: Mutex<()> = Mutex::new(());
    let turn = lock(&TURN);
    reset();
    turn
}

fn took(kind: Kind, name: &str, ms: u64) {
    let began = Instant::now();
    record(kind, name, began, began + Duration::from_millis(ms));
}

#[derive(Clone, Default)]
struct Shared(Arc<Mutex<Vec<u8>>>);

impl Write for Shared {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        lock(&self.0).write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

#[test]
fn figures_are_summed_over_threads_that_may_have_ended() {
    let _turn = turn();
    drop(scope("unseen"));
    let _on = Profiling::start();
    took(Kind::Job, "a", 1);
    std::thread::spawn(|| [2, 6].map(|ms| took(Kind::Job, "a", ms))).join().unwrap();
    took(Kind::Load, "a", 4);
    let figures = |it: &ScopeStats| (it.kind, it.count, [it.total_ms, it.mean_ms, it.min_ms, it.max_ms]);
    let figures: Vec<_> = report().iter().map(figures).collect();
    assert_eq!(figures, [(Kind::Job, 3, [9.0, 3.0, 1.0, 6.0]), (Kind::Load, 1, [4.0; 4])]);

    let open = scope("open");
    reset();
    assert_eq!(report(), []);
    drop(open);
    assert_eq!(report()[0].name, "open");
}

#[test]
fn a_known_name_allocates_nothing_and_names_are_bounded() {
    let (_turn, _on) = (turn(), Profiling::start());
    drop(scope("known"));
    assert_eq!(allocation_counter::measure(|| drop(scope("known"))).count_total, 0);
    (0..table::MAX_NAMES + 10).for_each(|number| took(Kind::Guest, &number.to_string(), 1));
    assert_eq!((&*report()[0].name, report()[0].count), (table::OTHERS, 10));
}

#[test]
fn a_trace_has_every_scope_on_the_track_of_its_thread() {
    let (_turn, file) = (turn(), Shared::default());
    let trace = Trace::start(file.clone()).unwrap();
    assert!(Trace::start(io::sink()).is_err());
    let outer = scope_of(Kind::Tick, "a \"quoted\"\nname");
    let worker = std::thread::Builder::new().name("helper".into());
    worker.spawn(|| (0..3000).for_each(|_| drop(scope("inner")))).unwrap().join().unwrap();
    drop(outer);
    trace.finish().unwrap();
    assert!(!is_on());

    let trace: Value = serde_json::from_slice(&lock(&file.0)).unwrap();
    let events = || trace["traceEvents"].as_array().unwrap().iter();
    let track = &events().find(|event| event["args"]["name"] == "helper").unwrap()["tid"];
    assert_eq!(events().filter(|event| event["name"] == "inner" && event["tid"] == *track).count(), 3000);
    assert_eq!(events().find(|event| event["cat"] == "tick").unwrap()["name"], "a \"quoted\"\nname");
}

#[test]
fn a_full_disk_is_reported_at_the_end() {
    let _turn = turn();
    let trace = Trace::start(io::Cursor::new([0; 100])).unwrap();
    (0..3000).for_each(|_| drop(scope("inner")));
    assert_eq!(trace.finish().unwrap_err().kind(), io::ErrorKind::WriteZero);
}
