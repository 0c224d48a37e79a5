//! An [`Animator`] plays the clips of a sprite sheet, and a [`SkeletalAnimator`] those of a 3D model. An
//! [`AnimationMachine`] beside either may choose them.
//!
//! ```no_run
//! # use caffeine_sdk::prelude::*;
//! let coin = spawn((Position2D::new(0.0, 0.0), Animator::load("art/coin.json", "spin")));
//! coin.update(|animator: &mut Animator| animator.play("vanish"));
//! ```

mod builder;

pub use builder::{Blend, Machine, State, Transition};

use crate::bindings::animation;
use crate::{AnimationEventKind, AnimationMachine, AnimationParameter, Animator, Asset, OnAnimation, OnModAnimation};
use crate::{Playback, SkeletalAnimator, Text, assets};
use glam::Vec2;

/// Makes a machine from the JSON that a file of one would hold, or replaces the one of this name.
pub fn define(name: &str, json: &str) -> Result<Asset, String> {
    animation::define_machine(name, json).map(Asset::from_bits)
}

/// Makes a sheet of rectangles of an image, each as `[x, y, width, height]` from its top left, or replaces the one of this
/// name. An [`Animator`] plays them all, or some by number as in `"4-7"`, at its `fps`.
///
/// # Panics
/// If the path leaves the package, there is no frame or an empty one, and in a parallel system.
#[track_caller]
pub fn define_sheet(name: &str, image: &str, frames: &[[u32; 4]]) -> Asset {
    Asset::from_bits(crate::helpers::or_panic(animation::define_sheet(name, image, frames.as_flattened())))
}

/// The clips of a sheet or a model, each with the seconds of all of it or of one loop. There are none until it has loaded.
pub fn clips(source: Asset) -> Vec<(String, f32)> {
    animation::clips(source.to_bits())
}

impl Animator {
    /// Plays a clip of a sheet.
    pub fn new(sheet: Asset, clip: &str) -> Self {
        Self { sheet, clip: clip.into(), ..Self::default() }
    }

    /// The same, with a sheet of the package.
    #[track_caller]
    pub fn load(path: &str, clip: &str) -> Self {
        Self::new(assets::load(path), clip)
    }

    /// Loops over the cells of an image, row by row. [`play`](Self::play) picks some of them, as in `"4-7"`.
    #[track_caller]
    pub fn grid(path: &str, frame_size: Vec2, fps: f32) -> Self {
        Self { frame_size, fps, ..Self::load(path, "") }
    }
}

impl SkeletalAnimator {
    /// Plays a clip of the entity's model.
    pub fn new(clip: &str) -> Self {
        Self { clip: clip.into(), ..Self::default() }
    }
}

macro_rules! controls_of {
    ($($animator:ty),*) => {$(
        impl $animator {
            /// The same animator, stopping at the end of each clip.
            #[must_use]
            pub fn once(self) -> Self {
                Self { playback: Playback::Once, ..self }
            }

            /// Changes to a clip. One that is playing already goes on, so this can be called in every tick.
            pub fn play(&mut self, clip: &str) {
                self.clip = clip.into();
            }

            /// Plays a clip once from its start, and then goes on with another.
            pub fn play_then(&mut self, clip: &str, next: &str) {
                (self.clip, self.next, self.playback) = (clip.into(), next.into(), Playback::Once);
                self.restart();
            }

            /// As [`play`](Self::play), and sets `fade`, which holds for later changes too.
            pub fn cross_fade(&mut self, clip: &str, seconds: f32) {
                (self.clip, self.fade) = (clip.into(), seconds);
            }

            /// Plays the clip from its start.
            pub fn restart(&mut self) {
                (self.started, self.finished, self.time) = (false, false, 0.0);
            }

            /// Holds the frame or the pose.
            pub fn pause(&mut self) {
                self.paused = true;
            }

            /// Goes on from there.
            pub fn resume(&mut self) {
                self.paused = false;
            }

            /// Whether the clip that was asked for has played to its end.
            pub fn is_done(&self) -> bool {
                self.finished && self.started && self.clip == self.playing
            }
        }
    )*};
}
controls_of!(Animator, SkeletalAnimator);

impl AnimationMachine {
    /// Runs a machine from its start.
    pub fn new(machine: Asset) -> Self {
        Self { machine, ..Self::default() }
    }

    /// The same, with a file of the package.
    #[track_caller]
    pub fn load(path: &str) -> Self {
        Self::new(assets::load(path))
    }

    /// Sets a number.
    ///
    /// # Panics
    /// If this makes more than the 16 parameters that a machine can have.
    #[track_caller]
    pub fn set(&mut self, name: &str, value: f32) {
        let name = Text::from(name);
        match self.parameters.iter_mut().find(|parameter| parameter.name == name) {
            Some(parameter) => parameter.value = value,
            None => {
                let pushed = self.parameters.push(AnimationParameter { name, value });
                assert!(pushed.is_ok(), "`{name}` is one parameter more than a machine can have");
            }
        }
    }

    /// Sets or clears a flag.
    #[track_caller]
    pub fn set_flag(&mut self, name: &str, is_set: bool) {
        self.set(name, f32::from(u8::from(is_set)));
    }

    /// Sets a trigger. The machine clears it, when a transition has used it or none can.
    #[track_caller]
    pub fn trigger(&mut self, name: &str) {
        self.set(name, 1.0);
    }

    /// A parameter, if it has been set.
    pub fn get(&self, name: &str) -> Option<f32> {
        self.parameters.iter().find(|parameter| parameter.name == name).map(|parameter| parameter.value)
    }

    /// Goes to a state whatever the transitions say, with the animator's `fade`. In that state already, it stays.
    pub fn go_to(&mut self, state: &str) {
        self.state = state.into();
    }
}

macro_rules! tests_of {
    ($($event:ty),*) => {$(
        impl $event {
            /// Whether it is the frame event of this name.
            pub fn is_frame(&self, name: &str) -> bool {
                self.kind == AnimationEventKind::Frame && self.name == name
            }

            /// Whether it is the end of this clip.
            pub fn is_end_of(&self, clip: &str) -> bool {
                self.kind == AnimationEventKind::Ended && self.name == clip
            }

            /// Whether it is the entry into this state.
            pub fn is_entry_to(&self, state: &str) -> bool {
                self.kind == AnimationEventKind::Entered && self.name == state
            }
        }
    )*};
}
tests_of!(OnAnimation, OnModAnimation);
