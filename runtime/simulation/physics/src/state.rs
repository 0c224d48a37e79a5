//! What physics keeps in a world.

use crate::collider::{MAX_SPEED, is_in_reach};
use crate::index::{Index, Tenant};
use crate::step::Step;
use caffeine_ecs::{HostData, World};
use caffeine_jobs::JobPool;
use caffeine_schema::Entity;
use glam::Vec2;
use serde::{Deserialize, Serialize};
use std::sync::{Mutex, MutexGuard, PoisonError};

#[derive(Default)]
pub(crate) struct Physics {
    pub(crate) kept: Kept,
    /// Queries bring it up to date while the world is shared.
    index: Mutex<Index>,
    step: Step,
}

/// All that one tick tells the next. `docs/physics.md` describes these fields.
#[derive(Clone, Default, Serialize, Deserialize)]
pub(crate) struct Kept {
    pub(crate) bodies: Vec<Memory>,
    pub(crate) pairs: Vec<Pair>,
    /// The one-way colliders that are not static, in the order of their entities, each with the height that it was to be at.
    pub(crate) ledges: Vec<(Entity, f32)>,
}

impl Kept {
    pub(crate) fn is_empty(&self) -> bool {
        self.bodies.is_empty() && self.pairs.is_empty() && self.ledges.is_empty()
    }
}

/// Of one body.
#[derive(Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Memory {
    pub(crate) entity: Entity,
    /// Where its shape was left, and a hash of its settings, by which a change shows.
    pub(crate) center: Vec2,
    pub(crate) print: u64,
    /// Seconds for which it has not moved.
    pub(crate) still: f32,
    pub(crate) is_asleep: bool,
    /// A hash of the colliders without a body around it, while it sleeps.
    pub(crate) surroundings: u64,
    /// What it stands on, and where that was to be after the tick.
    pub(crate) ground: Entity,
    pub(crate) ground_at: Vec2,
}

/// Two colliders that touch, or are about to.
#[derive(Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Pair {
    pub(crate) a: Entity,
    pub(crate) b: Entity,
    /// From `b` to `a`.
    pub(crate) normal: Vec2,
    /// Along the normal and across it. The next tick starts from these, which is what lets a stack stand.
    pub(crate) forces: Vec2,
    /// Whether `OnCollision2D` has been published, and the end has not.
    pub(crate) touches: bool,
    /// Whether `a` is a trigger.
    pub(crate) is_trigger: bool,
    /// Whether neither stops the other.
    pub(crate) is_sensed: bool,
    /// Whether nobody is told of it.
    pub(crate) is_silent: bool,
}

impl Physics {
    pub(crate) fn index(&self) -> MutexGuard<'_, Index> {
        self.index.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl HostData for Physics {
    type Saved = Kept;
    const NAME: &'static str = "physics";
    const VERSION: u32 = 1;

    fn save(&self) -> Option<Kept> {
        (!self.kept.is_empty()).then(|| self.kept.clone())
    }

    fn load(kept: Kept) -> Result<Self, String> {
        let is_fit = |body: &Memory| body.center.is_finite() && is_in_reach(body.ground_at) && body.still >= 0.0;
        let holds = |pair: &Pair| {
            pair.normal.length() < 2.0 && pair.forces.abs().max_element() < MAX_SPEED * 1e20 && pair.forces.is_finite()
        };
        match kept.bodies.iter().all(is_fit)
            && kept.pairs.iter().all(holds)
            && kept.ledges.iter().all(|it| it.1.is_finite())
        {
            true => Ok(Self { kept, ..Self::default() }),
            false => Err("a number is out of range".into()),
        }
    }
}

/// Gives a world physics, and the types of `caffeine-scene`.
pub fn register(world: &mut World) {
    caffeine_scene::register(world);
    world.host_mut::<Physics>();
}

/// Says which mods have entities in a world. It is not saved.
pub fn set_tenants(world: &mut World, tenants: Vec<Tenant>) {
    world.host_mut::<Physics>().index().tenants = tenants;
}

/// Moves the bodies by one tick, and publishes what began and ceased to touch. Each `WorldTransform` must be up to date.
pub fn step(world: &mut World, jobs: &JobPool) {
    world.with_host(|Physics { kept, index, step }, world| {
        step.run(kept, index.get_mut().unwrap_or_else(PoisonError::into_inner), world, jobs);
    });
}
