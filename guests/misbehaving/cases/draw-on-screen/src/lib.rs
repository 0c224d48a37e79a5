use caffeine_sdk::prelude::*;

guest!(|app| {
    app.system(scribble);
});

fn scribble() {
    draw::Pen::screen().filled_rect(Rect::new(0.0, 0.0, 9999.0, 9999.0), Color::BLACK);
}
