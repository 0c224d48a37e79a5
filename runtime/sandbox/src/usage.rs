//! What a mod has in a world, for its quotas.

use crate::call::Used;
use caffeine_ecs::{Shape, TypeId, World};
use caffeine_package::{Mod, ModLimits};
use caffeine_scene::ownership;
use caffeine_schema::{Asset, Role};
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use std::sync::Arc;

/// What an entity or a waiting event counts as, besides its values.
pub(crate) const OVERHEAD_BYTES: usize = 32;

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
        usage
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
