use caffeine_schema::{Entity, Rect, Resource};
use glam::{Mat4, Vec2};

use crate::View;

/// The logical screen. The engine sets it between ticks.
#[derive(Resource, Clone, Copy, Debug, PartialEq)]
#[repr(C)]
pub struct Screen {
    /// Width and height in logical pixels: the game's fixed resolution, or else the size of the window.
    pub size: Vec2,
}

impl Default for Screen {
    fn default() -> Self {
        Self { size: Vec2::new(1280.0, 720.0) }
    }
}

/// What part of the world is on the screen. Write its fields to drive it.
#[derive(Resource, Clone, Copy, Debug, PartialEq)]
#[repr(C)]
pub struct Camera2D {
    /// The world point in the middle of the viewport, in pixels with y up.
    pub position: Vec2,
    /// Screen pixels for each world pixel: 2 shows everything twice as large.
    pub zoom: f32,
    /// Degrees that the camera is turned anticlockwise, so that the world seems to turn clockwise.
    pub rotation: f32,
    /// The part of the screen to draw in, in pixels from its top left. Empty means all of it.
    pub viewport: Rect,
    /// The width over the height of the world shown, stretched to fill the viewport. 0 means the viewport's own.
    pub aspect: f32,
    /// Seconds that following takes to close 63% of the distance to its target. 0 holds the target in the middle.
    pub smoothing: f32,
    /// The entity to follow, or none. The camera stays put while it has neither a `Position2D` nor a `Parent`.
    pub target: Entity,
    /// From the target to the point that is followed, in world pixels: to look ahead of it, or above.
    pub offset: Vec2,
    /// The width and height of a box in the middle of the view, in world pixels, in which that point moves unfollowed.
    pub dead_zone: Vec2,
    /// The part of the world that the view stays inside, from its bottom left corner. Empty means no limit.
    pub bounds: Rect,
    /// The furthest that a shake moves the view along each axis, in world pixels.
    pub shake_intensity: Vec2,
    /// Seconds over which a shake fades out.
    pub shake_duration: f32,
    /// Seconds of shaking left. Set it to `shake_duration` to start a shake.
    pub shake_time: f32,
    /// How far the shake has moved the view from `position` in this tick. The engine writes it.
    pub shake_offset: Vec2,
    /// The entity that was followed in the last tick. The engine writes it.
    pub last_target: Entity,
    /// Where `last_target` was then. The engine writes it.
    pub last_target_position: Vec2,
}

impl Default for Camera2D {
    fn default() -> Self {
        Self {
            position: Vec2::ZERO,
            zoom: 1.0,
            rotation: 0.0,
            viewport: Rect::default(),
            aspect: 0.0,
            smoothing: 0.1,
            target: Entity::NONE,
            offset: Vec2::ZERO,
            dead_zone: Vec2::ZERO,
            bounds: Rect::default(),
            shake_intensity: Vec2::ZERO,
            shake_duration: 0.0,
            shake_time: 0.0,
            shake_offset: Vec2::ZERO,
            last_target: Entity::NONE,
            last_target_position: Vec2::ZERO,
        }
    }
}

impl Camera2D {
    /// Moves the camera.
    pub fn set_position(&mut self, position: Vec2) {
        self.position = position;
    }

    /// Sets the screen pixels for each world pixel.
    pub fn set_zoom(&mut self, zoom: f32) {
        self.zoom = zoom;
    }

    /// Turns the camera to this many degrees anticlockwise.
    pub fn set_rotation(&mut self, degrees: f32) {
        self.rotation = degrees;
    }

    /// Draws in this part of the screen; an empty one means all of it.
    pub fn set_viewport(&mut self, viewport: Rect) {
        self.viewport = viewport;
    }

    /// Shows a part of the world of this width over height; 0 means the viewport's own.
    pub fn set_aspect_ratio(&mut self, aspect: f32) {
        self.aspect = aspect;
    }

    /// Keeps the view inside this part of the world; an empty one lifts the limit.
    pub fn set_bounds(&mut self, bounds: Rect) {
        self.bounds = bounds;
    }

    /// Follows `target`, about `smoothing` seconds behind it.
    pub fn follow(&mut self, target: Entity, smoothing: f32) {
        (self.target, self.smoothing) = (target, smoothing);
    }

    /// Shakes the view by up to `intensity` world pixels, fading out over `duration` seconds, unless it shakes harder already.
    pub fn shake(&mut self, intensity: Vec2, duration: f32) {
        let left = self.shake_intensity.length() * self.shake_time / self.shake_duration;
        if left.is_nan() || intensity.length() >= left {
            (self.shake_intensity, self.shake_duration, self.shake_time) = (intensity, duration, duration);
        }
    }

    /// What the camera shows on `screen`, shake included. Take it once to convert many points.
    #[doc(hidden)]
    pub fn view(&self, screen: &Screen) -> View {
        View::new(self, screen)
    }

    /// See [`View::view_matrix`].
    pub fn view_matrix(&self, screen: &Screen) -> Mat4 {
        self.view(screen).view_matrix()
    }

    /// See [`View::projection_matrix`].
    pub fn projection_matrix(&self, screen: &Screen) -> Mat4 {
        self.view(screen).projection_matrix()
    }

    /// See [`View::view_projection_matrix`].
    pub fn view_projection_matrix(&self, screen: &Screen) -> Mat4 {
        self.view(screen).view_projection_matrix()
    }

    /// See [`View::world_to_screen`].
    pub fn world_to_screen(&self, screen: &Screen, point: Vec2) -> Vec2 {
        self.view(screen).world_to_screen(point)
    }

    /// See [`View::screen_to_world`].
    pub fn screen_to_world(&self, screen: &Screen, point: Vec2) -> Vec2 {
        self.view(screen).screen_to_world(point)
    }

    /// Whether following keeps the target exactly in the middle.
    pub(crate) fn is_rigid(&self) -> bool {
        self.smoothing.is_nan() || self.smoothing <= 0.0
    }
}
