//! `inspect` and `view` for Tiled maps.

use super::home::LOOSE;
use super::{Home, Named};
use crate::error::Error;
use crate::game::GameBuilder;
use caffeine_assets::decode_alone;
use caffeine_diagnostics::{Problem, warn};
use caffeine_graphics::tiles::{Map, Tile};
use caffeine_package::{Change, Library, Package, PackagePath};
use caffeine_scene::Draft;
use caffeine_schema::Color;
use caffeine_tiled::MapLoader;
use glam::Vec2;
use serde_json::{Value, json};
use std::path::Path;

fn load(file: &Named<'_>, home: &Home, library: &Library) -> Result<(Map, PackagePath), Problem> {
    let path = home.path_of(file)?;
    Ok((decode_alone(&MapLoader, library, &path)?, path))
}

pub(super) fn summary(file: &Named<'_>, game: Option<&Path>, builder: GameBuilder) -> Result<Value, Error> {
    let home = Home::of_linking(file.path, game)?;
    let library = home.library(&home.open(builder.workers(0))?);
    let (map, _) = load(file, &home, &library)?;
    map.remarks.iter().for_each(|remark| warn!("maps", "{}: {remark}", file.name));
    let is_there = |image| library.has(image) || library.changes(Change::Replace, image).next().is_some();
    for missing in map.images.iter().filter(|image| !is_there(*image)) {
        warn!("maps", "{} names {}, and there is no such file", file.name, library.describe(missing));
    }
    let cells =
        map.layers.iter().filter_map(|layer| layer.grid()).flat_map(|grid| grid.chunks()).flat_map(|(_, cells)| cells);
    Ok(json!({
        "tiles": cells.filter(|&&tile| tile != Tile::EMPTY).count(),
        "objects": map.objects.len(),
        "size": map.area.end - map.area.min,
        "cell_size": map.cell.as_uvec2(),
        "layers": Vec::from_iter(map.layers.iter().map(|layer| &layer.name)),
        "sprite_layers": Vec::from_iter(map.layers.iter().map(|layer| layer.sprite_layer)),
        "tilesets": Vec::from_iter(map.tilesets.iter().map(|set| &set.name)),
        "images": map.images.len(),
        "properties": map.properties,
    }))
}

/// A map is shown in its game's window, or else in one of its own colour.
pub(super) fn home_to_view(file: &Named<'_>, game: Option<&Path>) -> Result<Home, Problem> {
    let home = Home::of_linking(file.path, game)?;
    let Some(root) = home.root().filter(|_| home.is_loose()) else { return Ok(home) };
    let (map, _) = load(file, &home, &home.game.clone().into())?;
    let Color { r, g, b, .. } = map.background.unwrap_or(Color::hex(0x404040));
    let [r, g, b] = [r, g, b].map(|channel| (channel * 255.0).round() as u8);
    let window = format!("[window]\nsize = [1280, 720]\nbackground = '#{r:02x}{g:02x}{b:02x}'");
    Ok(home.moved_to(Package::loose(&root, &format!("{LOOSE}{window}"))?))
}

/// All of the map. A small one is shown at a whole multiple.
pub(super) fn scene(file: &Named<'_>, home: &Home, library: &Library) -> Result<Draft, Problem> {
    let (map, path) = load(file, home, library)?;
    let [min, end] = [map.area.min, map.area.end].map(|cell| cell.as_vec2() * map.cell);
    let window = glam::UVec2::from(home.game.manifest().window.size).as_vec2();
    let fit = (window / (end - min).max(map.cell)).min_element();
    let (zoom, filter) = if fit >= 1.0 { (fit.floor(), "nearest") } else { (fit, "linear") };
    let scene = json!({
        "version": 1,
        "resources": { "Camera2D": { "zoom": zoom, "position": (min + end) * Vec2::new(0.5, -0.5) } },
        "entities": [{ "components": { "Position2D": {}, "TileMap": { "map": path.as_str(), "filter": filter } } }],
    });
    Draft::parse(library, &file.name, scene.to_string().as_bytes())
}
