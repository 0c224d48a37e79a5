//! Tile maps, from their files to entities, guests and pixels.

mod corpus;
mod levels;
mod mods;
mod pictures;

use crate::support::{Lab, Project, tile_layer};
use caffeine::types::{Collider2D, Name, WorldTransform};

const COIN: &str = r#"{ "version": 1, "entities": [{ "components": { "lab.Coin": { "worth": 1 } } }] }"#;

/// A game whose scene has a map named `Level` at 100, 50, with a floor and these objects.
fn level(manifest: &str, objects: &str) -> Project {
    let project = Project::new("mapper", manifest);
    let entity = r#"{ "name": "Level", "components": { "Position2D": { "x": 100, "y": 50 }, "TileMap": { "map": "maps/a.tmx" } } }"#;
    project.scene("a.json", entity).write("prefabs/coin.json", COIN).map(&layers(objects));
    project
}

fn layers(objects: &str) -> String {
    let ground = tile_layer(r#"id="1" name="Ground""#, "022000 000330 111111");
    format!(r#"{ground}<objectgroup id="2" name="Things">{objects}</objectgroup>"#)
}

/// Each as its name, its middle in the world and its size.
fn colliders(lab: &Lab) -> Vec<String> {
    let mut found = Vec::new();
    lab.world().read::<(&Name, &WorldTransform, &Collider2D)>().for_each(|(name, place, collider)| {
        found.push(format!("{} {} {}", name.value, place.position(), collider.size));
    });
    found.sort();
    found
}
