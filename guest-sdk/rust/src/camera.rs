//! Between the world and the screen. To move a camera, take `ResMut<Camera2D>` or `ResMut<Camera3D>`.

use crate::bindings::camera;
use crate::{Camera2D, Rect, Screen, resource};
use glam::{Mat4, Vec2, Vec3};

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

/// From the world to the 2D camera's own axes, still in world pixels. The shake is in it.
pub fn view_matrix() -> Mat4 {
    let Camera2D { position, shake_offset, rotation, .. } = resource();
    let degrees = if rotation.is_finite() { rotation % 360.0 } else { 0.0 };
    let centre = position.map(coordinate) + shake_offset.map(coordinate);
    Mat4::from_rotation_z(-degrees.to_radians()) * Mat4::from_translation(-centre.extend(0.0))
}

/// From those axes to clip space, where the viewport runs from -1 to 1 with y up. It applies the zoom.
pub fn projection_matrix() -> Mat4 {
    let Camera2D { viewport, zoom, aspect, .. } = resource();
    let size = if is_drawable(viewport) { viewport.size() } else { resource::<Screen>().size };
    let height = size.y / ratio(zoom, 1.0);
    Mat4::from_scale(Vec3::new(2.0 / (height * ratio(aspect, size.x / size.y)), 2.0 / height, 1.0))
}

/// From the world to clip space.
pub fn view_projection_matrix() -> Mat4 {
    projection_matrix() * view_matrix()
}

// A field that makes no sense counts as it does when the engine draws.
fn coordinate(value: f32) -> f32 {
    if value.is_finite() { value.clamp(-1e12, 1e12) } else { 0.0 }
}

fn ratio(value: f32, otherwise: f32) -> f32 {
    if value > 0.0 && value.is_finite() { value.clamp(1e-4, 1e4) } else { otherwise }
}

fn is_drawable(Rect { x, y, width, height }: Rect) -> bool {
    width >= 1.0 && height >= 1.0 && [x, y, width, height].iter().all(|part| part.abs() <= 1e6)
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
