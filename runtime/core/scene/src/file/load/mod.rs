//! Reads a scene file, the prefabs that it uses, and the patches that mods have for those.

mod files;
mod loader;
mod patches;
mod references;

pub(crate) use files::Files;

use super::Template;
use super::scope::Scope;
use super::strings::Strings;
use super::text::{Mistake, Outline};
use caffeine_diagnostics::{Position, Problem, excerpt, suggest};
use caffeine_package::{Library, Mod, PackagePath};
use loader::Loader;
use std::sync::Arc;

const MAX_PREFAB_DEPTH: usize = 16;

/// A scene or prefab whose syntax is good, with all the prefabs that it uses. Its components can only be checked once
/// its guests have declared their types, by [`bake`](Self::bake).
pub struct SceneFile {
    /// Each comes after its prefabs.
    pub(super) units: Vec<Unit>,
    /// The scene itself. Those after it are patches, and the prefabs that only patches use.
    pub(super) top: usize,
    pub(super) library: Option<Library>,
    /// The patches that could not be read, each after the name of its mod.
    pub(super) unread: Vec<(String, Problem)>,
}

/// One file.
pub(super) struct Unit {
    pub(super) file: String,
    path: Option<PackagePath>,
    /// Absent for the game's.
    pub(super) author: Option<Arc<Mod>>,
    pub(super) content: Content,
    /// The units that patch it, in load order.
    pub(super) patches: Vec<usize>,
    /// Gives indices of entries, or in a `.caf` of entities.
    scope: Scope,
    /// Its entities, with those of its prefabs, and without what patches do to either.
    pub(super) len: usize,
    /// How many levels of prefabs lie below it, counted likewise.
    height: usize,
    root_name: String,
    /// The size of its file.
    bytes: usize,
}

impl Unit {
    pub(super) fn document(&self) -> Option<&Document> {
        if let Content::Json(document) = &self.content { Some(document) } else { None }
    }

    /// The units of its prefabs.
    pub(super) fn prefabs(&self) -> &[usize] {
        self.document().map_or(&[], |document| &document.prefabs)
    }

    /// The name of the mod that it is a file of, which is empty for the game.
    pub(super) fn author_name(&self) -> &str {
        self.author.as_ref().map_or("", |author| author.name())
    }

    /// A `.caf` has no places.
    pub(super) fn problem(&self, mistake: Mistake) -> Problem {
        match self.document() {
            Some(document) => document.problem(&self.file, mistake),
            None => Problem::new(&self.file, mistake.message),
        }
    }

    /// `file:line:column`.
    pub(super) fn place(&self, offset: u32) -> String {
        let Position { line, column } = Position::of(self.document().map_or("", |own| &own.text), offset as usize);
        format!("{}:{line}:{column}", self.file)
    }
}

pub(super) enum Content {
    Json(Box<Document>),
    Binary(Box<Template>),
}

pub(super) struct Document {
    pub(super) text: String,
    pub(super) outline: Outline,
    /// The unit of each of the outline's prefabs.
    pub(super) prefabs: Vec<usize>,
    /// For each entry, the index of its first entity, and its id or unique name.
    pub(super) firsts: Vec<u32>,
    pub(super) keys: Strings,
}

impl Document {
    pub(super) fn problem(&self, file: &str, mistake: Mistake) -> Problem {
        Problem::new(file, mistake.message).at(&self.text, mistake.offset as usize)
    }

    /// The unit that an entry is an instance of.
    pub(super) fn prefab_of(&self, entry: usize) -> Option<usize> {
        Some(self.prefabs[self.outline.entries[entry].prefab? as usize])
    }

    /// Where the entry of one of its entities is.
    pub(super) fn offset_of(&self, entity: usize) -> u32 {
        self.outline.entries[self.firsts.partition_point(|&first| first as usize <= entity) - 1].offset
    }

    /// Says who used the prefab in which there is a problem.
    pub(super) fn blame(&self, file: &str, offset: u32, mut problem: Problem) -> Problem {
        let Position { line, column } = Position::of(&self.text, offset as usize);
        problem.message += &format!("\n  in a prefab used at {file}:{line}:{column}");
        problem
    }
}

impl SceneFile {
    /// Reads a `.caf`, or JSON in UTF-8 or UTF-16, that uses no prefab.
    pub fn parse(file: &str, bytes: &[u8]) -> Result<Self, Problem> {
        Self::load(&mut Files::plain(&|_| Err("no prefab can be used here".into())), file, bytes)
    }

    /// Takes a file from anywhere, as one of the game's. Each of its prefabs is read once.
    pub(crate) fn load(files: &mut Files<'_>, file: &str, bytes: &[u8]) -> Result<Self, Problem> {
        files.note(bytes);
        Loader::new(files, None).load(file, None, bytes)
    }

    /// The same for one of the files.
    pub(crate) fn read(files: &mut Files<'_>, path: &PackagePath) -> Result<Self, Problem> {
        let (file, author) = (files.describe(path), files.author(path));
        let bytes = files.read(path, author.as_deref()).map_err(|cause| Problem::new(&file, cause))?;
        Loader::new(files, author).load(&file, Some(path), &bytes)
    }

    /// The size of all its files.
    pub(crate) fn bytes(&self) -> usize {
        self.units.iter().map(|unit| unit.bytes).sum()
    }

    /// That of one mod's.
    pub(crate) fn bytes_of(&self, name: &str) -> usize {
        self.units.iter().filter(|unit| unit.author_name() == name).map(|unit| unit.bytes).sum()
    }

    /// Which of the package's guests run in the scene: those that it lists, or all if it has no list.
    pub fn guests(&self, all: &[&str]) -> Result<Vec<usize>, Problem> {
        let Unit { file, content, .. } = &self.units[self.top];
        let find = |name: &str| {
            let unknown = || format!("caffeine.toml has no guest `{}`{}", excerpt(name), suggest(name, all));
            all.iter().position(|&known| known == name).ok_or_else(unknown)
        };
        let chosen: Option<Result<Vec<_>, _>> = match content {
            Content::Json(document) => document.outline.guests.as_ref().map(|list| {
                let problem = |offset, cause| document.problem(file, Mistake::new(offset, cause));
                list.iter().map(|(name, offset)| find(name).map_err(|cause| problem(*offset, cause))).collect()
            }),
            Content::Binary(template) => (template.guests.as_ref())
                .map(|list| list.iter().map(|name| find(name).map_err(|cause| Problem::new(file, cause))).collect()),
        };
        let mut chosen = chosen.unwrap_or_else(|| Ok((0..all.len()).collect()))?;
        chosen.sort_unstable();
        chosen.dedup();
        Ok(chosen)
    }
}
