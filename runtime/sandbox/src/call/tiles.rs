//! Reading and changing the cells of maps.

use super::changes::Changes;
use super::{Call, Scope, scope};
use crate::usage::{CHUNK_BYTES, COLLIDER_BYTES};
use caffeine_assets::Status;
use caffeine_ecs::World;
use caffeine_graphics::tiles::{Area, Chunk, ChunkKey, Layer, Map, Placed, Solids, Tile, TileMap, TileMaps};
use caffeine_scene::{Collider2D, Deed, Permit, Whose};
use caffeine_schema::{Asset, Entity};
use glam::{Affine2, IVec2, UVec2, Vec2};
use std::collections::BTreeMap;
use std::sync::Arc;
use wasmtime::{Result, ensure};

/// In one read or write.
const MAX_CELLS: u64 = 1 << 20;

/// What a call has written to one map.
pub(super) struct TileWrites {
    map: Arc<Map>,
    /// By the index of the layer, each with whether its colliders have been paid for.
    chunks: BTreeMap<(usize, ChunkKey), (Box<Chunk>, bool)>,
}

/// An entity's map as a call finds it.
struct Opened<'a> {
    key: (Entity, Asset),
    map: Arc<Map>,
    placed: Option<&'a Placed>,
}

impl Opened<'_> {
    fn layer(&self, index: u32) -> Result<&Layer, String> {
        self.map.layers.get(index as usize).ok_or_else(|| format!("{} has no layer {index}", self.map.file))
    }

    fn tile_layer(&self, index: u32) -> Result<&Layer, String> {
        let layer = self.layer(index)?;
        layer.grid().map(|_| layer).ok_or_else(|| format!("`{}` is no tile layer of {}", layer.name, self.map.file))
    }

    /// From the newest to the file's.
    fn versions<'a>(&'a self, changes: &'a Changes, index: u32, key: ChunkKey) -> [Option<&'a Chunk>; 3] {
        let layer = &self.map.layers[index as usize];
        let written = changes.tiles.get(&self.key).and_then(|writes| writes.chunks.get(&(index as usize, key)));
        let changed = self.placed.and_then(|placed| placed.edits().get(&(layer.id, key)));
        [
            written.map(|(cells, _)| &**cells),
            changed.map(|it| &*it.cells),
            layer.grid().and_then(|grid| grid.chunk(key)),
        ]
    }
}

fn newest(versions: [Option<&Chunk>; 3], index: usize) -> Tile {
    versions.into_iter().flatten().map(|chunk| chunk[index]).find(|&tile| tile != Tile::UNCHANGED).unwrap_or_default()
}

/// It is cut off where coordinates end.
fn area((min, size): (IVec2, UVec2)) -> Result<(Area, usize)> {
    let cells = size.as_u64vec2().element_product();
    ensure!(cells <= MAX_CELLS, "an area of {}×{} has more than {MAX_CELLS} cells", size.x, size.y);
    Ok((Area { min, end: min.saturating_add_unsigned(size) }, cells as usize))
}

