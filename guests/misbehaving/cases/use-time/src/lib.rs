use caffeine_sdk::prelude::*;

guest!(|app| {
    app.system(trespass);
});

fn trespass() {
    scenes::set_time_scale(0.0);
}
