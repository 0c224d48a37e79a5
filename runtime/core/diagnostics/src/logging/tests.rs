use std::sync::Mutex;

use super::*;
use crate::{error, fatal, info, trace, warn};

/// What `body` logs. The log is global, so the tests take turns.
fn capture(body: impl FnOnce()) -> Vec<String> {
    static TURN: Mutex<()> = Mutex::new(());
    let _turn = TURN.lock().unwrap_or_else(PoisonError::into_inner);
    let lines = Arc::new(Mutex::new(Vec::new()));
    let seen = lines.clone();
    set_filter(Filter::default());
    set_sink(Some(Arc::new(move |record| {
        if record.category == "echo" {
            info!("sink", "heard");
        }
        seen.lock().unwrap().push(record.to_string());
    })));
    body();
    assert!(set_sink(None).is_some());
    std::mem::take(&mut lines.lock().unwrap())
}

#[test]
fn hidden_levels_evaluate_nothing() {
    let mut evaluated = 0;
    let mut next = || {
        evaluated += 1;
        evaluated
    };
    let lines = capture(|| {
        trace!("a", "{}", next());
        info!("a", "{}", next());
        set_level(Level::Error);
        warn!("a", "{}", next());
        error!("a", "{}", next());
    });
    assert_eq!(lines, ["info  [a] 1", "error [a] 2"]);
}

#[test]
fn a_muted_category_shows_only_fatal_messages() {
    let lines = capture(|| {
        set_category_enabled("noisy", false);
        error!("noisy", "1");
        fatal!("noisy", "2");
        warn!("other", "3");
        set_category_enabled("noisy", true);
        info!("noisy", "4");
    });
    assert_eq!(lines, ["fatal [noisy] 2", "warn  [other] 3", "info  [noisy] 4"]);
}

#[test]
fn text_cannot_steer_the_terminal_or_forge_a_record() {
    let lines = capture(|| info!("m\x07\nx", "\x1b[2Jhi\nerror [engine] no\n"));
    assert_eq!(lines, ["info  [m\\u{7} x] \\u{1b}[2Jhi\n      error [engine] no"]);
}

#[test]
fn a_sink_may_log() {
    let lines = capture(|| info!("echo", "hello"));
    assert_eq!(lines, ["info  [sink] heard", "info  [echo] hello"]);
}

#[test]
fn the_longest_name_that_fits_a_category_sets_its_level() {
    let lines = capture(|| {
        set_filter("warn, lander=trace, lander/hud=off".parse().unwrap());
        for category in ["lander", "lander/main", "lander/hud", "landers", "assets"] {
            trace!(category, "t");
        }
        warn!("assets", "w");
        error!("lander/hud", "e");
    });
    assert_eq!(lines, ["trace [lander] t", "trace [lander/main] t", "warn  [assets] w"]);
}

#[test]
fn libraries_are_heard_from_warnings_up_unless_they_are_named() {
    let lines = capture(|| {
        let _logger = Logger::install().unwrap();
        set_filter("trace,naga=trace".parse().unwrap());
        log::info!(target: "wasmtime::vm", "1");
        log::warn!(target: "wasmtime::vm", "2");
        log::debug!(target: "naga::front", "3");
        log::error!(target: "symphonia_core::probe", "4");
        set_filter("symphonia=warn".parse().unwrap());
        log::error!(target: "symphonia_core::probe", "5");
    });
    assert_eq!(lines, ["warn  [wasmtime::vm] 2", "trace [naga::front] 3", "error [symphonia_core::probe] 5"]);
}

#[test]
fn a_bad_filter_says_what_is_wrong_and_no_text_panics() {
    let refusal = |text: &str| text.parse::<Filter>().unwrap_err().to_string();
    assert_eq!(refusal("warn,lander=trce"), "unknown log level `trce`; did you mean `trace`?");
    assert_eq!(refusal("=info"), "`=info` names no category; write `CATEGORY=LEVEL`");
    let (pieces, mut random) = (["=", ",", " ", "off", "warn", "é", "/", "::"], fastrand::Rng::with_seed(1));
    for _ in 0..2000 {
        let text: String = (0..random.usize(..6)).map(|_| pieces[random.usize(..pieces.len())]).collect();
        assert!(text.parse::<Filter>().map_or(true, |filter| filter.shows(Level::Fatal, "é/é")));
    }
}
