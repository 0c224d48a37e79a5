//! A scene's pool of voices.

use caffeine_assets::Assets;
use caffeine_ecs::HostData;
use caffeine_schema::Asset;

use super::{Edit, Owner, Pace, Voice, VoiceId};

/// No game has more, so a save that does is damaged.
const MAX_SAVED: usize = 1 << 16;
/// The sounds of one owner that are kept from beginning, and for how long.
const MAX_HUSHED: usize = 64;
const MAX_HUSH_SECONDS: f32 = 60.0;

/// The voices of one scene, oldest first. They end with it.
#[derive(Clone, Debug, Default)]
pub struct Voices(Vec<Voice>, Vec<Hush>);

/// A sound that its owner has asked not to hear again for so many seconds.
type Hush = (Owner, Asset, f32);

impl Voices {
    /// An empty pool.
    pub const NONE: &Self = &Self(Vec::new(), Vec::new());

    /// All of them.
    pub fn iter(&self) -> impl Iterator<Item = &Voice> {
        self.0.iter()
    }

    /// One of them. Costs O(voices).
    pub fn get(&self, id: VoiceId) -> Option<&Voice> {
        self.0.iter().find(|voice| voice.id == id)
    }

    /// Changes one, if it is there.
    pub fn edit(&mut self, id: VoiceId, edit: Edit) {
        if let Some(index) = self.0.iter().position(|voice| voice.id == id) {
            self.0[index].edit(edit);
            if self.0[index].is_over() {
                self.0.remove(index);
            }
        }
    }

    /// Adds a voice. If its owner already has `most`, it takes the place of one of those: the one of the lowest
    /// priority, then one that is fading out, then one that does not loop, then the oldest. That may be itself.
    pub fn admit(&mut self, voice: Voice, most: usize) {
        self.0.push(voice);
        let own = || self.0.iter().enumerate().filter(|(_, other)| other.owner == voice.owner);
        let worth = |(_, voice): &(usize, &Voice)| (voice.priority, !voice.is_stopping(), voice.looped);
        if own().count() > most
            && let Some((index, _)) = own().min_by_key(worth)
        {
            self.0.remove(index);
        }
    }

    /// Tells whether a voice that is to keep `seconds` from the next of its sound may begin.
    pub(super) fn take_turn(&mut self, voice: &Voice, seconds: f32) -> bool {
        let own = || self.1.iter().filter(|(owner, ..)| *owner == voice.owner);
        let is_free = own().all(|(_, sound, _)| *sound != voice.sound);
        if is_free && seconds > 0.0 && own().count() < MAX_HUSHED {
            self.1.push((voice.owner, voice.sound, seconds.min(MAX_HUSH_SECONDS)));
        }
        is_free
    }

    pub(super) fn prepare(&mut self, assets: &Assets, is_on: impl Fn(Owner) -> bool) {
        self.0.retain(|voice| voice.prepare(assets, &is_on));
    }

    pub(super) fn advance(&mut self, assets: &Assets, pace: Pace) {
        self.0.retain_mut(|voice| voice.advance(assets, pace));
        self.1.retain_mut(|(.., left)| {
            *left -= pace.dt as f32;
            // Rounding must not add a tick.
            *left > 1e-4
        });
    }
}

impl HostData for Voices {
    type Saved = (Vec<Voice>, Vec<Hush>);
    const NAME: &'static str = "voices";
    const VERSION: u32 = 1;

    fn save(&self) -> Option<Self::Saved> {
        (!self.0.is_empty() || !self.1.is_empty()).then(|| (self.0.clone(), self.1.clone()))
    }

    fn load((saved, mut hushed): Self::Saved) -> Result<Self, String> {
        if saved.len() > MAX_SAVED {
            return Err(format!("it has {} voices", saved.len()));
        }
        hushed.truncate(MAX_SAVED);
        Ok(Self(saved.into_iter().map(Voice::tamed).collect(), hushed))
    }
}
