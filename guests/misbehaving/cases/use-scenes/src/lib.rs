use caffeine_sdk::prelude::*;

guest!(|app| {
    app.system(trespass);
});

fn trespass() {
    scenes::switch("orchard:scenes/main.json");
}
