//! Three moons circle the player.
//! Change something while `caffeine dev` runs, and save: the game goes on with the new code.
//!
//! A file under `replace/{{game}}/` stands in for the game's, and one under `patch/{{game}}/` changes
//! a scene, a prefab or JSON data field by field.

use caffeine_sdk::prelude::*;
use std::f32::consts::TAU;

const MOONS: u32 = 3;
const RADIUS: f32 = 60.0;
const TURNS_A_SECOND: f32 = 0.5;
/// It takes the permissions in caffeine.toml, which a game may deny.
const FOLLOWS_PLAYER: bool = {{is_granted}};

#[derive(Component, Clone, Copy, Default)]
struct Moon {
    angle: f32,
}

#[derive(Resource, Clone, Copy, Default)]
struct Orbit {
    centre: Vec2,
}

guest!(|app| {
    app.on_start(|| (0..MOONS).for_each(add_moon));
    if FOLLOWS_PLAYER {
        app.system(follow);
    }
    app.system(circle);
});

fn add_moon(index: u32) {
    let angle = TAU * index as f32 / MOONS as f32;
    let sprite = Sprite {
        layer: 100,
        ..Sprite::load("art/moon.png")
    };
    spawn((Moon { angle }, Position2D::default(), sprite));
}

fn follow(players: Query<&Position2D, With<Player>>, mut orbit: ResMut<Orbit>) {
    if let Some(player) = players.first() {
        orbit.centre = player.vec();
    }
}

/// Moving the mod's own entities takes no permission.
fn circle(moons: Query<(&mut Moon, &mut Position2D), With<Own>>, orbit: Res<Orbit>, time: Res<Time>) {
    moons.for_each(|(moon, position)| {
        moon.angle = (moon.angle + TAU * TURNS_A_SECOND * time.dt) % TAU;
        position.set(orbit.centre + Vec2::from_angle(moon.angle) * RADIUS);
    });
}
