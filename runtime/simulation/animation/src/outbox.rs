//! What animations tell the world and the log, within the limits of whoever owns the entity.

use std::collections::{BTreeMap, HashSet};
use std::sync::Arc;

use caffeine_diagnostics::{error, warn};
use caffeine_ecs::World;
use caffeine_package::{Library, Mod, Right};
use caffeine_scene::ownership;
use caffeine_schema::{Asset, Entity, Event};

use crate::{Label, OnAnimation, OnModAnimation};

/// Of one entity in one tick.
pub(crate) const MAX_FRAME_EVENTS: usize = 64;
/// Of the game's entities in one tick. A mod's have its quota.
const MAX_EVENTS: usize = 1 << 17;
/// In a run, about the entities of one package.
const MAX_LINES: usize = 20;

/// Whose entities are being animated.
#[derive(Clone, Default)]
pub(crate) struct Owner {
    is_mod: bool,
    /// Absent for the game, and for a mod that is off.
    of: Option<Arc<Mod>>,
    /// Whether it may publish `OnAnimation`.
    is_heard: bool,
    events_left: usize,
}

impl Owner {
    fn name(&self) -> &str {
        self.of.as_ref().map_or("", |of| of.name())
    }
}

#[derive(Default)]
pub(crate) struct Outbox {
    owners: Vec<Owner>,
    /// The one whose turn it is. Without one, nothing is told.
    pub(crate) turn: Option<usize>,
    events: Vec<(OnAnimation, u32)>,
    /// By package. Guests choose the keys, so this keeps the default hasher.
    said: BTreeMap<String, HashSet<(Asset, Label)>>,
}

impl Outbox {
    /// What `turn` has to be for an entity, and so for its whole batch.
    pub(crate) fn owner_of(&mut self, entity: Entity, world: &World, library: &Library) -> usize {
        let name = ownership::owner(world.types(), world.components(entity));
        let of = name.and_then(|name| library.enabled(name));
        let is_it = |owner: &Owner| owner.is_mod == name.is_some() && owner.name() == of.map_or("", |of| of.name());
        self.owners.iter().position(is_it).unwrap_or_else(|| {
            let quota = library.game().manifest().limits.mods.events as usize;
            self.owners.push(Owner {
                is_mod: name.is_some(),
                of: of.cloned(),
                is_heard: name.is_none() || of.is_some_and(|of| of.grants().has(Right::Write, "OnAnimation")),
                events_left: name.map_or(MAX_EVENTS, |_| of.map_or(0, |_| quota)),
            });
            self.owners.len() - 1
        })
    }

    /// The mod whose turn it is.
    pub(crate) fn of(&self) -> Option<&str> {
        Some(&self.owners[self.turn?]).filter(|owner| owner.is_mod).map(Owner::name)
    }

    /// Tells whether there was room for it.
    pub(crate) fn send(&mut self, event: OnAnimation) -> bool {
        let Some(turn) = self.turn else { return false };
        let Some(left) = self.owners[turn].events_left.checked_sub(1) else {
            self.complain(Asset::NONE, Label::default(), || {
                "animations gave more events in one tick than the limit, and the rest are dropped".into()
            });
            return false;
        };
        self.owners[turn].events_left = left;
        self.events.push((event, turn as u32));
        true
    }

    /// Logs something about a name in a file, once.
    pub(crate) fn complain(&mut self, file: Asset, name: Label, text: impl FnOnce() -> String) {
        let Some(owner) = self.turn.map(|turn| &self.owners[turn]).filter(|it| it.is_mod == it.of.is_some()) else {
            return;
        };
        if self.said.get(owner.name()).is_some_and(|said| said.len() == MAX_LINES || said.contains(&(file, name))) {
            return;
        }
        let said = self.said.entry(owner.name().into()).or_default();
        said.insert((file, name));
        let whose = if owner.is_mod { format!("the mod `{}`: ", owner.name()) } else { String::new() };
        error!("animation", "{whose}{}", text());
        if said.len() == MAX_LINES {
            warn!("animation", "{whose}further problems with animations are not logged");
        }
    }

    /// Ends the tick. A queue that is full takes no more, and half of each is kept from mods.
    pub(crate) fn publish(&mut self, world: &mut World) {
        fn for_mod<E: Event>(world: &mut World, event: E) {
            let id = world.register::<E>();
            if world.events().pending(id) < world.events().room(id) {
                _ = world.publish(event);
            }
        }
        for (event, turn) in self.events.drain(..) {
            let Owner { is_mod, is_heard, .. } = self.owners[turn as usize];
            if !is_mod {
                _ = world.publish(event);
                continue;
            }
            for_mod(world, OnModAnimation::from(event));
            if is_heard {
                for_mod(world, event);
            }
        }
        self.discard();
    }

    /// Ends the tick with nothing told.
    pub(crate) fn discard(&mut self) {
        self.events.clear();
        self.owners.clear();
        self.turn = None;
    }
}
