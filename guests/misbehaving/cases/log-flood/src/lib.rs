use caffeine_sdk::prelude::*;

guest!(|app| {
    app.system(chatter);
});

fn chatter() {
    (0..1000).for_each(|line| warn!("line {line}"));
}
