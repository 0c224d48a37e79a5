//! Sounds, voices and the mixer, in two halves.
//!
//! The first is simulation: [`Voices`] and [`AudioEmitter`]s in a world, and the [`Console`] around the scenes. It
//! counts ticks, is saved and hashed, and is all that guests see.
//!
//! The second only listens. After each tick an [`Output`] compares the [`Cue`]s that follow from that state with what
//! its [`Mixer`] plays, and sends the difference through a lock-free ring. So undone calls, loaded saves, pushed scenes
//! and reloaded files need no code in it. It opens no device. This crate is internal to Caffeine.
//!
//! ```
//! use caffeine_audio::Offline;
//!
//! let mut offline = Offline::new(60);
//! let samples = offline.tick(&[], false);
//! assert_eq!(samples, [0.0; 2 * 800]);
//! ```

#![forbid(unsafe_code)]

mod mixer;
mod output;
mod sound;
mod state;
#[cfg(test)]
mod tests;

pub use mixer::Mixer;
pub use output::{Cue, Cues, Offline, Output, Stage, WavWriter};
pub use sound::{Facts, Sound, SoundLoader};
pub use state::{AudioEmitter, AudioListener, Bus, Console, Edit, Edits, Held, Owner, Place, Voice, VoiceId, Voices};
pub use state::{Pace, advance, prepare};

/// Frames in a second of the mix, which has a left and a right sample in each.
pub const SAMPLE_RATE: u32 = 48_000;

/// Makes this crate's components, resources and data known to a world.
pub fn register(world: &mut caffeine_ecs::World) {
    world.register::<AudioEmitter>();
    world.register::<AudioListener>();
    world.host_mut::<Voices>();
}
