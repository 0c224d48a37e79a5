//! A scene in a saved game. `docs/saves.md` describes these fields.

use super::origins::SavedOrigin;
use super::{Clock, Factory, Scene};
use crate::saves::{Part, PartReader, Parts};
use crate::services::Services;
use caffeine_diagnostics::{Problem, warn};
use caffeine_package::PackagePath;
use caffeine_sandbox::{Bookmark, MAX_TIME_SCALE, Opening};
use caffeine_scene::{Draft, WorldImage};
use caffeine_schema::Asset;
use serde::{Deserialize, Serialize};

#[derive(Serialize, Deserialize)]
pub(crate) struct SavedScene {
    #[serde(flatten)]
    opening: Opening,
    seed: u64,
    clock: Clock,
    world: Part,
    listeners: Vec<(String, u64)>,
    retained: Vec<(Asset, u32)>,
    guests: Vec<SavedGuest>,
    /// Each a guest and a file.
    swaps: Vec<(String, String)>,
    #[serde(default)]
    origins: Vec<SavedOrigin>,
}

#[derive(Clone, Serialize, Deserialize)]
struct SavedGuest<Bytes = Part> {
    name: String,
    /// Where it had been swapped for another than the manifest's.
    file: Option<String>,
    state: Bytes,
    checkpoint: Bytes,
    streak: (u32, u64),
    inboxes: Vec<Bookmark>,
}

pub(super) struct AbsentGuest(SavedGuest<Vec<u8>>);

impl<Bytes> SavedGuest<Bytes> {
    fn map<To, E>(self, mut map: impl FnMut(Bytes) -> Result<To, E>) -> Result<SavedGuest<To>, E> {
        let Self { name, file, state, checkpoint, streak, inboxes } = self;
        Ok(SavedGuest { name, file, state: map(state)?, checkpoint: map(checkpoint)?, streak, inboxes })
    }
}

impl Scene {
    pub(crate) fn save(&mut self, services: &mut Services, parts: &mut Parts) -> SavedScene {
        self.skip_fatal_events(services);
        // These go first, since a guest that faults in `save` changes the world when it is restarted.
        let states: Vec<_> = (0..self.slots.len()).map(|index| self.latest_state(services, index)).collect();
        self.settle(services);
        let is_own =
            |name: &str, file| services.manifest().guests.iter().any(|own| (&*own.name, &own.file) == (name, file));
        let present = self.slots.iter().zip(states).map(|(slot, state)| SavedGuest {
            name: slot.source.name.clone(),
            file: Some(&slot.source.file).filter(|&file| !is_own(&slot.source.name, file)).map(ToString::to_string),
            state,
            checkpoint: slot.checkpoint.clone(),
            streak: slot.streak,
            inboxes: slot.subscriptions.bookmarks(&self.world),
        });
        let guests = present.chain(self.absent_guests.iter().map(|guest| guest.0.clone()));
        let guests = guests.flat_map(|guest| guest.map(|bytes| Ok::<_, ()>(parts.add(move || bytes)))).collect();

        let (path, value) = (self.name().into(), self.setting.argument.clone());
        let image = WorldImage::capture(&self.world);
        SavedScene {
            opening: Opening { path, value, see_through: self.see_through },
            seed: self.seed,
            clock: self.clock,
            world: parts.add(move || image.encode()),
            listeners: self.world.listener_cursors(),
            retained: self.asset_use.retained(),
            guests,
            swaps: self.asked_swaps.iter().map(|asked| (asked.guest.clone(), asked.file.to_string())).collect(),
            origins: self.origins.save(&self.world, parts),
        }
    }
}

impl Factory {
    /// A scene that is ready to start again. It runs the guests that its file names now, or if that can no longer be
    /// read, those that it ran.
    pub(crate) fn reopen(&self, saved: SavedScene, parts: &mut PartReader<'_>) -> Result<Scene, Problem> {
        let SavedScene { opening, seed, clock, world, listeners, retained, guests, swaps, origins } = saved;
        let file = parts.file;
        if !(0.0..=MAX_TIME_SCALE).contains(&clock.scale) {
            return Err(Problem::new(file, format!("the save is damaged: a time scale is {}", clock.scale)));
        }
        let draft = self.draft(&opening.path);
        let listed = draft.as_ref().and_then(|draft| self.guests_of(draft).ok()).unwrap_or_else(|| {
            let has_run = |&index: &usize| guests.iter().any(|guest| guest.name == self.sources[index].name);
            (0..self.sources.len()).filter(has_run).collect()
        });
        let code = |index: usize| {
            let own = &self.sources[index];
            let swapped = guests.iter().find(|guest| guest.name == own.name).and_then(|guest| guest.file.as_deref());
            // An update may have taken that file away, and a save must outlast it.
            let swapped = swapped.and_then(|file| {
                let complain =
                    |problem: &Problem| warn!("saves", "{problem}; `{}` gets the code of {}", own.name, own.file);
                self.code(own, &PackagePath::new(file).ok()?).inspect_err(complain).ok()
            });
            swapped.map_or_else(|| self.code(own, &own.file), Ok)
        };
        let mut scene = self.empty_scene(&opening.path, listed.into_iter().map(code).collect::<Result<_, _>>()?)?;
        (scene.seed, scene.clock) = (seed, clock);
        scene.asset_use.set_retained(&retained);
        scene.set_opening(opening);
        WorldImage::decode(file, parts.take(world)?)?.restore(file, &mut scene.world)?;
        scene.world.set_listener_cursors(listeners);
        scene.link()?;

        for guest in guests {
            let guest = guest.map(|part| parts.take(part).map(<[u8]>::to_vec))?;
            let Some(slot) = scene.slots.iter_mut().find(|slot| slot.source.name == guest.name) else {
                scene.absent_guests.push(AbsentGuest(guest));
                continue;
            };
            let refused = |fault| Problem::new(file, format!("in guest `{}`, {fault}", guest.name));
            slot.guest.restore(&guest.state).map_err(refused)?;
            slot.subscriptions.go_to(&guest.inboxes, &mut scene.world);
            (slot.checkpoint, slot.streak, slot.is_restored) = (guest.checkpoint, guest.streak, true);
        }
        for (guest, file) in swaps {
            PackagePath::new(&file).into_iter().for_each(|file| scene.ask_for_swap(guest.clone(), file));
        }
        if self.watching {
            self.find_origins(&mut scene, origins, parts);
        }
        Ok(scene)
    }

    pub(super) fn draft(&self, path: &str) -> Option<Draft> {
        Draft::read(&self.package().clone().into(), &PackagePath::new(path).ok()?).ok()
    }
}
