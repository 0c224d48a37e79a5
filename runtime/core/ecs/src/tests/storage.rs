//! Pages and batches as they are filled, emptied and used again.

use super::*;
use crate::{Observer, PAGE_ROWS, Parent};

/// Every id with its birth in the order of rows, the hash, and the events.
fn outcome(world: &World) -> (Vec<(Entity, u64)>, u64, usize, Entity) {
    world.validate();
    let rows = world.entities().map(|entity| (entity, world.birth(entity))).collect();
    (rows, world.hash(), world.events().pending_count(), world.peek_id(0))
}

#[test]
fn a_batch_spawns_what_single_spawns_would() {
    let bundle = |n: usize| (B(n as u32), (Padded { flag: true, value: n as f32 }, A(7)));
    let [mut single, mut sized, mut filtered] = [(); 3].map(|()| World::new());
    for world in [&mut single, &mut sized, &mut filtered] {
        world.events_mut().subscribe(TypeId::CREATED);
    }
    for count in [0, 1, 3, 5, PAGE_ROWS - 7, 2 * PAGE_ROWS + 1, 9] {
        (0..count).for_each(|n| _ = single.spawn(bundle(n)));
        sized.spawn_batch((0..count).map(bundle));
        filtered.spawn_batch((0..count).filter(|_| true).map(bundle));
        assert_eq!(outcome(&sized), outcome(&single));
        assert_eq!(outcome(&filtered), outcome(&single));
        for world in [&mut single, &mut sized, &mut filtered] {
            Vec::from_iter(world.entities().skip(1).step_by(3)).into_iter().for_each(|it| _ = world.despawn(it));
        }
    }
}

#[test]
fn a_batch_links_children_to_entities_of_the_same_batch() {
    let mut world = World::new();
    let ids = [0, 1, 2].map(|skip| world.peek_id(skip));
    world.spawn_batch([Entity::NONE, ids[0], ids[1]].map(|parent| (A(0), Parent { parent })));
    assert_eq!(ids.map(|entity| world.parent(entity)), [None, Some(ids[0]), Some(ids[1])]);
    world.validate();
}

#[test]
fn a_lookup_finds_only_the_live_holders_of_a_type_however_late_it_was_registered() {
    for earlier in [0, 300] {
        let mut world = World::new();
        (0..earlier).for_each(|n| _ = world.define(shape(&format!("T{n}"), Role::Component, &[])).unwrap());
        let (gone, other, holder) = (world.spawn(A(1)), world.spawn(B(2)), world.spawn(A(3)));
        world.despawn(gone);
        let reserved = world.reserve();
        let found = [gone, other, holder, reserved, Entity::NONE].map(|entity| world.lookup::<A>().get(entity));
        assert_eq!(found, [None, None, Some(&A(3)), None, None]);
        assert_eq!(world.lookup::<Padded>().get(holder), None);
        assert_eq!(world.read::<&A>().count(), 1);
    }
}

#[test]
fn values_of_every_size_survive_a_move() {
    for size in 1..=40 {
        let mut world = World::new();
        let id = world.define(component(&[("x", array(Kind::U8, size))])).unwrap();
        let value = |n: u8| Vec::from_iter((1..=size as u8).map(|byte| 50 * n + byte));
        let entities = [0, 1, 2, 3].map(|n| spawn_with(&mut world, id, &value(n)));
        world.insert(entities[1], A(0));
        for (n, entity) in (0..).zip(entities) {
            assert_eq!(world.get_bytes(entity, id), Some(&value(n)[..]));
        }
    }
}

#[test]
fn a_freed_batch_brings_no_component_to_its_next_archetype() {
    let mut world = World::new();
    world.spawn_batch((0..4 * PAGE_ROWS as u32).map(A));
    world.clear();
    world.spawn_batch((0..4 * PAGE_ROWS as u32).map(B));
    assert!(world.entities().all(|entity| !world.has::<A>(entity)));
    world.validate();
}

#[test]
fn rows_find_room_after_pages_were_cut_to_size() {
    let cuts: [fn(&mut World); 2] = [World::shrink_to_fit, |world| {
        let migration = world.migrate(&[component(&[("x", Kind::U64)])]).unwrap();
        world.revert(migration);
    }];
    for (cut, kept) in cuts.into_iter().flat_map(|cut| [0, 5, PAGE_ROWS + 5].map(|kept| (cut, kept))) {
        let mut world = World::new();
        let id = world.define(component(&[("x", Kind::U32)])).unwrap();
        let spawn = |world: &mut World, n: usize| spawn_with(world, id, &(n as u32).to_le_bytes());
        let mut entities = Vec::from_iter((0..=2 * PAGE_ROWS).map(|n| spawn(&mut world, n)));
        entities.drain(kept..).for_each(|entity| _ = world.despawn(entity));
        cut(&mut world);
        entities.extend((kept..=2 * PAGE_ROWS).map(|n| spawn(&mut world, n)));
        for (n, entity) in (0_u32..).zip(entities) {
            assert_eq!(world.get_bytes(entity, id), Some(&n.to_le_bytes()[..]));
        }
        world.validate();
    }
}

#[test]
fn a_row_that_arrives_counts_as_a_write_and_an_absent_term_does_not() {
    let mut world = World::new();
    let (first, id) = (world.spawn(A(0)), world.register::<A>());
    let (batch, _) = world.batch_of(first).unwrap();
    let changed = |world: &World| world.take_changed(batch, id, Observer::Physics);
    assert!(changed(&world) && !changed(&world));
    world.spawn_batch([A(1), A(2)]);
    assert!(changed(&world));
    world.despawn(first);
    assert!(changed(&world));
    let other = world.spawn((A(3), B(0)));
    world.query::<Option<(&mut A, &B)>>().for_each(drop);
    assert!(!changed(&world));
    world.remove::<B>(other);
    assert!(changed(&world));
}
