//! What each mod has in a prefab, for the quotas of the world that it is spawned in.

use super::baker::{Baked, Baker};
use super::marks::{Kind, Mark};
use crate::file::Template;
use crate::ownership;
use caffeine_ecs::TypeId;
use std::collections::BTreeMap;

/// What one mod gains with each instance of a prefab that another package spawns.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Share {
    /// The mod.
    pub name: String,
    /// How many entities it owns.
    pub entities: usize,
    /// The size of their components, and of those that its patches add to others'.
    pub bytes: usize,
    /// The sets of components that its entities have, each sorted.
    pub sets: Vec<Vec<TypeId>>,
    /// Whether its patches bring any of that.
    pub is_patched: bool,
}

impl Baker<'_> {
    /// The size of the components that each mod's patches have added to entities that are not its own.
    pub(super) fn gifts(
        &self,
        Baked { template, marks, .. }: &Baked<'_>,
        removed: &[Option<Mark>],
    ) -> BTreeMap<&str, usize> {
        let (mut gifts, own) = (BTreeMap::new(), self.scene.units[self.scene.top].len);
        for mark in marks.iter().filter(|mark| removed.get(mark.entity()).is_none_or(Option::is_none)) {
            let (Kind::Gained(gift), name) = (mark.kind, self.scene.units[mark.patch()].author_name()) else {
                continue;
            };
            let has = |wanted| template.components_of(mark.entity()).any(|id| id == wanted);
            let is_adopted = self.job.terms.spawner.is_some() && mark.entity() < own;
            if has(gift) && (is_adopted || !self.owners.author(name).is_ok_and(|author| has(author.tag))) {
                *gifts.entry(name).or_default() += self.types[gift].shape.size();
            }
        }
        gifts
    }

    /// In the order of the mods' names.
    pub(super) fn shares(
        &self,
        template: &Template,
        gifts: BTreeMap<&str, usize>,
        is_patched: impl Fn(&str) -> bool,
    ) -> Vec<Share> {
        let mut shares: BTreeMap<_, _> =
            gifts.into_iter().map(|(name, bytes)| (name, Share { bytes, ..Share::default() })).collect();
        for (set, rows) in template.archetypes() {
            let Some(name) = ownership::owner(self.types, &set) else { continue };
            let share = shares.entry(name).or_default();
            share.entities += rows;
            share.bytes += rows * set.iter().map(|&id| self.types[id].shape.size()).sum::<usize>();
            share.sets.push(set);
        }
        shares.retain(|&name, _| Some(name) != self.job.terms.spawner.as_deref());
        shares
            .into_iter()
            .map(|(name, share)| Share { name: name.into(), is_patched: is_patched(name), ..share })
            .collect()
    }
}
