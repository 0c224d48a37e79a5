use caffeine_sdk::prelude::*;

guest!(|app| {
    app.system(guess);
});

fn guess() {
    for index in [u32::MAX, 1 << 24].into_iter().chain((0..64).rev()) {
        for generation in [u32::MAX, 7, 0, 1] {
            Entity::new(index, generation).despawn();
        }
    }
}
