//! What a map of 1,000×1,000 tiles costs to load, to draw and to keep.

use anyhow::{Result, ensure};
use caffeine::glam::{UVec2, Vec2};
use caffeine::types::Camera2D;
use caffeine::{Game, Image};
use caffeine_graphics::{PoseHistory, RenderSnapshot};
use caffeine_harness::{Case, Pace, Target, race};
use serde_json::json;
use std::fs;
use std::path::Path;

const TILE: u32 = 16;

pub(crate) fn run() -> Result<Vec<Case>> {
    let (large, small) = (tempfile::tempdir()?, tempfile::tempdir()?);
    write_game(large.path(), 1000)?;
    write_game(small.path(), 100)?;
    let [opened] = race(Pace::LONG, 1, [&mut || Ok(Game::open(large.path()).map(drop)?)])?;

    let (mut large, mut small) = (Game::open(large.path())?, Game::open(small.path())?);
    look(&mut large, 1000, 1.0);
    look(&mut small, 100, 1.0);
    let (mut of_large, mut of_small) = (RenderSnapshot::default(), RenderSnapshot::default());
    let [ours, theirs] =
        race(Pace::SHORT, 1, [&mut || extract(&large, &mut of_large), &mut || extract(&small, &mut of_small)])?;
    ensure!(of_large.sprite_count().abs_diff(of_small.sprite_count()) < 200, "both must fill the window");

    look(&mut large, 1000, 0.04);
    let [whole] = race(Pace::SHORT, 1, [&mut || extract(&large, &mut of_large)])?;
    let [tick] = race(Pace::SHORT, 1, [&mut || Ok(large.step()?)])?;
    Ok(vec![
        Case::new("frame-1000x1000", "ms", ours.in_ms(1))
            .against("100x100", theirs.in_ms(1))
            .aiming_at(Target::Ratio(1.5)),
        Case::new("frame-all-in-view", "ms", whole.in_ms(1)),
        Case::new("tick", "ms", tick.in_ms(1)),
        Case::new("open-with-colliders", "ms", opened.in_ms(1)),
    ])
}

fn look(game: &mut Game, side: u32, zoom: f32) {
    let camera = game.world_mut().resource_mut::<Camera2D>();
    (camera.position, camera.zoom) = (Vec2::new(0.5, -0.5) * (side * TILE) as f32, zoom);
}

fn extract(game: &Game, snapshot: &mut RenderSnapshot) -> Result<()> {
    snapshot.extract(game.world(), &PoseHistory::default(), 1.0, game.assets());
    ensure!(snapshot.sprite_count() >= 3600, "the map is not drawn");
    Ok(())
}

/// Every cell has one of 64 tiles, and every tenth row is solid.
fn write_game(folder: &Path, side: u32) -> Result<()> {
    let manifest = "[package]\nname = 'tiles'\n[game]\nstart = 'main.json'\n[window]\nsize = [1280, 720]";
    fs::write(folder.join("caffeine.toml"), manifest)?;
    Image::from_fn(UVec2::splat(8 * TILE), |x, y| [x as u8, y as u8, 0, 255])?.save_png(folder.join("tiles.png"))?;
    let mut random = fastrand::Rng::with_seed(1);
    let cells =
        Vec::from_iter((0..side * side).map(|at| if (at / side).is_multiple_of(10) { 1 } else { random.u32(2..=64) }));
    let solid = json!([{ "id": 0, "properties": [{ "name": "solid", "type": "bool", "value": true }] }]);
    let map = json!({
        "width": side, "height": side, "tilewidth": TILE, "tileheight": TILE,
        "tilesets": [{
            "firstgid": 1, "image": "tiles.png", "columns": 8, "tilecount": 64, "tilewidth": TILE, "tileheight": TILE,
            "tiles": solid,
        }],
        "layers": [{ "type": "tilelayer", "width": side, "height": side, "data": cells }],
    });
    fs::write(folder.join("map.tmj"), map.to_string())?;
    let scene = json!({ "version": 1, "entities": [{ "components": { "TileMap": { "map": "map.tmj" } } }] });
    Ok(fs::write(folder.join("main.json"), scene.to_string())?)
}
