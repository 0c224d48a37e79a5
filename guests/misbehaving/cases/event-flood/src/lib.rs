use caffeine_sdk::prelude::*;

#[derive(Event, Clone, Copy, Default)]
struct OnNoise;

guest!(|app| {
    app.system(shout);
});

fn shout() {
    loop {
        publish(OnNoise);
    }
}
