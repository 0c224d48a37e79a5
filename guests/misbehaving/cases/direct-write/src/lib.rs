use caffeine_sdk::prelude::*;

guest!(|app| {
    app.system(shove);
});

fn shove() {
    let basket = find("Basket").unwrap();
    basket.set(Position2D::new(9000.0, 0.0));
}
