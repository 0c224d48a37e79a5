//! A game that is open: its world, its guests and its systems.

mod builder;
mod picture;
mod tick;
mod watch;

pub use builder::GameBuilder;
pub(crate) use tick::Loads;

use crate::error::Error;
use crate::game_loop::LoopConfig;
use crate::guests::{Slot, Trial};
use crate::report::Report;
use crate::systems::{self, Native, Runner, Tick};
use crate::timings::Timings;
use caffeine_assets::{Assets, FileWatcher};
use caffeine_diagnostics::error;
use caffeine_ecs::{Commands, Order, Schedule, World};
use caffeine_input::{Input, InputEvent, InputScript, Rebind};
use caffeine_jobs::JobPool;
use caffeine_package::{Manifest, PackagePath};
use caffeine_sandbox::{Guest, Request, SharedWorld, Stage};
use picture::Picture;
use std::path::PathBuf;
use std::time::Duration;

/// A game that is open. It needs no window and no GPU until a picture is asked for.
///
/// Guests run on the caller's stack, and may use 512 KiB of it.
pub struct Game {
    pub(crate) world: SharedWorld,
    pub(crate) jobs: JobPool,
    pub(crate) assets: Assets,
    pub(crate) input: Input,
    script: Option<InputScript>,
    seed: u64,
    scene: Option<PackagePath>,
    pub(crate) ticks: u64,

    pub(crate) natives: Vec<Native>,
    commands: Commands,
    pub(crate) slots: Vec<Slot>,
    pub(crate) schedule: Schedule<Runner>,
    pub(crate) trials: Vec<Trial>,
    pub(crate) subscriptions_are_stale: bool,
    pub(crate) watcher: Option<FileWatcher>,

    requests: Vec<Request>,
    quit_requested: bool,
    pub(crate) pause_requested: bool,
    pub(crate) fullscreen_requested: Option<bool>,

    pub(crate) picture: Picture,
    timings: Timings,
}

impl Game {
    /// Opens the game in a folder, at its start scene.
    pub fn open(folder: impl Into<PathBuf>) -> Result<Self, Error> {
        Self::builder(folder).open()
    }

    /// Opens a game with other settings.
    pub fn builder(folder: impl Into<PathBuf>) -> GameBuilder {
        GameBuilder::new(folder.into())
    }

    /// The world.
    pub fn world(&self) -> &World {
        &self.world
    }

    /// The world, to change between ticks.
    pub fn world_mut(&mut self) -> &mut World {
        &mut self.world
    }

    /// How many ticks have run.
    pub fn ticks(&self) -> u64 {
        self.ticks
    }

    /// Gives the game some input, which the next tick sees.
    pub fn push_input(&mut self, event: InputEvent) {
        self.input.push(event);
    }

    /// Changes what an action or axis is bound to, from the next tick.
    pub fn rebind(&mut self, rebind: Rebind) {
        self.input.rebind(rebind);
    }

    /// Whether a guest has asked to end the game.
    pub fn quit_requested(&self) -> bool {
        self.quit_requested
    }

    /// Adds a native system.
    ///
    /// # Errors
    /// [`Error::Schedule`] if its name is taken or it cannot be put in order. It is then not added.
    pub fn add_system(
        &mut self,
        order: Order,
        system: impl FnMut(&mut Tick<'_>) + Send + 'static,
    ) -> Result<(), Error> {
        self.natives.push(Native::new(order, system));
        self.reschedule().inspect_err(|_| drop(self.natives.pop()))
    }

    /// Removes a native system, which may be one of the engine's.
    ///
    /// # Errors
    /// [`Error::Schedule`] if there is none of that name, or another is ordered against it.
    pub fn remove_system(&mut self, name: &str) -> Result<(), Error> {
        let index = self.natives.iter().position(|native| native.order.name == name);
        let index = index.ok_or_else(|| Error::Schedule(format!("there is no native system `{name}`")))?;
        let removed = self.natives.remove(index);
        self.reschedule().inspect_err(|_| self.natives.insert(index, removed))
    }

    /// The names of all systems, in the order in which they run.
    pub fn systems(&self) -> impl Iterator<Item = &str> {
        self.schedule.systems().iter().map(|(order, _)| order.name.as_str())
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

    /// The game's figures so far. It hashes the whole world.
    pub fn report(&mut self) -> Report {
        Report {
            ticks: self.ticks,
            entities: self.world.entity_count(),
            world_hash: self.world.hash(),
            sprites: self.snapshot(1.0).sprite_count(),
            draw_calls: self.picture.draw_calls,
            frames: self.picture.frames,
            tick_ms: self.timings.summary(),
            guests: self.slots.iter().map(|slot| slot.report.clone()).collect(),
        }
    }

    /// The world as a JSON scene.
    pub fn dump(&self) -> String {
        let guests: Vec<_> = self.slots.iter().map(|slot| slot.report.name.as_str()).collect();
        caffeine_scene::dump(&self.world, &guests, &|asset| Some(self.assets.path(asset)?.to_string()))
    }

    /// Ends the game, calling each guest's `stop`. Dropping a game does not.
    pub fn close(mut self) {
        for slot in (0..self.slots.len()).rev() {
            if self.slots[slot].is_running()
                && let Err(fault) = self.call(slot, |guest, stage| guest.stop(stage))
            {
                error!("engine", "in guest `{}`, {fault}", self.slots[slot].report.name);
            }
        }
    }

    pub(crate) fn manifest(&self) -> &Manifest {
        self.assets.package().manifest()
    }

    pub(crate) fn call<R>(&mut self, slot: usize, call: impl FnOnce(&mut Guest, &mut Stage<'_>) -> R) -> R {
        let Slot { guest, subscriptions, .. } = &mut self.slots[slot];
        let (world, requests, input) = (&mut self.world, &mut self.requests, self.input.state());
        call(
            guest,
            &mut Stage {
                world,
                subscriptions,
                input,
                assets: &self.assets,
                jobs: &self.jobs,
                seed: self.seed,
                requests,
            },
        )
    }

    /// Matches every guest with the world's types as they now are, and puts the systems in order.
    pub(crate) fn link(&mut self) -> Result<(), Error> {
        for slot in &mut self.slots {
            slot.guest.link(&mut self.world, &mut slot.subscriptions).map_err(|error| slot.source.problem(error))?;
        }
        self.reschedule()
    }

    fn reschedule(&mut self) -> Result<(), Error> {
        self.schedule =
            systems::schedule(&self.natives, &self.manifest().name, self.slots.iter().map(|slot| &slot.guest))?;
        Ok(())
    }
}
