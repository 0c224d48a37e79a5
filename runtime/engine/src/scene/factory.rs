//! Makes scenes. All of it may run on the background thread, and none of it shows in the running game.

use super::picture::Picture;
use super::slot::Slot;
use super::{Clock, Code, Scene, Source};
use crate::mods::Roster;
use crate::systems::Native;
use caffeine_assets::Assets;
use caffeine_diagnostics::Problem;
use caffeine_diagnostics::profiler::{self, Kind};
use caffeine_ecs::{Order, World};
use caffeine_package::{Guest, Library, Mod, Package, PackagePath};
use caffeine_sandbox::{Sandbox, Setting, Spawned, definitions};
use caffeine_scene::{AssetUse, Draft, OnLevelLoaded, Transforms, Use, ownership};
use std::sync::atomic::{AtomicU8, Ordering::Relaxed};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

/// Of one mod. Their native code is kept for as long as the mod is installed.
const MAX_ALTERNATIVES: usize = 8;

/// What an embedder does to each new world.
pub(crate) type Setup = Box<dyn Fn(&mut World) + Send + Sync>;

pub(crate) struct Factory {
    pub(crate) assets: Assets,
    pub(crate) sandbox: Sandbox,
    /// The game's, in the manifest's order.
    pub(crate) sources: Vec<Arc<Source>>,
    roster: Mutex<Arc<Roster>>,
    /// The other files that guests have been given, by their own request.
    alternatives: Mutex<Vec<Arc<Source>>>,
    setups: Vec<Setup>,
    /// The places of the native systems.
    natives: Mutex<Vec<Order>>,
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
    pub(crate) fn new(assets: &Assets, sandbox: Sandbox, setups: Vec<Setup>, watching: bool) -> Self {
        let game = assets.package();
        let sources =
            game.manifest().guests.iter().map(|guest| Arc::new(Source::new(&sandbox, game, None, guest, watching)));
        let (sources, roster) = (sources.collect(), Mutex::new(Arc::new(Roster::new(game.clone()))));
        Self {
            assets: assets.clone(),
            sandbox,
            sources,
            roster,
            alternatives: Mutex::default(),
            setups,
            natives: Mutex::default(),
            watching,
        }
    }

    pub(crate) fn new_source(&self, of: &Arc<Mod>, guest: &Guest, is_developed: bool) -> Arc<Source> {
        Arc::new(Source::new(&self.sandbox, self.package(), Some(of), guest, is_developed && self.watching))
    }

    pub(crate) fn roster(&self) -> Arc<Roster> {
        lock(&self.roster).clone()
    }

    pub(crate) fn set_roster(&self, roster: Arc<Roster>) {
        let is_there = |of: &Arc<Mod>| roster.installed(of.name()).is_some_and(|now| Arc::ptr_eq(&now.package, of));
        lock(&self.alternatives).retain(|source| source.of().is_none_or(is_there));
        *lock(&self.roster) = roster;
    }

    pub(crate) fn set_natives(&self, natives: &[Native]) {
        *lock(&self.natives) = Native::orders(natives);
    }

    pub(crate) fn package(&self) -> &Package {
        self.assets.package()
    }

    /// The guests of the game's manifest and of its mods', in load order.
    pub(crate) fn manifest_sources(&self) -> Vec<Arc<Source>> {
        let roster = self.roster();
        self.sources
            .iter()
            .chain(roster.found.ordered.iter().flat_map(|installed| &installed.sources))
            .cloned()
            .collect()
    }

    /// The one of those that has this name.
    pub(crate) fn source(&self, name: &str) -> Option<Arc<Source>> {
        let find = |sources: &[Arc<Source>]| sources.iter().find(|source| source.name == name).cloned();
        name.split_once('/')
            .map_or_else(|| find(&self.sources), |(package, _)| find(&self.roster().installed(package)?.sources))
    }

    /// Every file that a scene may be running, each with its guest.
    pub(crate) fn all_sources(&self) -> Vec<Arc<Source>> {
        self.manifest_sources().into_iter().chain(lock(&self.alternatives).iter().cloned()).collect()
    }

    /// A new instance of a guest, with the code of a file that need not be the manifest's. Each file is compiled once.
    pub(super) fn code(&self, own: &Arc<Source>, file: &PackagePath) -> Result<Code, Problem> {
        let is_it = |source: &&Arc<Source>| (&source.name, &source.file) == (&own.name, file);
        let known = std::iter::once(own).chain(&*lock(&self.alternatives)).find(is_it).cloned();
        let of_its_mod = |source: &&Arc<Source>| own.of().is_some() && source.package_name() == own.package_name();
        if known.is_none() && lock(&self.alternatives).iter().filter(of_its_mod).count() >= MAX_ALTERNATIVES {
            let cause = format!("a mod swaps in at most {MAX_ALTERNATIVES} components besides those of its manifest");
            return Err(Problem::new(file, cause));
        }
        let source = known.clone().unwrap_or_else(|| Arc::new(own.with_file(file.clone())));
        let guest = source.instantiate()?;
        lock(&self.alternatives).extend(known.is_none().then(|| source.clone()));
        Ok(Code::new(source, guest))
    }

    /// A scene of the library, ready to start.
    pub(crate) fn open_path(&self, path: &str, progress: &Progress) -> Result<Scene, Problem> {
        let path = PackagePath::qualified(path).map_err(|error| Problem::new(path, error.to_string()))?;
        self.open(Draft::read(&self.roster().shared_library(), &path)?, progress)
    }

