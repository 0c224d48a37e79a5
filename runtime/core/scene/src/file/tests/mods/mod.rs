//! Tests of mods' scenes, prefabs and patches, and what they share.

mod changes;
mod conflicts;
mod owners;
mod permissions;
mod quotas;
mod random;

use super::{oldest_first, scene, world};
use crate::{Blueprint, Draft, Template, Terms, Use, ownership};
use caffeine_assets::Assets;
use caffeine_diagnostics::Problem;
use caffeine_ecs::World;
use caffeine_jobs::JobPool;
use caffeine_package::{Library, Mod, Package, PackagePath};
use serde_json::Value;
use std::sync::Arc;

const ALL: &str = "[permissions]\nwrite = ['*']\nuse = ['entities']";

/// A game called `game`, and its mods in load order.
struct Shelf {
    folder: tempfile::TempDir,
    mods: Vec<String>,
}

impl Shelf {
    /// `rest` follows `[game]`.
    fn new(rest: &str) -> Self {
        let shelf = Self { folder: tempfile::tempdir().unwrap(), mods: Vec::new() };
        shelf.write("game/caffeine.toml", format!("[package]\nname = 'game'\n[game]\n{rest}"));
        shelf
    }

    fn write(&self, path: &str, content: impl AsRef<[u8]>) -> &Self {
        let path = self.folder.path().join(path);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(path, content).unwrap();
        self
    }

    fn scene(&self, path: &str, entities: &str) -> &Self {
        self.write(path, scene(entities))
    }

    fn add(&mut self, name: &str, rest: &str) -> &Self {
        self.mods.push(name.into());
        self.write(&format!("{name}/caffeine.toml"), format!("[package]\nname = '{name}'\n{rest}"))
    }

    /// The body starts on line 2.
    fn patch(&self, name: &str, target: &str, body: &str) -> &Self {
        self.write(&format!("{name}/patch/game/{target}"), format!("{{ \"version\": 1,\n{body} }}"))
    }

    fn library(&self) -> Library {
        let game = Package::open(self.folder.path().join("game")).unwrap();
        let open = |name| (Arc::new(Mod::open(&self.folder.path().join(name), game.manifest()).unwrap()), true);
        Library::new(game.clone(), self.mods.iter().map(open))
    }

    fn world(&self) -> World {
        let mut world = world();
        self.mods.iter().for_each(|name| _ = ownership::define_tag(&mut world, name));
        world
    }

    fn short(&self, problem: &Problem) -> String {
        problem.to_string().replace(&format!("{}/", self.folder.path().display()), "")
    }

    fn bake(&self, library: &Library, path: &str, used: Use, terms: Terms) -> Result<Opened, String> {
        let (mut world, assets) = (self.world(), Assets::new(library.clone(), JobPool::new(0)));
        let draft = Draft::read(library, &PackagePath::qualified(path).unwrap());
        let baked = draft.and_then(|draft| Arc::new(draft).bake_on(terms, used, world.types(), &assets));
        let blueprint = baked.map_err(|problem| self.short(&problem))?;
        blueprint.template.spawn(&mut world).unwrap();
        let left_out = blueprint.left_out.iter().map(|(_, problem)| self.short(problem)).collect();
        Ok(Opened { world, blueprint, left_out })
    }

    fn open(&self, path: &str) -> Result<Opened, String> {
        self.bake(&self.library(), path, Use::Scene, Terms::default())
    }

    /// `s.json`, which no patch may keep from loading.
    fn level(&self) -> Opened {
        self.open("s.json").unwrap()
    }
}

struct Opened {
    world: World,
    blueprint: Blueprint,
    left_out: Vec<String>,
}

impl Opened {
    /// With every patch.
    #[track_caller]
    fn whole(self) -> Self {
        assert_eq!(self.left_out, [""; 0]);
        self
    }

    #[track_caller]
    fn assert_left_out(&self, starts: &[&str]) {
        let fits = self.left_out.iter().zip(starts).all(|(found, start)| found.starts_with(start));
        assert!(fits && self.left_out.len() == starts.len(), "{:#?}\nexpected {starts:#?}", self.left_out);
    }

    fn dump(&self) -> String {
        let path = |asset| Some(self.blueprint.assets[&asset].to_string());
        Template::capture(&self.world, &[], &path).to_json()
    }

    /// The components of each entity with a name, as a dump has them.
    fn all(&self, name: &str) -> Vec<Value> {
        let dump: Value = serde_json::from_str(&self.dump()).unwrap();
        let named = dump["entities"].as_array().unwrap().iter().filter(|entity| entity["name"] == name);
        named.map(|entity| entity["components"].clone()).collect()
    }

    fn get(&self, name: &str) -> Value {
        <[_; 1]>::try_from(self.all(name)).map(|[only]| only).unwrap()
    }

    /// Each entity in order, as `Name<Parent@owner`.
    fn tree(&self) -> String {
        let world = &self.world;
        let name = |entity| world.get::<caffeine_ecs::Name>(entity).map_or("?", |name| &name.value).to_owned();
        let describe = |entity| {
            let parent = world.get::<caffeine_ecs::Parent>(entity).map(|link| format!("<{}", name(link.parent)));
            let tags = world.components(entity).iter().filter_map(|&id| ownership::owner(world.types(), &[id]));
            tags.fold(name(entity) + &parent.unwrap_or_default(), |text, owner| format!("{text}@{owner}"))
        };
        oldest_first(world).into_iter().map(describe).collect::<Vec<_>>().join(" ")
    }
}

/// A door with a hinge and a lock, whose pin refers to the lock.
fn with_door(rest: &str) -> Shelf {
    let shelf = Shelf::new(rest);
    shelf.scene(
        "game/door.json",
        r#"{ "name": "Door", "components": { "Position2D": { "x": 1, "y": 2 }, "Enemy": {} } },
           { "name": "Hinge", "components": { "Position2D": {} } }, { "prefab": "lock.json", "parent": "Hinge" }"#,
    );
    shelf.scene(
        "game/lock.json",
        r#"{ "name": "Lock" }, { "name": "Pin", "components": { "Thing": { "target": "Lock" } } }"#,
    );
    shelf
}
