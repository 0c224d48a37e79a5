//! 100,000 sparks chase a ship. Fly with WASD or the arrow keys, and scatter them with Space.

mod steering;

use caffeine_sdk::prelude::*;
use std::f32::consts::TAU;

#[derive(Component, Clone, Copy, Default)]
struct Spark {
    /// Pixels a second.
    speed: f32,
    /// How far from the ship it likes to be.
    orbit: f32,
}

#[derive(Resource, Clone, Copy, Default)]
struct Swarm {
    /// The scene sets this.
    size: u32,
    released: u32,
}

/// One call may queue only so much, so a larger swarm takes a few ticks to appear.
const MOST_AT_ONCE: u32 = 250_000;

#[derive(Event, Clone, Copy, Default)]
struct Blast {
    centre: Vec2,
}

guest!(|app| {
    app.on_start(release_sparks);
    app.system(release_sparks);
    app.system(pilot);
    app.system(steer).parallel();
});

fn release_sparks(mut swarm: ResMut<Swarm>) {
    let count = swarm.size.saturating_sub(swarm.released).min(MOST_AT_ONCE);
    if count == 0 {
        return;
    }
    swarm.released += count;
    let colours = [0xffb347, 0xff4f81, 0x9b5cff, 0x2f9bff, 0x2fe6c8].map(Color::hex);
    let sprite = Sprite {
        blend: BlendMode::Additive,
        scale: Vec2::splat(0.6),
        ..Sprite::load("art/spark.png")
    };
    for _ in 0..count {
        // From 0 for the innermost to 1 for the outermost.
        let depth = random::float().sqrt();
        let spark = Spark {
            speed: random::range(280.0..340.0) + 120.0 * depth,
            orbit: 20.0 + 400.0 * depth,
        };
        let arm = random::int(0..5) as f32 / 5.0 + random::range(0.0..0.09);
        let place = Vec2::from_angle(arm * TAU) * (spark.orbit * 2.0 + random::range(0.0..120.0));
        let shade = (depth * 4.0).min(3.999);
        let tint = colours[shade as usize].lerp(colours[shade as usize + 1], shade.fract());
        let tint = tint.with_alpha(0.55);
        let body = (Position2D::from(place), Velocity2D::default());
        spawn((spark, body, Sprite { tint, ..sprite }));
    }
}

/// The engine's `PlayerInput` has set the ship's velocity. This turns it that way, and fires.
fn pilot(
    ships: Query<(&Position2D, &Velocity2D, &mut Rotation2D), With<Player>>,
    mut camera: ResMut<Camera2D>,
) {
    ships.for_each(|(position, velocity, rotation)| {
        if velocity.vec() != Vec2::ZERO {
            let turned = rotation.direction().rotate_towards(velocity.vec(), 0.25);
            *rotation = Rotation2D::towards(turned);
        }
        if input::action("Scatter").just_pressed {
            let centre = position.vec();
            publish(Blast { centre });
            camera.shake(Vec2::splat(12.0), 0.3);
        }
    });
}

fn steer(
    sparks: Query<(&Position2D, &mut Velocity2D, &Spark)>,
    ships: Query<&Position2D, With<Player>>,
    blasts: Events<Blast>,
    time: Res<Time>,
) {
    let Some(ship) = ships.first() else { return };
    let dt = time.dt;
    // With `move`, the compiler can steer four sparks at once.
    sparks.for_each(move |(position, velocity, &Spark { speed, orbit })| {
        let offset = ship.vec() - position.vec();
        *velocity = steering::steer(offset, velocity.vec(), speed, orbit, dt).into();
    });
    for blast in &blasts {
        sparks.for_each(|(position, velocity, _)| {
            let away = position.vec() - blast.centre;
            let strength = 200_000.0 / (away.length() + 150.0) * random::range(0.7..1.3);
            *velocity += away.normalize_or_zero() * strength;
        });
    }
}
