//! Fly with WASD, the arrow keys or a gamepad, and collect the coins.
//! Change something while `caffeine dev` runs, and save: the game goes on with the new code.

use caffeine_sdk::prelude::*;

const SPEED: f32 = 420.0;
/// From the middle of the screen to the corner of the playing field.
const FIELD: Vec2 = vec2(600.0, 320.0);

#[derive(Component, Clone, Copy, Default)]
struct Coin {
    value: u32,
}

#[derive(Resource, Clone, Copy, Default)]
struct Score {
    points: u32,
}

guest!(|app| {
    app.on_start(|| (0..10).for_each(|_| drop_coin()));
    app.system(fly);
    app.system(collect);
});

fn drop_coin() {
    let place = vec2(random::range(-1.0..1.0), random::range(-1.0..1.0)) * FIELD;
    let sprite = Sprite::load("art/coin.png");
    spawn((Coin { value: 1 }, Position2D::from(place), sprite));
}

fn fly(ships: Query<(&mut Position2D, &mut Rotation2D), With<Player>>, time: Res<Time>) {
    let direction = input::movement();
    ships.for_each(|(position, rotation)| {
        position.set((position.vec() + direction * SPEED * time.dt).clamp(-FIELD, FIELD));
        if direction != Vec2::ZERO {
            *rotation = Rotation2D::towards(direction);
        }
    });
}

fn collect(
    ships: Query<&Position2D, With<Player>>,
    coins: Query<(Entity, &Position2D, &Coin)>,
    mut score: ResMut<Score>,
    mut camera: ResMut<Camera2D>,
) {
    let Some(ship) = ships.first() else { return };
    for (entity, position, coin) in &coins.rows() {
        if position.vec().distance(ship.vec()) < 36.0 {
            score.points += coin.value;
            info!("score: {}", score.points);
            camera.shake(Vec2::splat(5.0), 0.15);
            entity.despawn();
            drop_coin();
        }
    }
}
