//! Reads a scene file and the prefabs that it uses.

use super::scope::{Meaning, Scope};
use super::strings::Strings;
use super::text::{Mistake, Outline};
use super::{MAX_ID_BYTES, MAX_SCENE_BYTES, MAX_SCENE_ENTITIES, Template};
use caffeine_diagnostics::{Position, Problem, decode_text, excerpt, suggest};
use std::collections::HashMap;

const MAX_PREFAB_DEPTH: usize = 16;

/// A prefab's file.
pub struct PrefabSource {
    /// Its path in the package, normalised, so that all ways of writing it are one.
    pub path: String,
    /// What messages call it.
    pub file: String,
    /// Its content.
    pub bytes: Vec<u8>,
}

/// A scene or prefab whose syntax is good, with all the prefabs that it uses. Its components can only be checked once
/// its guests have declared their types, by [`bake`](Self::bake).
pub struct SceneFile {
    /// Each comes after those that it uses, and so the scene itself last.
    pub(super) units: Vec<Unit>,
}

/// One file.
pub(super) struct Unit {
    pub(super) file: String,
    pub(super) content: Content,
    /// Gives indices of entries, or in a `.caf` of entities.
    scope: Scope,
    /// Its entities, with those of its prefabs.
    pub(super) len: usize,
    /// How many levels of prefabs lie below it.
    height: usize,
    root_name: String,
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

    /// Says who used the prefab in which there is a problem.
    pub(super) fn blame(&self, file: &str, offset: u32, mut problem: Problem) -> Problem {
        let Position { line, column } = Position::of(&self.text, offset as usize);
        problem.message += &format!("\n  in a prefab used at {file}:{line}:{column}");
        problem
    }
}

type Read<'a> = &'a dyn Fn(&str) -> Result<PrefabSource, String>;

impl SceneFile {
    /// Reads a `.caf`, or JSON in UTF-8 or UTF-16. `read` is given the path of each prefab as it is written, once.
    pub fn load(file: &str, bytes: &[u8], read: Read<'_>) -> Result<Self, Problem> {
        let mut loader = Loader { read, units: Vec::new(), by_path: HashMap::new(), open: Vec::new(), bytes: 0 };
        loader.add(file, bytes)?;
        Ok(Self { units: loader.units })
    }

    /// The same for a scene that uses no prefab.
    pub fn parse(file: &str, bytes: &[u8]) -> Result<Self, Problem> {
        Self::load(file, bytes, &|_| Err("no prefab can be used here".into()))
    }

    /// Which of the package's guests run in the scene: those that it lists, or all if it has no list.
    pub fn guests(&self, all: &[&str]) -> Result<Vec<usize>, Problem> {
        let Unit { file, content, .. } = &self.units[self.units.len() - 1];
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

    /// The index among a unit's entities of the one that an id, a name or a path such as `Door/Hinge` means.
    pub(super) fn resolve(&self, unit: usize, reference: &str) -> Result<usize, String> {
        let Unit { file, content, scope, .. } = &self.units[unit];
        let document = if let Content::Json(document) = content { Some(document) } else { None };
        let within = || if unit + 1 == self.units.len() { String::new() } else { format!(" in {file}") };
        let index = |word: &str| match scope.get(word)? {
            Meaning::Id(index) | Meaning::Name(index) => Some(Ok(index as usize)),
            Meaning::Several => Some(Err(format!(
                "several entities{} are named \"{}\"; give the one that you mean an `id`",
                within(),
                excerpt(word)
            ))),
        };
        if let Some(found) = index(reference) {
            return found.map(|index| document.map_or(index, |document| document.firsts[index] as usize));
        }
        for (at, _) in reference.match_indices(['/', '\\']).take_while(|&(at, _)| at <= MAX_ID_BYTES) {
            if let (Some(document), Some(entry)) = (document, index(&reference[..at]).transpose()?)
                && let Some(prefab) = document.prefab_of(entry)
            {
                return Ok(document.firsts[entry] as usize + self.resolve(prefab, &reference[at + 1..])?);
            }
        }
        let has_it = |word: &&str| {
            let prefab = index(word).and_then(Result::ok).and_then(|entry| document?.prefab_of(entry));
            prefab.is_some_and(|prefab| self.units[prefab].scope.get(reference).is_some())
        };
        let hint = match scope.sorted_words().into_iter().find(has_it) {
            Some(instance) => format!("; did you mean `{}/{}`?", excerpt(instance), excerpt(reference)),
            None => suggest(reference, scope.sorted_words()),
        };
        Err(format!("no entity{} has the id or name \"{}\"{hint}", within(), excerpt(reference)))
    }
}

struct Loader<'a> {
    read: Read<'a>,
    units: Vec<Unit>,
    /// By paths as they were written, and normalised.
    by_path: HashMap<(bool, String), usize>,
    /// The files that are being read, outermost first.
    open: Vec<String>,
    bytes: u64,
}

