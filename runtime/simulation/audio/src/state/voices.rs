//! A scene's pool of voices.

use caffeine_assets::Assets;
use caffeine_ecs::HostData;

use super::{Edit, Owner, Pace, Voice, VoiceId};

/// No game has more, so a save that does is damaged.
const MAX_SAVED: usize = 1 << 16;

/// The voices of one scene, oldest first. They end with it.
#[derive(Clone, Debug, Default)]
pub struct Voices(Vec<Voice>);

impl Voices {
    /// An empty pool.
    pub const NONE: &Self = &Self(Vec::new());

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

    pub(super) fn prepare(&mut self, assets: &Assets, is_on: impl Fn(Owner) -> bool) {
        self.0.retain(|voice| voice.prepare(assets, &is_on));
    }

    pub(super) fn advance(&mut self, assets: &Assets, pace: Pace) {
        self.0.retain_mut(|voice| voice.advance(assets, pace));
    }
}

impl HostData for Voices {
    type Saved = Vec<Voice>;
    const NAME: &'static str = "voices";
    const VERSION: u32 = 1;

    fn save(&self) -> Option<Vec<Voice>> {
        (!self.0.is_empty()).then(|| self.0.clone())
    }

    fn load(saved: Vec<Voice>) -> Result<Self, String> {
        if saved.len() > MAX_SAVED {
            return Err(format!("it has {} voices", saved.len()));
        }
        Ok(Self(saved.into_iter().map(Voice::tamed).collect()))
    }
}
