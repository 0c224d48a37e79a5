//! Finds the patches with which a file can be baked.
//!
//! Nearly every bad patch shows as it is applied, and costs no second attempt. But a prefab's patch may clash with what
//! a file that uses the prefab does to it, and by then its changes are all over the template.

use super::baker::Baker;
use super::{Job, Outcome, size};
use crate::file::SceneFile;
use caffeine_diagnostics::Problem;
use std::collections::BTreeSet;

/// From this round on, a patch that breaks the file takes all its mod's with it.
const ROUNDS_OF_PATIENCE: usize = 2;
/// And after this many, no patch is left.
const MAX_ROUNDS: usize = 8;

impl SceneFile {
    /// It fails only where it would without any patch.
    pub(crate) fn bake_for(&self, job: &Job<'_>) -> Result<Outcome, Problem> {
        let sizes = size::estimate(self, job.types)?;
        let attempt = |patches: &[usize]| Baker::new(self, job, &sizes, patches).run();
        let (mut patches, mut banned) = (self.patches_by_mod(job), Vec::new());
        let mut round = 0;
        loop {
            let mut culprits = match attempt(&patches) {
                Ok((mut outcome, culprits)) if culprits.is_empty() => {
                    outcome.left_out.splice(..0, self.unread.iter().cloned().chain(banned));
                    return Ok(outcome);
                }
                Ok((_, culprits)) => culprits,
                Err(problem) if patches.is_empty() => return Err(problem),
                Err(problem) => {
                    attempt(&[])?;
                    let (culprit, problem) = first_to_fail(&patches, problem, |some| attempt(some).err());
                    let (name, cause) = (self.units[culprit].author_name(), format!("another file fails: {problem}"));
                    let mut culprits =
                        vec![(culprit, Problem::new(&self.units[culprit].file, format!("with it, {cause}")))];
                    let others = patches.iter().filter(|&&patch| self.units[patch].author_name() == name);
                    let cause = format!("with several patches of this mod, {cause}");
                    let others = others.map(|&patch| (patch, Problem::new(&self.units[patch].file, &cause)));
                    culprits.extend(others.filter(|_| round >= ROUNDS_OF_PATIENCE));
                    culprits
                }
            };
            round += 1;
            if round == MAX_ROUNDS {
                let cause = format!("too many patches clash with {}, so it gets none", self.units[self.top].file);
                culprits.extend(patches.iter().map(|&patch| (patch, Problem::new(&self.units[patch].file, &cause))));
            }
            let mut gone = BTreeSet::new();
            culprits.retain(|&(patch, _)| gone.insert(patch));
            patches.retain(|patch| !gone.contains(patch));
            banned.extend(culprits.into_iter().map(|(patch, why)| (self.units[patch].author_name().into(), why)));
        }
    }

    /// In the load order of their mods.
    fn patches_by_mod(&self, job: &Job<'_>) -> Vec<usize> {
        let mut patches: Vec<_> = self.units.iter().flat_map(|unit| &unit.patches).copied().collect();
        patches.retain(|&patch| job.terms.without.iter().all(|name| name != self.units[patch].author_name()));
        let mods = self.library.iter().flat_map(|library| library.mods());
        patches.sort_by_cached_key(|&patch| mods.clone().position(|of| of.name() == self.units[patch].author_name()));
        patches
    }
}

/// The last of a prefix that fails, and does not without it. All of them fail with `problem`, and none do not.
fn first_to_fail(
    patches: &[usize],
    mut problem: Problem,
    failure: impl Fn(&[usize]) -> Option<Problem>,
) -> (usize, Problem) {
    let (mut good, mut bad) = (0, patches.len());
    while bad - good > 1 {
        let middle = good.midpoint(bad);
        match failure(&patches[..middle]) {
            Some(found) => (bad, problem) = (middle, found),
            None => good = middle,
        }
    }
    (patches[good], problem)
}
