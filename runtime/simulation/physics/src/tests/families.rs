//! Colliders that are children.

use super::*;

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

#[test]
fn cargo_stays_on_the_deck_of_a_ship_whether_or_not_it_is_the_ships_child() {
    for (way, is_child) in (0..3).flat_map(|way| [(way, false), (way, true)]) {
        let mut rig = Rig::new();
        let ship = rig.world.spawn((Position2D::default(), Velocity2D::default()));
        if way == 1 {
            rig.world.insert(ship, RigidBody2D { is_kinematic: true, ..RigidBody2D::default() });
        }
        let deck = rig.world.spawn((Position2D::default(), block(64.0, 8.0)));
        let cargo = rig.body([5.0, 12.0], [0.0; 2], block(16.0, 16.0), material(0.0, 0.0));
        rig.world.set_parent(deck, ship).unwrap();
        rig.world.set_parent(cargo, if is_child { ship } else { Entity::NONE }).unwrap();
        rig.run(60);
        for velocity in [vec2(120.0, 0.0), vec2(-200.0, 150.0), vec2(0.0, -400.0), Vec2::ZERO] {
            for _ in 0..30 {
                if way == 2 {
                    let next = rig.at(ship) + velocity / 60.0;
                    rig.world.insert(ship, Position2D::from(next));
                } else {
                    *rig.velocity(ship) = velocity.into();
                }
                rig.run(1);
                let place = rig.at(cargo) - if is_child { Vec2::ZERO } else { rig.at(ship) };
                assert!(place.abs_diff_eq(vec2(5.0, 12.0), 0.05), "{way} {is_child} {velocity} {place}");
            }
        }
    }
}

#[test]
fn the_hitbox_of_a_bullet_meets_what_it_passes_and_nothing_behind_a_wall() {
    let mut rig = Rig::weightless();
    let bullet = rig.body([0.0, 0.0], [6000.0, 0.0], ball(2.0), material(0.0, 0.0));
    let hitbox = rig.world.spawn((Position2D { x: 0.0, y: 20.0 }, Collider2D { is_trigger: true, ..ball(2.0) }));
    rig.world.set_parent(hitbox, bullet).unwrap();
    rig.wall([140.0, 0.0], block(4.0, 8.0));
    let targets = [50.0, 170.0].map(|x| rig.wall([x, 20.0], block(4.0, 4.0)));
    rig.run(5);
    let hit = Vec::from_iter(rig.begun().iter().filter(|event| event.a == hitbox).map(|event| event.b));
    assert_eq!(hit, [targets[0]]);
}
