//! Which mods can load, and in what order.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use super::Mod;
use crate::{Dependency, Manifest};

/// The same mods give the same order, wherever they were found.
#[derive(Debug, Default)]
pub struct LoadOrder {
    /// Each comes after its dependencies, and otherwise by name.
    pub mods: Vec<Arc<Mod>>,
    /// The others, by name, each with the reason.
    pub skipped: Vec<(Arc<Mod>, String)>,
}

impl LoadOrder {
    /// Sorts the mods of a game.
    pub fn new(game: &Manifest, found: &[Arc<Mod>]) -> Self {
        let mut by_name: BTreeMap<&str, Vec<&Arc<Mod>>> = BTreeMap::new();
        found.iter().for_each(|found| by_name.entry(found.name()).or_default().push(found));
        let mut sorter = Sorter { game, waiting: BTreeMap::new(), settled: BTreeMap::new(), order: Self::default() };
        for (name, copies) in by_name {
            match copies[..] {
                _ if name == game.name => {
                    copies.iter().for_each(|copy| sorter.skip(copy, "it has the game's name".into()))
                }
                [only] => _ = sorter.waiting.insert(name, only),
                [first, second, ..] => {
                    let [first, second] = [first, second].map(|copy| copy.manifest().file());
                    let reason = format!("it is there more than once, in {first} and {second}; remove one");
                    copies.iter().for_each(|copy| sorter.skip(copy, reason.clone()));
                }
                [] => {}
            }
        }
        while let Some(&first) = sorter.waiting.values().next() {
            match sorter.waiting.values().find(|found| sorter.awaited_by(found).is_none()) {
                Some(&ready) => sorter.settle(ready),
                None => sorter.skip_cycle_from(first),
            }
        }
        sorter.order.skipped.sort_by(|(a, _), (b, _)| a.name().cmp(b.name()));
        sorter.order
    }
}

struct Sorter<'a> {
    game: &'a Manifest,
    waiting: BTreeMap<&'a str, &'a Arc<Mod>>,
    /// Nothing for one that is skipped.
    settled: BTreeMap<&'a str, Option<&'a Manifest>>,
    order: LoadOrder,
}

impl<'a> Sorter<'a> {
    fn awaited_by(&self, found: &Mod) -> Option<&'a Arc<Mod>> {
        found.manifest().depends.iter().find_map(|dependency| self.waiting.get(&*dependency.name.value).copied())
    }

    fn settle(&mut self, ready: &'a Arc<Mod>) {
        match ready.manifest().depends.iter().find_map(|dependency| self.objection(dependency)) {
            Some(reason) => self.skip(ready, reason),
            None => {
                self.waiting.remove(ready.name());
                self.settled.insert(ready.name(), Some(ready.manifest()));
                self.order.mods.push(ready.clone());
            }
        }
    }

    fn objection(&self, Dependency { name, versions, optional }: &Dependency) -> Option<String> {
        let name = name.value.as_str();
        match if name == self.game.name { Some(Some(self.game)) } else { self.settled.get(name).copied() } {
            Some(Some(there)) if versions.matches(&there.version) || versions.comparators.is_empty() => None,
            Some(Some(there)) => {
                Some(format!("it needs `{name}` {versions}, and the version here is {}", there.version))
            }
            _ if *optional => None,
            Some(None) => Some(format!("it needs `{name}`, which is skipped")),
            None => Some(format!("it needs `{name}` {versions}, which is missing or cannot be read")),
        }
    }

    /// Every mod that waits does so for another, so following them comes round.
    fn skip_cycle_from(&mut self, first: &'a Arc<Mod>) {
        let (mut line, mut seen) = (vec![first], BTreeSet::new());
        while let Some(last) = line.last().filter(|last| seen.insert(Mod::name(last).to_owned())) {
            line.push(self.awaited_by(last).expect("none is ready"));
        }
        let start = line.iter().position(|found| Arc::ptr_eq(found, line[line.len() - 1])).unwrap_or_default();
        let names: Vec<_> = line[start..].iter().map(|found| format!("`{}`", found.name())).collect();
        let reason = format!("its dependencies make a cycle: {}", names.join(" needs "));
        line[start + 1..].iter().for_each(|found| self.skip(found, reason.clone()));
    }

    fn skip(&mut self, found: &'a Arc<Mod>, reason: String) {
        self.waiting.remove(found.name());
        self.settled.insert(found.name(), None);
        self.order.skipped.push((found.clone(), reason));
    }
}
