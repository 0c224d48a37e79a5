//! One scene: its world, its guests and its clock.

mod asked_swaps;
mod code;
mod factory;
mod faults;
mod origins;
mod patch;
mod picture;
mod saved;
mod slot;
mod swap;
mod tick;

pub use code::{Code, Compiler};
pub(crate) use factory::{Factory, Progress, Setup};
pub(crate) use saved::SavedScene;
pub(crate) use slot::Source;

use crate::error::Error;
use crate::report::GuestReport;
use crate::services::{Services, drop_later};
use crate::systems::{self, Runner};
use caffeine_assets::Assets;
use caffeine_diagnostics::{Problem, error};
use caffeine_ecs::{Schedule, Time};
use caffeine_jobs::JobPool;
use caffeine_package::PackagePath;
use caffeine_sandbox::{Guest, Opening, Request, Setting, SharedWorld, Stage, StartReason};
use caffeine_scene::{AssetRef, AssetUse, Template, Transforms};
use caffeine_schema::Asset;
use serde::{Deserialize, Serialize};
use slot::Slot;
use std::sync::Arc;

pub(crate) struct Scene {
    setting: Arc<Setting>,
    /// Whether the scene below is drawn behind it.
    pub(crate) see_through: bool,
    pub(crate) seed: u64,
    clock: Clock,

    pub(crate) world: SharedWorld,
    transforms: Transforms,
    asset_use: AssetUse,
    /// What its file names, until that has been requested.
    named_assets: Vec<PackagePath>,
    pub(crate) picture: picture::Picture,
    origins: origins::Origins,

    slots: Vec<Slot>,
    /// What a saved game had of guests that no longer run here. The next save has it too.
    absent_guests: Vec<saved::AbsentGuest>,
    schedule: Schedule<Runner>,
    trials: Vec<swap::Trial>,
    asked_swaps: Vec<asked_swaps::AskedSwap>,
    subscriptions_are_stale: bool,
    /// What its guests have asked of the engine.
    pub(crate) requests: Vec<Request>,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
struct Clock {
    ticks: u64,
    /// The sum of the scales of those ticks.
    passed: f64,
    scale: f32,
}

/// The private state of a scene's guests from before they were stopped.
pub(crate) struct Stopped(Vec<Option<Vec<u8>>>);

impl Scene {
    /// The path of its file.
    pub(crate) fn name(&self) -> &str {
        &self.setting.name
    }

    /// Takes what the request to open it said.
    pub(crate) fn set_opening(&mut self, opening: Opening) {
        Arc::get_mut(&mut self.setting).expect("calls give the setting back when they end").argument = opening.value;
        self.see_through = opening.see_through;
    }

    /// Starts loading the assets that it begins with, keeps them in use, and returns them.
    pub(crate) fn request_assets(&mut self, assets: &Assets) -> Vec<Asset> {
        let request =
            |path: PackagePath| assets.request(path.as_str()).inspect_err(|error| error!("assets", "{error}")).ok();
        let mut wanted: Vec<_> = std::mem::take(&mut self.named_assets).into_iter().filter_map(request).collect();
        self.asset_use.update(&mut self.world);
        self.world.read::<&AssetRef>().for_each(|asset| wanted.extend(asset.auto_load.then_some(asset.handle)));
        wanted
    }

    /// Keeps its guests' types, and none of their code.
    pub(crate) fn drop_guests(&mut self) {
        for mut slot in self.slots.drain(..) {
            slot.subscriptions.close(&mut self.world);
        }
    }

    /// Starts its guests.
    pub(crate) fn start(&mut self, services: &mut Services) -> Result<(), Problem> {
        self.reschedule(services).map_err(|error| Problem::new(self.name(), error.to_string()))?;
        *self.world.resource_mut() = services.screen;
        self.publish_time(services);
        self.transforms.update(&mut self.world);
        for index in 0..self.slots.len() {
            let started = match self.slots[index].is_restored {
                true => self.call(services, index, |guest, stage| guest.start(stage, StartReason::Loaded)),
                false => self.start_guest(services, index, StartReason::Fresh),
            };
            started.map_err(|fault| self.slots[index].source.problem(fault))?;
        }
        self.settle(services);
        Ok(())
    }

    /// The same for a scene that is to drive a transition, which without a guest would never end.
    pub(crate) fn start_driving(&mut self, services: &mut Services) -> Result<(), Problem> {
        if self.slots.is_empty() {
            return Err(Problem::new(self.name(), "it runs no guest, and so cannot drive a transition"));
        }
        self.start(services)
    }

