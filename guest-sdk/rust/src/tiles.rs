//! The cells of tile maps, and what a map says of its tiles and objects.
//!
//! Cells are counted as in Tiled: from the map's top left, with y down.
//!
//! ```no_run
//! # use caffeine_sdk::prelude::*;
//! let level = tiles::Map(spawn((Position2D::default(), TileMap::load("levels/cave.tmx"))));
//! let ground = level.layer("Ground");
//! ground.fill(IVec2::new(0, 10), UVec2::new(40, 2), level.tile("rock"));
//! let cell = ground.cell_at(vec2(100.0, -170.0));
//! if level.tile_info(ground.get(cell)).is_some_and(|tile| tile.class == "rock") {
//!     ground.set(cell, tiles::Tile::EMPTY);
//! }
//! ```
//!
//! Each function panics if its entity has no map, or the map's file is broken. [`Map::try_info`] tells.

use crate::bindings::tiles;
use crate::helpers::or_panic;
use crate::{Entity, MapObject, Rect, TileMap};
use glam::{Affine2, IVec2, UVec2, Vec2};
use serde::Deserialize;
use serde::de::DeserializeOwned;

impl TileMap {
    /// The map of a `.tmx` or `.tmj` file.
    pub fn load(path: &str) -> Self {
        Self { map: crate::assets::load(path), ..Self::default() }
    }
}

impl MapObject {
    /// All that the map says of the object, unless an edit has removed it.
    pub fn info(&self) -> Option<ObjectInfo> {
        or_panic(tiles::describe_object(self.map.to_bits(), self.id)).map(|json| parse(&json))
    }
}

/// What a cell holds: Tiled's global tile ID, under three bits for flips.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, serde::Serialize, Deserialize)]
pub struct Tile(pub u32);

impl Tile {
    /// No tile.
    pub const EMPTY: Self = Self(0);

    /// Whether it is no tile.
    pub fn is_empty(self) -> bool {
        self.unflipped() == Self::EMPTY
    }

    /// The same tile as its tileset has it.
    #[must_use]
    pub fn unflipped(self) -> Self {
        Self(self.0 & ((1 << 28) - 1))
    }

    /// Mirrored left to right.
    #[must_use]
    pub fn flipped_x(self) -> Self {
        Self(self.0 ^ 1 << 31)
    }

    /// Mirrored top to bottom.
    #[must_use]
    pub fn flipped_y(self) -> Self {
        Self(self.0 ^ 1 << 30)
    }

    /// Turned a quarter clockwise.
    #[must_use]
    pub fn turned(self) -> Self {
        let [x, y, diagonal] = [31, 30, 29].map(|bit| self.0 >> bit & 1);
        Self(self.unflipped().0 | (y ^ 1) << 31 | x << 30 | (diagonal ^ 1) << 29)
    }
}

/// An entity that has a [`TileMap`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Map(pub Entity);

impl Map {
    /// Its size, layers, tilesets and properties.
    pub fn info(self) -> MapInfo {
        or_panic(self.try_info())
    }

    /// The same, or why the entity has no map.
    pub fn try_info(self) -> Result<MapInfo, String> {
        tiles::describe(self.0.to_bits()).map(|json| parse(&json))
    }

    /// The lowest layer of this name. It panics if there is none.
    pub fn layer(self, name: &str) -> Layer {
        Layer { map: self.0, index: or_panic(tiles::find_layer(self.0.to_bits(), name)) }
    }

    /// The first tile of this class. It panics if there is none.
    pub fn tile(self, class: &str) -> Tile {
        Tile(or_panic(tiles::find_tile(self.0.to_bits(), class)))
    }

    /// The class and the properties of a tile, unless it is empty. For many cells, ask once for each kind of tile.
    pub fn tile_info(self, tile: Tile) -> Option<TileInfo> {
        or_panic(tiles::describe_tile(self.0.to_bits(), tile.0)).map(|json| parse(&json))
    }

    /// The upright box around it in the world, as the `bounds` of a camera want it.
    pub fn bounds(self) -> Rect {
        let (MapInfo { cell_size, corner, size, .. }, place) = (self.info(), crate::Hierarchy::world_transform(self.0));
        let corners =
            [IVec2::ZERO, IVec2::X, IVec2::Y, IVec2::ONE].map(|at| (corner + size * at).as_vec2() * cell_size);
        let corners = corners.map(|at| place.to_world(Vec2::new(at.x, -at.y)));
        let (min, max) = corners.iter().fold((Vec2::MAX, Vec2::MIN), |(min, max), &at| (min.min(at), max.max(at)));
        Rect::new(min.x, min.y, max.x - min.x, max.y - min.y)
    }
}

/// A layer of a map. Its cells go on beyond the map's size, to 65,536 in each direction.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Layer {
    /// The entity that has the [`TileMap`].
    pub map: Entity,
    /// An index into [`MapInfo::layers`].
    pub index: u32,
}

impl Layer {
    /// The tile in a cell.
    pub fn get(self, cell: IVec2) -> Tile {
        Tile(or_panic(tiles::get(self.map.to_bits(), self.index, cell.x, cell.y)))
    }

