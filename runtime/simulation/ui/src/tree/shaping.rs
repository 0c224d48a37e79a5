//! Lays out the texts of widgets, as far as their owners may have new ones.

use std::collections::BTreeMap;
use std::sync::Arc;

use caffeine_assets::Assets;
use caffeine_ecs::{HostData, World};
use caffeine_graphics::{Allowance, Layouts, Spending, TextLayout};

use super::{Node, Tree};
use crate::owner::Owner;

/// By the name of each mod that shows text. A text that must wait changes the layout, so this is simulation.
#[derive(Default)]
pub(crate) struct Allowances(BTreeMap<String, Allowance>);

#[derive(Default)]
pub(crate) struct Shaping {
    layouts: Layouts,
    /// By owner, each with whether a text was refused. The game's is not used.
    spendings: Vec<(Spending, bool)>,
}

impl Shaping {
    pub(super) fn begin(&mut self, owners: &[Owner], world: &World) {
        let (allowances, new) = (world.host::<Allowances>(), Allowance::default());
        self.spendings.resize_with(owners.len(), Default::default);
        for (owner, (spending, was_refused)) in owners.iter().zip(&mut self.spendings) {
            let allowance = allowances.and_then(|all| all.0.get(owner.name())).unwrap_or(&new);
            spending.begin(allowance, owner.new_text_bytes, owner.new_text_at_once());
            *was_refused = false;
        }
    }

    /// Nothing if the text has to wait.
    pub(crate) fn lay_out(
        &mut self,
        node: &Node,
        text: &str,
        wrap: Option<f32>,
        assets: &Assets,
    ) -> Option<Arc<TextLayout>> {
        let (style, (spending, was_refused)) = (&node.look.text_style, &mut self.spendings[node.owner]);
        let is_admitted = node.owner == Owner::GAME || spending.admit(text, style, wrap);
        *was_refused |= !is_admitted;
        is_admitted.then(|| self.layouts.get(text, style, wrap, assets))
    }
}

impl Tree {
    pub(super) fn end_shaping(&mut self) {
        self.shaping.layouts.end_round();
        for (owner, _) in self.owners.iter().zip(&self.shaping.spendings).filter(|(_, (_, was_refused))| *was_refused) {
            let (most, cure) = (owner.new_text_bytes >> 10, || owner.cure("new_text_kb"));
            let text = || format!("some text shows late, as more than {most} KiB of it changes in a tick{}", cure());
            self.complaints.say(owner.name(), "new text", text);
        }
    }

    /// Books what the last build has shaped. A picture does not, and so gets the answers that the next tick will.
    pub(crate) fn pay_for_text(&mut self, world: &mut World) {
        let Allowances(allowances) = world.host_mut();
        for (owner, (spending, _)) in self.owners.iter().zip(&mut self.shaping.spendings) {
            if let Some(allowance) = allowances.get_mut(owner.name()) {
                spending.end(allowance);
                continue;
            }
            let mut first = Allowance::default();
            spending.end(&mut first);
            allowances.extend((!first.is_untouched()).then(|| (owner.name().into(), first)));
        }
        allowances.retain(|name, it| !it.is_untouched() && self.owners.iter().any(|owner| owner.name() == name));
    }
}

impl HostData for Allowances {
    type Saved = BTreeMap<String, Allowance>;
    const NAME: &'static str = "ui-text";
    const VERSION: u32 = 1;

    fn save(&self) -> Option<Self::Saved> {
        (!self.0.is_empty()).then(|| self.0.clone())
    }

    fn load(saved: Self::Saved) -> Result<Self, String> {
        Ok(Self(saved))
    }
}
