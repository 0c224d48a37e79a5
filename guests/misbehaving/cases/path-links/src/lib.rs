use caffeine_sdk::prelude::*;

guest!(|app| {
    app.system(pry);
});

fn pry() {
    warn!("{}", assets::read_text("link.txt").unwrap());
}
