//! The maps of a world: what has been changed of each, and which entities it has brought.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use caffeine_ecs::HostData;
use caffeine_schema::{Asset, Entity};
use glam::Vec2;
use serde::{Deserialize, Serialize};

use super::{Area, Chunk, ChunkKey, Layer, Map, Overhang, Tile};

/// The changes to one chunk.
#[derive(Clone, Serialize, Deserialize)]
pub struct Changed {
    /// [`Tile::UNCHANGED`] where the file's tile stands. A save shares it with the game.
    #[serde(with = "runs")]
    pub cells: Arc<Chunk>,
    /// The last mod to have changed it, whose quotas it counts against.
    pub editor: Option<String>,
}

/// By the ID of the layer.
pub type Edits = BTreeMap<(u32, ChunkKey), Changed>;

/// What an object has become.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Instance {
    /// Of the object and its layer at the time.
    pub fingerprint: u64,
    /// It may be gone.
    pub entity: Entity,
    /// What has been added to the layers of its sprites.
    pub sprite_layer: i32,
    /// Whether its sprite shows an animated tile.
    pub is_animated: bool,
}

/// The entities that a map has brought.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Brought {
    /// That of the version that they are from.
    pub fingerprint: u64,
    /// The mods that answer for them. The first, if any, owns them.
    pub mods: Vec<String>,
    /// The map's scale at the time, which its colliders keep.
    pub scale: Vec2,
    /// By ID. One that has been destroyed stays here, and so stays gone.
    pub objects: BTreeMap<u32, Instance>,
    /// By the ID of the layer.
    pub colliders: BTreeMap<(u32, ChunkKey), Vec<Entity>>,
}

/// A map with the handles of its images.
#[derive(Clone)]
pub struct Bound {
    /// What its files hold.
    pub map: Arc<Map>,
    /// None for an image that can have no handle.
    pub images: Vec<Asset>,
    /// The entities that show an animated tile.
    pub animated: Vec<(Entity, Tile)>,
}

impl Bound {
    /// Fills in `animated`.
    pub fn find_animated(&mut self, brought: &Brought) {
        let animated = brought.objects.iter().filter(|(_, instance)| instance.is_animated);
        self.animated = animated.filter_map(|(&id, it)| Some((it.entity, self.map.object(id)?.1.tile))).collect();
    }
}

/// The map of one entity.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Placed {
    /// Its file.
    pub asset: Asset,
    edits: Edits,
    /// The name and first ID of each tileset that the edits were made with.
    tilesets: Vec<(String, u32)>,
    /// An area that has all the edits.
    #[serde(skip)]
    edited: Area,
    /// That of the edits, by the ID of the layer.
    #[serde(skip)]
    overhangs: BTreeMap<u32, Overhang>,
    /// The chunks whose colliders are out of date.
    pub stale: BTreeSet<(u32, ChunkKey)>,
    /// Nothing until it has been its turn.
    pub brought: Option<Brought>,
    /// Nothing until its file has loaded.
    #[serde(skip)]
    pub bound: Option<Bound>,
}

impl Placed {
    /// One that has brought nothing yet.
    pub fn new(asset: Asset) -> Self {
        Self { asset, ..Self::default() }
    }

    /// What has been changed.
    pub fn edits(&self) -> &Edits {
        &self.edits
    }

    /// An area that has all of a layer's tiles.
    pub fn area(&self, layer: &Layer) -> Area {
        layer.grid().map(|grid| grid.area().union(self.edited)).unwrap_or_default()
    }

    pub(super) fn overhang(&self, layer: &Layer) -> Overhang {
        layer.overhang.union(self.overhangs.get(&layer.id).copied().unwrap_or_default())
    }

    /// Takes a version of the map as the one that is drawn.
    pub fn bind(&mut self, bound: Bound) {
        self.adapt(&bound.map);
        self.overhangs.clear();
        for ((layer, _), changed) in &self.edits {
            let overhang = self.overhangs.entry(*layer).or_default();
            *overhang = overhang.with(&bound.map, &changed.cells);
        }
        self.bound = Some(bound);
    }

    /// The cells of a chunk as they are now.
    pub fn chunk(&self, layer: &Layer, key: ChunkKey) -> Chunk {
        let mut chunk = original(layer, key);
        self.edits.get(&(layer.id, key)).into_iter().for_each(|changed| Self::overlay(&mut chunk, &changed.cells));
        chunk
    }

    /// Writes the cells that have changed.
    pub fn overlay(chunk: &mut Chunk, changes: &Chunk) {
        for (cell, &new) in chunk.iter_mut().zip(changes) {
            *cell = if new == Tile::UNCHANGED { *cell } else { new };
        }
    }

    /// Changes the cells of a chunk inside [`Area::ALL`]. What is again as in the file is forgotten.
    pub fn change(&mut self, map: &Map, layer: &Layer, key: ChunkKey, changes: &Chunk, editor: Option<&str>) {
        self.adapt(map);
        let (before, original) = (self.chunk(layer, key), original(layer, key));
        let mut cells = before;
        Self::overlay(&mut cells, changes);
        if cells == before {
            return;
        }
        self.stale.insert((layer.id, key));
        let overhang = self.overhangs.entry(layer.id).or_default();
        *overhang = overhang.with(map, changes);
        let editor = editor.map(String::from).or(self.edits.remove(&(layer.id, key)).and_then(|old| old.editor));
        if cells != original {
            let cells = std::array::from_fn(|at| if cells[at] == original[at] { Tile::UNCHANGED } else { cells[at] });
            self.edits.insert((layer.id, key), Changed { cells: Arc::new(cells), editor });
            self.edited = self.edited.union(key.area());
        }
    }

