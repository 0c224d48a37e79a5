use caffeine_sdk::prelude::*;

guest!(|app| {
    app.system(rain);
});

fn rain() {
    spawn_prefab("orchard:prefabs/apple.json");
}
