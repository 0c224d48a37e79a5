//! Between the world and the screen. To move a camera, take `ResMut<Camera2D>` or `ResMut<Camera3D>`.

use crate::bindings::camera;
use crate::{Camera2D, Rect, Screen, resource};
use glam::{Vec2, Vec3};

/// Where a point of the world is on the screen, in pixels from the top left.
pub fn world_to_screen(point: Vec2) -> Vec2 {
    camera::world_to_screen(point.into()).into()
}

/// Which point of the world is at a place on the screen.
pub fn screen_to_world(point: Vec2) -> Vec2 {
    camera::screen_to_world(point.into()).into()
}

/// The upright box around all of the world that is in sight, from its bottom left corner.
pub fn view() -> Rect {
    let (viewport, screen) = (resource::<Camera2D>().viewport, resource::<Screen>().size);
    let (start, size) = if viewport.is_empty() { (Vec2::ZERO, screen) } else { (viewport.min(), viewport.size()) };
    let corners = [Vec2::ZERO, Vec2::X, Vec2::Y, Vec2::ONE].map(|corner| screen_to_world(start + corner * size));
    let (low, high) = corners.iter().fold((Vec2::MAX, Vec2::MIN), |(low, high), &at| (low.min(at), high.max(at)));
    Rect::new(low.x, low.y, high.x - low.x, high.y - low.y)
}

/// Where the 3D camera shows a point, in pixels from the top left, on the screen or beside it. `None` if it is behind.
pub fn project(point: Vec3) -> Option<Vec2> {
    camera::project(point.into()).map(Vec2::from)
}

/// All that the 3D camera shows at a place on the screen, such as the mouse's.
pub fn ray(point: Vec2) -> Ray {
    let camera::Ray { origin, direction } = camera::ray_through(point.into());
    Ray { origin: origin.into(), direction: direction.into() }
}

/// A half line in space.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Ray {
    /// Where it starts.
    pub origin: Vec3,
    /// Its length is 1.
    pub direction: Vec3,
}

impl Ray {
    /// The point that far along it.
    pub fn at(&self, distance: f32) -> Vec3 {
        self.origin + self.direction * distance
    }

    /// Where it meets the plane through `point`. The ground is `hit_plane(Vec3::ZERO, Vec3::Y)`.
    pub fn hit_plane(&self, point: Vec3, normal: Vec3) -> Option<Vec3> {
        let distance = (point - self.origin).dot(normal) / self.direction.dot(normal);
        (distance >= 0.0 && distance.is_finite()).then(|| self.at(distance))
    }

    /// How far along it a ball begins, or 0 if it starts inside. The least of several is the one that was clicked.
    pub fn distance_to_sphere(&self, centre: Vec3, radius: f32) -> Option<f32> {
        let closest = (centre - self.origin).dot(self.direction);
        let inside = (radius * radius - self.at(closest).distance_squared(centre)).sqrt();
        (closest + inside >= 0.0).then(|| (closest - inside).max(0.0))
    }
}
