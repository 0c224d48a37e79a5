//! All that a call has done, and how it lands.

use super::draw::Drawn;
use super::hierarchy::Family;
use super::quota::Growth;
use super::sounds::Sounds;
use super::stores::StoreWrites;
use super::tiles::{TileWrites, maps_of_others, restore_maps};
use super::values::Values;
use crate::links::Links;
use crate::request::Request;
use crate::stage::{Shared, Spawned, Stage};
use caffeine_animation::{DefinedMachines, DefinedSheets};
use caffeine_ecs::{Commands, TypeId};
use caffeine_package::PackagePath;
use caffeine_schema::{Asset, Entity};
use caffeine_ui::{Ui, Wish};
use rustc_hash::FxHashMap;
use std::collections::BTreeMap;
use std::ops::Range;

/// A mod may leave this much behind in pages and queues that it has emptied, before the world is made to free them.
const MAX_CHURN_BYTES: usize = 32 << 20;

#[derive(Default)]
pub(crate) struct Changes {
    pub(super) values: Values,
    pub(super) commands: Commands,
    pub(super) family: Family,
    pub(super) spawns: usize,
    pub(super) prefabs: Vec<Spawned>,
    pub(super) resources: Vec<(TypeId, Range<usize>)>,
    pub(super) events: Vec<EventChange>,
    /// How many events of each type are published.
    pub(super) published: FxHashMap<TypeId, usize>,
    /// Where the value of each `EventChange::Edit` is, by serial number.
    pub(super) edited: FxHashMap<u64, Range<usize>>,
    pub(super) late: Vec<LateWrite>,
    pub(super) assets: BTreeMap<Asset, PackagePath>,
    /// The values of `resources`, `events` and `late`.
    pub(super) bytes: Vec<u8>,
    pub(super) tiles: BTreeMap<(Entity, Asset), TileWrites>,
    pub(super) stores: StoreWrites,
    pub(super) sounds: Sounds,
    pub(super) machines: DefinedMachines,
    pub(super) sheets: DefinedSheets,
    pub(super) wishes: Vec<Wish>,
    pub(super) requests: Vec<Request>,
    pub(super) growth: Growth,
    pub(crate) drawn: Drawn,
}

/// A value, in the guest's layout, for a component that cannot be written yet: its column is out, or is some batch's
/// in a `parallel` call. It goes over whatever is there by then, so it undoes no write to fields that it lacks.
pub(super) struct LateWrite {
    pub(super) entity: Entity,
    pub(super) view: u32,
    pub(super) value: Range<usize>,
}

pub(super) enum EventChange {
    Publish { of: TypeId, priority: i32, value: Range<usize> },
    Edit { of: TypeId, serial: u64, value: Range<usize> },
    Cancel { of: TypeId, serial: u64 },
    Subscribe { subscription: usize, active: bool },
}

impl Changes {
    /// Keeps a copy of a value, and returns its place in `bytes`.
    pub(super) fn keep(&mut self, value: &[u8]) -> Range<usize> {
        self.bytes.extend_from_slice(value);
        self.bytes.len() - value.len()..self.bytes.len()
    }

    pub(crate) fn has_sounds(&self) -> bool {
        !self.sounds.is_empty()
    }

    pub(crate) fn discard(&mut self, shared: &Shared) {
        self.spare_world(shared);
        self.assets.clear();
        self.stores.clear();
        self.sounds.clear();
        self.requests.clear();
        self.growth.clear();
        self.drawn.clear();
    }

    /// Discards what would change the world.
    pub(crate) fn spare_world(&mut self, shared: &Shared) {
        self.values.discard(shared);
        self.commands.clear();
        self.family.clear();
        self.prefabs.clear();
        self.sounds.spare_world();
        self.resources.clear();
        self.events.clear();
        self.published.clear();
        self.edited.clear();
        self.late.clear();
        self.machines = DefinedMachines::default();
        self.sheets = DefinedSheets::default();
        self.tiles.clear();
        self.wishes.clear();
        self.bytes.clear();
        self.spawns = 0;
    }

