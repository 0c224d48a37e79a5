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

/// Runs `body` in a new process, as the test `name`, and returns its stderr.
fn alone(name: &str, body: fn()) -> String {
    const IS_CHILD: &str = "CAFFEINE_LOG_TEST";
    if std::env::var_os(IS_CHILD).is_some() {
        body();
        std::process::exit(0);
    }
    let mut child = std::process::Command::new(std::env::current_exe().unwrap());
    String::from_utf8(child.arg(name).env(IS_CHILD, "1").output().unwrap().stderr).unwrap()
}

#[test]
fn a_flood_from_many_threads_is_whole_and_in_order_after_a_panic() {
    let log = alone("a_flood_from_many_threads", || {
        std::mem::forget(Logger::install());
        std::thread::scope(|scope| {
            for name in ["a", "b", "c"] {
                scope.spawn(move || (0..20_000).for_each(|number| info!(name, "{number}")));
            }
        });
        _ = std::thread::spawn(|| panic!("on purpose")).join();
    });
    for start in ["info  [a] ", "info  [b] ", "info  [c] "] {
        assert!(log.lines().filter_map(|line| line.strip_prefix(start)?.parse::<u32>().ok()).eq(0..20_000));
    }
}

#[test]
fn a_program_with_a_logger_of_its_own_gets_the_lines() {
    struct Own;
    impl log::Log for Own {
        fn enabled(&self, _: &log::Metadata<'_>) -> bool {
            true
        }
        fn log(&self, line: &log::Record<'_>) {
            let text = format!("{} {} {}\n", line.level(), line.target(), line.args());
            std::io::Write::write_all(&mut std::io::stderr(), text.as_bytes()).unwrap();
        }
        fn flush(&self) {}
    }
    let log = alone("a_program_with_a_logger", || {
        info!("engine", "early");
        log::set_logger(&Own).unwrap();
        log::set_max_level(log::LevelFilter::Warn);
        assert!(Logger::install().is_none());
        info!("engine", "hidden");
        fatal!("lander/main", "late");
    });
    assert_eq!(log, "info  [engine] early\nERROR lander/main late\n");
}
