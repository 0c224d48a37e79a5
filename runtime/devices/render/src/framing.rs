//! Where a scene's picture lands in a target, through the letterbox.

use bytemuck::{Pod, Zeroable};
use caffeine_graphics::{RenderSnapshot, View};
use caffeine_platform::Letterbox;
use caffeine_schema::Rect;
use glam::{Affine2, IVec2, Mat4, UVec2, Vec2, Vec4};

/// A rectangle of pixels, counted from a target's top left. It may reach outside the target.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Area {
    pub(crate) corner: IVec2,
    pub(crate) size: UVec2,
}

impl Area {
    pub(crate) fn whole(size: UVec2) -> Self {
        Self { corner: IVec2::ZERO, size }
    }

    pub(crate) fn is_empty(self) -> bool {
        self.size.min_element() == 0
    }

    pub(crate) fn moved(self, by: IVec2) -> Self {
        Self { corner: self.corner + by, ..self }
    }

    pub(crate) fn intersection(self, other: Self) -> Self {
        Self::between(self.corner.max(other.corner), self.end().min(other.end()))
    }

    pub(crate) fn contains(self, other: Self) -> bool {
        other.is_empty() || self.intersection(other) == other
    }

    /// The smallest that contains both.
    pub(crate) fn union(self, other: Self) -> Self {
        if self.is_empty() { other } else { Self::between(self.corner.min(other.corner), self.end().max(other.end())) }
    }

    fn between(corner: IVec2, end: IVec2) -> Self {
        Self { corner, size: (end - corner).max(IVec2::ZERO).as_uvec2() }
    }

    fn middle(self) -> Vec2 {
        self.corner.as_vec2() + self.size.as_vec2() / 2.0
    }

    pub(crate) fn end(self) -> IVec2 {
        self.corner + self.size.as_ivec2()
    }
}

/// What games' shaders are told of a scene: `caffeine_Scene` in the prelude.
#[derive(Clone, Copy, Debug, Default, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct SceneUniform {
    /// The logical screen's top and left edges, in the world.
    to_world: Vec4,
    world_corner: Vec2,
    screen_size: Vec2,
    /// Where the logical screen lies in the target.
    corner: Vec2,
    pixels: Vec2,
    /// Where it lies in the picture that a screen shader reads.
    source_corner: Vec2,
    time: f32,
    padding: f32,
    pub(crate) params: [Vec4; 2],
}

impl SceneUniform {
    /// For a pass that reads `area` of a picture, and draws it `offset` away.
    pub(crate) fn moving(area: Area, offset: IVec2) -> Self {
        let (source_corner, corner) = (area.corner.as_vec2(), (area.corner + offset).as_vec2());
        Self { corner, pixels: area.size.as_vec2(), source_corner, ..Self::default() }
    }

    /// For a scene whose logical screen is `offset` away from `screen`.
    pub(crate) fn new(snapshot: &RenderSnapshot, screen: Area, offset: IVec2) -> Self {
        let view = snapshot.view();
        let [across, down] = Vec2::AXES.map(|axis| view.screen_to_world_offset(axis * view.screen()));
        Self {
            to_world: Vec4::from((across, down)),
            world_corner: view.screen_to_world(Vec2::ZERO),
            screen_size: view.screen(),
            time: snapshot.time(),
            ..Self::moving(screen, offset)
        }
    }
}

/// A view in a target, before any shift.
#[derive(Clone, Copy)]
pub(crate) struct Framing {
    /// The logical screen.
    pub(crate) screen: Area,
    /// The camera's part of it, which may be empty.
    pub(crate) viewport: Area,
    /// The world point in the middle of `viewport`.
    centre: Vec2,
    /// What the world's axes are in pixels, with y down.
    axes: [Vec2; 2],
    /// From the logical screen to the target.
    pub(crate) to_pixels: Affine2,
}