    fn land(&mut self, stage: &mut Stage<'_>, links: &Links, package: &str) {
        let world = &mut **stage.world;
        let mut stored = Vec::new();
        for LateWrite { entity, view, value } in self.late.drain(..) {
            let view = &links.views[view as usize];
            world
                .get_bytes(entity, view.id)
                .unwrap_or(world.types()[view.id].shape.default_value())
                .clone_into(&mut stored);
            view.write.apply(&self.bytes[value], &mut stored);
            world.insert_bytes(entity, view.id, &stored);
        }
        for path in self.assets.values() {
            stage.assets.request_or_log(path);
        }
        self.resources.iter().for_each(|(id, value)| world.set_resource_bytes(*id, &self.bytes[value.clone()]));
        for change in self.events.drain(..) {
            match change {
                EventChange::Publish { of, priority, value } => {
                    // There was room when it was published. Only the entity events of earlier batches can have taken it.
                    let _ = world.publish_bytes(of, priority, &self.bytes[value]);
                }
                EventChange::Edit { of, serial, value } => world.edit_event(of, serial, &self.bytes[value]),
                EventChange::Cancel { of, serial } => world.events_mut().cancel(of, serial),
                EventChange::Subscribe { subscription, active } => {
                    stage.subscriptions.set_active(subscription, active, world)
                }
            }
        }
        let of_others = self.growth.others.new_archetypes.iter().filter(|set| !world.has_archetype(set)).count();
        if !self.machines.is_empty() {
            world.host_mut::<DefinedMachines>().absorb(&mut self.machines);
        }
        if !self.sheets.is_empty() {
            world.host_mut::<DefinedSheets>().absorb(&mut self.sheets);
        }
        self.wishes.drain(..).for_each(|wish| world.host_mut::<Ui>().wish(wish));
        let archetypes = world.archetype_count() + of_others;
        self.commands.apply(world);
        self.land_tiles(world, links.quotas.is_some().then_some(package));
        if links.quotas.is_some() {
            let tally = &mut *stage.tally;
            tally.archetypes += world.archetype_count().saturating_sub(archetypes);
            tally.in_tick.1 += self.growth.events;
            tally.in_tick.2 += self.growth.queued;
            tally.churn += self.growth.queued;
            self.requests.retain(|request| match *request {
                Request::Retain(asset) => stage.assets.path(asset).is_some() && tally.retain(asset, true),
                Request::Release(asset) => tally.retain(asset, false),
                _ => true,
            });
        }
        if let Some(spawned) = &mut stage.spawned {
            spawned.append(&mut self.prefabs);
        }
        self.stores.land(stage.stores, package);
        self.sounds.land(stage, links);
        stage.requests.append(&mut self.requests);
        self.discard(&stage.world.0);
    }
}

/// Lands the batches of one call, in their order. It cannot fail.
pub(crate) fn commit<L>(
    stage: &mut Stage<'_>,
    links: &Links,
    package: &str,
    lanes: &mut [L],
    changes: impl Fn(&mut L) -> &mut Changes,
) {
    let maps = maps_of_others(stage.world, &links.permit);
    // Values go first, while every row is still where the call saw it.
    lanes.iter_mut().for_each(|lane| changes(lane).values.commit(stage.world));

    // The batches took their ids in turns: see `Call::spawn`. Those that nobody took go back.
    let world = &mut **stage.world;
    let rounds = lanes.iter_mut().map(|lane| changes(lane).spawns).max().unwrap_or(0);
    let mut unused = Vec::new();
    for round in 0..rounds {
        for lane in lanes.iter_mut() {
            let id = world.reserve();
            unused.extend((round >= changes(lane).spawns).then_some(id));
        }
    }
    unused.into_iter().rev().for_each(|id| world.release(id));

    lanes.iter_mut().for_each(|lane| changes(lane).land(stage, links, package));
    restore_maps(stage.world, maps);
    if stage.tally.churn > MAX_CHURN_BYTES {
        stage.tally.churn = 0;
        stage.world.shrink_to_fit();
    }
}
