use caffeine_sdk::prelude::*;

guest!(|app| {
    app.system(peek);
});

fn peek() {
    let basket = find("Basket").unwrap();
    warn!("{:?}", basket.get::<Position2D>());
}
