use glam::{Vec2, Vec2Swizzles};

use super::{Chunk, Map, Tile};

/// How many pixels the pictures of some tiles reach out of their cells.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Overhang {
    /// To the left and up.
    pub(super) before: Vec2,
    /// To the right and down.
    pub(super) after: Vec2,
}

impl Overhang {
    /// With the tiles of one more chunk. The frames of an animated tile count as that tile.
    #[must_use]
    pub fn with(self, map: &Map, cells: &Chunk) -> Self {
        let of = |tile: Tile| {
            let (set, number) = map.tileset(tile)?;
            let size = set.picture(number)?.size.as_vec2().max(Vec2::ONE);
            let (corner, size) = set.fit(if tile.flips()[2] { size.yx() } else { size }, map.cell);
            Some(Self { before: -corner - set.offset, after: corner + set.offset + size - map.cell })
        };
        cells.chunk_by(Tile::eq).filter_map(|run| of(run[0])).fold(self, Self::union)
    }

    pub(super) fn union(self, other: Self) -> Self {
        Self { before: self.before.max(other.before), after: self.after.max(other.after) }
    }
}
