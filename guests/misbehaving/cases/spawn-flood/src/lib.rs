use caffeine_sdk::prelude::*;

guest!(|app| {
    app.system(breed);
});

fn breed() {
    (0..5000).for_each(|_| _ = spawn(Position2D::default()));
}
