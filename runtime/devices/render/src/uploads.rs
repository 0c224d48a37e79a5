//! Decides when images go to the GPU, so that loading stalls no frame and no sprite blinks.
//!
//! A sprite is never left out of a frame for want of its image, unless it was left out of the frame before because that
//! image was loading: then loading only seems to take a little longer. Those images, the ones of sprites out of view and
//! the preloaded ones share a budget for each frame.

use std::collections::VecDeque;
use std::sync::{Arc, Weak};

use caffeine_graphics::{Image, RenderSnapshot};
use caffeine_schema::Asset;
use rustc_hash::FxHashSet;

use crate::RenderError;
use crate::atlas::{Atlas, Place};
use crate::rhi::{CommandBuffer, Device};

/// At 60 frames a second this is faster than one thread decodes.
pub(crate) const FRAME_BUDGET: usize = 8 << 20;
/// What an upload counts for however small it is, since each has a staging buffer and a copy of its own.
pub(crate) const LEAST_COST: usize = 64 << 10;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Pace {
    /// Keeps to the budget where it can.
    Smooth,
    /// Leaves no sprite out, and sends nothing ahead.
    Complete,
}

pub(crate) struct Uploads {
    atlas: Atlas,
    /// The textures that the last frame did without, and those of this one.
    awaited: FxHashSet<Asset>,
    still_awaited: FxHashSet<Asset>,
    preloads: VecDeque<Weak<Image>>,
    places: Vec<Option<Place>>,
    in_view: Vec<bool>,
}

impl Uploads {
    pub(crate) fn new(device: &Device) -> Result<Self, RenderError> {
        let (awaited, still_awaited, preloads, places, in_view) = Default::default();
        Ok(Self { atlas: Atlas::new(device)?, awaited, still_awaited, preloads, places, in_view })
    }

    pub(crate) fn atlas(&self) -> &Atlas {
        &self.atlas
    }

    /// For each image of each snapshot of the last [`update`](Self::update).
    pub(crate) fn places(&self) -> &[Option<Place>] {
        &self.places
    }

    /// Replaces the images to send ahead.
    pub(crate) fn preload(&mut self, images: impl Iterator<Item = Arc<Image>>) {
        self.preloads.clear();
        self.preloads
            .extend(images.filter(|image| self.atlas.place(image).is_none()).map(|image| Arc::downgrade(&image)));
    }

    pub(crate) fn is_preloading(&self) -> bool {
        !self.preloads.is_empty()
    }

    /// Frees what is gone, and sends what this frame should. Returns the bytes sent.
    pub(crate) fn update<'a>(
        &mut self,
        device: &Device,
        commands: &CommandBuffer,
        snapshots: impl Iterator<Item = &'a RenderSnapshot> + Clone,
        pace: Pace,
    ) -> Result<usize, RenderError> {
        self.atlas.collect(device, commands)?;
        let mut sender =
            Sender { device, commands, sent: 0, budget: if pace == Pace::Smooth { FRAME_BUDGET } else { 0 } };
        for (_, image) in snapshots.clone().flat_map(|snapshot| snapshot.screen_paint().images()) {
            sender.send(&mut self.atlas, image, usize::MAX)?;
        }
        if !self.find_places(snapshots.clone()) {
            self.send_missing(&mut sender, snapshots.clone(), pace)?;
            self.find_places(snapshots.clone());
        }
        while let Some(image) = self.preloads.front().filter(|_| sender.budget > 0) {
            let Some(image) = image.upgrade().filter(|image| self.atlas.place(image).is_none()) else {
                self.preloads.pop_front();
                continue;
            };
            sender.send_some(&mut self.atlas, &image)?;
        }

        if pace == Pace::Smooth {
            self.still_awaited.extend(snapshots.flat_map(RenderSnapshot::loading));
            std::mem::swap(&mut self.awaited, &mut self.still_awaited);
        }
        self.still_awaited.clear();
        Ok(sender.sent)
    }

    /// Tells whether every image has a place.
    fn find_places<'a>(&mut self, snapshots: impl Iterator<Item = &'a RenderSnapshot>) -> bool {
        self.places.clear();
        self.places.extend(snapshots.flat_map(RenderSnapshot::images).map(|(_, image)| self.atlas.place(image)));
        self.places.iter().all(Option::is_some)
    }

    fn send_missing<'a>(
        &mut self,
        sender: &mut Sender<'_>,
        snapshots: impl Iterator<Item = &'a RenderSnapshot> + Clone,
        pace: Pace,
    ) -> Result<(), RenderError> {
        self.in_view.clear();
        for snapshot in snapshots.clone() {
            let first = self.in_view.len();
            self.in_view.resize(first + snapshot.images().len(), false);
            snapshot.sprites().filter_map(|quad| quad.image()).for_each(|image| self.in_view[first + image] = true);
        }
        let images = snapshots.flat_map(RenderSnapshot::images).zip(&self.in_view);
        for ((asset, image), _) in images.clone().filter(|&(_, &in_view)| in_view) {
            if pace == Pace::Complete || !self.awaited.contains(asset) {
                sender.send(&mut self.atlas, image, usize::MAX)?;
            }
        }
        for wanted in [true, false] {
            for ((asset, image), _) in images.clone().filter(|&(_, &in_view)| in_view == wanted) {
                sender.send_some(&mut self.atlas, image)?;
                if self.atlas.place(image).is_none() && self.awaited.contains(asset) {
                    self.still_awaited.insert(*asset);
                }
            }
        }
        Ok(())
    }
}

struct Sender<'a> {
    device: &'a Device,
    commands: &'a CommandBuffer,
    sent: usize,
    budget: usize,
}

impl Sender<'_> {
    fn send(&mut self, atlas: &mut Atlas, image: &Arc<Image>, limit: usize) -> Result<(), RenderError> {
        let bytes = atlas.send(self.device, self.commands, image, limit)?;
        if bytes > 0 {
            (self.sent, self.budget) = (self.sent + bytes, self.budget.saturating_sub(bytes.max(LEAST_COST)));
        }
        Ok(())
    }

    /// As much as the budget allows.
    fn send_some(&mut self, atlas: &mut Atlas, image: &Arc<Image>) -> Result<(), RenderError> {
        if self.budget == 0 { Ok(()) } else { self.send(atlas, image, self.budget) }
    }
}
