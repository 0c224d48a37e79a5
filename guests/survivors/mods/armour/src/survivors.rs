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

/// The hero has taken a card in the level-up menu.
#[derive(Event, Clone, Copy, Debug, Default, PartialEq)]
#[caffeine(view = "survivors.Gained")]
#[repr(C)]
pub struct Gained {
    pub hero: Entity,
    /// The `id` of the weapon or upgrade.
    pub id: Text<24>,
    /// The level that it has now.
    pub level: u32,
}

#[derive(Component, Clone, Copy, Debug, Default, PartialEq)]
#[caffeine(view = "survivors.Health")]
#[repr(C)]
pub struct Health {
    pub points: f32,
    pub max: f32,
}