impl Loader<'_> {
    fn add(&mut self, file: &str, bytes: &[u8]) -> Result<usize, Problem> {
        self.bytes += bytes.len() as u64;
        if self.bytes > MAX_SCENE_BYTES {
            let limit = MAX_SCENE_BYTES >> 20;
            return Err(Problem::new(file, format!("a scene and its prefabs hold at most {limit} MiB")));
        }
        // Whatever starts with that letter is no JSON, and is best explained as a damaged `.caf`.
        let is_binary = bytes.first() == Some(&b'C') || bytes.get(1..4) == Some(b"AFF");
        self.open.push(file.into());
        let unit = if is_binary { self.binary(file, bytes) } else { self.json(file, bytes) }?;
        self.open.pop();
        self.units.push(unit);
        Ok(self.units.len() - 1)
    }

    fn binary(&self, file: &str, bytes: &[u8]) -> Result<Unit, Problem> {
        let template = Box::new(Template::from_caf(file, bytes)?);
        let (mut scope, len) = (Scope::default(), template.len());
        let names = template.names();
        // Only a prefab is referred into.
        if self.open.len() > 1 {
            let keys = template.keys.iter().enumerate().filter(|(_, key)| !key.is_empty());
            keys.for_each(|(index, key)| _ = scope.add_id(key, index));
            scope.add_names(names.clone());
        }
        let root_name = names.take(1).collect();
        Ok(Unit { file: file.into(), content: Content::Binary(template), scope, len, height: 0, root_name })
    }

    fn json(&mut self, file: &str, bytes: &[u8]) -> Result<Unit, Problem> {
        let text = decode_text(file, bytes)?;
        let mut outline =
            Outline::read(&text).map_err(|bad| Problem::new(file, bad.message).at(&text, bad.offset as usize))?;
        let mut scope = std::mem::take(&mut outline.scope);
        let mut document =
            Document { text, outline, prefabs: Vec::new(), firsts: Vec::new(), keys: Strings::default() };
        for index in 0..document.outline.prefabs.len() {
            document.prefabs.push(self.prefab(file, &document, index)?);
        }
        let mut len = 0;
        for (index, entry) in document.outline.entries.iter().enumerate() {
            document.firsts.push(len as u32);
            len += document.prefab_of(index).map_or(1, |prefab| self.units[prefab].len);
            if len > MAX_SCENE_ENTITIES {
                let cause = format!("a scene has at most {MAX_SCENE_ENTITIES} entities, with those of its prefabs");
                return Err(document.problem(file, Mistake::new(entry.offset, cause)));
            }
        }
        let Outline { entries, ids, names, .. } = &document.outline;
        let names = (0..entries.len()).map(|index| match document.prefab_of(index) {
            Some(prefab) if entries[index].inherits_name => &self.units[prefab].root_name,
            _ => names.get(index),
        });
        scope.add_names(names.clone());
        let root_name = names.clone().take(1).collect();
        let key = |(index, (id, name))| if str::is_empty(id) { scope.own_name(name, index) } else { id };
        document.keys = ids.iter().zip(names).enumerate().map(key).collect();
        let height = document.prefabs.iter().map(|&prefab| self.units[prefab].height + 1).max().unwrap_or(0);
        Ok(Unit { file: file.into(), content: Content::Json(Box::new(document)), scope, len, height, root_name })
    }

    /// The unit for one of a document's prefabs.
    fn prefab(&mut self, file: &str, document: &Document, index: usize) -> Result<usize, Problem> {
        let (written, offset) = &document.outline.prefabs[index];
        let refuse = |cause| document.problem(file, Mistake::new(*offset, cause));
        let too_deep = || refuse(format!("prefabs nest at most {MAX_PREFAB_DEPTH} deep"));
        let spelling = (false, written.replace('\\', "/"));
        let unit = match self.by_path.get(&spelling) {
            Some(&unit) => unit,
            None => {
                let PrefabSource { path, file: inner, bytes } = (self.read)(written).map_err(refuse)?;
                if let Some(start) = self.open.iter().position(|open| *open == inner) {
                    return Err(refuse(format!(
                        "a prefab includes itself: {} → {inner}",
                        self.open[start..].join(" → ")
                    )));
                }
                let path = (true, path);
                let unit = match self.by_path.get(&path) {
                    Some(&unit) => unit,
                    None if self.open.len() > MAX_PREFAB_DEPTH => return Err(too_deep()),
                    None => self.add(&inner, &bytes).map_err(|problem| document.blame(file, *offset, problem))?,
                };
                self.by_path.extend([(spelling, unit), (path, unit)]);
                unit
            }
        };
        match &self.units[unit] {
            Unit { len: 0, file, .. } => Err(refuse(format!("{file} has no entities, and a prefab needs a root"))),
            Unit { height, .. } if self.open.len() + height > MAX_PREFAB_DEPTH => Err(too_deep()),
            _ => Ok(unit),
        }
    }
}
