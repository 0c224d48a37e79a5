//! The last tick's pairs, found by their entities.
//!
//! Those between bodies that the solver moved come first, sorted as their contacts were. While the bodies stay the same
//! the next contacts are sorted alike, so the two lists are walked together, and only the other pairs are hashed.
//! Nor are those of sleepers, which nobody looks for.

use super::contacts::Contact;
use crate::state::Pair;
use bytemuck::{cast, cast_ref};
use caffeine_schema::Entity;
use std::hint::select_unpredictable;
use std::ops::Range;

const END: u32 = u32::MAX;

/// The hash table is of chains, and unlike the standard one is filled without comparing keys, and so without a branch.
#[derive(Default)]
pub(super) struct Earlier {
    pub(super) pairs: Vec<Pair>,
    /// Whether each still touches, or has been carried over. One more spares a contact without a pair a branch.
    pub(super) lasts: Vec<bool>,
    /// The [keys](Contact::key) of the first pairs, which are not hashed. The step fills them in.
    pub(super) keys: Vec<u64>,
    /// Where the pairs that sleep are, if they are known to be the same in this tick. The step fills that in too.
    pub(super) dormant: Option<Range<usize>>,
    heads: Vec<u32>,
    next: Vec<u32>,
}

/// The same for either order.
#[inline]
fn bucket(a: Entity, b: Entity, buckets: usize) -> usize {
    let key = u64::from(a.index().min(b.index())) << 32 | u64::from(a.index().max(b.index()));
    let hash = (key ^ key >> 29).wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 32;
    ((hash * buckets as u64) >> 32) as usize
}

impl Contact {
    /// Contacts between bodies that the solver moves are sorted by this.
    #[inline]
    pub(super) fn key(&self) -> u64 {
        u64::from(self.body) << 32 | u64::from(self.other)
    }

    #[inline]
    fn resume(&mut self, own: Entity, at: u32, pair: &Pair, is_found: bool) {
        let is_alike = is_found & (pair.normal.dot(self.gap.normal).abs() > 0.9);
        self.forces = cast(select_unpredictable(is_alike, u64::from_ne_bytes(*cast_ref(&pair.forces)), 0));
        (self.touched, self.earlier) = (is_found & pair.touches, at);
        self.is_turned = self.touched & (pair.a != own);
    }
}

impl Earlier {
    /// What it leaves in `pairs` is to be overwritten.
    pub(super) fn take(&mut self, pairs: &mut Vec<Pair>) {
        std::mem::swap(&mut self.pairs, pairs);
        self.lasts.clear();
        self.lasts.resize(self.pairs.len() + 1, false);
    }

    /// For when a body has come, gone, changed its collider, or begun or ceased to be moved by the solver.
    pub(super) fn forget_order(&mut self) {
        self.keys.clear();
        self.dormant = None;
    }

    /// Comes before any search.
    pub(super) fn hash(&mut self) {
        let (first, end) = (self.keys.len(), self.pairs.len());
        let dormant = self.dormant.clone().unwrap_or(end..end);
        let buckets = 4 * (end - first - dormant.len()) + 1;
        self.heads.clear();
        self.heads.resize(buckets, END);
        self.next.resize(end, END);
        for at in (first..dormant.start).chain(dormant.end..end) {
            let Pair { a, b, .. } = self.pairs[at];
            self.next[at] = std::mem::replace(&mut self.heads[bucket(a, b, buckets)], at as u32);
        }
    }

    /// Only among those that are hashed.
    #[inline]
    pub(super) fn find(&self, a: Entity, b: Entity) -> Option<(u32, &Pair)> {
        let mut at = self.heads[bucket(a, b, self.heads.len())];
        loop {
            let pair = self.pairs.get(at as usize)?;
            if ((pair.a == a) & (pair.b == b)) | ((pair.a == b) & (pair.b == a)) {
                return Some((at, pair));
            }
            at = self.next[at as usize];
        }
    }

    /// Gives a contact what the last tick left of it.
    #[inline]
    pub(super) fn resume(&self, contact: &mut Contact, own: Entity, other: Entity) {
        match self.find(own, other).filter(|(_, pair)| !pair.is_sensed) {
            Some((at, pair)) => contact.resume(own, at, pair, true),
            None => *contact = Contact::new(contact.body, contact.other, contact.gap, contact.is_ahead),
        }
    }

    /// The same for all between bodies that the solver moves.
    pub(super) fn resume_free(&self, contacts: &mut [Contact], entities: &[Entity]) {
        let Some(last) = self.keys.len().checked_sub(1) else {
            for contact in contacts {
                self.resume(contact, entities[contact.body as usize], entities[contact.other as usize]);
            }
            return;
        };
        let (keys, pairs, mut at) = (&self.keys[..=last], &self.pairs[..=last], 0);
        for contact in contacts {
            let key = contact.key();
            while at < last && keys[at] < key {
                at += 1;
            }
            let (own, place) = (entities[contact.body as usize], at.min(last));
            let is_found = keys[place] == key;
            contact.resume(own, place as u32, &pairs[place], is_found);
            at += usize::from(is_found);
        }
    }
}
