//! The systems of a tick: the engine's, an embedder's and the guests', in one order.

use caffeine_ecs::{Commands, Order, Schedule, ScheduleError, World};
use caffeine_input::{InputState, PlayerInputSystem};
use caffeine_jobs::JobPool;
use caffeine_sandbox::Guest;
use caffeine_scene::Transforms;

/// What a native system works with.
#[non_exhaustive]
pub struct Tick<'a> {
    /// The world. Its `Time` resource has the length of the tick.
    pub world: &'a mut World,
    /// For changes that must wait for a walk to end. They are applied when the system returns.
    pub commands: &'a mut Commands,
    /// This tick's input.
    pub input: &'a InputState,
    /// For parallel queries and other work.
    pub jobs: &'a JobPool,
    pub(crate) transforms: &'a mut Transforms,
}

pub(crate) struct Native {
    pub(crate) order: Order,
    pub(crate) run: Box<dyn FnMut(&mut Tick<'_>) + Send>,
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Runner {
    Native(usize),
    Guest { slot: usize, system: usize },
}

impl Runner {
    pub(crate) fn slot(self) -> Option<usize> {
        if let Self::Guest { slot, .. } = self { Some(slot) } else { None }
    }
}

impl Native {
    pub(crate) fn new(order: Order, run: impl FnMut(&mut Tick<'_>) + Send + 'static) -> Self {
        Self { order, run: Box::new(run) }
    }

    /// The engine's own systems. Their names and priorities are public.
    pub(crate) fn built_in() -> Vec<Self> {
        let mut player_input = PlayerInputSystem::default();
        let transforms = |tick: &mut Tick<'_>| _ = tick.transforms.update(tick.world);
        vec![
            Self::new(Order::new("player_input", 10), move |tick| player_input.run(tick.world, tick.input)),
            Self::new(Order::new("transforms", 50).always(), transforms),
            Self::new(Order::new("movement", 150), |tick| caffeine_scene::movement(tick.world)),
            Self::new(Order::new("listeners", 900).always(), |tick| tick.world.dispatch_events()),
            Self::new(Order::new("late_transforms", 950).always(), transforms),
            Self::new(Order::new("camera", 1000).always(), |tick| caffeine_graphics::update_camera(tick.world)),
        ]
    }
}

/// Puts the native systems and those of a package's guests in order. A guest's system is known as `package.name`,
/// which the package's own guests may leave out.
pub(crate) fn schedule<'a>(
    natives: &[Native],
    package: &str,
    guests: impl Iterator<Item = &'a Guest> + Clone,
) -> Result<Schedule<Runner>, ScheduleError> {
    let is_own = |name: &str| guests.clone().flat_map(Guest::systems).any(|system| system.name == name);
    let public = |name: &String| if is_own(name) { format!("{package}.{name}") } else { name.clone() };
    let mut systems: Vec<_> =
        natives.iter().enumerate().map(|(index, native)| (native.order.clone(), Runner::Native(index))).collect();
    for (slot, guest) in guests.clone().enumerate() {
        for (system, declared) in guest.systems().iter().enumerate() {
            let mut order = Order { always: declared.always, ..Order::new(&public(&declared.name), declared.priority) };
            // A system may share its short name with one of the engine's, and be ordered against that.
            let other = |name: &String| if *name == declared.name { name.clone() } else { public(name) };
            order.before.extend(declared.before.iter().map(other));
            order.after.extend(declared.after.iter().map(other));
            systems.push((order, Runner::Guest { slot, system }));
        }
    }
    Schedule::new(systems)
}
