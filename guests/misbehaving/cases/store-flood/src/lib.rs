use caffeine_sdk::prelude::*;

guest!(|app| {
    app.system(stash);
});

fn stash() {
    store::persistent().set(&time().tick.to_string(), &"x".repeat(100_000));
}
