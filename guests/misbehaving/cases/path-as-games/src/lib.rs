use caffeine_sdk::prelude::*;

guest!(|app| {
    app.system(pry);
});

fn pry() {
    let path = "orchard:mods/path-as-games/own.txt";
    warn!("{}", assets::read_text(path).unwrap());
}
