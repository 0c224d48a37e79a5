//! Applies mods' patches to a unit, each whole or not at all. `docs/patches.md` describes the format.

mod changes;
mod conflicts;
mod proposal;
mod sheet;

pub use conflicts::Conflict;
pub(super) use sheet::Sheet;

use super::baker::{Baked, Baker};
use proposal::Proposal;

impl<'a> Baker<'a> {
    pub(super) fn patch(&self, unit: usize, baked: Baked<'a>) -> Baked<'a> {
        let mut patches = self.scene.units[unit].patches.iter().filter(|patch| self.patches.contains(patch)).peekable();
        if patches.peek().is_none() {
            return baked;
        }
        let mut sheet = Sheet::new(self, unit, baked);
        for &patch in patches {
            match Proposal::read(&sheet, patch) {
                Ok(proposal) => sheet.accept(proposal),
                Err(problem) => {
                    let name = self.scene.units[patch].author_name().into();
                    self.findings.borrow_mut().left_out.push((name, problem));
                }
            }
        }
        sheet.compare_touches();
        sheet.finish()
    }
}
