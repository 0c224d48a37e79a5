//! Saved worlds.

use super::*;
use caffeine_ecs::{OnEntityCreated, Subscription, Time};
use fastrand::Rng;

fn subscribe(world: &mut World) -> [Subscription; 2] {
    ["é.T5", "OnEntityCreated"].map(|name| world.types().find(name).unwrap()).map(|id| world.events_mut().subscribe(id))
}

fn unread(world: &World, readers: [Subscription; 2]) -> Vec<(i32, u64, Value)> {
    let mut all = Vec::new();
    for (reader, name) in readers.into_iter().zip(["é.T5", "OnEntityCreated"]) {
        let (id, mut found) = (world.types().find(name).unwrap(), Vec::new());
        world.events().unread(reader, &mut found);
        let value = |serial| world.types()[id].shape.write_json(world.events().get(id, serial).unwrap(), &());
        all.extend(found.into_iter().map(|(priority, serial)| (priority, serial, value(serial))));
    }
    all
}

/// A random world in which some events are read, some cancelled and some waiting.
pub(super) fn with_events(seed: u64) -> (World, [Subscription; 2]) {
    let (mut world, mut rng) = (worlds::blank(seed, 0), Rng::with_seed(seed));
    let readers = subscribe(&mut world);
    for step in 0..100 {
        worlds::stir(&mut world, &mut rng);
        (step == 70).then(|| world.events_mut().mark_read(readers[1]));
        let created = world.register::<OnEntityCreated>();
        world.events_mut().cancel(created, rng.u64(..100));
    }
    world.end_tick();
    *world.resource_mut() = Time::at(seed, 50);
    (world, readers)
}

#[test]
fn a_restored_world_runs_on_as_if_it_had_never_stopped() {
    for seed in 0..200 {
        let (mut first, first_readers) = with_events(seed);
        let bytes = WorldImage::capture(&first).encode();
        let mut second = worlds::blank(seed, seed);
        let second_readers = subscribe(&mut second);
        if seed % 2 == 0 {
            // It has had other entities and archetypes.
            let mut rng = Rng::with_seed(!seed);
            (0..50).for_each(|_| worlds::stir(&mut second, &mut rng));
            second.clear();
        }
        restore(&bytes, &mut second).unwrap();
        assert_eq!(unread(&second, second_readers), []);
        for (old, new) in first_readers.into_iter().zip(second_readers) {
            second.events_mut().set_cursor(new, first.events().cursor(old));
        }
        for round in 0..3 {
            let state = |world: &World, readers| {
                world.validate();
                let rows: Vec<_> = world.entities().map(|row| (row, world.birth(row), world.children(row))).collect();
                (world.hash(), rows, world.peek_id(2), unread(world, readers))
            };
            assert_eq!(state(&second, second_readers), state(&first, first_readers), "{seed}");
            for world in [&mut first, &mut second] {
                let mut rng = Rng::with_seed(seed + round);
                (0..40).for_each(|_| worlds::stir(world, &mut rng));
            }
        }
    }
}

#[derive(Component, Clone, Copy, Debug, Default, PartialEq)]
#[repr(C)]
struct Late {
    added: f32,
    count: u16,
}

fn saved_late(kind: Kind) -> (Vec<u8>, Entity) {
    let mut world =
        world_of(&[("Late", Role::Component, &[("count", kind)]), ("R", Role::Resource, &[("x", Kind::U8)])]);
    let text = r#"{ "version": 1, "resources": { "R": { "x": 3 } }, "entities": [{ "components": { "Late": { "count": 5 } } }] }"#;
    load(&mut world, text).unwrap();
    (WorldImage::capture(&world).encode(), oldest_first(&world)[0])
}

#[test]
fn a_type_that_nobody_defines_is_kept_until_someone_does() {
    let ((bytes, entity), mut world) = (saved_late(Kind::U8), World::new());
    restore(&bytes, &mut world).unwrap();
    assert_eq!(WorldImage::capture(&world).encode(), bytes);
    world.register::<Late>();
    world.validate();
    assert_eq!(world.get(entity), Some(&Late { added: 0.0, count: 5 }));
}

#[test]
fn a_late_rust_type_that_cannot_hold_the_saved_values_sets_them_aside() {
    let ((bytes, entity), mut world) = (saved_late(Kind::F64), World::new());
    restore(&bytes, &mut world).unwrap();
    assert!(world.insert(entity, Late::default()));
    world.validate();
    assert_eq!(world.get_json(entity, "Late-saved-1"), Some(json!({ "count": 5.0 })));
}

#[test]
fn only_an_empty_world_is_restored_into() {
    let mut world = World::new();
    world.spawn(());
    let problem = restore(&saved_late(Kind::U8).0, &mut world).unwrap_err();
    assert_eq!(problem.message, "a saved world can only be restored into an empty one");
}

#[test]
fn a_type_that_a_swap_took_back_is_not_saved() {
    let (mut world, gone) = (World::new(), Shape::new(Schema::new("Gone", Role::Component, [])).unwrap());
    let migration = world.migrate(&[gone.into()]).unwrap();
    load(&mut world, scene(r#"{ "components": { "Gone": {} } }"#)).unwrap();
    world.revert(migration);
    let mut restored = World::new();
    restore(&WorldImage::capture(&world).encode(), &mut restored).unwrap();
    assert_eq!((restored.hash(), restored.types().find("Gone")), (world.hash(), None));
}
