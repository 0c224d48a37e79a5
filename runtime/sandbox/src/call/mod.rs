//! One call into a guest, or one batch of a `parallel` call, as its imports see it.

mod assets;
mod batches;
mod bones;
mod changes;
mod draw;
mod entities;
mod events;
mod gate;
mod hierarchy;
mod log;
mod machines;
mod mark;
mod physics;
mod places;
mod prefabs;
mod quota;
mod resources;
mod sheets;
mod sounds;
mod spans;
mod stores;
mod tiles;
mod ui;
mod values;

pub(crate) use changes::{Changes, commit};
pub use draw::Drawn;
pub(crate) use log::Log;
pub(crate) use mark::Mark;
pub(crate) use quota::check_batches;
pub(crate) use sounds::load_what_plays;
pub(crate) use spans::SpanNames;

use crate::links::{Links, System, View};
use crate::meter::Meter;
use crate::outlook::{Outlook, Setting};
use crate::request::Request;
use crate::stage::{Shared, Stores};
use caffeine_assets::Assets;
use caffeine_ecs::{Plan, World};
use caffeine_input::InputState;
use caffeine_package::{PackagePath, Subsystem};
use caffeine_scene::Deed;
use caffeine_schema::Role;
use std::sync::Arc;
use wasmtime::{Result, bail, ensure, format_err};

/// What one call may queue, over all its batches.
const MAX_QUEUED_BYTES: usize = 256 << 20;
/// What any queued item counts as, besides its value.
const ITEM_BYTES: usize = 32;
/// What a request counts as: a game's guest may make 16,384 in a call, and a mod by default 64 in a tick.
const REQUEST_BYTES: usize = MAX_QUEUED_BYTES >> 14;
const MOD_REQUEST_BYTES: usize = 1 << 20;
/// What a batch of a mod's may keep for its next call. There may be thousands of batches.
const KEPT_BYTES: usize = 256 << 10;

#[derive(Default)]
pub(crate) struct Call {
    /// Absent where the guest has no world: in `declare`, `save`, `restore` and instantiation.
    scope: Option<Scope>,
    pub(crate) changes: Changes,
    pub(crate) log: Log,
    pub(crate) mark: Mark,
    pub(crate) spans: spans::Spans,
    pub(crate) random: Random,
    /// A stream of its own, because a language's runtime draws from it whenever an instance happens to be new.
    pub(crate) wasi_random: Random,
    /// Another, so that playing a sound does not change the random numbers.
    voice_ids: Random,
    /// What is lent to the guest where it cannot be the stored bytes themselves.
    bytes: Vec<u8>,
    ids: Vec<u64>,
    counts: Vec<u32>,
    probing: physics::Probing,
}

pub(crate) struct Scope {
    pub(crate) shared: Arc<Shared>,
    pub(crate) links: Arc<Links>,
    pub(crate) input: Arc<InputState>,
    pub(crate) assets: Assets,
    pub(crate) setting: Arc<Setting>,
    pub(crate) outlook: Arc<Outlook>,
    pub(crate) stores: Stores,
    pub(crate) package: Arc<str>,
    pub(crate) span_names: Arc<SpanNames>,
    pub(crate) used: Used,
    /// What the guest's other systems have drawn.
    pub(crate) shapes_elsewhere: usize,
    pub(crate) system: Option<usize>,
    pub(crate) part: Option<Part>,
}

/// What a mod's guest has used before this call: in the scene, and the last two in this tick.
#[derive(Clone, Copy, Default)]
pub(crate) struct Used {
    pub(crate) archetypes: usize,
    pub(crate) events: usize,
    pub(crate) queued: usize,
}

/// Which batch of a `parallel` call this is.
#[derive(Clone, Copy)]
pub(crate) struct Part {
    pub(crate) index: usize,
    pub(crate) count: usize,
}

/// SplitMix64.
#[derive(Default)]
pub(crate) struct Random(u64);

