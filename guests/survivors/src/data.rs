//! The files under `data/`. Mods patch them, and under `caffeine dev` an edit counts at once.

use caffeine_sdk::prelude::*;
use std::collections::BTreeMap;

pub static WEAPONS: DataFile<Vec<Weapon>> = DataFile::new("data/weapons.json");
pub static UPGRADES: DataFile<Vec<Upgrade>> = DataFile::new("data/upgrades.json");
pub static WAVES: DataFile<Vec<Wave>> = DataFile::new("data/waves.json");

/// How the level-up menu shows a weapon or an upgrade.
#[data]
#[derive(Clone)]
pub struct Card {
    pub name: String,
    pub icon: Asset,
    /// What it does, for a player who does not have it yet.
    pub text: String,
    /// What each further level brings.
    pub next: String,
    pub levels: u32,
    /// Offered before all others until it has been taken, so that a mod's card is sure to be seen.
    #[serde(default)]
    pub featured: bool,
}

#[data]
pub struct Weapon {
    pub id: Text<24>,
    pub card: Card,
    pub pattern: Pattern,
    /// What it throws.
    pub shot: Option<Prefab>,
    pub sound: Option<Asset>,
    pub first_level: Stats,
    /// Added for each level after the first.
    pub each_level: Stats,
}

/// How a weapon's shots move.
#[data]
#[derive(Enum, Clone, Copy, Default, PartialEq)]
pub enum Pattern {
    /// The game throws nothing, and a mod answers the weapon's `Fire`.
    #[default]
    Custom,
    /// Straight at the nearest enemies.
    Aimed,
    /// Round the hero.
    Orbit,
    /// Out, and back to the hero.
    Boomerang,
    /// A ring that hurts all within its range.
    Pulse,
}

/// A weapon's figures. Its pattern may not use them all.
#[data]
#[derive(Record, Clone, Copy, Default)]
#[serde(default)]
pub struct Stats {
    pub damage: f32,
    /// Volleys a second.
    pub rate: f32,
    /// Shots in a volley. A fraction counts once it adds up to a whole.
    pub count: f32,
    /// The enemies that one shot can hurt.
    pub pierce: f32,
    /// Pixels from the hero.
    pub range: f32,
    /// How long a shot lasts.
    pub seconds: f32,
    /// The speed that a hit gives an enemy, in pixels a second.
    pub push: f32,
}

impl Weapon {
    pub fn stats(&self, level: u32) -> Stats {
        let (first, each) = (self.first_level, self.each_level);
        let levels = level.saturating_sub(1) as f32;
        Stats {
            damage: first.damage + each.damage * levels,
            rate: first.rate + each.rate * levels,
            count: first.count + each.count * levels,
            pierce: first.pierce + each.pierce * levels,
            range: first.range + each.range * levels,
            seconds: first.seconds + each.seconds * levels,
            push: first.push + each.push * levels,
        }
    }
}

#[data]
pub struct Upgrade {
    pub id: Text<24>,
    pub card: Card,
    /// The share by which each level raises something.
    #[serde(default)]
    pub raises: BTreeMap<Boost, f32>,
}

#[data]
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Boost {
    Speed,
    Health,
    Reach,
    Rate,
    Damage,
}

#[data]
#[serde(default)]
pub struct Wave {
    /// Seconds into the night. The last wave is the dawn.
    pub at: f32,
    /// How many enemies there should be by then. It grows evenly from wave to wave.
    pub horde: f32,
    /// Multiplies the health of new enemies.
    pub toughness: f32,
    /// Each with its share of the new enemies.
    pub enemies: BTreeMap<Prefab, f32>,
    /// They come once, as the wave begins.
    pub bosses: Vec<Prefab>,
    pub banner: String,
}

impl Default for Wave {
    fn default() -> Self {
        Self {
            at: 0.0,
            horde: 0.0,
            toughness: 1.0,
            enemies: Default::default(),
            bosses: Vec::new(),
            banner: String::new(),
        }
    }
}

/// The cards of all weapons and upgrades, each with its id.
pub fn cards() -> Vec<(Text<24>, Card)> {
    let (weapons, upgrades) = (WEAPONS.get(), UPGRADES.get());
    let weapons = weapons.iter().map(|it| (it.id, it.card.clone()));
    let upgrades = upgrades.iter().map(|it| (it.id, it.card.clone()));
    weapons.chain(upgrades).collect()
}
