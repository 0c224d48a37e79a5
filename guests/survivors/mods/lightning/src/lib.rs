//! A weapon for Night Shift. A patch of `data/weapons.json` gives it its card and its figures, the
//! game charges it, and this decides what it hits.

mod survivors;

use caffeine_sdk::physics::Found;
use caffeine_sdk::prelude::*;
use survivors::{Damage, Fire};

/// A bolt leaps further from this enemy than from others.
#[derive(Component, Clone, Copy, Default)]
struct Conductor {
    /// In pixels.
    leap: f32,
}

/// The game's enemies have their colliders on layer 1.
const ENEMIES: physics::Filter = physics::Filter::layer(1);
/// Pixels that a bolt can leap from any enemy.
const LEAP: f32 = 36.0;
/// Seconds that the arc between two enemies shows.
const GLOW: f32 = 0.25;

guest!(|app| {
    app.system(strike).after("survivors.trigger");
});

fn strike(volleys: Events<Fire>) {
    for fire in volleys.iter().filter(|fire| fire.weapon == "lightning") {
        let mut targets = physics::overlap_circle(fire.from, fire.stats.range, ENEMIES);
        random::shuffle(&mut targets);
        targets.truncate(fire.stats.count as usize);

        for &first in &targets {
            let links = chain(first, fire.stats.pierce as usize);
            for link in &links {
                publish(Damage {
                    target: link.entity,
                    amount: fire.stats.damage,
                    weapon: fire.weapon,
                    ..Damage::default()
                });
            }
            show(&links);
        }
        if !targets.is_empty() {
            audio::play("sounds/zap.wav").pitch(random::range(0.9..1.1));
        }
    }
}

/// The enemies that one bolt passes through, each once.
fn chain(first: Found, most: usize) -> Vec<Found> {
    let mut links = vec![first];
    while links.len() < most {
        let last = links[links.len() - 1];
        let leap = last.entity.get::<Conductor>().map_or(LEAP, |it| it.leap);
        let mut near = physics::overlap_circle(last.position, leap, ENEMIES);
        near.retain(|other| links.iter().all(|link| link.entity != other.entity));
        let Some(&next) = random::pick(&near) else {
            break;
        };
        links.push(next);
    }
    links
}

/// A bolt from the sky, and a kinked arc for each leap.
fn show(links: &[Found]) {
    let sprite = Sprite {
        origin: vec2(0.5, 0.94),
        layer: 3,
        ..Sprite::default()
    };
    let bolt = Animator::load("art/bolt.json", "strike");
    spawn((
        Position2D::from(links[0].position),
        sprite,
        bolt,
        Lifetime::of_clip(),
    ));

    for pair in links.windows(2) {
        let (from, to) = (pair[0].position, pair[1].position);
        let kink = from.midpoint(to) + (to - from).perp() * random::range(-0.3..0.3);
        spark(from, kink);
        spark(kink, to);
    }
}

fn spark(from: Vec2, to: Vec2) {
    let line = Sprite::solid(vec2(from.distance(to), 1.5), Color::hex(0xffec85));
    let sprite = Sprite {
        layer: 3,
        rotation: (to - from).to_angle(),
        ..line
    };
    spawn((
        Position2D::from(from.midpoint(to)),
        sprite,
        Lifetime::seconds(GLOW).fading(GLOW),
    ));
}
