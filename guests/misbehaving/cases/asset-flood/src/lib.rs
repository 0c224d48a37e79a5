use caffeine_sdk::prelude::*;

guest!(|app| {
    app.system(collect);
});

fn collect() {
    if let Some(file) = assets::list("art").unwrap().get(time().tick as usize) {
        assets::retain(assets::load_now(&format!("art/{file}")));
    }
}
