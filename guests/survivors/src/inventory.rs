//! The weapons and upgrades that the hero carries.

use crate::data::{Boost, UPGRADES};
use caffeine_sdk::prelude::*;

#[derive(Component, Clone, Copy, Default)]
pub struct Inventory {
    /// In the order in which they were taken.
    pub slots: List<Slot, 8>,
}

#[derive(Record, Clone, Copy, Default)]
pub struct Slot {
    /// The `id` of a weapon or an upgrade. One that no file has, as of a mod that is off, does nothing.
    pub id: Text<24>,
    pub level: u32,
    /// A weapon fires when this reaches 1.
    pub charge: f32,
}

/// The hero has taken a card in the level-up menu.
#[derive(Event, Clone, Copy, Default)]
pub struct Gained {
    pub hero: Entity,
    /// The `id` of the weapon or upgrade.
    pub id: Text<24>,
    /// The level that it has now.
    pub level: u32,
}

impl Inventory {
    /// 0 for what it does not hold.
    pub fn level(&self, id: &str) -> u32 {
        let slot = self.slots.iter().find(|slot| slot.id == id);
        slot.map_or(0, |slot| slot.level)
    }

    /// Adds a level, in a new slot if there is room for one.
    pub fn raise(&mut self, id: Text<24>) {
        match self.slots.iter_mut().find(|slot| slot.id == id) {
            Some(slot) => slot.level += 1,
            None => {
                _ = self.slots.push(Slot {
                    id,
                    level: 1,
                    charge: 1.0,
                })
            }
        }
    }

    /// What all upgrades together multiply something by.
    pub fn factor(&self, boost: Boost) -> f32 {
        let mut factor = 1.0;
        for upgrade in UPGRADES.get().iter() {
            if let Some(share) = upgrade.raises.get(&boost) {
                factor += share * self.level(&upgrade.id) as f32;
            }
        }
        factor
    }
}
