//! The `log` crate, in both directions: libraries' messages into our log, or ours into the program's own logger.

use std::sync::OnceLock;

use super::{Filter, Record, filter, output};
use crate::Level;

/// Whether the `log` crate's one logger is ours, once that has been tried.
static IS_OURS: OnceLock<bool> = OnceLock::new();

/// The engine's log as the program's logger. While this lives, a thread of its own writes to stderr, and a message
/// costs its caller no system call. Dropping it, or a panic on any thread, writes what is waiting.
///
/// Call [`flush`](crate::flush) before `std::process::exit`, which drops nothing.
#[must_use = "messages are written on their callers' threads again once this is dropped"]
pub struct Logger {
    _writer: output::Writer,
}

impl Logger {
    /// Takes the `log` crate's messages from now on. Gives `None` if the program has another logger.
    pub fn install() -> Option<Self> {
        let is_ours = *IS_OURS.get_or_init(|| {
            log::set_logger(&Libraries).is_ok() && {
                flush_on_panic();
                true
            }
        });
        follow(&filter::current());
        is_ours.then(|| Self { _writer: output::Writer::start() })
    }
}

fn flush_on_panic() {
    let before = std::panic::take_hook();
    std::panic::set_hook(Box::new(move |panic| {
        output::flush();
        before(panic);
    }));
}

struct Libraries;

impl log::Log for Libraries {
    fn enabled(&self, metadata: &log::Metadata<'_>) -> bool {
        filter::current().shows_library(ours(metadata.level()), metadata.target())
    }

    fn log(&self, record: &log::Record<'_>) {
        if self.enabled(record.metadata()) {
            super::emit(ours(record.level()), record.target(), *record.args());
        }
    }

    fn flush(&self) {
        output::flush();
    }
}

/// Spares libraries the formatting of what nobody would see.
pub(super) fn follow(filter: &Filter) {
    if IS_OURS.get() == Some(&true) {
        log::set_max_level(theirs(filter.least_of_libraries()).to_level_filter());
    }
}

/// The `log` crate does not tell whether it has a logger, but each one raises its level.
pub(super) fn has_other_logger() -> bool {
    IS_OURS.get() != Some(&true) && log::max_level() != log::LevelFilter::Off
}

pub(super) fn forward(record: &Record<'_>) {
    log::log!(target: record.category, theirs(record.level), "{}", record.message);
}

fn ours(level: log::Level) -> Level {
    match level {
        log::Level::Trace | log::Level::Debug => Level::Trace,
        log::Level::Info => Level::Info,
        log::Level::Warn => Level::Warn,
        log::Level::Error => Level::Error,
    }
}

fn theirs(level: Level) -> log::Level {
    match level {
        Level::Trace => log::Level::Trace,
        Level::Info => log::Level::Info,
        Level::Warn => log::Level::Warn,
        Level::Error | Level::Fatal => log::Level::Error,
    }
}
