use caffeine_sdk::prelude::*;

guest!(|app| {
    app.system(trespass);
});

fn trespass() {
    audio::stop_music(0.0);
}
