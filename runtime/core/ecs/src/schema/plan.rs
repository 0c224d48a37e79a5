//! Copies values from one layout to another. This is the only conversion code in the engine.

use super::number::Number;
use super::{Shape, read_count, read_text, write_count, write_text};

/// How to copy values of one schema over values of another, made by [`Plan::new`].
#[derive(Debug)]
pub struct Plan {
    pub(super) source_size: usize,
    pub(super) target_size: usize,
    pub(super) steps: Vec<Step>,
    /// Whether every field of the target is written.
    pub(super) complete: bool,
}

#[derive(Debug)]
pub(super) struct Step {
    pub(super) from: usize,
    pub(super) to: usize,
    pub(super) action: Action,
}

#[derive(Debug)]
pub(super) enum Action {
    Copy(usize),
    Number(Number, Number),
    /// `map` takes a source case to a target case, and one without a partner to the first. On the way back,
    /// `shown` has the source case that each target case became: getting that again is no change.
    Case {
        map: Vec<u8>,
        shown: Vec<Option<u8>>,
    },
    /// With `keep`, a text stays whole if the source has just what fits of it.
    Text {
        from: usize,
        to: usize,
        keep: bool,
    },
    Array {
        items: Plan,
        len: usize,
    },
    /// `fresh` is what an item holds before its first copy. With `keep`, those that the target has already are kept,
    /// and those that the source had no room for follow its own.
    List {
        items: Plan,
        from: Room,
        to: Room,
        fresh: Vec<u8>,
        keep: bool,
    },
}

/// Where a list keeps its count, and how many items fit.
#[derive(Debug)]
pub(super) struct Room {
    pub(super) count_at: usize,
    pub(super) capacity: usize,
}

impl Plan {
    /// Whether it is a single `memcpy`.
    #[inline]
    pub fn is_copy(&self) -> bool {
        self.source_size == self.target_size
            && match self.steps[..] {
                [Step { from: 0, to: 0, action: Action::Copy(len) }] => len == self.source_size,
                [] => self.source_size == 0,
                _ => false,
            }
    }

    /// Bytes in one source value.
    pub fn source_size(&self) -> usize {
        self.source_size
    }

    /// Bytes in one target value.
    pub fn target_size(&self) -> usize {
        self.target_size
    }

    /// Writes values of `shape`, the plan's target, whose fields come from the source or else from their defaults.
    pub fn convert(&self, source: &[u8], shape: &Shape, target: &mut [u8]) {
        if !self.is_copy() && shape.size() > 0 {
            target.chunks_exact_mut(shape.size()).for_each(|value| value.copy_from_slice(shape.default_value()));
        }
        self.apply(source, target);
    }

    /// Copies the matched fields of each source value over the target value at the same index. Other fields stay.
    /// The source may hold any bytes.
    pub fn apply(&self, source: &[u8], target: &mut [u8]) {
        if self.is_copy() {
            return target.copy_from_slice(source);
        }
        for Step { from, to, action } in &self.steps {
            let pairs = source.chunks_exact(self.source_size).zip(target.chunks_exact_mut(self.target_size));
            let pairs = pairs.map(|(source, target)| (&source[*from..], &mut target[*to..]));
            // A copy of a known length is one move, where one of any length is a call.
            match action {
                Action::Copy(4) => pairs.for_each(|(source, target)| target[..4].copy_from_slice(&source[..4])),
                Action::Copy(8) => pairs.for_each(|(source, target)| target[..8].copy_from_slice(&source[..8])),
                Action::Copy(16) => pairs.for_each(|(source, target)| target[..16].copy_from_slice(&source[..16])),
                _ => pairs.for_each(|(source, target)| action.apply(source, target)),
            }
        }
    }
}

impl Action {
    #[inline]
    fn apply(&self, source: &[u8], target: &mut [u8]) {
        match self {
            Self::Copy(len) => target[..*len].copy_from_slice(&source[..*len]),
            Self::Number(from, to) => to.write(from.read(source), target),
            Self::Case { map, shown } => {
                let case = if usize::from(source[0]) < map.len() { source[0] } else { 0 };
                if shown.get(usize::from(target[0])) != Some(&Some(case)) {
                    target[0] = map[usize::from(case)];
                }
            }
            Self::Text { from, to, keep } => {
                let (new, old) = (read_text(&source[..*from]), read_text(&target[..*to]));
                if !(*keep && *new == old[..old.floor_char_boundary(*from)]) {
                    write_text(&mut target[..*to], new);
                }
            }
            Self::Array { items, len } => {
                items.apply(&source[..len * items.source_size], &mut target[..len * items.target_size]);
            }
            Self::List { items, from, to, fresh, keep } => {
                let count = read_count(source, from.count_at, from.capacity).min(to.capacity);
                let had = if *keep { read_count(target, to.count_at, to.capacity) } else { 0 };
                let (kept, unseen, size) = (had.min(count), had.saturating_sub(from.capacity), items.target_size);
                target.copy_within((had - unseen) * size..had * size, count * size);
                let (used, rest) = target[..to.count_at].split_at_mut(count * size);
                used.chunks_exact_mut(size).skip(kept).for_each(|item| item.copy_from_slice(fresh));
                items.apply(&source[..count * items.source_size], used);
                rest[unseen * size..].fill(0);
                write_count(target, to.count_at, count + unseen);
            }
        }
    }
}
