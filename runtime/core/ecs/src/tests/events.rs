//! Queues, readers and handlers.

use super::*;
use crate::{Delivery, Destroy, Listener, OnEntityCreated, OnEntityDestroyed, QueueFull};
use caffeine_schema::{Event, Resource};
use fastrand::Rng;
use std::cmp::Reverse;
use std::sync::OnceLock;

#[derive(Event, Clone, Copy, Debug, Default, PartialEq)]
struct Digit(u8);

/// The digits that handlers heard, as one number.
#[derive(Resource, Clone, Copy, Default)]
struct Heard(u64);

fn hear(world: &mut World, digit: &mut Delivery<Digit>) {
    let heard = &mut world.resource_mut::<Heard>().0;
    *heard = *heard * 10 + u64::from(digit.0);
}

fn dispatch(world: &mut World) -> u64 {
    world.dispatch_events();
    std::mem::take(world.resource_mut::<Heard>()).0
}

#[test]
fn each_reader_sees_each_event_once_by_priority_then_order() {
    let (mut rng, mut world) = (Rng::with_seed(10), World::new());
    let id = world.register::<Digit>();
    let mut readers: Vec<(_, Vec<(i32, u8)>)> = Vec::new();
    for _ in 0..5000 {
        let chosen = rng.usize(..4);
        match rng.u8(..12) {
            0 if readers.len() < 4 => readers.push((world.events_mut().subscribe(id), Vec::new())),
            1 if chosen < readers.len() => world.events_mut().unsubscribe(readers.remove(chosen).0),
            2 | 3 if let Some((reader, expected)) = readers.get_mut(chosen) => {
                let mut unread = Vec::new();
                world.events().unread(*reader, &mut unread);
                world.events_mut().mark_read(*reader);
                expected.sort_by_key(|&(priority, _)| Reverse(priority));
                let seen =
                    unread.iter().map(|&(priority, serial)| (priority, world.events().get(id, serial).unwrap()[0]));
                assert_eq!(seen.collect::<Vec<_>>(), std::mem::take(expected));
            }
            4 => {
                world.end_tick();
                let longest = readers.iter().map(|(_, unread)| unread.len()).max();
                assert_eq!(world.events().pending_count(), longest.unwrap_or(0));
            }
            _ => {
                let (priority, value) = ([i32::MIN, 0, 1, i32::MAX][chosen], rng.u8(..));
                world.publish_with_priority(Digit(value), priority).unwrap();
                readers.iter_mut().for_each(|(_, unread)| unread.push((priority, value)));
            }
        }
    }
}

#[test]
fn edits_and_cancellations_reach_only_later_readers() {
    let mut world = World::new();
    world.subscribe(hear);
    world.subscribe::<Digit>(|_, digit| if digit.0 == 1 { digit.cancel() } else { digit.0 += 5 });
    world.subscribe(hear);
    for (digit, priority) in [(1, 0), (2, 0), (3, 1)] {
        world.publish_with_priority(Digit(digit), priority).unwrap();
    }
    assert_eq!([dispatch(&mut world), dispatch(&mut world)], [38_127, 0]);
}

#[test]
fn handlers_may_subscribe_and_unsubscribe() {
    let mut world = World::new();
    let both = Arc::new(OnceLock::<[Listener; 2]>::new());
    let shared = both.clone();
    let first = world.subscribe(move |world, digit| {
        hear(world, digit);
        assert_eq!(shared.get().unwrap().map(|listener| world.unsubscribe(listener)), [true; 2]);
        world.subscribe(hear);
    });
    both.set([first, world.subscribe(hear)]).unwrap();
    world.publish(Digit(1)).and(world.publish(Digit(2))).unwrap();
    assert_eq!(dispatch(&mut world), 1);
    world.publish(Digit(3)).unwrap();
    assert_eq!(dispatch(&mut world), 3);
    assert!(!world.unsubscribe(first));
}

#[test]
fn what_a_handler_publishes_waits_for_the_next_dispatch() {
    let mut world = World::new();
    world.subscribe(|world, digit| {
        hear(world, digit);
        world.publish(Digit(digit.0 + 1)).unwrap();
        world.dispatch_events();
    });
    world.publish(Digit(1)).unwrap();
    assert_eq!([(); 3].map(|()| dispatch(&mut world)), [1, 2, 3]);
}

#[test]
fn a_queue_is_limited_by_count_and_by_bytes_until_it_is_read() {
    for (size, limit) in [(1, 1 << 20), (16 << 10, 4096)] {
        let (mut world, value) = (World::new(), vec![0; size]);
        let id = world.define(shape("E", Role::Event, &[("x", array(Kind::U8, size))])).unwrap();
        let reader = world.events_mut().subscribe(id);
        (0..limit).for_each(|_| world.publish_bytes(id, 0, &value).unwrap());
        world.end_tick();
        assert_eq!(world.publish_bytes(id, 0, &value), Err(QueueFull));
        world.events_mut().mark_read(reader);
        world.end_tick();
        assert_eq!(world.events().room(id), limit);
    }
}

#[test]
fn every_way_to_come_and_go_is_announced() {
    let (mut world, mut commands) = (World::new(), crate::Commands::default());
    let (sender, heard) = std::sync::mpsc::channel();
    let other = sender.clone();
    world.subscribe::<OnEntityCreated>(move |_, event| sender.send((true, event.entity)).unwrap());
    world.subscribe::<OnEntityDestroyed>(move |_, event| other.send((false, event.entity)).unwrap());
    let [a, b, c] = [0, 1, 2].map(|skip| world.peek_id(skip));
    world.spawn(());
    world.spawn_batch([Destroy]);
    commands.spawn(A(0));
    commands.apply(&mut world);
    world.despawn(a);
    world.end_tick();
    world.clear();
    world.dispatch_events();
    assert_eq!(Vec::from_iter(heard.try_iter()), [(true, a), (true, b), (true, c), (false, a), (false, b), (false, c)]);
}
