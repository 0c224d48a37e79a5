use caffeine_graphics::View;
use caffeine_platform::Letterbox;
use glam::{UVec2, Vec2, Vec4};

/// Where a camera's picture lands in a target, through the letterbox.
pub(crate) struct Framing {
    /// In pixels from the target's top left.
    pub(crate) corner: UVec2,
    pub(crate) size: UVec2,
    /// `View` in the sprite shader.
    pub(crate) uniform: [Vec4; 2],
}

impl Framing {
    /// `None` if the viewport covers no pixel.
    pub(crate) fn new(view: &View, target: UVec2) -> Option<Self> {
        let letterbox = Letterbox::new(view.screen(), target);
        let pixel =
            |point: Vec2| letterbox.to_pixels(point.clamp(Vec2::ZERO, view.screen())).round().min(target.as_vec2());
        let (low, high) = (pixel(view.viewport().min()), pixel(view.viewport().max()));
        let size = high - low;
        if size.min_element() < 1.0 {
            return None;
        }
        // Built around the clipped and rounded rectangle, so that neither squeezes the picture.
        let centre = view.screen_to_world(letterbox.to_screen(low + size / 2.0));
        let [x, y] =
            Vec2::AXES.map(|axis| view.world_to_screen_offset(axis) * letterbox.scale() * Vec2::new(2.0, -2.0) / size);
        let uniform = [Vec4::new(x.x, y.x, x.y, y.y), Vec4::from((centre, Vec2::ZERO))];
        Some(Self { corner: low.as_uvec2(), size: size.as_uvec2(), uniform })
    }
}
