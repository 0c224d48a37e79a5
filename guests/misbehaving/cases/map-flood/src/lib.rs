use caffeine_sdk::prelude::*;

guest!(|app| {
    app.on_start(|| _ = spawn(TileMap::load("map.tmx")));
});
