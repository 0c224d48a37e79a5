//! Events, triggers, layers, and mods that keep to themselves.

use super::*;
use crate::{Filter, Space, Tenant};

fn trigger(collider: Collider2D) -> Collider2D {
    Collider2D { is_trigger: true, ..collider }
}

#[test]
fn a_contact_begins_once_and_ends_once() {
    let mut rig = Rig::new();
    let floor = rig.floor();
    let body = rig.body([7.0, 58.0], [0.0; 2], ball(8.0), material(0.0, 0.3));
    rig.run(200);
    let [OnCollision2D { a, b, contact_point, normal, penetration, speed, is_trigger }] = rig.begun()[..] else {
        panic!()
    };
    assert_eq!((a, b, normal, is_trigger, rig.ended()), (body, floor, Vec2::NEG_Y, false, vec![]));
    assert!(contact_point.abs_diff_eq(vec2(7.0, 0.0), 0.05) && penetration < 0.02);
    assert_near(speed, (2.0 * GRAVITY * 50.0).sqrt(), 0.5);
    rig.world.despawn(body);
    rig.run(2);
    assert_eq!(rig.ended(), [OnCollisionEnd2D { a, b, is_trigger }]);

    let sunk = rig.body([0.0, 5.0], [0.0; 2], block(16.0, 16.0), material(0.5, 0.3));
    rig.run(9);
    assert_eq!((rig.begun()[0].penetration, rig.at(sunk).y.round(), rig.velocity(sunk).y), (3.0, 8.0, 0.0));
}

#[test]
fn a_trigger_notices_whatever_enters_at_any_speed() {
    for (speed, others) in [(60.0, 0), (6000.0, 0), (60.0, 9), (6000.0, 9)] {
        for kind in 0..4 {
            let mut rig = Rig::weightless();
            let gate = rig.wall([50.0, 0.0], trigger(block(4.0, 40.0)));
            (0..others).for_each(|index| _ = rig.wall([index as f32, 500.0], trigger(ball(9.0))));
            let collider = if kind == 3 { trigger(ball(2.0)) } else { ball(2.0) };
            let runner = rig.world.spawn((Position2D::default(), Velocity2D { x: speed, y: 0.0 }, collider));
            if kind < 2 {
                rig.world.insert(runner, RigidBody2D { is_kinematic: kind == 1, ..RigidBody2D::default() });
            }
            rig.run(120);
            let (begun, ended) = (rig.begun(), rig.ended());
            assert!(begun.len() == 1 && ended.len() == 1 && begun[0].is_trigger, "{speed} {others} {kind}: {begun:?}");
            assert!((begun[0].a, begun[0].b) == (ended[0].a, ended[0].b) && (kind == 3 || begun[0].a == gate));
            assert_near(rig.at(runner).x, speed * 2.0, 0.1);
        }
    }
}

#[test]
fn a_sleeper_stays_in_a_trigger_and_a_kinematic_body_tells_of_walls() {
    let mut rig = Rig::new();
    rig.floor();
    rig.wall([0.0, 8.0], trigger(ball(20.0)));
    let sleeper = rig.body([0.0, 8.0], [0.0; 2], block(16.0, 16.0), material(0.0, 0.3));
    rig.run(100);
    assert_eq!((rig.begun().len(), rig.ended().len(), rig.state(sleeper).is_asleep), (2, 0, true));
    rig.body([300.0, 30.0], [0.0, -60.0], ball(4.0), RigidBody2D { is_kinematic: true, ..RigidBody2D::default() });
    rig.run(200);
    assert_eq!((rig.begun().len(), rig.ended().len()), (1, 1));
}

#[test]
fn two_colliders_meet_if_each_has_the_others_layer() {
    for (floor_mask, mask, meets) in [(0b100, 0b10, true), (0b011, u32::MAX, false), (u32::MAX, 0b101, false)] {
        let mut rig = Rig::new();
        rig.wall([0.0, -8.0], Collider2D { layer: 1, mask: floor_mask, ..block(99.0, 16.0) });
        let body = rig.body([0.0, 9.0], [0.0; 2], Collider2D { layer: 2, mask, ..ball(8.0) }, material(0.0, 0.3));
        rig.run(60);
        assert_eq!((rig.at(body).y > 0.0, rig.begun().len()), (meets, usize::from(meets)));
    }
}

#[test]
fn a_mod_without_the_permission_touches_nothing_of_the_games() {
    let run = |modded: Option<bool>| {
        let mut rig = Rig::new();
        rig.floor();
        rig.wall([0.0, 8.0], trigger(block(400.0, 16.0)));
        let own = rig.body([0.0, 8.0], [50.0, 0.0], block(16.0, 16.0), material(0.0, 0.1));
        let tag = ownership::define_tag(&mut rig.world, "mod");
        let mut mods = Vec::new();
        if let Some(touches_others) = modded {
            crate::set_tenants(&mut rig.world, vec![Tenant { tag, touches_others, sees_places: true, most: 3 }]);
            mods.push(rig.wall([20.0, 8.0], block(8.0, 16.0)));
            mods.extend(
                (0..3).map(|index| rig.body([-90.0 * index as f32, 40.0], [0.0; 2], ball(4.0), material(0.0, 0.1))),
            );
            mods.iter().for_each(|&entity| _ = rig.world.insert_bytes(entity, tag, &[]));
        }
        rig.run(200);
        let sees = |tag| {
            Space::seen_by(&rig.world, tag).raycast(vec2(20.0, 90.0), Vec2::NEG_Y, 80.0, Filter::default()).is_some()
        };
        let heights: Vec<_> = mods.iter().skip(1).map(|&entity| rig.at(entity).y.round()).collect();
        ((rig.at(own), sees(None)), sees(Some(tag)), heights, rig.begun().len())
    };
    let (alone, apart, among) = (run(None), run(Some(false)), run(Some(true)));
    assert_eq!((apart.0, apart.1, apart.2, apart.3), (alone.0, true, vec![4.0, 4.0, 40.0], alone.3));
    assert_ne!(among.0, alone.0);
}
