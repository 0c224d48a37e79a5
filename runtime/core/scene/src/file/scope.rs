//! What the ids and names in one file mean.

use std::collections::HashMap;

/// From an id or a name to an index. A name that several share, and that is nobody's id, means none of them.
#[derive(Default)]
pub(super) struct Scope(HashMap<Box<str>, Meaning>);

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Meaning {
    Id(u32),
    Name(u32),
    Several,
}

impl Scope {
    /// Tells whether the id was free. Ids are added before names.
    pub(super) fn add_id(&mut self, id: &str, index: usize) -> bool {
        self.0.insert(id.into(), Meaning::Id(index as u32)).is_none()
    }

    /// Takes the name of each index, which is empty where there is none.
    pub(super) fn add_names<'a>(&mut self, names: impl Iterator<Item = &'a str>) {
        for (index, name) in (0..).zip(names).filter(|(_, name)| !name.is_empty()) {
            match self.0.get_mut(name) {
                Some(Meaning::Id(_)) => {}
                Some(shared) => *shared = Meaning::Several,
                None => drop(self.0.insert(name.into(), Meaning::Name(index))),
            }
        }
    }

    pub(super) fn get(&self, word: &str) -> Option<Meaning> {
        self.0.get(word).copied()
    }

    /// The name if it means this index, and otherwise nothing.
    pub(super) fn own_name<'a>(&self, name: &'a str, index: usize) -> &'a str {
        if self.get(name) == Some(Meaning::Name(index as u32)) { name } else { "" }
    }

    pub(super) fn len(&self) -> usize {
        self.0.len()
    }

    pub(super) fn sorted_words(&self) -> Vec<&str> {
        let mut words: Vec<_> = self.0.keys().map(|word| &**word).collect();
        words.sort_unstable();
        words
    }
}
