//! Motion against its closed forms.

use super::*;

#[test]
fn free_flight_is_exact() {
    let mut rig = Rig::new();
    let thrown =
        rig.body([0.0, 0.0], [30.0, 200.0], ball(1.0), RigidBody2D { gravity_scale: 0.5, ..RigidBody2D::default() });
    let damped = rig.body([99.0, 0.0], [300.0, 0.0], ball(1.0), RigidBody2D { damping: 2.0, ..RigidBody2D::default() });
    let bare = rig
        .world
        .spawn((Position2D::default(), RigidBody2D { acceleration: vec2(8.0, GRAVITY), ..RigidBody2D::default() }));
    rig.run(120);
    assert!(rig.at(thrown).abs_diff_eq(vec2(60.0, 400.0 - GRAVITY), 0.01), "{}", rig.at(thrown));
    let decayed = (1.0 - (-4.0_f32).exp()) / 2.0;
    assert!(
        rig.at(damped).abs_diff_eq(vec2(99.0 + 300.0 * decayed, -GRAVITY / 2.0 * (2.0 - decayed)), 0.02),
        "{}",
        rig.at(damped)
    );
    assert!(rig.at(bare).abs_diff_eq(vec2(16.0, 0.0), 0.01));
}

#[test]
fn a_force_lasts_a_tick_and_an_impulse_comes_once() {
    let mut rig = Rig::weightless();
    let body = rig.body([0.0, 0.0], [0.0, 0.0], ball(1.0), RigidBody2D { mass: 4.0, ..RigidBody2D::default() });
    rig.run(60);
    assert!(rig.state(body).is_asleep);
    (rig.state(body).force, rig.state(body).impulse) = (vec2(240.0, 0.0), vec2(0.0, 20.0));
    rig.run(10);
    assert!(Vec2::from(*rig.velocity(body)).abs_diff_eq(vec2(1.0, 5.0), 1e-4));
}

#[test]
fn each_bounce_keeps_the_square_of_the_restitution() {
    for (restitution, start, collider) in
        [(0.5, 200.0, ball(8.0)), (0.8, 313.0, block(16.0, 16.0)), (1.0, 97.0, ball(8.0))]
    {
        let mut rig = Rig::new();
        rig.floor();
        let body = rig.body([0.0, start + 8.0], [0.0, 0.0], collider, material(restitution, 0.3));
        let mut expected = start;
        for _ in 0..3 {
            while rig.velocity(body).y <= 0.0 {
                rig.run(1);
            }
            while rig.velocity(body).y > 0.0 {
                rig.run(1);
            }
            expected *= restitution * restitution;
            assert_near(rig.at(body).y - 8.0, expected, 0.1 + expected * 0.005);
        }
    }
}

#[test]
fn a_box_slides_as_far_as_friction_lets_it() {
    for (speed, friction) in [(300.0, 0.3), (120.0, 0.9), (-800.0, 0.5)] {
        let mut rig = Rig::new();
        rig.floor();
        let body = rig.body([0.0, 8.0], [speed, 0.0], block(16.0, 16.0), material(0.0, friction));
        rig.run(300);
        let expected = speed * speed.abs() / (2.0 * friction * GRAVITY);
        assert_near(rig.at(body).x, expected, 0.3 + expected.abs() * 0.005);
    }
}

#[test]
fn a_head_on_collision_follows_the_masses_and_the_restitution() {
    for restitution in [0.0, 0.6, 1.0] {
        let mut rig = Rig::weightless();
        let light = rig.body([-50.0, 0.0], [200.0, 0.0], ball(5.0), material(restitution, 0.0));
        let heavy =
            rig.body([50.0, 0.0], [-40.0, 0.0], block(9.0, 9.0), RigidBody2D { mass: 3.0, ..material(1.0, 0.0) });
        rig.run(40);
        assert_near(rig.velocity(light).x, 20.0 - restitution * 180.0, 0.01);
        assert_near(rig.velocity(heavy).x, 20.0 + restitution * 60.0, 0.01);
    }
}

#[test]
fn a_gas_keeps_its_momentum_and_gains_no_energy() {
    let (mut rig, mut rng) = (Rig::weightless(), fastrand::Rng::with_seed(1));
    for index in 0..200 {
        let (at, shape) =
            (vec2((index % 15) as f32, (index / 15) as f32) * 14.0 - 100.0, [ball(5.0), block(9.0, 8.0)][index % 2]);
        let velocity = -at + vec2(rng.f32(), rng.f32()) * 90.0;
        rig.body(at.into(), velocity.into(), shape, RigidBody2D { mass: 0.5 + rng.f32() * 4.0, ..material(0.9, 0.2) });
    }
    let totals = |rig: &Rig| {
        let (mut momentum, mut energy) = (Vec2::ZERO, 0.0);
        rig.world.read::<(&RigidBody2D, &Velocity2D)>().for_each(|(body, &velocity)| {
            momentum += Vec2::from(velocity) * body.mass;
            energy += Vec2::from(velocity).length_squared() * body.mass;
        });
        (momentum, energy)
    };
    let (momentum, energy) = totals(&rig);
    for _ in 0..120 {
        rig.run(1);
        assert!(totals(&rig).0.abs_diff_eq(momentum, momentum.length() * 1e-4) && totals(&rig).1 <= energy * 1.0001);
    }
    assert!(rig.begun().len() > 300);
}
