//! The parts of the `caffeine` command that make and build projects.
//!
//! [`new`] and [`new_mod`] write a project from a template, [`build`] compiles its guests to
//! components, finding or installing a toolchain, and [`Rebuilder`] does that on every save.
//! [`pack`] makes a zip of a built project, and [`pack_standalone`] a folder for players. Nothing here runs a game.
//! This crate is internal to Caffeine.
//!
//! ```no_run
//! # fn main() -> Result<(), caffeine_cli::Error> {
//! let project = std::path::Path::new("my-game");
//! caffeine_cli::new(project, "rust")?;
//! caffeine_cli::build(project)?;
//! # Ok(()) }
//! ```

#![forbid(unsafe_code)]

mod component;
pub mod definitions;
mod embedded;
mod error;
mod files;
mod guests;
mod languages;
mod lines;
mod names;
mod new;
mod pack;
mod process;
mod rebuilder;
mod sdk;

pub use component::{wrap, write_wit};
pub use error::Error;
pub use guests::{Built, build, build_with_lines};
pub use languages::language;
pub use new::{new, new_mod};
pub use pack::{Packed, Standalone, game_beside, pack, pack_standalone, standalone_game};
pub use rebuilder::Rebuilder;
