//! Cells, kept in chunks so that empty space costs nothing.

use std::collections::BTreeMap;

use glam::IVec2;

/// What a cell holds: Tiled's global tile ID, which is 0 for none, under three bits for flips.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Tile(u32);

impl Tile {
    /// No tile.
    pub const EMPTY: Self = Self(0);
    /// Among changes, a cell that has none. No real tile equals it.
    pub const UNCHANGED: Self = Self(u32::MAX);
    /// The highest ID.
    pub const MAX_ID: u32 = (1 << 28) - 1;
    const FLIPS: u32 = 0b111 << 29;

    /// Takes any bits. The one that only hexagonal maps use is dropped, as are the flips of an empty cell.
    pub fn from_bits(bits: u32) -> Self {
        Self(if bits & Self::MAX_ID == 0 { 0 } else { bits & (Self::MAX_ID | Self::FLIPS) })
    }

    /// As Tiled writes it.
    pub fn to_bits(self) -> u32 {
        self.0
    }

    /// Without the flips.
    pub fn id(self) -> u32 {
        self.0 & Self::MAX_ID
    }

    /// Another tile with the same flips.
    #[must_use]
    pub fn with_id(self, id: u32) -> Self {
        Self::from_bits(self.0 & Self::FLIPS | id & Self::MAX_ID)
    }

    /// Whether it is mirrored left to right, top to bottom, and, before either, over the diagonal from its top left.
    pub fn flips(self) -> [bool; 3] {
        [31, 30, 29].map(|bit| self.0 >> bit & 1 == 1)
    }
}

/// The cells from `min` up to, and without, `end`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[expect(missing_docs, reason = "the type's comment has them")]
pub struct Area {
    pub min: IVec2,
    pub end: IVec2,
}

impl Area {
    /// Every cell that a layer can have.
    pub const ALL: Self = Self { min: IVec2::splat(-(1 << 16)), end: IVec2::splat(1 << 16) };

    /// Whether it has no cells.
    pub fn is_empty(self) -> bool {
        self.min.cmpge(self.end).any()
    }

    /// Whether it has all of another's cells.
    pub fn covers(self, other: Self) -> bool {
        self.intersection(other) == other
    }

    /// The cells that both have.
    #[must_use]
    pub fn intersection(self, other: Self) -> Self {
        Self { min: self.min.max(other.min), end: self.end.min(other.end) }
    }

    /// The smallest that covers both.
    #[must_use]
    pub fn union(self, other: Self) -> Self {
        match (self.is_empty(), other.is_empty()) {
            (true, _) => other,
            (_, true) => self,
            _ => Self { min: self.min.min(other.min), end: self.end.max(other.end) },
        }
    }

    /// Its cells, row by row.
    pub fn cells(self) -> impl Iterator<Item = IVec2> {
        (self.min.y..self.end.y).flat_map(move |y| (self.min.x..self.end.x).map(move |x| IVec2::new(x, y)))
    }
}

/// Which chunk of a layer, by its row and column.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, serde::Serialize, serde::Deserialize)]
pub struct ChunkKey(i32, i32);

/// The cells of a chunk, row by row.
pub type Chunk = [Tile; ChunkKey::CELLS];

impl ChunkKey {
    /// The cells in a chunk.
    pub const CELLS: usize = (Self::SIDE * Self::SIDE) as usize;
    pub(super) const SIDE: i32 = 16;

    /// The chunk of a cell, and the cell's index in it.
    #[inline]
    pub fn of(cell: IVec2) -> (Self, usize) {
        let (chunk, inside) = (cell.div_euclid(IVec2::splat(Self::SIDE)), cell & (Self::SIDE - 1));
        (Self(chunk.y, chunk.x), (inside.y * Self::SIDE + inside.x) as usize)
    }

    /// The chunks that have a part in an area.
    pub fn over(area: Area) -> impl Iterator<Item = Self> {
        let [Self(top, left), Self(bottom, right)] =
            [area.min, area.end.saturating_sub(IVec2::ONE)].map(|cell| Self::of(cell).0);
        let chunks = Area { min: IVec2::new(left, top), end: IVec2::new(right, bottom) + 1 };
        (if area.is_empty() { area } else { chunks }).cells().map(|chunk| Self(chunk.y, chunk.x))
    }

    /// Its cells.
    pub fn area(self) -> Area {
        let min = IVec2::new(self.1, self.0).saturating_mul(IVec2::splat(Self::SIDE));
        Area { min, end: min.saturating_add(IVec2::splat(Self::SIDE)) }
    }
}

/// The cells of a layer as its file has them.
#[derive(Default)]
pub struct Grid {
    chunks: BTreeMap<ChunkKey, Box<Chunk>>,
    area: Area,
}

impl Grid {
    /// Fills an area inside [`Area::ALL`] from rows of tiles, and tells how many chunks that has added.
    pub fn put(&mut self, area: Area, tiles: &[Tile]) -> usize {
        let (before, width) = (self.chunks.len(), (area.end.x - area.min.x) as usize);
        for key in ChunkKey::over(area) {
            let part = key.area().intersection(area);
            for y in part.min.y..part.end.y {
                let start = (y - area.min.y) as usize * width + (part.min.x - area.min.x) as usize;
                let row = &tiles[start..][..(part.end.x - part.min.x) as usize];
                if row.iter().any(|&tile| tile != Tile::EMPTY) {
                    let chunk = self.chunks.entry(key).or_insert_with(|| Box::new([Tile::EMPTY; ChunkKey::CELLS]));
                    chunk[ChunkKey::of(IVec2::new(part.min.x, y)).1..][..row.len()].copy_from_slice(row);
                    self.area = self.area.union(part);
                }
            }
        }
        self.chunks.len() - before
    }

    /// An area that has all its tiles.
    pub fn area(&self) -> Area {
        self.area
    }

    /// A chunk, unless it is empty.
    #[inline]
    pub fn chunk(&self, key: ChunkKey) -> Option<&Chunk> {
        self.chunks.get(&key).map(|chunk| &**chunk)
    }

    /// Those that are not empty.
    pub fn chunks(&self) -> impl Iterator<Item = (ChunkKey, &Chunk)> {
        self.chunks.iter().map(|(&key, chunk)| (key, &**chunk))
    }
}
