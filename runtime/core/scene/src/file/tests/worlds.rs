//! Random worlds of random types, through both scene formats.

use super::*;
use caffeine_ecs::{Commands, Referent, TypeId};
use caffeine_schema::{Case, Cases, Layout};
use fastrand::Rng;

fn kind(rng: &mut Rng, depth: usize) -> Kind {
    use Kind::*;
    let plain =
        [Bool, U8, U16, U32, U64, I8, I16, I32, I64, F32, F64, Vec2, Vec3, Vec4, Quat, Color, Asset, Entity, Entity];
    let case = |index| Case { name: format!("c{index}"), ..Case::default() };
    match rng.usize(..if depth == 0 { 21 } else { 30 }) {
        19 => Text(rng.usize(1..9)),
        20 => Enum(Cases { cases: (0..rng.usize(1..5)).map(case).collect(), ..Cases::default() }),
        21..24 => Array { of: kind(rng, depth - 1).into(), len: rng.usize(1..4) },
        24..27 => List { of: kind(rng, depth - 1).into(), capacity: rng.usize(1..4) },
        27.. => Record(layout(rng, 1, depth - 1)),
        index => plain[index].clone(),
    }
}

fn layout(rng: &mut Rng, least: usize, depth: usize) -> Layout {
    (0..rng.usize(least..4)).map(|index| Field::new(&format!("f{index}"), kind(rng, depth), Value::Null)).collect()
}

/// An empty world whose types follow from `seed`, and their ids from `order`.
pub(super) fn blank(seed: u64, order: u64) -> World {
    let (mut rng, mut world) = (Rng::with_seed(seed), World::new());
    let roles = [[Role::Component; 4].as_slice(), &[Role::Resource, Role::Event]].concat();
    let schema =
        |(index, role)| Schema { layout: layout(&mut rng, 0, 2), ..Schema::new(&format!("é.T{index}"), role, []) };
    let mut schemas: Vec<_> = roles.into_iter().enumerate().map(schema).collect();
    Rng::with_seed(order).shuffle(&mut schemas);
    schemas.into_iter().for_each(|schema| _ = world.define(Shape::new(schema).unwrap().into()).unwrap());
    world
}

/// One random change, which is the same in equal worlds whatever the ids of their types.
pub(super) fn stir(world: &mut World, rng: &mut Rng) {
    let entities: Vec<_> = world.entities().collect();
    let [entity, other] = [(); 2].map(|()| rng.choice(entities.iter().copied()).unwrap_or(Entity::NONE));
    let id = world.types().find(&format!("é.T{}", rng.usize(..6))).unwrap();
    let shape = world.types()[id].shape.clone();
    let mut value: Vec<_> =
        (0..shape.size()).map(|_| [0, 1, b'"', 0xff, rng.u8(..), rng.u8(..)][rng.usize(..6)]).collect();
    shape.map_references(Referent::Entity, &mut value, |_| other.to_bits());
    shape.map_references(Referent::Asset, &mut value, |bits| bits % 4);
    match (rng.u8(..16), shape.schema().role) {
        (0..4, _) => _ = world.spawn(()),
        (4, _) => _ = world.despawn(entity),
        (5 | 6, _) => _ = world.set_parent(entity, other),
        (7, _) => _ = world.insert(entity, Name::from(["", "A", "B", "A/B", "#1", "#2", "."][rng.usize(..7)])),
        (8, Role::Component) => _ = world.remove_id(entity, id),
        (_, Role::Component) => _ = world.insert_bytes(entity, id, &value),
        (_, Role::Resource) => world.set_resource_bytes(id, &value),
        (_, Role::Event) => world.publish_bytes(id, rng.i32(-1..2), &value).unwrap(),
    }
}

pub(super) fn stirred(seed: u64, steps: usize) -> World {
    let (mut world, mut rng) = (blank(seed, 0), Rng::with_seed(seed));
    (0..steps).for_each(|_| stir(&mut world, &mut rng));
    world
}

/// Every value, with each entity as its rank by age.
pub(super) fn describe(world: &World) -> Vec<Vec<(String, Vec<u8>)>> {
    describe_in(world, &oldest_first(world))
}

