//! Turns files into units.

use super::{Content, Document, Files, MAX_PREFAB_DEPTH, SceneFile, Unit};
use crate::file::scope::Scope;
use crate::file::strings::Strings;
use crate::file::text::{Mistake, Outline};
use crate::file::{MAX_SCENE_BYTES, MAX_SCENE_ENTITIES, Template};
use caffeine_diagnostics::{Problem, decode_text};
use caffeine_package::{Change, Mod, PackagePath};
use std::collections::HashMap;
use std::sync::Arc;

pub(super) struct Loader<'a, 'f> {
    pub(super) files: &'a mut Files<'f>,
    pub(super) units: Vec<Unit>,
    by_path: HashMap<PackagePath, usize>,
    /// The files that are being read, outermost first.
    open: Vec<String>,
    /// The mod of the outermost of those that has one.
    pub(super) payer: Option<Arc<Mod>>,
    bytes: u64,
}

/// What a file is read as.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Sort {
    Scene,
    Patch,
}

impl<'a, 'f> Loader<'a, 'f> {
    pub(super) fn new(files: &'a mut Files<'f>, payer: Option<Arc<Mod>>) -> Self {
        Self { files, units: Vec::new(), by_path: HashMap::new(), open: Vec::new(), payer, bytes: 0 }
    }

    /// Patches come last, so that nothing in them can keep the rest from being read.
    pub(super) fn load(mut self, file: &str, path: Option<&PackagePath>, bytes: &[u8]) -> Result<SceneFile, Problem> {
        let top = self.add(Sort::Scene, file, path, bytes)?;
        let unread = self.add_patches(top);
        Ok(SceneFile { units: self.units, top, library: self.files.library().cloned(), unread })
    }

    pub(super) fn add(
        &mut self,
        sort: Sort,
        file: &str,
        path: Option<&PackagePath>,
        bytes: &[u8],
    ) -> Result<usize, Problem> {
        if self.bytes + bytes.len() as u64 > MAX_SCENE_BYTES {
            let limit = MAX_SCENE_BYTES >> 20;
            return Err(Problem::new(file, format!("a scene and its prefabs hold at most {limit} MiB")));
        }
        self.bytes += bytes.len() as u64;
        // Whatever starts with that letter is no JSON, and is best explained as a damaged `.caf`.
        let is_binary = bytes.first() == Some(&b'C') || bytes.get(1..4) == Some(b"AFF");
        let author = path.and_then(|path| self.files.author(path));
        self.open.push(file.into());
        let unit = match (is_binary, sort) {
            (true, Sort::Patch) => Err(Problem::new(file, "a patch is JSON, also where it is named after a .caf")),
            (true, Sort::Scene) => self.binary(file, path, bytes),
            (false, _) => self.json(sort, file, author.as_deref(), bytes),
        };
        self.open.pop();
        self.units.push(Unit { path: path.cloned(), author, bytes: bytes.len(), ..unit? });
        self.by_path.extend(path.filter(|_| sort == Sort::Scene).map(|path| (path.clone(), self.units.len() - 1)));
        Ok(self.units.len() - 1)
    }

    fn binary(&self, file: &str, path: Option<&PackagePath>, bytes: &[u8]) -> Result<Unit, Problem> {
        let template = Box::new(Template::from_caf(file, bytes)?);
        let (mut scope, len) = (Scope::default(), template.len());
        let names = template.names();
        let mut patches = self.files.library().zip(path).map(|(library, path)| library.changes(Change::Patch, path));
        // Only a prefab, or a scene that is patched, is referred into.
        if self.open.len() > 1 || patches.as_mut().and_then(Iterator::next).is_some() {
            let keys = template.keys.iter().enumerate().filter(|(_, key)| !key.is_empty());
            keys.for_each(|(index, key)| _ = scope.add_id(key, index));
            scope.add_names(names.clone());
        }
        let root_name = names.take(1).collect();
        Ok(Unit { len, root_name, ..unit(file, Content::Binary(template), scope) })
    }

    fn json(&mut self, sort: Sort, file: &str, author: Option<&Mod>, bytes: &[u8]) -> Result<Unit, Problem> {
        let text = decode_text(file, bytes)?;
        let outline = if sort == Sort::Patch { Outline::of_patch(&text) } else { Outline::of_scene(&text) };
        let mut outline = outline.map_err(|bad| Problem::new(file, bad.message).at(&text, bad.offset as usize))?;
        let mut scope = std::mem::take(&mut outline.scope);
        let mut document =
            Document { text, outline, prefabs: Vec::new(), firsts: Vec::new(), keys: Strings::default() };
        for index in 0..document.outline.prefabs.len() {
            document.prefabs.push(self.prefab(file, author, &document, index)?);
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
        Ok(Unit { len, height, root_name, ..unit(file, Content::Json(Box::new(document)), scope) })
    }

    /// The unit for one of a document's prefabs.
    fn prefab(
        &mut self,
        file: &str,
        author: Option<&Mod>,
        document: &Document,
        index: usize,
    ) -> Result<usize, Problem> {
        let (written, offset) = &document.outline.prefabs[index];
        let refuse = |cause| document.problem(file, Mistake::new(*offset, cause));
        let too_deep = || refuse(format!("prefabs nest at most {MAX_PREFAB_DEPTH} deep"));
        let path = self.files.locate(author, written).map_err(refuse)?;
        let unit = match self.by_path.get(&path) {
            Some(&unit) => unit,
            None => {
                let inner = self.files.describe(&path);
                if let Some(start) = self.open.iter().position(|open| *open == inner) {
                    let chain = self.open[start..].join(" → ");
                    return Err(refuse(format!("a prefab includes itself: {chain} → {inner}")));
                }
                if self.open.len() > MAX_PREFAB_DEPTH {
                    return Err(too_deep());
                }
                let payer = self.payer.clone().or_else(|| self.files.author(&path));
                let bytes =
                    self.files.read(&path, payer.as_deref()).map_err(|bad| refuse(format!("{inner}: {bad}")))?;
                let outer = std::mem::replace(&mut self.payer, payer);
                let added = self.add(Sort::Scene, &inner, Some(&path), &bytes);
                self.payer = outer;
                added.map_err(|problem| document.blame(file, *offset, problem))?
            }
        };
        match &self.units[unit] {
            Unit { len: 0, file, .. } => Err(refuse(format!("{file} has no entities, and a prefab needs a root"))),
            Unit { height, .. } if self.open.len() + height > MAX_PREFAB_DEPTH => Err(too_deep()),
            _ => Ok(unit),
        }
    }
}

fn unit(file: &str, content: Content, scope: Scope) -> Unit {
    let (file, patches, root_name) = (file.into(), Vec::new(), String::new());
    Unit { file, path: None, author: None, content, patches, scope, len: 0, height: 0, root_name, bytes: 0 }
}
