//! A game that is open: its scenes, and all that they share.

mod audio;
mod builder;
mod frame;
mod opening;
mod options;
mod requests;
mod scenes;
mod swaps;
mod tick;
mod watch;

pub use builder::GameBuilder;
pub(crate) use opening::read_scene;
pub(crate) use options::SavedBinding;
pub(crate) use tick::Loads;

use crate::error::Error;
use crate::game_loop::LoopConfig;
use crate::mods::Mods;
use crate::overlay::Overlay;
use crate::replay::History;
use crate::report::{self, GuestReport, Report};
use crate::saves::{Slots, StoreFile};
use crate::scene::{Factory, Scene};
use crate::services::Services;
use crate::stack::Stack;
use crate::systems::{Native, Tick};
use crate::timings::Timings;
use caffeine_assets::{Assets, Counts};
use caffeine_ecs::{Order, World};
use caffeine_graphics::Screen;
use caffeine_input::{InputScript, Rebind};
use caffeine_package::Manifest;
use caffeine_render::FrameStats;
use caffeine_sandbox::Request;
use caffeine_schema::Event;
use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;
use xxhash_rust::xxh3::xxh3_64_with_seed;

/// A game that is open. It needs no window and no GPU until a picture is asked for.
///
/// Guests run on the caller's stack, and may use 512 KiB of it.
pub struct Game {
    pub(crate) stack: Stack,
    pub(crate) services: Services,
    pub(crate) factory: Arc<Factory>,
    pub(crate) mods: Mods,
    pub(crate) slots: Slots,
    pub(crate) store_file: StoreFile,
    pub(crate) history: History,
    /// The data folder of a replay, which is deleted with it.
    _scratch: Option<tempfile::TempDir>,
    /// Holds no asset. It tells the store when a tick has passed.
    asset_clock: Counts,
    watch: Option<watch::Watch>,
    pub(crate) audio: audio::Audio,

    script: Option<InputScript>,
    /// By whether it is an axis, and its name in lower case.
    pub(crate) rebinds: BTreeMap<(bool, String), Rebind>,
    pub(crate) seed: u64,
    pub(crate) ticks: u64,
    /// What the next new tick is to see.
    pub(crate) screen: Screen,

    /// From the embedder, and from scenes that have ended.
    pub(crate) requests: Vec<Request>,
    pub(crate) quit_requested: bool,
    pub(crate) fullscreen_requested: Option<bool>,

    /// The figures of the guests of scenes that have ended.
    pub(crate) past_guests: Vec<GuestReport>,
    /// In points, when it opens.
    pub(crate) window_size: glam::UVec2,
    /// Pixels to a point, in a picture that is drawn off screen.
    density: f32,
    pub(crate) overlay: Overlay,
    pub(crate) last_frame: FrameStats,
    frames: u64,
    /// The generation of the assets whose images the renderer was last told of.
    uploaded: u64,
    timings: Timings,
}

impl Game {
    /// Opens the game in a folder or a zip, at its start scene.
    pub fn open(path: impl Into<PathBuf>) -> Result<Self, Error> {
        Self::builder(path).open()
    }

    /// Opens a game with other settings.
    pub fn builder(path: impl Into<PathBuf>) -> GameBuilder {
        GameBuilder::new(path.into())
    }

    /// The world of the top scene.
    pub fn world(&self) -> &World {
        &self.stack.top().world
    }

    /// The same, to change between ticks.
    pub fn world_mut(&mut self) -> &mut World {
        &mut self.stack.top_mut().world
    }

    /// The game's assets.
    pub fn assets(&self) -> &Assets {
        &self.services.assets
    }

    /// How many ticks have run since it was opened. Each scene counts its own, in its `Time`.
    pub fn ticks(&self) -> u64 {
        self.ticks
    }

    /// Whether a guest has asked to end the game.
    pub fn quit_requested(&self) -> bool {
        self.quit_requested
    }

