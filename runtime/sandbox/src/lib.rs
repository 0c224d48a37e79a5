//! Runs guests in wasmtime, and gives them the engine's WIT and nothing else.
//!
//! During a call the world is shared and read-only. What the guest does goes into a transaction, which is committed
//! if the call returns and dropped if it does not. That makes a call all or nothing, and lets the batches of a
//! `parallel` system run side by side. When to call, swap or restart a guest is the engine's business.
//!
//! This crate is internal.
//!
//! ```no_run
//! # fn load(sandbox: &caffeine_sandbox::Sandbox, settings: caffeine_sandbox::GuestSettings, bytes: &[u8]) {
//! match caffeine_sandbox::Guest::load(sandbox, settings, bytes) {
//!     Ok(guest) => println!("{} systems", guest.systems().len()),
//!     Err(error) => eprintln!("{error}"),
//! }
//! # }
//! ```

mod backtrace;
mod bindings;
mod cache;
mod call;
mod compiler;
mod declared;
mod error;
mod guest;
mod input;
mod instance;
mod limits;
mod lines;
mod links;
mod meter;
mod outlook;
mod program;
mod referee;
mod request;
mod settings;
mod stage;
mod subscriptions;
mod survey;
#[cfg(test)]
mod tests;
mod usage;
mod wasi;
mod watchdog;

pub use call::Drawn;
pub use compiler::{CompilerCommand, serve_compiler};
pub use declared::{Declared, definitions};
pub use error::{Fault, LoadError};
pub use guest::{Consumption, Guest};
pub use input::INPUT_SECTION;
pub use instance::StartReason;
pub use lines::{LineTable, Place};
pub use outlook::{ModInfo, ModStatus, Outlook, Phase, SavedSlot, Setting};
pub use program::{API_VERSION, MAX_COMPONENT_BYTES, Program, ProgramId, Sandbox};
pub use referee::{Overrun, Referee, Ruling};
pub use request::{Direction, MAX_TIME_SCALE, Opening, Request, Saving, SlotName, Transition};
pub use settings::GuestSettings;
pub use stage::{Lifetime, SharedWorld, Spawned, Stage, Stores};
pub use subscriptions::{Bookmark, Subscriptions};
pub use survey::{CodeLimits, CompileLimits};
pub use usage::{Room, Tally, check_types};
