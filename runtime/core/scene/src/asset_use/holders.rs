//! Counts the handles that a world's values hold, by their difference from the last tick's.

use super::AssetRef;
use caffeine_assets::Counts;
use caffeine_ecs::{Batch, Disabled, Matches, Observer, Referent, Shape, TypeId, World};
use caffeine_schema::{Asset, Role};
use rustc_hash::FxHashMap;
use std::sync::Arc;

/// Every component and resource type that has an asset field, but for [`AssetRef`].
#[derive(Default)]
pub(super) struct Holders {
    types: Vec<Holder>,
}

struct Holder {
    id: TypeId,
    shape: Arc<Shape>,
    values: Values,
    is_current: bool,
}

enum Values {
    Component(Batches),
    /// A resource has no flag for changes, and is small enough to compare in every tick.
    Resource(Held),
}

impl Holders {
    pub(super) fn update(&mut self, world: &World, counts: &mut Counts) {
        let asset_ref = world.types().of::<AssetRef>();
        for (id, info) in world.types().iter() {
            let shape = &info.shape;
            if shape.refers_to(Referent::Asset) && shape.schema().role != Role::Event && Some(id) != asset_ref {
                // A migrated type is a new one here: it is counted afresh, and its old self is let go below.
                let known = self.types.iter().position(|known| known.id == id && Arc::ptr_eq(&known.shape, shape));
                let index = known.unwrap_or_else(|| {
                    self.types.push(Holder::new(world, id, shape.clone()));
                    self.types.len() - 1
                });
                self.types[index].update(world, counts);
            }
        }
        self.types.retain_mut(|holder| {
            match &mut holder.values {
                _ if holder.is_current => {}
                Values::Component(batches) => batches.seen.values_mut().for_each(|seen| seen.held.clear(counts)),
                Values::Resource(held) => held.clear(counts),
            }
            std::mem::take(&mut holder.is_current)
        });
    }
}

impl Holder {
    fn new(world: &World, id: TypeId, shape: Arc<Shape>) -> Self {
        let values = match shape.schema().role {
            Role::Resource => Values::Resource(Held::default()),
            _ => Values::Component(Batches::new(world, id)),
        };
        Self { id, shape, values, is_current: false }
    }

    fn update(&mut self, world: &World, counts: &mut Counts) {
        let recount = |held: &mut Held, values: &[u8], counts: &mut Counts| {
            let mut recount = held.recount(counts);
            self.shape.visit_references(Referent::Asset, values, |bits| recount.next(Asset::from_bits(bits)));
            recount.finish();
        };
        match &mut self.values {
            Values::Resource(held) => recount(held, world.resource_bytes(self.id), counts),
            Values::Component(batches) => batches.update(world, counts, |batch, held, counts| {
                recount(held, world.batch_column(batch, self.id).unwrap_or_default(), counts);
            }),
        }
        self.is_current = true;
    }
}

/// The handles in each batch that has one component, `Disabled` or not.
pub(super) struct Batches {
    id: TypeId,
    matches: Matches,
    /// A batch that empties keeps its place and its buffer, since many fill again soon.
    seen: FxHashMap<Batch, Seen>,
}

#[derive(Default)]
struct Seen {
    rows: usize,
    held: Held,
    is_current: bool,
}

impl Batches {
    pub(super) fn new(world: &World, id: TypeId) -> Self {
        let matches = Matches::new(vec![id], world.types().of::<Disabled>().as_slice(), Vec::new());
        Self { id, matches, seen: FxHashMap::default() }
    }

    /// Makes the next update take every batch for changed.
    pub(super) fn look_again(&mut self) {
        self.seen.values_mut().for_each(|seen| seen.rows = 0);
    }

    /// Has `recount` look at each batch that may have changed, and lets go of those that are gone.
    pub(super) fn update(
        &mut self,
        world: &World,
        counts: &mut Counts,
        mut recount: impl FnMut(Batch, &mut Held, &mut Counts),
    ) {
        self.matches.refresh(world);
        for &batch in self.matches.batches() {
            let (seen, rows) = (self.seen.entry(batch).or_default(), world.batch_entities(batch).len());
            if world.take_changed(batch, self.id, Observer::Assets) || seen.rows != rows {
                recount(batch, &mut seen.held, counts);
            }
            (seen.rows, seen.is_current) = (rows, true);
        }
        for seen in self.seen.values_mut() {
            if !std::mem::take(&mut seen.is_current) {
                seen.rows = 0;
                seen.held.clear(counts);
            }
        }
    }
}

/// The handles that some values held when they were last counted, in order.
#[derive(Default)]
pub(super) struct Held(Vec<Asset>);

/// Takes the handles that the values hold now.
pub(super) struct Recount<'a> {
    held: &'a mut Vec<Asset>,
    counts: &'a mut Counts,
    taken: usize,
    /// New references that are yet to be counted. Rows that come together mostly have the same.
    run: (Asset, u64),
}

impl Held {
    pub(super) fn recount<'a>(&'a mut self, counts: &'a mut Counts) -> Recount<'a> {
        Recount { held: &mut self.0, counts, taken: 0, run: (Asset::NONE, 0) }
    }

    fn clear(&mut self, counts: &mut Counts) {
        self.recount(counts).finish();
    }
}

impl Recount<'_> {
    #[inline]
    pub(super) fn next(&mut self, asset: Asset) {
        if self.held.get(self.taken) != Some(&asset) {
            self.replace(asset);
        }
        self.taken += 1;
    }

    pub(super) fn finish(mut self) {
        self.end_run();
        self.held.drain(self.taken..).for_each(|asset| self.counts.remove(asset));
    }

    fn end_run(&mut self) {
        let (asset, count) = self.run;
        if count > 0 {
            self.counts.add_many(asset, count);
        }
    }

    fn replace(&mut self, asset: Asset) {
        if self.run.0 != asset {
            self.end_run();
            self.run = (asset, 0);
        }
        self.run.1 += 1;
        match self.held.get_mut(self.taken) {
            Some(old) => self.counts.remove(std::mem::replace(old, asset)),
            None => self.held.push(asset),
        }
    }
}
