//! Which files of a package have been read, and what they held.

use std::collections::BTreeSet;
use std::sync::{Mutex, MutexGuard, PoisonError};

use crate::PackagePath;

#[derive(Debug, Default)]
pub(crate) struct Seen(Mutex<Files>);

#[derive(Debug, Default)]
struct Files {
    known: BTreeSet<PackagePath>,
    in_order: Vec<(PackagePath, u64)>,
}

/// The hash by which a recording knows a file.
pub fn file_hash(bytes: &[u8]) -> u64 {
    xxhash_rust::xxh3::xxh3_64(bytes)
}

impl Seen {
    pub(crate) fn note(&self, path: &PackagePath, bytes: &[u8]) {
        if !self.has(path) {
            let (hash, mut files) = (file_hash(bytes), self.files());
            if files.known.insert(path.clone()) {
                files.in_order.push((path.clone(), hash));
            }
        }
    }

    pub(crate) fn has(&self, path: &PackagePath) -> bool {
        self.files().known.contains(path)
    }

    pub(crate) fn after(&self, count: usize) -> Vec<(PackagePath, u64)> {
        self.files().in_order.get(count..).unwrap_or_default().to_vec()
    }

    fn files(&self) -> MutexGuard<'_, Files> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