    /// A scene that is ready to start.
    pub(crate) fn open(&self, mut draft: Draft, progress: &Progress) -> Result<Scene, Problem> {
        let _scope = profiler::scope_of(Kind::Load, &draft.name);
        progress.reach(25);
        // Guests subscribe here, and so hear of the scene's entities.
        let mut scene = self.cast_scene(&draft, progress)?;
        if let Some(path) = draft.path().filter(|_| !scene.modding.failures.is_empty()) {
            draft = Draft::read(scene.library(), &path)?;
        }
        let mut blueprint = Arc::new(draft).bake(Use::Scene, scene.world.types(), &self.assets)?;
        scene.modding.left_out = std::mem::take(&mut blueprint.left_out);
        progress.reach(90);
        self.apply_theme(&mut scene)?;
        let entities = blueprint.template.spawn(&mut scene.world)?;
        // A dump may have been made while a mod was off.
        let library = scene.library().clone();
        ownership::shelve(&mut scene.world, |name| library.enabled(name).is_some());
        let level_name = scene.name().into();
        scene.world.publish(OnLevelLoaded { level_name }).expect("it is the first of its type");
        scene.transforms.update(&mut scene.world);
        scene.named_assets.extend(blueprint.assets.values().cloned());
        scene.origins.own = self.watching.then(|| Spawned { blueprint: Arc::new(blueprint), entities });
        Ok(scene)
    }

    /// The guests that a scene lists, or by default all the game's, and in a mod's scene all of that mod's too.
    pub(super) fn guests_of(&self, draft: &Draft) -> Result<Vec<String>, Problem> {
        let (path, roster) = (draft.path(), self.roster());
        let home = path.as_ref().and_then(PackagePath::package).and_then(|home| roster.installed(home));
        let all: Vec<_> = self.sources.iter().chain(home.iter().flat_map(|home| &home.sources)).collect();
        let as_written = |source: &&Arc<Source>| match source.name.split_once('/') {
            Some((_, own)) => own.to_owned(),
            None if home.is_some() => source.label().to_owned(),
            None => source.name.clone(),
        };
        let written: Vec<_> = all.iter().map(as_written).collect();
        let listed = draft.file.guests(&written.iter().map(String::as_str).collect::<Vec<_>>())?;
        Ok(listed.into_iter().map(|index| all[index].name.clone()).collect())
    }

    /// A scene with no entities, whose guests and mods are in place and linked.
    pub(crate) fn cast_scene(&self, draft: &Draft, progress: &Progress) -> Result<Scene, Problem> {
        let (listed, roster) = (self.guests_of(draft)?, self.roster());
        let code = |(done, source): (usize, &Arc<Source>)| {
            progress.reach(25 + 50 * done / listed.len());
            self.code(source, &source.file)
        };
        let own = self.sources.iter().filter(|source| listed.contains(&source.name)).enumerate().map(code);
        let mut scene = self.empty_scene(&draft.name, roster.shared_library(), own.collect::<Result<_, _>>()?)?;
        scene.link()?;
        scene.modding.listed = listed;
        // A mod whose systems have no place must be gone before its patches are applied. The game's fail at the start.
        loop {
            scene.seat_mods(self, &roster, None);
            let scheduled = scene.schedule_with(&lock(&self.natives));
            let Some((of, cause)) = scheduled.ok().and_then(|(_, rejected)| rejected.into_iter().next()) else { break };
            scene.fail_mod(&of, cause);
        }
        match draft
            .path()
            .as_ref()
            .and_then(PackagePath::package)
            .filter(|home| scene.library().enabled(home).is_none())
        {
            Some(home) => {
                let failure = scene.modding.failures.iter().find(|(of, _)| of.name() == home);
                let why = failure.map(|(_, cause)| format!(": {cause}")).unwrap_or_default();
                Err(Problem::new(&draft.name, format!("it is a scene of `{home}`, and that mod is not on{why}")))
            }
            None => Ok(scene),
        }
    }

    /// A scene with these of the game's guests and all their types, which has no entities and is not linked.
    pub(crate) fn empty_scene(&self, name: &str, library: Library, guests: Vec<Code>) -> Result<Scene, Problem> {
        let mut world = World::new();
        caffeine_scene::register(&mut world);
        caffeine_input::register(&mut world);
        caffeine_physics::register(&mut world);
        caffeine_audio::register(&mut world);
        caffeine_graphics::register(&mut world);
        caffeine_animation::register(&mut world);
        caffeine_ui::register(&mut world);
        let asset_use = AssetUse::new(&mut world, self.assets.clone());
        self.setups.iter().for_each(|setup| setup(&mut world));
        let mut slots = Vec::new();
        for code in guests {
            let source = code.source.clone();
            slots.push(Slot::new(code));
            let defined = definitions(slots.iter().map(|slot| &**slot.guest.declared()))
                .and_then(|shapes| world.migrate(&shapes));
            drop(defined.map_err(|error| source.problem(error))?);
        }
        Ok(Scene {
            setting: Arc::new(Setting::new(name, library)),
            see_through: false,
            seed: 0,
            clock: Clock { ticks: 0, passed: 0.0, scale: 1.0 },
            transforms: Transforms::new(&mut world),
            skeletal: Default::default(),
            picture: Picture::new(self.package().manifest(), &mut world),
            maps: super::maps::Maps::new(&mut world, &self.assets),
            world: world.into(),
            asset_use,
            named_assets: Vec::new(),
            origins: Default::default(),
            slots,
            absent_guests: Vec::new(),
            past_guests: Vec::new(),
            modding: Default::default(),
            systems: Default::default(),
            trials: Vec::new(),
            asked_swaps: Vec::new(),
            subscriptions_are_stale: false,
            requests: Vec::new(),
        })
    }
}

/// What these mutexes guard is replaced or added to in one step.
fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
