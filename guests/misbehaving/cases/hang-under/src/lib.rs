use caffeine_sdk::prelude::*;

guest!(|app| {
    app.system(cling);
});

fn cling() {
    let basket = find("Basket").unwrap();
    spawn(Parent { parent: basket });
}
