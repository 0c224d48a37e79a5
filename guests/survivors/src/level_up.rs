//! Experience, and the menu that stops the night for each new level.

use crate::damage::Health;
use crate::data::{self, Card};
use crate::inventory::{Gained, Inventory};
use caffeine_sdk::prelude::*;

#[derive(Component, Clone, Copy, Default)]
pub struct Experience {
    pub level: u32,
    /// Gathered since the last level.
    pub points: u32,
    /// For the next one.
    pub needed: u32,
}

/// On a button of the menu.
#[derive(Component, Clone, Copy, Default)]
pub struct Offer {
    id: Text<24>,
}

const CHOICES: usize = 3;
/// The health that a level gives once there is nothing left to offer.
const REFILL: f32 = 20.0;

impl Experience {
    /// Towards the next level, from 0 to 1.
    pub fn progress(&self) -> f32 {
        (self.points as f32 / self.needed as f32).min(1.0)
    }
}

pub fn offer(mut hero: Single<(&Inventory, &mut Experience, &mut Health)>) {
    let (inventory, experience, health) = hero.get_mut();
    if experience.points < experience.needed || health.points <= 0.0 {
        return;
    }
    experience.level += 1;
    experience.points -= experience.needed;
    experience.needed += 4 + experience.needed * 3 / 10;
    audio::play("sounds/level_up.wav").priority(1);

    let hand = deal(inventory);
    if hand.is_empty() {
        return health.heal(REFILL);
    }
    scenes::set_time_scale(0.0);
    let menu = spawn_prefab("prefabs/level_up.json");
    let row = menu
        .find_below("Cards")
        .expect("the menu has a row for its cards");
    for (id, card) in hand {
        show(row, id, &card, inventory.level(&id));
    }
}

/// Some of the cards that the hero can take.
fn deal(inventory: &Inventory) -> Vec<(Text<24>, Card)> {
    let mut cards = data::cards();
    cards.retain(|(id, card)| match inventory.level(id) {
        0 => !inventory.slots.is_full(),
        level => level < card.levels,
    });
    let is_debut = |(id, card): &(Text<24>, Card)| card.featured && inventory.level(id) == 0;
    let (mut hand, mut others): (Vec<_>, Vec<_>) = cards.into_iter().partition(is_debut);
    random::shuffle(&mut others);
    hand.append(&mut others);
    hand.truncate(CHOICES);
    hand
}

fn show(row: Entity, id: Text<24>, card: &Card, level: u32) {
    let button = spawn_prefab("prefabs/card.json");
    button.insert((Parent::of(row), Offer { id }));

    let part = |name| button.find_below(name).expect("a card has all its parts");
    let (rank, text) = match level {
        0 => ("★ New ★".to_owned(), &card.text),
        _ => (format!("Level {level} → {}", level + 1), &card.next),
    };
    part("Icon").update(|image: &mut UIImage| image.texture = card.icon);
    ui::set_text(part("Name"), &card.name);
    ui::set_text(part("Rank"), rank);
    ui::set_text(part("Text"), text);
}

pub fn choose(clicks: Events<OnClick>, mut hero: Single<(Entity, &Position2D, &mut Inventory)>) {
    let Some(Offer { id }) = clicks.iter().find_map(|click| click.entity.get()) else {
        return;
    };
    let (hero, position, inventory) = hero.get_mut();
    inventory.raise(id);
    let level = inventory.level(&id);
    info!("took {id}, level {level}");
    publish(Gained { hero, id, level });
    spawn_prefab_at("prefabs/sparkle.json", position.vec());

    named("LevelUp").despawn();
    audio::play("sounds/choose.wav").priority(1);
    scenes::set_time_scale(1.0);
}
