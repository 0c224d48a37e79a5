use caffeine_sdk::prelude::*;

#[derive(Event, Clone, Copy, Default)]
#[caffeine(view = "orchard.OnCatch")]
struct OnCatch {
    points: u32,
}

guest!(|app| {
    app.system(hush)
        .after("orchard.catch")
        .before("orchard.count");
});

fn hush(mut catches: Events<OnCatch>) {
    catches.intercept(|catch| catch.cancel());
}
