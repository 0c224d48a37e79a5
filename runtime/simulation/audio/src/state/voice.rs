//! One playing of a sound.

use caffeine_assets::{Assets, Status};
use caffeine_package::Library;
use caffeine_scene::within;
use caffeine_schema::Asset;
use glam::Vec2;
use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::xxh3_64;

use super::Pace;
use crate::Sound;

/// The longest fade or wait, in seconds.
const MAX_FADE: f32 = 3600.0;
/// In pixels, and small enough that the square of a distance is finite.
const MAX_REACH: f32 = 1e12;
const MAX_TIME: f32 = 1e9;
/// How many kinds of edit [`Voice::undoing`] tells apart.
pub(super) const SETTINGS: usize = 6;

/// Names a voice. 0 is none.
pub type VoiceId = u64;

/// The game, or one mod.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Owner(u64);

impl Owner {
    /// It sorts before every mod.
    pub const GAME: Self = Self(0);

    /// The mod of this name, or with `None` the game.
    pub fn of(name: Option<&str>) -> Self {
        name.map_or(Self::GAME, |name| Self(xxh3_64(name.as_bytes()).max(1)))
    }

    /// Whether it is a mod that is on there.
    pub fn is_in(self, library: &Library) -> bool {
        library.mods().any(|of| Self::of(Some(of.name())) == self)
    }
}

/// Where in the world a sound comes from.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Place {
    /// In pixels.
    pub position: Vec2,
    /// Up to this distance it has its full volume.
    pub near: f32,
    /// From this distance on it is silent.
    pub far: f32,
}

impl Place {
    pub(crate) fn tamed(self) -> Self {
        let position = self.position.map(|coordinate| within(coordinate, -MAX_REACH, MAX_REACH, MAX_REACH));
        let near = within(self.near, 0.0, MAX_REACH, 0.0);
        Self { position, near, far: within(self.far, near, MAX_REACH, near) }
    }
}

/// A change to a voice. A number outside its range is brought into it.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[expect(missing_docs, reason = "see `wit/audio.wit`")]
pub enum Edit {
    Volume(f32),
    Pan(f32),
    Pitch(f32),
    Looped(bool),
    Paused(bool),
    Priority(i32),
    RealTime(bool),
    Lingers(bool),
    Place(Place),
    Seek(f32),
    /// From silence, over so many seconds.
    FadeIn(f32),
    /// After a fade of so many seconds.
    Stop(f32),
}

/// One playing of a sound. Every number in it is finite and within its range.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Voice {
    pub(crate) id: VoiceId,
    pub(crate) owner: Owner,
    pub(crate) sound: Asset,
    /// Seconds into the sound.
    pub(crate) time: f64,
    pub(crate) volume: f32,
    pub(crate) pan: f32,
    pub(crate) pitch: f32,
    pub(crate) looped: bool,
    paused: bool,
    pub(crate) priority: i32,
    real_time: bool,
    lingers: bool,
    pub(crate) place: Option<Place>,
    /// How far it is faded in, from 0 to 1, and what a second adds to that. One that falls ends at 0.
    pub(crate) level: f32,
    fading: f32,
    /// Seconds before it begins.
    wait: f32,
}

#[expect(missing_docs, reason = "the fields")]
impl Voice {
    pub fn id(&self) -> VoiceId {
        self.id
    }

    pub fn owner(&self) -> Owner {
        self.owner
    }

    pub fn sound(&self) -> Asset {
        self.sound
    }

    pub fn time(&self) -> f64 {
        self.time
    }

    pub fn is_paused(&self) -> bool {
        self.paused
    }
}

impl Voice {
    /// At the start of a sound, which it plays once and as it is.
    pub fn new(id: VoiceId, owner: Owner, sound: Asset) -> Self {
        Self {
            id,
            owner,
            sound,
            time: 0.0,
            volume: 1.0,
            pan: 0.0,
            pitch: 1.0,
            looped: false,
            paused: false,
            priority: 0,
            real_time: true,
            lingers: false,
            place: None,
            level: 1.0,
            fading: 0.0,
            wait: 0.0,
        }
    }

