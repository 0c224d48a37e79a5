//! What must feel right in a platformer.

use super::*;

#[test]
fn a_row_or_a_wall_of_tiles_is_one_surface() {
    for (collider, is_static) in [(block(12.0, 12.0), true), (ball(6.0), true), (block(12.0, 12.0), false)] {
        for (along, into) in
            [(Vec2::X, Vec2::NEG_Y), (Vec2::NEG_X, Vec2::NEG_Y), (Vec2::NEG_Y, Vec2::X), (Vec2::Y, Vec2::NEG_X)]
        {
            for (speed, press, sunk) in
                [(37.0, 0.0, 0.0), (200.0, 300.0, 0.0), (900.0, 50.0, 0.0), (150.0, 0.0, 1.0), (150.0, 900.0, -9.0)]
            {
                let (mut rig, origin) = (Rig::new(), vec2(3000.3, -1000.7));
                for (column, depth) in (-2..70).flat_map(|column| [(column, 8.0), (column, 24.0)]) {
                    let at = origin + along * 16.0 * column as f32 + into * depth;
                    rig.world.spawn((Position2D::from(at), Collider2D { is_static, ..block(16.0, 16.0) }));
                }
                let body = RigidBody2D { gravity_scale: f32::from(into.y != 0.0), ..material(0.0, 0.0) };
                let body = rig.body((origin + into * (sunk - 6.0)).into(), [0.0, 0.0], collider, body);
                for _ in 0..60 {
                    *rig.velocity(body) = (along * speed + into * press).into();
                    rig.run(1);
                }
                let (way, case) = (rig.at(body) - origin, format!("{collider:?} {along} {speed} {press} {sunk}"));
                assert!((way.dot(along) - speed).abs() < 0.05 && (way.dot(into) + 6.0).abs() < 0.03, "{way} {case}");
            }
        }
    }
}

#[test]
fn a_body_runs_over_crates_and_stops_at_a_step() {
    let mut rig = Rig::new();
    rig.wall([-100.0, -8.0], block(200.0, 16.0));
    rig.wall([50.0, -24.0], block(400.0, 16.0));
    (0..6).for_each(|index| {
        _ = rig.body([8.0 + 16.0 * index as f32, -8.0], [0.0; 2], block(16.0, 16.0), material(0.0, 0.5))
    });
    rig.wall([146.0, -8.0], block(100.0, 16.0));
    rig.wall([204.0, -7.0], block(16.0, 18.0));
    let hero = rig.body([-50.0, 12.0], [0.0; 2], block(12.0, 24.0), material(0.0, 0.0));
    for tick in 1..200 {
        rig.velocity(hero).x = 120.0;
        rig.run(1);
        assert_near(rig.at(hero).x, (-50.0 + 2.0 * tick as f32).min(190.0), 0.05);
        assert!(rig.state(hero).on_ground, "{tick}");
    }
    assert!(rig.state(hero).on_right_wall && !rig.state(hero).on_left_wall && !rig.state(hero).on_ceiling);
}

#[test]
fn a_stack_of_twenty_stands_for_a_minute() {
    for (can_sleep, gap, restitution) in [(true, 0.0, 0.5), (false, 0.0, 0.5), (false, 2.0, 0.5), (true, 10.0, 0.0)] {
        let mut rig = Rig::new();
        rig.floor();
        let body = RigidBody2D { can_sleep, restitution, ..RigidBody2D::default() };
        let place = |level: i32| [(level % 3) as f32, 16.0 + (32.0 + gap) * level as f32];
        let stack: Vec<_> = (0..20).map(|level| rig.body(place(level), [0.0; 2], block(32.0, 32.0), body)).collect();
        rig.run(600);
        let settled: Vec<_> = stack.iter().map(|&entity| rig.at(entity)).collect();
        rig.begun();
        rig.run(3000);
        for (level, &entity) in (0..).zip(&stack) {
            assert_eq!(
                (rig.at(entity).x, rig.state(entity).is_asleep, rig.state(entity).on_ground),
                (place(level)[0], can_sleep, true)
            );
            assert_near(rig.at(entity).y, 16.0 + 32.0 * level as f32, 0.3);
            assert_near(rig.at(entity).y, settled[level as usize].y, if can_sleep { 0.0 } else { 0.02 });
        }
        assert_eq!(rig.begun(), []);
    }
}

