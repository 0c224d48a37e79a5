//! Native systems: the engine's and an embedder's.

use crate::scene::{MapTurn, Placing};
use caffeine_ecs::{Commands, Order, World};
use caffeine_input::{InputState, PlayerInputSystem};
use caffeine_jobs::JobPool;
use caffeine_scene::Transforms;
use caffeine_ui::Sources;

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
    /// The game's files.
    pub assets: &'a caffeine_assets::Assets,
    pub(crate) transforms: &'a mut Transforms,
    pub(crate) skeletal: &'a mut caffeine_animation::SkeletalSystem,
    pub(crate) maps: Placing<'a>,
}

pub(crate) struct Native {
    pub(crate) order: Order,
    pub(crate) run: Box<dyn FnMut(&mut Tick<'_>) + Send>,
}

impl Native {
    pub(crate) fn new(order: Order, run: impl FnMut(&mut Tick<'_>) + Send + 'static) -> Self {
        Self { order, run: Box::new(run) }
    }

    pub(crate) fn orders(all: &[Self]) -> Vec<Order> {
        all.iter().map(|native| native.order.clone()).collect()
    }

    /// The engine's own systems. Their names and priorities are public.
    pub(crate) fn built_in() -> Vec<Self> {
        let mut player_input = PlayerInputSystem::default();
        let mut animation = caffeine_animation::AnimationSystem::default();
        let mut lifetimes = caffeine_animation::LifetimeSystem::default();
        let transforms = |tick: &mut Tick<'_>| _ = tick.transforms.update(tick.world);
        vec![
            Self::new(Order::new("player_input", 10), move |tick| player_input.run(tick.world, tick.input)),
            Self::new(Order::new("transforms", 50).always(), transforms),
            Self::new(Order::new("tile_maps", 90).always(), move |tick| {
                if tick.maps.update(tick.world, MapTurn::System) {
                    transforms(tick);
                }
            }),
            Self::new(Order::new("physics", 100), move |tick| {
                transforms(tick);
                caffeine_physics::step(tick.world, tick.jobs);
            }),
            Self::new(Order::new("movement", 150), |tick| caffeine_scene::movement(tick.world)),
            Self::new(Order::new("animation", 200).always(), move |tick| animation.run(tick.world, tick.assets)),
            Self::new(Order::new("skeletal", 210).always(), |tick| {
                tick.skeletal.run(tick.world, tick.assets, tick.jobs)
            }),
            Self::new(Order::new("lifetimes", 250), move |tick| {
                lifetimes.run(tick.world, tick.commands, &tick.maps.setting.library);
            }),
            Self::new(Order::new("ui", 500).always(), |tick| {
                caffeine_ui::update(tick.world, Sources { assets: tick.assets, library: &tick.maps.setting.library });
            }),
            Self::new(Order::new("listeners", 900).always(), |tick| tick.world.dispatch_events()),
            Self::new(Order::new("late_transforms", 950).always(), transforms),
            Self::new(Order::new("camera", 1000).always(), |tick| caffeine_graphics::update_camera(tick.world)),
        ]
    }
}
