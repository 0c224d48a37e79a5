//! Queries against brute force, whose geometry is its own.

use super::*;
use crate::{Filter, Space};
use glam::DVec2;

fn distance(at: Vec2, collider: &Collider2D, point: DVec2) -> f64 {
    let from_center = point - (at + collider.offset).as_dvec2();
    let outside = from_center.abs() - collider.size.as_dvec2() / 2.0;
    match collider.shape {
        ColliderShape::Circle => from_center.length() - f64::from(collider.radius),
        ColliderShape::Box => outside.max(DVec2::ZERO).length() + outside.max_element().min(0.0),
        other => panic!("no distance is known for a {other:?}"),
    }
}

#[test]
fn every_query_agrees_with_brute_force_as_the_world_changes() {
    let (mut rng, mut found, mut hits) = (fastrand::Rng::with_seed(3), Vec::new(), 0);
    let point = |rng: &mut fastrand::Rng| (vec2(rng.f32(), rng.f32()) - 0.5) * 400.0;
    let mut rig = Rig::new();
    for round in 0..60 {
        for _ in 0..rng.usize(..14) {
            let shape = if rng.bool() {
                ball(1.0 + rng.f32() * 20.0)
            } else {
                block(1.0 + rng.f32() * 60.0, 1.0 + rng.f32() * 30.0)
            };
            let (layer, offset, is_static, is_trigger) =
                (rng.u32(..3), point(&mut rng) / 20.0, rng.bool(), rng.u8(..5) == 0);
            let entity = rig.world.spawn((
                Position2D::from(point(&mut rng)),
                Collider2D { layer, offset, is_static, is_trigger, ..shape },
            ));
            match rng.u8(..3) {
                0 => _ = rig.world.insert(entity, RigidBody2D::default()),
                1 => _ = rig.world.insert(entity, Velocity2D::from(point(&mut rng))),
                _ => {}
            }
        }
        let entities: Vec<_> = rig.world.entities().collect();
        for _ in 0..3 {
            let entity = rng.choice(&entities).copied().unwrap_or_default();
            match rng.u8(..4) {
                0 => _ = rig.world.despawn(entity),
                1 => _ = rig.world.insert(entity, Position2D::from(point(&mut rng))),
                2 => _ = rig.world.insert(entity, caffeine_ecs::Disabled),
                _ => rig.run(round % 2),
            }
        }
        let space = Space::of(&rig.world);
        for _ in 0..30 {
            let filter = Filter {
                mask: rng.u32(1..8),
                triggers: rng.bool(),
                ignore: rng.choice(&entities).copied().unwrap_or_default(),
            };
            let mut all = Vec::new();
            rig.world.read::<(Entity, &Position2D, &Collider2D)>().for_each(|(entity, &at, &collider)| {
                let counts = filter.mask >> collider.layer & 1 == 1
                    && entity != filter.ignore
                    && (filter.triggers || !collider.is_trigger);
                all.extend(counts.then_some((entity, Vec2::from(at), collider)));
            });
            let (center, radius, size) = (point(&mut rng), rng.f32() * 80.0, point(&mut rng).abs());
            let agrees = |found: &mut Vec<crate::Found>, depth: &dyn Fn(Vec2, &Collider2D) -> f64| {
                for (entity, at, collider) in &all {
                    let count = found.extract_if(.., |it| it.entity == *entity && it.position == *at).count();
                    assert!(depth(*at, collider).abs() < 1e-3 || count == usize::from(depth(*at, collider) < 0.0));
                }
                assert_eq!(*found, []);
            };
            space.overlap_circle(center, radius, filter, usize::MAX, &mut found);
            agrees(&mut found, &|at, collider| distance(at, collider, center.as_dvec2()) - f64::from(radius));
            space.overlap_box(center, size, filter, usize::MAX, &mut found);
            agrees(&mut found, &|at, collider| {
                distance(
                    at,
                    collider,
                    (at + collider.offset).clamp(center - size / 2.0, center + size / 2.0).as_dvec2(),
                )
            });

            let mut distances: Vec<_> =
                all.iter().map(|(_, at, collider)| distance(*at, collider, center.as_dvec2())).collect();
            distances.retain(|&distance| distance <= f64::from(radius));
            distances.sort_by(f64::total_cmp);
            let count = rng.usize(..6);
            space.nearest(center, radius, filter, count, &mut found);
            assert_eq!(found.len(), distances.len().min(count));
            found.drain(..).zip(distances).for_each(|(it, expected)| assert_near(it.distance, expected as f32, 1e-3));

            let direction = [Vec2::X, Vec2::NEG_Y, point(&mut rng).normalize()][rng.usize(..5).min(2)];
            let march = |(_, at, collider): &(Entity, Vec2, Collider2D)| {
                let depth = |along: f64| distance(*at, collider, center.as_dvec2() + direction.as_dvec2() * along);
                let mut along = 0.0;
                while depth(along) > 1e-6 && along <= 300.0 {
                    along += depth(along);
                }
                (along > 0.0 && along <= 300.0).then_some(along as f32)
            };
            let (hit, expected) =
                (space.raycast(center, direction * 3.0, 300.0, filter), all.iter().filter_map(march).reduce(f32::min));
            assert_eq!(hit.is_some(), expected.is_some());
            if let Some((hit, expected)) = hit.zip(expected) {
                assert_near(hit.distance, expected, 0.02);
                let (_, at, collider) = all.iter().find(|(entity, ..)| *entity == hit.entity).unwrap();
                assert_near(distance(*at, collider, (hit.point + hit.normal).as_dvec2()) as f32, 1.0, 0.01);
                hits += 1;
            }
        }
    }
    assert!(hits > 500);
}

