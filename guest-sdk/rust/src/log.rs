//! The engine's log. Use [`trace!`](crate::trace), [`info!`](crate::info), [`warn!`](crate::warn) and
//! [`error!`](crate::error), which format as `println!` does. Each may start with a category of the guest's own:
//!
//! ```no_run
//! # use caffeine_sdk::prelude::*;
//! trace!(category: "ai", "{} steps to go", 3); // shown by `--log PACKAGE/GUEST/ai=trace`
//! ```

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

const LEVELS: [log::Level; 4] = [log::Level::Trace, log::Level::Info, log::Level::Warn, log::Level::Error];

/// Logs a message under the guest's name.
pub fn write(level: Level, message: std::fmt::Arguments<'_>) {
    log::write(LEVELS[level as usize], &message.to_string());
}

/// Logs a message under `package/guest/category`. A category has up to 64 bytes of letters, digits, `-` and `_`, and any
/// other is a fault.
pub fn write_in(category: &str, level: Level, message: std::fmt::Arguments<'_>) {
    log::write_in(category, LEVELS[level as usize], &message.to_string());
}

/// Notes where the code is, to be shown if this call then fails. The last one counts, and an empty one clears it.
pub fn mark(place: &str) {
    log::mark(place);
}

/// Logs a detail.
#[macro_export]
macro_rules! trace {
    (category: $category:expr, $($format:tt)+) => {
        $crate::log::write_in($category, $crate::log::Level::Trace, format_args!($($format)+))
    };
    ($($format:tt)+) => { $crate::log::write($crate::log::Level::Trace, format_args!($($format)+)) };
}

/// Logs a message.
#[macro_export]
macro_rules! info {
    (category: $category:expr, $($format:tt)+) => {
        $crate::log::write_in($category, $crate::log::Level::Info, format_args!($($format)+))
    };
    ($($format:tt)+) => { $crate::log::write($crate::log::Level::Info, format_args!($($format)+)) };
}

/// Logs a warning.
#[macro_export]
macro_rules! warn {
    (category: $category:expr, $($format:tt)+) => {
        $crate::log::write_in($category, $crate::log::Level::Warn, format_args!($($format)+))
    };
    ($($format:tt)+) => { $crate::log::write($crate::log::Level::Warn, format_args!($($format)+)) };
}

/// Logs an error.
#[macro_export]
macro_rules! error {
    (category: $category:expr, $($format:tt)+) => {
        $crate::log::write_in($category, $crate::log::Level::Error, format_args!($($format)+))
    };
    ($($format:tt)+) => { $crate::log::write($crate::log::Level::Error, format_args!($($format)+)) };
}
