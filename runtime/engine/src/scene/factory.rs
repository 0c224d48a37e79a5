//! Makes scenes. All of it may run on the background thread, and none of it shows in the running game.

use super::picture::Picture;
use super::slot::{Slot, Source};
use super::{Clock, Code, Scene};
use caffeine_assets::Assets;
use caffeine_diagnostics::Problem;
use caffeine_ecs::World;
use caffeine_package::{Package, PackagePath};
use caffeine_sandbox::{Sandbox, Setting, Spawned, definitions};
use caffeine_scene::{AssetUse, Blueprint, Draft, OnLevelLoaded, Transforms, Use};
use std::sync::atomic::{AtomicU8, Ordering::Relaxed};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

/// What an embedder does to each new world.
pub(crate) type Setup = Box<dyn Fn(&mut World) + Send + Sync>;

pub(crate) struct Factory {
    pub(crate) assets: Assets,
    /// In the manifest's order.
    pub(crate) sources: Vec<Arc<Source>>,
    /// The other files that guests have been given, by their own request.
    alternatives: Mutex<Vec<Arc<Source>>>,
    setups: Vec<Setup>,
    /// Whether scenes remember which file each entity came from.
    pub(crate) watching: bool,
}

/// How far the making of a scene has come, for another thread to read.
#[derive(Default)]
pub(crate) struct Progress(AtomicU8);

impl Progress {
    pub(crate) fn fraction(&self) -> f32 {
        f32::from(self.0.load(Relaxed)) / 100.0
    }

    pub(crate) fn reach(&self, percent: usize) {
        self.0.fetch_max(percent as u8, Relaxed);
    }
}

impl Factory {
    pub(crate) fn new(assets: &Assets, sandbox: &Sandbox, setups: Vec<Setup>, watching: bool) -> Self {
        let package = assets.package();
        let sources = package.manifest().guests.iter().map(|guest| Arc::new(Source::new(sandbox, package, guest)));
        Self { assets: assets.clone(), sources: sources.collect(), alternatives: Mutex::default(), setups, watching }
    }

    pub(crate) fn package(&self) -> &Package {
        self.assets.package()
    }

    /// Every file that a scene may be running, each with its guest.
    pub(crate) fn all_sources(&self) -> Vec<Arc<Source>> {
        self.sources.iter().chain(&*self.alternatives()).cloned().collect()
    }

    /// A new instance of a guest, with the code of a file that need not be the manifest's. Each file is compiled once.
    pub(super) fn code(&self, own: &Arc<Source>, file: &PackagePath) -> Result<Code, Problem> {
        let is_it = |source: &Arc<Source>| (&source.name, &source.file) == (&own.name, file);
        let known = self.all_sources().into_iter().find(is_it);
        let source = known.clone().unwrap_or_else(|| Arc::new(own.with_file(file.clone())));
        let guest = source.instantiate()?;
        self.alternatives().extend(known.is_none().then(|| source.clone()));
        Ok(Code { source, guest })
    }

    fn alternatives(&self) -> MutexGuard<'_, Vec<Arc<Source>>> {
        self.alternatives.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// A scene of the package, ready to start.
    pub(crate) fn open_path(&self, path: &str, progress: &Progress) -> Result<Scene, Problem> {
        let path = PackagePath::new(path).map_err(|error| Problem::new(path, error.to_string()))?;
        self.open(Draft::read(&self.package().clone().into(), &path)?, progress)
    }

    /// A scene that is ready to start.
    pub(crate) fn open(&self, draft: Draft, progress: &Progress) -> Result<Scene, Problem> {
        progress.reach(25);
        let mut scene = self.empty_scene(&draft.name, self.code_for(&draft, progress)?)?;
        // Guests subscribe here, and so hear of the scene's entities.
        scene.link()?;
        let blueprint = Arc::new(draft).bake(Use::Scene, scene.world.types(), &self.assets)?;
        progress.reach(90);
        let entities = blueprint.template.spawn(&mut scene.world)?;
        let level_name = scene.name().into();
        scene.world.publish(OnLevelLoaded { level_name }).expect("it is the first of its type");
        scene.transforms.update(&mut scene.world);
        scene.named_assets.extend(blueprint.assets.values().cloned());
        scene.origins.own = self.watching.then(|| Spawned { blueprint: Arc::new(blueprint), entities });
        Ok(scene)
    }

    /// Checks a scene or prefab against the types of its guests, of which only `declare` is called.
    pub(crate) fn bake(&self, draft: Draft) -> Result<Blueprint, Problem> {
        let scene = self.empty_scene(&draft.name, self.code_for(&draft, &Progress::default())?)?;
        Arc::new(draft).bake(Use::Scene, scene.world.types(), &self.assets)
    }

    pub(super) fn guests_of(&self, draft: &Draft) -> Result<Vec<usize>, Problem> {
        draft.file.guests(&self.sources.iter().map(|source| source.name.as_str()).collect::<Vec<_>>())
    }

    fn code_for(&self, draft: &Draft, progress: &Progress) -> Result<Vec<Code>, Problem> {
        let guests = self.guests_of(draft)?;
        let code = |(done, &index): (usize, &usize)| {
            progress.reach(25 + 50 * done / guests.len());
            self.code(&self.sources[index], &self.sources[index].file)
        };
        guests.iter().enumerate().map(code).collect()
    }

    /// A scene with these guests and all their types, which has no entities and is not linked.
    pub(super) fn empty_scene(&self, name: &str, guests: Vec<Code>) -> Result<Scene, Problem> {
        let mut world = World::new();
        caffeine_scene::register(&mut world);
        caffeine_input::register(&mut world);
        caffeine_graphics::register(&mut world);
        let asset_use = AssetUse::new(&mut world, self.assets.clone());
        self.setups.iter().for_each(|setup| setup(&mut world));
        let mut slots = Vec::new();
        for code in guests {
            let source = code.source.clone();
            slots.push(Slot::new(code));
            let defined = definitions(slots.iter().map(|slot| &slot.guest)).and_then(|shapes| world.migrate(&shapes));
            drop(defined.map_err(|error| source.problem(error))?);
        }
        Ok(Scene {
            setting: Arc::new(Setting { name: name.into(), ..Setting::default() }),
            see_through: false,
            seed: 0,
            clock: Clock { ticks: 0, passed: 0.0, scale: 1.0 },
            transforms: Transforms::new(&mut world),
            picture: Picture::new(self.package().manifest(), &mut world),
            world: world.into(),
            asset_use,
            named_assets: Vec::new(),
            origins: Default::default(),
            slots,
            absent_guests: Vec::new(),
            schedule: Default::default(),
            trials: Vec::new(),
            asked_swaps: Vec::new(),
            subscriptions_are_stale: false,
            requests: Vec::new(),
        })
    }
}
