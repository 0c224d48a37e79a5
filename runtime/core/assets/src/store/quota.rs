//! What each mod's files take: memory, and places among the known paths.
//!
//! The background thread must know whether a mod has room before it decodes, and what it would see depends on timing.
//! So its answers are a guess. A landing asks the same questions again, and loads afresh if an answer differs.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use caffeine_package::{ModLimits, PackagePath};
use caffeine_schema::Asset;

use super::table::Table;
use super::{MAX_ASSETS, RequestError, Status};

/// Bytes by the name of a mod.
pub(super) type Charges = BTreeMap<Box<str>, u64>;

#[derive(Default)]
pub(super) struct Accounts {
    by_mod: BTreeMap<Box<str>, Account>,
    paths: usize,
    /// What the background has decoded, and no landing has taken yet.
    under_way: Arc<Mutex<Charges>>,
}

#[derive(Default)]
struct Account {
    paths: usize,
    bytes: u64,
    charged: BTreeSet<Asset>,
}

/// What one load has asked for.
#[derive(Default)]
pub(super) struct Tab {
    /// Each has a mod, its whole share of the asset, and the answer.
    claims: Vec<(Box<str>, u64, bool)>,
    pub(super) charges: Charges,
    /// Present while the answers are guesses.
    under_way: Option<Arc<Mutex<Charges>>>,
}

impl Tab {
    pub(super) fn guessing(table: &Table) -> Self {
        Self { claims: Vec::new(), charges: Charges::new(), under_way: Some(table.accounts.under_way.clone()) }
    }

    pub(super) fn claim(&mut self, table: &Table, asset: Asset, of: &str, bytes: u64) -> bool {
        let share = self.charges.get(of).unwrap_or(&0).saturating_add(bytes);
        let mut under_way = self.under_way.as_deref().map(lock);
        let under_way = under_way.as_mut().map(|all| all.entry(of.into()).or_default());
        let fits = table.has_room(of, asset, under_way.as_ref().map_or(share, |all| all.saturating_add(bytes)));
        if fits {
            under_way.into_iter().for_each(|all| *all += bytes);
            self.charges.insert(of.into(), share);
        }
        self.claims.push((of.into(), share, fits));
        fits
    }

    pub(super) fn holds(&self, table: &Table, asset: Asset) -> bool {
        self.claims.iter().all(|(of, share, fits)| table.has_room(of, asset, *share) == *fits)
    }
}

impl Drop for Tab {
    fn drop(&mut self) {
        if let Some(mut under_way) = self.under_way.as_deref().map(lock) {
            self.charges.iter().for_each(|(of, bytes)| *under_way.entry(of.clone()).or_default() -= bytes);
        }
    }
}

fn lock(charges: &Mutex<Charges>) -> MutexGuard<'_, Charges> {
    charges.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Table {
    /// Whether the game, or else that mod, can have one more path. Mods have their own, so they cannot use up the game's.
    pub(super) fn admit_path(&self, of: Option<&str>, path: &PackagePath) -> Result<(), RequestError> {
        let (accounts, limit) = (&self.accounts, self.mod_limits().files);
        match of {
            None if self.entries.len() - accounts.paths >= MAX_ASSETS => Err(RequestError::TooMany(path.clone())),
            Some(of) if accounts.by_mod.get(of).map_or(0, |account| account.paths) >= limit as usize => {
                Err(RequestError::TooManyOfMod { path: path.clone(), of: of.into(), limit })
            }
            Some(_) if accounts.paths >= MAX_ASSETS => Err(RequestError::TooManyOfMods(path.clone())),
            _ => Ok(()),
        }
    }

    pub(super) fn count_path(&mut self, of: Option<&str>, change: isize) {
        if let Some(of) = of {
            let account = self.accounts.by_mod.entry(of.into()).or_default();
            account.paths = account.paths.strict_add_signed(change);
            self.accounts.paths = self.accounts.paths.strict_add_signed(change);
        }
    }

    /// Replaces what mods are charged for an asset, and evicts their unused assets as far as that needs.
    pub(super) fn charge(&mut self, asset: Asset, charges: &Charges) {
        let Some(entry) = self.entries.get_mut(&asset) else { return };
        for (of, bytes) in std::mem::replace(&mut entry.charges, charges.clone()) {
            let account = self.accounts.by_mod.entry(of).or_default();
            account.bytes -= bytes;
            account.charged.remove(&asset);
        }
        for (of, bytes) in charges {
            let account = self.accounts.by_mod.entry(of.clone()).or_default();
            account.bytes += bytes;
            account.charged.insert(asset);
            if account.bytes > self.mod_bytes() {
                let mut spare: Vec<_> = self.spare(of, asset).map(|(stamp, asset, _)| (stamp, asset)).collect();
                spare.sort_unstable();
                for (_, asset) in spare {
                    if self.accounts.by_mod[of].bytes > self.mod_bytes() {
                        self.unload(asset);
                    }
                }
            }
        }
    }

    /// Whether a mod's share of an asset may become `bytes`.
    fn has_room(&self, of: &str, asset: Asset, bytes: u64) -> bool {
        let now = self.entries.get(&asset).and_then(|entry| entry.charges.get(of)).unwrap_or(&0);
        let others = self.accounts.by_mod.get(of).map_or(0, |account| account.bytes) - now;
        let Some(room) = self.mod_bytes().checked_sub(bytes) else { return false };
        others <= room || others - self.spare(of, asset).map(|(_, _, bytes)| bytes).sum::<u64>() <= room
    }

    /// What a mod is charged for that is only a cache, each with its stamp and its bytes.
    fn spare(&self, of: &str, but: Asset) -> impl Iterator<Item = (u64, Asset, u64)> {
        let charged = self.accounts.by_mod.get(of).into_iter().flat_map(|account| &account.charged);
        charged.filter_map(move |&asset| {
            let entry = &self.entries[&asset];
            let is_spare = asset != but && entry.recency.grace == 0 && entry.status() != Status::Loading;
            (is_spare && !self.memory.is_in_use(asset)).then(|| (entry.recency.stamp, asset, entry.charges[of]))
        })
    }

    fn mod_bytes(&self) -> u64 {
        u64::from(self.mod_limits().asset_mb) << 20
    }

    fn mod_limits(&self) -> &ModLimits {
        &self.library.game().manifest().limits.mods
    }
}
