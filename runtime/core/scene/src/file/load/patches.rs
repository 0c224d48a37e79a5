//! Reads the patches of a scene and its prefabs, and then those of the prefabs that these bring.

use super::loader::{Loader, Sort};
use super::{MAX_PREFAB_DEPTH, Unit};
use crate::file::text::Mistake;
use caffeine_diagnostics::Problem;
use caffeine_package::{Change, PackagePath};
use std::collections::BTreeSet;

impl Loader<'_, '_> {
    /// Returns those that cannot be used, each after the name of its mod.
    pub(super) fn add_patches(&mut self, top: usize) -> Vec<(String, Problem)> {
        let Some(library) = self.files.library() else { return Vec::new() };
        let (mut unread, mut seen, mut waiting) = (Vec::new(), BTreeSet::new(), BTreeSet::from([top]));
        while let Some(target) = waiting.pop_first() {
            if !seen.insert(target) {
                continue;
            }
            waiting.extend(self.units[target].prefabs());
            let Some(path) = self.units[target].path.clone() else { continue };
            for (author, file) in library.changes(Change::Replace, &path) {
                let cure = file.local().as_str().replacen(Change::Replace.folder(), Change::Patch.folder(), 1);
                let cause = format!("a scene or a prefab cannot be replaced; patch it with {cure}");
                unread.push((author.name().into(), Problem::new(library.describe(file), cause)));
            }
            for (author, file) in library.changes(Change::Patch, &path) {
                self.payer = Some(author.clone());
                match self.add_patch(top, target, file) {
                    Ok(patch) => waiting.extend(self.units[patch].prefabs()),
                    Err(problem) => unread.push((author.name().into(), problem)),
                }
            }
        }
        unread
    }

    fn add_patch(&mut self, top: usize, target: usize, path: &PackagePath) -> Result<usize, Problem> {
        let file = self.files.describe(path);
        let bytes = self.files.read(path, self.payer.as_deref()).map_err(|cause| Problem::new(&file, cause))?;
        let patch = self.add(Sort::Patch, &file, Some(path), &bytes)?;
        self.units[target].patches.push(patch);
        if let Some(&(_, offset)) = self.units[patch].document().and_then(|document| document.outline.prefabs.first())
            && let Err(cause) = height(&self.units, top, 0, &mut vec![Visit::NotYet; self.units.len()])
        {
            self.units[target].patches.pop();
            return Err(self.units[patch].problem(Mistake::new(offset, cause)));
        }
        Ok(patch)
    }
}

#[derive(Clone, Copy)]
enum Visit {
    NotYet,
    Open,
    Height(usize),
}

/// How many levels of prefabs lie below a unit, with those that patches add.
fn height(units: &[Unit], unit: usize, depth: usize, visits: &mut [Visit]) -> Result<usize, String> {
    let too_deep = || Err(format!("with those that it adds, prefabs would nest more than {MAX_PREFAB_DEPTH} deep"));
    match visits[unit] {
        Visit::Open => Err(format!("with the prefabs that it adds, {} would include itself", units[unit].file)),
        Visit::Height(height) if depth + height > MAX_PREFAB_DEPTH => too_deep(),
        Visit::Height(height) => Ok(height),
        Visit::NotYet if depth > MAX_PREFAB_DEPTH => too_deep(),
        Visit::NotYet => {
            visits[unit] = Visit::Open;
            let added = units[unit].patches.iter().flat_map(|&patch| units[patch].prefabs());
            let mut greatest = 0;
            for &prefab in units[unit].prefabs().iter().chain(added) {
                greatest = greatest.max(1 + height(units, prefab, depth + 1, visits)?);
            }
            visits[unit] = Visit::Height(greatest);
            Ok(greatest)
        }
    }
}
