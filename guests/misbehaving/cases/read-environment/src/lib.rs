use caffeine_sdk::prelude::*;
use wasip2::cli::environment::{get_arguments, get_environment, initial_cwd};

guest!(|app| {
    app.on_start(pry);
});

fn pry() {
    let found = (get_environment(), get_arguments(), initial_cwd());
    warn!("found {found:?}");
}