    /// Changes one cell. Colliders follow before physics next runs.
    pub fn set(self, cell: IVec2, tile: Tile) {
        self.fill(cell, UVec2::ONE, tile);
    }

    /// The tiles from `corner` to the right and down, row by row. They may be 1,048,576.
    pub fn read(self, corner: IVec2, size: UVec2) -> Vec<Tile> {
        or_panic(tiles::read(self.map.to_bits(), self.index, area(corner, size))).into_iter().map(Tile).collect()
    }

    /// Changes those cells, given row by row.
    pub fn write(self, corner: IVec2, size: UVec2, rows: &[Tile]) {
        let rows = Vec::from_iter(rows.iter().map(|tile| tile.0));
        or_panic(tiles::write(self.map.to_bits(), self.index, area(corner, size), &rows));
    }

    /// Changes them all to one tile.
    pub fn fill(self, corner: IVec2, size: UVec2, tile: Tile) {
        or_panic(tiles::write(self.map.to_bits(), self.index, area(corner, size), &[tile.0]));
    }

    /// The cell that a point of the world is in.
    pub fn cell_at(self, point: Vec2) -> IVec2 {
        // The origin goes first, so that a point on the edge of a cell is not lost to rounding.
        let grid = self.grid();
        let (offset, determinant) = (point - grid.translation, grid.matrix2.determinant());
        (Vec2::new(offset.perp_dot(grid.y_axis), grid.x_axis.perp_dot(offset)) / determinant).floor().as_ivec2()
    }

    /// The middle of a cell in the world.
    pub fn center_of(self, cell: IVec2) -> Vec2 {
        self.grid().transform_point2(cell.as_vec2() + 0.5)
    }

    /// From cells to the world, for converting many. A cell's coordinates are those of its top left.
    pub fn grid(self) -> Affine2 {
        Affine2::from_cols_slice(&or_panic(tiles::grid(self.map.to_bits(), self.index)))
    }
}

fn area(IVec2 { x, y }: IVec2, size: UVec2) -> tiles::Area {
    tiles::Area { x, y, width: size.x, height: size.y }
}

fn parse<T: DeserializeOwned>(json: &str) -> T {
    or_panic(serde_json::from_str(json))
}

/// Custom properties. A colour is `"#rrggbbaa"`, a file its path, an object its ID as text, and a class a JSON object.
#[derive(Clone, Debug, Default, Deserialize)]
pub struct Properties(pub serde_json::Map<String, serde_json::Value>);

impl Properties {
    /// One of them, if it is there and is a `T`.
    pub fn get<T: DeserializeOwned>(&self, name: &str) -> Option<T> {
        T::deserialize(self.0.get(name)?).ok()
    }
}

/// What a map's file says of it.
#[derive(Clone, Debug, Deserialize)]
#[non_exhaustive]
pub struct MapInfo {
    /// In the map's pixels.
    pub cell_size: Vec2,
    /// Its top left cell, which is 0, 0 unless it is infinite.
    pub corner: IVec2,
    /// In cells. For an infinite map, that of the part that has tiles.
    pub size: IVec2,
    /// What Tiled shows behind it. The engine does not draw this.
    pub background: Option<[f32; 4]>,
    /// From the bottom up, with the groups left out.
    pub layers: Vec<LayerInfo>,
    /// In the order of their IDs.
    pub tilesets: Vec<TilesetInfo>,
    /// Its custom properties.
    pub properties: Properties,
}

/// What a map says of a layer.
#[derive(Clone, Debug, Deserialize)]
#[non_exhaustive]
pub struct LayerInfo {
    /// Not always unique.
    pub name: String,
    /// `tiles`, `objects` or `image`.
    pub kind: String,
    /// May be empty.
    pub class: String,
    /// The layer of sprites that it is drawn in, before [`TileMap::layer`] is added.
    pub sprite_layer: i32,
    /// Its custom properties.
    pub properties: Properties,
}

/// What a map says of a tileset.
#[derive(Clone, Debug, Deserialize)]
#[non_exhaustive]
pub struct TilesetInfo {
    /// As in Tiled.
    pub name: String,
    /// Its tile `n` is `Tile(first + n)`.
    pub first: u32,
    /// One more than its highest number.
    pub count: u32,
}

/// What a tileset says of a tile.
#[derive(Clone, Debug, Deserialize)]
#[non_exhaustive]
pub struct TileInfo {
    /// The tileset's name.
    pub tileset: String,
    /// Its number there.
    pub number: u32,
    /// May be empty.
    pub class: String,
    /// Its custom properties.
    pub properties: Properties,
}

/// What a map says of an object.
#[derive(Clone, Debug, Deserialize)]
#[non_exhaustive]
pub struct ObjectInfo {
    /// May be empty.
    pub name: String,
    /// May be empty.
    pub class: String,
    /// The name of its layer.
    pub layer: String,
    /// `rectangle`, `ellipse`, `point`, `polygon` or `polyline`.
    pub shape: String,
    /// The corners of the last two, from where its entity began, with y up.
    pub points: Vec<Vec2>,
    /// What a tile object shows.
    pub tile: Tile,
    /// Its custom properties, with those of its template and its tile.
    pub properties: Properties,
}
