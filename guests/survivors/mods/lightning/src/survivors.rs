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
#[caffeine(view = "survivors.Fire")]
#[repr(C)]
pub struct Fire {
    pub weapon: Text<24>,
    pub from: Vec2,
    pub stats: Stats,
}

impl Default for Fire {
    fn default() -> Self {
        Self {
            weapon: "".into(),
            from: Vec2::new(0.0, 0.0),
            stats: Stats::default(),
        }
    }
}

#[derive(Record, Clone, Copy, Debug, PartialEq)]
#[repr(C)]
pub struct Stats {
    pub damage: f32,
    pub rate: f32,
    pub count: f32,
    pub pierce: f32,
    pub range: f32,
    pub seconds: f32,
    pub push: f32,
}

impl Default for Stats {
    fn default() -> Self {
        Self {
            damage: 0.0,
            rate: 0.0,
            count: 0.0,
            pierce: 0.0,
            range: 0.0,
            seconds: 0.0,
            push: 0.0,
        }
    }
}
