//! `caffeine:engine/tiles`.

use super::{Interface, word};
use caffeine_graphics::tiles::Tile;
use caffeine_schema::Entity;
use glam::{IVec2, UVec2};
use wasmtime::component::{ComponentType, Lift, WasmList};

#[derive(Clone, Copy, ComponentType, Lift)]
#[component(record)]
struct Area {
    x: i32,
    y: i32,
    width: u32,
    height: u32,
}

impl Area {
    fn split(self) -> (IVec2, UVec2) {
        (IVec2::new(self.x, self.y), UVec2::new(self.width, self.height))
    }
}

pub(super) fn define(tiles: &mut Interface<'_>) -> wasmtime::Result<()> {
    let id = Entity::from_bits;
    tiles.function("describe", move |call, _, (map,)| call.ask_map(id(map), |map| Ok(map.describe().to_string())))?;
    tiles.function("describe-tile", move |call, _, (map, tile)| {
        call.ask_map(id(map), |map| Ok(map.describe_tile(Tile::from_bits(tile)).map(|json| json.to_string())))
    })?;
    tiles.function("describe-object", move |call, _, (map, object)| {
        call.ask_map(id(map), |map| Ok(map.describe_object(object).map(|json| json.to_string())))
    })?;
    tiles.function("find-layer", move |call, memory, (map, name)| {
        let name = word(&name, memory)?;
        call.ask_map(id(map), |map| map.find_layer(&name).map(|index| index as u32))
    })?;
    tiles.function("find-tile", move |call, memory, (map, class)| {
        let class = word(&class, memory)?;
        call.ask_map(id(map), |map| map.find_tile(&class).map(Tile::to_bits))
    })?;
    tiles.function("grid", move |call, _, (map, layer)| {
        Ok(call.tile_grid(id(map), layer)?.map(|grid| grid.to_cols_array().to_vec()))
    })?;
    tiles.function("get", move |call, _, (map, layer, x, y)| call.tile(id(map), layer, IVec2::new(x, y)))?;
    tiles.function("read", move |call, _, (map, layer, area): (u64, u32, Area)| {
        call.read_tiles(id(map), layer, area.split())
    })?;
    tiles.function("write", move |call, memory, (map, layer, area, tiles): (u64, u32, Area, WasmList<u32>)| {
        call.write_tiles(id(map), layer, area.split(), tiles.as_le_slice(memory))
    })
}
