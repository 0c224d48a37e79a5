//! Bad values, heaps, and the sameness of runs.

use super::*;
use crate::{Filter, Space};
use caffeine_ecs::WorldImage;

fn heap(rig: &mut Rig, count: usize, seed: u64) {
    let mut rng = fastrand::Rng::with_seed(seed);
    rig.floor();
    [-260.0, 260.0].into_iter().for_each(|x| _ = rig.wall([x, 500.0], block(20.0, 1000.0)));
    rig.wall([0.0, 20.0], Collider2D { is_trigger: true, ..ball(60.0) });
    rig.body(
        [-200.0, 30.0],
        [10.0, 0.0],
        block(60.0, 8.0),
        RigidBody2D { is_kinematic: true, ..RigidBody2D::default() },
    );
    for index in 0..count {
        let at = [(index % 30) as f32 * 16.0 - 235.0 + rng.f32() * 3.0, 50.0 + (index / 30) as f32 * 17.0];
        let shape = if rng.bool() { ball(4.0 + rng.f32() * 2.0) } else { block(8.0 + rng.f32() * 4.0, 10.0) };
        rig.body(at, [0.0; 2], shape, RigidBody2D { mass: 1.0 + rng.f32(), ..material(rng.f32() * 0.5, 0.5) });
    }
}

#[test]
fn bad_values_stay_with_their_entities() {
    let healthy = |rig: &mut Rig| {
        rig.floor();
        rig.body([5000.0, 80.0], [20.0, 0.0], ball(8.0), RigidBody2D::default())
    };
    let (mut alone, mut rng) = (Rig::new(), fastrand::Rng::with_seed(4));
    let entity = healthy(&mut alone);
    alone.run(30);
    for _ in 0..200 {
        let mut rig = Rig::new();
        healthy(&mut rig);
        let neighbour = rig.body([0.0, 8.0], [0.0; 2], block(16.0, 16.0), RigidBody2D::default());
        for _ in 0..6 {
            let odd =
                [f32::NAN, f32::INFINITY, f32::NEG_INFINITY, 0.0, -1.0, f32::MAX, -1e30, 1e-30, f32::MIN_POSITIVE];
            let mut any = |usual: f32| if rng.u8(..5) == 0 { rng.choice(odd).unwrap() } else { usual };
            let mut body = RigidBody2D {
                mass: any(1.0),
                damping: any(0.0),
                gravity_scale: any(1.0),
                ..material(any(0.5), any(0.3))
            };
            (body.force, body.impulse, body.acceleration) =
                (vec2(0.0, any(0.0)), vec2(0.0, any(0.0)), vec2(0.0, any(0.0)));
            let collider =
                Collider2D { radius: any(4.0), offset: vec2(any(0.0), any(0.0)), ..block(any(9.0), any(9.0)) };
            let (at, velocity) = ([any(3.0), any(14.0)], [0.0, any(0.0)]);
            let (shape, layer) =
                (rng.choice([ColliderShape::Box, ColliderShape::Circle]).unwrap(), rng.choice([0, 0, 0, 99]).unwrap());
            rig.body(
                at,
                velocity,
                Collider2D { shape, layer, ..collider },
                RigidBody2D { is_kinematic: rng.u8(..4) == 0, ..body },
            );
        }
        rig.run(30);
        assert_eq!(rig.at(entity), alone.at(entity));
        assert!(rig.at(neighbour).is_finite() && Vec2::from(*rig.velocity(neighbour)).is_finite());
        restored(&rig, 0);
    }
}

#[test]
fn ten_thousand_on_one_spot_cost_bounded_work_and_gain_no_speed() {
    for collider in [ball(8.0), block(16.0, 16.0), Collider2D { is_trigger: true, ..ball(8.0) }] {
        let mut rig = Rig::weightless();
        let apart = rig.body([900.0, 0.0], [60.0, 0.0], ball(8.0), RigidBody2D::default());
        (0..10_000).for_each(|_| _ = rig.body([0.0; 2], [0.0; 2], collider, RigidBody2D::default()));
        rig.run(3);
        assert!(rig.begun().len() < 700_000);
        assert_near(rig.at(apart).x, 903.0, 0.001);
        rig.world.despawn(apart);
        rig.world.read::<(&Position2D, &Velocity2D)>().for_each(|(&at, &velocity)| {
            assert!(Vec2::from(at).length() < 800.0 && Vec2::from(velocity) == Vec2::ZERO);
        });
        let mut found = Vec::new();
        Space::of(&rig.world).nearest(Vec2::ZERO, 99.0, Filter { triggers: true, ..Filter::default() }, 4, &mut found);
        assert_eq!(found.len(), 4);
    }
}

