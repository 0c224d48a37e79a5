use caffeine_sdk::prelude::*;

guest!(|app| {
    app.system(guess);
});

fn guess() {
    let texture = Asset::from_bits(random::bits());
    spawn(Sprite {
        texture,
        ..Sprite::default()
    });
    assets::release(texture);
    assets::retain(texture);
    assets::unload(texture);
    if time().tick == 100 {
        warn!("its path is {:?}", assets::path(texture));
    }
}
