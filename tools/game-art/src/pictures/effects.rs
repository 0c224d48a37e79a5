//! New pictures from old ones: outlines, light, colours, size and place.

use super::canvas::Canvas;
use super::palette::CLEAR;

impl Canvas {
    /// With `other` painted over it.
    pub(super) fn with(mut self, other: &Canvas, left: i32, top: i32) -> Self {
        self.stamp(other, left, top);
        self
    }

    /// With a line around it, which makes it a pixel larger on every side.
    pub(super) fn outlined(&self, colour: char) -> Self {
        let touches = |x, y| [(1, 0), (-1, 0), (0, 1), (0, -1)].iter().any(|(dx, dy)| self.covers(x + dx, y + dy));
        let line = |x, y| if touches(x - 1, y - 1) { colour } else { CLEAR };
        Self::from_fn(self.width + 2, self.height + 2, line).with(self, 1, 1)
    }

    /// Outlined in the darkest colour, as all things are that move or can be touched.
    pub(super) fn inked(&self) -> Self {
        self.outlined('k')
    }

    /// With `colour` on each pixel that has nothing at `dx`, `dy` from it: a lit or a shaded rim.
    pub(super) fn rimmed(&self, dx: i32, dy: i32, colour: char) -> Self {
        self.map(|x, y, old| if old != CLEAR && !self.covers(x + dx, y + dy) { colour } else { old })
    }

    /// Each letter of `from` replaced by the one at the same place in `to`.
    pub(super) fn recoloured(&self, from: &str, to: &str) -> Self {
        self.map(|_, _, old| from.find(old).map_or(old, |at| to.as_bytes()[at].into()))
    }

    pub(super) fn silhouette(&self, colour: char) -> Self {
        self.map(|_, _, old| if old == CLEAR { CLEAR } else { colour })
    }

    pub(super) fn mirrored(&self) -> Self {
        self.map(|x, y, _| self.get(self.width - 1 - x, y))
    }

    pub(super) fn upside_down(&self) -> Self {
        self.map(|x, y, _| self.get(x, self.height - 1 - y))
    }

    /// A quarter turn clockwise.
    pub(super) fn turned(&self) -> Self {
        Self::from_fn(self.height, self.width, |x, y| self.get(y, self.height - 1 - x))
    }

    /// Wider and taller by so many pixels, or smaller below 0. Whole rows and columns are doubled or dropped.
    pub(super) fn stretched(&self, wider: i32, taller: i32) -> Self {
        let (width, height) = (self.width + wider, self.height + taller);
        let source = |at: i32, old: i32, new: i32| (2 * at + 1) * old / (2 * new);
        Self::from_fn(width, height, |x, y| self.get(source(x, self.width, width), source(y, self.height, height)))
    }

    /// In a square cell, in the middle of its floor.
    pub(super) fn standing(&self, cell: i32) -> Self {
        self.placed(cell, cell - self.height)
    }

    /// In a square cell, in the middle of its ceiling.
    pub(super) fn hanging(&self, cell: i32) -> Self {
        self.placed(cell, 0)
    }

    pub(super) fn centred(&self, cell: i32) -> Self {
        self.placed(cell, (cell - self.height) / 2)
    }

    /// In a square cell, midway between its sides and `top` pixels down.
    pub(super) fn placed(&self, cell: i32, top: i32) -> Self {
        let fits = self.width <= cell && top >= 0 && top + self.height <= cell;
        assert!(fits, "{} x {} pixels at row {top} overflow a cell of {cell}", self.width, self.height);
        Self::new(cell, cell).with(self, (cell - self.width) / 2, top)
    }
}
