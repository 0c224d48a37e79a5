//! Keeps what each mod brings to a template within its quotas, before it takes any memory.

use super::Job;
use crate::file::{MAX_SCENE_ENTITIES, SceneFile};
use caffeine_diagnostics::Problem;
use caffeine_ecs::TypeId;
use caffeine_ecs::packed::MAX_FOOTPRINT;
use caffeine_package::ModLimits;
use std::cell::{Cell, RefCell};
use std::collections::{BTreeMap, HashSet};

/// Work that leaves nothing in the template is bounded too, at this many times the quota of data: the copy of a prefab
/// that instances are made from, and the patches that turn out to be bad.
const EFFORT: usize = 2;

#[derive(Clone, Copy, Default)]
pub(super) struct Cost {
    pub(super) entities: usize,
    pub(super) bytes: usize,
}

impl Cost {
    fn plus(self, more: Self, times: usize) -> Self {
        let sum = |own: usize, more: usize| own.saturating_add(more.saturating_mul(times));
        Self { entities: sum(self.entities, more.entities), bytes: sum(self.bytes, more.bytes) }
    }
}

/// A cost for each of some mods.
#[derive(Default)]
pub(super) struct Tally<'a>(BTreeMap<&'a str, Cost>);

impl<'a> Tally<'a> {
    pub(super) fn add(&mut self, name: &'a str, cost: Cost, times: usize) {
        let own = self.0.entry(name).or_default();
        *own = own.plus(cost, times);
    }

    pub(super) fn add_all(&mut self, more: &Self, times: usize) {
        more.0.iter().for_each(|(name, &cost)| self.add(name, cost, times));
    }

    pub(super) fn has_any(&self, name: &str) -> bool {
        self.0.get(name).is_some_and(|cost| cost.bytes > 0)
    }

    pub(super) fn sum(&self) -> Cost {
        self.0.values().fold(Cost::default(), |sum, &cost| sum.plus(cost, 1))
    }
}

pub(super) struct Ledger<'a> {
    scene: &'a SceneFile,
    limits: ModLimits,
    /// These three are by unit.
    sizes: &'a [usize],
    /// How often the scene has it, not counting the instances that patches add.
    copies: Vec<usize>,
    /// How many of those are inside nothing but the game's files. The others are a mod's, whoever wrote them.
    outermost: Vec<usize>,
    spawner: Option<&'a str>,
    accounts: RefCell<BTreeMap<&'a str, Account>>,
    /// Of the game and all mods.
    total: Cell<Cost>,
}

#[derive(Default)]
struct Account {
    brought: Cost,
    effort: usize,
    sets: HashSet<Vec<TypeId>>,
}

impl<'a> Ledger<'a> {
    pub(super) fn new(scene: &'a SceneFile, job: &Job<'a>, sizes: &'a [usize]) -> Self {
        let (top, spawner) = (scene.top, job.terms.spawner.as_deref());
        let (mut copies, mut outermost) = (vec![0; sizes.len()], vec![0; sizes.len()]);
        (copies[top], outermost[top]) = (1, usize::from(spawner.is_none()));
        for (index, unit) in scene.units[..=top].iter().enumerate().rev() {
            let Some(document) = unit.document().filter(|document| !document.prefabs.is_empty()) else { continue };
            for prefab in (0..document.firsts.len()).filter_map(|entry| document.prefab_of(entry)) {
                copies[prefab] += copies[index];
                outermost[prefab] += if unit.author.is_none() { outermost[index] } else { 0 };
            }
        }
        let limits = scene.library.as_ref().map(|library| library.game().manifest().limits.mods).unwrap_or_default();
        let total = Cell::new(Cost { entities: scene.units[top].len, bytes: sizes[..=top].iter().sum() });
        Self { scene, limits, sizes, copies, outermost, spawner, accounts: RefCell::default(), total }
    }

    pub(super) fn copies(&self, unit: usize) -> usize {
        self.copies[unit]
    }

    /// Whether the unit's entities stay those of its author.
    pub(super) fn is_charged(&self, unit: usize) -> bool {
        self.outermost[unit] > 0
    }

