use caffeine_sdk::prelude::*;

guest!(|app| {
    app.on_start(|| _ = spawn(TileMap::load("map.tmx")));
    app.system(paint);
});

/// A line touches the most chunks for its cells.
fn paint(maps: Query<Entity, (With<TileMap>, With<Own>)>) {
    let start = IVec2::new(0, 16 * time().tick as i32);
    maps.for_each(|map| {
        tiles::Map(map)
            .layer("Paint")
            .fill(start, UVec2::new(60_000, 1), tiles::Tile(1))
    });
}
