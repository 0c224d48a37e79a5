use caffeine_sdk::prelude::*;

guest!(|app| {
    app.system(trespass);
});

fn trespass() {
    spawn(AudioEmitter::default());
}
