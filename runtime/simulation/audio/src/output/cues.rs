//! From the state of a game to a list of what is to be heard.

use std::cmp::Reverse;
use std::f32::consts::FRAC_PI_2;
use std::sync::Arc;

use caffeine_assets::Assets;
use caffeine_ecs::World;
use caffeine_scene::within;
use caffeine_schema::Entity;
use glam::Vec2;

use super::space::{Ears, pan_gains, position_of};
use crate::state::Emitters;
use crate::{AudioEmitter, Bus, Console, Owner, Pace, Place, Sound, Voice, Voices};

/// The scene of the music's cues.
pub(crate) const NO_SCENE: u64 = u64::MAX;

/// One sound that is to be heard during the next tick.
#[derive(Clone)]
pub struct Cue {
    /// Its scene, and its voice or entity. It is the same from tick to tick.
    pub key: (u64, u64),
    /// What it plays.
    pub sound: Arc<Sound>,
    /// Seconds into the sound.
    pub time: f64,
    /// What `time` is a tick later unless somebody seeks, or nothing if the sound has ended by then.
    pub later: Option<f64>,
    /// Seconds of the sound in a real second, up to 4.
    pub speed: f32,
    /// Left and right.
    pub gains: [f32; 2],
    /// Whether it starts again at its end.
    pub looped: bool,
    /// Whether it is a mod's, and so gets only what the game leaves.
    pub is_mods: bool,
}

/// A scene, as far as it can be heard.
pub struct Stage<'a> {
    /// Tells it from the other scenes.
    pub id: u64,
    /// Its voices, emitters and listener.
    pub world: &'a World,
    /// How its time passes.
    pub pace: Pace,
    /// The camera's place, and its turn anticlockwise in radians.
    pub camera: (Vec2, f32),
    /// From 0 to 1, as its picture fades out.
    pub gain: f32,
    /// How many of the game's emitters are heard at once, and how many of each mod's.
    pub most: [usize; 2],
}

/// An emitter that is within earshot.
struct Candidate {
    entity: Entity,
    emitter: AudioEmitter,
    gains: [f32; 2],
}

/// The cues of one tick. It keeps its buffers for the next.
#[derive(Default)]
pub struct Cues {
    cues: Vec<Cue>,
    candidates: Vec<Candidate>,
    /// Those that play on if their scenes end, before the volumes. From then on no guest can see them, so they are
    /// no part of the simulation.
    lingering: Vec<Cue>,
    /// The last tick's of those, as far as their scenes have not been met in this one.
    orphans: Vec<Cue>,
}