pub(super) fn describe_in(world: &World, entities: &[Entity]) -> Vec<Vec<(String, Vec<u8>)>> {
    let rank = |bits| entities.iter().position(|entity| entity.to_bits() == bits).map_or(0, |at| at as u64 + 1);
    let value = |id: TypeId, bytes: &[u8]| {
        let (shape, mut bytes) = (&world.types()[id].shape, bytes.to_vec());
        shape.canonicalize(&mut bytes);
        shape.map_references(Referent::Entity, &mut bytes, rank);
        (shape.name().to_owned(), bytes)
    };
    let line =
        |&entity| world.components(entity).iter().map(|&id| value(id, world.get_bytes(entity, id).unwrap())).collect();
    let resources =
        world.types().with_role(Role::Resource).map(|(id, _)| value(id, world.resource_bytes(id))).collect();
    let mut lines: Vec<Vec<_>> = entities.iter().map(line).chain([resources]).collect();
    lines.iter_mut().for_each(|line| line.sort());
    lines
}

#[test]
fn any_world_survives_both_formats_alike() {
    for seed in 0..300 {
        let first = stirred(seed, seed as usize % 150);
        let captured = Template::capture(&first, &["main"], &path_of);
        let (json, binary) = (captured.to_json(), captured.to_caf());
        let untyped = Template::from_caf("s.caf", &binary).unwrap();
        assert_eq!((untyped.to_json(), untyped.to_caf()), (json.clone(), binary.clone()), "{seed}");
        let [from_json, from_caf] = [(1, json.as_bytes()), (2, &binary)].map(|(order, bytes)| {
            let mut world = blank(seed, order);
            let spawned = bake(&world, bytes, &[]).unwrap().spawn(&mut world).unwrap();
            world.validate();
            assert_eq!(spawned, oldest_first(&world));
            assert_eq!(describe(&world), describe(&first), "{seed}: {json}");
            assert_eq!(Template::capture(&world, &["main"], &path_of).to_caf(), binary, "{seed}");
            (world.hash(), world.entities().map(|entity| (entity, world.birth(entity))).collect::<Vec<_>>())
        });
        assert_eq!(from_json, from_caf, "{seed}");
    }
}

#[test]
fn queueing_gives_what_spawning_does() {
    for seed in 0..100 {
        let template = Template::capture(&stirred(seed, 80), &[], &path_of);
        let (mut spawned, mut queued, mut commands) = (blank(seed, 0), blank(seed, 0), Commands::default());
        template.spawn(&mut spawned).unwrap();
        let ids: Vec<_> = (0..template.len()).map(|_| queued.reserve()).collect();
        template.queue(&mut commands, &ids);
        let mut bytes = 0;
        for (id, &entity) in template.components().flat_map(|id| ids.iter().map(move |entity| (id, entity))) {
            let pending = commands.pending(entity, id).flatten().map(|value| &*value);
            assert_eq!(pending, spawned.get_bytes(entity, id));
            bytes += pending.map_or(0, <[u8]>::len);
        }
        assert_eq!(bytes, template.bytes());
        commands.apply(&mut queued);
        queued.validate();
        assert_eq!(describe(&queued)[..ids.len()], describe(&spawned)[..ids.len()]);
        assert!(template.parents().all(|(child, parent)| queued.parent(ids[child]) == Some(ids[parent])));
    }
}

#[test]
fn columns_cross_pages_and_follow_the_rows_that_are_there() {
    let mut world = world();
    let mut last = Entity::NONE;
    for x in 0..5000 {
        let entity = world.spawn(Position2D { x: x as f32, y: 0.0 });
        world.set_parent(last, entity).ok();
        last = entity;
    }
    let binary = Template::capture(&world, &[], &path_of).to_caf();
    let spawned = bake(&world, binary, &[]).unwrap().spawn(&mut world).unwrap();
    world.validate();
    for (index, &entity) in spawned.iter().enumerate() {
        assert_eq!(world.get::<Position2D>(entity).unwrap().x, index as f32);
        assert_eq!(world.parent(entity), spawned.get(index + 1).copied());
    }
    let mut restored = super::world();
    restore(&WorldImage::capture(&world).encode(), &mut restored).unwrap();
    restored.validate();
    assert_eq!(restored.hash(), world.hash());
}

#[test]
fn padding_and_stale_list_items_never_reach_a_file() {
    let files = |filler: u8| {
        let mut world = world();
        let (thing, focus) = (world.register::<Thing>(), world.register::<Focus>());
        let mut value = vec![0; size_of::<Thing>()];
        value[std::mem::offset_of!(Thing, label) + 4..].fill(filler);
        let entity = world.spawn(());
        world.insert_bytes(entity, thing, &value);
        let friends = &mut world.get_mut::<Thing>(entity).unwrap().friends;
        friends.push(Entity::from_bits(filler.into())).unwrap();
        friends.pop();
        world.set_resource_bytes(focus, [[0; 4], [0; 4], [0; 4], [filler; 4]].as_flattened());
        (Template::capture(&world, &[], &path_of).to_caf(), WorldImage::capture(&world).encode())
    };
    assert_eq!(files(0), files(0xab));
}
