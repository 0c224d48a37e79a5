//! State machines, sprites that play the clips of a sheet, and 3D models that play and blend theirs.
//!
//! All that an entity needs to go on is in its [`Animator`] or [`SkeletalAnimator`] and its [`AnimationMachine`], which
//! name clips and states by text, and in its poses. So saves and reloads need no code here. A [`Machine`] knows clips only by name and by how far they have come.
//! The files of sheets are read by `caffeine-sheets`. This crate is internal to Caffeine.
//!
//! ```no_run
//! # use caffeine_animation::{AnimationSystem, Animator};
//! # fn tick(world: &mut caffeine_ecs::World, assets: &caffeine_assets::Assets) {
//! let sheet = assets.request("art/hero.json").unwrap();
//! world.spawn(Animator { sheet, clip: "walk".into(), ..Animator::default() });
//! AnimationSystem::default().run(world, assets);
//! # }
//! ```

#![forbid(unsafe_code)]

mod animator;
mod cuts;
mod defined;
mod ending;
mod entries;
mod events;
mod lacks;
mod lifetime;
mod machine;
mod named;
mod outbox;
mod player;
mod rules;
mod sheet;
mod skeletal;
mod sources;
mod system;
mod timeline;

pub use animator::Animator;
pub use cuts::{Cut, DefinedSheets};
pub use defined::{DefinedMachines, Definition};
pub use entries::Entries;
pub use events::{AnimationEventKind, OnAnimation, OnModAnimation};
pub use lacks::find_lacks;
pub use lifetime::{Lifetime, LifetimeSystem};
pub use machine::{AnimationMachine, AnimationParameter, Machine};
pub use sheet::{Clip, DEFAULT_FPS, Frame, MAX_FRAMES, Sheet, frame_range};
pub use skeletal::{MorphWeight, MorphWeights, SkeletalAnimator, SkeletalFade, SkeletalSystem};
pub use system::{AnimationSystem, equip};
pub use timeline::{Mark, Playback, Style};

/// The name of a clip, a state, a parameter or an event.
pub type Label = caffeine_schema::Text<32>;

/// Makes this crate's components, events and data known to a world.
pub fn register(world: &mut caffeine_ecs::World) {
    world.register::<Animator>();
    world.register::<SkeletalAnimator>();
    world.register::<MorphWeights>();
    world.register::<AnimationMachine>();
    world.register::<Lifetime>();
    world.register::<caffeine_graphics::SpriteFrame>();
    world.register::<OnAnimation>();
    world.register::<OnModAnimation>();
    world.host_mut::<DefinedMachines>();
    world.host_mut::<DefinedSheets>();
    world.host_mut::<caffeine_graphics::model::Poses>();
}
