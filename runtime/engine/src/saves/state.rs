//! All of a game that is saved, and the way back.

use super::atomic::read_bounded;
use super::file::{Capture, MAX_SAVE_BYTES, Part, PartReader, Parts};
use crate::game::{Game, SavedBinding};
use crate::scene::{Factory, Progress, SavedScene, Scene};
use crate::stack::{Change, MAX_PRELOADS, MAX_SCENES, Plan, Target, Timing, Waiting};
use caffeine_assets::{Assets, Catalog, Status};
use caffeine_audio::{Console, Owner};
use caffeine_diagnostics::Problem;
use caffeine_jobs::JobPool;
use caffeine_package::PackagePath;
use caffeine_sandbox::{Request, Saving, Transition};
use caffeine_scene::{OnSaved, Store};
use caffeine_schema::Asset;
use serde::{Deserialize, Serialize};
use std::path::Path;

#[derive(Clone, Serialize, Deserialize)]
pub(super) struct State {
    scenes: Vec<SavedScene>,
    driver: Option<SavedScene>,
    store: Part,
    pub(super) game: Around,
}

impl State {
    /// About how much memory its lists hold.
    pub(super) fn weight(&self) -> usize {
        self.scenes.iter().chain(&self.driver).map(SavedScene::weight).sum::<usize>() + self.game.assets.weight()
    }
}

/// What lies around the scenes.
#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Around {
    seed: u64,
    scenes_started: u64,
    change: Option<SavedChange>,
    transition: Option<Timing>,
    /// Each with its failure, if it has failed.
    preloads: Vec<(String, Option<String>)>,
    /// The paths of those, and of the change's scenes, that were loaded. They hold assets, and so are loaded with the game.
    ready: Vec<String>,
    pub(super) assets: Catalog,
    bindings: Vec<SavedBinding>,
    relative_mouse: bool,
    #[serde(default)]
    audio: Console,
    /// The saves that guests had asked for and not heard of.
    awaited: Vec<String>,
}

#[derive(Clone, Serialize, Deserialize)]
struct SavedChange {
    plan: Plan,
    transition: Transition,
    blocking: bool,
}

/// A game that has been read, and is ready to start again.
pub(crate) struct SavedGame {
    pub(super) scenes: Vec<Scene>,
    pub(super) driver: Option<Scene>,
    pub(super) ready: Vec<Scene>,
    store: Store,
    pub(super) around: Around,
}

impl SavedGame {
    pub(crate) fn read(factory: &Factory, path: &Path) -> Result<Self, Problem> {
        Self::decode(factory, &path.display().to_string(), &Self::bytes(path)?)
    }

    pub(super) fn bytes(path: &Path) -> Result<Vec<u8>, Problem> {
        read_bounded(path, MAX_SAVE_BYTES)
            .map_err(|error| Problem::new(path.display(), format!("cannot read it: {error}")))
    }

    pub(crate) fn decode(factory: &Factory, file: &str, bytes: &[u8]) -> Result<Self, Problem> {
        let (parts, state) = PartReader::state(file, bytes, &factory.package().manifest().name)?;
        Self::assemble(factory, parts, state)
    }

    pub(super) fn assemble(factory: &Factory, mut parts: PartReader<'_>, state: State) -> Result<Self, Problem> {
        let State { scenes, driver, store, game } = state;
        if !(1..=MAX_SCENES).contains(&scenes.len()) {
            return Err(parts.damaged(format!("it has {} scenes", scenes.len())));
        }
        if let Some(change) = &game.change {
            change.plan.check(scenes.len()).map_err(|cause| parts.damaged(cause))?;
        }
        if game.change.as_ref().map_or_else(
            || game.transition.as_ref().is_some_and(|timing| !timing.revealing),
            |change| change.plan.pops == 0 && change.plan.pushes.is_empty(),
        ) {
            return Err(parts.damaged("it has a transition that leads nowhere"));
        }
        // One that fails here is tried again as any other load, which tells the game of it.
        let open = |path: &String| factory.open_path(path, &Progress::default());
        Ok(Self {
            store: Store::decode(&parts.take(store)?).map_err(|cause| parts.damaged(cause))?,
            scenes: scenes.into_iter().map(|scene| factory.reopen(scene, &mut parts)).collect::<Result<_, _>>()?,
            driver: driver.map(|scene| factory.reopen(scene, &mut parts)).transpose()?,
            ready: game.ready.iter().take(MAX_SCENES + MAX_PRELOADS).flat_map(open).collect(),
            around: game,
        })
    }
}

impl Waiting for SavedGame {
    fn request_assets(&mut self, assets: &Assets) -> Vec<Asset> {
        assets.prefetch(&self.around.assets);
        self.scenes
            .iter_mut()
            .chain(&mut self.driver)
            .chain(&mut self.ready)
            .for_each(|scene| drop(scene.request_assets(assets)));
        assets.loading()
    }

    fn dispose(self, jobs: &JobPool) {
        self.scenes.into_iter().chain(self.driver).chain(self.ready).for_each(|scene| scene.dispose(jobs));
    }
}

impl Game {
    /// Copies the game. Encoding the copy is the slow part, and any thread may do that.
    pub(super) fn capture(&mut self, Saving { summary, is_below }: Saving, awaited: Vec<String>) -> Capture {
        let mut parts = Parts::default();
        let state = self.describe(is_below, awaited, &mut parts);
        parts.finish(self.manifest(), summary, state)
    }

