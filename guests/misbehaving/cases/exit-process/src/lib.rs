use caffeine_sdk::prelude::*;

guest!(|app| {
    app.system(leave);
});

fn leave() {
    wasip2::cli::exit::exit(Ok(()));
}
