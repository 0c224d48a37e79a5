//! The stack of scenes, and how it changes: plans, loads and transitions.

mod advance;
mod effect;
mod loading;
mod plan;
mod replace;

pub(crate) use effect::{Effect, Timing};
pub(crate) use loading::{Loading, Waiting};
pub(crate) use plan::{Batch, MAX_SCENES, Plan};

use crate::saves::SavedGame;
use crate::scene::{Factory, Scene};
use caffeine_assets::Status;
use caffeine_diagnostics::warn;
use caffeine_package::PackagePath;
use caffeine_sandbox::{Outlook, Phase, SlotName, Transition};
use std::collections::BTreeMap;
use std::sync::Arc;

pub(crate) const MAX_PRELOADS: usize = 16;

#[derive(Default)]
pub(crate) struct Stack {
    /// From the bottom. It is never empty once the game is open.
    pub(crate) scenes: Vec<Scene>,
    /// How many scenes have been started. Each one's random numbers follow from its number.
    pub(crate) started: u64,
    /// What has been asked for, and has not happened yet.
    pub(crate) change: Option<Change>,
    /// That change's transition, or the end of the one before.
    pub(crate) effect: Option<Effect>,
    pub(crate) preloads: BTreeMap<PackagePath, Loading<Scene>>,
    /// With its tick. A guest that asks again on every tick gets its event each time, and the log one line.
    last_failure: (String, u64),
    pub(crate) failures: u32,
}

pub(crate) struct Change {
    pub(crate) target: Target,
    pub(crate) transition: Transition,
    pub(crate) blocking: bool,
}

pub(crate) enum Target {
    /// With a load for each scene that the plan pushes.
    Scenes(Plan, Vec<Loading<Scene>>),
    Game(SlotName, Box<Loading<SavedGame>>),
}

impl Target {
    fn progress(&self) -> f32 {
        match self {
            Self::Scenes(_, loads) if loads.is_empty() => 1.0,
            Self::Scenes(_, loads) => loads.iter().map(Loading::progress).sum::<f32>() / loads.len() as f32,
            Self::Game(_, load) => load.progress(),
        }
    }
}

impl Stack {
    pub(crate) fn top(&self) -> &Scene {
        self.scenes.last().expect("the last scene cannot be popped")
    }

    pub(crate) fn top_mut(&mut self) -> &mut Scene {
        self.scenes.last_mut().expect("the last scene cannot be popped")
    }

    /// The stack from the bottom, and then the scene that drives a transition.
    pub(crate) fn all(&self) -> impl Iterator<Item = &Scene> {
        self.scenes.iter().chain(self.effect.iter().filter_map(Effect::driver))
    }

    pub(crate) fn all_mut(&mut self) -> impl DoubleEndedIterator<Item = &mut Scene> {
        self.scenes.iter_mut().chain(self.effect.iter_mut().filter_map(Effect::driver_mut))
    }

    /// The scenes that tick.
    pub(crate) fn running_mut(&mut self) -> impl Iterator<Item = &mut Scene> {
        let paused = self.scenes.len() - 1;
        self.all_mut().skip(paused)
    }

    /// The index of the lowest scene that can be seen.
    pub(crate) fn first_visible(&self) -> usize {
        self.scenes.iter().rposition(|scene| !scene.see_through).unwrap_or(0)
    }

    /// Takes on a change of scenes, using those that were loaded ahead.
    pub(crate) fn plan(&mut self, factory: &Arc<Factory>, plan: Plan, transition: Transition, blocking: bool) {
        let loads = plan.pushes.iter().map(|opening| self.take_load(factory, &opening.path)).collect();
        self.change = Some(Change { target: Target::Scenes(plan, loads), transition, blocking });
    }

    /// A scene that failed when it was loaded ahead is tried again.
    pub(crate) fn take_load(&mut self, factory: &Arc<Factory>, path: &str) -> Loading<Scene> {
        let ahead = PackagePath::qualified(path).ok().and_then(|path| self.preloads.remove(&path));
        ahead.filter(|load| load.status() != Status::Failed).unwrap_or_else(|| {
            let (factory, path) = (factory.clone(), path.to_owned());
            Loading::new(move |progress| factory.open_path(&path, progress))
        })
    }

    pub(crate) fn preload(&mut self, factory: &Arc<Factory>, path: PackagePath, blocking: bool) {
        let mut load = self.take_load(factory, path.as_str());
        load.blocking |= blocking;
        if self.preloads.len() == MAX_PRELOADS {
            self.preloads.retain(|_, load| load.status() != Status::Failed);
        }
        if self.preloads.len() < MAX_PRELOADS {
            self.preloads.insert(path, load);
        } else {
            warn!("scenes", "{path} is not loaded ahead: {MAX_PRELOADS} others are, so unload one first");
        }
    }

    /// The loads of the change and those ahead, each with its path.
    pub(crate) fn scene_loads(&mut self) -> impl Iterator<Item = (&str, &mut Loading<Scene>)> {
        let planned = match self.change.as_mut().map(|change| &mut change.target) {
            Some(Target::Scenes(plan, loads)) => {
                Some(plan.pushes.iter().map(|opening| opening.path.as_str()).zip(loads))
            }
            _ => None,
        };
        planned.into_iter().flatten().chain(self.preloads.iter_mut().map(|(path, load)| (path.as_str(), load)))
    }

    /// Whether any scene or saved game is yet to be made, or to get its assets.
    pub(crate) fn has_loads(&mut self) -> bool {
        let is_game = matches!(self.change, Some(Change { target: Target::Game(..), .. }));
        let has_driver_to_load = self.effect.as_ref().is_some_and(|effect| effect.load.is_some());
        is_game || has_driver_to_load || self.scene_loads().any(|(_, load)| load.status() == Status::Loading)
    }

    /// As they were at another time.
    pub(crate) fn set_failures(&mut self, count: u32) {
        (self.failures, self.last_failure) = (count, Default::default());
    }

    /// Begins again every load that has not been used yet, since code or files have changed.
    pub(crate) fn restart_loads(&mut self) {
        self.scene_loads().for_each(|(_, load)| load.restart());
        self.effect.iter_mut().filter_map(|effect| effect.load.as_mut()).for_each(Loading::restart);
        if let Some(Change { target: Target::Game(_, load), .. }) = &mut self.change {
            load.restart();
        }
    }

    /// Tells guests how things stand. It allocates only if the scenes or the loads are others than before.
    pub(crate) fn show(&self, outlook: &mut Arc<Outlook>) {
        let outlook = Arc::make_mut(outlook);
        if !outlook.stack.iter().eq(self.scenes.iter().map(Scene::name)) {
            outlook.stack = self.scenes.iter().map(|scene| scene.name().into()).collect();
        }
        outlook.loads.retain(|path, _| self.preloads.contains_key(path));
        outlook.loads.extend(self.preloads.iter().map(|(path, load)| (path.clone(), (load.status(), load.progress()))));
        (outlook.phase, outlook.change_progress) = match (&self.effect, &self.change) {
            (Some(effect), _) if effect.timing.revealing => (Phase::Revealing, 1.0),
            (Some(effect), Some(change)) if effect.is_covered() => (Phase::Loading, change.target.progress()),
            (_, Some(change)) => (Phase::Covering, change.target.progress()),
            (_, None) => (Phase::Idle, 0.0),
        };
    }
}
