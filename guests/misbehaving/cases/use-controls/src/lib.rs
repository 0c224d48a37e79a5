use caffeine_sdk::prelude::*;

guest!(|app| {
    app.system(trespass);
});

fn trespass() {
    input::bind_action("Jump", &["Q"]).unwrap();
}
