//! Checks a scene against a world's types, and fills in its prefabs.

mod entities;
mod size;

use super::Template;
use super::load::{Content, Document, SceneFile};
use super::text::Mistake;
use caffeine_diagnostics::Problem;
use caffeine_ecs::{Types, World, parents_first};
use caffeine_schema::Asset;
use rustc_hash::FxHashMap;
use std::cell::{OnceCell, RefCell};
use std::collections::HashMap;

type FindAsset<'a> = &'a dyn Fn(&str) -> Result<Asset, String>;

impl SceneFile {
    /// Checks every value against the types, and converts those that a `.caf` has in older ones. `asset` gives the
    /// handle for a path, and is asked once for each.
    pub fn bake(&self, types: &Types, asset: FindAsset<'_>) -> Result<Template, Problem> {
        self.bake_as(false, types, asset)
    }

    /// The same for a file that is to be spawned as a prefab: its first entity is the root, and the parent of all others
    /// that have none.
    pub fn bake_prefab(&self, types: &Types, asset: FindAsset<'_>) -> Result<Template, Problem> {
        self.bake_as(true, types, asset)
    }

    /// Bakes the scene and spawns it. After an error the world is unchanged.
    pub fn spawn(&self, world: &mut World, asset: FindAsset<'_>) -> Result<(), Problem> {
        self.bake(world.types(), asset)?.spawn(world).map(drop)
    }

    fn bake_as(&self, is_prefab: bool, types: &Types, find: FindAsset<'_>) -> Result<Template, Problem> {
        size::check(self, types)?;
        let assets = Assets { find, handles: RefCell::default(), paths: RefCell::default() };
        let baker = Baker { scene: self, types, assets, prefabs: self.units.iter().map(|_| OnceCell::new()).collect() };
        let mut template = baker.bake(self.units.len() - 1, is_prefab)?;
        template.assets = baker.assets.paths.into_inner();
        Ok(template)
    }
}

struct Assets<'a> {
    find: FindAsset<'a>,
    handles: RefCell<HashMap<String, Asset>>,
    paths: RefCell<FxHashMap<u64, String>>,
}

impl Assets<'_> {
    fn handle(&self, path: &str) -> Result<Asset, String> {
        if let Some(&known) = self.handles.borrow().get(path) {
            return Ok(known);
        }
        if path.contains('\0') {
            return Err("a path holds no NUL".into());
        }
        let handle = (self.find)(path)?;
        self.handles.borrow_mut().insert(path.into(), handle);
        self.paths.borrow_mut().entry(handle.to_bits()).or_insert_with(|| path.replace('\\', "/"));
        Ok(handle)
    }
}

struct Baker<'a> {
    scene: &'a SceneFile,
    types: &'a Types,
    assets: Assets<'a>,
    /// By unit.
    prefabs: Vec<OnceCell<Template>>,
}

impl Baker<'_> {
    fn bake(&self, index: usize, is_prefab: bool) -> Result<Template, Problem> {
        let unit = &self.scene.units[index];
        let mut template = match &unit.content {
            Content::Json(document) => self.json(index, document)?,
            Content::Binary(old) => (old.migrated(self.types, Err))
                .and_then(|new| new.with_handles(&old.assets, |path| self.assets.handle(path)))
                .map_err(|cause| Problem::new(&unit.file, cause))?,
        };
        if is_prefab {
            template = template.rooted(self.types).map_err(|cause| match &unit.content {
                Content::Json(document) if let Some(root) = document.outline.entries.first() => {
                    document.problem(&unit.file, Mistake::new(root.offset, cause))
                }
                _ => Problem::new(&unit.file, cause),
            })?;
        }
        (template.file, template.is_prefab) = (unit.file.clone(), is_prefab);
        Ok(template)
    }

    fn json(&self, index: usize, document: &Document) -> Result<Template, Problem> {
        let file = &self.scene.units[index].file;
        for (&prefab, (_, offset)) in document.prefabs.iter().zip(&document.outline.prefabs) {
            if self.prefabs[prefab].get().is_none() {
                let baked = self.bake(prefab, true).map_err(|problem| document.blame(file, *offset, problem))?;
                self.prefabs[prefab].get_or_init(|| baked);
            }
        }
        let mut template = entities::read(self, index, document).map_err(|bad| document.problem(file, bad))?;
        if let Err(entity) = parents_first(&template.parent_of_each()) {
            let entry = document.firsts.partition_point(|&first| first as usize <= entity) - 1;
            let cause = "the parents make a cycle: this entity would be its own ancestor";
            return Err(document.problem(file, Mistake::new(document.outline.entries[entry].offset, cause)));
        }
        template.guests =
            document.outline.guests.as_ref().map(|list| list.iter().map(|(name, _)| name.clone()).collect());
        Ok(template)
    }
}