    /// Calls each guest's `stop`. With `may_resume`, it first takes what [`resume`](Self::resume) needs.
    pub(crate) fn stop(&mut self, services: &mut Services, may_resume: bool) -> Stopped {
        let mut states = vec![None; self.slots.len()];
        for index in (0..self.slots.len()).rev() {
            if may_resume && self.slots[index].is_running() {
                states[index] = Some(self.latest_state(services, index));
            }
            if self.slots[index].is_running()
                && let Err(fault) = self.call(services, index, |guest, stage| guest.stop(stage))
            {
                let slot = &mut self.slots[index];
                error!("engine", "in guest `{}`, {fault}", slot.report.name);
                slot.report.faults += 1;
                slot.report.last_error = Some(fault.to_string());
            }
        }
        Stopped(states)
    }

    /// Goes on after all, because the scene that was to follow did not start.
    pub(crate) fn resume(&mut self, services: &mut Services, Stopped(states): Stopped) {
        self.requests.clear();
        for (index, state) in states.into_iter().enumerate() {
            if let Some(state) = state.filter(|_| self.slots[index].is_running()) {
                self.slots[index].checkpoint = state;
                self.restart_or_give_up(services, index);
            }
        }
        self.settle(services);
    }

    /// Ends it, and returns its guests' figures.
    pub(crate) fn retire(self, jobs: &JobPool) -> Vec<GuestReport> {
        let reports = self.guest_reports().cloned().collect();
        // Which assets are in use must not depend on when another thread gets round to it.
        drop(self.asset_use);
        drop_later(jobs, (self.world, self.slots, self.trials, self.origins, self.transforms, self.picture));
        reports
    }

    pub(crate) fn guest_reports(&self) -> impl Iterator<Item = &GuestReport> {
        self.slots.iter().map(|slot| &slot.report)
    }

    pub(crate) fn systems(&self) -> impl Iterator<Item = &str> {
        self.schedule.systems().iter().map(|(order, _)| order.name.as_str())
    }

    /// The world as it is now, for a scene file.
    pub(crate) fn capture(&self, assets: &Assets) -> Template {
        let guests: Vec<_> = self.slots.iter().map(|slot| slot.source.name.as_str()).collect();
        Template::capture(&self.world, &guests, &|asset| Some(assets.path(asset)?.to_string()))
    }

    pub(crate) fn reschedule(&mut self, services: &Services) -> Result<(), Error> {
        let guests = self.slots.iter().map(|slot| &slot.guest);
        self.schedule = systems::schedule(&services.natives, &services.manifest().name, guests)?;
        Ok(())
    }

    /// Grants the requests that are about this scene alone, and brings all that follows from its world up to date.
    pub(crate) fn settle(&mut self, services: &Services) {
        let mut swaps = Vec::new();
        self.requests.retain(|request| {
            match request {
                Request::TimeScale(scale) => self.clock.scale = *scale,
                Request::Retain(asset) => self.asset_use.retain(*asset),
                Request::Release(asset) => self.asset_use.release(*asset),
                Request::Swap(guest, file) => swaps.push((guest.clone(), file.clone())),
                _ => return true,
            }
            false
        });
        swaps.into_iter().for_each(|(guest, file)| self.ask_for_swap(guest, file));
        self.publish_time(services);
        self.transforms.update(&mut self.world);
        self.asset_use.update(&mut self.world);
    }

    fn publish_time(&mut self, services: &Services) {
        let Clock { ticks, passed, scale } = self.clock;
        *self.world.resource_mut() = Time::scaled(ticks, services.manifest().game_loop.tick_rate, passed, scale);
    }

    fn call<R>(
        &mut self,
        services: &mut Services,
        slot: usize,
        call: impl FnOnce(&mut Guest, &mut Stage<'_>) -> R,
    ) -> R {
        let Slot { guest, subscriptions, .. } = &mut self.slots[slot];
        let mut stage = Stage {
            world: &mut self.world,
            subscriptions,
            input: services.input.state(),
            assets: &services.assets,
            jobs: &services.jobs,
            setting: &self.setting,
            outlook: &services.outlook,
            stores: &mut services.stores,
            spawned: services.watching.then_some(&mut self.origins.prefabs),
            seed: self.seed,
            requests: &mut self.requests,
        };
        call(guest, &mut stage)
    }

    /// Matches every guest with the world's types as they now are.
    fn link(&mut self) -> Result<(), Problem> {
        self.setting.prefabs.outdate();
        self.slots.iter_mut().try_for_each(|slot| {
            slot.guest.link(&mut self.world, &mut slot.subscriptions).map_err(|error| slot.source.problem(error))
        })
    }
}
