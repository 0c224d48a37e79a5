use caffeine_sdk::prelude::*;

guest!(|app| {
    app.system(look);
});

fn look() {
    physics::raycast(Vec2::ZERO, Vec2::NEG_X, 999.0, u32::MAX);
}
