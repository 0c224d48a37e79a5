//! One scene: its world, its guests and its clock.

mod absent;
mod asked_swaps;
mod code;
mod drawn;
mod factory;
mod faults;
mod maps;
mod mods;
mod origins;
mod patch;
mod picture;
mod probe;
mod saved;
mod slot;
mod source;
mod swap;
mod tick;
mod widgets;

pub use code::{Code, Compiler};
pub(crate) use factory::{Factory, Progress, Setup};
pub(crate) use maps::{Placing, Remark, Turn as MapTurn};
pub(crate) use picture::placement;
pub(crate) use probe::{Digest, Probe};
pub(crate) use saved::SavedScene;
pub(crate) use source::Source;

use crate::error::Error;
use crate::report::GuestReport;
use crate::schedule::{Cast, Entry, Rejected, Runner, Systems};
use crate::services::{Services, drop_later};
use crate::systems::Native;
use caffeine_assets::Assets;
use caffeine_diagnostics::{Problem, error};
use caffeine_ecs::Order;
use caffeine_ecs::Time;
use caffeine_jobs::JobPool;
use caffeine_package::PackagePath;
use caffeine_sandbox::{Guest, Opening, Request, Setting, SharedWorld, Stage};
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
    skeletal: caffeine_animation::SkeletalSystem,
    asset_use: AssetUse,
    maps: maps::Maps,
    /// What its file names, until that has been requested.
    named_assets: Vec<PackagePath>,
    pub(crate) picture: picture::Picture,
    origins: origins::Origins,

    /// In load order.
    slots: Vec<Slot>,
    /// What is left of guests that no longer run here. Each save has it.
    absent_guests: Vec<absent::AbsentGuest>,
    /// The figures of those whose mods have left.
    past_guests: Vec<GuestReport>,
    modding: mods::Modding,
    systems: Systems,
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
        self.setting_mut().argument = opening.value;
        self.see_through = opening.see_through;
    }

    fn setting_mut(&mut self) -> &mut Setting {
        Arc::get_mut(&mut self.setting).expect("calls give the setting back when they end")
    }

    /// Starts loading the assets that it begins with, keeps them in use, and returns them.
    pub(crate) fn request_assets(&mut self, assets: &Assets) -> Vec<Asset> {
        let request = |path: PackagePath| assets.request_or_log(&path);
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
        self.reschedule_or_fail_mods(services).map_err(|error| Problem::new(self.name(), error.to_string()))?;
        *self.world.resource_mut() = services.screen;
        self.publish_time(services);
        self.place_maps(services, if self.clock.ticks == 0 { MapTurn::Start } else { MapTurn::BetweenTicks });
        self.transforms.update(&mut self.world);
        self.log_left_out();
        self.start_guests(services)?;
        self.settle(services);
        Ok(())
    }

    /// The same for a scene that is to drive a transition, which without a guest would never end.
    pub(crate) fn start_driving(&mut self, services: &mut Services) -> Result<(), Problem> {
        if self.slots.iter().all(|slot| slot.source.of().is_some() && !self.modding.listed.contains(&slot.source.name))
        {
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
            self.stop_guest(services, index);
        }
        Stopped(states)
    }

    /// Goes on after all, because the scene that was to follow did not start.
    pub(crate) fn resume(&mut self, services: &mut Services, Stopped(states): Stopped) {
        self.requests.clear();
        for (index, state) in states.into_iter().enumerate() {
            if let Some(state) = state.filter(|_| self.slots[index].is_running()) {
                self.slots[index].checkpoint = state;
                self.slots[index].guest.renew();
                self.restart_or_give_up(services, index);
            }
        }
        self.settle(services);
    }

    /// Ends it, and returns its guests' figures.
    pub(crate) fn retire(self, jobs: &JobPool) -> Vec<GuestReport> {
        let reports = self.guest_reports().cloned().collect();
        // Which assets are in use must not depend on when another thread gets round to it.
        drop((self.asset_use, self.maps));
        drop_later(jobs, (self.world, self.slots, self.trials, self.origins, self.transforms, self.picture));
        reports
    }

    pub(crate) fn guest_reports(&self) -> impl Iterator<Item = &GuestReport> {
        self.past_guests.iter().chain(self.slots.iter().map(|slot| &slot.report))
    }

    /// The time and memory of each guest, by name.
    pub(crate) fn consumption(&self) -> impl Iterator<Item = (&str, caffeine_sandbox::Consumption)> {
        self.slots.iter().map(|slot| (slot.source.name.as_str(), slot.guest.consumption()))
    }

    /// A replacement goes by the name of the system that it replaces.
    pub(crate) fn systems(&self) -> impl Iterator<Item = &str> {
        self.systems.schedule.systems().iter().map(|(order, _)| order.name.as_str())
    }

    /// The world as it is now, for a scene file.
    pub(crate) fn capture(&self, assets: &Assets) -> Template {
        let guests = self.slots.iter().filter(|slot| slot.source.of().is_none());
        let guests: Vec<_> = guests.map(|slot| slot.source.name.as_str()).collect();
        Template::capture(&self.world, &guests, &|asset| Some(assets.path(asset)?.to_string()))
    }

    /// Returns the mods whose systems have no place.
    fn reschedule(&mut self, services: &Services) -> Result<Rejected, Error> {
        let (systems, rejected) = self.schedule_with(&Native::orders(&services.natives))?;
        self.systems = systems;
        Ok(rejected)
    }

    fn schedule_with(&self, natives: &[Order]) -> Result<(Systems, Rejected), Error> {
        let entries = self.slots.iter().enumerate().flat_map(|(slot, Slot { source, guest, .. })| {
            let entry = move |(system, declared)| Entry {
                package: source.package_name(),
                declared,
                runner: Runner::Guest { slot, system },
            };
            guest.systems().iter().enumerate().map(entry)
        });
        self.cast(natives, &entries.collect::<Vec<_>>()).schedule()
    }

    pub(crate) fn reschedule_or_fail_mods(&mut self, services: &Services) -> Result<(), Error> {
        self.reschedule(services)?.into_iter().for_each(|(of, cause)| self.fail_mod(&of, cause));
        Ok(())
    }

    /// What is left when the guests' systems cannot be put in order.
    fn schedule_natives(&mut self, services: &Services) {
        self.systems = self.cast(&Native::orders(&services.natives), &[]).schedule().unwrap_or_default().0;
    }

    fn cast<'a>(&'a self, natives: &'a [Order], entries: &'a [Entry<'a>]) -> Cast<'a> {
        let (dormant, types) = (&self.modding.dormant, self.world.types());
        Cast { natives, entries, dormant, library: self.library(), types }
    }

    fn log_left_out(&mut self) {
        for (of, problem) in self.modding.left_out.drain(..) {
            error!(&of, "{problem}; the scene is opened without this patch");
        }
    }

    /// Grants the requests that are about this scene alone, and brings all that follows from its world up to date.
    pub(crate) fn settle(&mut self, services: &Services) {
        let (mut swaps, wished) = (Vec::new(), &mut self.modding.wished);
        self.requests.retain(|request| {
            match request {
                Request::TimeScale(scale) => self.clock.scale = *scale,
                Request::Retain(asset) => self.asset_use.retain(*asset),
                Request::Release(asset) => self.asset_use.release(*asset),
                Request::Swap(guest, file) => swaps.push((guest.clone(), file.clone())),
                Request::SetModHere(name, enabled) => _ = wished.insert(name.clone(), *enabled),
                _ => return true,
            }
            false
        });
        swaps.into_iter().for_each(|(guest, file)| self.ask_for_swap(guest, file));
        self.publish_time(services);
        caffeine_animation::equip(&mut self.world, &services.assets);
        self.place_maps(services, MapTurn::BetweenTicks);
        self.skeletal.equip(&mut self.world, &services.assets, &services.jobs);
        self.transforms.update(&mut self.world);
        self.asset_use.update(&mut self.world);
    }

    /// Places the maps of a scene that is never to start, and returns what would be logged of them.
    pub(crate) fn try_maps(&mut self, services: &Services) -> Vec<Remark> {
        self.maps.kept = Some(Vec::new());
        self.place_maps(services, MapTurn::Start);
        self.maps.kept.take().unwrap_or_default()
    }

    fn place_maps(&mut self, services: &Services, turn: MapTurn) {
        let spawned = services.watching.then_some(&mut self.origins.prefabs);
        Placing { maps: &mut self.maps, setting: &self.setting, assets: &services.assets, spawned }
            .update(&mut self.world, turn);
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
        let Slot { guest, subscriptions, tally, .. } = &mut self.slots[slot];
        let mut stage = Stage {
            world: &mut self.world,
            subscriptions,
            tally,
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
        self.slots.iter_mut().try_for_each(|slot| slot.link(&mut self.world, &self.setting.library))
    }
}