impl Random {
    pub(crate) fn next(&mut self) -> u64 {
        self.0 = self.0.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let mixed = (self.0 ^ self.0 >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let mixed = (mixed ^ mixed >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
        mixed ^ mixed >> 31
    }
}

impl Call {
    /// `guest` is the category of its log.
    pub(crate) fn of(guest: &Arc<str>) -> Box<Self> {
        Box::new(Self { log: Log::of(guest.clone()), ..Self::default() })
    }

    pub(crate) fn begin(&mut self, scope: Option<Scope>, seed: u64) {
        self.log.share_among(scope.as_ref().filter(|scope| scope.links.quotas.is_some()).and_then(|scope| scope.part));
        (self.scope, self.random, self.wasi_random) = (scope, Random(seed), Random(!seed));
        self.voice_ids = Random(seed.rotate_left(32));
    }

    /// The guest has returned, and other batches may be yet to run.
    pub(crate) fn leave(&mut self) {
        self.spans.end_all();
        self.probing.end();
        let is_mods_batch = |scope: &Scope| scope.links.quotas.is_some() && scope.part.is_some();
        if self.bytes.capacity() > KEPT_BYTES && self.scope.as_ref().is_some_and(is_mods_batch) {
            self.bytes = Vec::new();
        }
    }

    /// Gives back the world, and writes out the log.
    pub(crate) fn end(&mut self, meter: &Meter) {
        self.scope = None;
        self.log.flush(meter);
    }

    pub(crate) fn world(&self) -> Option<&World> {
        self.scope.as_ref().map(Scope::world)
    }

    /// The scope, for what any guest may know.
    pub(crate) fn looking(&self) -> Result<&Scope> {
        scope(&self.scope)
    }

    /// The scope, for a subsystem that the guest may use.
    pub(crate) fn using(&self, subsystem: Subsystem) -> Result<&Scope> {
        let scope = scope(&self.scope)?;
        scope.admit(Deed::Use(subsystem))?;
        Ok(scope)
    }

    pub(crate) fn request(&mut self, request: Request) -> Result<()> {
        let scope = scope(&self.scope)?;
        request.needs().map_or(Ok(()), |subsystem| scope.admit(Deed::Use(subsystem)))?;
        let bytes = match request {
            Request::Retain(_) | Request::Release(_) | Request::Unload(_) => size_of::<Request>(),
            _ if scope.links.quotas.is_some() => MOD_REQUEST_BYTES,
            _ => REQUEST_BYTES,
        };
        self.changes.charge(scope, bytes)?;
        self.changes.requests.push(request);
        Ok(())
    }
}

/// A function rather than a method, so that it borrows only this field of a call.
fn scope(scope: &Option<Scope>) -> Result<&Scope> {
    scope.as_ref().ok_or_else(|| format_err!("it used the engine outside `start`, `stop` and systems"))
}

impl Scope {
    pub(crate) fn world(&self) -> &World {
        &self.shared.world
    }

    /// A path of the library, as the guest would write it.
    pub(crate) fn spell(&self, path: &PackagePath) -> String {
        self.setting.library.spell(&self.package, path)
    }

    /// Each batch gets an equal share of a call's quotas, so that passing one never depends on the workers.
    fn share(&self, quota: usize) -> usize {
        quota / self.part.map_or(1, |part| part.count)
    }

    fn system(&self) -> Result<&System> {
        let system = self.system.ok_or_else(|| format_err!("only a system has queries and inboxes"))?;
        Ok(&self.links.systems[system])
    }

    fn view(&self, index: u32, role: Role) -> Result<&View> {
        match self.links.views.get(index as usize) {
            Some(view) if view.role == role => Ok(view),
            Some(view) => bail!("`{}` is no {role}", self.name(view)),
            None => bail!("there is no type {index}: the guest declared {}", self.links.views.len()),
        }
    }

    fn name(&self, view: &View) -> &str {
        self.world().types()[view.id].shape.name()
    }

    fn default_value(&self, view: &View) -> &[u8] {
        self.world().types()[view.id].shape.default_value()
    }

    fn check_length(&self, view: &View, bytes: &[u8], count: usize) -> Result<()> {
        let expected = view.write.source_size() * count;
        ensure!(bytes.len() == expected, "expected {expected} bytes of `{}`, got {}", self.name(view), bytes.len());
        Ok(())
    }

    fn forbid_in_parallel(&self, deed: &str) -> Result<()> {
        ensure!(self.part.is_none(), "a `parallel` system cannot {deed}");
        Ok(())
    }
}

/// Stored values as the guest sees them. Where the layouts agree, that is the stored bytes themselves.
fn viewed<'a>(read: &Plan, stored: &'a [u8], count: usize, scratch: &'a mut Vec<u8>) -> &'a [u8] {
    if read.is_copy() {
        return stored;
    }
    scratch.clear();
    scratch.resize(count * read.target_size(), 0);
    read.apply(stored, scratch);
    scratch
}