impl Framing {
    pub(crate) fn new(view: &View, target: UVec2) -> Self {
        let letterbox = Letterbox::new(view.screen(), target);
        let pixel = |point: Vec2| {
            letterbox.to_pixels(point.clamp(Vec2::ZERO, view.screen())).round().min(target.as_vec2()).as_ivec2()
        };
        let viewport = Area::between(pixel(view.viewport().min()), pixel(view.viewport().max()));
        // Built around the clipped and rounded rectangle, so that neither squeezes the picture.
        let centre = view.screen_to_world(letterbox.to_screen(viewport.middle()));
        let axes = Vec2::AXES.map(|axis| view.world_to_screen_offset(axis) * letterbox.scale());
        let to_pixels = Affine2::from_scale_angle_translation(letterbox.scale(), 0.0, letterbox.to_pixels(Vec2::ZERO));
        Self { screen: Area::between(pixel(Vec2::ZERO), pixel(view.screen())), viewport, centre, axes, to_pixels }
    }

    /// `View` in the sprite shaders, for drawing in `area` with the picture `offset` away.
    pub(crate) fn uniform(&self, area: Area, offset: IVec2) -> [Vec4; 2] {
        let to_clip = Vec2::new(2.0, -2.0) / area.size.as_vec2();
        let [x, y] = self.axes.map(|axis| axis * to_clip);
        let centre_in_clip = (self.viewport.moved(offset).middle() - area.middle()) * to_clip;
        [Vec4::new(x.x, y.x, x.y, y.y), Vec4::from((self.centre, centre_in_clip))]
    }

    /// The pixels of a 3D camera's viewport that are on the screen, and the matrix that takes its clip space to theirs.
    pub(crate) fn crop(&self, viewport: Rect) -> (Area, Mat4) {
        let [min, max] = [viewport.min(), viewport.max()].map(|corner| self.to_pixels.transform_point2(corner));
        let pixel = |corner: Vec2| corner.round().as_ivec2().clamp(self.screen.corner, self.screen.end());
        let area = Area::between(pixel(min), pixel(max));
        let size = area.size.as_vec2();
        let shift = ((min + max) / 2.0 - area.middle()) * Vec2::new(2.0, -2.0) / size;
        (area, Mat4::from_translation(shift.extend(0.0)) * Mat4::from_scale(((max - min) / size).extend(1.0)))
    }

    /// A layer's shift in whole pixels. Shifts that differ by 1 differ by exactly the screen's size.
    pub(crate) fn offset(&self, shift: Vec2) -> IVec2 {
        // Adding or taking 1 rounds an `f32` to this many bits. Doing that to every shift keeps the two alike.
        const BITS: u32 = f32::MANTISSA_DIGITS;
        let pixels = |shift: f32, side: u32| {
            let fixed = (shift.clamp(-1.0, 1.0) * (1 << BITS) as f32).round_ties_even() as i64;
            ((fixed * i64::from(side) + (1 << (BITS - 1))) >> BITS) as i32
        };
        IVec2::new(pixels(shift.x, self.screen.size.x), pixels(shift.y, self.screen.size.y))
    }
}

#[cfg(test)]
mod tests {
    use glam::{uvec2, vec2};

    use super::*;

    #[test]
    fn shifts_that_differ_by_one_meet_exactly() {
        let mut random = fastrand::Rng::with_seed(1);
        for _ in 0..20_000 {
            let framing = Framing::new(&View::default(), uvec2(random.u32(1..8000), random.u32(1..8000)));
            let size = framing.screen.size;
            // Half a pixel is where rounding could go either way.
            let shift = (uvec2(random.u32(..size.x), random.u32(..size.y)).as_vec2() + 0.5) / size.as_vec2();
            for (ahead, behind) in [(shift, shift - 1.0), (1.0 - shift, -shift)] {
                assert_eq!(framing.offset(ahead) - framing.offset(behind), size.as_ivec2(), "{shift} of {size}");
            }
        }
        let framing = Framing::new(&View::default(), uvec2(1280, 720));
        assert_eq!(framing.offset(vec2(f32::NAN, f32::NEG_INFINITY)), IVec2::new(0, -720));
    }
}