impl Changes {
    fn open_map<'a>(&mut self, scope: &'a Scope, entity: Entity) -> Result<Result<Opened<'a>, String>> {
        let (id, world, assets) = (scope.engine_type::<TileMap>()?, scope.world(), &scope.assets);
        self.admit_read(scope, entity, id)?;
        let placed = world.host::<TileMaps>().and_then(|maps| maps.placed.get(&entity));
        // A walk that has the component out may well be the one that changes the tiles.
        let asset = match self.look(scope, entity, id, |bytes| world.decode::<TileMap>(bytes).map(|it| it.map)) {
            Ok(asset) => asset.flatten(),
            Err(_) => world.get::<TileMap>(entity).map(|it| it.map),
        };
        let Some(asset) = asset.filter(|asset| !asset.is_none()) else {
            return Ok(Err(format!("entity {entity} has no map")));
        };
        let placed = placed.filter(|placed| placed.asset == asset);
        let loaded = || assets.get::<Map>(asset).map(|loaded| loaded.value);
        let known = self
            .tiles
            .get(&(entity, asset))
            .map(|writes| &writes.map)
            .or(placed.and_then(|it| Some(&it.bound.as_ref()?.map)));
        let map = known.cloned().or_else(loaded).or_else(|| {
            let path = assets.path(asset).or_else(|| self.assets.get(&asset).cloned());
            assets.load_now(path.filter(|_| scope.part.is_none())?.as_str()).ok().and_then(|_| loaded())
        });
        let why = || match assets.problem(asset).filter(|_| assets.status(asset) == Status::Failed) {
            Some(problem) => problem.to_string(),
            None => format!("what entity {entity} names as its map is none, or has not loaded"),
        };
        Ok(map.map(|map| Opened { key: (entity, asset), map, placed }).ok_or_else(why))
    }

    /// The objects that would be destroyed with the maps among some entities.
    pub(super) fn objects_of_maps(scope: &Scope, entities: impl Iterator<Item = Entity>) -> Vec<Entity> {
        let maps = scope.world().host::<TileMaps>();
        let brought = entities.filter_map(|entity| maps?.placed.get(&entity)?.brought.as_ref());
        brought.flat_map(|brought| brought.objects.values().map(|object| object.entity)).collect()
    }

    /// After the call's spawns.
    pub(super) fn land_tiles(&mut self, world: &mut World, editor: Option<&str>) {
        while let Some(((entity, asset), TileWrites { map, chunks })) = self.tiles.pop_first() {
            if world.get::<TileMap>(entity).is_some_and(|now| now.map == asset) {
                let placed = world.host_mut::<TileMaps>().place(entity, asset);
                for ((layer, key), (cells, _)) in chunks {
                    placed.change(&map, &map.layers[layer], key, &cells, editor);
                }
            }
        }
    }
}

/// Which file each of others' maps is, if the package could change that. A mod may not, since it would so spawn and
/// destroy entities of theirs.
pub(super) fn maps_of_others(world: &World, permit: &Permit) -> Vec<(Entity, Asset)> {
    let (mut maps, id) = (Vec::new(), permit.of().and(world.types().of::<TileMap>()));
    if let Some(id) = id.filter(|&id| permit.may_write(id, Whose::Others, world.types())) {
        let is_others = |types: &[_]| types.contains(&id) && permit.whose(types) == Whose::Others;
        let entities = world.entities_where(is_others).into_iter();
        maps.extend(entities.filter_map(|entity| Some((entity, world.get::<TileMap>(entity)?.map))));
    }
    maps
}

pub(super) fn restore_maps(world: &mut World, maps: Vec<(Entity, Asset)>) {
    for (entity, map) in maps {
        if let Some(&now) = world.get::<TileMap>(entity).filter(|now| now.map != map) {
            world.insert(entity, TileMap { map, ..now });
        }
    }
}

impl Call {
    pub(crate) fn ask_map<R>(
        &mut self,
        entity: Entity,
        ask: impl FnOnce(&Map) -> Result<R, String>,
    ) -> Result<Result<R, String>> {
        Ok(self.changes.open_map(scope(&self.scope)?, entity)?.and_then(|opened| ask(&opened.map)))
    }

    pub(crate) fn tile_grid(&mut self, entity: Entity, layer: u32) -> Result<Result<Affine2, String>> {
        let opened = self.changes.open_map(scope(&self.scope)?, entity)?;
        let cells = opened.and_then(|opened| Ok((opened.map.cell, opened.layer(layer)?.offset)));
        let (place, up) = (self.world_transform(entity)?, Vec2::new(1.0, -1.0));
        Ok(cells.and_then(|(cell, offset)| {
            Ok(place?.to_affine() * Affine2::from_translation(offset * up) * Affine2::from_scale(cell * up))
        }))
    }

    pub(crate) fn tile(&mut self, entity: Entity, layer: u32, cell: IVec2) -> Result<Result<u32, String>> {
        let (key, index) = ChunkKey::of(cell);
        Ok(self.changes.open_map(scope(&self.scope)?, entity)?.and_then(|opened| {
            opened.tile_layer(layer).map(|_| newest(opened.versions(&self.changes, layer, key), index).to_bits())
        }))
    }

    pub(crate) fn read_tiles(
        &mut self,
        entity: Entity,
        layer: u32,
        cells: (IVec2, UVec2),
    ) -> Result<Result<Vec<u32>, String>> {
        let ((area, count), width) = (area(cells)?, cells.1.x as usize);
        Ok(self.changes.open_map(scope(&self.scope)?, entity)?.and_then(|opened| {
            opened.tile_layer(layer)?;
            let mut tiles = vec![0; count];
            for key in ChunkKey::over(area.intersection(Area::ALL)) {
                let versions = opened.versions(&self.changes, layer, key);
                for cell in key.area().intersection(area).cells() {
                    let at = (cell - area.min).as_uvec2();
                    tiles[at.y as usize * width + at.x as usize] = newest(versions, ChunkKey::of(cell).1).to_bits();
                }
            }
            Ok(tiles)
        }))
    }

