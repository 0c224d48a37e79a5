//! Decodes long sounds ahead of the mixer.

use std::collections::VecDeque;
use std::sync::Arc;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;

use caffeine_diagnostics::{profiler, warn};
use rtrb::{Consumer, Producer, RingBuffer};

use crate::sound::{Content, Decoder, Downmix, Step};
use crate::{SAMPLE_RATE, Sound};

/// A ring holds a second, and at the highest speed a quarter of that.
const REST: Duration = Duration::from_millis(50);
/// Each stream gets this many packets in its turn, so that one which seeks far does not starve the others.
const STEPS_PER_TURN: usize = 32;

pub(super) enum Streams {
    /// The thread ends when this is dropped.
    Thread(mpsc::Sender<Stream>),
    /// Decoded by [`Streams::fill`].
    Here(Vec<Stream>),
}

impl Streams {
    pub(super) fn on_a_thread() -> Self {
        let (sender, arrivals) = mpsc::channel();
        if let Err(error) = std::thread::Builder::new().name("music".into()).spawn(move || serve(&arrivals)) {
            warn!("audio", "long sounds will be silent, since there is no thread to decode them: {error}");
        }
        Self::Thread(sender)
    }

    /// The frames of a streamed sound from `first` on, round and round, until the ring is dropped.
    pub(super) fn open(&mut self, sound: &Sound, first: u64) -> Option<Consumer<[f32; 2]>> {
        let Content::Encoded(file) = &sound.content else { return None };
        let (ring, frames) = RingBuffer::new(sound.sample_rate.max(SAMPLE_RATE) as usize);
        let stream = Stream {
            file: file.clone(),
            length: sound.frames,
            ring,
            reader: None,
            next: first,
            is_seeking: first > 0,
            decoded: VecDeque::new(),
            silence: 0,
        };
        match self {
            Self::Thread(sender) => _ = sender.send(stream),
            Self::Here(streams) => streams.push(stream),
        }
        Some(frames)
    }

    /// Fills every ring, if no thread does.
    pub(super) fn fill(&mut self) {
        if let Self::Here(streams) = self {
            while take_turns(streams) {}
        }
    }
}

fn serve(arrivals: &mpsc::Receiver<Stream>) {
    let mut streams = Vec::new();
    loop {
        let has_work = !streams.is_empty() && {
            let _scope = profiler::scope("decode ahead");
            take_turns(&mut streams)
        };
        match arrivals.recv_timeout(if has_work { Duration::ZERO } else { REST }) {
            Ok(stream) => streams.push(stream),
            Err(RecvTimeoutError::Timeout) => {}
            Err(RecvTimeoutError::Disconnected) => return,
        }
    }
}

/// Tells whether any ring has room left.
fn take_turns(streams: &mut Vec<Stream>) -> bool {
    streams.retain(|stream| !stream.ring.is_abandoned());
    let mut has_room = false;
    for stream in streams {
        has_room |= (0..STEPS_PER_TURN).all(|_| stream.step());
    }
    has_room
}

/// Gives exactly `length` frames for each time round, as simulation counts on, whatever the file turns out to hold.
pub(super) struct Stream {
    file: Arc<[u8]>,
    length: u64,
    ring: Producer<[f32; 2]>,
    reader: Option<(Decoder, Downmix)>,
    /// The frame of the sound that comes after those which wait for the ring.
    next: u64,
    /// Whether the decoder has yet to get there.
    is_seeking: bool,
    /// Only one of these two waits at a time.
    decoded: VecDeque<[f32; 2]>,
    silence: u64,
}

impl Stream {
    /// Reads one packet, unless the ring is full. Tells whether it did.
    fn step(&mut self) -> bool {
        let waiting = self.decoded.len() as u64 + self.silence;
        let count = waiting.min(self.ring.slots() as u64) as usize;
        if let Ok(chunk) = self.ring.write_chunk_uninit(count) {
            chunk.fill_from_iter(std::iter::repeat_with(|| self.decoded.pop_front().unwrap_or_default()));
            self.silence = self.silence.saturating_sub(count as u64);
        }
        let has_room = count as u64 == waiting;
        if has_room {
            self.read();
        }
        has_room
    }

    fn read(&mut self) {
        if self.next == self.length {
            (self.reader, self.next, self.is_seeking) = (None, 0, false);
        }
        if self.reader.is_none() {
            self.reader = Decoder::open(self.file.clone()).ok().map(|decoder| {
                let downmix = decoder.downmix();
                (decoder, downmix)
            });
        }
        let left = self.length - self.next;
        let Some((decoder, downmix)) = &mut self.reader else { return self.pad(left) };
        match decoder.next_toward(if self.is_seeking { self.next } else { 0 }) {
            Step::Samples(samples) => self.decoded.extend(downmix.frames(samples)),
            Step::Gap(frames) => self.silence = frames,
            Step::End => return self.pad(left),
        }
        if self.is_seeking {
            let wanted = decoder.position().saturating_sub(self.next);
            self.decoded.drain(..(self.decoded.len() as u64).saturating_sub(wanted) as usize);
            (self.silence, self.is_seeking) = (self.silence.min(wanted), wanted == 0);
        }
        self.decoded.truncate(usize::try_from(left).unwrap_or(usize::MAX));
        self.silence = self.silence.min(left);
        self.next += self.decoded.len() as u64 + self.silence;
    }

    fn pad(&mut self, frames: u64) {
        (self.silence, self.next) = (frames, self.length);
    }
}
