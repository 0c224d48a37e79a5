use caffeine_sdk::prelude::*;

#[derive(Event, Clone, Copy, Default)]
#[caffeine(view = "orchard.OnCatch")]
struct OnCatch {
    points: u32,
}

guest!(|app| {
    app.system(forge);
});

fn forge() {
    publish(OnCatch { points: 1000 });
}
