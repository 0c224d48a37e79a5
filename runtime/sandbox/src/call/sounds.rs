//! Voices and the console, with this call's changes over them.

use super::{Call, Scope, scope};
use crate::links::Links;
use crate::meter::Meter;
use crate::stage::Stage;
use caffeine_assets::Status;
use caffeine_audio::{Bus, Console, Edit, Edits, Owner, Sound, Voice, VoiceId, Voices};
use caffeine_package::Subsystem;
use caffeine_schema::Asset;
use wasmtime::{Result, ensure};

/// Committing one looks through the pool, so it counts as more than its size.
const EDIT_BYTES: usize = 256;

#[derive(Default)]
pub(super) struct Sounds {
    edits: Edits,
    /// Present once the call has changed it.
    console: Option<Console>,
}

impl Sounds {
    pub(super) fn spare_world(&mut self) {
        self.edits.clear();
    }

    pub(super) fn clear(&mut self) {
        self.edits.clear();
        self.console = None;
    }

    pub(super) fn is_empty(&self) -> bool {
        self.edits.is_empty() && self.console.is_none()
    }

    pub(super) fn land(&mut self, stage: &mut Stage<'_>, links: &Links) {
        if let Some(console) = self.console.take() {
            stage.stores.console = console;
        }
        if !self.edits.is_empty() {
            let most = links.quotas.map_or(stage.assets.package().manifest().limits.voices, |quotas| quotas.voices);
            self.edits.commit(stage.world.host_mut(), most as usize);
        }
    }
}

/// Loads the sounds of a package's own voices, on its guest's time. Those of a mod that has none left wait for the
/// background thread.
pub(crate) fn load_what_plays(stage: &Stage<'_>, links: &Links, meter: &Meter) {
    let voices = stage.world.host::<Voices>().into_iter().flat_map(Voices::iter);
    let owner = owner_of(links);
    let own = voices.chain(stage.stores.console.tracks()).filter(|voice| voice.owner() == owner).map(Voice::sound);
    let missing = own.filter(|&sound| matches!(stage.assets.status(sound), Status::Unloaded | Status::Loading));
    meter.charge_while_it_lasts(missing, |sound| _ = Sound::now(stage.assets, sound));
}

fn owner_of(links: &Links) -> Owner {
    Owner::of(links.permit.of().map(|of| of.name()))
}

impl Scope {
    fn owner(&self) -> Owner {
        owner_of(&self.links)
    }

    fn voices(&self) -> &Voices {
        self.world().host().unwrap_or(Voices::NONE)
    }

    fn may_control(&self, voice: &Voice) -> bool {
        [Owner::GAME, voice.owner()].contains(&self.owner())
    }
}

impl Call {
    pub(crate) fn console(&self) -> Result<&Console> {
        Ok(self.changes.sounds.console.as_ref().unwrap_or(&self.looking()?.stores.console))
    }

    fn console_mut(&mut self, subsystem: Subsystem) -> Result<&mut Console> {
        self.using(subsystem)?.forbid_in_parallel(subsystem.deed())?;
        Ok(self.changes.sounds.console.get_or_insert(scope(&self.scope)?.stores.console))
    }

    fn track(&self, id: VoiceId) -> Result<Option<&Voice>> {
        Ok(self.console()?.tracks().find(|track| track.id() == id))
    }

    fn in_pool(&self, id: VoiceId) -> Result<Option<&Voice>> {
        Ok(self.changes.sounds.edits.get(self.looking()?.voices(), id))
    }

    /// A voice or a track that has yet to end, if the guest may know of it.
    pub(crate) fn voice(&self, id: VoiceId) -> Result<Option<Voice>> {
        let scope = self.looking()?;
        let own = self.in_pool(id)?.filter(|voice| scope.may_control(voice) && !voice.is_over());
        Ok(own.or(self.track(id)?).copied())
    }

    /// Ids follow from the call's seed, so they do not depend on the workers.
    fn new_voice(&mut self, sound: Asset) -> Result<Voice> {
        loop {
            let id = self.voice_ids.next();
            if id != 0 && self.in_pool(id)?.is_none() && self.track(id)?.is_none() {
                return Ok(Voice::new(id, self.looking()?.owner(), sound));
            }
        }
    }

    pub(crate) fn play(&mut self, sound: Asset, volume: f32, pan: f32) -> Result<VoiceId> {
        self.using(Subsystem::Audio)?;
        self.changes.charge(scope(&self.scope)?, EDIT_BYTES)?;
        let mut voice = self.new_voice(sound)?;
        voice.edit(Edit::Volume(volume));
        voice.edit(Edit::Pan(pan));
        self.changes.sounds.edits.start(voice);
        Ok(voice.id())
    }

    pub(crate) fn edit_voice(&mut self, id: VoiceId, edit: Edit) -> Result<()> {
        if self.track(id)?.is_some() {
            let owner = self.looking()?.owner();
            self.console_mut(Subsystem::Music)?.edit(id, edit, owner);
            return Ok(());
        }
        // A mod that has only `music` must not fault because its piece has ended.
        let (scope, Some(&voice)) = (scope(&self.scope)?, self.in_pool(id)?) else { return Ok(()) };
        ensure!(scope.may_control(&voice), "it cannot change another's voice");
        self.changes.charge(scope, EDIT_BYTES)?;
        self.changes.sounds.edits.edit(scope.voices(), id, edit);
        Ok(())
    }

    pub(crate) fn space_voice(&mut self, id: VoiceId, seconds: f32) -> Result<()> {
        self.looking()?;
        self.changes.sounds.edits.space(id, seconds);
        Ok(())
    }

    pub(crate) fn stop_voices(&mut self, fade: f32) -> Result<()> {
        self.using(Subsystem::Audio)?;
        let scope = scope(&self.scope)?;
        let count = self.changes.sounds.edits.stop_all(scope.voices(), scope.owner(), fade);
        self.changes.charge(scope, count * EDIT_BYTES)
    }

    /// Like `load-now`, it leaves the sound loaded if the call is undone.
    pub(crate) fn sound_seconds(&self, sound: Asset) -> Result<Option<f32>> {
        let Scope { assets, part, .. } = self.looking()?;
        if part.is_some() {
            return Ok(Sound::if_loaded(assets, sound).map(|sound| sound.seconds() as f32));
        }
        // The store has yet to hear of a path that this call was the first to name.
        if let Some(path) = self.changes.assets.get(&sound) {
            _ = assets.know(path.as_str());
        }
        Ok(Sound::now(assets, sound).map(|sound| sound.seconds() as f32))
    }

    pub(crate) fn play_music(&mut self, sound: Asset, fade_out: f32, wait: f32, fade_in: f32) -> Result<VoiceId> {
        let next = self.new_voice(sound)?;
        Ok(self.console_mut(Subsystem::Music)?.play_music(next, fade_out, wait, fade_in))
    }

    pub(crate) fn stop_music(&mut self, fade: f32) -> Result<()> {
        self.console_mut(Subsystem::Music).map(|console| console.stop_music(fade))
    }

    pub(crate) fn set_bus_volume(&mut self, bus: Bus, volume: f32) -> Result<()> {
        let owner = self.looking()?.owner();
        self.console_mut(Subsystem::Volume).map(|console| console.set_volume(bus, volume, owner))
    }

    pub(crate) fn set_master_paused(&mut self, paused: bool) -> Result<()> {
        let owner = self.looking()?.owner();
        self.console_mut(Subsystem::Volume).map(|console| console.set_paused(paused, owner))
    }
}
