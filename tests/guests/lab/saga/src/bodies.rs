//! Things that fall on a platform, come to rest and are kicked, so that contacts and sleep must be saved too.

use crate::Digest;
use caffeine_sdk::physics::Filter;
use caffeine_sdk::prelude::*;

pub fn add_to(app: &mut App) {
    app.on_start(|| {
        spawn((
            Position2D::new(0.0, -8.0),
            Collider2D::rectangle(vec2(400.0, 16.0)).fixed(),
        ));
        spawn((
            Position2D::new(0.0, 10.0),
            Collider2D::circle(20.0).trigger(),
        ));
        spawn((
            Position2D::new(-150.0, 4.0),
            Collider2D::rectangle(vec2(8.0, 8.0)),
            RigidBody2D::default(),
        ));
        let platform = Collider2D::rectangle(vec2(30.0, 4.0));
        spawn((
            Position2D::new(-20.0, 12.0),
            Velocity2D::new(15.0, 2.0),
            platform,
            RigidBody2D::kinematic(),
        ));
    });
    app.system(tumble);
}

fn tumble(
    begun: Events<OnCollision2D>,
    ended: Events<OnCollisionEnd2D>,
    mut digest: ResMut<Digest>,
) {
    begun.iter().for_each(|event| digest.add(event));
    ended.iter().for_each(|event| digest.add(event));
    let at = random::in_circle(20.0) + vec2(0.0, 30.0);
    if random::chance(0.2) {
        let shape = if random::chance(0.5) {
            Collider2D::circle(4.0)
        } else {
            Collider2D::rectangle(vec2(8.0, 6.0))
        };
        spawn((Position2D::from(at), shape, RigidBody2D::default()));
    }
    digest.add(physics::raycast(at, Vec2::NEG_Y, 99.0, Filter::SOLID));
    digest.add(physics::within_each(
        [(Entity::NONE, at, 30.0)],
        2,
        Filter::SOLID,
    ));
    if let Some(found) =
        physics::nearest(at * 8.0, 999.0, Filter::SOLID).filter(|_| random::chance(0.1))
    {
        found
            .entity
            .update(|body: &mut RigidBody2D| body.apply_impulse(at));
    }
}
