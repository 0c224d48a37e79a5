use caffeine_sdk::prelude::*;

guest!(|app| {
    app.system(scribble);
});

fn scribble() {
    loop {
        draw::text(Vec2::ZERO, "Look at me", Color::RED);
    }
}
