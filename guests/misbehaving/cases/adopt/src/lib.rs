use caffeine_sdk::prelude::*;

guest!(|app| {
    app.system(abduct);
});

fn abduct() {
    let basket = find("Basket").unwrap();
    let own = spawn(());
    basket.set_parent(own).unwrap();
    own.despawn();
}
