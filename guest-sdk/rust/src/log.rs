//! The engine's log. Use [`trace!`](crate::trace), [`info!`](crate::info), [`warn!`](crate::warn) and
//! [`error!`](crate::error), which format as `println!` does.

use crate::bindings::log;

/// How much a message matters.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Level {
    /// Shown only with `--log trace`.
    Trace,
    /// Ordinary.
    Info,
    /// Something looks wrong.
    Warn,
    /// Something is wrong.
    Error,
}

/// Logs a message under the guest's name.
pub fn write(level: Level, message: std::fmt::Arguments<'_>) {
    let levels = [log::Level::Trace, log::Level::Info, log::Level::Warn, log::Level::Error];
    log::write(levels[level as usize], &message.to_string());
}

/// Notes where the code is, to be shown if this call then fails. The last one counts, and an empty one clears it.
pub fn mark(place: &str) {
    log::mark(place);
}

/// Logs a detail.
#[macro_export]
macro_rules! trace {
    ($($format:tt)+) => { $crate::log::write($crate::log::Level::Trace, format_args!($($format)+)) };
}

/// Logs a message.
#[macro_export]
macro_rules! info {
    ($($format:tt)+) => { $crate::log::write($crate::log::Level::Info, format_args!($($format)+)) };
}

/// Logs a warning.
#[macro_export]
macro_rules! warn {
    ($($format:tt)+) => { $crate::log::write($crate::log::Level::Warn, format_args!($($format)+)) };
}

/// Logs an error.
#[macro_export]
macro_rules! error {
    ($($format:tt)+) => { $crate::log::write($crate::log::Level::Error, format_args!($($format)+)) };
}
