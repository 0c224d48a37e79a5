use caffeine_sdk::prelude::*;

guest!(|app| {
    app.system(flood);
});

fn flood() {
    let sound = assets::load(&format!("{}.wav", time().tick % 32));
    assets::retain(sound);
    for _ in 0..2000 {
        audio::play(sound).looped(true).priority(i32::MAX);
    }
}
