//! What the engine lends to a guest for a call.

use crate::outlook::{Outlook, Setting};
use crate::request::Request;
use crate::subscriptions::Subscriptions;
use crate::usage::Tally;
use caffeine_assets::Assets;
use caffeine_ecs::{Page, World};
use caffeine_input::InputState;
use caffeine_jobs::JobPool;
use caffeine_scene::{Blueprint, Store};
use caffeine_schema::Entity;
use rustc_hash::FxHashMap;
use std::ops::{Deref, DerefMut};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use wasmtime::component::{ComponentType, Lift};

/// Everything that a call may touch.
pub struct Stage<'a> {
    /// Changed only once the call has returned.
    pub world: &'a mut SharedWorld,
    /// The places of this guest's systems in the event queues.
    pub subscriptions: &'a mut Subscriptions,
    /// What this guest has used of its quotas in the scene.
    pub tally: &'a mut Tally,
    /// This tick's input.
    pub input: &'a Arc<InputState>,
    /// The game's assets.
    pub assets: &'a Assets,
    /// Runs `parallel` systems.
    pub jobs: &'a JobPool,
    /// What the scene is, and what it draws on.
    pub setting: &'a Arc<Setting>,
    /// The state of the game around the scene.
    pub outlook: &'a Arc<Outlook>,
    /// Changed only once the call has returned.
    pub stores: &'a mut Stores,
    /// Gets the prefabs that the call spawns, if anyone is to follow their files.
    pub spawned: Option<&'a mut Vec<Spawned>>,
    /// The seed of the scene.
    pub seed: u64,
    /// Gets what the call asks of the engine.
    pub requests: &'a mut Vec<Request>,
}

/// The entities that one use of a scene or prefab made.
pub struct Spawned {
    /// What they were made from.
    pub blueprint: Arc<Blueprint>,
    /// In its order.
    pub entities: Vec<Entity>,
}

/// What outlasts a scene: the two key-value stores, and the music and volumes. A clone is cheap, and stays as it is.
#[derive(Clone, Default)]
#[expect(missing_docs, reason = "see `Lifetime`")]
pub struct Stores {
    pub session: Store,
    pub persistent: Store,
    pub console: caffeine_audio::Console,
}

/// Which of the key-value [`Stores`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, ComponentType, Lift)]
#[component(enum)]
#[repr(u8)]
pub enum Lifetime {
    /// From scene to scene, and in saved games.
    #[component(name = "session")]
    Session,
    /// From run to run.
    #[component(name = "persistent")]
    Persistent,
}

impl Stores {
    pub(crate) fn of(&self, lifetime: Lifetime) -> &Store {
        if lifetime == Lifetime::Session { &self.session } else { &self.persistent }
    }

    pub(crate) fn of_mut(&mut self, lifetime: Lifetime) -> &mut Store {
        if lifetime == Lifetime::Session { &mut self.session } else { &mut self.persistent }
    }
}

/// A world that can be lent to the stores of guests, which cannot hold a borrow. Between calls it is a plain [`World`].
pub struct SharedWorld(pub(crate) Arc<Shared>);

pub(crate) struct Shared {
    pub(crate) world: World,
    /// Pages that commits have swapped out, by length, for later calls to write into.
    spare_pages: Mutex<FxHashMap<usize, Vec<Page>>>,
}

impl Shared {
    /// A page of this length, holding anything.
    pub(crate) fn take_page(&self, len: usize) -> Page {
        let spare = lock(&self.spare_pages).get_mut(&len).and_then(Vec::pop);
        spare.unwrap_or_else(|| Page::new(len))
    }

    pub(crate) fn recycle(&self, page: Page) {
        lock(&self.spare_pages).entry(page.len()).or_default().push(page);
    }
}

/// What these mutexes guard is a pool, which a panic cannot leave half changed.
pub(crate) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

impl SharedWorld {
    pub(crate) fn shrink_to_fit(&mut self) {
        lock(&self.0.spare_pages).clear();
        World::shrink_to_fit(self);
    }
}

impl From<World> for SharedWorld {
    fn from(world: World) -> Self {
        Self(Arc::new(Shared { world, spare_pages: Mutex::default() }))
    }
}

impl Deref for SharedWorld {
    type Target = World;
    fn deref(&self) -> &World {
        &self.0.world
    }
}

impl DerefMut for SharedWorld {
    fn deref_mut(&mut self) -> &mut World {
        &mut Arc::get_mut(&mut self.0).expect("calls give the world back when they end").world
    }
}
