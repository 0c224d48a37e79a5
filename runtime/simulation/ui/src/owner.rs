//! Whose widgets are, and what that lets them do.

use std::sync::Arc;

use caffeine_ecs::{TypeId, World};
use caffeine_graphics::Allowance;
use caffeine_package::{Library, Mod, ModLimits, Right, Subsystem};
use caffeine_scene::{Permit, Whose, ownership};
use caffeine_schema::Entity;

/// Of the game's own in a scene. A mod has its quotas.
const MAX_WIDGETS: usize = 1 << 16;
const MAX_TEXT_BYTES: usize = 1 << 20;

/// The game or a mod, with what it has in the tree that is being built.
pub(crate) struct Owner {
    pub(crate) permit: Permit,
    pub(crate) widgets: usize,
    pub(crate) text_bytes: usize,
    max_widgets: usize,
    pub(crate) max_text_bytes: usize,
    /// What a tick adds to a mod's allowance.
    pub(crate) new_text_bytes: usize,
}

impl Owner {
    /// The game's place in [`all`](Self::all).
    pub(crate) const GAME: usize = 0;

    /// The game, and then each mod that is on.
    pub(crate) fn all(library: &Library) -> impl Iterator<Item = Self> {
        let limits = library.game().manifest().limits.mods;
        let new = move |of: Option<&Arc<Mod>>| Self {
            permit: Permit::by_names(of),
            widgets: 0,
            text_bytes: 0,
            max_widgets: of.map_or(MAX_WIDGETS, |_| limits.widgets as usize),
            max_text_bytes: of.map_or(MAX_TEXT_BYTES, |_| (limits.widget_text_kb as usize) << 10),
            new_text_bytes: (limits.new_text_kb as usize) << 10,
        };
        [None].into_iter().chain(library.mods().map(Some)).map(new)
    }

    /// Empty for the game.
    pub(crate) fn name(&self) -> &str {
        self.permit.of().map_or("", |of| of.name())
    }

    pub(crate) fn is_game(&self) -> bool {
        self.permit.of().is_none()
    }

    /// [`Entity::NONE`] stands for a resource, which is nobody's own.
    pub(crate) fn whose(&self, entity: Entity, world: &World) -> Whose {
        if self.is_game() || name_of(entity, world) == self.name() { Whose::Own } else { Whose::Others }
    }

    pub(crate) fn may_read(&self, id: TypeId, entity: Entity, world: &World) -> bool {
        self.permit.may_read(id, self.whose(entity, world), world.types())
    }

    pub(crate) fn may_write(&self, id: TypeId, entity: Entity, world: &World) -> bool {
        self.permit.may_write(id, self.whose(entity, world), world.types())
    }

    pub(crate) fn may_show(&self) -> bool {
        self.permit.of().is_none_or(|of| of.grants().has(Right::Use, Subsystem::Ui.name()))
    }

    pub(crate) fn has_too_many(&self) -> bool {
        self.widgets > self.max_widgets
    }

    /// All that it may show, both on one line and wrapped.
    pub(crate) fn new_text_at_once(&self) -> usize {
        self.new_text_bytes.max(2 * Allowance::price(self.max_widgets, self.max_text_bytes))
    }

    /// Why none of its widgets show.
    pub(crate) fn objection(&self) -> String {
        match self.may_show() {
            true => format!("no widget shows, as there are more than {}{}", self.max_widgets, self.cure("widgets")),
            false => {
                "its widgets do not show, as it has no permission: add \"ui\" to `use` under `[permissions]`".into()
            }
        }
    }

    pub(crate) fn cure(&self, key: &str) -> String {
        if self.is_game() { String::new() } else { ModLimits::cure(key) }
    }
}

/// The mod that an entity belongs to. It is empty for the game's.
pub(crate) fn name_of(entity: Entity, world: &World) -> &str {
    ownership::owner(world.types(), world.components(entity)).unwrap_or_default()
}
