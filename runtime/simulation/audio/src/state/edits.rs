//! What a call does to a scene's voices, until it is committed.

use rustc_hash::FxHashMap;

use super::{Edit, Owner, Voice, VoiceId, Voices};

/// New voices and changes to others, which the call that makes them already sees.
#[derive(Default)]
pub struct Edits {
    /// Each voice that the call has started or changed, as it is now, and whether it is new.
    touched: FxHashMap<VoiceId, (Voice, bool)>,
    started: Vec<VoiceId>,
    /// The seconds that some of those keep from others with their sound.
    spacings: FxHashMap<VoiceId, f32>,
    /// To voices from before the call. They are applied one by one, since other batches may change the same voice.
    changes: Vec<(VoiceId, Edit)>,
}

impl Edits {
    /// Whether there is nothing to commit.
    pub fn is_empty(&self) -> bool {
        self.touched.is_empty()
    }

    /// A voice as the call has left it, which may be [over](Voice::is_over).
    pub fn get<'a>(&'a self, voices: &'a Voices, id: VoiceId) -> Option<&'a Voice> {
        self.touched.get(&id).map(|(voice, _)| voice).or_else(|| voices.get(id))
    }

    /// Adds a voice, whose id must be new. It gets its place in the pool at the commit, with the priority that it has then.
    pub fn start(&mut self, voice: Voice) {
        self.touched.insert(voice.id, (voice, true));
        self.started.push(voice.id);
    }

    /// Changes a voice, if it is there.
    pub fn edit(&mut self, voices: &Voices, id: VoiceId, edit: Edit) {
        let Some(&before) = self.get(voices, id) else { return };
        let (voice, is_new) = self.touched.entry(id).or_insert((before, false));
        voice.edit(edit);
        if !*is_new {
            self.changes.push((id, edit));
        }
    }

    /// Has a voice that the call has started keep `seconds` from the next of its sound that is spaced, or be left out if
    /// it is too close to the last.
    pub fn space(&mut self, id: VoiceId, seconds: f32) {
        if self.touched.get(&id).is_some_and(|&(_, is_new)| is_new) {
            self.spacings.insert(id, seconds);
        }
    }

    /// Stops every voice of an owner's, and returns how many it had to look at.
    pub fn stop_all(&mut self, voices: &Voices, owner: Owner, seconds: f32) -> usize {
        for voice in voices.iter().filter(|voice| voice.owner == owner) {
            self.edit(voices, voice.id, Edit::Stop(seconds));
        }
        for index in 0..self.started.len() {
            self.edit(voices, self.started[index], Edit::Stop(seconds));
        }
        self.touched.len()
    }

    /// Applies it all, for an owner that may have `most` voices. Costs O(edits × voices).
    pub fn commit(&mut self, voices: &mut Voices, most: usize) {
        self.changes.iter().for_each(|&(id, edit)| voices.edit(id, edit));
        for voice in self.started.iter().map(|id| self.touched[id].0).filter(|voice| !voice.is_over()) {
            if self.spacings.get(&voice.id).is_none_or(|&seconds| voices.take_turn(&voice, seconds)) {
                voices.admit(voice, most);
            }
        }
        self.clear();
    }

    /// Forgets it all.
    pub fn clear(&mut self) {
        self.touched.clear();
        self.started.clear();
        self.spacings.clear();
        self.changes.clear();
    }
}