    /// Adds a native system, which runs in every scene.
    ///
    /// # Errors
    /// [`Error::Schedule`] if its name is taken or it cannot be put in order. It is then not added.
    pub fn add_system(
        &mut self,
        order: Order,
        system: impl FnMut(&mut Tick<'_>) + Send + 'static,
    ) -> Result<(), Error> {
        self.services.natives.push(Native::new(order, system));
        self.reschedule(|natives| drop(natives.pop()))
    }

    /// Removes a native system, which may be one of the engine's.
    ///
    /// # Errors
    /// [`Error::Schedule`] if there is none of that name, or another is ordered against it.
    pub fn remove_system(&mut self, name: &str) -> Result<(), Error> {
        let index = self.services.natives.iter().position(|native| native.order.name == name);
        let index = index.ok_or_else(|| Error::Schedule(format!("there is no native system `{name}`")))?;
        let removed = self.services.natives.remove(index);
        self.reschedule(|natives| natives.insert(index, removed))
    }

    /// The names of the top scene's systems, in the order in which they run. A replacement goes by the name of the
    /// system that it replaces.
    pub fn systems(&self) -> impl Iterator<Item = &str> {
        self.stack.top().systems()
    }

    /// How the manifest wants time kept, for a loop of one's own.
    pub fn loop_config(&self) -> LoopConfig {
        let Manifest { game_loop, window, .. } = self.manifest();
        LoopConfig {
            tick_rate: game_loop.tick_rate,
            max_frame_time: Duration::from_secs_f64(game_loop.max_frame_time),
            frame_cap: window.frame_cap,
            interpolation: game_loop.interpolation,
        }
    }

    /// A hash of the worlds of all scenes, the session store, the music and the volumes. With one scene and none of the
    /// rest, it is that world's [`hash`](World::hash). It leaves out which volumes were set in this run, since a game
    /// that is resumed from a save must hash as the one that saved it.
    pub fn hash(&self) -> u64 {
        let worlds = self.stack.all().map(|scene| scene.world.hash());
        let worlds = worlds.reduce(|below, world| xxh3_64_with_seed(&world.to_le_bytes(), below)).unwrap_or_default();
        let store = &self.services.stores.session;
        let hash = if store.is_empty() { worlds } else { xxh3_64_with_seed(&store.encode(), worlds) };
        let console = Some(&self.services.stores.console).filter(|console| !console.is_untouched());
        let console = console.map(|console| serde_json::to_vec(console).expect("it is plain data"));
        console.map_or(hash, |console| xxh3_64_with_seed(&console, hash))
    }

    /// The guests that have run, in load order, each with its figures over all scenes.
    pub fn guests(&self) -> impl Iterator<Item = GuestReport> + use<> {
        let mut guests = self.past_guests.clone();
        self.stack.all().flat_map(Scene::guest_reports).for_each(|guest| report::add(&mut guests, guest));
        let sources = self.factory.manifest_sources();
        guests.sort_by_key(|guest| sources.iter().position(|source| source.name == guest.name).unwrap_or(usize::MAX));
        guests.into_iter()
    }

    /// The game's figures so far. It hashes every world.
    pub fn report(&mut self) -> Report {
        let (sprites, models) = self.frame(1.0).layers.fold((0, 0), |(sprites, models), layer| {
            (sprites + layer.snapshot.sprite_count(), models + layer.snapshot.scenery().count())
        });
        let assets = self.assets().stats();
        Report {
            sprites,
            models,
            ticks: self.ticks,
            scenes: self.scenes().map(Into::into).collect(),
            entities: self.world().entity_count(),
            world_hash: self.hash(),
            draw_calls: self.last_frame.draw_calls,
            batches: self.last_frame.batches,
            bytes_uploaded: self.last_frame.bytes_uploaded,
            frames: self.frames,
            failed_loads: self.stack.failures,
            failed_assets: assets.failed + assets.misused,
            tick_ms: self.timings.summary(),
            guests: self.guests().collect(),
            mods: self.mods(),
            profile: crate::profiler::report(),
        }
    }

    /// Ends the game, calling each guest's `stop`. Dropping a game does not, but either waits for its saves.
    pub fn close(mut self) {
        self.finish_recording();
        // What a guest stores as it stops would be of another time than the files on the disk.
        if self.is_in_the_past() {
            return;
        }
        self.grant_requests();
        self.stack.all_mut().rev().for_each(|scene| _ = scene.stop(&mut self.services, false));
        self.stack.all_mut().for_each(|scene| {
            scene.requests.retain(|asked| matches!(asked, Request::Save(..) | Request::DeleteSave(_)))
        });
        self.grant_requests();
    }

    pub(crate) fn manifest(&self) -> &Manifest {
        self.services.manifest()
    }

    /// Publishes an event in every scene. A paused one reads it when it runs again.
    pub(crate) fn tell_all(&mut self, event: impl Event) {
        self.stack.all_mut().for_each(|scene| _ = scene.world.publish(event));
    }

    fn reschedule(&mut self, undo: impl FnOnce(&mut Vec<Native>)) -> Result<(), Error> {
        let result = self.stack.all_mut().try_for_each(|scene| scene.reschedule_or_fail_mods(&self.services));
        if result.is_err() {
            undo(&mut self.services.natives);
            self.stack.all_mut().try_for_each(|scene| scene.reschedule_or_fail_mods(&self.services))?;
        }
        self.factory.set_natives(&self.services.natives);
        result
    }
}

impl Drop for Game {
    fn drop(&mut self) {
        if !std::thread::panicking() {
            self.finish_recording();
        }
        self.slots.wait(&self.services.journal);
        self.factory.sandbox.stop_compiling();
        self.flush_store();
    }
}
