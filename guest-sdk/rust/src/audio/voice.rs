//! One playing of a sound.

use crate::AudioEmitter;
use crate::bindings::audio;
use glam::Vec2;
use serde::{Deserialize, Serialize};

/// One playing of a sound, or of the music. Once that has ended, changing it does nothing.
///
/// It can be part of private state, and stays good through swaps and saved games. A component keeps its
/// [bits](Self::to_bits). The default is a voice that has ended.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Voice(pub(super) u64);

impl Voice {
    /// Sets its volume, from 0 to 1.
    pub fn volume(self, volume: f32) -> Self {
        audio::set_volume(self.0, volume);
        self
    }

    /// Sets its side, from -1 (left) to 1 (right).
    pub fn pan(self, pan: f32) -> Self {
        audio::set_pan(self.0, pan);
        self
    }

    /// Sets how fast and how high it plays, from 0.25 to 4. 2 is an octave up.
    pub fn pitch(self, pitch: f32) -> Self {
        audio::set_pitch(self.0, pitch);
        self
    }

    /// Sets whether it starts again at its end, without a gap.
    pub fn looped(self, looped: bool) -> Self {
        audio::set_looped(self.0, looped);
        self
    }

    /// When there are too many voices, those of the lowest priority end first. It starts as 0.
    pub fn priority(self, priority: i32) -> Self {
        audio::set_priority(self.0, priority);
        self
    }

    /// With `false`, the scene's time scale multiplies its pitch, and a scale of 0 holds it.
    pub fn real_time(self, real_time: bool) -> Self {
        audio::set_real_time(self.0, real_time);
        self
    }

    /// Has it play to its end though the scene is paused or ends, as the click that leaves a menu should.
    pub fn linger(self) -> Self {
        audio::set_lingering(self.0, true);
        self
    }

    /// Thins out a sound that is played very often: of the new voices that ask for this, one plays in so many seconds.
    pub fn at_most_every(self, seconds: f32) -> Self {
        audio::set_spacing(self.0, seconds);
        self
    }

    /// Has it come from a point of the world, and carry as far as an [`AudioEmitter`] does by default.
    pub fn at(self, position: impl Into<Vec2>) -> Self {
        let AudioEmitter { near, far, .. } = AudioEmitter::default();
        self.at_range(position, near, far)
    }

    /// The same, at its full volume up to `near` pixels from the listener and silent from `far` on.
    pub fn at_range(self, position: impl Into<Vec2>, near: f32, far: f32) -> Self {
        audio::set_position(self.0, position.into().into(), near, far);
        self
    }

    /// Takes it from silence to its volume over so many seconds.
    pub fn fade_in(self, seconds: f32) -> Self {
        audio::fade_in(self.0, seconds);
        self
    }

    /// Jumps to so many seconds into the sound.
    pub fn seek(self, seconds: f32) -> Self {
        audio::seek(self.0, seconds);
        self
    }

    /// Holds it where it is.
    pub fn pause(self) -> Self {
        audio::set_paused(self.0, true);
        self
    }

    /// Has it go on from there.
    pub fn resume(self) -> Self {
        audio::set_paused(self.0, false);
        self
    }

    /// Ends it.
    pub fn stop(self) {
        self.fade_out(0.0);
    }

    /// Ends it after a fade of so many seconds.
    pub fn fade_out(self, seconds: f32) {
        audio::stop(self.0, seconds);
    }

    /// Whether it has neither ended nor been paused.
    pub fn is_playing(self) -> bool {
        audio::status(self.0).is_some_and(|status| !status.paused)
    }

    /// Whether it waits for [`resume`](Self::resume).
    pub fn is_paused(self) -> bool {
        audio::status(self.0).is_some_and(|status| status.paused)
    }

    /// Seconds into the sound, counted in ticks, unless it has ended.
    pub fn time(self) -> Option<f32> {
        audio::status(self.0).map(|status| status.time)
    }

    /// The seconds of the whole sound, unless it has ended.
    pub fn duration(self) -> Option<f32> {
        audio::status(self.0).map(|status| status.duration)
    }

    /// As a number, for a component's field.
    pub const fn to_bits(self) -> u64 {
        self.0
    }

    /// The other way.
    pub const fn from_bits(bits: u64) -> Self {
        Self(bits)
    }
}
