//! Finds the entities and assets that values refer to.

use super::{Shape, array};
use caffeine_schema::{Kind, Layout};

/// What a field can refer to.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Referent {
    /// By its id.
    Entity,
    /// By its handle.
    Asset,
}

/// The fields of one value that hold one kind of reference. The unused items of a list are zero, and so refer to
/// nothing.
#[derive(Debug, Default)]
pub(super) struct Places(Vec<Place>);

#[derive(Debug)]
enum Place {
    One(usize),
    Items { start: usize, count: usize, size: usize, within: Places },
}

impl Places {
    pub(super) fn new(layout: &Layout, referent: Referent) -> Self {
        let mut places = Self::default();
        layout.fields.iter().for_each(|field| places.add(&field.kind, field.offset, referent));
        places
    }

    fn add(&mut self, kind: &Kind, start: usize, referent: Referent) {
        match (kind, referent) {
            (Kind::Entity, Referent::Entity) | (Kind::Asset, Referent::Asset) => self.0.push(Place::One(start)),
            (Kind::Record(layout), _) => {
                layout.fields.iter().for_each(|field| self.add(&field.kind, start + field.offset, referent));
            }
            (Kind::Array { of, len: count } | Kind::List { of, capacity: count }, _) => {
                let mut within = Self::default();
                within.add(of, 0, referent);
                if !within.0.is_empty() {
                    self.0.push(Place::Items { start, count: *count, size: of.size(), within });
                }
            }
            _ => {}
        }
    }

    /// Gives the offset of each reference in `count` values of `size` bytes that begin at `first`.
    fn visit(&self, first: usize, count: usize, size: usize, visit: &mut impl FnMut(usize)) {
        for place in &self.0 {
            let values = (0..count).map(|index| first + index * size);
            match *place {
                Place::One(offset) => values.for_each(|value| visit(value + offset)),
                Place::Items { start, count, size, ref within } => {
                    values.for_each(|value| within.visit(value + start, count, size, visit));
                }
            }
        }
    }
}

impl Shape {
    /// Whether any field can hold this kind of reference.
    pub fn refers_to(&self, referent: Referent) -> bool {
        !self.references[referent as usize].0.is_empty()
    }

    /// Gives the bits of every such reference in some valid values, but for those that are none.
    pub fn visit_references(&self, referent: Referent, values: &[u8], mut visit: impl FnMut(u64)) {
        self.visit_places(referent, values.len(), |at| match u64::from_le_bytes(array(&values[at..at + 8])) {
            0 => {}
            bits => visit(bits),
        });
    }

    /// Replaces those same references.
    pub fn map_references(&self, referent: Referent, values: &mut [u8], mut map: impl FnMut(u64) -> u64) {
        self.visit_places(referent, values.len(), |at| match u64::from_le_bytes(array(&values[at..at + 8])) {
            0 => {}
            bits => values[at..at + 8].copy_from_slice(&map(bits).to_le_bytes()),
        });
    }

    fn visit_places(&self, referent: Referent, bytes: usize, mut visit: impl FnMut(usize)) {
        self.references[referent as usize].visit(0, bytes / self.size().max(1), self.size(), &mut visit);
    }
}