#[test]
fn sleepers_wake_when_their_support_goes() {
    type Removal = fn(&mut Rig, Entity);
    let removals: [Removal; 6] = [
        |rig, support| _ = rig.world.despawn(support),
        |rig, support| _ = rig.world.insert(support, caffeine_ecs::Disabled),
        |rig, support| _ = rig.world.remove::<Collider2D>(support),
        |rig, support| rig.world.get_mut::<Position2D>(support).unwrap().x = 500.0,
        |rig, support| rig.world.get_mut::<Collider2D>(support).unwrap().is_trigger = true,
        |rig, support| rig.world.get_mut::<Collider2D>(support).unwrap().mask = 0,
    ];
    for (case, removal) in removals.iter().enumerate() {
        for kind in 0..4 {
            let mut rig = Rig::new();
            rig.floor();
            let support = rig
                .world
                .spawn((Position2D { x: 0.0, y: 8.0 }, Collider2D { is_static: kind == 0, ..block(16.0, 16.0) }));
            if kind > 1 {
                rig.world.insert(support, RigidBody2D { is_kinematic: kind == 2, ..material(0.0, 0.3) });
            }
            let stack = [24.0, 40.0].map(|y| rig.body([0.0, y], [0.0; 2], block(16.0, 16.0), material(0.0, 0.3)));
            rig.run(60);
            assert!(stack.iter().all(|&entity| rig.state(entity).is_asleep));
            removal(&mut rig, support);
            rig.run(1);
            assert!(rig.at(stack[1]).y < 39.95, "{case} {kind}");
            rig.run(120);
            assert!((rig.at(stack[1]).y - 24.0).abs() < 0.05 && rig.state(stack[1]).is_asleep, "{case} {kind}");
        }
    }
}

#[test]
fn sleepers_wake_when_they_are_hit_or_gravity_turns_and_for_nothing_else() {
    let mut rig = Rig::new();
    rig.floor();
    let row = [0.0, 16.0].map(|x| rig.body([x, 8.0], [0.0; 2], block(16.0, 16.0), material(0.0, 0.0)));
    rig.run(60);
    rig.wall([900.0, 8.0], block(16.0, 16.0));
    rig.body([-60.0, 8.0], [300.0, 0.0], block(16.0, 16.0), material(0.0, 0.0));
    rig.run(3);
    assert!(rig.state(row[0]).is_asleep);
    rig.run(30);
    assert_near(rig.velocity(row[1]).x, 100.0, 1.0);
    rig.world.query::<&mut Velocity2D>().for_each(|velocity| velocity.x = 0.0);
    rig.run(60);
    assert!(rig.state(row[0]).is_asleep);
    rig.world.resource_mut::<Physics2D>().gravity.y = GRAVITY;
    rig.run(10);
    assert!(rig.at(row[0]).y > 15.0);
}

#[test]
fn a_bullet_never_passes_a_thin_wall() {
    let mut rng = fastrand::Rng::with_seed(2);
    for case in 0..600 {
        let mut rig = Rig::weightless();
        let wall =
            rig.world.spawn((Position2D::default(), Collider2D { is_static: case % 3 == 0, ..block(4.0, 4000.0) }));
        if case % 3 == 1 {
            rig.world.insert(wall, RigidBody2D { mass: 1e6, ..RigidBody2D::default() });
        }
        let velocity = Vec2::from_angle((rng.f32() - 0.5) * 2.4) * 6000.0;
        let shape = [ball(2.0), block(4.0, 4.0)][case % 2];
        let bullet = rig.body([-4.0 - rng.f32() * 200.0, 0.0], velocity.into(), shape, material(rng.f32(), rng.f32()));
        for _ in 0..8 {
            rig.run(1);
            assert!(rig.at(bullet).x < rig.at(wall).x - 3.9, "{case}");
        }
        assert_eq!(rig.begun().len(), 1, "{case}");
    }
}

#[test]
fn what_is_knocked_or_turned_does_not_pass_a_wall_either() {
    let mut rig = Rig::weightless();
    rig.wall([40.0, 0.0], block(4.0, 400.0));
    let pea = rig.body([0.0, 0.0], [0.0; 2], ball(2.0), RigidBody2D { mass: 0.01, ..material(0.0, 0.0) });
    rig.body([-10.0, 0.0], [6000.0, 0.0], block(4.0, 4.0), material(0.0, 0.0));
    rig.wall([0.0, -1000.0], block(400.0, 4.0));
    rig.wall([50.0, -990.0], block(4.0, 16.0));
    let skimmer = rig.body([0.0, -990.0], [6000.0, -6000.0], block(4.0, 4.0), material(0.0, 0.0));
    rig.run(20);
    assert!(rig.at(pea).x < 38.0 && rig.at(skimmer).x < 46.1, "{} {}", rig.at(pea), rig.at(skimmer));
}

