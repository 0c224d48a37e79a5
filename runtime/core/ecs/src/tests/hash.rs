//! What the hash of a world sees.

use super::*;
use crate::Time;
use fastrand::Rng;

#[test]
fn padding_nan_bits_and_the_order_of_types_do_not_count() {
    let hash = |reversed: bool, value: [u8; 8]| {
        let mut world = World::new();
        if reversed {
            world.register::<B>();
        }
        let id = world.register::<Padded>();
        let entity = spawn_with(&mut world, id, &value);
        world.insert(entity, B(1));
        world.hash()
    };
    assert_eq!(hash(false, [1, 0, 0, 0, 0, 0, 0xc0, 0x7f]), hash(true, [1, 7, 7, 7, 1, 2, 0xff, 0xff]));
}

#[test]
fn it_changes_exactly_when_a_value_does() {
    let mut rng = Rng::with_seed(8);
    for round in 0..300 {
        let role = [Role::Component, Role::Resource][round % 2];
        let (shape, mut world) = (random::shape(&mut rng, role), World::new());
        let (id, entity) = (world.define(shape.clone()).unwrap(), world.spawn(()));
        let mut value = random::value(&mut rng, &shape);
        let mut observe = |value: &[u8]| {
            match role {
                Role::Component => assert!(world.insert_bytes(entity, id, value)),
                _ => world.set_resource_bytes(id, value),
            }
            (shape.write_json(value, &()).to_string(), world.hash())
        };
        for _ in 0..10 {
            let before = observe(&value);
            value[rng.usize(..shape.size())] ^= 1 << rng.u8(..8);
            let after = observe(&value);
            assert_eq!(before.0 == after.0, before.1 == after.1, "{before:?} {after:?}");
        }
    }
}

#[test]
fn it_sees_ids_tags_time_and_later_pages() {
    let mut world = World::new();
    world.spawn_batch((0..5000).map(A));
    let last = world.spawn(A(0));
    let mut hashes = std::collections::HashSet::from([world.hash()]);
    let steps: [&dyn Fn(&mut World); 5] = [
        &|world| world.get_mut::<A>(last).unwrap().0 = 1,
        &|world| assert!(world.insert(last, crate::Disabled)),
        &|world| assert!(world.despawn(last)),
        &|world| assert_ne!(world.spawn(A(0)), last),
        &|world| world.resource_mut::<Time>().tick = 1,
    ];
    for step in steps {
        step(&mut world);
        assert!(hashes.insert(world.hash()));
    }
}
