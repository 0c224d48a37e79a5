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
    pub fn anchor(mut self, anchor: Anchor) -> Self {
        self.place().anchor = anchor;
        self
    }

    /// Moves it from there.
    pub fn offset(mut self, x: f32, y: f32) -> Self {
        self.place().offset = vec2(x, y);
        self
    }

    /// A side of 0 fits its content.
    pub fn size(mut self, width: f32, height: f32) -> Self {
        self.place().size = vec2(width, height);
        self
    }

    /// Sets one side.
    pub fn width(mut self, width: f32) -> Self {
        self.place().size.x = width;
        self
    }

    /// Sets the other.
    pub fn height(mut self, height: f32) -> Self {
        self.place().size.y = height;
        self
    }

    /// It is never smaller.
    pub fn min_size(mut self, width: f32, height: f32) -> Self {
        self.place().min_size = vec2(width, height);
        self
    }

    /// It is never larger. A side of 0 has no limit.
    pub fn max_size(mut self, width: f32, height: f32) -> Self {
        self.place().max_size = vec2(width, height);
        self
    }

    /// Gives it a share of the room that is left in its parent's row or column.
    pub fn grow(mut self, share: f32) -> Self {
        self.place().grow = share;
        self
    }

    /// Puts its children side by side.
    pub fn in_row(mut self, row: Row) -> Self {
        self.row = Some(row);
        self
    }

    /// Puts its children below one another.
    pub fn in_column(mut self, column: Column) -> Self {
        self.column = Some(column);
        self
    }

    fn place(&mut self) -> &mut RectTransform {
        self.place.get_or_insert_default()
    }
}

macro_rules! flows {
    ($($flow:ty),*) => {$(
        impl Widget<$flow> {
            /// Pixels between its children.
            pub fn gap(mut self, pixels: f32) -> Self {
                self.own.gap = pixels;
                self
            }

            /// Where its children go across it.
            pub fn align(mut self, align: Align) -> Self {
                self.own.align = align;
                self
            }

            /// Where its children go along it.
            pub fn justify(mut self, justify: Justify) -> Self {
                self.own.justify = justify;
                self
            }
        }
    )*};
}
flows!(Row, Column);
