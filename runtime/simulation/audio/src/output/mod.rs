//! The game's side of a mixer.

mod cues;
mod offline;
mod space;
mod streams;
mod wav;

pub(crate) use cues::NO_SCENE;
pub use cues::{Cue, Cues, Stage};
pub use offline::Offline;
pub use wav::WavWriter;

use std::sync::Arc;

use rtrb::{Consumer, Producer, RingBuffer};
use rustc_hash::FxHashMap;

use crate::mixer::{CHANNELS, Channel, Command, Control, Mixer, Source};
use crate::{SAMPLE_RATE, Sound};
use streams::Streams;

/// Commands that wait for the mixer. What finds no room is sent a tick later.
const RING: usize = 4 * CHANNELS;
/// What may be in the mixer at once, and how much of that may be mods'.
const MOST: Load = Load { channels: CHANNELS, work: usize::MAX, streams: 32 };
const STREAMS_OF_MUSIC: usize = 8;
const MOST_OF_MODS: Load = Load { channels: CHANNELS / 4, work: 256, streams: 4 };

/// Keeps a [`Mixer`] playing what the game's cues say. Only it allocates and frees.
pub struct Output {
    commands: Producer<Command>,
    finished: Consumer<(usize, Channel)>,
    streams: Streams,
    /// By the keys of the last tick's cues.
    playing: FxHashMap<(u64, u64), Playing>,
    /// By the mixer's slots. One is free again once its channel has come back.
    slots: Vec<Option<Slot>>,
    free: Vec<usize>,
    /// Channels to stop, for which the ring had no room.
    unstopped: Vec<usize>,
    load: Load,
    load_of_mods: Load,
    is_held: bool,
}

struct Playing {
    /// Nothing once the mixer has come to the end, which it may do a little before simulation.
    slot: Option<usize>,
    cue: Cue,
    /// What the mixer was last told.
    control: Control,
    is_wanted: bool,
}

struct Slot {
    key: (u64, u64),
    load: Load,
    is_mods: bool,
}

#[derive(Clone, Copy, Default)]
struct Load {
    channels: usize,
    /// In sounds at the mixer's own rate.
    work: usize,
    streams: usize,
}

impl Load {
    /// A pitch can rise at any time, so every sound counts as an octave up.
    fn of(sound: &Sound) -> Self {
        let work = 2 * sound.sample_rate.div_ceil(SAMPLE_RATE) as usize;
        Self { channels: 1, work, streams: sound.is_streamed().into() }
    }

    fn with(self, other: Self, join: fn(usize, usize) -> usize) -> Self {
        let channels = join(self.channels, other.channels);
        Self { channels, work: join(self.work, other.work), streams: join(self.streams, other.streams) }
    }

    fn has_room(self, more: Self, most: Self) -> bool {
        let sum = self.with(more, usize::saturating_add);
        sum.channels <= most.channels && sum.work <= most.work && sum.streams <= most.streams
    }
}

impl Output {
    /// An output, and its mixer for a device's thread. Long sounds are decoded ahead on one more thread.
    pub fn new(tick_rate: u32) -> (Self, Mixer) {
        Self::with_streams(tick_rate, Streams::on_a_thread())
    }

    fn with_streams(tick_rate: u32, streams: Streams) -> (Self, Mixer) {
        let ((commands, orders), (returns, finished)) = (RingBuffer::new(RING), RingBuffer::new(CHANNELS));
        let output = Self {
            commands,
            finished,
            streams,
            playing: FxHashMap::default(),
            slots: std::iter::repeat_with(|| None).take(CHANNELS).collect(),
            free: (0..CHANNELS).rev().collect(),
            unstopped: Vec::new(),
            load: Load::default(),
            load_of_mods: Load::default(),
            is_held: false,
        };
        (output, Mixer::new(orders, returns, tick_rate))
    }

    /// Fades everything out, and keeps it where it is.
    pub fn hold(&mut self) {
        self.set_held(true);
    }

