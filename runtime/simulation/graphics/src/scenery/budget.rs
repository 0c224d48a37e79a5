//! What each package may put into one picture. All work is counted in triangles.

use caffeine_diagnostics::warn;
use caffeine_ecs::World;
use caffeine_package::{Library, ModLimits, Right};
use caffeine_scene::ownership;
use caffeine_schema::Entity;

use crate::model::Model;

/// For a node, a joint or a morph weight of a pose, and for a part or a primitive of a copy.
pub(super) const STEP: u64 = 16;
/// For a draw call.
pub(super) const DRAW: u64 = 256;
/// For an image of a mod's model, which is a texture to be made however small it is.
pub(super) const IMAGE: u64 = 1024;
/// For covering the screen once.
pub(super) const SCREEN: f32 = 10_000.0;

/// It only keeps a faulty game from taking all memory.
const GAME_TRIANGLES: u64 = 1 << 30;

#[derive(Default)]
struct Account {
    /// That of a mod.
    name: String,
    triangles: u64,
    lights: u32,
    /// A warning comes once.
    told_of_triangles: bool,
    told_of_lights: bool,
}

#[derive(Default)]
pub(super) struct Budgets {
    accounts: Vec<Account>,
    limits: ModLimits,
    /// Whether a mod may write `Model3D` on the game's entities. The world does not tell who wrote a value.
    is_meddled_with: bool,
}

impl Budgets {
    pub(super) const GAME: usize = 0;
    /// Those of the mods follow.
    pub(super) const MEDDLED: usize = 1;

    /// Fills every account for another picture.
    pub(super) fn refill(&mut self, library: &Library) {
        self.limits = library.game().manifest().limits.mods;
        self.is_meddled_with = library.mods().any(|of| of.grants().has(Right::Write, "Model3D"));
        self.accounts.resize_with(self.accounts.len().max(2), Account::default);
        for account in &mut self.accounts {
            (account.triangles, account.lights) = (self.limits.triangles.into(), self.limits.lights);
        }
        (self.accounts[Self::GAME].triangles, self.accounts[Self::GAME].lights) = (GAME_TRIANGLES, u32::MAX);
        self.accounts[Self::MEDDLED].triangles *= ModLimits::MEDDLED_SHARES;
    }

    /// The account of the owner of a batch.
    pub(super) fn of_batch(&mut self, world: &World, entities: &[Entity]) -> usize {
        let owner = entities.first().and_then(|&entity| ownership::owner(world.types(), world.components(entity)));
        owner.map_or(Self::GAME, |name| self.of_mod(name))
    }

    /// The account for the game's own entities that show a model.
    pub(super) fn of_model(&mut self, model: &Model) -> usize {
        match model.author() {
            Some(name) => self.of_mod(name),
            None if self.is_meddled_with => Self::MEDDLED,
            None => Self::GAME,
        }
    }

    fn of_mod(&mut self, name: &str) -> usize {
        self.accounts.iter().position(|account| account.name == name).unwrap_or_else(|| {
            let (triangles, lights) = (self.limits.triangles.into(), self.limits.lights);
            self.accounts.push(Account { name: name.into(), triangles, lights, ..Account::default() });
            self.accounts.len() - 1
        })
    }

    /// Takes that many if they are left, and otherwise nothing.
    #[inline]
    pub(super) fn take(&mut self, account: usize, triangles: u64) -> bool {
        let left = self.accounts[account].triangles.checked_sub(triangles);
        match left {
            Some(left) => self.accounts[account].triangles = left,
            None => self.tell_of_triangles(account),
        }
        left.is_some()
    }

    pub(super) fn take_light(&mut self, account: usize) -> bool {
        let Account { name, lights, told_of_lights, .. } = &mut self.accounts[account];
        if *lights == 0 && !std::mem::replace(told_of_lights, true) {
            let (most, cure) = (self.limits.lights, ModLimits::cure("lights"));
            warn!(
                "render",
                "the mod `{name}`: some of its lights are left out, as a picture has more than {most}{cure}"
            );
        }
        std::mem::replace(lights, lights.saturating_sub(1)) > 0
    }

    #[cold]
    pub(super) fn tell_of_triangles(&mut self, account: usize) {
        let Account { name, told_of_triangles, .. } = &mut self.accounts[account];
        if std::mem::replace(told_of_triangles, true) {
            return;
        }
        let (quota, cure) = (u64::from(self.limits.triangles), ModLimits::cure("triangles"));
        let reason = |most: u64| format!("are left out, as they cost more than {most} triangles in a picture{cure}");
        match account {
            Self::GAME => warn!("render", "some models are left out, as there are too many for one picture"),
            Self::MEDDLED => {
                warn!("render", "some models that mods may have changed {}", reason(quota * ModLimits::MEDDLED_SHARES))
            }
            _ => warn!("render", "the mod `{name}`: some of its models {}", reason(quota)),
        }
    }
}
