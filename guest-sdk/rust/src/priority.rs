//! Places in a tick, for [`SystemOptions::priority`](crate::SystemOptions::priority) and
//! [`App::with_priority`](crate::App::with_priority). Lower runs earlier.

/// After input and transforms, and before anything moves.
pub const DEFAULT: i32 = 75;
/// Bodies and all else with a velocity have moved, and this tick's collisions can be read.
pub const AFTER_MOVEMENT: i32 = 175;
/// Clips have moved on, and their events can be read. Widgets and the camera are yet to follow.
pub const AFTER_ANIMATION: i32 = 300;
