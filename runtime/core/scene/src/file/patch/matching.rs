//! Decides which entity of a new version each entity of the old one has become.
//!
//! Keys come first. The rest are matched among siblings, from the top down, so that the insides of two instances of a
//! prefab never get mixed up: by name, by equal content, and then by order and likeness.

use super::align::align;
use super::side::Side;
use caffeine_ecs::TypeId;
use std::collections::HashMap;
use std::hash::Hash;

/// About how many pairs may be tried for likeness, unless the file is so large that `LEAST_REACH` takes more.
const COMPARISONS: usize = 1 << 22;
const LEAST_REACH: usize = 8;

type Partners = Vec<Option<u32>>;

/// The partner of each old entity, and that of each new one.
pub(super) fn pair_up(old: &Side<'_>, new: &Side<'_>) -> (Partners, Partners) {
    let (heirs, origins) = (vec![None; old.parents.len()], vec![None; new.parents.len()]);
    let mut matcher = Matcher { old, new, heirs, origins, to_descend: vec![(None, None)] };
    let (all_old, all_new) = (Vec::from_iter(0..old.parents.len() as u32), Vec::from_iter(0..new.parents.len() as u32));
    if old.template.is_prefab && new.template.is_prefab {
        matcher.pair(0, 0);
    }
    matcher.by_unique(&all_old, &all_new, |side, entity| side.key(entity));
    matcher.descend();
    // What is left has gone, or has moved to another parent. Those below an entity that has gone, go with it.
    let stays =
        |&entity: &u32| old.parents[entity as usize].is_none_or(|parent| matcher.heirs[parent as usize].is_some());
    let strays: Vec<_> = all_old.into_iter().filter(stays).collect();
    matcher.by_equal(&strays, &all_new, |side, entity| side.subtrees[entity as usize]);
    matcher.descend();
    (matcher.heirs, matcher.origins)
}

struct Matcher<'a> {
    old: &'a Side<'a>,
    new: &'a Side<'a>,
    heirs: Partners,
    origins: Partners,
    /// Partners whose children have yet to be matched.
    to_descend: Vec<(Option<u32>, Option<u32>)>,
}

fn single(entities: &[u32], partners: &Partners) -> Vec<u32> {
    entities.iter().copied().filter(|&entity| partners[entity as usize].is_none()).collect()
}

impl<'a> Matcher<'a> {
    fn pair(&mut self, old: u32, new: u32) {
        (self.heirs[old as usize], self.origins[new as usize]) = (Some(new), Some(old));
        self.to_descend.push((Some(old), Some(new)));
    }

    fn descend(&mut self) {
        while let Some((old, new)) = self.to_descend.pop() {
            let (old, new) = (self.old.children(old), self.new.children(new));
            if !old.is_empty() && !new.is_empty() {
                self.by_unique(old, new, |side, entity| side.names[entity as usize]);
                self.by_equal(old, new, |side, entity| side.subtrees[entity as usize]);
                self.by_equal(old, new, |side, entity| side.contents[entity as usize]);
                self.by_likeness(old, new);
            }
        }
    }

    /// Pairs those that are alone in having a word on both sides.
    fn by_unique(&mut self, old: &[u32], new: &[u32], word: impl Fn(&'a Side<'a>, u32) -> &'a str) {
        let unique = |side, entities: &[u32]| {
            let mut found = HashMap::new();
            for &entity in entities.iter().filter(|&&entity| !word(side, entity).is_empty()) {
                found.entry(word(side, entity)).and_modify(|shared| *shared = None).or_insert(Some(entity));
            }
            found
        };
        let (old, new) = (single(old, &self.heirs), single(new, &self.origins));
        let (in_old, in_new) = (unique(self.old, &old), unique(self.new, &new));
        for entity in new {
            let word = word(self.new, entity);
            if let (Some(&Some(origin)), Some(Some(_))) = (in_old.get(word), in_new.get(word)) {
                self.pair(origin, entity);
            }
        }
    }

