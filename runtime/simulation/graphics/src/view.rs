use caffeine_schema::Rect;
use glam::{Affine2, Mat4, Vec2, Vec3};

use crate::{Camera2D, Screen};

/// These keep every product of a view's numbers finite.
const MAX_RATIO: f32 = 1e4;
const MAX_COORDINATE: f32 = 1e12;
const MAX_SCREEN: f32 = 1e6;

/// A camera on a screen, with every value made valid: whatever a game wrote, its results are finite.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct View {
    screen: Vec2,
    viewport: Rect,
    centre: Vec2,
    /// Half the world shown, along the camera's own axes.
    half_size: Vec2,
    /// The camera's x axis in the world.
    right: Vec2,
}

impl Default for View {
    fn default() -> Self {
        Self::new(&Camera2D::default(), &Screen::default())
    }
}

impl View {
    pub(crate) fn new(camera: &Camera2D, screen: &Screen) -> Self {
        let plausible = |size: Vec2| size.cmpge(Vec2::ONE).all() && size.cmple(Vec2::splat(MAX_SCREEN)).all();
        let screen = if plausible(screen.size) { screen.size } else { Screen::default().size };
        let is_usable =
            plausible(camera.viewport.size()) && camera.viewport.min().abs().cmple(Vec2::splat(MAX_SCREEN)).all();
        let viewport = if is_usable { camera.viewport } else { Rect::new(0.0, 0.0, screen.x, screen.y) };
        let width = ratio(camera.aspect).map_or(viewport.width, |aspect| viewport.height * aspect);
        Self {
            screen,
            viewport,
            centre: coordinates(camera.position) + coordinates(camera.shake_offset),
            half_size: Vec2::new(width, viewport.height) / (2.0 * zoom(camera)),
            right: Vec2::from_angle(degrees(camera).to_radians()),
        }
    }

    /// The size of the logical screen.
    pub fn screen(&self) -> Vec2 {
        self.screen
    }

    /// The part of the screen that is drawn in. It is never empty, and may reach outside the screen.
    pub fn viewport(&self) -> Rect {
        self.viewport
    }

    /// The world point in the middle of the viewport.
    pub fn centre(&self) -> Vec2 {
        self.centre
    }

    /// Half the size of the upright box around all of the world that is shown.
    pub fn reach(&self) -> Vec2 {
        self.right.abs() * self.half_size.x + self.right.perp().abs() * self.half_size.y
    }

    /// From the world to the camera's own axes, still in world pixels.
    pub fn view_matrix(&self) -> Mat4 {
        let (x, y) = (self.unturn(Vec2::X), self.unturn(Vec2::Y));
        let translation = self.unturn(-self.centre).extend(0.0).extend(1.0);
        Mat4::from_cols(x.extend(0.0).extend(0.0), y.extend(0.0).extend(0.0), glam::Vec4::Z, translation)
    }

    /// From the camera's axes to clip space, where the viewport runs from -1 to 1 with y up. It applies the zoom.
    pub fn projection_matrix(&self) -> Mat4 {
        Mat4::from_scale(Vec3::from((self.half_size.recip(), 1.0)))
    }

    /// From the world to clip space.
    pub fn view_projection_matrix(&self) -> Mat4 {
        self.projection_matrix() * self.view_matrix()
    }

    /// Where a world point is on the screen, in pixels from the top left with y down.
    pub fn world_to_screen(&self, point: Vec2) -> Vec2 {
        self.viewport.center() + self.world_to_screen_offset(point - self.centre)
    }

    /// [`world_to_screen`](Self::world_to_screen) as a transform.
    pub fn to_screen(&self) -> Affine2 {
        let [x, y] = Vec2::AXES.map(|axis| self.world_to_screen_offset(axis));
        Affine2::from_cols(x, y, self.world_to_screen(Vec2::ZERO))
    }

    /// What a step in the world is on the screen.
    pub fn world_to_screen_offset(&self, offset: Vec2) -> Vec2 {
        self.unturn(offset) * self.screen_scale()
    }