    /// What a unit takes without any patch.
    pub(super) fn cost(&self, unit: usize) -> Cost {
        Cost { entities: self.scene.units[unit].len, bytes: self.sizes[unit] }
    }

    /// Charges mods for their scenes and prefabs.
    pub(super) fn charge_own_files(&self) -> Result<(), Problem> {
        let (top, units) = (self.scene.top, &self.scene.units);
        let written = (0..=top).filter(|&unit| units[unit].author.is_some());
        let written = written.map(|unit| (units[unit].author_name(), unit, self.outermost[unit]));
        for (name, unit, times) in written.chain(self.spawner.map(|name| (name, top, 1))) {
            self.check_one(name, self.cost(unit), times).map_err(|cause| Problem::new(&units[unit].file, cause))?;
            self.with(name, |account| account.brought = account.brought.plus(self.cost(unit), times));
        }
        Ok(())
    }

    /// Whether there is room for what a patch brings to each copy of a unit.
    pub(super) fn check(&self, tally: &Tally<'a>, unit: usize) -> Result<(), String> {
        let times = self.copies[unit].max(1);
        tally.0.iter().try_for_each(|(name, &cost)| self.check_one(name, cost, times))?;
        match self.total.get().plus(tally.sum(), times) {
            Cost { entities, .. } if entities > MAX_SCENE_ENTITIES => {
                Err(format!("the scene would have more than {MAX_SCENE_ENTITIES} entities"))
            }
            Cost { bytes, .. } if bytes > MAX_FOOTPRINT => Err(super::size::too_large()),
            _ => Ok(()),
        }
    }

    /// What [`check`](Self::check) has found room for.
    pub(super) fn charge(&self, tally: &Tally<'a>, unit: usize) {
        let times = self.copies[unit];
        for (name, &cost) in &tally.0 {
            self.with(name, |account| account.brought = account.brought.plus(cost, times));
        }
        self.total.set(self.total.get().plus(tally.sum(), times));
    }

    /// Charges for work, which is never given back.
    pub(super) fn exert(&self, name: &'a str, bytes: usize) -> Result<(), String> {
        let effort = self.with(name, |account| account.effort).saturating_add(bytes);
        if effort > EFFORT * self.most_bytes() {
            return Err(self.too_much_data(name));
        }
        self.with(name, |account| account.effort = effort);
        Ok(())
    }

    /// Charges for all these sets of components, or for none.
    pub(super) fn charge_sets(&self, name: &'a str, sets: impl Iterator<Item = Vec<TypeId>>) -> Result<(), String> {
        self.with(name, |account| {
            let mut new = HashSet::new();
            for set in sets.filter(|set| !account.sets.contains(set)) {
                new.insert(set);
                if account.sets.len() + new.len() > self.limits.archetypes as usize {
                    return Err(refusal(name, format!("{} sets of components", self.limits.archetypes), "archetypes"));
                }
            }
            account.sets.extend(new);
            Ok(())
        })
    }

    fn check_one(&self, name: &'a str, cost: Cost, times: usize) -> Result<(), String> {
        match self.with(name, |account| account.brought).plus(cost, times) {
            Cost { entities, .. } if entities > self.limits.entities as usize => {
                Err(refusal(name, format!("{} entities", self.limits.entities), "entities"))
            }
            Cost { bytes, .. } if bytes > self.most_bytes() => Err(self.too_much_data(name)),
            _ => Ok(()),
        }
    }

    fn with<T>(&self, name: &'a str, act: impl FnOnce(&mut Account) -> T) -> T {
        act(self.accounts.borrow_mut().entry(name).or_default())
    }

    fn most_bytes(&self) -> usize {
        (self.limits.data_mb as usize) << 20
    }

    fn too_much_data(&self, name: &str) -> String {
        refusal(name, format!("{} MiB of data", self.limits.data_mb), "data_mb")
    }
}

fn refusal(name: &str, amount: String, key: &str) -> String {
    format!("the mod `{name}` would bring more than {amount} to one scene or prefab{}", ModLimits::cure(key))
}
