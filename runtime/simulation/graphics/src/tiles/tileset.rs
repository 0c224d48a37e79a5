use std::collections::BTreeMap;

use glam::{UVec2, Vec2};

use super::{Marks, Properties};

/// A part of one of a map's images.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Picture {
    /// An index into [`Map::images`](super::Map::images).
    pub image: usize,
    /// Its top left.
    pub corner: UVec2,
    /// Zero if the file does not tell, which means all of the image.
    pub size: UVec2,
}

/// A box or an ellipse from Tiled's collision editor, in the pixels of its tile.
#[derive(Clone, Copy, Debug, PartialEq)]
#[expect(missing_docs, reason = "the type's comment has them")]
pub struct TileShape {
    pub min: Vec2,
    pub max: Vec2,
    pub is_round: bool,
    pub marks: Marks,
}

/// What a tileset says of one of its tiles.
#[derive(Debug, Default)]
pub struct TileType {
    /// Its own image, in a collection.
    pub picture: Option<Picture>,
    /// Empty if it has none.
    pub class: String,
    /// Its custom properties.
    pub properties: Properties,
    /// Those of them that are about collision.
    pub marks: Marks,
    /// With none, a solid tile fills its picture.
    pub shapes: Vec<TileShape>,
    /// Each frame's tile, and the millisecond at which it ends.
    pub frames: Vec<(u32, u64)>,
}

/// Tiles that are cut from one image, or that have one each. It numbers them from 0.
#[derive(Debug, Default)]
pub struct Tileset {
    /// What saved games know it by.
    pub name: String,
    /// The map's ID for its tile 0.
    pub first: u32,
    /// One more than its highest number.
    pub count: u32,
    /// Tile 0, unless it is a collection.
    pub sheet: Option<Picture>,
    /// In the sheet, and at least 1.
    pub columns: u32,
    /// The pixels between two tiles of the sheet.
    pub spacing: u32,
    /// Moves each picture, with y down.
    pub offset: Vec2,
    /// The point of a tile object that its coordinates give, as a fraction from its top left.
    pub alignment: Vec2,
    /// Whether a picture is scaled to its cell.
    pub fits_grid: bool,
    /// Whether it then keeps its proportions.
    pub keeps_aspect: bool,
    /// For all its tiles.
    pub marks: Marks,
    /// Those that it says anything of.
    pub tiles: BTreeMap<u32, TileType>,
}

impl Tileset {
    /// What a tile looks like, apart from any animation.
    pub fn picture(&self, number: u32) -> Option<Picture> {
        let Some(first) = self.sheet else { return self.tiles.get(&number)?.picture };
        let place = UVec2::new(number % self.columns, number / self.columns);
        let step = first.size.saturating_add(UVec2::splat(self.spacing));
        (number < self.count)
            .then(|| Picture { corner: first.corner.saturating_add(place.saturating_mul(step)), ..first })
    }

    /// What it looks like so many milliseconds into the scene.
    pub fn picture_at(&self, number: u32, time: u64) -> Option<Picture> {
        let frames = self.tiles.get(&number).map_or(&[][..], |tile| &tile.frames);
        self.picture(match frames.last() {
            Some(&(_, length)) if length > 0 => frames[frames.partition_point(|&(_, end)| end <= time % length)].0,
            _ => number,
        })
    }

    /// Where a picture of this size lies from the top left of its cell, before `offset`, and how large it is there.
    pub fn fit(&self, size: Vec2, cell: Vec2) -> (Vec2, Vec2) {
        match (self.fits_grid, self.keeps_aspect) {
            (false, _) => (Vec2::new(0.0, cell.y - size.y), size),
            (true, false) => (Vec2::ZERO, cell),
            (true, true) => {
                let size = size * (cell / size).min_element();
                ((cell - size) / 2.0, size)
            }
        }
    }
}
