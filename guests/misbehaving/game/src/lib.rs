//! A basket drifts to and fro under falling apples. It plays itself, and whatever a mod could disturb shows in its
//! entities at the end: places, links, random numbers, events, a data file, time, and the order of systems.

use caffeine_sdk::prelude::*;

#[derive(Component, Clone, Copy, Default)]
struct Apple;

/// The basket's, on which the score is written.
#[derive(Component, Clone, Copy, Default)]
struct Handle {
    points: u32,
    last_catch: u64,
}

#[derive(Resource, Clone, Copy, Default)]
struct Score {
    points: u32,
}

#[derive(Event, Clone, Copy, Default)]
struct OnCatch {
    points: u32,
}

guest!(|app| {
    app.system(shake);
    app.system(drift);
    app.system(catch);
    app.system(count);
    app.on_stop(|score: Res<Score>| info!("finished with {} points", score.points));
});

fn shake(time: Res<Time>) {
    if time.tick.is_multiple_of(5) {
        let apple = spawn_prefab("prefabs/apple.json");
        apple.set(Position2D::new(random::range(-150.0..150.0), 200.0));
        let value = format!("Apple {}", time.tick).as_str().into();
        apple.insert(Name { value });
    }
}

fn drift(baskets: Query<(&Position2D, &mut Velocity2D), With<Player>>) {
    baskets.for_each(|(position, velocity)| velocity.x -= position.x * 0.05);
}

fn catch(
    baskets: Query<&Position2D, With<Player>>,
    apples: Query<(Entity, &Position2D), With<Apple>>,
) {
    let Some(basket) = baskets.first() else {
        return;
    };
    apples.for_each(|(apple, position)| {
        if (position.x - basket.x).abs() < 80.0 && position.y.abs() < 10.0 {
            let points = assets::read_json("data/points.json").unwrap();
            publish(OnCatch { points });
            apple.despawn();
        }
    });
}

fn count(catches: Events<OnCatch>, handles: Query<&mut Handle>, mut score: ResMut<Score>) {
    for catch in &catches {
        score.points += catch.points;
        handles.for_each(|handle| (handle.points, handle.last_catch) = (score.points, time().tick));
    }
}