    /// Pairs those that have the same mark. Where several share one, those at the same distance from either end go
    /// together, and the others in order.
    fn by_equal<M: Hash + Eq>(&mut self, old: &[u32], new: &[u32], mark: impl Fn(&Side<'_>, u32) -> M) {
        let (old, new) = (single(old, &self.heirs), single(new, &self.origins));
        let (sides, shorter) = ((self.old, self.new), old.len().min(new.len()));
        let is_equal = |&(&old, &new): &(&u32, &u32)| mark(sides.0, old) == mark(sides.1, new);
        let head = old.iter().zip(&new).take_while(is_equal).count();
        let tail = old.iter().rev().zip(new.iter().rev()).take(shorter - head).take_while(is_equal).count();
        let ends = old.iter().zip(&new).take(head).chain(old.iter().rev().zip(new.iter().rev()).take(tail));
        ends.for_each(|(&old, &new)| self.pair(old, new));

        let mut waiting = HashMap::<_, Vec<_>>::new();
        for &entity in old[head..old.len() - tail].iter().rev() {
            waiting.entry(mark(self.old, entity)).or_default().push(entity);
        }
        for &entity in &new[head..new.len() - tail] {
            if let Some(origin) = waiting.get_mut(&mark(self.new, entity)).and_then(Vec::pop) {
                self.pair(origin, entity);
            }
        }
    }

    /// Lines up the single ones that follow the same pair of partners.
    fn by_likeness(&mut self, old: &[u32], new: &[u32]) {
        let (mut gaps, mut after) = (HashMap::<_, [Vec<u32>; 2]>::new(), None);
        // A partner with another parent marks no place among these siblings.
        let (old_parent, new_parent) = (self.old.parents[old[0] as usize], self.new.parents[new[0] as usize]);
        for &entity in old {
            match self.heirs[entity as usize] {
                Some(heir) if self.new.parents[heir as usize] == new_parent => after = Some(entity),
                Some(_) => {}
                None => gaps.entry(after).or_default()[0].push(entity),
            }
        }
        after = None;
        for &entity in new {
            match self.origins[entity as usize] {
                Some(origin) if self.old.parents[origin as usize] == old_parent => after = Some(origin),
                Some(_) => {}
                None => gaps.entry(after).or_default()[1].push(entity),
            }
        }
        let reach = (COMPARISONS / (self.heirs.len() + self.origins.len())).max(LEAST_REACH);
        let mut pairs: Vec<_> =
            gaps.values().flat_map(|[old, new]| align(old, new, reach, |old, new| self.likeness(old, new))).collect();
        pairs.sort_unstable();
        pairs.into_iter().for_each(|(old, new)| self.pair(old, new));
    }

    /// 0 for two that cannot be the same entity, and more the more of their values agree.
    fn likeness(&self, old: u32, new: u32) -> u32 {
        const WHOLE: usize = 1024;
        let (was, is) = (self.old.values(old), self.new.values(new));
        let (mut shared, mut score, mut is_only_renamed) = (0, 0, true);
        for (id, _, before) in was.clone() {
            let Some((.., value)) = is.clone().find(|&(kept, ..)| kept == id) else { continue };
            let equal = before.chunks(4).zip(value.chunks(4)).filter(|(before, value)| before == value).count();
            shared += 1;
            score += WHOLE + (WHOLE * equal).checked_div(value.len().div_ceil(4)).unwrap_or(WHOLE);
            is_only_renamed &= id == TypeId::NAME || before == value;
        }
        let (had, has) = (was.count(), is.count());
        let all = had + has - shared;
        let is_alike = if self.old.key(old).is_empty() || self.new.key(new).is_empty() {
            2 * shared > all || shared == had.min(has)
        } else {
            // The author has told them apart.
            is_only_renamed && shared == all
        };
        if is_alike { 1 + (score / all.max(1)) as u32 } else { 0 }
    }
}
