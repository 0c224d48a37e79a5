//! `inspect` and `view` for Tiled maps.

use super::Named;
use caffeine_assets::decode_alone;
use caffeine_diagnostics::{Problem, warn};
use caffeine_graphics::tiles::{Map, Tile};
use caffeine_package::{Manifest, Package, PackagePath};
use caffeine_scene::Draft;
use caffeine_schema::Color;
use caffeine_tiled::MapLoader;
use glam::Vec2;
use serde_json::{Value, json};
use std::path::Path;

const LOOSE: &str = "[package]\nname = 'loose'\n[game]\n";

/// A map, the package that it was read from, and its path there.
fn load(file: &Named<'_>, game: Option<&Path>) -> Result<(Map, Package, PackagePath), Problem> {
    let problem = |cause: String| Problem::new(&file.name, cause);
    let whole = file.path.canonicalize().map_err(|error| problem(error.to_string()))?;
    let inside = |root: &Path| PackagePath::new(whole.strip_prefix(root).ok()?.to_str()?).ok();
    let folders = || whole.ancestors().skip(1);
    let package = match game.or_else(|| folders().find(|folder| folder.join(Manifest::FILE_NAME).is_file())) {
        Some(game) => Package::open(game)?,
        // Its tilesets may lie anywhere above it.
        None => Package::loose(folders().take_while(|root| inside(root).is_some()).last().unwrap_or(&whole), LOOSE)?,
    };
    let path = package.folder().and_then(|folder| inside(folder.root()));
    let path = path.ok_or_else(|| problem("it is not in the folder of that game".into()))?;
    let map = decode_alone(&MapLoader, &package.clone().into(), &path)?;
    for missing in map.images.iter().filter(|image| !package.has(image)) {
        warn!("maps", "{} names {}, and there is no such file", file.name, package.describe(missing));
    }
    Ok((map, package, path))
}

pub(super) fn summary(file: &Named<'_>, game: Option<&Path>) -> Result<Value, Problem> {
    let (map, ..) = load(file, game)?;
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

/// All of the map, in its game's window or else in one of its own colour. A small one is shown at a whole multiple.
pub(super) fn scene(file: &Named<'_>, game: Option<&Path>) -> Result<(Package, Draft), Problem> {
    let (map, mut package, path) = load(file, game)?;
    if let Some(folder) = package.folder().filter(|_| super::is_loose(&package)) {
        let Color { r, g, b, .. } = map.background.unwrap_or(Color::hex(0x404040));
        let [r, g, b] = [r, g, b].map(|channel| (channel * 255.0).round() as u8);
        let window = format!("[window]\nsize = [1280, 720]\nbackground = '#{r:02x}{g:02x}{b:02x}'");
        package = Package::loose(folder.root(), &format!("{LOOSE}{window}"))?;
    }
    let [min, end] = [map.area.min, map.area.end].map(|cell| cell.as_vec2() * map.cell);
    let window = glam::UVec2::from(package.manifest().window.size).as_vec2();
    let fit = (window / (end - min).max(map.cell)).min_element();
    let (zoom, filter) = if fit >= 1.0 { (fit.floor(), "nearest") } else { (fit, "linear") };
    let scene = json!({
        "version": 1,
        "resources": { "Camera2D": { "zoom": zoom, "position": (min + end) * Vec2::new(0.5, -0.5) } },
        "entities": [{ "components": { "Position2D": {}, "TileMap": { "map": path.as_str(), "filter": filter } } }],
    });
    let draft = Draft::parse(&package.clone().into(), &file.name, scene.to_string().as_bytes())?;
    Ok((package, draft))
}
