//! Between the world and the screen. To move the camera, take `ResMut<Camera2D>`.

use crate::bindings::camera;
use glam::Vec2;

/// Where a point of the world is on the screen, in pixels from the top left.
pub fn world_to_screen(point: Vec2) -> Vec2 {
    camera::world_to_screen(point.into()).into()
}

/// Which point of the world is at a place on the screen.
pub fn screen_to_world(point: Vec2) -> Vec2 {
    camera::screen_to_world(point.into()).into()
}
