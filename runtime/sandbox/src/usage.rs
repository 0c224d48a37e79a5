//! What a mod has in a world, for its quotas.

use crate::call::Used;
use caffeine_ecs::{Shape, TypeId, World};
use caffeine_graphics::tiles::{Chunk, ChunkKey, TileMaps};
use caffeine_package::{Mod, ModLimits};
use caffeine_scene::ownership;
use caffeine_schema::{Asset, Role};
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use std::sync::Arc;

/// What an entity or a waiting event counts as, besides its values.
pub(crate) const OVERHEAD_BYTES: usize = 32;
/// What a chunk of changed tiles counts as, and a collider of those.
pub(crate) const CHUNK_BYTES: usize = size_of::<Chunk>() + 4 * OVERHEAD_BYTES;
pub(crate) const COLLIDER_BYTES: usize = 256;

/// What one of a mod's guests has used of a scene, where the world does not show it. It outlives the guest's code.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Tally {
    pub(crate) archetypes: usize,
    /// Its own counts, by the bits of the handle, so that it cannot release what another has retained.
    retained: BTreeMap<u64, u32>,
    /// The scene's tick, and what it has published and queued in that.
    #[serde(skip)]
    pub(crate) in_tick: (u64, usize, usize),
    /// The bytes that it has queued since the world last gave back spare memory.
    #[serde(skip)]
    pub(crate) churn: usize,
}

impl Tally {
    pub(crate) fn used(&self) -> Used {
        Used { archetypes: self.archetypes, events: self.in_tick.1, queued: self.in_tick.2 }
    }

    /// Counts an asset up or down, and tells whether that took it from or to zero.
    pub(crate) fn retain(&mut self, asset: Asset, up: bool) -> bool {
        let before = self.retained.remove(&asset.to_bits()).unwrap_or(0);
        let after = if up { before.saturating_add(1) } else { before.saturating_sub(1) };
        self.retained.extend((after > 0).then_some((asset.to_bits(), after)));
        (before == 0) != (after == 0)
    }
}

/// A mod's entities, and the bytes of those, of its components on others, and of its waiting events.
#[derive(Clone, Copy, Default)]
pub(crate) struct Usage {
    pub(crate) entities: usize,
    pub(crate) bytes: usize,
}

impl Usage {
    /// It looks at every archetype that has entities.
    pub(crate) fn of(of: &Mod, world: &World) -> Self {
        Self::with_sizes(of, world, |id| world.types()[id].shape.size())
    }

    fn with_sizes(of: &Mod, world: &World, size: impl Fn(TypeId) -> usize) -> Self {
        let (package, types, mut usage) = (of.name(), world.types(), Self::default());
        // Only a mod that it does not know can have put such a component there, and that one pays for it.
        let is_strange = |name: &str| {
            let home = name.split_once('.').map(|(home, _)| home).filter(|&home| home != package && !of.needs(home));
            home.is_some_and(|home| ownership::tag(types, home).is_some())
        };
        let tag = ownership::tag(types, package);
        for (components, rows) in world.populations() {
            let is_own = tag.is_some_and(|tag| components.contains(&tag));
            let counted = components.iter().filter(|&&id| {
                let name = types[id].shape.name();
                if is_own { !is_strange(name) } else { is_of(package, name) }
            });
            usage.bytes +=
                rows * (counted.map(|&id| size(id)).sum::<usize>() + if is_own { OVERHEAD_BYTES } else { 0 });
            usage.entities += if is_own { rows } else { 0 };
        }
        for (id, _) in types.with_role(Role::Event).filter(|(_, info)| is_of(package, info.shape.name())) {
            usage.bytes += world.events().pending(id) * (size(id) + OVERHEAD_BYTES);
        }
        world.host().into_iter().for_each(|maps| usage.add_tiles(package, maps));
        usage
    }

    /// The chunks that a mod was the last to change, with those of their colliders that are not its own entities.
    fn add_tiles(&mut self, package: &str, maps: &TileMaps) {
        for placed in maps.placed.values() {
            let of_others = placed.brought.as_ref().filter(|it| it.mods.first().is_none_or(|owner| owner != package));
            let most = ChunkKey::CELLS * placed.bound.as_ref().map_or(1, |bound| bound.map.most_shapes);
            for (key, _) in placed.edits().iter().filter(|(_, changed)| changed.editor.as_deref() == Some(package)) {
                let made = of_others.and_then(|brought| brought.colliders.get(key)).map_or(0, Vec::len);
                let colliders = if placed.stale.contains(key) { most } else { made };
                self.entities += colliders;
                self.bytes += CHUNK_BYTES + colliders * COLLIDER_BYTES;
            }
        }
    }
}

/// What is left of a mod's quotas in a world, for the entities that the engine spawns on its behalf.
pub struct Room(Usage);

impl Room {
    /// It looks at every archetype that has entities.
    pub fn of(of: &Mod, world: &World, quotas: &ModLimits) -> Self {
        let Usage { entities, bytes } = Usage::of(of, world);
        let (most, most_bytes) = (quotas.entities as usize, (quotas.data_mb as usize) << 20);
        Self(Usage { entities: most.saturating_sub(entities), bytes: most_bytes.saturating_sub(bytes) })
    }

    /// Takes entities with so many bytes of components, or nothing. The error starts with "it".
    pub fn take(&mut self, entities: usize, bytes: usize, quotas: &ModLimits) -> Result<(), String> {
        let too_many =
            || format!("it would have more than {} entities{}", quotas.entities, ModLimits::cure("entities"));
        self.0 = Usage {
            entities: self.0.entities.checked_sub(entities).ok_or_else(too_many)?,
            bytes: self.0.bytes.checked_sub(bytes + entities * OVERHEAD_BYTES).ok_or_else(|| too_much_data(quotas))?,
        };
        Ok(())
    }
}

pub(crate) fn is_of(package: &str, name: &str) -> bool {
    name.strip_prefix(package).is_some_and(|rest| rest.starts_with('.'))
}

pub(crate) fn too_much_data(quotas: &ModLimits) -> String {
    format!("it would have more than {} MiB of components and events{}", quotas.data_mb, ModLimits::cure("data_mb"))
}

/// Checks, before any value is converted, that a mod stays within its quotas once these are its types.
pub fn check_types(of: &Mod, shapes: &[Arc<Shape>], world: &World, quotas: &ModLimits) -> Result<(), String> {
    let package = of.name();
    let successor = |name: &str| {
        shapes.iter().find(|shape| shape.name() == name || shape.schema().renamed_from.iter().any(|old| old == name))
    };
    let there = world.types().iter().map(|(_, info)| &*info.shape);
    let left = there
        .filter(|old| is_of(package, old.name()) && !ownership::is_tag(old.name()) && successor(old.name()).is_none());
    let all: Vec<_> = left.chain(shapes.iter().map(|shape| &**shape)).collect();
    if all.len() > quotas.types as usize {
        return Err(format!("it would have more than {} types in one world{}", quotas.types, ModLimits::cure("types")));
    }
    let size = |id: TypeId| {
        let old = &world.types()[id].shape;
        successor(old.name()).unwrap_or(old).size()
    };
    let (bytes, most) = (Usage::with_sizes(of, world, size).bytes, (quotas.data_mb as usize) << 20);
    let grows = bytes > most && bytes > Usage::of(of, world).bytes;
    if grows || all.iter().map(|shape| shape.size()).sum::<usize>() > most {
        Err(too_much_data(quotas))
    } else {
        Ok(())
    }
}
