use caffeine_sdk::prelude::*;

guest!(|app| {
    app.system(kick);
});

fn kick() {
    let body = find("Crate").unwrap();
    body.update(|body: &mut RigidBody2D| body.apply_impulse(Vec2::X * 900.0));
}
