//! A scene in a saved game. `docs/saves.md` describes these fields.

use super::absent::AbsentGuest;
use super::origins::SavedOrigin;
use super::slot::Slot;
use super::{Clock, Factory, Scene};
use crate::mods::Choices;
use crate::report::GuestReport;
use crate::saves::{Part, PartReader, Parts};
use crate::services::Services;
use caffeine_diagnostics::Problem;
use caffeine_package::{Library, PackagePath};
use caffeine_sandbox::{MAX_TIME_SCALE, Opening};
use caffeine_scene::Draft;
use caffeine_schema::Asset;
use serde::{Deserialize, Serialize};

#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct SavedScene {
    #[serde(flatten)]
    opening: Opening,
    seed: u64,
    clock: Clock,
    world: Part,
    listeners: Vec<(String, u64)>,
    retained: Vec<(Asset, u32)>,
    guests: Vec<AbsentGuest<Part>>,
    /// Those that it has on or off, whatever the game has.
    mods: Choices,
    /// Each a guest and a file.
    swaps: Vec<(String, String)>,
    #[serde(default)]
    origins: Vec<SavedOrigin>,
    #[serde(skip)]
    moment: Option<Moment>,
}

/// What only a snapshot has.
#[derive(Clone)]
struct Moment {
    listed: Vec<String>,
    /// The mods that it ran by, of which `mods` may be ahead.
    choices: Choices,
    past_guests: Vec<GuestReport>,
}

impl SavedScene {
    /// About how much memory its lists hold.
    pub(crate) fn weight(&self) -> usize {
        self.origins.iter().map(SavedOrigin::weight).sum()
    }
}

impl Scene {
    pub(crate) fn save(&mut self, services: &mut Services, parts: &mut Parts) -> SavedScene {
        self.skip_fatal_events(services);
        // These go first, since a guest that faults in `save` changes the world when it is restarted.
        let states: Vec<_> = (0..self.slots.len()).map(|index| self.latest_state(services, index)).collect();
        self.settle(services);
        // A mod's guest that failed to start is still among the absent, if it has anything to keep.
        let present = states.into_iter().enumerate().filter(|&(index, _)| self.slots[index].has_started);
        let is_snapshot = parts.is_snapshot;
        let describe = |(index, state): (usize, _)| {
            let (mut guest, slot) = (self.describe_guest(index, state), &self.slots[index]);
            guest.running = is_snapshot.then(|| (slot.guest.program().id(), slot.report.clone()));
            guest
        };
        let guests = present.map(describe).chain(self.absent_guests.iter().cloned());
        let guests = guests.flat_map(|guest| guest.map(|bytes| Ok::<_, ()>(parts.add_bytes(bytes)))).collect();

        let (path, value) = (self.name().into(), self.setting.argument.clone());
        SavedScene {
            opening: Opening { path, value, see_through: self.see_through },
            seed: self.seed,
            clock: self.clock,
            world: parts.add_world(&self.world),
            listeners: self.world.listener_cursors(),
            retained: self.asset_use.retained(),
            guests,
            mods: self.modding.wished.clone(),
            swaps: self.asked_swaps.iter().map(|asked| (asked.guest.clone(), asked.file.to_string())).collect(),
            origins: self.origins.save(&self.world, parts),
            moment: is_snapshot.then(|| Moment {
                listed: self.modding.listed.clone(),
                choices: self.modding.choices.clone(),
                past_guests: self.past_guests.clone(),
            }),
        }
    }

    /// Whether its next tick has no swap to land or to try, and no fault to get over.
    pub(crate) fn is_calm(&self) -> bool {
        let has_swaps = self.clock.scale > 0.0 && !(self.trials.is_empty() && self.asked_swaps.is_empty());
        let is_calm = |slot: &Slot| slot.can_be_called() && slot.faulted.is_empty();
        !has_swaps && !self.has_new_choices() && self.slots.iter().all(is_calm)
    }
}

impl Factory {
    /// A scene that is ready to start again. It runs the guests that its file names now, or if that can no longer be
    /// read, those that it ran.
    pub(crate) fn reopen(&self, saved: SavedScene, parts: &mut PartReader<'_>) -> Result<Scene, Problem> {
        let SavedScene { opening, seed, clock, world, listeners, retained, guests, mods, swaps, origins, moment } =
            saved;
        let file = parts.file;
        if !(0.0..=MAX_TIME_SCALE).contains(&clock.scale) {
            return Err(Problem::new(file, format!("the save is damaged: a time scale is {}", clock.scale)));
        }
        let guests = guests.into_iter().map(|guest| guest.map(|part| parts.take(part).map(Vec::from)));
        let (guests, roster) = (guests.collect::<Result<Vec<_>, _>>()?, self.roster());
        let choices = moment.as_ref().map_or(&mods, |moment| &moment.choices).clone();
        let library = roster.library(&choices, &[]);
        let in_file = || Self::draft(&library, &opening.path).and_then(|draft| self.guests_of(&draft).ok());
        let listed = moment.as_ref().map(|moment| moment.listed.clone()).or_else(in_file);
        let listed = listed.unwrap_or_else(|| guests.iter().map(|guest| guest.name.clone()).collect());
        let own = self.sources.iter().filter(|source| listed.contains(&source.name));
        let code = own.map(|source| AbsentGuest::code(&guests, self, source)).collect::<Result<_, _>>()?;
        let mut scene = self.empty_scene(&opening.path, library, code)?;
        (scene.seed, scene.clock) = (seed, clock);
        scene.asset_use.set_retained(&retained);
        scene.set_opening(opening);
        scene.past_guests = moment.map(|moment| moment.past_guests).unwrap_or_default();
        parts.take_world(world, &mut scene.world)?;
        scene.world.set_listener_cursors(listeners);
        scene.link()?;

        for slot in &mut scene.slots {
            let restored = AbsentGuest::hand_over(&guests, slot);
            restored.map_err(|fault| Problem::new(file, format!("in guest `{}`, {fault}", slot.source.name)))?;
            slot.subscriptions.go_to(AbsentGuest::bookmarks(&guests, slot), &mut scene.world);
        }
        // Mods come last, and find their data under types that nobody has claimed. So none can spoil the load.
        scene.absent_guests = guests;
        (scene.modding.choices, scene.modding.wished, scene.modding.listed) = (choices, mods, listed);
        scene.seat_mods(self, &roster, None);
        for (guest, file) in swaps {
            PackagePath::qualified(&file).into_iter().for_each(|file| scene.ask_for_swap(guest.clone(), file));
        }
        if self.watching {
            self.find_origins(&mut scene, origins, parts);
        }
        Ok(scene)
    }

    pub(super) fn draft(library: &Library, path: &str) -> Option<Draft> {
        Draft::read(library, &PackagePath::qualified(path).ok()?).ok()
    }
}
