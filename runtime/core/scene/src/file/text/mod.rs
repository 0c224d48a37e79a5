//! Reads scenes as people write them.

mod outline;
mod place;
mod syntax;

pub(super) use outline::{Entry, Outline, name_at};
pub(super) use place::{Mistake, Place};
pub(super) use syntax::Parser;