#[test]
fn a_bullet_that_misses_is_not_turned() {
    for shape in [ball(2.0), block(4.0, 4.0)] {
        let mut rig = Rig::weightless();
        (1..9).for_each(|index| _ = rig.wall([index as f32 * 77.0, 10.3], [ball(8.0), block(16.0, 16.0)][index % 2]));
        let bullet = rig.body([0.0, 0.0], [6000.0, 0.0], shape, material(0.5, 0.5));
        rig.run(10);
        assert!(rig.at(bullet).abs_diff_eq(vec2(1000.0, 0.0), 0.01) && rig.begun().is_empty());
    }
}

#[test]
fn a_one_way_platform_holds_only_from_above() {
    let mut rig = Rig::new();
    let floor = rig.floor();
    let ledge = rig.wall([0.0, 60.0], Collider2D { is_one_way: true, ..block(64.0, 8.0) });
    let hero = rig.body([0.0, 12.0], [0.0, 350.0], block(12.0, 24.0), material(0.0, 0.0));
    while rig.velocity(hero).y > 0.0 {
        rig.run(1);
        assert!(!rig.state(hero).on_ground && !rig.state(hero).on_ceiling);
    }
    assert_near(rig.at(hero).y, 12.0 + 350.0 * 350.0 / (2.0 * GRAVITY), 0.3);
    rig.run(90);
    assert_eq!((rig.at(hero).y.round(), rig.state(hero).ground), (76.0, ledge));
    rig.state(hero).drops_through = true;
    rig.run(5);
    rig.state(hero).drops_through = false;
    rig.run(60);
    assert_eq!((rig.at(hero).y.round(), rig.state(hero).ground), (12.0, floor));
}

#[test]
fn a_platform_carries_its_riders_however_it_is_moved() {
    for way in 0..3 {
        let mut rig = Rig::new();
        let platform = rig.world.spawn((
            Position2D::default(),
            Velocity2D::default(),
            Collider2D { is_one_way: way == 1, ..block(64.0, 8.0) },
        ));
        if way != 1 {
            rig.world.insert(platform, RigidBody2D { is_kinematic: true, ..RigidBody2D::default() });
        }
        let riders = [12.0, 28.0].map(|y| rig.body([5.0, y], [0.0; 2], block(16.0, 16.0), material(0.0, 0.0)));
        rig.run(60);
        for velocity in [vec2(120.0, 0.0), vec2(-200.0, 150.0), vec2(0.0, -400.0), vec2(90.0, 300.0), Vec2::ZERO] {
            for _ in 0..30 {
                if way == 2 {
                    let next = rig.at(platform) + velocity / 60.0;
                    rig.world.insert(platform, Position2D::from(next));
                } else {
                    *rig.velocity(platform) = velocity.into();
                }
                rig.velocity(riders[0]).x = 0.0;
                rig.run(1);
                for (rider, height) in riders.into_iter().zip([12.0, 28.0]) {
                    let place = rig.at(rider) - rig.at(platform);
                    assert!(
                        place.abs_diff_eq(vec2(5.0, height), 0.05) && rig.state(rider).on_ground,
                        "{way} {velocity} {place}"
                    );
                }
            }
        }
    }
}

#[test]
fn a_rider_lands_jumps_and_is_scraped_off() {
    let mut rig = Rig::new();
    let platform = rig.body(
        [0.0, 0.0],
        [60.0, 0.0],
        block(200.0, 8.0),
        RigidBody2D { is_kinematic: true, ..RigidBody2D::default() },
    );
    let hero = rig.body([0.0, 30.0], [0.0; 2], block(16.0, 16.0), material(0.0, 0.0));
    rig.run(30);
    let place = rig.at(hero) - rig.at(platform);
    rig.velocity(hero).y = 200.0;
    rig.run(90);
    assert!((rig.at(hero) - rig.at(platform)).abs_diff_eq(place, 0.05));
    let wall = rig.at(hero).x + 30.0;
    rig.wall([wall + 8.0, 30.0], block(16.0, 40.0));
    rig.run(60);
    assert_near(rig.at(hero).x, wall - 8.0, 0.05);
}

#[test]
fn a_child_collides_where_it_is_in_the_world() {
    let mut rig = Rig::new();
    let level = rig.world.spawn((Position2D { x: 100.0, y: 50.0 }, Scale2D { x: 2.0, y: 2.0 }));
    let ground = rig.wall([0.0, -10.0], Collider2D { offset: vec2(0.0, -4.0), ..block(64.0, 8.0) });
    let stone = rig.body([0.0, 20.0], [0.0; 2], ball(4.0), material(0.0, 0.3));
    let aura = rig.world.spawn((Position2D::default(), block(30.0, 30.0)));
    for (child, parent) in [(ground, level), (stone, level), (aura, stone)] {
        rig.world.set_parent(child, parent).unwrap();
    }
    rig.run(120);
    assert!(rig.at(stone).abs_diff_eq(vec2(0.0, -8.0), 0.02) && rig.state(stone).is_asleep, "{}", rig.at(stone));
}
