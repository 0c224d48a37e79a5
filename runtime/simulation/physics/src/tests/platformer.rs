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
    for kind in 0..3 {
        let mut rig = Rig::weightless();
        for (at, height) in [(vec2(40.0, 0.0), 400.0), (vec2(50.0, -990.0), 16.0)] {
            let wall =
                rig.world.spawn((Position2D::from(at), Collider2D { is_static: kind == 0, ..block(4.0, height) }));
            if kind == 2 {
                rig.world.insert(wall, RigidBody2D { is_kinematic: true, ..material(0.0, 0.0) });
            }
        }
        let gate = rig.wall([20.0, 0.0], Collider2D { is_trigger: true, ..block(2.0, 40.0) });
        let pea = rig.body([0.0, 0.0], [0.0; 2], ball(2.0), RigidBody2D { mass: 0.01, ..material(0.0, 0.0) });
        rig.body([-10.0, 0.0], [6000.0, 0.0], block(4.0, 4.0), material(0.0, 0.0));
        rig.wall([0.0, -1000.0], block(400.0, 4.0));
        let skimmer = rig.body([0.0, -990.0], [6000.0, -6000.0], block(4.0, 4.0), material(0.0, 0.0));
        rig.run(20);
        assert!(rig.at(pea).x < 38.0 && rig.at(skimmer).x < 46.1, "{kind} {} {}", rig.at(pea), rig.at(skimmer));
        assert!(rig.begun().iter().any(|event| (event.a, event.b) == (gate, pea)), "{kind}");
    }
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
    rig.run(1);
    rig.state(hero).drops_through = false;
    rig.run(60);
    assert_eq!((rig.at(hero).y.round(), rig.state(hero).ground), (12.0, floor));
}

#[test]
fn a_one_way_body_keeps_a_load_that_is_pressed_into_it() {
    let (mut rig, body) = (Rig::new(), RigidBody2D { can_sleep: false, ..material(0.0, 0.5) });
    rig.floor();
    rig.body([0.0, 8.0], [0.0; 2], Collider2D { is_one_way: true, ..block(40.0, 16.0) }, body);
    let load = rig.body([0.0, 20.0], [0.0; 2], block(8.0, 8.0), body);
    rig.run(9);
    rig.world.get_mut::<Position2D>(load).unwrap().y -= 2.0;
    rig.run(30);
    assert_near(rig.at(load).y, 20.0, 0.05);
}

#[test]
fn a_ball_rolls_over_one_way_tiles_and_rests_on_a_crack() {
    let mut rig = Rig::new();
    (0..40).for_each(|at| _ = rig.wall([at as f32 * 16.0, -4.0], Collider2D { is_one_way: true, ..block(16.0, 8.0) }));
    let roller = rig.body([0.0, 6.0], [200.0, 0.0], ball(6.0), material(0.0, 0.0));
    [-108.01, -91.99].into_iter().for_each(|x| _ = rig.wall([x, -8.0], block(16.0, 16.0)));
    let dropped = rig.body([-100.0, 40.0], [0.0; 2], ball(6.0), material(0.0, 0.0));
    for _ in 0..120 {
        rig.run(1);
        assert_near(rig.at(roller).y, 6.0, 0.02);
    }
    assert_near(rig.velocity(roller).x, 200.0, 0.01);
    assert_near(rig.at(dropped).y, 6.0, 0.02);
}

#[test]
fn a_body_that_is_kinematic_for_a_while_saves_up_no_force_and_stands_on_nothing() {
    let mut rig = Rig::new();
    rig.floor();
    let hero = rig.body([0.0, 8.0], [0.0; 2], block(16.0, 16.0), material(0.0, 0.0));
    rig.run(60);
    rig.state(hero).is_kinematic = true;
    rig.state(hero).force.x = 1e4;
    rig.run(1);
    assert!(!rig.state(hero).on_ground && !rig.state(hero).is_asleep);
    rig.state(hero).is_kinematic = false;
    rig.run(1);
    assert_eq!(rig.velocity(hero).x, 0.0);
}