impl Cues {
    /// Lists the music, and then the sounds of the scenes. Each call is one tick. There are none under the master pause.
    pub fn gather<'a>(
        &mut self,
        console: &Console,
        stages: impl Iterator<Item = Stage<'a>>,
        assets: &Assets,
        dt: f64,
    ) -> &[Cue] {
        self.cues.clear();
        if console.is_paused() {
            return &[];
        }
        std::mem::swap(&mut self.lingering, &mut self.orphans);
        let volume = |bus| console.volume(Bus::Master) * console.volume(bus);
        let music = console.tracks().filter_map(|track| {
            let gains = pan_gains(track.pan).map(|gain| gain * volume(Bus::Music));
            cue_of(track, NO_SCENE, gains, Console::pace(dt), assets)
        });
        self.cues.extend(music);
        for stage in stages {
            self.orphans.retain(|cue| cue.key.0 != stage.id);
            let ears = Ears::of(stage.world, stage.camera);
            self.add_voices(&stage, &ears, volume(Bus::Effects), assets);
            if stage.pace.is_running {
                self.add_emitters(&stage, &ears, volume(Bus::Effects) * stage.gain, assets);
            }
        }
        self.add_orphans(volume(Bus::Effects), Console::pace(dt));
        &self.cues
    }

    fn add_voices(&mut self, stage: &Stage<'_>, ears: &Ears, volume: f32, assets: &Assets) {
        for voice in stage.world.host::<Voices>().into_iter().flat_map(Voices::iter) {
            let gains = ears.gains(voice.place, voice.pan);
            let Some(cue) = cue_of(voice, stage.id, gains, stage.pace, assets) else { continue };
            if voice.lingers() && !voice.is_stopping() && !cue.is_mods {
                self.lingering.push(cue.clone());
            }
            self.cues.push(cue.scaled(if voice.lingers() { volume } else { volume * stage.gain }));
        }
    }

    /// Moves on the sounds whose scenes have ended.
    fn add_orphans(&mut self, volume: f32, pace: Pace) {
        for orphan in self.orphans.drain(..) {
            let Some(time) = orphan.later else { continue };
            let cue = Cue { time, later: pace.later(time, orphan.speed, orphan.sound.seconds(), false), ..orphan };
            self.lingering.push(cue.clone());
            self.cues.push(cue.scaled(volume));
        }
    }

    /// Makes the `most` of these the candidates that are to be heard first, in that order. Costs O(entities).
    fn choose_emitters(&mut self, entities: impl Iterator<Item = Entity>, most: usize, stage: &Stage<'_>, ears: &Ears) {
        let candidate = |entity| {
            let &emitter = stage.world.get::<AudioEmitter>(entity).filter(|it| it.speed(stage.pace) > 0.0)?;
            let (near, far) = (emitter.near, emitter.far);
            let place = position_of(stage.world, entity).map(|position| Place { position, near, far }.tamed());
            let gains = ears.gains(place, 0.0).map(|gain| gain * within(emitter.volume, 0.0, 1.0, 0.0));
            (gains != [0.0; 2] && !emitter.sound.is_none()).then_some(Candidate { entity, emitter, gains })
        };
        self.candidates.extend(entities.filter_map(candidate));
        let rank = |Candidate { entity, emitter, gains }: &Candidate| {
            // The bits of positive floats are in their order.
            (Reverse((emitter.priority, gains[0].max(gains[1]).to_bits())), *entity)
        };
        if self.candidates.len() > most {
            self.candidates.select_nth_unstable_by_key(most, rank);
            self.candidates.truncate(most);
        }
        self.candidates.sort_unstable_by_key(rank);
    }

    fn add_emitters(&mut self, stage: &Stage<'_>, ears: &Ears, volume: f32, assets: &Assets) {
        for (owner, entities) in stage.world.host::<Emitters>().into_iter().flat_map(Emitters::by_owner) {
            let is_mods = owner != Owner::GAME;
            self.choose_emitters(entities, stage.most[usize::from(is_mods)], stage, ears);
            for Candidate { entity, emitter, gains } in self.candidates.drain(..) {
                let Some(sound) = Sound::if_loaded(assets, emitter.sound) else { continue };
                let (time, speed, looped) = (emitter.safe_time(), emitter.speed(stage.pace), emitter.looped);
                let (key, later) =
                    ((stage.id, entity.to_bits()), stage.pace.later(time, speed, sound.seconds(), looped));
                self.cues.push(Cue { key, sound, time, later, speed, gains, looped, is_mods }.scaled(volume));
            }
        }
    }
}

impl Cue {
    fn scaled(self, volume: f32) -> Self {
        Self { gains: self.gains.map(|gain| gain * volume), ..self }
    }
}

/// Nothing for a voice that stands still. It is started again where it was when it goes on.
fn cue_of(voice: &Voice, scene: u64, gains: [f32; 2], pace: Pace, assets: &Assets) -> Option<Cue> {
    let speed = Some(voice.speed(pace)).filter(|&speed| speed > 0.0)?;
    let sound = Sound::if_loaded(assets, voice.sound)?;
    // The powers of two sounds that cross so add up to 1 all the way.
    let fade = (voice.level * FRAC_PI_2).sin();
    Some(Cue {
        key: (scene, voice.id),
        time: voice.time,
        later: pace.later(voice.time, speed, sound.seconds(), voice.looped),
        gains: gains.map(|gain| gain * voice.volume * fade),
        looped: voice.looped,
        is_mods: voice.owner != Owner::GAME,
        sound,
        speed,
    })
}
