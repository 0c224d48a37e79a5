//! Logging, and errors that name their place.
//!
//! Everything that the engine tells a person goes through this crate: the log, [`Problem`]s in
//! their files, and the hints that follow a misspelt name. It does not profile or draw, and it
//! writes no log files; an embedder that wants them installs a sink.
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
mod log;
mod printable;
mod problem;
mod suggest;

pub use decode::decode_text;
pub use level::{Level, UnknownLevel};
pub use log::{Record, Sink, enabled, level_enabled, log, set_category_enabled, set_level, set_sink};
pub use printable::{excerpt, printable};
pub use problem::{Position, Problem};
pub use suggest::{nearest, suggest};