#[test]
fn odd_queries_find_nothing_and_endless_ones_work() {
    let (mut rig, mut found, all) = (Rig::new(), Vec::new(), Filter::default());
    let wall = rig.wall([50.0, 0.0], ball(10.0));
    rig.wall([0.0, 30.0], Collider2D { is_one_way: true, ..block(9.0, 2.0) });
    let space = Space::of(&rig.world);
    for (point, size) in [(Vec2::NAN, 99.0), (Vec2::INFINITY, 99.0), (Vec2::ZERO, f32::NAN), (vec2(50.0, 0.0), -1.0)] {
        space.overlap_circle(point, size, all, 9, &mut found);
        space.overlap_box(point, Vec2::splat(size), all, 9, &mut found);
        space.nearest(point, size, all, 9, &mut found);
        assert_eq!((&found[..], space.raycast(point, Vec2::X, size, all)), (&[][..], None));
    }
    assert_eq!([Vec2::ZERO, Vec2::NAN, Vec2::Y].map(|way| space.raycast(Vec2::ZERO, way, 99.0, all)), [None; 3]);
    assert_near(space.raycast(vec2(0.0, 40.0), Vec2::NEG_Y, 99.0, all).unwrap().distance, 9.0, 1e-3);
    let hit = space.raycast(Vec2::ZERO, Vec2::X, f32::INFINITY, all).unwrap();
    assert!(hit.entity == wall && (hit.distance - 40.0).abs() < 1e-3);
    space.overlap_circle(Vec2::ZERO, f32::INFINITY, all, 1, &mut found);
    space.nearest(Vec2::ZERO, f32::INFINITY, all, 9, &mut found);
    assert_eq!(found.len(), 3);
}

#[test]
fn a_ray_along_a_seam_meets_a_tile_and_one_along_the_floor_none() {
    let mut rig = Rig::new();
    (0..64)
        .for_each(|at| _ = rig.wall([8.0 + 16.0 * (at % 8) as f32, -8.0 - 16.0 * (at / 8) as f32], block(16.0, 16.0)));
    let cast =
        |from, way| Space::of(&rig.world).raycast(from, way, 500.0, Filter::default()).map(|hit| hit.distance.round());
    for seam in (1..8).map(|at| 16.0 * at as f32) {
        for zero in [0.0, -0.0] {
            assert_eq!(cast(vec2(seam, 40.0), vec2(zero, -1.0)), Some(40.0));
            assert_eq!(cast(vec2(-40.0, -seam), vec2(1.0, zero)), Some(40.0));
            assert_eq!(cast(vec2(seam, 0.0), vec2(1.0, zero)), None);
        }
    }
}

#[test]
fn a_change_of_velocity_after_a_query_alters_no_later_query_and_still_reaches_the_step() {
    let [(first, _), (second, is_hit)] = [false, true].map(|asks_early| {
        let (mut rig, mut rng, mut found) = (Rig::new(), fastrand::Rng::with_seed(4), Vec::new());
        let mut any = || vec2(rng.f32(), rng.f32()) * 50.0;
        (0..99).for_each(|_| _ = rig.world.spawn((Position2D::from(any()), Velocity2D::default(), ball(1.0))));
        rig.world.spawn((Position2D::from(vec2(900.0, 25.0)), Collider2D { is_trigger: true, ..block(9.0, 99.0) }));
        drop(asks_early.then(|| Space::of(&rig.world)));
        rig.world.query::<&mut Velocity2D>().for_each(|velocity| velocity.x = 60_000.0 + 999.0 * any().x);
        Space::of(&rig.world).overlap_circle(Vec2::ZERO, 99.0, Filter::default(), 20, &mut found);
        rig.run(1);
        (
            found,
            rig.world
                .host::<crate::state::Physics>()
                .is_some_and(|physics| caffeine_ecs::HostData::save(physics).is_some()),
        )
    });
    assert!(first.len() == 20 && first == second && is_hit);
}
