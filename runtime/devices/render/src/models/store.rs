//! Keeps each model on the GPU for as long as it exists.
//!
//! As with images, a copy is left out for want of its model only if that was loading in the frame before. Such models
//! share a budget for each frame.

use std::collections::hash_map::Entry;
use std::sync::Arc;

use caffeine_graphics::model::{self, Model};
use caffeine_graphics::scenery::Scenery;
use caffeine_schema::Asset;
use rustc_hash::{FxHashMap, FxHashSet};

use super::resident::Resident;
use crate::RenderError;
use crate::rhi::{CommandBuffer, Device, Sampler};
use crate::uploads::{FRAME_BUDGET, LEAST_COST, Pace};

#[derive(Default)]
pub(super) struct Store {
    /// By the address of the model.
    residents: FxHashMap<usize, Resident>,
    /// There are at most 72 kinds.
    pub(super) samplers: FxHashMap<model::Sampler, Sampler>,
    /// The models that the last frame did without, and those of this one.
    awaited: FxHashSet<Asset>,
    still_awaited: FxHashSet<Asset>,
}

impl Store {
    /// Frees what is gone, and sends what this frame should. Returns the bytes sent.
    pub(super) fn update<'a>(
        &mut self,
        device: &Device,
        commands: &CommandBuffer,
        sceneries: impl Iterator<Item = &'a Scenery>,
        pace: Pace,
    ) -> Result<usize, RenderError> {
        self.residents.retain(|_, resident| resident.model.strong_count() > 0);
        let (mut sent, mut budget) = (0, FRAME_BUDGET);
        for scenery in sceneries {
            self.still_awaited.extend(scenery.loading());
            for (asset, model) in scenery.models() {
                let may_wait = pace == Pace::Smooth && self.awaited.contains(&asset);
                let resident = self.admit(device, model)?;
                while !resident.is_complete() && (budget > 0 || !may_wait) {
                    let bytes = resident.send_next(commands, model)?;
                    (sent, budget) = (sent + bytes, budget.saturating_sub(bytes.max(LEAST_COST)));
                }
                if !resident.is_complete() {
                    self.still_awaited.insert(asset);
                }
            }
        }
        if pace == Pace::Smooth {
            std::mem::swap(&mut self.awaited, &mut self.still_awaited);
        }
        self.still_awaited.clear();
        Ok(sent)
    }

    fn admit(&mut self, device: &Device, model: &Arc<Model>) -> Result<&mut Resident, RenderError> {
        let vacant = match self.residents.entry(Arc::as_ptr(model).addr()) {
            Entry::Occupied(known) => return Ok(known.into_mut()),
            Entry::Vacant(vacant) => vacant,
        };
        for used in model.materials().iter().flat_map(|material| material.textures()).flatten() {
            if let Entry::Vacant(missing) = self.samplers.entry(used.sampler) {
                missing.insert(device.create_material_sampler(used.sampler)?);
            }
        }
        Ok(vacant.insert(Resident::new(device, model)?))
    }

    /// A model of the last [`update`](Self::update), if all of it has arrived.
    pub(super) fn get(&self, model: &Arc<Model>) -> Option<&Resident> {
        self.residents.get(&Arc::as_ptr(model).addr()).filter(|resident| resident.is_complete())
    }
}
