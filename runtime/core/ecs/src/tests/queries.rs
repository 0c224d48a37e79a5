//! Typed queries, and batches of bytes.

use super::*;
use crate::{Disabled, Matches, PAGE_ROWS, Page};
use caffeine_jobs::JobPool;

#[test]
fn filters_and_optional_terms_choose_entities() {
    let mut world = World::new();
    world.spawn(A(1));
    world.spawn((A(2), B(20)));
    world.spawn((A(4), Disabled));
    world.spawn(B(80));
    let mut sums = [0; 6];
    world.read::<&A>().for_each(|a| sums[0] += a.0);
    world.read::<&A>().with::<B>().for_each(|a| sums[1] += a.0);
    world.read::<&A>().without::<B>().without::<Padded>().for_each(|a| sums[2] += a.0);
    world.read::<(&A, Option<&B>)>().for_each(|(a, b)| sums[3] += a.0 + b.map_or(0, |b| b.0));
    world.read::<&A>().with::<Disabled>().for_each(|a| sums[4] += a.0);
    world.read::<(&A, Option<&Disabled>)>().for_each(|(a, _)| sums[5] += a.0);
    assert_eq!(sums, [3, 2, 1, 23, 4, 7]);
    assert_eq!((world.read::<Entity>().count(), world.query::<&mut Padded>().count()), (3, 0));

    let a = world.register::<A>();
    for (with, optional, batches) in
        [(vec![a], &[][..], 2), (vec![a], &[TypeId::DISABLED], 3), (vec![TypeId::DISABLED], &[], 1)]
    {
        let mut matches = Matches::new(with, optional, Vec::new());
        matches.refresh(&world);
        assert_eq!(matches.batches().len(), batches);
    }
}

#[test]
fn batches_and_workers_visit_each_row_once() {
    for workers in [0, 3] {
        let mut world = World::new();
        world.spawn_batch((0..2 * PAGE_ROWS as u32 + 1).map(A));
        world.spawn_batch((0..PAGE_ROWS as u32).map(|n| (A(n), B(5))));
        let add = |(a, b): (&mut A, Option<&B>)| a.0 += b.map_or(1, |b| b.0);
        world.query::<(&mut A, Option<&B>)>().par_for_each(&JobPool::new(workers), add);
        let mut batches = Vec::new();
        world.read::<(&A, Option<&B>)>().for_each_batch(|(a, b)| {
            assert!(a.is_sorted_by(|a, next| a.0 + 1 == next.0));
            batches.push((a[0].0, a.len(), b.map(<[B]>::len)));
        });
        assert_eq!(batches, [(1, 4096, None), (4097, 4096, None), (8193, 1, None), (5, 4096, Some(4096))]);
    }
}

#[test]
fn bytes_become_valid_values_on_the_way_in() {
    let mut world = World::new();
    let (entity, id) = (world.spawn(Padded::default()), world.register::<Padded>());
    let (batch, row) = world.batch_of(entity).unwrap();
    let mut page = Page::new(world.page_len(batch, id));
    page[0] = 200;
    assert_eq!(world.swap_page(batch, id, page)[0], 0);
    assert_eq!(world.get_bytes(entity, id).unwrap()[0], 1);
    world.write_row(batch, id, row, &[2; 8]);
    assert_eq!(world.get_bytes(entity, id).unwrap()[0], 1);
    assert_eq!(world.decode(&[2, 2, 2, 2, 0, 0, 0, 0]), Some(Padded { flag: true, value: 0.0 }));
    assert_eq!(world.decode::<Padded>(&[0; 7]), None);
}

#[test]
#[should_panic(expected = "writes a component that it names twice")]
fn a_query_cannot_alias_what_it_writes() {
    let mut world = World::new();
    world.spawn(A(0));
    assert_eq!(world.query::<(&A, &A)>().count(), 1);
    let _ = world.query::<(&A, (Entity, Option<&mut A>))>();
}
