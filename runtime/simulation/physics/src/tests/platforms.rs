//! Platforms that move.

use super::*;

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
fn a_one_way_platform_that_the_game_lifts_catches_what_falls() {
    for step in 0..40 {
        let mut rig = Rig::new();
        let lift = rig.world.spawn((Position2D::default(), Collider2D { is_one_way: true, ..block(64.0, 8.0) }));
        let hero = rig.body([0.0, 40.0 + step as f32 * 0.17], [0.0, -200.0], block(12.0, 24.0), material(0.0, 0.0));
        for _ in 0..30 {
            rig.world.get_mut::<Position2D>(lift).unwrap().y += 2.0;
            rig.run(1);
        }
        assert_near(rig.at(hero).y - rig.at(lift).y, 16.0, 0.05);
    }
}

#[test]
fn a_platform_that_the_game_moves_far_takes_no_rider_through_a_wall() {
    let mut rig = Rig::new();
    let platform = rig.world.spawn((Position2D::default(), block(400.0, 8.0)));
    rig.wall([30.0, 30.0], block(4.0, 40.0));
    let hero = rig.body([0.0, 12.0], [0.0; 2], block(16.0, 16.0), material(0.0, 0.0));
    rig.run(10);
    for _ in 0..4 {
        rig.world.get_mut::<Position2D>(platform).unwrap().x += 40.0;
        rig.run(1);
        assert_near(rig.at(hero).x, 20.0, 0.05);
    }
}
