//! The world against a map of maps.

use super::*;
use crate::{Commands, Destroy, Disabled, Matches, Name, PAGE_ROWS, Time};
use fastrand::Rng;
use std::collections::BTreeMap;

type Model = BTreeMap<Entity, BTreeMap<TypeId, Vec<u8>>>;

fn assert_same(world: &World, model: &Model, matches: &mut Matches, [a, b]: [TypeId; 2]) {
    world.validate();
    assert_eq!(world.entity_count(), model.len());
    for (&entity, components) in model {
        assert!(world.components(entity).iter().eq(components.keys()));
        assert!(components.iter().all(|(&id, value)| world.get_bytes(entity, id) == Some(value)));
    }
    let wanted = model.iter().filter(|(_, has)| !has.contains_key(&b) && !has.contains_key(&TypeId::DISABLED));
    let wanted: Vec<_> = wanted.filter_map(|(&entity, has)| Some((entity, has.get(&a)?.clone()))).collect();
    let (mut typed, mut dynamic) = (Vec::new(), Vec::new());
    world
        .read::<(Entity, &A)>()
        .without::<B>()
        .for_each(|(entity, a)| typed.push((entity, a.0.to_le_bytes().to_vec())));
    matches.refresh(world);
    for &batch in matches.batches() {
        let values = world.batch_column(batch, a).unwrap().chunks(4).map(Vec::from);
        dynamic.extend(world.batch_entities(batch).iter().copied().zip(values));
    }
    assert_eq!(typed, dynamic);
    typed.sort();
    assert_eq!(typed, wanted);
}

/// Random changes to a world that starts with `rows` entities in one archetype.
fn run(seed: u64, rows: usize, steps: usize, check_every: usize) {
    let (mut rng, mut world, mut model) = (Rng::with_seed(seed), World::new(), Model::new());
    let (a, b) = (world.register::<A>(), world.register::<B>());
    let odd = world.define(component(&[("x", array(Kind::U8, 3))])).unwrap();
    let mut matches = Matches::new(vec![a], &[], vec![b]);
    world.spawn_batch((0..rows as u32).map(A));
    let mut ever: Vec<_> = world.entities().collect();
    model.extend(ever.iter().zip(0_u32..).map(|(&entity, n)| (entity, [(a, n.to_le_bytes().into())].into())));
    ever.push(Entity::NONE);
    let mut commands = Commands::default();
    for step in 0..steps {
        let (entity, number, deferred) = (ever[rng.usize(..ever.len())], rng.u32(..), rng.bool());
        let id = [a, b, odd, TypeId::DISABLED, TypeId::DESTROY][rng.usize(..5)];
        let value = number.to_le_bytes()[..world.types()[id].shape.size()].to_vec();
        let alive = model.contains_key(&entity);
        assert_eq!(world.contains(entity), alive);
        match rng.u8(..20) {
            0..6 => {
                let (peeked, spawned) = (world.peek_id(0), world.spawn(A(number)));
                assert!(peeked == spawned && !ever.contains(&spawned));
                ever.push(spawned);
                model.insert(spawned, [(a, number.to_le_bytes().into())].into());
            }
            6..13 => {
                match (deferred, id == b) {
                    (true, true) => commands.insert(entity, B(number)),
                    (true, false) => assert_eq!(commands.insert_bytes(entity, id, &value), value),
                    (false, true) => assert_eq!(world.insert(entity, B(number)), alive),
                    (false, false) => assert_eq!(world.insert_bytes(entity, id, &value), alive),
                }
                model.get_mut(&entity).map(|has| has.insert(id, value));
            }
            13..16 => {
                let had = model.get_mut(&entity).and_then(|has| has.remove(&id));
                match (deferred, id == a) {
                    (true, true) => commands.remove::<A>(entity),
                    (true, false) => commands.remove_id(entity, id),
                    (false, true) => assert_eq!(world.remove::<A>(entity).map(|a| a.0.to_le_bytes().into()), had),
                    (false, false) => assert_eq!(world.remove_id(entity, id), had.is_some()),
                }
            }
            16..19 => {
                model.remove(&entity);
                if deferred { commands.despawn(entity) } else { assert_eq!(world.despawn(entity), alive) }
            }
            _ => {
                world.end_tick();
                model.retain(|_, has| !has.contains_key(&TypeId::DESTROY));
            }
        }
        commands.apply(&mut world);
        if step % check_every == 0 {
            assert_same(&world, &model, &mut matches, [a, b]);
        }
    }
    world.clear();
    assert_same(&world, &Model::new(), &mut matches, [a, b]);
    assert!(!ever.iter().any(|&entity| world.contains(entity)));
}

#[test]
fn small_worlds_follow_the_model() {
    (0..12).for_each(|seed| run(seed, 0, 400, 1));
}

#[test]
fn worlds_at_a_page_boundary_follow_the_model() {
    run(1, PAGE_ROWS + 2, 600, 30);
    run(2, 2 * PAGE_ROWS + 20, 600, 60);
}

#[test]
fn a_name_finds_its_oldest_bearer() {
    let mut world = World::new();
    let (spare, old) = (world.spawn(()), world.spawn((Name::from("Twin"), Disabled)));
    world.despawn(spare);
    let young = world.spawn((Name::from("Twin"), A(0)));
    assert_eq!((world.find("Twin"), world.find("twin"), world.find("Twin\0")), (Some(old), None, None));
    world.insert(old, Destroy);
    assert_eq!(world.find("Twin"), Some(old));
    world.end_tick();
    assert_eq!(world.find("Twin"), Some(young));
}

#[test]
fn resources_are_shared_by_both_apis_and_outlast_clear() {
    let mut world = World::new();
    assert_eq!(*world.resource::<Time>(), Time::at(0, 60));
    *world.resource_mut() = Time::at(216_000, 60);
    world.clear();
    assert_eq!(world.resource_json("Time").unwrap()["elapsed"], 3600.0);
    world.set_resource_bytes(world.types().find("Time").unwrap(), &[0; 32]);
    assert_eq!(world.resource::<Time>().tick_rate, 0);
    let taken = world.define(shape("Time", Role::Resource, &[])).unwrap_err();
    assert_eq!(taken.to_string(), "`Time`: another type has this name");
}
