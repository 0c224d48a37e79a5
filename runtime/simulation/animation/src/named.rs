//! What guests make in code and give a name, within limits for each package.

use std::collections::BTreeMap;

use caffeine_diagnostics::excerpt;
use caffeine_schema::Asset;
use xxhash_rust::xxh3::xxh3_64;

use crate::Label;

/// Of one kind, for each package.
pub(crate) const MOST: usize = 256;

/// What can be made in code.
pub trait Kind {
    /// Its name in a message.
    const NOUN: &str;
    /// What the text behind its handle starts with. Saved games hold those handles.
    const PREFIX: &str;
    /// For all that a package has in a scene.
    const MOST_WEIGHT: usize;
    /// That, in a message.
    const MOST_WEIGHT_IN_WORDS: &str;

    /// What it counts for.
    fn weight(&self) -> usize;
}

/// Something that a package has given a name.
pub struct Named<T> {
    pub(crate) package: String,
    pub(crate) name: String,
    handle: Asset,
    pub(crate) content: T,
}

impl<T: Kind> Named<T> {
    pub(crate) fn make(package: &str, name: &str, content: impl FnOnce() -> Result<T, String>) -> Result<Self, String> {
        if Label::try_new(name).is_none() {
            return Err(format!("`{}` is no name for a {}, which has at most 32 bytes", excerpt(name), T::NOUN));
        }
        // No path has a NUL, so this is no file's handle.
        let handle = Asset::from_bits(xxh3_64(format!("{}{package}\0{name}", T::PREFIX).as_bytes()).max(1));
        Ok(Self { package: package.into(), name: name.into(), handle, content: content()? })
    }

    /// What a component knows it by. It follows from the kind, the package and the name.
    pub fn handle(&self) -> Asset {
        self.handle
    }
}

/// Those of a scene, or those that a call is about to add, by their handles.
pub struct Defined<T>(pub(crate) BTreeMap<Asset, Named<T>>);

impl<T> Default for Defined<T> {
    fn default() -> Self {
        Self(BTreeMap::new())
    }
}

impl<T> FromIterator<Named<T>> for Defined<T> {
    fn from_iter<I: IntoIterator<Item = Named<T>>>(all: I) -> Self {
        Self(all.into_iter().map(|named| (named.handle, named)).collect())
    }
}

impl<T: Kind> Defined<T> {
    /// Adds one on top of `below`, in the place of any of the same name, unless its package has too many.
    pub fn define(&mut self, new: Named<T>, below: Option<&Self>) -> Result<(), String> {
        let below =
            below.into_iter().flat_map(|below| below.0.values()).filter(|old| !self.0.contains_key(&old.handle));
        let (mut count, mut weight, noun) = (1, new.content.weight(), T::NOUN);
        for old in below.chain(self.0.values()) {
            match (old.package == new.package, old.handle == new.handle) {
                (true, false) => (count, weight) = (count + 1, weight + old.content.weight()),
                (false, true) => return Err(format!("`{}` has the hash of another's {noun}; rename it", new.name)),
                _ => {}
            }
        }
        if count > MOST || weight > T::MOST_WEIGHT {
            let most = T::MOST_WEIGHT_IN_WORDS;
            return Err(format!("a package defines at most {MOST} {noun}s in a scene, of {most} in all"));
        }
        self.0.insert(new.handle, new);
        Ok(())
    }

    /// Moves all of `newer` here.
    pub fn absorb(&mut self, newer: &mut Self) {
        self.0.append(&mut newer.0);
    }

    /// Whether there are none.
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }
}