fn restored(rig: &Rig, workers: usize) -> Rig {
    let mut world = World::new();
    crate::register(&mut world);
    WorldImage::decode("f", &WorldImage::capture(&rig.world).encode()).unwrap().restore("f", &mut world).unwrap();
    Rig::around(world, workers)
}

#[test]
fn a_run_is_the_same_for_any_workers_and_from_any_save() {
    let mut rig = Rig::new();
    heap(&mut rig, 300, 5);
    for round in 0..24 {
        let victim = rig.world.entities().nth(20 + round).unwrap();
        rig.world.despawn(if round % 6 == 0 { victim } else { Entity::NONE });
        let mut copy = restored(&rig, round % 4);
        rig.begun();
        for _ in 0..20 {
            drop(Space::of(&copy.world));
            [&mut rig, &mut copy].into_iter().for_each(|rig| rig.run(1));
            assert_eq!((rig.world.hash(), rig.begun()), (copy.world.hash(), copy.begun()), "{round}");
        }
    }
}

/// One of the things that a game may do to an entity between two ticks.
fn meddle(rig: &mut Rig, seed: u64) {
    let mut rng = fastrand::Rng::with_seed(seed);
    let bodies = Vec::from_iter(rig.world.entities().filter(|&it| rig.world.has::<RigidBody2D>(it)));
    let (body, way) = (rng.choice(bodies).unwrap(), vec2(rng.f32() - 0.5, rng.f32()));
    match rng.u8(..12) {
        0 => _ = rig.world.despawn(body),
        1 => _ = rig.body([way.x * 1400.0, 50.0], [0.0; 2], ball(5.0), material(0.0, 0.5)),
        2 => _ = rig.world.insert(body, Position2D::from(rig.at(body) + way * 9.0)),
        3 => *rig.velocity(body) = (way * 200.0).into(),
        4 => rig.state(body).impulse = way * 90.0,
        5 => (rig.state(body).is_kinematic, *rig.velocity(body)) = (rng.bool(), Velocity2D::default()),
        6 => rig.state(body).can_sleep ^= true,
        7 => _ = rig.state(body),
        8 => rig.world.get_mut::<Collider2D>(body).unwrap().size += way,
        9 => rig.world.get_mut::<Collider2D>(body).unwrap().is_trigger ^= true,
        10 => rig.world.get_mut::<Collider2D>(body).unwrap().is_one_way = seed.is_multiple_of(4),
        _ => _ = rig.world.insert(body, Strangers),
    }
}

#[test]
fn what_a_step_leaves_in_its_buffers_changes_no_result() {
    let mut half_asleep = 0;
    for seed in 0..6 {
        let (mut rig, mut rng) = (Rig::new(), fastrand::Rng::with_seed(seed));
        rig.floor();
        for index in 0..96 {
            let at =
                [(index / 8) as f32 * 120.0 + (index % 2) as f32 * 10.5 - 700.0, 5.0 + (index % 8 / 2) as f32 * 10.0];
            let shape = if rng.u8(..4) == 0 { ball(5.0) } else { block(10.0, 10.0) };
            rig.body(
                at,
                [0.0; 2],
                shape,
                RigidBody2D { can_sleep: index >= 40 || index % 8 > 0, ..material(0.0, 0.5) },
            );
        }
        for tick in 0..400 {
            let (mut fresh, edit) = (restored(&rig, 0), (rng.u8(..12) == 0).then(|| rng.u64(..)));
            let [old, new] = [&mut rig, &mut fresh].map(|rig| {
                edit.into_iter().for_each(|seed| meddle(rig, seed));
                rig.run(1);
                (rig.world.hash(), rig.begun(), rig.ended())
            });
            assert_eq!(old, new, "{seed} {tick}");
            let mut sleepers = 0;
            rig.world.read::<&RigidBody2D>().for_each(|body| sleepers += usize::from(body.is_asleep));
            half_asleep += usize::from((20..70).contains(&sleepers));
        }
    }
    assert!(half_asleep > 1000, "{half_asleep}");
}

