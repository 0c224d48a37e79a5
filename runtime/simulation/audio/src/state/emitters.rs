//! The emitters of a scene that take part in a tick.

use std::ops::Range;

use caffeine_assets::{Assets, Status};
use caffeine_diagnostics::warn;
use caffeine_ecs::{HostData, World};
use caffeine_package::{Library, ModLimits, Right};
use caffeine_scene::ownership;
use caffeine_schema::{Asset, Entity};

use super::{AudioEmitter, Owner, Pace};
use crate::Sound;

/// All of the game's, and of each mod's as many as its quota. They are found anew in each tick, so nothing is saved.
#[derive(Default)]
pub(crate) struct Emitters {
    entities: Vec<Entity>,
    /// Stretches of those, sorted by owner.
    runs: Vec<(Owner, Range<usize>)>,
    /// The mods that have been told that they have too many.
    warned: Vec<Owner>,
}

impl Emitters {
    /// The game's, and then each mod's.
    pub(crate) fn by_owner(&self) -> impl Iterator<Item = (Owner, impl Iterator<Item = Entity>)> {
        let entities = |(_, run): &(Owner, Range<usize>)| self.entities[run.clone()].iter().copied();
        self.runs.chunk_by(|a, b| a.0 == b.0).map(move |own| (own[0].0, own.iter().flat_map(entities)))
    }

    pub(super) fn prepare(&mut self, world: &mut World, assets: &Assets, library: &Library) {
        self.find(world, library.game().manifest().limits.mods.emitters as usize);
        // Nothing tells who has set a sound, so the game's emitters wait too wherever a mod may have.
        let is_shared = library.mods().any(|of| of.grants().has(Right::Write, "AudioEmitter"));
        for (owner, entities) in self.by_owner() {
            let (may_load, mut last) = (owner == Owner::GAME && !is_shared, Asset::NONE);
            for entity in entities {
                let Some(emitter) = world.get_mut::<AudioEmitter>(entity) else { continue };
                let before = std::mem::replace(&mut emitter.current, emitter.sound);
                if before != emitter.sound && !before.is_none() {
                    emitter.time = 0.0;
                }
                let is_another = emitter.playing && std::mem::replace(&mut last, emitter.sound) != emitter.sound;
                if is_another && (may_load || assets.status(emitter.sound) == Status::Loaded) {
                    Sound::now(assets, emitter.sound);
                }
            }
        }
    }

    /// Costs O(1) for each batch that is left out.
    fn find(&mut self, world: &World, most_of_mods: usize) {
        let Self { entities, runs, warned } = self;
        entities.clear();
        runs.clear();
        world.read::<(Entity, &AudioEmitter)>().for_each_batch(|(batch, _)| {
            let name = batch.first().and_then(|&first| ownership::owner(world.types(), world.components(first)));
            let (owner, mut count) = (Owner::of(name), batch.len());
            if let Some(name) = name {
                let taken: usize = runs.iter().filter(|(other, _)| *other == owner).map(|(_, run)| run.len()).sum();
                count = count.min(most_of_mods - taken);
                if count < batch.len() && !warned.contains(&owner) {
                    warned.push(owner);
                    let cure = ModLimits::cure("emitters");
                    warn!("audio", "the mod `{name}`: emitters past the first {most_of_mods} do not play{cure}");
                }
            }
            if count > 0 {
                runs.push((owner, entities.len()..entities.len() + count));
                entities.extend(&batch[..count]);
            }
        });
        runs.sort_unstable_by_key(|(owner, run)| (*owner, run.start));
    }

    pub(super) fn advance(&self, world: &mut World, assets: &Assets, pace: Pace) {
        // Neighbours mostly play the same sound, and a look-up takes a lock.
        let mut last = (Asset::NONE, Length::Unknown);
        for &entity in &self.entities {
            let Some(emitter) = world.get_mut::<AudioEmitter>(entity) else { continue };
            let speed = emitter.speed(pace);
            if speed == 0.0 {
                continue;
            }
            if last.0 != emitter.sound {
                last = (emitter.sound, Length::of(assets, emitter.sound));
            }
            let later = match last.1 {
                Length::Seconds(seconds) => pace.later(emitter.safe_time(), speed, seconds, emitter.looped),
                // A loop is heard once its file is mended.
                Length::Broken if !emitter.looped => None,
                Length::Broken | Length::Unknown => continue,
            };
            (emitter.playing, emitter.time) = (later.is_some(), later.unwrap_or_default());
        }
    }
}

impl HostData for Emitters {
    type Saved = ();
    const NAME: &'static str = "emitters";
    const VERSION: u32 = 1;

    fn save(&self) -> Option<()> {
        None
    }

    fn load((): ()) -> Result<Self, String> {
        Ok(Self::default())
    }
}

#[derive(Clone, Copy)]
enum Length {
    Unknown,
    Broken,
    Seconds(f64),
}

impl Length {
    fn of(assets: &Assets, sound: Asset) -> Self {
        match Sound::if_loaded(assets, sound) {
            Some(sound) => Self::Seconds(sound.seconds()),
            None if matches!(assets.status(sound), Status::Unloaded | Status::Loading) => Self::Unknown,
            None => Self::Broken,
        }
    }
}
