//! The log, the profiler, and errors that name their place.
//!
//! Everything that the engine tells a person goes through this crate: the log, [`Problem`]s in
//! their files, and the hints that follow a misspelt name. It does not draw, and it writes no
//! log files; an embedder that wants them installs a sink or a logger of the `log` crate.
//!
//! This crate is internal to Caffeine: its API may change in any release.
//!
//! ```
//! use caffeine_diagnostics::{Problem, suggest};
//!
//! let message = format!("unknown key `titel`{}", suggest("titel", ["title", "start"]));
//! let problem = Problem::new("caffeine.toml", message).at("[game]\ntitel = 1", 7);
//! assert_eq!(
//!     problem.to_string(),
//!     "caffeine.toml:2:1: unknown key `titel`; did you mean `title`?"
//! );
//! ```

#![forbid(unsafe_code)]

mod decode;
mod level;
mod logging;
mod printable;
mod problem;
pub mod profiler;
mod suggest;

pub use decode::decode_text;
pub use level::{Level, UnknownLevel};
pub use logging::{
    BadFilter, Filter, enabled, level_enabled, named_categories, set_category_enabled, set_filter, set_level,
};
pub use logging::{Logger, Record, Sink, flush, log, set_sink};
pub use printable::{excerpt, printable};
pub use problem::{Position, Problem};
pub use suggest::{nearest, suggest};

/// No mutex of this crate guards anything that a panic can leave half changed.
fn lock<T>(mutex: &std::sync::Mutex<T>) -> std::sync::MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(std::sync::PoisonError::into_inner)
}
