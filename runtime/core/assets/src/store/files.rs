//! Reading and listing at once, with what mods make of the files.

use std::collections::BTreeMap;

use caffeine_diagnostics::Problem;
use caffeine_package::{Change, FolderEntry, Library, MAX_FOLDER_ENTRIES, Mod, PackagePath, ReadError, ReadErrorKind};

use super::Assets;
use crate::assembly::{Assembly, Lost, Setback, check_data};
use crate::json::is_json;
use crate::loader::{Bytes, BytesLoader};

/// What one listing reads of the data files that mods add, to leave out the broken ones.
const MAX_CHECKED_BYTES: u64 = 8 << 20;

#[doc(hidden)]
impl Assets {
    /// Any file, replaced and patched, at once: from memory if it is loaded as [`Bytes`], and otherwise from the disk.
    /// It changes nothing.
    pub fn read(&self, path: &PackagePath, max_bytes: u64) -> Result<Bytes, Problem> {
        let (library, path) = (self.library(), self.normal(path.clone()));
        if let Some(bytes) = self.get::<Bytes>(self.hash(&path)).filter(|bytes| bytes.len() as u64 <= max_bytes) {
            return Ok(Bytes::clone(&bytes));
        }
        self.assemble(&library, &path, max_bytes)
    }

    /// The mods that replace or patch a file, in load order.
    pub fn changers(&self, path: &PackagePath) -> Vec<String> {
        let (library, path) = (self.library(), self.normal(path.composed()));
        let changes = |of: &Mod| [Change::Replace, Change::Patch].iter().any(|&it| of.changes(it).contains_key(&path));
        library.mods().filter(|of| changes(of)).map(|of| of.name().into()).collect()
    }

    /// As [`read`](Self::read), from the disk and with only those of its [`changers`](Self::changers) whose places `keeps`.
    pub fn read_with(
        &self,
        path: &PackagePath,
        keeps: impl Fn(usize) -> bool,
        max_bytes: u64,
    ) -> Result<Bytes, Problem> {
        let left_out = self.changers(path).into_iter().enumerate().filter(|&(place, _)| !keeps(place));
        let library = left_out.fold(self.library(), |library, (_, name)| library.without(&name));
        self.assemble(&library, &self.normal(path.clone()), max_bytes)
    }

    fn assemble(&self, library: &Library, path: &PackagePath, max_bytes: u64) -> Result<Bytes, Problem> {
        let (claim, progress) = (&mut |_: &str, _| true, &|_| {});
        let assembled =
            Assembly { library, loader: &BytesLoader, max_bytes, claim, progress, trail: Default::default() }.run(path);
        assembled.setbacks.into_iter().for_each(|setback| self.0.complaints.report(setback));
        Ok(assembled.value?.data.downcast_ref::<Bytes>().expect("what that loader makes").clone())
    }

    /// As [`Library::list`], with the files that mods add to the folder.
    pub fn list(&self, folder: &PackagePath) -> Result<Vec<FolderEntry>, ReadError> {
        let (library, folder) = (self.library(), self.normal(folder.composed()));
        let own = library.list(&folder);
        let mut added = self.added(&library, &folder, own.as_deref().unwrap_or_default());
        let mut entries = match own {
            Err(ReadError { kind: ReadErrorKind::Missing { .. }, .. }) if !added.is_empty() => Vec::new(),
            own => own?,
        };
        added.truncate(MAX_FOLDER_ENTRIES - entries.len());
        entries.append(&mut added);
        entries.sort_unstable();
        Ok(entries)
    }

    fn added(&self, library: &Library, folder: &PackagePath, own: &[FolderEntry]) -> Vec<FolderEntry> {
        let is_own = |name: &str| own.binary_search_by(|entry| entry.name.as_str().cmp(name)).is_ok();
        let (mut added, mut bytes_left) = (BTreeMap::new(), MAX_CHECKED_BYTES);
        for of in library.mods() {
            let all = of.changes(Change::Replace);
            let (range, start) = match folder.parts().next() {
                Some(_) => (all.range(folder..), folder.as_str()),
                None => (all.range::<PackagePath, _>(..), ""),
            };
            let targets = range.take_while(|(path, _)| path.as_str().starts_with(start));
            for (target, file) in targets.filter(|(path, _)| path.package() == folder.package()) {
                let mut parts = target.parts();
                let is_inside = folder.parts().all(|part| parts.next() == Some(part));
                let Some(name) = parts.next().filter(|name| is_inside && !is_own(name)) else { continue };
                let is_folder = parts.next().is_some();
                if !is_folder
                    && is_json(file)
                    && let Ok(bytes) = library.read(file, bytes_left)
                {
                    bytes_left -= bytes.len() as u64;
                    if let Err(problem) = check_data(&library.describe(file), &bytes) {
                        self.0.complaints.report(Setback { of: of.name().into(), problem, lost: Lost::Replacement });
                        continue;
                    }
                }
                added.insert(name, is_folder);
            }
        }
        added.into_iter().map(|(name, is_folder)| FolderEntry { name: name.into(), is_folder }).collect()
    }
}
