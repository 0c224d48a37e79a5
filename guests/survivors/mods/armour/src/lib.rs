//! Armour for Night Shift. A patch puts it on the sheep, and this puts it on the hero and edits
//! each hit on its way to them.

mod survivors;

use caffeine_sdk::prelude::*;
use std::collections::BTreeMap;
use survivors::{Damage, Gained, Health};

#[derive(Component, Clone, Copy, Default)]
struct Armour {
    /// The share of each hit, from 0 to 1.
    stops: f32,
}

/// A fatal hit leaves its wearer one point of health, and for a moment nothing takes that.
#[derive(Component, Clone, Copy, Default)]
struct LastStand {
    /// Seconds from one to the next.
    every: f64,
    /// Seconds that it holds.
    lasts: f64,
    /// The scene's time when it can next begin.
    ready_at: f64,
    /// And when the present one ends.
    ends_at: f64,
}

/// What each level of the apron adds to `Armour::stops`.
const APRON: f32 = 0.1;

guest!(|app| {
    app.system(equip);
    // The game and other mods deal damage at 75, and it lands at 85.
    app.system(soften).priority(80);
    app.system(reinforce);
});

/// A patch of the hero's prefab would miss a hero who was saved while the mod was off.
fn equip(bare: Query<Entity, (With<Player>, Without<Armour>)>) {
    bare.for_each(|hero| {
        let stand = LastStand {
            every: 60.0,
            lasts: 2.0,
            ..LastStand::default()
        };
        hero.insert((Armour { stops: 0.2 }, stand));
    });
}

fn soften(mut hits: Events<Damage>) {
    // Several hits of one tick can be fatal together.
    let mut taken = BTreeMap::<Entity, f32>::new();
    hits.intercept(|hit| {
        let (Some(armour), Some(health)) = (hit.target.get::<Armour>(), hit.target.get::<Health>())
        else {
            return;
        };
        let taken = taken.entry(hit.target).or_default();
        let left = health.points - *taken;

        hit.amount = (hit.amount * (1.0 - armour.stops)).round();
        if hit.amount >= left && makes_last_stand(hit.target) {
            hit.amount = (left - 1.0).max(0.0);
            clang(hit.target);
        }
        *taken += hit.amount;
    });
}

fn makes_last_stand(wearer: Entity) -> bool {
    let now = time().elapsed;
    let holds = wearer.update(|stand: &mut LastStand| {
        if now >= stand.ready_at {
            (stand.ready_at, stand.ends_at) = (now + stand.every, now + stand.lasts);
        }
        now < stand.ends_at
    });
    holds == Some(true)
}

fn clang(wearer: Entity) {
    let position: Position2D = wearer.get().unwrap_or_default();
    let sprite = Sprite {
        layer: 3,
        scale: Vec2::splat(2.0),
        ..Sprite::default()
    };
    spawn((
        position,
        sprite,
        Animator::load("art/clang.json", "spark"),
        Lifetime::of_clip(),
    ));
    audio::play("sounds/clang.wav");
}

fn reinforce(gains: Events<Gained>) {
    for gain in gains.iter().filter(|gain| gain.id == "apron") {
        gain.hero
            .update(|armour: &mut Armour| armour.stops += APRON);
    }
}
