//! Tests of scene files, and what they share.

mod container;
mod hostile;
mod images;
mod layout;
mod loading;
mod migration;
mod mistakes;
mod mods;
mod patches;
mod prefabs;
mod random;
mod worlds;

use super::Files;
use crate::{Position2D, SceneFile, Template, WorldImage, caf};
use caffeine_diagnostics::Problem;
use caffeine_ecs::{Name, Shape, World};
use caffeine_schema::{Asset, Color, Component, Entity, Field, Kind, List, Resource, Role, Schema, Text};
use serde_json::{Value, json};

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

/// Loads `s.json`, with these files for its prefabs.
fn open(scene: impl AsRef<[u8]>, files: &[(&str, &[u8])]) -> Result<SceneFile, Problem> {
    open_with(scene.as_ref(), &|path| Ok(files.iter().find(|(name, _)| *name == path).ok_or("no such file")?.1.into()))
}

fn open_with(scene: &[u8], read: &dyn Fn(&str) -> Result<Vec<u8>, String>) -> Result<SceneFile, Problem> {
    SceneFile::load(&mut Files::plain(read), "s.json", scene)
}

/// The handle of `art/7.png` is 7.
fn handle(path: &str) -> Result<Asset, String> {
    let number = path.get(4..).and_then(|rest| rest.strip_suffix(".png")?.parse().ok());
    number.map(Asset::from_bits).ok_or_else(|| "no such file".into())
}

fn path_of(asset: Asset) -> Option<String> {
    Some(format!("art/{}.png", asset.to_bits()))
}

fn bake(world: &World, scene: impl AsRef<[u8]>, files: &[(&str, &[u8])]) -> Result<Template, Problem> {
    open(scene, files)?.bake(world.types(), &handle)
}

fn scene(entities: &str) -> Vec<u8> {
    format!("{{ \"version\": 1, \"entities\": [\n{entities} ] }}").into()
}

type Fields<'a> = &'a [(&'a str, Kind)];

/// A world with these types beyond the ECS's own. A name `new<old` has an earlier one, and a default is 7 or nothing.
fn world_of(types: &[(&str, Role, Fields<'_>)]) -> World {
    let names = |both: &str| {
        let mut names = both.split('<').map(String::from);
        (names.next().unwrap(), names.collect::<Vec<_>>())
    };
    let mut world = World::new();
    for &(name, role, fields) in types {
        let fields = fields.iter().map(|(name, kind)| {
            let (name, renamed_from) = names(name);
            Field { renamed_from, ..Field::new(&name, kind.clone(), (*kind == Kind::U32).then_some(7)) }
        });
        let (name, renamed_from) = names(name);
        world.define(Shape::new(Schema { renamed_from, ..Schema::new(&name, role, fields) }).unwrap().into()).unwrap();
    }
    world
}

fn restore(bytes: &[u8], world: &mut World) -> Result<(), Problem> {
    WorldImage::decode("slot.caf", bytes)?.restore("slot.caf", world)
}

fn dumped(world: &World) -> String {
    Template::capture(world, &["main"], &|_| Some("a.png".into())).to_json()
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
