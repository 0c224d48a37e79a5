//! The key-value stores, with this call's writes over them.

use super::{Call, scope};
use crate::stage::{Lifetime, Stores};
use caffeine_package::ModLimits;
use caffeine_scene::Store;
use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;
use wasmtime::Result;

/// For each [`Lifetime`].
#[derive(Default)]
pub(super) struct StoreWrites([Writes; 2]);

#[derive(Default)]
struct Writes {
    values: BTreeMap<String, Option<Arc<[u8]>>>,
    /// What they add to the store's bytes.
    growth: isize,
}

impl StoreWrites {
    pub(super) fn clear(&mut self) {
        *self = Self::default();
    }

    pub(super) fn land(&mut self, stores: &mut Stores, package: &str) {
        for lifetime in [Lifetime::Session, Lifetime::Persistent] {
            for (key, value) in std::mem::take(&mut self.0[lifetime as usize]).values {
                stores.of_mut(lifetime).set(package, &key, value);
            }
        }
    }
}

impl Call {
    pub(crate) fn stored(&self, lifetime: Lifetime, key: &str) -> Result<Option<&[u8]>> {
        let scope = self.looking()?;
        Ok(match self.changes.stores.0[lifetime as usize].values.get(key) {
            Some(written) => written.as_deref(),
            None => scope.stores.of(lifetime).get(&scope.package, key),
        })
    }

    pub(crate) fn store(&mut self, lifetime: Lifetime, key: &str, value: Option<&[u8]>) -> Result<Result<(), String>> {
        let cost = |value: Option<&[u8]>| value.map_or(0, |value| Store::cost(key, value));
        let change = cost(value) as isize - cost(self.stored(lifetime, key)?) as isize;
        let scope = scope(&self.scope)?;
        scope.forbid_in_parallel("write to a store")?;
        if key.len() > Store::MAX_KEY_BYTES {
            return Ok(Err(format!("a key is at most {} bytes, and this one has {}", Store::MAX_KEY_BYTES, key.len())));
        }
        let growth = self.changes.stores.0[lifetime as usize].growth + change;
        let bytes = scope.stores.of(lifetime).bytes(&scope.package).saturating_add_signed(growth);
        if let Some(quotas) = scope.links.quotas.filter(|quotas| change > 0 && bytes > (quotas.store_kb as usize) << 10)
        {
            return Ok(Err(format!(
                "the store is full: it holds {} KiB{}",
                quotas.store_kb,
                ModLimits::cure("store_kb")
            )));
        }
        if bytes > Store::MAX_BYTES {
            return Ok(Err(format!("the store is full: it holds {} MiB", Store::MAX_BYTES >> 20)));
        }
        self.changes.charge(scope, key.len() + cost(value))?;
        let writes = &mut self.changes.stores.0[lifetime as usize];
        writes.values.insert(key.into(), value.map(Into::into));
        writes.growth = growth;
        Ok(Ok(()))
    }

    pub(crate) fn stored_keys(&self, lifetime: Lifetime, prefix: &str) -> Result<Vec<String>> {
        let scope = self.looking()?;
        let mut keys: BTreeSet<_> = scope.stores.of(lifetime).keys(&scope.package, prefix).collect();
        for (key, value) in
            self.changes.stores.0[lifetime as usize].values.iter().filter(|(key, _)| key.starts_with(prefix))
        {
            if value.is_some() {
                keys.insert(key)
            } else {
                keys.remove(key.as_str())
            };
        }
        Ok(keys.into_iter().map(Into::into).collect())
    }
}
