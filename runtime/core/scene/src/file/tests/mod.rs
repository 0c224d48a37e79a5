//! Tests of scene files, and what they share.

mod loading;
mod mistakes;
mod random;

use crate::{Position2D, SceneFile, dump};
use caffeine_diagnostics::Problem;
use caffeine_ecs::{Name, Shape, World};
use caffeine_schema::{Asset, Color, Component, Entity, Field, Kind, List, Resource, Role, Schema, Text};

#[derive(Component, Clone, Copy, Debug, Default, PartialEq)]
#[repr(C)]
struct Thing {
    target: Entity,
    art: Asset,
    big: u64,
    tint: Color,
    friends: List<Entity, 2>,
    pair: [u8; 2],
    label: Text<4>,
}

#[derive(Resource, Clone, Copy, Debug, Default, PartialEq)]
#[repr(C)]
struct Focus {
    on: Entity,
    zoom: f32,
}

fn world() -> World {
    let mut world = World::new();
    crate::register(&mut world);
    world.register::<Thing>();
    world.register::<Focus>();
    for (name, old, role) in
        [("game.Health", "game.Life", Role::Component), ("game.Score", "game.Tally", Role::Resource)]
    {
        let points = Field { renamed_from: vec!["hp".into()], ..Field::new("points", Kind::I8, 9) };
        let schema = Schema { renamed_from: vec![old.into()], ..Schema::new(name, role, [points]) };
        world.define(Shape::new(schema).unwrap().into()).unwrap();
    }
    world
}

fn load(world: &mut World, bytes: impl AsRef<[u8]>) -> Result<(), Problem> {
    let scene = SceneFile::parse("s.json", bytes.as_ref())?;
    scene.guests(&["main", "extra"])?;
    scene.spawn(world, &|path| if path == "a.png" { Ok(Asset::from_bits(1)) } else { Err("no such file".into()) })
}

fn dumped(world: &World) -> String {
    dump(world, &["main"], &|_| Some("a.png".into()))
}

fn oldest_first(world: &World) -> Vec<Entity> {
    let mut entities: Vec<_> = world.entities().collect();
    entities.sort_by_key(|&entity| world.birth(entity));
    entities
}

const SAMPLE: &str = r##"// A comment
{ "version": 1, /* and another */
  "resources": { "Focus": { "on": "Zoë" }, "game.Tally": { "hp": -3 } },
  "entities": [
    { "name": "Zoë", "components": { "Position2D": { "x": 1e2, }, "Collider2D": { "shape": "circle" } } },
    { "id": "\u00e9", "components": { "Thing": { "art": "a.png", "friends": ["é", null], "tint": "#ff0000" } } },
  ],
}"##;