    /// Carries the edits over to a version of the map, whose tilesets may be numbered otherwise. A tile whose tileset is
    /// gone is no longer a change.
    pub fn adapt(&mut self, map: &Map) {
        let new = map.tilesets.iter().map(|set| (&set.name, &set.first));
        if self.tilesets.iter().map(|(name, first)| (name, first)).eq(new) {
            return;
        }
        let new = map.tilesets.iter().map(|set| (set.name.clone(), set.first)).collect();
        let old = std::mem::replace(&mut self.tilesets, new);
        let heir = |(index, (name, _)): (usize, &(String, u32))| {
            let earlier = old[..index].iter().filter(|(other, _)| other == name).count();
            map.tilesets.iter().filter(|set| set.name == *name).nth(earlier)
        };
        let heirs = Vec::from_iter(old.iter().enumerate().map(heir));
        let renumber = |tile: Tile| {
            let index = old.partition_point(|&(_, first)| first <= tile.id()).checked_sub(1)?;
            let (set, number) = (heirs[index]?, tile.id().checked_sub(old[index].1)?);
            (number < set.count).then(|| tile.with_id(set.first + number))
        };
        for changed in self.edits.values_mut() {
            let cells = Arc::make_mut(&mut changed.cells).iter_mut();
            cells.filter(|tile| ![Tile::EMPTY, Tile::UNCHANGED].contains(tile)).for_each(|tile| {
                *tile = renumber(*tile).unwrap_or(Tile::UNCHANGED);
            });
        }
    }
}

fn original(layer: &Layer, key: ChunkKey) -> Chunk {
    layer.grid().and_then(|grid| grid.chunk(key)).copied().unwrap_or([Tile::EMPTY; ChunkKey::CELLS])
}

/// What a mod's maps have cost a scene.
#[derive(Clone, Copy, Default, Serialize, Deserialize)]
pub struct Account {
    /// The tick before which no further map of its own is placed.
    pub rests_until: u64,
    /// The sets of components that its objects were the first to have.
    pub archetypes: usize,
}

/// The maps of one world.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct TileMaps {
    /// By the entity that has the [`TileMap`](super::TileMap).
    pub placed: BTreeMap<Entity, Placed>,
    /// What has come from maps that have since been changed for others, and is to be taken away.
    pub left_over: Vec<Brought>,
    /// By mod.
    pub accounts: BTreeMap<String, Account>,
}

impl TileMaps {
    /// The most maps that a game has in a scene.
    pub const MAX_OF_GAME: usize = 4096;
    /// The most that each mod has.
    pub const MAX_OF_MOD: usize = 64;

    /// An entity's map, which is a new one unless it was this file before.
    pub fn place(&mut self, entity: Entity, asset: Asset) -> &mut Placed {
        let placed = self.placed.entry(entity).or_insert_with(|| Placed::new(asset));
        if placed.asset != asset {
            self.left_over.extend(std::mem::replace(placed, Placed::new(asset)).brought);
        }
        placed
    }
}

impl HostData for TileMaps {
    type Saved = Self;
    const NAME: &'static str = "tile maps";
    const VERSION: u32 = 1;

    fn save(&self) -> Option<Self> {
        (!self.placed.is_empty() || !self.left_over.is_empty() || !self.accounts.is_empty()).then(|| self.clone())
    }

    fn load(mut saved: Self) -> Result<Self, String> {
        for placed in saved.placed.values_mut() {
            if placed.tilesets.len() > Map::MAX_TILESETS {
                return Err("a map has too many tilesets".into());
            }
            let chunks = || placed.edits.keys().chain(&placed.stale).map(|(_, key)| key.area());
            if !chunks().all(|area| Area::ALL.covers(area)) {
                return Err("a changed tile lies outside any map".into());
            }
            placed.edited = chunks().fold(Area::default(), Area::union);
        }
        Ok(saved)
    }
}

/// A chunk as runs of equal cells, so that one change takes a few bytes.
mod runs {
    use serde::de::Error;
    use serde::{Deserialize, Deserializer, Serialize, Serializer};

    use super::{Arc, Chunk, ChunkKey, Tile};

    pub(super) fn serialize<S: Serializer>(cells: &Arc<Chunk>, to: S) -> Result<S::Ok, S::Error> {
        let run = |run: &[Tile]| ((run.len() - 1) as u8, run[0].to_bits().wrapping_add(1));
        Vec::from_iter(cells.chunk_by(Tile::eq).map(run)).serialize(to)
    }

    pub(super) fn deserialize<'de, D: Deserializer<'de>>(from: D) -> Result<Arc<Chunk>, D::Error> {
        let tile = |code: u32| code.checked_sub(1).map_or(Tile::UNCHANGED, Tile::from_bits);
        let runs = Vec::<(u8, u32)>::deserialize(from)?.into_iter();
        let cells = runs.flat_map(|(more, code)| std::iter::repeat_n(tile(code), usize::from(more) + 1));
        let cells = Vec::from_iter(cells.take(ChunkKey::CELLS + 1)).try_into();
        cells.map(Arc::new).map_err(|_| D::Error::custom("a chunk of tiles has the wrong size"))
    }
}
