//! The quota `joints`: how much posing each mod can ask for in a tick.

use caffeine_graphics::model::Model;
use caffeine_package::ModLimits;
use caffeine_schema::Asset;

use crate::Label;
use crate::outbox::Outbox;

#[derive(Default)]
pub(super) struct Budget {
    limit: u64,
    /// By mod. The names stay from tick to tick, so that none is allocated again.
    spent: Vec<(Box<str>, u64)>,
}

impl Budget {
    pub(super) fn renew(&mut self, limits: &ModLimits) {
        self.limit = limits.joints.into();
        self.spent.iter_mut().for_each(|(_, spent)| *spent = 0);
    }

    /// Charges the mod whose entity it is, or else the one that has made the model. Tells whether it had that much left.
    /// After a refusal it has nothing left, so that what follows is refused before any work is done for it.
    pub(super) fn spend(&mut self, joints: usize, model: &Model, outbox: &mut Outbox) -> bool {
        let Some(payer) = outbox.of().or(model.author()) else { return true };
        let index = self.spent.iter().position(|(name, _)| **name == *payer).unwrap_or_else(|| {
            self.spent.push((payer.into(), 0));
            self.spent.len() - 1
        });
        let (payer, spent) = &mut self.spent[index];
        *spent = spent.saturating_add(joints as u64);
        if *spent > self.limit {
            outbox.complain(Asset::NONE, Label::from("joints"), || {
                let (limit, cure) = (self.limit, ModLimits::cure("joints"));
                format!(
                    "the models of `{payer}` need over {limit} joints posed in a tick, and the rest stand still{cure}"
                )
            });
        }
        *spent <= self.limit
    }
}
