//! Physics from a guest: a hero who runs and jumps, a crowd that keeps apart, and queries on cue.

#[path = "../../script.rs"]
mod script;

use caffeine_sdk::physics::Filter;
use caffeine_sdk::prelude::*;
use script::Script;

#[derive(Resource, Clone, Copy, Default)]
struct Tally {
    coins: u32,
    landings: u32,
    partings: u32,
}

guest!(|app| {
    app.system(run);
    app.system(collect).after("physics");
    app.system(keep_apart).parallel();
    app.system(obey);
});

fn run(heroes: Query<(&RigidBody2D, &mut Velocity2D), With<Player>>) {
    heroes.for_each(|(body, velocity)| {
        velocity.x = input::axis("MoveX") * 120.0;
        if body.on_ground && body.on_wall() {
            velocity.y = 250.0;
        }
    });
}

fn collect(
    begun: Events<OnCollision2D>,
    ended: Events<OnCollisionEnd2D>,
    mut tally: ResMut<Tally>,
) {
    for event in begun.iter() {
        if event.is_trigger && event.b.has::<Player>() {
            event.a.despawn();
            tally.coins += 1;
        }
        tally.landings +=
            u32::from(!event.is_trigger && event.speed > 100.0 && event.normal.y != 0.0);
    }
    tally.partings += ended.iter().filter(|end| end.is_trigger).count() as u32;
}

fn keep_apart(crowd: Query<(Entity, &Position2D, &mut Velocity2D), With<Enemy>>) {
    let mut points = Vec::new();
    crowd.for_each(|(entity, position, _)| points.push((entity, position.vec(), 4.0)));
    let neighbours = physics::within_each(points, 8, Filter::layer(1));
    let mut each = neighbours.iter();
    crowd.for_each(|(_, position, velocity)| {
        let away = |other: &physics::Found| {
            (position.vec() - other.position).normalize_or(Vec2::X) * -other.distance
        };
        velocity.set(each.next().unwrap().iter().map(away).sum::<Vec2>() * 20.0);
    });
}

fn obey(mut script: ResMut<Script>) {
    let names = |found: &[physics::Found]| {
        let mut names: Vec<_> = found
            .iter()
            .map(|it| it.entity.get::<Name>().unwrap().value.to_string())
            .collect();
        names.sort();
        names.join(",")
    };
    let hero = || find("Hero").unwrap();
    let answer = match &*script.cue {
        "ray" => {
            let hit = physics::raycast(
                vec2(-90.0, 12.0),
                Vec2::X,
                999.0,
                Filter::SOLID.except(hero()),
            )
            .unwrap();
            format!("{} {} {}", hit.point, hit.normal, hit.distance)
        }
        "circle" => names(&physics::overlap_circle(
            vec2(0.0, 30.0),
            70.0,
            Filter::SOLID.with_triggers(),
        )),
        "box" => names(&physics::overlap_box(
            vec2(100.0, 20.0),
            vec2(400.0, 4.0),
            u32::MAX,
        )),
        "nearest" => names(physics::nearest(vec2(90.0, 30.0), 99.0, Filter::SOLID).as_slice()),
        "each" => {
            let points = [
                (hero(), Vec2::Y),
                (Entity::NONE, vec2(0.0, 999.0)),
                (Entity::NONE, Vec2::Y),
            ]
            .repeat(100);
            let found = physics::nearest_each(
                points.iter().map(|&(entity, at)| (entity, at, 50.0)),
                2,
                Filter::SOLID,
            );
            [297, 298, 299]
                .map(|point| names(&found[point]))
                .join(" / ")
        }
        "kick" => {
            physics::set_gravity(physics::gravity() * 0.5);
            hero().update(|body: &mut RigidBody2D| body.apply_impulse(Vec2::Y * 500.0));
            String::new()
        }
        _ => return,
    };
    script.answer = answer.as_str().into();
}
