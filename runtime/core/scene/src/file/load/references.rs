//! Finds the entity that an id, a name or a path such as `Door/Hinge` means.

use super::{SceneFile, Unit};
use crate::file::MAX_ID_BYTES;
use crate::file::scope::Meaning;
use caffeine_diagnostics::{excerpt, suggest};

/// Among more ids and names, looking for a similar one would take longer than the rest of a patch.
const MAX_WORDS_FOR_HINT: usize = 4096;

/// A word that means no one entity of a unit. It costs nothing until it is explained.
pub(in crate::file) struct Miss<'a> {
    unit: usize,
    word: &'a str,
    pub(in crate::file) is_shared: bool,
}

impl SceneFile {
    /// The index among the unit's entities.
    pub(in crate::file) fn resolve(&self, unit: usize, reference: &str) -> Result<usize, String> {
        self.find(unit, reference).map_err(|miss| self.explain(&miss))
    }

    pub(in crate::file) fn find<'a>(&self, unit: usize, reference: &'a str) -> Result<usize, Miss<'a>> {
        let document = self.units[unit].document();
        let index = |word: &'a str| match self.units[unit].scope.get(word)? {
            Meaning::Id(index) | Meaning::Name(index) => Some(Ok(index as usize)),
            Meaning::Several => Some(Err(Miss { unit, word, is_shared: true })),
        };
        if let Some(found) = index(reference) {
            return found.map(|index| document.map_or(index, |document| document.firsts[index] as usize));
        }
        for (at, _) in reference.match_indices(['/', '\\']).take_while(|&(at, _)| at <= MAX_ID_BYTES) {
            if let (Some(document), Some(entry)) = (document, index(&reference[..at]).transpose()?)
                && let Some(prefab) = document.prefab_of(entry)
            {
                return Ok(document.firsts[entry] as usize + self.find(prefab, &reference[at + 1..])?);
            }
        }
        Err(Miss { unit, word: reference, is_shared: false })
    }

    pub(in crate::file) fn explain(&self, &Miss { unit, word, is_shared }: &Miss<'_>) -> String {
        let within = if unit == self.top { String::new() } else { format!(" in {}", self.units[unit].file) };
        if is_shared {
            return format!(
                "several entities{within} are named \"{}\"; give the one that you mean an `id`",
                excerpt(word)
            );
        }
        format!("no entity{within} has the id or name \"{}\"{}", excerpt(word), self.hint(&self.units[unit], word))
    }

    fn hint(&self, unit: &Unit, missing: &str) -> String {
        if unit.scope.len() > MAX_WORDS_FOR_HINT {
            return String::new();
        }
        let has_it = |word: &&&str| {
            let Some(Meaning::Id(entry) | Meaning::Name(entry)) = unit.scope.get(word) else { return false };
            let prefab = unit.document().and_then(|document| document.prefab_of(entry as usize));
            prefab.is_some_and(|prefab| self.units[prefab].scope.get(missing).is_some())
        };
        let words = unit.scope.sorted_words();
        match words.iter().find(has_it) {
            Some(instance) => format!("; did you mean `{}/{}`?", excerpt(instance), excerpt(missing)),
            None => suggest(missing, words),
        }
    }
}
