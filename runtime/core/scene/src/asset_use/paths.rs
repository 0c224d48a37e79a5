//! Gives each `AssetRef` the handle of its path, as the owner of its entity means that.

use super::AssetRef;
use super::holders::Batches;
use crate::ownership;
use caffeine_assets::{Assets, Counts, MAX_ASSETS, RequestError};
use caffeine_diagnostics::error;
use caffeine_ecs::World;
use caffeine_package::{PackagePath, Right};
use caffeine_schema::{Asset, Entity};
use std::collections::{BTreeMap, HashMap};

/// For each owner. A guest can invent a bad path for every entity and tick.
const MAX_ERRORS: usize = 20;
/// How many new paths of one mod are looked up in a tick. The others wait for the next.
const LOOKUPS: usize = 8192;
/// What a refusal counts as, since it may have searched a folder for a hint.
const REFUSAL: usize = LOOKUPS / 16;

pub(super) struct Paths {
    batches: Batches,
    /// By the name of the owner.
    handles: BTreeMap<Box<str>, Handles>,
    /// Of the library that they follow.
    edition: u64,
    outdated: Vec<(Entity, Asset)>,
}

struct Handles {
    writer: Writer,
    /// By the path as it is written, which spares normalising it. A bad one has no asset, and so is reported once.
    known: HashMap<Box<str>, Asset>,
    errors: usize,
    lookups: usize,
}

/// Who may have written the paths.
#[derive(Clone, Copy, PartialEq)]
enum Writer {
    Game,
    /// The entities are the game's, and a mod has the permission. Its inventions must not count against the game.
    Anyone,
    Mod,
    ModThatIsOff,
}

impl Paths {
    pub(super) fn new(world: &mut World) -> Self {
        let id = world.register::<AssetRef>();
        Self { batches: Batches::new(world, id), handles: BTreeMap::new(), edition: 0, outdated: Vec::new() }
    }

    pub(super) fn update(&mut self, world: &mut World, counts: &mut Counts) {
        let assets = counts.assets().clone();
        if std::mem::replace(&mut self.edition, assets.edition()) != self.edition {
            self.handles.clear();
            self.batches.look_again();
        }
        self.handles.values_mut().for_each(|handles| handles.lookups = 0);
        let mut is_behind = false;
        self.batches.update(world, counts, |batch, held, counts| {
            let entities = world.batch_entities(batch);
            let owner = entities.first().and_then(|&first| ownership::owner(world.types(), world.components(first)));
            let owner = owner.unwrap_or(&assets.package().manifest().name);
            let handles = match self.handles.get_mut(owner) {
                Some(handles) => handles,
                None => self.handles.entry(owner.into()).or_insert(Handles::new(owner, &assets)),
            };
            let mut recount = held.recount(counts);
            for (&entity, reference) in entities.iter().zip(world.batch_values::<AssetRef>(batch).unwrap_or_default()) {
                let found = handles.of(owner, reference, &assets);
                is_behind |= found.is_none();
                let handle = found.unwrap_or(reference.handle);
                if handle != reference.handle {
                    self.outdated.push((entity, handle));
                }
                if reference.auto_load && !handle.is_none() {
                    recount.next(handle);
                }
            }
            recount.finish();
        });
        if is_behind {
            self.batches.look_again();
        }
        for (entity, handle) in self.outdated.drain(..) {
            if let Some(reference) = world.get_mut::<AssetRef>(entity) {
                reference.handle = handle;
            }
        }
    }
}

impl Handles {
    fn new(owner: &str, assets: &Assets) -> Self {
        let library = assets.library();
        let writer = match owner == assets.package().manifest().name {
            true if library.mods().any(|of| of.grants().has(Right::Write, "AssetRef")) => Writer::Anyone,
            true => Writer::Game,
            false if library.enabled(owner).is_some() => Writer::Mod,
            false => Writer::ModThatIsOff,
        };
        Self { writer, known: HashMap::new(), errors: 0, lookups: 0 }
    }

    /// Nothing if it has to wait for a later tick.
    fn of(&mut self, owner: &str, reference: &AssetRef, assets: &Assets) -> Option<Asset> {
        let text = &*reference.path;
        if self.writer == Writer::ModThatIsOff {
            return Some(reference.handle);
        } else if text.is_empty() {
            return Some(Asset::NONE);
        } else if let Some(&asset) = self.known.get(text) {
            return Some(asset);
        } else if self.writer != Writer::Game && self.lookups >= LOOKUPS {
            return None;
        }
        self.lookups += 1;
        let asset = self.look_up(owner, text, assets).unwrap_or_else(|cause| {
            // The file is of a mod that has gone off since.
            if assets.path(reference.handle).is_some_and(|had| PackagePath::qualified(text) == Ok(had)) {
                return reference.handle;
            }
            (self.errors, self.lookups) = (self.errors + 1, self.lookups + REFUSAL);
            match self.writer {
                _ if self.errors > MAX_ERRORS => {}
                Writer::Mod => error!("assets", "the mod `{owner}`: AssetRef.path: {cause}"),
                _ => error!("assets", "AssetRef.path: {cause}"),
            }
            Asset::NONE
        });
        if self.known.len() == MAX_ASSETS {
            self.known.clear();
        }
        self.known.insert(text.into(), asset);
        Some(asset)
    }

    fn look_up(&self, owner: &str, text: &str, assets: &Assets) -> Result<Asset, RequestError> {
        let (asset, new) = match self.writer {
            Writer::Anyone => assets.handle_if_there(&assets.library().resolve(owner, text)?)?,
            _ => assets.handle_for(owner, text)?,
        };
        new.map_or(Ok(asset), |path| assets.know(path.as_str()))
    }
}
