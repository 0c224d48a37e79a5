//! Types as source code: the engine's for the SDK, and a package's for the mods that use them.

mod items;
mod rust;

use caffeine::tools::Defined;
use caffeine_schema::Schema;
use items::Items;

/// The module `engine_types` of the Rust SDK.
pub fn rust_for_engine(types: &[Schema]) -> String {
    let head = "\
//! The engine's components, resources and events.
//!
//! Generated from their schemas by `CAFFEINE_BLESS=1 scripts/test sdk_types`. Do not edit.
#![allow(clippy::derivable_impls)]

use crate::{Asset, Color, Component, Entity, Enum, Event, List, Record, Rect, Resource, Text};
use glam::{Quat, Vec2, Vec3, Vec4};
";
    head.to_owned()
        + &rust::source(&Items::new(types, &[])).replace("#[repr(u8)]\n", "#[non_exhaustive]\n#[repr(u8)]\n")
}

/// A Rust module with a view of each of a package's types. A field of one of the `engine`'s types gets the SDK's.
pub fn rust_for_package(Defined { package, types, systems }: &Defined, engine: &[Schema]) -> String {
    let mut text = format!(
        "//! Views of the types of {package}, from `caffeine types`.\n//!\n\
         //! Delete what the mod has no use for: it then goes on working when that changes.\n"
    );
    if !systems.is_empty() {
        text += "//!\n//! | System | Priority |\n//! |---|---|\n";
        text.extend(systems.iter().map(|(name, priority)| format!("//! | `{name}` | {priority} |\n")));
    }
    text += "#![allow(dead_code, nonstandard_style, clippy::all, rustdoc::all)]\n";
    if !types.is_empty() {
        text += "\nuse caffeine_sdk::prelude::*;\n";
    }
    text + &rust::source(&Items::new(types, engine))
}
