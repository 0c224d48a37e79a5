//! Where a widget and its children go.

use super::Widget;
use crate::{Align, Anchor, Column, Component, Justify, RectTransform, Row};
use glam::vec2;

/// Its place, in pixels with y down.
impl<T: Component> Widget<T> {
    /// Puts its top left corner this far from its parent's.
    pub fn at(self, x: f32, y: f32) -> Self {
        self.anchor(Anchor::TopLeft).offset(x, y)
    }

    /// Takes it out of the flow, and fixes it to a place in its parent.
    pub fn anchor(self, anchor: Anchor) -> Self {
        self.place(move |it| it.anchor = anchor)
    }

    /// Fixes it to fractions of its parent instead, from (0, 0) at the top left to (1, 1).
    pub fn anchor_min(self, x: f32, y: f32) -> Self {
        self.place(move |it| it.anchor_min = vec2(x, y))
    }

    /// Where this is greater than [`anchor_min`](Self::anchor_min), it stretches between the two.
    pub fn anchor_max(self, x: f32, y: f32) -> Self {
        self.place(move |it| it.anchor_max = vec2(x, y))
    }

    /// The point of it that lies on the anchor, as fractions of itself.
    pub fn pivot(self, x: f32, y: f32) -> Self {
        self.place(move |it| it.pivot = vec2(x, y))
    }

    /// Moves it from there.
    pub fn offset(self, x: f32, y: f32) -> Self {
        self.place(move |it| it.offset = vec2(x, y))
    }

    /// A side of 0 fits its content.
    pub fn size(self, width: f32, height: f32) -> Self {
        self.place(move |it| it.size = vec2(width, height))
    }

    /// Sets one side.
    pub fn width(self, width: f32) -> Self {
        self.place(move |it| it.size.x = width)
    }

    /// Sets the other.
    pub fn height(self, height: f32) -> Self {
        self.place(move |it| it.size.y = height)
    }

    /// It is never smaller.
    pub fn min_size(self, width: f32, height: f32) -> Self {
        self.place(move |it| it.min_size = vec2(width, height))
    }

    /// It is never larger. A side of 0 has no limit.
    pub fn max_size(self, width: f32, height: f32) -> Self {
        self.place(move |it| it.max_size = vec2(width, height))
    }

    /// Gives it a share of the room that is left in its parent's row or column.
    pub fn grow(self, share: f32) -> Self {
        self.place(move |it| it.grow = share)
    }

    /// Puts its children side by side.
    pub fn in_row(self, row: Row) -> Self {
        self.with(row)
    }

    /// Puts its children below one another.
    pub fn in_column(self, column: Column) -> Self {
        self.with(column)
    }

    fn place(self, change: impl FnOnce(&mut RectTransform) + 'static) -> Self {
        self.edit(change)
    }
}

macro_rules! flows {
    ($($flow:ty),*) => {$(
        impl Widget<$flow> {
            /// Pixels between its children.
            pub fn gap(self, pixels: f32) -> Self {
                self.own(move |it| it.gap = pixels)
            }

            /// Where its children go across it.
            pub fn align(self, align: Align) -> Self {
                self.own(move |it| it.align = align)
            }

            /// Where its children go along it.
            pub fn justify(self, justify: Justify) -> Self {
                self.own(move |it| it.justify = justify)
            }
        }
    )*};
}
flows!(Row, Column);
