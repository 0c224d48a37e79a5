//! Tile maps: what a map's file holds, what a game has changed of it, its solid parts, and how it is drawn.
//!
//! Cells and a map's own pixels count from its top left with y down, as in an editor.

mod draw;
mod grid;
mod map;
mod object;
mod overhang;
mod placed;
mod solids;
#[cfg(test)]
mod tests;
mod tileset;

pub(crate) use draw::draw;
pub use grid::{Area, Chunk, ChunkKey, Grid, Tile};
pub use map::{Content, Layer, Map, Properties};
pub use object::{Object, Outline};
pub use overhang::Overhang;
pub use placed::{Account, Bound, Brought, Changed, Edits, Instance, Placed, TileMaps};
pub use solids::{Marks, Solid, Solids};
pub use tileset::{Picture, TileShape, TileType, Tileset};

use caffeine_schema::{Asset, Color, Component, Entity, Text};
use glam::Vec2;

use crate::Filter;

/// A Tiled map, with its top left corner at the entity's position. Its objects and its solid tiles become entities.
#[derive(Component, Clone, Copy, Debug, PartialEq)]
#[repr(C)]
pub struct TileMap {
    /// A `.tmx` or `.tmj` file. Naming another takes away all that the old one has brought.
    pub map: Asset,
    /// Multiplies the colours of its layers, and not of its objects' entities. Its alpha is their opacity.
    pub tint: Color,
    /// Added to the sprite layer of each of its layers.
    pub layer: i32,
    /// A bit for each of its first 64 layers that is not to be drawn, from the bottom up.
    pub hidden_layers: u64,
    /// Whether its layers are drawn. The entities of its objects have sprites of their own.
    pub visible: bool,
    /// Whether it is sharp or smooth when scaled or turned.
    pub filter: Filter,
}

impl Default for TileMap {
    fn default() -> Self {
        Self {
            map: Asset::NONE,
            tint: Color::WHITE,
            layer: 0,
            hidden_layers: 0,
            visible: true,
            filter: Filter::Default,
        }
    }
}

/// The entity was made from an object of a map.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq)]
#[repr(C)]
pub struct MapObject {
    /// The entity that has the `TileMap`.
    pub map: Entity,
    /// The object's ID in Tiled.
    pub id: u32,
    /// Its width and height in the map's pixels.
    pub size: Vec2,
    /// Its class.
    pub class: Text<64>,
}
