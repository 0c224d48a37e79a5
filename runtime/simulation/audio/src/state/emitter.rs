//! Sounds that belong to entities, and who hears them.

use caffeine_assets::{Assets, Status};
use caffeine_ecs::World;
use caffeine_scene::ownership;
use caffeine_schema::{Asset, Component, Entity, Resource};
use glam::Vec2;

use super::{Pace, within};
use crate::Sound;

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

/// A mod's emitter waits for the background thread, since loading here would not be charged to the mod.
pub(super) fn prepare(world: &mut World, assets: &Assets) {
    let mut last = Asset::NONE;
    world.read::<(Entity, &AudioEmitter)>().for_each(|(entity, emitter)| {
        if emitter.playing && std::mem::replace(&mut last, emitter.sound) != emitter.sound {
            let is_games = || ownership::owner(world.types(), world.components(entity)).is_none();
            if assets.status(emitter.sound) == Status::Loaded || is_games() {
                Sound::now(assets, emitter.sound);
            } else {
                last = Asset::NONE;
            }
        }
    });
    world.query::<&mut AudioEmitter>().for_each(|emitter| {
        let before = std::mem::replace(&mut emitter.current, emitter.sound);
        if before != emitter.sound && !before.is_none() {
            emitter.time = 0.0;
        }
    });
}

pub(super) fn advance(world: &mut World, assets: &Assets, pace: Pace) {
    // Neighbours mostly play the same sound, and a look-up takes a lock.
    let mut last = (Asset::NONE, Length::Unknown);
    world.query::<&mut AudioEmitter>().for_each(|emitter| {
        let speed = emitter.speed(pace);
        if speed == 0.0 {
            return;
        }
        if last.0 != emitter.sound {
            last = (emitter.sound, Length::of(assets, emitter.sound));
        }
        let later = match last.1 {
            Length::Seconds(seconds) => pace.later(emitter.safe_time(), speed, seconds, emitter.looped),
            // A loop is heard once its file is mended.
            Length::Broken if !emitter.looped => None,
            Length::Broken | Length::Unknown => return,
        };
        (emitter.playing, emitter.time) = (later.is_some(), later.unwrap_or_default());
    });
}

#[derive(Clone, Copy)]
enum Length {
    Unknown,
    Broken,
    Seconds(f64),
}

impl Length {
    fn of(assets: &Assets, sound: Asset) -> Self {
        match Sound::if_loaded(assets, sound) {
            Some(sound) => Self::Seconds(sound.seconds()),
            None if matches!(assets.status(sound), Status::Unloaded | Status::Loading) => Self::Unknown,
            None => Self::Broken,
        }
    }
}
