//! Types, entities, queries, events, physics, tiles and chance.

use crate::note;
use caffeine_sdk::prelude::*;

#[derive(Enum, Clone, Copy, Default, PartialEq)]
enum Mood {
    #[default]
    Calm,
    VeryCross,
}

#[derive(Record, Clone, Copy)]
struct Slot {
    count: u8,
    weight: f32,
}

impl Default for Slot {
    fn default() -> Self {
        Self {
            count: 1,
            weight: 0.25,
        }
    }
}

/// Every type of field.
#[derive(Component, Clone, Copy, Default)]
struct Sample {
    flag: bool,
    small: i8,
    byte: u8,
    short: i16,
    word: u16,
    int: i32,
    count: u32,
    long: i64,
    huge: u64,
    single: f32,
    precise: f64,
    flat: Vec2,
    deep: Vec3,
    wide: Vec4,
    turn: Quat,
    tint: Color,
    friend: Entity,
    picture: Asset,
    mood: Mood,
    motto: Text<16>,
    best: Slot,
    trio: [u16; 3],
    slots: List<Slot, 4>,
}

#[derive(Component, Clone, Copy)]
struct Mote {
    speed: f32,
    age: u32,
}

impl Default for Mote {
    fn default() -> Self {
        Self { speed: 2.0, age: 0 }
    }
}

#[derive(Component, Clone, Copy, Default)]
struct Heavy {
    mass: f32,
}

#[derive(Component, Clone, Copy, Default)]
#[caffeine(view = "Position2D")]
struct Height {
    y: f32,
}

#[derive(Resource, Clone, Copy, Default)]
struct Totals {
    heard: List<i32, 8>,
    light: u32,
}

#[derive(Event, Clone, Copy, Default)]
struct Ping {
    strength: i32,
}

pub fn add(app: &mut App) {
    app.system(drift).name("drift");
    app.system(age).name("age").parallel();
    app.system(listen).name("listen").after("muffle");
    app.system(muffle).name("muffle").before("drift");
}

fn drift(
    motes: Query<(&mut Height, &Mote, Option<&Heavy>)>,
    light: Query<Entity, (With<Mote>, Without<Heavy>)>,
    mut totals: ResMut<Totals>,
) {
    motes.for_each(|(height, mote, heavy)| {
        height.y += mote.speed - heavy.map_or(0.0, |heavy| heavy.mass)
    });
    light.for_each(|entity| totals.light += u32::from(entity.is_alive()));
}

fn age(motes: Query<&mut Mote>) {
    motes.for_each(|mote| mote.age += 1);
}

fn muffle(mut pings: Events<Ping>) {
    pings.intercept(|ping| {
        if ping.strength == 2 {
            ping.cancel()
        } else {
            ping.strength *= 10
        }
    });
}

/// It hears the first pings, and none after them.
fn listen(pings: Events<Ping>, mut totals: ResMut<Totals>) {
    for ping in &pings {
        totals.heard.push(ping.strength).unwrap();
    }
    if !pings.is_empty() {
        pings.unsubscribe();
    }
}

pub fn events() {
    publish(Ping { strength: 1 });
    publish(Ping { strength: 2 });
    publish_with_priority(Ping { strength: 3 }, 5);
}

