//! Holds what a map brings to the permissions and quotas of the mods that answer for it.

use super::Remark;
use caffeine_ecs::{MAX_ENTITIES, TypeId, World};
use caffeine_graphics::tiles::{Account, Map};
use caffeine_package::ModLimits;
use caffeine_sandbox::{Room, Setting};
use caffeine_scene::{Deed, Permit, Whose, ownership};
use caffeine_schema::Entity;
use caffeine_ui::types::UIBinding;
use std::collections::BTreeMap;

/// Of one map at a time.
const MAX_REMARKS: usize = 20;

/// The owner of a map's entity and the authors of its files, as far as they are mods. For a game's own there are none.
pub(super) struct Sponsors<'a> {
    setting: &'a Setting,
    /// The first owns what the map brings.
    pub(super) names: Vec<String>,
    /// That mod's tag, unless it is off in this scene.
    pub(super) tag: Option<TypeId>,
    /// In entities spawned, or what takes as long.
    pub(super) work: u64,
    pub(super) limits: ModLimits,
    permits: Vec<(String, Option<Permit>)>,
    owns_entity: bool,
    rooms: BTreeMap<String, Room>,
    /// The sets of components that the first has used.
    archetypes: usize,
    file: String,
    remarks: Vec<Remark>,
}

impl<'a> Sponsors<'a> {
    pub(super) fn new(
        world: &World,
        entity: Entity,
        map: &Map,
        setting: &'a Setting,
        accounts: &BTreeMap<String, Account>,
    ) -> Self {
        let library = &setting.library;
        let owner = ownership::owner(world.types(), world.components(entity));
        let authors = map.authors.iter().map(String::as_str).filter(|&author| Some(author) != owner);
        let names = Vec::from_iter(owner.into_iter().chain(authors).map(String::from));
        let permit = |name: &String| library.installed(name).map(|of| Permit::new(Some(of), world.types()));
        Self {
            tag: names.first().and_then(|name| ownership::tag(world.types(), library.enabled(name)?.name())),
            setting,
            work: 0,
            limits: library.game().manifest().limits.mods,
            permits: names.iter().map(|name| (name.clone(), permit(name))).collect(),
            owns_entity: owner.is_some(),
            rooms: BTreeMap::new(),
            archetypes: names.first().and_then(|name| accounts.get(name)).map_or(0, |account| account.archetypes),
            file: map.file.clone(),
            remarks: Vec::new(),
            names,
        }
    }

    /// Whether an entity of the map may be given a component.
    pub(super) fn admit(&self, id: TypeId, world: &World) -> Result<(), String> {
        // A binding acts with the permissions of its entity's owner, so that mod must be the only one to answer.
        let has_one_owner = self.permits.len() == 1 && self.tag.is_some();
        let is_lent = !has_one_owner && Some(id) == world.types().of::<UIBinding>();
        let deed = Deed::Attach(id, if is_lent { Whose::Others } else { Whose::Own });
        if self.permits.is_empty() {
            return Permit::default().admit(deed, world.types());
        }
        self.permits.iter().try_for_each(|(name, permit)| {
            let admitted = permit.as_ref().map_or(Err("it is gone".into()), |it| it.admit(deed, world.types()));
            admitted.map_err(|cause| format!("the mod `{name}` answers for this map, and {cause}"))
        })
    }

    /// Takes room for entities and their bytes from the owner of what the map brings.
    pub(super) fn charge(&mut self, world: &World, entities: usize, bytes: usize) -> Result<(), String> {
        self.work += entities as u64 + bytes as u64 / 1024;
        if world.entity_count() + entities > MAX_ENTITIES / 2 {
            return Err("the world is too full".into());
        }
        if self.archetypes > self.limits.archetypes as usize {
            let (most, cure) = (self.limits.archetypes, ModLimits::cure("archetypes"));
            return Err(format!("it would use more than {most} different sets of components{cure}"));
        }
        self.names.first().cloned().map_or(Ok(()), |name| self.charge_to(&name, world, entities, bytes))
    }

    /// The same from any mod.
    pub(super) fn charge_to(&mut self, name: &str, world: &World, entities: usize, bytes: usize) -> Result<(), String> {
        let of = self.setting.library.installed(name).ok_or_else(|| format!("the mod `{name}` is gone"))?;
        let room = self.rooms.entry(name.into()).or_insert_with(|| Room::of(of, world, &self.limits));
        room.take(entities, bytes, &self.limits).map_err(|cause| format!("for the mod `{name}`, {cause}"))
    }

    /// Counts the sets of components that have come about since the world had `before`.
    pub(super) fn count_archetypes(&mut self, world: &World, before: usize) {
        self.archetypes += if self.names.is_empty() { 0 } else { world.archetype_count() - before };
    }

    pub(super) fn complain(&mut self, message: impl std::fmt::Display) {
        self.remark(message, true);
    }

    pub(super) fn remark(&mut self, message: impl std::fmt::Display, is_error: bool) {
        if self.remarks.len() < MAX_REMARKS {
            self.remarks.push(Remark {
                of: self.names.first().cloned(),
                line: format!("{}: {message}", self.file),
                is_error,
            });
        }
    }

    /// `rests_until` is for a map that has been placed, and not only changed.
    pub(super) fn finish(self, accounts: &mut BTreeMap<String, Account>, rests_until: Option<u64>) -> Vec<Remark> {
        if let Some(name) = self.names.into_iter().next() {
            let account = accounts.entry(name).or_default();
            account.archetypes = self.archetypes;
            account.rests_until = rests_until.filter(|_| self.owns_entity).unwrap_or(account.rests_until);
        }
        self.remarks
    }
}
