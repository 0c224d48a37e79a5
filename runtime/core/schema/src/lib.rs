//! The data model that the engine and Rust guests share: field types, schemas, and the declaration that a guest
//! sends. It describes data and leaves storing and converting it to `caffeine-ecs`.
//!
//! This crate is internal. Games reach it through `caffeine-sdk`, and embedders through `caffeine`.
//!
//! ```
//! use caffeine_schema::{Component, Data};
//!
//! #[derive(Component, Clone, Copy, Default)]
//! struct Health {
//!     points: f32,
//! }
//!
//! assert_eq!(Health::schema().layout.fields[0].name, "points");
//! ```
#![warn(missing_docs, clippy::undocumented_unsafe_blocks)]

mod bundle;
mod data;
mod declaration;
mod inline;
mod kind;
mod spelling;
mod values;

pub use bundle::{Bundle, Visitor};
pub use caffeine_derive::{Component, Enum, Event, Record, Resource};
pub use data::{Component, Data, Event, FieldType, Resource, Slot, bytes_of, float_to_json};
pub use declaration::{Declaration, QueryDeclaration, SystemDeclaration, Term};
pub use inline::{List, Text};
pub use kind::{Case, Cases, Field, Kind, Layout, Role, Schema};
pub use spelling::find_assets_with;
pub use values::{Asset, Color, Entity, Rect};

#[doc(hidden)]
pub use serde_json::Value;

/// The traits without the derives of the same names, for crates that re-export other derives.
#[doc(hidden)]
pub mod traits {
    pub use crate::data::{Component, Event, Resource};
}
