//! Rewrites values in place, to make untrusted bytes valid or equal values identical.

use super::{read_count, read_text, write_count};
use caffeine_schema::{Kind, Layout};

/// What to do to each value of one size.
#[derive(Debug)]
pub(super) struct Scrub {
    size: usize,
    steps: Vec<(usize, usize, Action)>,
}

#[derive(Debug)]
enum Action {
    /// Bools and enums side by side: for each, the greatest valid byte and what a greater one becomes.
    Bytes(Vec<(u8, u8)>),
    Text,
    Array(Scrub),
    List {
        items: Scrub,
        capacity: usize,
        count_at: usize,
    },
    Nan32,
    Nan64,
    Zero,
}

/// How much to do. Each includes those before it.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Level {
    Valid,
    Unpadded,
    Canonical,
}

impl Scrub {
    pub(super) fn new(layout: &Layout, level: Level) -> Self {
        Self::build(layout.size, |scrub| scrub.add_layout(layout, 0, level))
    }

    fn build(size: usize, fill: impl FnOnce(&mut Self)) -> Self {
        let mut scrub = Self { size, steps: Vec::new() };
        fill(&mut scrub);
        scrub
    }

    fn add_layout(&mut self, layout: &Layout, start: usize, level: Level) {
        let mut fields: Vec<_> = layout.fields.iter().collect();
        fields.sort_by_key(|field| (field.offset, field.kind.size()));
        let mut end = start;
        for field in fields {
            self.add_padding(end, start + field.offset, level);
            self.add(&field.kind, start + field.offset, level);
            end = start + field.offset + field.kind.size();
        }
        self.add_padding(end, start + layout.size, level);
    }

    fn add_padding(&mut self, start: usize, end: usize, level: Level) {
        if level != Level::Valid && start < end {
            self.steps.push((start, end, Action::Zero));
        }
    }

    fn add(&mut self, kind: &Kind, start: usize, level: Level) {
        let items = |of: &Kind| Self::build(of.size(), |scrub| scrub.add(of, 0, level));
        let action = match kind {
            Kind::Bool => Action::Bytes(vec![(1, 1)]),
            Kind::Enum(cases) => Action::Bytes(vec![((cases.cases.len() - 1) as u8, 0)]),
            Kind::Text(_) => Action::Text,
            Kind::Record(layout) => return self.add_layout(layout, start, level),
            Kind::Array { of, .. } => match items(of) {
                items if items.steps.is_empty() => return,
                items => Action::Array(items),
            },
            Kind::List { of, capacity } => {
                Action::List { items: items(of), capacity: *capacity, count_at: of.count_offset(*capacity) }
            }
            Kind::F64 if level == Level::Canonical => Action::Nan64,
            _ if level == Level::Canonical && kind.floats().is_some() => Action::Nan32,
            _ => return,
        };
        match (self.steps.last_mut(), &action) {
            (Some((_, end, Action::Nan32)), Action::Nan32) if *end == start => *end += kind.size(),
            (Some((_, end, Action::Bytes(rules))), Action::Bytes(more)) if *end == start => {
                rules.extend(more);
                *end += 1;
            }
            _ => self.steps.push((start, start + kind.size(), action)),
        }
    }

    pub(super) fn apply(&self, values: &mut [u8]) {
        match self.steps.as_slice() {
            _ if self.size == 0 => {}
            [(0, end, Action::Nan32)] if *end == self.size => Action::Nan32.apply(values),
            steps => {
                for (start, end, action) in steps {
                    let parts = values.chunks_exact_mut(self.size).map(|value| &mut value[*start..*end]);
                    match action {
                        // The common step gets a loop of its own, without a call for each value.
                        Action::Bytes(rules) => parts.for_each(|part| clamp(rules, part)),
                        _ => parts.for_each(|part| action.apply(part)),
                    }
                }
            }
        }
    }
}

impl Action {
    #[inline]
    fn apply(&self, bytes: &mut [u8]) {
        match self {
            Self::Bytes(rules) => clamp(rules, bytes),
            Self::Text => {
                let end = read_text(bytes).len();
                bytes[end..].fill(0);
            }
            Self::Array(items) => items.apply(bytes),
            Self::List { items, capacity, count_at } => {
                let count = read_count(bytes, *count_at, *capacity);
                let (used, rest) = bytes.split_at_mut(count * items.size);
                items.apply(used);
                rest.fill(0);
                write_count(bytes, *count_at, count);
            }
            Self::Nan32 => {
                for float in bytes.as_chunks_mut().0 {
                    *float = if f32::from_le_bytes(*float).is_nan() { 0x7fc0_0000_u32.to_le_bytes() } else { *float };
                }
            }
            Self::Nan64 if f64::from_le_bytes(super::array(bytes)).is_nan() => {
                bytes.copy_from_slice(&0x7ff8_0000_0000_0000_u64.to_le_bytes());
            }
            Self::Nan64 => {}
            Self::Zero => bytes.fill(0),
        }
    }
}

#[inline]
fn clamp(rules: &[(u8, u8)], bytes: &mut [u8]) {
    for (byte, &(greatest, otherwise)) in bytes.iter_mut().zip(rules) {
        if *byte > greatest {
            *byte = otherwise;
        }
    }
}
