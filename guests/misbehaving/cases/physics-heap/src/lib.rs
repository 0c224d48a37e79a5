use caffeine_sdk::prelude::*;

guest!(|app| {
    app.on_start(pile_up);
});

fn pile_up() {
    for index in 0..5000 {
        let body = RigidBody2D {
            is_kinematic: index == 0,
            gravity_scale: 0.0,
            ..RigidBody2D::default()
        };
        spawn((
            Position2D::new(-340.0, 0.0),
            Velocity2D::new(200.0, 0.0),
            Collider2D::circle(10.0),
            body,
        ));
    }
}