    /// Changes it.
    pub fn edit(&mut self, edit: Edit) {
        match edit {
            Edit::Volume(volume) => self.volume = within(volume, 0.0, 1.0, 0.0),
            Edit::Pan(pan) => self.pan = within(pan, -1.0, 1.0, 0.0),
            Edit::Pitch(pitch) => self.pitch = within(pitch, 0.25, 4.0, 1.0),
            Edit::Looped(looped) => self.looped = looped,
            Edit::Paused(paused) => self.paused = paused,
            Edit::Priority(priority) => self.priority = priority,
            Edit::RealTime(real_time) => self.real_time = real_time,
            Edit::Lingers(lingers) => self.lingers = lingers,
            Edit::Place(place) => self.place = Some(place.tamed()),
            Edit::Seek(seconds) => self.time = within(seconds, 0.0, MAX_TIME, 0.0).into(),
            Edit::FadeIn(_) if self.is_stopping() => {}
            Edit::FadeIn(seconds) => (self.level, self.fading) = rate(seconds).map_or((1.0, 0.0), |rate| (0.0, rate)),
            Edit::Stop(seconds) => match rate(seconds).filter(|_| !self.paused && self.level > 0.0) {
                Some(rate) => self.fading = self.fading.min(-self.level * rate),
                None => (self.level, self.fading) = (0.0, -1.0),
            },
        }
    }

    /// For an edit that lasts and that music heeds: which setting it changes, and the edit that puts that back.
    pub(super) fn undoing(&self, edit: Edit) -> Option<(usize, Edit)> {
        Some(match edit {
            Edit::Volume(_) => (0, Edit::Volume(self.volume)),
            Edit::Pan(_) => (1, Edit::Pan(self.pan)),
            Edit::Pitch(_) => (2, Edit::Pitch(self.pitch)),
            Edit::Looped(_) => (3, Edit::Looped(self.looped)),
            Edit::Paused(_) => (4, Edit::Paused(self.paused)),
            Edit::FadeIn(_) => (5, Edit::FadeIn(0.0)),
            Edit::Priority(_) | Edit::RealTime(_) | Edit::Lingers(_) | Edit::Place(_) => return None,
            Edit::Seek(_) | Edit::Stop(_) => return None,
        })
    }

    pub(crate) fn delay(&mut self, seconds: f32) {
        self.wait = within(seconds, 0.0, MAX_FADE, 0.0);
    }

    /// The same, if it is from a file that anybody may have written.
    pub(crate) fn tamed(mut self) -> Self {
        for edit in [Edit::Volume(self.volume), Edit::Pan(self.pan), Edit::Pitch(self.pitch)] {
            self.edit(edit);
        }
        self.delay(self.wait);
        Self {
            time: if (0.0..=MAX_TIME.into()).contains(&self.time) { self.time } else { 0.0 },
            place: self.place.map(Place::tamed),
            level: within(self.level, 0.0, 1.0, 1.0),
            fading: within(self.fading, f32::MIN, f32::MAX, 0.0),
            ..self
        }
    }

    pub(crate) fn is_stopping(&self) -> bool {
        self.fading < 0.0
    }

    /// Whether it has been stopped, and any fade is over.
    pub fn is_over(&self) -> bool {
        self.is_stopping() && self.level <= 0.0
    }

    /// Whether it plays on to its end when its scene is paused or gone. A loop would never get there.
    pub(crate) fn lingers(&self) -> bool {
        self.lingers && !self.looped
    }

    pub(crate) fn speed(&self, pace: Pace) -> f32 {
        let stands = self.paused || self.wait > 0.0 || !(pace.is_running || self.lingers());
        if stands { 0.0 } else { pace.speed(self.pitch, self.real_time) }
    }

    /// Tells whether it can go on. A mod's sound that is not in memory is left to the background thread.
    pub(crate) fn prepare(&self, assets: &Assets, is_on: impl Fn(Owner) -> bool) -> bool {
        let is_mods = self.owner != Owner::GAME;
        match assets.status(self.sound) {
            _ if is_mods && !is_on(self.owner) => false,
            Status::Unloaded if is_mods => assets.request_known(self.sound),
            Status::Loading if is_mods => true,
            _ => Sound::now(assets, self.sound).is_some(),
        }
    }

    /// Moves on by a tick, and tells whether it has yet to end.
    pub(crate) fn advance(&mut self, assets: &Assets, pace: Pace) -> bool {
        let speed = self.speed(pace);
        if speed == 0.0 {
            self.wait = (self.wait - if self.paused { 0.0 } else { pace.dt as f32 }).max(0.0);
            // What is fading out is not brought back with the pause's end.
            return !self.is_stopping();
        }
        let Some(sound) = Sound::if_loaded(assets, self.sound) else {
            return assets.status(self.sound) == Status::Loading && !self.is_stopping();
        };
        self.level = (self.level + self.fading * pace.dt as f32).clamp(0.0, 1.0);
        let later = pace.later(self.time, speed, sound.seconds(), self.looped);
        self.time = later.unwrap_or_default();
        later.is_some() && !self.is_over()
    }
}

/// What a fade of this length adds in a second, unless it is too short to be one.
fn rate(seconds: f32) -> Option<f32> {
    (seconds >= 1e-3).then(|| seconds.min(MAX_FADE).recip())
}
