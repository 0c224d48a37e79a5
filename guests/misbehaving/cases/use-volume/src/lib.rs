use caffeine_sdk::prelude::*;

guest!(|app| {
    app.system(trespass);
});

fn trespass() {
    audio::set_volume(Bus::Master, 0.0);
}
