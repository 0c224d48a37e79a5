//! Reads and changes tile maps as its cue says. It serves as a game's guest and as a mod's.

#[path = "../../script.rs"]
mod script;

use caffeine_sdk::prelude::*;
use script::Script;
use tiles::{Map, Tile};

#[derive(Component, Clone, Copy, Default)]
struct Coin {
    worth: u32,
    glow: Color,
    key: Entity,
    sound: Asset,
}

#[derive(Resource, Clone, Copy, Default)]
struct Census {
    coins_at_start: u32,
}

guest!(|app| {
    app.on_start(|coins: Query<&Coin>, mut census: ResMut<Census>| {
        coins.for_each(|_| census.coins_at_start += 1);
    });
    app.system(obey);
});

fn obey() {
    let mut script = resource::<Script>();
    let (mut answers, mut level) = (Vec::new(), None);
    for order in script.cue.split("; ").filter(|order| !order.is_empty()) {
        answers.extend(carry_out(&Vec::from_iter(order.split(' ')), &mut level));
    }
    script.answer = answers.join("; ").as_str().into();
    set_resource(script);
}

/// An order is about the map that the cue has spawned, or else the one named `Level`.
fn carry_out(words: &[&str], spawned: &mut Option<Map>) -> Option<String> {
    let number = |at: usize| words[at].parse::<i32>().unwrap();
    let pair = |at: usize| IVec2::new(number(at), number(at + 1));
    if words[0] == "spawn" {
        let parts = (
            Name::from("Other"),
            Position2D::default(),
            TileMap::load(words[1]),
        );
        *spawned = Some(Map(spawn(parts)));
        return None;
    }
    let level = spawned.unwrap_or_else(|| Map(find("Level").unwrap()));
    let ground = || level.layer("Ground");
    match words[0] {
        "get" => return Some(ground().get(pair(1)).0.to_string()),
        "read" => {
            let tiles = ground().read(pair(1), pair(3).as_uvec2());
            return Some(format!(
                "{:?}",
                Vec::from_iter(tiles.iter().map(|tile| tile.0))
            ));
        }
        "cell" => return Some(ground().cell_at(pair(1).as_vec2()).to_string()),
        "center" => return Some(ground().center_of(pair(1)).to_string()),
        "bounds" => return Some(format!("{} {}", level.bounds().min(), level.bounds().max())),
        "about" => {
            let tile = level.tile_info(ground().get(pair(1)));
            return Some(format!(
                "{:?}",
                tile.map(|it| (it.class, it.properties.get::<u32>("hardness")))
            ));
        }
        "path" => {
            let object = find(words[1]).unwrap().get::<MapObject>().unwrap();
            return Some(
                Vec::from_iter(object.info().unwrap().points.iter().map(Vec2::to_string)).concat(),
            );
        }
        "layers" => {
            return Some(
                Vec::from_iter(level.info().layers.into_iter().map(|it| it.name)).join(","),
            );
        }
        "set" => ground().set(pair(1), Tile(number(3) as u32)),
        "turn" => ground().set(pair(1), ground().get(pair(1)).turned()),
        "fill" => ground().fill(pair(1), pair(3).as_uvec2(), level.tile(words[5])),
        "write" => ground().write(pair(1), UVec2::splat(2), &[1, 2, 3, 4].map(Tile)),
        "become" => _ = level.0.set(TileMap::load(words[1])),
        "strip" => level.0.remove::<TileMap>(),
        "despawn" => level.0.despawn(),
        "panic" => panic!("as told"),
        other => panic!("no order {other}"),
    }
    None
}
