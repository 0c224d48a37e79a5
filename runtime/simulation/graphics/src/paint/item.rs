//! What a painter leaves for the renderer.

use std::sync::Arc;

use caffeine_schema::{Color, Rect};
use glam::{Affine2, Vec2};

use super::{BoxStyle, TextEffects};
use crate::{Filter, TextLayout};

/// What was pushed when an item was painted.
#[derive(Clone, Copy, Debug)]
pub struct Context {
    /// From the item's numbers to the logical screen.
    pub transform: Affine2,
    /// The top left and bottom right of what shows, on the logical screen.
    pub clip: [Vec2; 2],
    /// From 0 to 1.
    pub opacity: f32,
    /// Whether it moves and grows by less than pixels. If not, it is fitted to them, and so is sharper.
    pub glides: bool,
}

impl Context {
    pub(super) const PLAIN: Self =
        Self { transform: Affine2::IDENTITY, clip: [Vec2::NEG_INFINITY, Vec2::INFINITY], opacity: 1.0, glides: false };
}

/// One thing to draw. Its numbers may be anything.
pub struct Item {
    /// What it is.
    pub shape: Shape,
    /// For [`Painter::context`](super::Painter::context).
    pub(super) context: u32,
}

/// The arguments of a [`Painter`](super::Painter)'s methods.
#[expect(missing_docs, reason = "each is described at the method that makes it")]
pub enum Shape {
    Rect { rect: Rect, style: BoxStyle },
    Circle { centre: Vec2, radius: f32, style: BoxStyle },
    Shadow { rect: Rect, radius: f32, blur: f32, colour: Color },
    Line { from: Vec2, to: Vec2, width: f32, colour: Color },
    Triangle { corners: [Vec2; 3], colour: Color },
    Image { rect: Rect, image: usize, source: Rect, tint: Color, filter: Filter },
    Text { top_left: Vec2, layout: Arc<TextLayout>, colour: Color, effects: TextEffects },
}