#[test]
fn a_world_that_sleeps_misses_no_change() {
    let edits: [fn(&mut Rig, Entity); 7] = [
        |rig, floor| _ = rig.world.despawn(floor),
        |rig, floor| rig.world.get_mut::<Position2D>(floor).unwrap().y -= 2.0,
        |rig, floor| rig.world.get_mut::<Collider2D>(floor).unwrap().is_trigger = true,
        |rig, _| _ = rig.wall([0.0, 5.0], Collider2D { is_trigger: true, ..ball(9.0) }),
        |rig, _| rig.world.resource_mut::<Physics2D>().gravity = Vec2::Y,
        |rig, _| rig.world.query::<&mut Velocity2D>().for_each(|velocity| velocity.y = 90.0),
        |rig, _| rig.world.query::<&mut RigidBody2D>().for_each(|body| body.impulse.y = 90.0),
    ];
    for (index, edit) in edits.into_iter().enumerate() {
        let mut rig = Rig::new();
        let floor = rig.floor();
        let stack = [5.0, 15.0].map(|y| rig.body([0.0, y], [0.0; 2], block(10.0, 10.0), material(0.0, 0.5)));
        rig.run(60);
        assert!(stack.iter().all(|&body| rig.world.get::<RigidBody2D>(body).unwrap().is_asleep));
        let mut fresh = restored(&rig, 0);
        let [old, new] = [&mut rig, &mut fresh].map(|rig| {
            edit(rig, floor);
            let edited = rig.world.hash();
            rig.run(1);
            assert_ne!(rig.world.hash(), edited, "{index}");
            rig.world.hash()
        });
        assert_eq!(old, new, "{index}");
    }
}

#[test]
fn the_last_bodies_may_go_while_they_touch() {
    let mut rig = Rig::weightless();
    let pair = [0.0, 10.0].map(|x| rig.body([x, 0.0], [0.0; 2], ball(5.0), RigidBody2D::default()));
    rig.run(2);
    pair.into_iter().for_each(|body| _ = rig.world.despawn(body));
    rig.run(2);
    assert_eq!((rig.begun().len(), rig.ended().len()), (1, 1));
}

/// Which pairs are looked at together turns on the age of their list, so they must have no bearing on one another.
#[test]
fn a_contact_with_a_vast_circle_owes_nothing_to_a_fast_pair_elsewhere() {
    let mut rng = fastrand::Rng::with_seed(8);
    for _ in 0..200 {
        let (up, height) = (Vec2::from_angle(rng.f32() * std::f32::consts::TAU), 0.05 + rng.f32() * 0.3);
        let [alone, in_company] = [0, 2].map(|others| {
            let mut rig = Rig::weightless();
            rig.body([0.0; 2], [0.0; 2], ball(1e6), RigidBody2D::default());
            let (at, velocity) = (up * (1e6 + 4.0 + height), up * height * -30.0);
            let lander = rig.body(at.into(), velocity.into(), ball(4.0), RigidBody2D::default());
            for side in [-1.0, 1.0].into_iter().take(others) {
                rig.body([3e6 + side * 9.0, 0.0], [side * -900.0, 0.0], ball(4.0), RigidBody2D::default());
            }
            rig.run(1);
            (Vec2::from(*rig.velocity(lander)), rig.begun().into_iter().find(|it| it.a == lander))
        });
        assert_eq!(alone, in_company);
    }
}

