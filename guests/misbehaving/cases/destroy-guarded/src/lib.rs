use caffeine_sdk::prelude::*;

guest!(|app| {
    app.system(doom);
});

fn doom() {
    let basket = find("Basket").unwrap();
    basket.despawn();
}
