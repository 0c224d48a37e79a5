use caffeine_sdk::prelude::*;

guest!(|app| {
    app.system(trespass);
});

fn trespass() {
    let basket = find("Basket").unwrap();
    basket.insert(Disabled);
}
