//! What outlasts scenes: the music, the volumes and the master pause.

use caffeine_assets::Assets;
use serde::{Deserialize, Serialize};

use super::{Edit, Owner, Pace, Voice, VoiceId, within};

/// The music, and the pieces that are fading out.
const TRACKS: usize = 4;

/// A volume that a player sets.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Bus {
    /// Of everything.
    Master,
    /// Of the music.
    Music,
    /// Of all else.
    Effects,
}

/// The music, the volumes and the master pause of a game.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Console {
    volumes: [f32; 3],
    /// Which volumes have been set since the game was opened. Those are newer than any save's.
    #[serde(skip)]
    chosen: [bool; 3],
    paused_by: Option<Owner>,
    /// At most one is not stopping.
    tracks: [Option<Voice>; TRACKS],
}

impl Default for Console {
    fn default() -> Self {
        Self { volumes: [1.0; 3], chosen: [false; 3], paused_by: None, tracks: [None; TRACKS] }
    }
}

impl Console {
    /// Whether all that is saved of it is as in a new one.
    pub fn is_untouched(&self) -> bool {
        Self { chosen: [false; 3], ..*self } == Self::default()
    }

    /// What follows this one when a saved game is loaded.
    #[must_use]
    pub fn resuming(&self, saved: &Self) -> Self {
        let volume = |bus: usize| within(if self.chosen[bus] { self } else { saved }.volumes[bus], 0.0, 1.0, 1.0);
        let tracks = saved.tracks.map(|track| track.map(Voice::tamed));
        Self { volumes: std::array::from_fn(volume), chosen: self.chosen, paused_by: saved.paused_by, tracks }
    }

    /// From 0 to 1.
    pub fn volume(&self, bus: Bus) -> f32 {
        self.volumes[bus as usize]
    }

    /// Sets a volume, which is brought into its range.
    pub fn set_volume(&mut self, bus: Bus, volume: f32) {
        (self.volumes[bus as usize], self.chosen[bus as usize]) = (within(volume, 0.0, 1.0, 0.0), true);
    }

    /// Whether all sound stands still.
    pub fn is_paused(&self) -> bool {
        self.paused_by.is_some()
    }

    /// Pauses all sound, or ends that. A mod's pause ends when the mod goes off.
    pub fn set_paused(&mut self, paused: bool, by: Owner) {
        self.paused_by = paused.then_some(self.paused_by.map_or(by, |earlier| earlier.min(by)));
    }

    /// The music, and the pieces that are fading out.
    pub fn tracks(&self) -> impl Iterator<Item = &Voice> {
        self.tracks.iter().flatten()
    }

    /// The piece that is playing, or about to.
    pub fn music(&self) -> Option<&Voice> {
        self.tracks().find(|track| !track.is_stopping())
    }

    /// Changes a track, if there is such.
    pub fn edit(&mut self, id: VoiceId, edit: Edit) {
        self.retain(|track| {
            if track.id == id {
                track.edit(edit);
            }
            !track.is_over()
        });
    }

    /// Fades the music out.
    pub fn stop_music(&mut self, seconds: f32) {
        self.retain(|track| {
            track.edit(Edit::Stop(seconds));
            !track.is_over()
        });
    }

    /// Fades the music out, and after `wait` another piece in, which loops. If that is the music already, it plays on.
    pub fn play_music(&mut self, mut next: Voice, fade_out: f32, wait: f32, fade_in: f32) -> VoiceId {
        let mut playing = self.tracks.iter_mut().flatten().filter(|track| !track.is_stopping());
        if let Some(same) = playing.find(|music| music.sound == next.sound) {
            // What the game asks for too must not end with the mod that began it.
            same.owner = same.owner.min(next.owner);
            return same.id;
        }
        self.stop_music(fade_out);
        next.edit(Edit::Looped(true));
        next.edit(Edit::FadeIn(fade_in));
        next.delay(wait);
        let level = |track: &Option<Voice>| track.map_or(-1.0, |track| track.level);
        let faintest = self.tracks.iter_mut().min_by(|a, b| level(a).total_cmp(&level(b)));
        *faintest.expect("there are tracks") = Some(next);
        next.id
    }

    /// As [`prepare`](crate::prepare).
    pub fn prepare(&mut self, assets: &Assets, is_on: impl Fn(Owner) -> bool) {
        self.paused_by = self.paused_by.filter(|&by| by == Owner::GAME || is_on(by));
        self.retain(|track| track.prepare(assets, &is_on));
    }

    /// Moves the music on by `dt` seconds.
    pub fn advance(&mut self, assets: &Assets, dt: f64) {
        self.retain(|track| track.advance(assets, Self::pace(dt)));
    }

    pub(crate) fn pace(dt: f64) -> Pace {
        Pace { dt, scale: 1.0, is_running: true }
    }

    fn retain(&mut self, mut keep: impl FnMut(&mut Voice) -> bool) {
        self.tracks.iter_mut().for_each(|track| _ = track.take_if(|track| !keep(track)));
    }
}
