//! A sprite that is drawn many times side by side.

use caffeine_schema::Component;
use glam::{Mat2, Vec2, vec2};

use crate::SpriteQuad;

/// The copies in one frame: of the game's sprites, and of all mods' together.
pub(crate) const MAX_COPIES: [usize; 2] = [1 << 18, 1 << 14];

/// Draws the entity's `Sprite` as a grid of copies, for a floor or a fence. Its `origin` is then a point of the whole grid.
/// Only the copies in view cost anything.
#[derive(Component, Clone, Copy, Debug, PartialEq)]
#[repr(C)]
pub struct SpriteRepeat {
    /// How many lie side by side.
    pub columns: u16,
    /// How many lie below one another.
    pub rows: u16,
}

impl Default for SpriteRepeat {
    fn default() -> Self {
        Self { columns: 1, rows: 1 }
    }
}

impl SpriteRepeat {
    pub(crate) fn count(self) -> Vec2 {
        vec2(self.columns.into(), self.rows.into())
    }

    /// Cuts a quad of the whole grid into the copies that may be in a view, given by its middle and half its size.
    pub(crate) fn copies(self, whole: SpriteQuad, (centre, reach): (Vec2, Vec2)) -> impl Iterator<Item = SpriteQuad> {
        let (count, is_skewed) = (self.count(), whole.material & SpriteQuad::SKEWED != 0);
        // The edges of one copy in the world, and where among the copies the quad's position lies.
        let (edges, anchor) = if is_skewed {
            (Mat2::from_cols(whole.size / count.x, whole.origin / count.y), count / 2.0)
        } else {
            (Mat2::from_scale_angle(whole.size / count * vec2(1.0, -1.0), whole.rotation), whole.origin * count)
        };
        let to_grid = if edges.determinant().is_normal() { edges.inverse() } else { Mat2::ZERO };
        let (middle, half) = (anchor + to_grid * (centre - whole.position), to_grid.abs() * reach);
        let [first, end] = [(middle - half).floor(), (middle + half).ceil()].map(|cell| cell.min(count).as_u16vec2());
        // Rows with no column in view would be stepped through, and no budget counts those.
        let rows = if first.x < end.x { first.y..end.y } else { 0..0 };
        rows.flat_map(move |row| (first.x..end.x).map(move |column| (column, row))).map(move |(x, y)| {
            let cell = vec2(x.into(), y.into());
            if is_skewed {
                let position = whole.position + edges * (cell + 0.5 - anchor);
                SpriteQuad { position, size: edges.x_axis, origin: edges.y_axis, ..whole }
            } else {
                // Neighbours then work out their shared corners from the same numbers, and no seam opens.
                SpriteQuad { size: whole.size / count, origin: anchor - cell, ..whole }
            }
        })
    }
}
