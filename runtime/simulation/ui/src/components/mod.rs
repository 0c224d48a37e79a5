//! The types that scenes and guests see.

pub(crate) mod events;
pub(crate) mod placement;
pub(crate) mod style;
pub(crate) mod widgets;
