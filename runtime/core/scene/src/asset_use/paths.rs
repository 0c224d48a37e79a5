//! Gives each `AssetRef` the handle of its path.

use super::AssetRef;
use super::holders::Batches;
use caffeine_assets::{Assets, Counts, MAX_ASSETS};
use caffeine_diagnostics::error;
use caffeine_ecs::World;
use caffeine_schema::{Asset, Entity};
use std::collections::HashMap;

/// A guest can invent a bad path for every entity and tick.
const MAX_ERRORS: usize = 20;

pub(super) struct Paths {
    batches: Batches,
    handles: Handles,
    outdated: Vec<(Entity, Asset)>,
}

#[derive(Default)]
struct Handles {
    /// By the path as it is written, which spares normalising it. A bad one has no asset, and so is reported once.
    known: HashMap<Box<str>, Asset>,
    errors: usize,
}

impl Paths {
    pub(super) fn new(world: &mut World) -> Self {
        let id = world.register::<AssetRef>();
        Self { batches: Batches::new(world, id), handles: Handles::default(), outdated: Vec::new() }
    }

    pub(super) fn update(&mut self, world: &mut World, counts: &mut Counts) {
        self.batches.update(world, counts, |batch, held, counts| {
            let assets = counts.assets().clone();
            let mut recount = held.recount(counts);
            let references = world.batch_values::<AssetRef>(batch).unwrap_or_default();
            for (&entity, reference) in world.batch_entities(batch).iter().zip(references) {
                let handle = self.handles.of(&reference.path, &assets);
                if handle != reference.handle {
                    self.outdated.push((entity, handle));
                }
                if reference.auto_load && !handle.is_none() {
                    recount.next(handle);
                }
            }
            recount.finish();
        });
        for (entity, handle) in self.outdated.drain(..) {
            if let Some(reference) = world.get_mut::<AssetRef>(entity) {
                reference.handle = handle;
            }
        }
    }
}

impl Handles {
    fn of(&mut self, path: &str, assets: &Assets) -> Asset {
        if path.is_empty() {
            return Asset::NONE;
        }
        if let Some(&asset) = self.known.get(path) {
            return asset;
        }
        let asset = assets.know(path).unwrap_or_else(|cause| {
            if self.errors < MAX_ERRORS {
                self.errors += 1;
                error!("assets", "AssetRef.path: {cause}");
            }
            Asset::NONE
        });
        if self.known.len() == MAX_ASSETS {
            self.known.clear();
        }
        self.known.insert(path.into(), asset);
        asset
    }
}