    fn set_held(&mut self, is_held: bool) {
        if is_held != self.is_held && self.commands.push(Command::Hold(is_held)).is_ok() {
            self.is_held = is_held;
        }
    }

    /// Starts, changes and stops sounds until they are as `cues` says. It also ends a [`hold`](Self::hold).
    pub fn follow(&mut self, cues: &[Cue]) {
        self.take_back();
        for is_mods in [false, true] {
            cues.iter().filter(|cue| cue.is_mods == is_mods).for_each(|cue| self.follow_cue(cue));
        }
        self.playing.retain(|_, playing| {
            // The mixer is a little behind, and is left to finish a sound that has ended by itself.
            let rings_out = playing.cue.later.is_none() && !playing.control.looped;
            if !playing.is_wanted && !rings_out {
                self.unstopped.extend(playing.slot);
            }
            std::mem::take(&mut playing.is_wanted)
        });
        self.unstopped.retain(|&slot| self.commands.push(Command::Stop(slot)).is_err());
        self.set_held(false);
    }

    /// How many sounds the mixer has, with those that are fading out.
    pub fn channels(&self) -> usize {
        self.load.channels
    }

    fn follow_cue(&mut self, cue: &Cue) {
        let control = Control { gains: cue.gains, speed: cue.speed, looped: cue.looped };
        if let Some(playing) = self.playing.get_mut(&cue.key) {
            let goes_on = Arc::ptr_eq(&playing.cue.sound, &cue.sound) && playing.cue.later == Some(cue.time);
            if goes_on && (playing.slot.is_some() || !cue.looped) {
                if let Some(slot) = playing.slot.filter(|_| playing.control != control)
                    && self.commands.push(Command::Control(slot, control)).is_ok()
                {
                    playing.control = control;
                }
                (playing.cue, playing.is_wanted) = (cue.clone(), true);
                return;
            }
            // A jump, or a file that was reloaded: the old fades out under the new.
            self.unstopped.extend(playing.slot);
            self.playing.remove(&cue.key);
        }
        if let Some(slot) = self.start(cue, control) {
            self.playing.insert(cue.key, Playing { slot: Some(slot), cue: cue.clone(), control, is_wanted: true });
        }
    }

    fn start(&mut self, cue: &Cue, control: Control) -> Option<usize> {
        let (sound, load) = (&cue.sound, Load::of(&cue.sound));
        // Effects never keep the music from starting.
        let most = Load { streams: MOST.streams + if cue.key.0 == NO_SCENE { STREAMS_OF_MUSIC } else { 0 }, ..MOST };
        let fits = self.load.has_room(load, most) && (!cue.is_mods || self.load_of_mods.has_room(load, MOST_OF_MODS));
        let time = if cue.looped { cue.time % sound.seconds() } else { cue.time };
        let first = (time * f64::from(sound.sample_rate)).round() as u64;
        if !fits || first >= sound.frames || self.commands.is_full() {
            return None;
        }
        let slot = self.free.pop()?;
        let source = Source::new(sound.clone(), first, self.streams.open(sound, first));
        self.commands.push(Command::Start(slot, Channel::new(source, first, control))).ok()?;
        self.slots[slot] = Some(Slot { key: cue.key, load, is_mods: cue.is_mods });
        self.account(load, cue.is_mods, usize::saturating_add);
        Some(slot)
    }

    /// Drops the channels that the mixer is done with.
    fn take_back(&mut self) {
        while let Ok((slot, _channel)) = self.finished.pop() {
            let Some(Slot { key, load, is_mods }) = self.slots[slot].take() else { continue };
            if let Some(playing) = self.playing.get_mut(&key) {
                playing.slot.take_if(|own| *own == slot);
            }
            self.unstopped.retain(|&other| other != slot);
            self.free.push(slot);
            self.account(load, is_mods, usize::saturating_sub);
        }
    }

    fn account(&mut self, load: Load, is_mods: bool, join: fn(usize, usize) -> usize) {
        self.load = self.load.with(load, join);
        if is_mods {
            self.load_of_mods = self.load_of_mods.with(load, join);
        }
    }
}
