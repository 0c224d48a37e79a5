//! Shapes and text that belong to no entity: for debugging, and for effects.
//!
//! What a system draws shows until that system runs again, so draw on every tick. The functions here draw thin lines in
//! front of the whole world. A [`Pen`] chooses otherwise.
//!
//! ```no_run
//! # use caffeine_sdk::prelude::*;
//! # let (ship, target) = (Entity::NONE, Vec2::X);
//! draw::circle(target, 12.0, Color::YELLOW);
//! draw::Pen::world().layer(2).follow(ship).width(3.0).line(Vec2::ZERO, vec2(400.0, 0.0), Color::RED);
//! ```

use crate::bindings::draw;
use crate::text::Style;
use crate::{Color, Entity, Rect};
use glam::Vec2;

/// One of many shapes, for [`Pen::shapes`].
#[derive(Clone, Copy, Debug, PartialEq)]
#[repr(C)]
pub struct Shape {
    kind: u32,
    color: u32,
    a: Vec2,
    b: Vec2,
    width: f32,
}

impl Shape {
    /// A line with round ends.
    pub fn line(from: Vec2, to: Vec2, color: Color) -> Self {
        Self::new(0, from, to, color)
    }

    /// A line with a head.
    pub fn arrow(from: Vec2, to: Vec2, color: Color) -> Self {
        Self::new(1, from, to, color)
    }

    /// The edge of a box.
    pub fn rect(rect: Rect, color: Color) -> Self {
        Self::new(2, rect.min(), rect.max(), color)
    }

    /// A box.
    pub fn filled_rect(rect: Rect, color: Color) -> Self {
        Self::new(3, rect.min(), rect.max(), color)
    }

    /// The edge of a circle.
    pub fn circle(center: Vec2, radius: f32, color: Color) -> Self {
        Self::new(4, center, Vec2::splat(radius), color)
    }

    /// A circle.
    pub fn filled_circle(center: Vec2, radius: f32, color: Color) -> Self {
        Self::new(5, center, Vec2::splat(radius), color)
    }

    /// With lines this wide. The default, 0, is one pixel of the screen at any zoom.
    #[must_use]
    pub const fn width(self, width: f32) -> Self {
        Self { width, ..self }
    }

    fn new(kind: u32, a: Vec2, b: Vec2, color: Color) -> Self {
        Self { kind, color: bits(color), a, b, width: 0.0 }
    }
}

/// Where and how to draw.
#[derive(Clone, Copy, Debug, PartialEq)]
#[must_use]
pub struct Pen {
    on_screen: bool,
    layer: i32,
    follow: Entity,
    width: f32,
    style: Style,
    origin: Vec2,
    outline: Color,
}

impl Pen {
    /// Draws in the world, with y up, in front of everything there. Text is centred on its point.
    pub const fn world() -> Self {
        let (style, origin, outline) = (Style::sized(14.0), Vec2::splat(0.5), Color::BLACK);
        Self { on_screen: false, layer: i32::MAX, follow: Entity::NONE, width: 0.0, style, origin, outline }
    }

    /// Draws on the screen, with y down from its top left, below the widgets. A text's point is its top left. A mod
    /// needs `ui`.
    pub const fn screen() -> Self {
        Self { on_screen: true, origin: Vec2::ZERO, ..Self::world() }
    }

    /// In front of the sprites of this layer, and behind those of higher ones.
    pub const fn layer(self, layer: i32) -> Self {
        Self { layer, ..self }
    }

    /// Points count from this entity, and glide with it between ticks.
    pub const fn follow(self, follow: Entity) -> Self {
        Self { follow, ..self }
    }

    /// With lines this wide. The default, 0, is one pixel of the screen at any zoom.
    pub const fn width(self, width: f32) -> Self {
        Self { width, ..self }
    }

    /// With this font.
    pub const fn style(self, style: Style) -> Self {
        Self { style, ..self }
    }

    /// The point of a text's box that lies on its place, from (0, 0) at the top left to (1, 1).
    pub const fn origin(self, origin: Vec2) -> Self {
        Self { origin, ..self }
    }

    /// The colour of a text's thin outline, which is black unless it is set.
    pub const fn outline(self, outline: Color) -> Self {
        Self { outline, ..self }
    }

    /// Many shapes at the cost of one call, each with its own width.
    pub fn shapes(self, shapes: &[Shape]) {
        // SAFETY: a shape is seven words without padding, as the engine reads them.
        let bytes = unsafe { std::slice::from_raw_parts(shapes.as_ptr().cast(), size_of_val(shapes)) };
        draw::shapes(self.surface(), bytes);
    }

    /// A line with round ends.
    pub fn line(self, from: Vec2, to: Vec2, color: Color) {
        self.one(Shape::line(from, to, color));
    }

    /// A line with a head.
    pub fn arrow(self, from: Vec2, to: Vec2, color: Color) {
        self.one(Shape::arrow(from, to, color));
    }

    /// The edge of a box.
    pub fn rect(self, rect: Rect, color: Color) {
        self.one(Shape::rect(rect, color));
    }

    /// A box.
    pub fn filled_rect(self, rect: Rect, color: Color) {
        self.one(Shape::filled_rect(rect, color));
    }

    /// The edge of a circle.
    pub fn circle(self, center: Vec2, radius: f32, color: Color) {
        self.one(Shape::circle(center, radius, color));
    }

    /// A circle.
    pub fn filled_circle(self, center: Vec2, radius: f32, color: Color) {
        self.one(Shape::filled_circle(center, radius, color));
    }

    /// A text of up to 4,096 bytes.
    pub fn text(self, at: Vec2, text: &str, color: Color) {
        let (style, origin) = (self.style.into(), self.origin.into());
        draw::text(self.surface(), text, style, at.into(), origin, bits(color), bits(self.outline));
    }

    fn one(self, shape: Shape) {
        self.shapes(&[shape.width(self.width)]);
    }

    fn surface(self) -> draw::Surface {
        draw::Surface { on_screen: self.on_screen, layer: self.layer, follow: self.follow.to_bits() }
    }
}

/// A line in the world.
pub fn line(from: Vec2, to: Vec2, color: Color) {
    Pen::world().line(from, to, color);
}

/// An arrow in the world.
pub fn arrow(from: Vec2, to: Vec2, color: Color) {
    Pen::world().arrow(from, to, color);
}

/// The edge of a box in the world.
pub fn rect(rect: Rect, color: Color) {
    Pen::world().rect(rect, color);
}

/// The edge of a circle in the world.
pub fn circle(center: Vec2, radius: f32, color: Color) {
    Pen::world().circle(center, radius, color);
}

/// A text that is centred on a point of the world.
pub fn text(at: Vec2, text: &str, color: Color) {
    Pen::world().text(at, text, color);
}

/// Every collider and contact, as the overlay shows them.
pub fn colliders() {
    draw::colliders();
}

fn bits(Color { r, g, b, a }: Color) -> u32 {
    u32::from_be_bytes([r, g, b, a].map(|channel| (channel * 255.0 + 0.5) as u8))
}
