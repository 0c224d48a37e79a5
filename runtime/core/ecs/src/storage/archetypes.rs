//! Finds the archetype of a set of components.

use super::Archetype;
use crate::registry::TypeId;
use rustc_hash::FxHashMap;

/// How many signatures are remembered. A map would grow with every order in which a guest lists its components.
const RECENT: usize = 64;

/// Up to eight types in the order in which a spawn lists them, as one number. It saves sorting and hashing them.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Signature(u128);

impl Signature {
    pub(crate) const EMPTY: Self = Self(0);

    /// With one more type, if that fits. An unregistered one does not.
    #[inline]
    pub(crate) fn and(self, id: TypeId) -> Option<Self> {
        (self.0 >> 112 == 0 && id.0 < u16::MAX.into()).then(|| Self(self.0 << 16 | u128::from(id.0 + 1)))
    }

    #[inline]
    fn slot(self) -> usize {
        let folded = self.0 as u64 ^ (self.0 >> 61) as u64;
        (folded.wrapping_mul(0x9E37_79B9_7F4A_7C15) >> (u64::BITS - RECENT.ilog2())) as usize
    }
}

/// Archetypes are never removed, so an index is good for ever.
#[derive(Default)]
pub(crate) struct Archetypes {
    pub(crate) all: Vec<Archetype>,
    by_types: FxHashMap<Box<[TypeId]>, u32>,
    /// Empty, or by the slot of the signature.
    recent: Vec<Option<(Signature, u32)>>,
}

impl Archetypes {
    /// The archetype of a signature, if it was asked for lately.
    #[inline]
    pub(crate) fn recall(&self, signature: Signature) -> Option<u32> {
        let (known, index) = (*self.recent.get(signature.slot())?)?;
        (known == signature).then_some(index)
    }

    /// The archetype of these types, in any order and with any repeats. It may sort the list.
    pub(crate) fn of(&mut self, types: &mut Vec<TypeId>) -> u32 {
        let signature = types.iter().try_fold(Signature::EMPTY, |signature, &id| signature.and(id));
        if let Some(index) = signature.and_then(|signature| self.recall(signature)) {
            return index;
        }
        types.sort_unstable();
        types.dedup();
        let index = self.intern(types);
        if let Some(signature) = signature {
            self.recent.resize(RECENT, None);
            self.recent[signature.slot()] = Some((signature, index));
        }
        index
    }

    /// The archetype of these types, which are sorted and distinct.
    fn intern(&mut self, types: &[TypeId]) -> u32 {
        if let Some(&index) = self.by_types.get(types) {
            return index;
        }
        let index = self.all.len() as u32;
        self.all.push(Archetype::new(index, types));
        self.by_types.insert(types.into(), index);
        index
    }

    pub(crate) fn has(&self, types: &[TypeId]) -> bool {
        self.by_types.contains_key(types)
    }

    /// Gives no more rows to the archetypes that there are, so that those made next come in a chosen order. They are
    /// empty, and stay, because queries hold their indices.
    pub(crate) fn retire_all(&mut self) {
        self.by_types.clear();
        self.recent.clear();
    }

    /// Those that are not retired, oldest first.
    pub(crate) fn in_service(&self) -> impl Iterator<Item = &Archetype> {
        let indexed = (0..).zip(&self.all);
        indexed.filter(|(index, archetype)| self.by_types.get(&archetype.types) == Some(index)).map(|(_, kept)| kept)
    }

    /// The archetype with `id` added if `from` lacks it, and otherwise removed.
    #[inline]
    pub(crate) fn toggle(&mut self, from: u32, id: TypeId) -> u32 {
        match self.all[from as usize].last_edge {
            Some((last, to)) if last == id => to,
            _ => self.find_edge(from, id),
        }
    }

    #[inline(never)]
    fn find_edge(&mut self, from: u32, id: TypeId) -> u32 {
        let to = self.all[from as usize].edges.get(&id).copied().unwrap_or_else(|| self.add_edge(from, id));
        self.all[from as usize].last_edge = Some((id, to));
        to
    }

    #[cold]
    fn add_edge(&mut self, from: u32, id: TypeId) -> u32 {
        let mut types = self.all[from as usize].types.to_vec();
        match types.binary_search(&id) {
            Ok(index) => drop(types.remove(index)),
            Err(index) => types.insert(index, id),
        }
        let to = self.intern(&types);
        self.all[from as usize].edges.insert(id, to);
        to
    }
}
