//! What outlasts scenes: the music, the volumes and the master pause.

use caffeine_assets::Assets;
use caffeine_scene::within;
use serde::{Deserialize, Serialize};

use super::loan::Loan;
use super::voice::SETTINGS;
use super::{Edit, Owner, Pace, Voice, VoiceId};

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
    #[serde(default)]
    lent_volumes: [Loan<f32>; 3],
    /// Which volumes the game has set since it was opened. Those are newer than any save's.
    #[serde(skip)]
    chosen: [bool; 3],
    paused_by: Option<Owner>,
    /// At most one is not stopping.
    tracks: [Option<Voice>; TRACKS],
    /// The settings of that one.
    #[serde(default)]
    lent_music: [Loan<Edit>; SETTINGS],
}

impl Default for Console {
    fn default() -> Self {
        Self {
            volumes: [1.0; 3],
            lent_volumes: Default::default(),
            chosen: [false; 3],
            paused_by: None,
            tracks: [None; TRACKS],
            lent_music: Default::default(),
        }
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
        let newer = |bus: usize| if self.chosen[bus] { self } else { saved };
        Self {
            volumes: std::array::from_fn(|bus| within(newer(bus).volumes[bus], 0.0, 1.0, 1.0)),
            lent_volumes: std::array::from_fn(|bus| newer(bus).lent_volumes[bus]),
            chosen: self.chosen,
            tracks: saved.tracks.map(|track| track.map(Voice::tamed)),
            ..*saved
        }
    }

    /// From 0 to 1.
    pub fn volume(&self, bus: Bus) -> f32 {
        self.volumes[bus as usize]
    }

    /// The same without what a mod has made of it.
    pub fn own_volume(&self, bus: Bus) -> f32 {
        { self.lent_volumes[bus as usize] }.recall(|_| false).unwrap_or(self.volume(bus))
    }

    /// Sets a volume, which is brought into its range. A mod's holds until the mod goes off.
    pub fn set_volume(&mut self, bus: Bus, volume: f32, by: Owner) {
        let bus = bus as usize;
        self.lent_volumes[bus].note(by, self.volumes[bus]);
        self.volumes[bus] = within(volume, 0.0, 1.0, 0.0);
        self.chosen[bus] |= by == Owner::GAME;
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

    /// Changes a track, if there is such. What a mod sets on the music holds until the mod goes off.
    pub fn edit(&mut self, id: VoiceId, edit: Edit, by: Owner) {
        if let Some((setting, now)) = self.music().filter(|music| music.id == id).and_then(|it| it.undoing(edit)) {
            self.lent_music[setting].note(by, now);
        }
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

    /// As [`prepare`](crate::prepare). `is_on` tells of a mod.
    pub fn prepare(&mut self, assets: &Assets, is_on: impl Fn(Owner) -> bool) {
        self.paused_by = self.paused_by.filter(|&by| by == Owner::GAME || is_on(by));
        for (volume, loan) in self.volumes.iter_mut().zip(&mut self.lent_volumes) {
            *volume = loan.recall(&is_on).map_or(*volume, |before| within(before, 0.0, 1.0, 1.0));
        }
        if let Some(music) = self.tracks.iter_mut().flatten().find(|track| !track.is_stopping()) {
            self.lent_music.iter_mut().filter_map(|loan| loan.recall(&is_on)).for_each(|undo| music.edit(undo));
        }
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
        if self.music().is_none() {
            self.lent_music = Default::default();
        }
    }
}