#[test]
fn a_trigger_sees_a_bullet_wherever_its_tick_ends() {
    for step in 0..200 {
        for shape in [ball(2.0), block(4.0, 4.0)] {
            let mut rig = Rig::weightless();
            rig.wall([50.0, 0.0], Collider2D { is_trigger: true, ..block(4.0, 40.0) });
            rig.body([-56.0 + step as f32 * 0.06, 0.0], [6000.0, 0.0], shape, material(0.0, 0.0));
            rig.run(3);
            assert_eq!((rig.begun().len(), rig.ended().len()), (1, 1), "{step}");
        }
    }
}

#[test]
fn a_body_that_is_put_inside_the_level_comes_out_by_the_shortest_way() {
    for (start, end) in [([20.0, -10.0], [20.0, 12.0]), ([16.0, -26.0], [16.0, 12.0]), ([-46.0, -50.0], [-54.0, -88.0])]
    {
        let mut rig = Rig::new();
        (0..48).for_each(|at| {
            _ = rig.wall([16.0 * (at % 8) as f32 - 40.0, -8.0 - 16.0 * (at / 8) as f32], block(16.0, 16.0))
        });
        rig.wall([0.0, -110.0], block(900.0, 20.0));
        let hero = rig.body(start, [0.0; 2], block(12.0, 24.0), material(0.0, 0.0));
        rig.run(90);
        assert!(rig.at(hero).abs_diff_eq(end.into(), 0.05) && rig.state(hero).on_ground, "{start:?} {}", rig.at(hero));
    }
}

#[test]
fn a_press_pushes_no_body_through_the_floor_or_a_wall() {
    for way in [Vec2::NEG_Y, Vec2::X] {
        let mut rig = Rig::weightless();
        let slab = |length: f32| if way.x == 0.0 { block(length, 16.0) } else { block(16.0, length) };
        rig.wall((way * 20.0).into(), slab(400.0));
        let hero = rig.body([0.0; 2], [0.0; 2], block(24.0, 24.0), material(0.0, 0.0));
        let press = RigidBody2D { is_kinematic: true, ..material(0.0, 0.0) };
        rig.body((way * -40.0).into(), (way * 60.0).into(), slab(96.0), press);
        for tick in 0..120 {
            rig.run(1);
            assert!(rig.at(hero).dot(way) < 0.6, "{way} {tick} {}", rig.at(hero));
        }
    }
}

#[test]
fn the_load_of_crates_that_are_shoved_against_a_wall_does_not_creep() {
    let mut rig = Rig::new();
    rig.floor();
    rig.wall([32.0, 50.0], block(16.0, 100.0));
    let places = [[0.0, 8.0], [16.0, 8.0], [14.0, 24.0], [12.0, 40.0]];
    let crates = places.map(|at| rig.body(at, [0.0; 2], block(16.0, 16.0), material(0.0, 0.6)));
    let hero = rig.body([-15.0, 12.0], [0.0; 2], block(12.0, 24.0), material(0.0, 0.0));
    for _ in 0..1200 {
        rig.velocity(hero).x = 120.0;
        rig.run(1);
    }
    assert_near(rig.at(crates[3]).x, 12.0, 1.0);
}

#[test]
fn a_body_that_is_pressed_against_a_wall_keeps_its_floor() {
    let mut rig = Rig::new();
    rig.floor();
    rig.wall([22.0, 50.0], block(16.0, 100.0));
    let hero = rig.body([0.0, 12.0], [0.0; 2], block(12.0, 24.0), material(0.0, 0.0));
    rig.body([-40.0, 12.0], [60.0, 0.0], block(16.0, 24.0), RigidBody2D { is_kinematic: true, ..material(0.0, 0.0) });
    for tick in 0..120 {
        rig.run(1);
        assert!(rig.at(hero).y > 11.9 && rig.at(hero).x < 8.6, "{tick} {}", rig.at(hero));
    }
}
