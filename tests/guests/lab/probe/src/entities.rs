//! Components, one at a time and by queries.

use crate::script::{Script, cued};
use caffeine_sdk::prelude::*;

#[derive(Component, Clone, Copy, Default, Debug, PartialEq)]
struct Count(u32);

/// One field of `Position2D`.
#[derive(Component, Clone, Copy, Default)]
#[caffeine(view = "Position2D")]
struct Height {
    y: f32,
}

#[derive(Enum, Clone, Copy, Default, Debug, PartialEq)]
enum Mood {
    #[default]
    Calm,
    VeryAngry,
}

#[derive(Record, Clone, Copy, Default, Debug, PartialEq)]
struct Item {
    name: Text<8>,
    uses: u8,
}

/// Rust reorders and pads these fields, and aligns two of them to 16.
#[derive(Component, Clone, Copy, Default, Debug, PartialEq)]
struct Everything {
    flag: bool,
    big: u64,
    small: i8,
    turn: Quat,
    four: Vec4,
    mood: Mood,
    bag: List<Item, 3>,
    grid: [[i16; 2]; 2],
    friend: Entity,
    picture: Asset,
    timer: Timer,
}

pub fn add(app: &mut App) {
    app.system(own_writes);
    app.system(nested_walks);
    app.system(filters);
    app.system(partial_view);
    app.system(partial_in_parallel).parallel();
    app.system(every_field_type);
}

fn own_writes(counts: Query<(Entity, &mut Count)>, seen: Query<&Count>) {
    let total = || seen.rows().iter().map(|count| count.0).sum::<u32>();
    if cued("spawn") {
        let first = spawn((Count(1), Name::from("first")));
        assert!(first.is_alive() && first.has::<Count>() && !first.has::<Enemy>());
        assert!(first.set(Count(0)));
        assert_eq!(first.get(), Some(Count(0)));
        first.insert(Enemy);
        assert!(first.has::<Enemy>());
        for _ in 1..5000 {
            spawn(Count(0));
        }
        let passing = spawn(Count(99));
        passing.despawn();
        assert!(!passing.is_alive() && passing.get::<Count>().is_none());
        assert_eq!((seen.count(), entity_count(), find("first")), (0, 0, None));
    }
    if cued("write") {
        let first = find("first").unwrap();
        first.set(Count(10));
        assert_eq!(total(), 10);
        counts.for_each(|(entity, count)| {
            count.0 += 1;
            assert!(entity.try_get::<Count>().is_err() && entity.try_set(Count(7)).is_err());
        });
        assert_eq!((first.get(), total()), (Some(Count(11)), 5010));
        for (_, count) in &mut counts.rows() {
            count.0 += 1;
        }
        assert_eq!(first.update(|count: &mut Count| count.0 += 100), Some(()));
        assert_eq!(total(), 10_110);
    }
    if cued("set many") {
        let all: Vec<_> = counts.rows().iter_mut().map(|(id, _)| id).collect();
        for entity in all.iter().step_by(50).chain(&all[..3]) {
            entity.set(Count(0));
            assert_eq!(entity.get(), Some(Count(0)));
        }
    }
    if cued("remove and insert") {
        let first = find("first").unwrap();
        first.remove::<Count>();
        assert!(!first.set(Count(1)) && first.get::<Count>().is_none());
        first.insert(Count(5));
        first.remove::<Enemy>();
        Entity::from_bits(0xdead_0000_beef).insert(Count(1));
    }
}

/// Each body takes the sum of all the others.
fn nested_walks(outer: Query<(Entity, &mut Velocity2D)>, inner: Query<(Entity, &Position2D)>) {
    if cued("nested") {
        outer.for_each(|(this, velocity)| {
            inner.for_each(|(other, position)| {
                if other != this {
                    *velocity += position.vec();
                }
            });
        });
    }
}

fn filters(
    enemies: Query<&Position2D, (With<Enemy>, Without<Player>)>,
    disabled: Query<Entity, With<Disabled>>,
    optional: Query<(&Position2D, Option<&mut Rotation2D>, Option<&Player>)>,
    mut script: ResMut<Script>,
) {
    if cued("filters") {
        let mut players = 0;
        optional.for_each(|(position, rotation, player)| {
            players += usize::from(player.is_some());
            if let Some(rotation) = rotation {
                rotation.angle = position.x;
            }
        });
        let counts = (enemies.count(), disabled.count(), optional.count(), players);
        script.answer = format!("{counts:?}").as_str().into();
    }
}

fn partial_view(heights: Query<&mut Height>, bodies: Query<(Entity, &mut Position2D)>) {
    if cued("insert while walking") {
        bodies.for_each(|(entity, position)| {
            position.x += 1.0;
            entity.insert(Height { y: 50.0 });
        });
        heights.for_each(|height| height.y += 1.0);
    }
    if cued("partial") {
        heights.for_each(|height| height.y += 1.0);
        spawn(Height { y: 3.0 });
    }
}

fn partial_in_parallel(bodies: Query<(Entity, &mut Position2D)>) {
    if cued("insert in parallel") {
        bodies.for_each(|(entity, position)| {
            position.x += 1.0;
            entity.insert(Height { y: 60.0 });
        });
    }
}

fn every_field_type(all: Query<&mut Everything>) {
    if cued("everything") {
        let entity = spawn(Name::from("full"));
        let name = "épée".into();
        let value = Everything {
            flag: true,
            big: u64::MAX,
            small: -5,
            four: vec4(1.0, 2.0, 3.0, 4.0),
            mood: Mood::VeryAngry,
            bag: [Item { name, uses: 2 }].into(),
            grid: [[1, -2], [3, -4]],
            friend: entity,
            picture: assets::load("art/coin.png"),
            timer: Timer::repeating(0.5),
            ..Everything::default()
        };
        entity.insert(value);
        assert_eq!(entity.get(), Some(value));
    }
    all.for_each(|everything| {
        everything.four *= 1.0;
        everything.small += i8::from(everything.timer.tick());
    });
}
