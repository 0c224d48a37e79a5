//! The player's volumes, bindings and window, from run to run.

use super::Game;
use caffeine_audio::{Bus, Owner};
use caffeine_diagnostics::warn;
use caffeine_input::Rebind;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use std::sync::Arc;

/// Their place in the persistent store. No package can have this name.
const PLACE: (&str, &str) = ("player options", "options");
const BUSES: [(&str, Bus); 3] = [("master", Bus::Master), ("music", Bus::Music), ("effects", Bus::Effects)];

#[derive(Serialize, Deserialize)]
struct Options {
    volumes: BTreeMap<String, f32>,
    /// Only those that differ from their defaults, so that the others follow the game's updates.
    bindings: Vec<SavedBinding>,
    fullscreen: bool,
}

#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct SavedBinding {
    name: String,
    is_axis: bool,
    to: Vec<String>,
}

impl SavedBinding {
    pub(crate) fn of(rebind: &Rebind) -> Self {
        Self { name: rebind.name().into(), is_axis: rebind.is_axis(), to: rebind.bindings() }
    }

    pub(crate) fn parse(self) -> Option<Rebind> {
        if self.is_axis { Rebind::axis(&self.name, self.to) } else { Rebind::action(&self.name, self.to) }.ok()
    }
}

impl Game {
    pub(super) fn save_options(&mut self) {
        let is_changed = |rebind: &&Rebind| self.services.input.default_of(rebind).as_ref() != Some(rebind);
        let options = Options {
            volumes: BUSES.map(|(name, bus)| (name.into(), self.services.stores.console.own_volume(bus))).into(),
            bindings: self.rebinds.values().filter(is_changed).map(SavedBinding::of).collect(),
            fullscreen: self.services.outlook.is_fullscreen,
        };
        let json = serde_json::to_vec(&options).expect("they are plain data");
        self.services.stores.persistent.set(PLACE.0, PLACE.1, Some(json.into()));
    }

    /// Once the mods have added their actions, and before any guest starts.
    pub(super) fn apply_options(&mut self) {
        let Some(json) = self.services.stores.persistent.get(PLACE.0, PLACE.1) else { return };
        let Options { volumes, bindings, fullscreen } = match serde_json::from_slice(json) {
            Ok(options) => options,
            Err(error) => {
                return warn!("saves", "the player's options cannot be read, and have their defaults: {error}");
            }
        };
        for (bus, volume) in BUSES.into_iter().filter_map(|(name, bus)| Some((bus, *volumes.get(name)?))) {
            self.services.stores.console.set_volume(bus, volume, Owner::GAME);
        }
        // As a choice of this run, so that no saved game brings back what the player has since undone.
        self.reset_bindings();
        bindings.into_iter().filter_map(SavedBinding::parse).for_each(|rebind| self.rebind(rebind));
        self.services.input.show_bindings();
        self.set_fullscreen(fullscreen);
    }

    pub(super) fn reset_bindings(&mut self) {
        Vec::from_iter(self.services.input.defaults()).into_iter().for_each(|rebind| self.rebind(rebind));
    }

    pub(crate) fn set_fullscreen(&mut self, fullscreen: bool) {
        self.fullscreen_requested = Some(fullscreen).filter(|_| !self.is_in_the_past());
        Arc::make_mut(&mut self.services.outlook).is_fullscreen = fullscreen;
    }
}