    /// `tiles` are little-endian.
    pub(crate) fn write_tiles(
        &mut self,
        entity: Entity,
        index: u32,
        cells: (IVec2, UVec2),
        tiles: &[u32],
    ) -> Result<Result<(), String>> {
        let (scope, changes, (area, count)) = (scope(&self.scope)?, &mut self.changes, area(cells)?);
        scope.forbid_in_parallel("change tiles")?;
        ensure!(tiles.len() == count || tiles.len() == 1, "expected 1 or {count} tiles, got {}", tiles.len());
        let whose = changes.whose(scope, entity);
        scope.admit(Deed::Write(scope.engine_type::<TileMap>()?, whose))?;
        let decode = |bits: u32| Tile::from_bits(u32::from_le(bits));
        let checked = changes.open_map(scope, entity)?.and_then(|opened| {
            opened.tile_layer(index)?;
            let is_stray = |&tile: &Tile| tile != Tile::EMPTY && opened.map.tileset(tile).is_none();
            match tiles.chunk_by(u32::eq).map(|run| decode(run[0])).find(is_stray) {
                Some(stray) => Err(format!("tile {} is in no tileset of {}", stray.id(), opened.map.file)),
                None if count > 0 && !Area::ALL.covers(area) => {
                    Err(format!("a cell lies within {} of 0", Area::ALL.end.x))
                }
                None => Ok(opened),
            }
        });
        let opened = match checked {
            Ok(opened) => opened,
            Err(cause) => return Ok(Err(cause)),
        };
        let (map, is_mods) = (&*opened.map, scope.links.quotas.is_some());
        let is_the_worlds = scope.world().get::<TileMap>(entity).is_some_and(|it| it.map == opened.key.1);
        ensure!(is_the_worlds || whose == Whose::Own, "it cannot change which map another's entity has");
        if is_mods && opened.placed.is_none() && !changes.tiles.contains_key(&opened.key) {
            let placed = scope.world().host::<TileMaps>().into_iter().flat_map(|maps| maps.placed.keys());
            let own = placed.filter(|&&entity| changes.whose(scope, entity) == Whose::Own).count();
            ensure!(
                own + changes.tiles.len() < TileMaps::MAX_OF_MOD,
                "it would have over {} tile maps",
                TileMaps::MAX_OF_MOD
            );
        }
        let (layer, mut solids) = (&map.layers[index as usize], Solids::new(map));
        for key in ChunkKey::over(area) {
            let versions = opened.versions(changes, index, key);
            let (is_new, mut written) =
                (versions[0].is_none(), *versions[0].unwrap_or(&[Tile::UNCHANGED; ChunkKey::CELLS]));
            let (mut collides, mut last) = (false, None);
            for cell in key.area().intersection(area).cells() {
                let (at, inside) = ((cell - area.min).as_uvec2(), ChunkKey::of(cell).1);
                let (old, new) =
                    (newest(versions, inside), decode(tiles[(at.y * cells.1.x + at.x) as usize % tiles.len()]));
                if is_mods && !collides && old != new && last.replace((old, new)) != Some((old, new)) {
                    collides = solids.any(layer, old) || solids.any(layer, new);
                }
                written[inside] = new;
            }
            if is_new {
                changes.charge_data(scope, 0, CHUNK_BYTES)?;
            }
            let was_paid = changes
                .tiles
                .get(&opened.key)
                .and_then(|it| it.chunks.get(&(index as usize, key)))
                .is_some_and(|it| it.1);
            if collides && !was_paid {
                scope.admit(Deed::Write(scope.engine_type::<Collider2D>()?, whose))?;
                let most = ChunkKey::CELLS * map.most_shapes;
                changes.charge_data(scope, most, most * COLLIDER_BYTES)?;
            }
            let writes = changes.tiles.entry(opened.key);
            let writes = writes.or_insert_with(|| TileWrites { map: opened.map.clone(), chunks: BTreeMap::new() });
            writes.chunks.insert((index as usize, key), (Box::new(written), was_paid || collides));
        }
        Ok(Ok(()))
    }
}
