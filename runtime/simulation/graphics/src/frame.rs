use caffeine_schema::Color;
use glam::Vec2;

use crate::RenderSnapshot;

/// One scene's part in a [`Frame`].
#[derive(Clone, Copy)]
pub struct Layer<'a> {
    /// What it shows, with its own camera and screen shader.
    pub snapshot: &'a RenderSnapshot,
    /// Moves the finished layer by a fraction of the logical screen, with x to the right and y down. Layers whose
    /// shifts differ by 1 meet exactly.
    pub shift: Vec2,
    /// Whether it first fills its camera's viewport with the snapshot's background. If not, what is below shows through.
    pub background: bool,
}

impl<'a> Layer<'a> {
    /// A layer in its usual place, with its background.
    pub fn new(snapshot: &'a RenderSnapshot) -> Self {
        Self { snapshot, shift: Vec2::ZERO, background: true }
    }
}

/// All that one picture shows. What no layer covers is black.
#[derive(Clone, Copy)]
pub struct Frame<L> {
    /// [`Layer`]s from the back to the front: an array, or an iterator that is cheap to clone.
    pub layers: L,
    /// Blended over the whole logical screen last, as for a fade.
    pub cover: Color,
}

impl<'a> Frame<[Layer<'a>; 1]> {
    /// One scene and nothing else.
    pub fn of(snapshot: &'a RenderSnapshot) -> Self {
        Self { layers: [Layer::new(snapshot)], cover: Color::TRANSPARENT }
    }
}
