//! The level as a whole: its start, its score, saving and pausing.

use crate::checkpoint::Respawn;
use crate::goal::Cheering;
use crate::hero::Hero;
use crate::pickups::Pickup;
use caffeine_sdk::prelude::*;

/// What a level's scene says of it.
#[derive(Resource, Clone, Copy, Default)]
pub struct Level {
    pub title: Text<32>,
    /// The path of the scene that follows.
    pub next: Text<128>,
}

impl Level {
    pub fn save(&self) {
        saves::save_with(shared::SLOT, self.title.as_str());
    }
}

/// How it is going. The HUD is bound to this.
#[derive(Resource, Clone, Copy, Default)]
pub struct Tally {
    pub sugar: u32,
    pub all_sugar: u32,
    pub seconds: f32,
    pub spills: u32,
}

pub fn begin(
    hero: Single<&Position2D, With<Hero>>,
    pickups: Query<&Pickup>,
    level: Res<Level>,
    mut tally: ResMut<Tally>,
    mut respawn: ResMut<Respawn>,
) {
    respawn.place = hero.get().vec();
    tally.all_sugar = pickups.rows().iter().map(|pickup| pickup.sugar).sum();
    level.save();
}

pub fn keep_time(cheering: Query<&Cheering>, mut tally: ResMut<Tally>, time: Res<Time>) {
    if cheering.is_empty() {
        tally.seconds += time.dt;
    }
}

pub fn pause(cheering: Query<&Cheering>, level: Res<Level>) {
    if input::action("Pause").just_pressed && cheering.is_empty() && !scenes::is_changing() {
        audio::play("sounds/pause.wav").linger();
        scenes::push_over_with("scenes/pause.json", level.title.as_str());
    }
}
