//! Dawn, or sleep.

use crate::damage::Health;
use crate::level_up::Experience;
use crate::menus::SLOT;
use crate::waves::Night;
use caffeine_sdk::prelude::*;

/// How a night has gone. The last screen is given it, and the persistent store keeps the best.
#[state]
#[derive(Resource, Clone, Copy, Default)]
pub struct Score {
    pub seconds: f32,
    pub level: u32,
    pub kills: u32,
}

pub fn best() -> Option<Score> {
    store::persistent().get("best")
}

pub fn judge(hero: Single<(&Health, &Experience)>, night: Res<Night>, mut score: ResMut<Score>) {
    let (health, experience) = hero.get();
    (score.seconds, score.level) = (night.seconds, experience.level);

    let (scene, sound) = if health.points <= 0.0 {
        ("scenes/defeat.json", "sounds/lose.wav")
    } else if night.progress() >= 1.0 {
        ("scenes/victory.json", "sounds/win.wav")
    } else {
        return;
    };
    let rank = |score: Score| (score.seconds as u32, score.kills);
    if best().is_none_or(|best| rank(best) < rank(*score)) {
        store::persistent().set("best", &*score);
    }
    saves::delete(SLOT);
    audio::stop_music(0.5);
    audio::play(sound).priority(2).linger();
    scenes::push_over_with(scene, &*score).blocking();
}
