//! The quota `joints`: how much posing each mod can ask for in a tick.

use caffeine_assets::Assets;
use caffeine_graphics::model::Model;
use caffeine_package::{Change, Library, ModLimits, Right};
use caffeine_schema::Asset;

use crate::Label;
use crate::outbox::Outbox;

/// Whoever may write one of these on the game's entities decides what posing them costs.
const STEERING: [&str; 5] = ["Model3D", "BoneAttachment", "SkeletalAnimator", "AnimationMachine", "MorphWeights"];
/// The account of the game's entities while a mod may. The world does not tell who wrote a value.
const MEDDLED: &str = "";

#[derive(Default)]
pub(super) struct Budget {
    limit: u64,
    /// By mod. The names stay from tick to tick, so that none is allocated again.
    spent: Vec<(Box<str>, u64)>,
    has_mods: bool,
    is_meddled_with: bool,
    /// The machines of this tick, each with the account of the last mod that has changed its file.
    machines: Vec<(Asset, Option<usize>)>,
}

impl Budget {
    pub(super) fn renew(&mut self, library: &Library) {
        self.limit = library.game().manifest().limits.mods.joints.into();
        self.spent.iter_mut().for_each(|(_, spent)| *spent = 0);
        self.has_mods = library.mods().next().is_some();
        self.is_meddled_with = library.mods().any(|of| STEERING.iter().any(|it| of.grants().has(Right::Write, it)));
        self.machines.clear();
    }

    /// The account of the mod whose entity it is, or else that has made its model or changed its machine. The game has none.
    pub(super) fn payer(&mut self, model: &Model, machine: Asset, assets: &Assets, outbox: &Outbox) -> Option<usize> {
        match outbox.of().or(model.author()) {
            Some(name) => Some(self.account(name)),
            None if !self.has_mods => None,
            None => self.changer(machine, assets).or_else(|| self.is_meddled_with.then(|| self.account(MEDDLED))),
        }
    }

    fn changer(&mut self, machine: Asset, assets: &Assets) -> Option<usize> {
        if let Some(&(_, known)) = self.machines.iter().find(|(known, _)| *known == machine) {
            return known;
        }
        let (library, path) = (assets.library(), assets.path(machine)?);
        let last = [Change::Patch, Change::Replace].into_iter().find_map(|it| library.changes(it, &path).next_back());
        let account = last.map(|(of, _)| self.account(of.name()));
        // The look-up must stay short, however many machines a meddling mod names.
        self.machines.truncate(63);
        self.machines.push((machine, account));
        account
    }

    fn account(&mut self, name: &str) -> usize {
        self.spent.iter().position(|(known, _)| **known == *name).unwrap_or_else(|| {
            self.spent.push((name.into(), 0));
            self.spent.len() - 1
        })
    }

    /// Tells whether the payer had that much left. After a refusal it has nothing left, so that what follows is refused
    /// before any work is done for it.
    pub(super) fn spend(&mut self, payer: Option<usize>, joints: usize, outbox: &mut Outbox) -> bool {
        let Some((payer, spent)) = payer.map(|payer| &mut self.spent[payer]) else { return true };
        let limit = self.limit * if **payer == *MEDDLED { ModLimits::MEDDLED_SHARES } else { 1 };
        *spent = spent.saturating_add(joints as u64);
        if *spent > limit {
            outbox.complain(Asset::NONE, Label::from("joints"), || {
                let whose =
                    if **payer == *MEDDLED { "that mods may have changed".into() } else { format!("of `{payer}`") };
                let cure = ModLimits::cure("joints");
                format!("the models {whose} need over {limit} joints posed in a tick, and the rest stand still{cure}")
            });
        }
        *spent <= limit
    }
}