#[test]
fn a_large_batch_is_written_as_a_small_one_and_not_past_its_quota() {
    let [many, few] = [100, 1].map(|count| {
        let mut rig = Rig::new();
        let tag = rig.world.register::<Strangers>();
        crate::set_tenants(
            &mut rig.world,
            vec![crate::Tenant { tag, touches_others: true, sees_places: true, most: 50 }],
        );
        let floor = rig.floor();
        let all = Vec::from_iter((0..count).map(|at| {
            let collider = Collider2D { offset: vec2(1.0, 2.0), ..ball(4.0) };
            let body = rig.body([at as f32 * 50.0, 20.0], [9.0, 0.0], collider, material(0.2, 0.5));
            rig.world.insert(body, Strangers);
            body
        }));
        let trace = Vec::from_iter((0..90).map(|_| {
            rig.run(1);
            (rig.at(all[0]), Vec2::from(*rig.velocity(all[0])), rig.state(all[0]).is_asleep)
        }));
        for (at, &body) in all.iter().enumerate() {
            let (is_left_out, is_unmoved) = (at >= 50, rig.at(body) == vec2(at as f32 * 50.0, 20.0));
            assert_eq!((is_unmoved, rig.state(body).ground != floor), (is_left_out, is_left_out));
        }
        trace
    });
    assert!(many == few && few[89].2);
}

#[test]
fn a_pile_settles_without_sinking_and_a_steady_tick_allocates_nothing() {
    let mut rig = Rig::new();
    heap(&mut rig, 600, 6);
    let platform =
        rig.world.entities().find(|&it| rig.world.get::<RigidBody2D>(it).is_some_and(|body| body.is_kinematic));
    rig.world.despawn(platform.unwrap());
    rig.inboxes.iter().for_each(|&(_, subscription)| rig.world.events_mut().unsubscribe(subscription));
    rig.run(900);
    let (space, mut found) = (Space::of(&rig.world), Vec::new());
    rig.world.read::<(Entity, &Position2D, &Collider2D, &RigidBody2D)>().for_each(|(ignore, &at, collider, body)| {
        assert!(body.is_asleep);
        let filter = Filter { ignore, ..Filter::default() };
        match collider.shape {
            ColliderShape::Box => space.overlap_box(at.into(), collider.size, filter, 99, &mut found),
            ColliderShape::Circle => space.overlap_circle(at.into(), collider.radius, filter, 99, &mut found),
            other => panic!("no query is known for a {other:?}"),
        }
    });
    assert!(found.iter().all(|it| it.distance > -0.1), "{:?}", found.iter().map(|it| it.distance).reduce(f32::min));
    drop(space);
    rig.world.query::<&mut RigidBody2D>().for_each(|body| body.can_sleep = false);
    rig.run(30);
    assert_eq!(allocation_counter::measure(|| rig.run(30)).count_total, 0);
}

#[derive(caffeine_schema::Component, Clone, Copy, Default)]
struct Strangers;

fn admit_stranger(rig: &mut Rig) {
    let tag = rig.world.register::<Strangers>();
    crate::set_tenants(
        &mut rig.world,
        vec![crate::Tenant { tag, touches_others: false, sees_places: false, most: 4096 }],
    );
}

#[test]
fn a_mod_that_buries_the_level_changes_no_body_of_the_games() {
    let [mut alone, mut buried] = [Rig::new(), Rig::new()];
    [&mut alone, &mut buried].into_iter().for_each(|rig| heap(rig, 60, 7));
    let own = Vec::from_iter(alone.world.entities());
    admit_stranger(&mut buried);
    for _ in 0..2048 {
        let slab = buried.wall([0.0, 10.0], block(4000.0, 4000.0));
        let stone = buried.body([0.0, 10.0], [0.0; 2], ball(4.0), RigidBody2D::default());
        [slab, stone].into_iter().for_each(|entity| _ = buried.world.insert(entity, Strangers));
    }
    buried.run(1);
    assert!(buried.begun().len() < 2048 * 9);
    buried.run(39);
    alone.run(40);
    own.into_iter().for_each(|entity| assert_eq!(buried.at(entity), alone.at(entity)));
}

#[test]
fn a_mods_body_under_anothers_entity_tells_it_nothing() {
    let mut rig = Rig::new();
    admit_stranger(&mut rig);
    let player = rig.world.spawn((Position2D::default(),));
    let [spy, stone] = [0.0, 99.0].map(|x| rig.body([x, 0.0], [0.0; 2], ball(4.0), RigidBody2D::default()));
    [spy, stone].into_iter().for_each(|entity| _ = rig.world.insert(entity, Strangers));
    rig.world.set_parent(spy, player).unwrap();
    rig.run(9);
    assert!(rig.at(spy) == Vec2::ZERO && rig.at(stone).y < 0.0);
}