    /// The world point under a point of the screen.
    pub fn screen_to_world(&self, point: Vec2) -> Vec2 {
        self.centre + self.screen_to_world_offset(point - self.viewport.center())
    }

    /// What a step on the screen is in the world.
    pub fn screen_to_world_offset(&self, offset: Vec2) -> Vec2 {
        self.right.rotate(offset / self.screen_scale())
    }

    fn unturn(&self, offset: Vec2) -> Vec2 {
        Vec2::new(self.right.dot(offset), self.right.perp_dot(offset))
    }

    fn screen_scale(&self) -> Vec2 {
        self.viewport.size() / self.half_size * Vec2::new(0.5, -0.5)
    }
}

pub(crate) fn zoom(camera: &Camera2D) -> f32 {
    ratio(camera.zoom).unwrap_or(1.0)
}

pub(crate) fn degrees(camera: &Camera2D) -> f32 {
    if camera.rotation.is_finite() { camera.rotation % 360.0 } else { 0.0 }
}

/// Zero for a coordinate that is not a number or is infinite.
pub(crate) fn coordinates(point: Vec2) -> Vec2 {
    point.map(|value| if value.is_finite() { value.clamp(-MAX_COORDINATE, MAX_COORDINATE) } else { 0.0 })
}

fn ratio(value: f32) -> Option<f32> {
    (value > 0.0 && value.is_finite()).then(|| value.clamp(1.0 / MAX_RATIO, MAX_RATIO))
}

#[cfg(test)]
mod tests {
    use glam::vec2;

    use super::*;

    const SCREEN: Screen = Screen { size: vec2(800.0, 600.0) };

    fn assert_near(found: Vec2, expected: Vec2) {
        assert!(found.abs_diff_eq(expected, 0.02), "{found} is not {expected}");
    }

    #[test]
    fn each_setting_moves_the_picture_as_documented() {
        let mut camera = Camera2D::default();
        let point = vec2(110.0, 20.0);
        assert_near(camera.world_to_screen(&SCREEN, point), vec2(510.0, 280.0));
        camera.set_position(vec2(100.0, 0.0));
        camera.set_zoom(2.0);
        assert_near(camera.world_to_screen(&SCREEN, point), vec2(420.0, 260.0));
        camera.set_rotation(90.0);
        assert_near(camera.world_to_screen(&SCREEN, point), vec2(440.0, 320.0));
        camera.set_viewport(Rect::new(400.0, 0.0, 400.0, 200.0));
        assert_near(camera.world_to_screen(&SCREEN, point), vec2(640.0, 120.0));
        camera.set_aspect_ratio(1.0);
        assert_near(camera.world_to_screen(&SCREEN, point), vec2(680.0, 120.0));
    }

    #[test]
    fn conversions_matrices_and_reach_agree() {
        let mut random = fastrand::Rng::with_seed(1);
        let mut between = |low: f32, high: f32| low + random.f32() * (high - low);
        for _ in 0..500 {
            let camera = Camera2D {
                position: vec2(between(-900.0, 900.0), between(-900.0, 900.0)),
                zoom: between(0.2, 5.0),
                rotation: between(-720.0, 720.0),
                viewport: Rect::new(between(0.0, 99.0), between(0.0, 99.0), between(99.0, 700.0), between(99.0, 500.0)),
                aspect: between(0.5, 2.0),
                ..Camera2D::default()
            };
            let clip = vec2(between(-1.0, 1.0), between(-1.0, 1.0));
            let on_screen = camera.viewport.center() + clip * camera.viewport.size() * vec2(0.5, -0.5);
            let point = camera.screen_to_world(&SCREEN, on_screen);
            assert_near(camera.world_to_screen(&SCREEN, point), on_screen);
            assert_near(camera.view_projection_matrix(&SCREEN).transform_point3(point.extend(0.0)).truncate(), clip);
            assert!((point - camera.position).abs().cmple(camera.view(&SCREEN).reach() + 0.01).all());
        }
    }
}
