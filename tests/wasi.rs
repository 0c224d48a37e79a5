//! WASI works for a language's runtime, and reaches nothing.

use crate::support::{Lab, assert_mentions, logged};
use caffeine::log::Level;

#[test]
fn there_are_no_files_sockets_or_environment() {
    let denied = r#"Some("access-denied")"#;
    assert_eq!(Lab::open("wasi").ask("closed"), format!("[{denied}, {denied}, {denied}]"));
}

#[test]
fn clocks_tell_simulation_time_and_a_year_of_sleep_ends_at_once() {
    let mut lab = Lab::open("wasi");
    (0..90).for_each(|_| drop(lab.ask("random")));
    assert_eq!(lab.ask("clocks"), "1500000000 1");
}

#[test]
fn randomness_is_seeded() {
    let bytes = |seed| Lab::with("wasi", |builder| builder.seed(seed)).ask("random");
    assert_eq!(bytes(1), bytes(1));
    assert_ne!(bytes(1), bytes(2));
}

#[test]
fn exiting_and_hoarding_handles_are_faults() {
    for (cue, cause) in [("exit", "it called `exit`"), ("handles", "more than 4096 WASI handles")] {
        let mut lab = Lab::open("wasi");
        lab.attempt(cue);
        assert_mentions(&lab.last_error(), &[cause]);
    }
}

#[test]
fn output_goes_to_the_log_by_lines_and_stop_is_called() {
    Lab::open("wasi").ask("print");
    Lab::open("probe").0.close();
    let expected = [
        (Level::Info, "lab/wasi: hello, log"),
        (Level::Warn, "lab/wasi: a warning"),
        (Level::Info, r"lab/wasi: \u{1b}[2Jsecond"),
        (Level::Info, "lab/probe: stopping on tick 0"),
    ];
    assert_eq!(logged(), expected.map(|(level, line)| (level, line.to_owned())));
}
