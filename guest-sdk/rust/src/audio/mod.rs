//! Sounds and music, from WAV, Ogg Vorbis, FLAC and MP3 files.
//!
//! ```no_run
//! # use caffeine_sdk::prelude::*;
//! audio::play("sounds/coin.wav").pitch(1.2).at(vec2(300.0, 0.0));
//! audio::cross_fade("music/cave.ogg", 2.0);
//! spawn((Position2D::new(900.0, 0.0), AudioEmitter::looping("sounds/fire.ogg")));
//! ```
//!
//! Nothing is heard until the system returns, so all that is set on a new [`Voice`] holds from its first sample. A
//! mod needs `use = ["audio"]` for sounds, `"music"` for the music, and `"volume"` for a [`Bus`] and [`set_paused`].

mod voice;

pub use voice::Voice;

use crate::assets::{self, Handle, Sound};
use crate::bindings::audio;
use crate::{Asset, AudioEmitter};

/// What names a sound: a path in the package, or a handle.
///
/// One that is not in memory is loaded at once, and the game stands still meanwhile. [`assets::load`] it ahead to avoid that.
pub trait IntoSound {
    /// Its handle.
    fn into_sound(self) -> Asset;
}

impl IntoSound for Asset {
    fn into_sound(self) -> Asset {
        self
    }
}

impl IntoSound for Handle<Sound> {
    fn into_sound(self) -> Asset {
        self.asset()
    }
}

impl<T: AsRef<str> + ?Sized> IntoSound for &T {
    #[track_caller]
    fn into_sound(self) -> Asset {
        assets::load(self.as_ref())
    }
}

/// Plays a sound once. It stands still while the scene is paused below another, and ends with the scene.
#[track_caller]
pub fn play(sound: impl IntoSound) -> Voice {
    Voice(audio::play(sound.into_sound().to_bits(), 1.0, 0.0))
}

/// Ends all of this package's voices in the scene, after a fade of so many seconds. The music plays on.
pub fn stop_all(fade: f32) {
    audio::stop_all(fade);
}

/// The seconds of a sound, unless it is broken.
#[track_caller]
pub fn duration(sound: impl IntoSound) -> Option<f32> {
    audio::duration(sound.into_sound().to_bits())
}

/// Changes the music at once. It loops, and goes on through every change of scene. If this is the music already, it
/// plays on, so each level can name its own.
#[track_caller]
pub fn play_music(sound: impl IntoSound) -> Voice {
    cross_fade(sound, 0.0)
}

/// The same, with the new piece fading in while the old one fades out.
#[track_caller]
pub fn cross_fade(sound: impl IntoSound, seconds: f32) -> Voice {
    Voice(audio::play_music(sound.into_sound().to_bits(), seconds, 0.0, seconds))
}

/// The same, with the new piece fading in once the old one has faded out.
#[track_caller]
pub fn fade_music(fade_out: f32, next: impl IntoSound, fade_in: f32) -> Voice {
    let wait = if music().is_some() { fade_out } else { 0.0 };
    Voice(audio::play_music(next.into_sound().to_bits(), fade_out, wait, fade_in))
}

/// Ends the music after a fade of so many seconds.
pub fn stop_music(fade: f32) {
    audio::stop_music(fade);
}

/// The voice of the music, unless there is none or it is fading out.
pub fn music() -> Option<Voice> {
    audio::music().map(|(voice, _)| Voice(voice))
}

/// The sound that [`music`] plays.
pub fn music_sound() -> Option<Asset> {
    audio::music().map(|(_, sound)| Asset::from_bits(sound))
}

/// A volume that a player sets.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Bus {
    /// Of everything.
    Master,
    /// Of the music.
    Music,
    /// Of all voices and emitters.
    Effects,
}

/// Sets a volume, from 0 to 1, for all scenes. To keep it for the next run, call [`save_options`](crate::game::save_options).
pub fn set_volume(bus: Bus, volume: f32) {
    audio::set_bus_volume(bus as u32, volume);
}

/// What [`set_volume`] has set. It is 1 at first.
pub fn volume(bus: Bus) -> f32 {
    audio::bus_volume(bus as u32)
}

/// Holds every voice, emitter and the music where they are, or has them go on.
pub fn set_paused(paused: bool) {
    audio::set_master_paused(paused);
}

/// What [`set_paused`] has set.
pub fn is_paused() -> bool {
    audio::master_paused()
}

impl AudioEmitter {
    /// Plays a sound once, as soon as it is on an entity.
    #[track_caller]
    pub fn once(sound: impl IntoSound) -> Self {
        Self { sound: sound.into_sound(), ..Self::default() }
    }

    /// The same, round and round.
    #[track_caller]
    pub fn looping(sound: impl IntoSound) -> Self {
        Self { looped: true, ..Self::once(sound) }
    }

    /// Plays from the start.
    pub fn restart(&mut self) {
        (self.playing, self.time) = (true, 0.0);
    }

    /// Falls silent, and goes back to the start.
    pub fn stop(&mut self) {
        (self.playing, self.time) = (false, 0.0);
    }
}
