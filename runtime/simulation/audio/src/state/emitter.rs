//! Sounds that belong to entities, and who hears them.

use caffeine_scene::within;
use caffeine_schema::{Asset, Component, Entity, Resource};
use glam::Vec2;

use super::Pace;

/// Plays a sound from wherever the entity is, or from nowhere in particular if it has no `Position2D` or `Parent`.
///
/// It takes no voice from the pool, so a scene may have any number. All keep time, and the loudest are heard.
#[derive(Component, Clone, Copy, Debug, PartialEq)]
#[repr(C)]
pub struct AudioEmitter {
    /// A WAV, Ogg Vorbis, FLAC or MP3 file. Changing it plays the new one from its start.
    pub sound: Asset,
    /// From 0 to 1.
    pub volume: f32,
    /// How fast and how high it plays, from 0.25 to 4.
    pub pitch: f32,
    /// Up to this many pixels from the listener it has its full volume.
    pub near: f32,
    /// From this many on it is silent.
    pub far: f32,
    /// When too many are within earshot, those of a higher priority are heard first.
    pub priority: i32,
    /// Whether it plays. Clearing it pauses; at the end of a sound the engine clears it, and sets `time` to 0.
    pub playing: bool,
    /// Whether it starts again at its end, without a gap.
    pub looped: bool,
    /// Plays in real time. Otherwise the scene's time scale changes its pitch, and a scale of 0 pauses it.
    pub real_time: bool,
    /// Seconds into the sound. Setting it jumps there.
    pub time: f64,
    /// The sound that `time` is about. The engine sets it.
    pub current: Asset,
}

impl Default for AudioEmitter {
    fn default() -> Self {
        Self {
            sound: Asset::NONE,
            volume: 1.0,
            pitch: 1.0,
            near: 200.0,
            far: 1200.0,
            priority: 0,
            playing: true,
            looped: false,
            real_time: false,
            time: 0.0,
            current: Asset::NONE,
        }
    }
}

impl AudioEmitter {
    pub(crate) fn speed(&self, pace: Pace) -> f32 {
        if self.playing { pace.speed(within(self.pitch, 0.25, 4.0, 1.0), self.real_time) } else { 0.0 }
    }

    /// `time`, whatever a guest has written there.
    pub(crate) fn safe_time(&self) -> f64 {
        if self.time.is_finite() { self.time.max(0.0) } else { 0.0 }
    }
}

/// Where the sounds that have a place are heard from.
#[derive(Resource, Clone, Copy, Debug, PartialEq)]
#[repr(C)]
pub struct AudioListener {
    /// Whether it has the camera's place and direction, and not `position` and `forward`.
    pub follows_camera: bool,
    /// An entity whose place it has instead, while that has one.
    pub target: Entity,
    /// In pixels.
    pub position: Vec2,
    /// The way that it faces. Its right ear is a quarter turn clockwise from that.
    pub forward: Vec2,
    /// A sound this many pixels to one side is heard on that side alone. 0 turns panning off.
    pub pan_distance: f32,
}

impl Default for AudioListener {
    fn default() -> Self {
        Self { follows_camera: true, target: Entity::NONE, position: Vec2::ZERO, forward: Vec2::Y, pan_distance: 800.0 }
    }
}
