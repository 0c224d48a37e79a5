//! The frames of a sound, from memory or from a stream.

use std::sync::Arc;

use rtrb::Consumer;

use crate::Sound;
use crate::sound::Content;

/// Frames are numbered on through the sound's loops, so the resampler reads across a loop's seam as anywhere else.
pub(crate) struct Source {
    sound: Arc<Sound>,
    stream: Option<Consumer<[f32; 2]>>,
    /// The number of the oldest frame in the stream.
    oldest: u64,
}

impl Source {
    pub(crate) fn new(sound: Arc<Sound>, first: u64, stream: Option<Consumer<[f32; 2]>>) -> Self {
        Self { sound, stream, oldest: first }
    }

    pub(super) fn sound(&self) -> &Sound {
        &self.sound
    }

    /// 1 or 2.
    pub(super) fn planes(&self) -> usize {
        if let Content::Decoded(planes) = &self.sound.content { planes.len() } else { 2 }
    }

    /// Whether the frames before this one have been decoded.
    pub(super) fn has_until(&self, frame: u64) -> bool {
        self.stream.as_ref().is_none_or(|stream| self.oldest + stream.slots() as u64 >= frame)
    }

    /// Makes room in the stream.
    pub(super) fn forget_before(&mut self, frame: u64) {
        let Some(stream) = &mut self.stream else { return };
        let count = frame.saturating_sub(self.oldest).min(stream.slots() as u64);
        if let Ok(chunk) = stream.read_chunk(count as usize) {
            chunk.commit_all();
            self.oldest += count;
        }
    }

    /// Fills as many planes as it has with the frames from `first` on. Those before 0 and from `end` on are silent.
    pub(super) fn read(&mut self, first: i64, end: Option<u64>, mut planes: [&mut [f32]; 2]) {
        let length = planes[0].len() as i64;
        let earliest = if self.stream.is_some() { self.oldest as i64 } else { 0 };
        let from = (earliest - first).clamp(0, length) as usize;
        let to = end.map_or(length, |end| (end as i64 - first).clamp(from as i64, length)) as usize;
        for plane in &mut planes {
            plane[..from].fill(0.0);
            plane[to..].fill(0.0);
        }
        let (first, planes) = (first.max(earliest) as u64, planes.map(|plane| &mut plane[from..to]));
        match (&self.sound.content, &mut self.stream) {
            (Content::Decoded(stored), _) => stored.iter().zip(planes).for_each(|(from, to)| wrap(from, first, to)),
            (_, Some(stream)) => peek(stream, (first - self.oldest) as usize, planes),
            (_, None) => planes.into_iter().for_each(|plane| plane.fill(0.0)),
        }
    }
}

fn wrap(stored: &[f32], first: u64, mut plane: &mut [f32]) {
    let mut at = (first % stored.len() as u64) as usize;
    while !plane.is_empty() {
        let count = plane.len().min(stored.len() - at);
        plane[..count].copy_from_slice(&stored[at..at + count]);
        (plane, at) = (&mut plane[count..], 0);
    }
}

/// Copies frames, and leaves them in the stream.
fn peek(stream: &mut Consumer<[f32; 2]>, skip: usize, [left, right]: [&mut [f32]; 2]) {
    let Ok(chunk) = stream.read_chunk(stream.slots()) else { return };
    let (head, tail) = chunk.as_slices();
    let mut frames = head.iter().chain(tail).skip(skip);
    for (left, right) in left.iter_mut().zip(right) {
        [*left, *right] = frames.next().copied().unwrap_or_default();
    }
}
