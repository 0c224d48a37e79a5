//! Deferred changes and reserved ids.

use super::*;
use crate::Commands;
use fastrand::Rng;

#[test]
fn pending_and_leaves_alive_foretell_what_applying_does() {
    let (mut rng, mut commands) = (Rng::with_seed(9), Commands::default());
    for _ in 0..500 {
        let mut world = World::new();
        let ids = [world.register::<A>(), world.register::<B>()];
        let mut entities = vec![world.spawn(A(1)), world.spawn(()), world.spawn(()), Entity::NONE];
        world.despawn(entities[2]);
        let mut unborn = vec![world.reserve(), world.reserve()];
        entities.extend(&unborn);
        for _ in 0..rng.usize(..16) {
            let (entity, id, value) = (entities[rng.usize(..6)], ids[rng.usize(..2)], rng.u32(..).to_le_bytes());
            match rng.u8(..8) {
                0 | 1 if let Some(reserved) = unborn.pop() => {
                    commands.spawn_bytes(reserved);
                    assert!(commands.leaves_alive(&world, reserved));
                    commands.add_bytes(id, &value);
                }
                2 => commands.despawn(entity),
                3 => commands.remove_id(entity, id),
                4 => drop(commands.pending(entity, id).flatten().map(|value| value.fill(7))),
                _ => commands.insert_bytes(entity, id, &[0; 4]).copy_from_slice(&value),
            }
        }
        let mut foretell = |entity| {
            commands.leaves_alive(&world, entity).then(|| {
                ids.map(|id| match commands.pending(entity, id) {
                    Some(value) => value.map(Vec::from),
                    None => world.get_bytes(entity, id).map(Vec::from),
                })
            })
        };
        let foretold: Vec<_> = entities.iter().map(|&entity| foretell(entity)).collect();
        commands.apply(&mut world);
        world.validate();
        for (&entity, foretold) in entities.iter().zip(foretold) {
            assert_eq!(
                world.contains(entity).then(|| ids.map(|id| world.get_bytes(entity, id).map(Vec::from))),
                foretold
            );
        }
    }
}

#[test]
fn typed_commands_register_their_types_and_apply_once() {
    let (mut world, mut commands) = (World::new(), Commands::default());
    commands.spawn(B(9));
    commands.clear();
    commands.spawn((A(1), B(2), A(3)));
    commands.apply(&mut world);
    commands.apply(&mut world);
    let all: Vec<_> = world.entities().map(|entity| (world.get(entity), world.get(entity))).collect();
    assert_eq!(all, [(Some(&A(3)), Some(&B(2)))]);
}

#[test]
fn peeked_ids_are_the_reserved_ones_and_released_ones_come_again() {
    let mut world = World::new();
    world.spawn_batch([A(0); 3]);
    world.clear();
    let peeked = [0, 1, 2, 3, 4].map(|skip| world.peek_id(skip));
    assert_eq!(peeked.map(|_| world.reserve()), peeked);
    assert!(!peeked.iter().any(|&entity| world.contains(entity) || world.despawn(entity)));
    peeked.iter().rev().for_each(|&entity| world.release(entity));
    assert_eq!(peeked.map(|_| world.spawn(())), peeked);
}

#[test]
#[should_panic(expected = "is not reserved")]
fn a_live_id_cannot_be_spawned_again() {
    let (mut world, mut commands) = (World::new(), Commands::default());
    commands.spawn_bytes(world.spawn(A(0)));
    commands.apply(&mut world);
}

#[test]
#[should_panic(expected = "is not reserved")]
fn a_live_id_cannot_be_released() {
    let mut world = World::new();
    let entity = world.spawn(());
    world.release(entity);
}