pub fn entities() {
    note!("entities.count", entity_count(), find("Nobody").is_none());
    let old: Sample = named("Sample").get().unwrap();
    note!(
        "sample",
        old.small,
        old.motto.as_str(),
        old.mood == Mood::VeryCross,
        old.friend == named("Wall")
    );
    note!(
        "sample.slots",
        old.slots.len(),
        u32::from(old.slots[1].count),
        old.slots[0].weight,
        old.best.weight
    );
    let new = Sample {
        flag: true,
        byte: 255,
        short: -300,
        word: 60_000,
        int: -2_000_000_000,
        count: 4_000_000_000,
        long: -(1 << 62) - 1,
        huge: u64::MAX,
        single: 0.1,
        precise: 0.1,
        flat: vec2(1.0, 2.0) + vec2(3.0, 4.0) * 2.0,
        deep: vec3(1.0, 0.0, 0.0).cross(vec3(0.0, 2.0, 0.0)),
        wide: vec4(1.0, 2.0, 3.0, 4.0),
        turn: Quat::from_xyzw(0.0, 1.0, 0.0, 0.0),
        tint: Color::rgba(1.0, 0.5, 0.25, 0.75),
        motto: "a motto that is too long".into(),
        best: Slot {
            count: 9,
            weight: 2.0,
        },
        trio: [1, 2, 3],
        ..old
    };
    spawn((Name::from("Copy"), new));

    let first = spawn((
        Name::from("First"),
        Position2D::new(1.0, 0.0),
        Mote::default(),
    ));
    let second = spawn((
        Name::from("Second"),
        Position2D::new(2.0, 0.0),
        Mote {
            speed: 4.0,
            age: 10,
        },
        Enemy,
    ));
    second.insert(Heavy { mass: 0.5 });
    second.remove::<Enemy>();
    note!(
        "entities.set",
        first.set(Position2D::new(-1.0, 8.0)),
        first.set(Heavy { mass: 1.0 })
    );
    note!(
        "entities.has",
        second.has::<Heavy>(),
        second.has::<Enemy>(),
        first.get::<Heavy>().is_none()
    );
    let doomed = spawn(Position2D::default());
    doomed.despawn();
    note!("entities.alive", first.is_alive(), doomed.is_alive());
    spawn_prefab_at("spark.json", vec2(5.0, 6.0));
    scenes::set_time_scale(0.5);
}

pub fn hierarchy() {
    let top = spawn((Name::from("Top"), Position2D::new(10.0, 20.0)));
    let child = spawn((
        Name::from("Child"),
        Position2D::new(1.0, 2.0),
        Parent::of(top),
    ));
    let guest = spawn((Name::from("Guest"), Position2D::new(15.0, 15.0)));
    guest.set_parent_in_place(top).unwrap();
    note!(
        "hierarchy",
        child.parent() == Some(top),
        top.children().len(),
        top.set_parent(child).is_err()
    );
    note!(
        "hierarchy.places",
        child.world_transform().position(),
        guest.position().unwrap()
    );
}

pub fn physics() {
    let (from, all) = (vec2(400.0, 300.0), u32::MAX);
    let hit = physics::raycast(from, Vec2::X, 500.0, all).unwrap();
    note!(
        "physics.ray",
        hit.entity == named("Wall"),
        hit.point,
        hit.normal,
        hit.distance
    );
    note!(
        "physics.miss",
        physics::raycast(from, Vec2::Y, 500.0, all).is_none()
    );
    let (circle, square) = (
        physics::overlap_circle(from, 95.0, all),
        physics::overlap_box(from, vec2(400.0, 2.0), all),
    );
    note!("physics.overlaps", circle.len(), square.len());
    let near = physics::nearest(vec2(570.0, 300.0), 100.0, all).unwrap();
    note!(
        "physics.nearest",
        near.entity == named("Ball"),
        near.position,
        near.distance
    );
    physics::set_gravity(vec2(0.0, -50.0));
    publish(Ping { strength: 4 });
}

pub fn tiles() {
    let map = tiles::Map(named("Level"));
    let (info, ground, rock) = (map.info(), map.layer("Ground"), map.tile("rock"));
    note!(
        "tiles.map",
        info.cell_size,
        info.layers.len(),
        info.properties.get::<i32>("par").unwrap()
    );
    let tile = map.tile_info(rock).unwrap();
    note!(
        "tiles.tile",
        rock.0,
        tile.class,
        tile.properties.get::<i32>("hardness").unwrap()
    );
    ground.set(IVec2::new(0, 0), rock);
    let row: Vec<_> = ground
        .read(IVec2::ZERO, UVec2::new(3, 1))
        .iter()
        .map(|tile| tile.0.to_string())
        .collect();
    note!(
        "tiles.cells",
        ground.get(IVec2::new(1, 1)).0,
        row.join("+"),
        ground.center_of(IVec2::new(1, 1))
    );
    let door = named("Door").get::<MapObject>().unwrap().info().unwrap();
    note!("tiles.object", door.name, door.layer, door.shape);
}

pub fn dice() {
    note!(
        "random",
        random::bits(),
        random::int(1..=6),
        random::int(-1000..=1000),
        random::float()
    );
}
