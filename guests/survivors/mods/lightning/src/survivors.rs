//! Views of the types of survivors 0.1.0, from `caffeine types`.
//!
//! Delete what the mod has no use for: it then goes on working when that changes.
//!
//! | System | Priority |
//! |---|---|
//! | `survivors.walk` | 75 |
//! | `survivors.recover` | 75 |
//! | `survivors.steer` | 75 |
//! | `survivors.bite` | 75 |
//! | `survivors.trigger` | 75 |
//! | `survivors.launch` | 75 |
//! | `survivors.fly` | 75 |
//! | `survivors.strike` | 75 |
//! | `survivors.attract` | 75 |
//! | `survivors.collect` | 75 |
//! | `survivors.choose` | 75 |
//! | `survivors.float` | 75 |
//! | `survivors.show_health` | 75 |
//! | `survivors.frame` | 75 |
//! | `survivors.show_inventory` | 75 |
//! | `survivors.dim_idle_slots` | 75 |
//! | `survivors.fade_banner` | 75 |
//! | `survivors.pause` | 75 |
//! | `survivors.answer` | 75 |
//! | `survivors.switch_mods` | 75 |
//! | `survivors.describe_mods` | 75 |
//! | `survivors.report_failures` | 75 |
//! | `survivors.change_volume` | 75 |
//! | `survivors.back_out` | 75 |
//! | `survivors.leave_once_saved` | 75 |
//! | `survivors.withdraw_warning` | 75 |
//! | `survivors.advance` | 85 |
//! | `survivors.land` | 85 |
//! | `survivors.leave` | 85 |
//! | `survivors.show` | 85 |
//! | `survivors.offer` | 85 |
//! | `survivors.judge` | 85 |
#![allow(dead_code, nonstandard_style, clippy::all, rustdoc::all)]

use caffeine_sdk::prelude::*;

/// A hit on its way to an enemy or to the hero. Nothing else lowers `Health`, so a system that
/// runs before `land` can change or cancel any harm.
#[derive(Event, Clone, Copy, Debug, Default, PartialEq)]
#[caffeine(view = "survivors.Damage")]
#[repr(C)]
pub struct Damage {
    pub target: Entity,
    /// Added to an enemy's velocity.
    pub push: Vec2,
    /// The `id` of the weapon, or nothing for a bite.
    pub weapon: Text<24>,
    pub amount: f32,
}

/// A weapon goes off. For one whose pattern is `custom`, nothing more happens unless a mod reads this.
#[derive(Event, Clone, Copy, Debug, Default, PartialEq)]
#[caffeine(view = "survivors.Fire")]
#[repr(C)]
pub struct Fire {
    /// Its `id` in `data/weapons.json`.
    pub weapon: Text<24>,
    /// Where the hero stands.
    pub from: Vec2,
    /// For its level, and with the hero's upgrades.
    pub stats: Stats,
}

/// A weapon's figures. Its pattern may not use them all.
#[derive(Record, Clone, Copy, Debug, Default, PartialEq)]
#[repr(C)]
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