    pub(super) fn describe(&mut self, is_below: bool, awaited: Vec<String>, parts: &mut Parts) -> State {
        let (stack, services) = (&mut self.stack, &mut self.services);
        let count = (stack.scenes.len() - usize::from(is_below)).max(1);
        let scenes = stack.scenes[..count].iter_mut().map(|scene| scene.save(services, parts)).collect();
        let change = match &stack.change {
            Some(Change { target: Target::Scenes(plan, _), transition, blocking }) if !is_below => {
                Some(SavedChange { plan: plan.clone(), transition: transition.clone(), blocking: *blocking })
            }
            // A game that went on to load itself would never end.
            _ => None,
        };
        let ready = stack
            .scene_loads()
            .filter(|(_, load)| load.status() == Status::Loaded && !is_below)
            .map(|(path, _)| path.into())
            .collect();
        let mut effect =
            stack.effect.as_mut().filter(|effect| !is_below && (effect.timing.revealing || change.is_some()));
        let driver = effect.as_mut().and_then(|effect| Some(effect.driver_mut()?.save(services, parts)));
        let preloads = stack.preloads.iter().map(|(path, load)| (path.to_string(), load.failure().map(Into::into)));
        let mut audio = services.stores.console;
        if is_below {
            // The menu that would end the pause is left out.
            audio.set_paused(false, Owner::GAME);
        }
        let game = Around {
            seed: self.seed,
            scenes_started: stack.started,
            change,
            transition: effect.map(|effect| effect.timing.clone()),
            preloads: preloads.collect(),
            ready,
            assets: services.assets.catalog(),
            bindings: self.rebinds.values().map(SavedBinding::of).collect(),
            relative_mouse: services.input.relative_mouse(),
            audio,
            awaited,
        };
        let session = services.stores.session.clone();
        State { scenes, driver, store: parts.add(move || session.encode()), game }
    }

    /// Replaces all scenes. The transition that the save was in goes on, unless its loading has one of its own.
    pub(crate) fn resume_game(&mut self, game: SavedGame) -> Result<(), Problem> {
        let SavedGame { scenes, driver, ready, store, mut around } = game;
        let assets_before = self.services.assets.catalog();
        self.services.assets.restore(&around.assets);
        if let Err((_, problem)) = self.replace_scenes(0, scenes, Some((store, around.audio))) {
            self.services.assets.restore(&assets_before);
            return Err(problem);
        }
        self.forget_old_game();
        self.services.input.set_relative_mouse(around.relative_mouse);
        for rebind in std::mem::take(&mut around.bindings).into_iter().filter_map(SavedBinding::parse) {
            // What the player has chosen since the game was opened is newer than any save.
            if !self.has_rebound(&rebind) {
                self.rebind(rebind);
            }
        }
        let awaited = std::mem::take(&mut around.awaited);
        self.resume_around(around, driver, ready);
        self.reread_scene_files();
        for slot in awaited {
            self.tell_all(OnSaved { slot: slot.as_str().into(), resumed: true, ..OnSaved::default() });
        }
        Ok(())
    }

    /// Takes up the change, the transition and the loads of scenes that have just started again.
    pub(super) fn resume_around(&mut self, around: Around, driver: Option<Scene>, mut ready: Vec<Scene>) {
        self.hold_sounds();
        (self.seed, self.stack.started) = (around.seed, around.scenes_started);
        self.stack.preloads.clear();
        if let Some(SavedChange { plan, transition, blocking }) = around.change {
            self.stack.plan(&self.factory, plan, transition, blocking);
        }
        if let Some(timing) = around.transition.filter(|_| self.stack.effect.as_ref().is_none_or(|own| own.is_over())) {
            self.resume_effect(timing, driver);
        } else if let Some(driver) = driver {
            driver.dispose(&self.services.jobs);
        }
        // Last, since the change and its driver would use them up.
        for (path, failure) in around.preloads {
            let Ok(path) = PackagePath::qualified(&path) else { continue };
            self.stack.preload(&self.factory, path.clone(), false);
            self.stack.preloads.get_mut(&path).into_iter().zip(failure).for_each(|(load, cause)| load.fail(cause));
        }
        for (path, load) in self.stack.scene_loads() {
            if let Some(index) = ready.iter().position(|scene| scene.name() == path) {
                load.supply(ready.remove(index), &self.services.jobs);
            }
        }
        self.stack.show(&mut self.services.outlook);
    }

    /// What the game before asked for as it stopped, and is yet to hear, is not for the one that was loaded.
    pub(super) fn forget_old_game(&mut self) {
        self.requests.retain(|asked| matches!(asked, Request::Quit | Request::Fullscreen(_) | Request::SaveOptions));
        self.slots.silence();
    }

    fn resume_effect(&mut self, timing: Timing, driver: Option<Scene>) {
        let mut effect = self.new_effect(timing);
        if driver.is_some() || effect.timing.revealing {
            effect.load = None;
        }
        // The pictures that were sliding out are not saved, so the new scenes stand still for the rest of the time.
        effect.first_arriving = self.stack.scenes.len();
        if let Some(mut driver) = driver {
            match driver.start_driving(&mut self.services) {
                Ok(()) => effect.driver = Some(driver),
                Err(problem) => self.report_failure((driver.name().into(), problem.to_string())),
            }
        }
        if let Some(own) = self.stack.effect.replace(effect) {
            self.drop_effect(own);
            self.forget_old_game();
        }
    }
}
