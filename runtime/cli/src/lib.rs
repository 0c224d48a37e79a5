//! The parts of the `caffeine` command that make and build projects.
//!
//! [`new`] and [`new_mod`] write a project from a template, [`build`] compiles its guests to
//! components, finding or installing a toolchain, and [`Rebuilder`] does that on every save.
//! [`pack`] makes a zip of a built project. Nothing here runs a game. This crate is internal to Caffeine.
//!
//! ```no_run
//! # fn main() -> Result<(), caffeine_cli::Error> {
//! let project = std::path::Path::new("my-game");
//! caffeine_cli::new(project, "rust")?;
//! caffeine_cli::build(project)?;
//! # Ok(()) }
//! ```

#![forbid(unsafe_code)]

mod cargo;
pub mod definitions;
mod embedded;
mod error;
mod files;
mod guests;
mod lines;
mod messages;
mod names;
mod new;
mod pack;
mod process;
mod rebuilder;
mod rustflags;
mod sdk;
mod toolchain;

pub use error::Error;
pub use guests::{Built, build, build_with_lines};
pub use new::{new, new_mod};
pub use pack::{Packed, pack};
pub use rebuilder::Rebuilder;
