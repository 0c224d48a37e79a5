//! Views of the types of survivors 0.1.0, from `caffeine types`.
//!
//! Delete what the mod has no use for: it then goes on working when that changes.
//!
//! | System | Priority |
//! |---|---|
//! | `survivors.walk` | 75 |
//! | `survivors.advance` | 75 |
//! | `survivors.steer` | 75 |
//! | `survivors.bite` | 75 |
//! | `survivors.trigger` | 75 |
//! | `survivors.launch` | 75 |
//! | `survivors.fly` | 75 |
//! | `survivors.strike` | 75 |
//! | `survivors.attract` | 75 |
//! | `survivors.collect` | 75 |
//! | `survivors.recover` | 75 |
//! | `survivors.choose` | 75 |
//! | `survivors.float` | 75 |
//! | `survivors.frame` | 75 |
//! | `survivors.show_inventory` | 75 |
//! | `survivors.fade_banner` | 75 |
//! | `survivors.pause` | 75 |
//! | `survivors.answer` | 75 |
//! | `survivors.leave_once_saved` | 75 |
//! | `survivors.switch_mods` | 75 |
//! | `survivors.land` | 85 |
//! | `survivors.show` | 85 |
//! | `survivors.offer` | 85 |
//! | `survivors.judge` | 85 |
#![allow(dead_code, nonstandard_style, clippy::all)]

use caffeine_sdk::prelude::*;

#[derive(Event, Clone, Copy, Debug, PartialEq)]
#[caffeine(view = "survivors.Damage")]
#[repr(C)]
pub struct Damage {
    pub target: Entity,
    pub push: Vec2,
    pub weapon: Text<24>,
    pub amount: f32,
}

impl Default for Damage {
    fn default() -> Self {
        Self {
            target: Entity::NONE,
            push: Vec2::new(0.0, 0.0),
            weapon: "".into(),
            amount: 0.0,
        }
    }
}

#[derive(Event, Clone, Copy, Debug, PartialEq)]
#[caffeine(view = "survivors.Gained")]
#[repr(C)]
pub struct Gained {
    pub hero: Entity,
    pub id: Text<24>,
    pub level: u32,
}

impl Default for Gained {
    fn default() -> Self {
        Self {
            hero: Entity::NONE,
            id: "".into(),
            level: 0,
        }
    }
}

#[derive(Component, Clone, Copy, Debug, PartialEq)]
#[caffeine(view = "survivors.Health")]
#[repr(C)]
pub struct Health {
    pub points: f32,
    pub max: f32,
}

impl Default for Health {
    fn default() -> Self {
        Self {
            points: 0.0,
            max: 0.0,
        }
    }
}
