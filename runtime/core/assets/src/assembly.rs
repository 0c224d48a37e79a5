//! Makes one asset from the files that go into it: its own or a replacement, and the patches.

use std::collections::BTreeSet;
use std::panic::{AssertUnwindSafe, catch_unwind};

use caffeine_diagnostics::{Problem, decode_text, printable};
use caffeine_package::{Change, Library, ModLimits, PackagePath, ReadErrorKind};

use crate::json;
use crate::links::{Links, Trail};
use crate::loader::{AnyLoader, Bytes, Place, Value};

/// A file that is patched, together with its patches.
const MAX_PATCHED_BYTES: u64 = 16 << 20;
pub(crate) const MAX_PATCH_BYTES: u64 = 1 << 20;

pub(crate) struct Assembly<'a> {
    pub(crate) library: &'a Library,
    pub(crate) loader: &'a dyn AnyLoader,
    pub(crate) max_bytes: u64,
    /// Asks whether a mod has room for so many more bytes.
    pub(crate) claim: &'a mut dyn FnMut(&str, u64) -> bool,
    pub(crate) progress: &'a dyn Fn(f32),
    pub(crate) trail: Trail,
}

pub(crate) struct Assembled {
    pub(crate) value: Result<Value, Problem>,
    /// How many replacements were tried in vain.
    pub(crate) passed_over: usize,
    pub(crate) setbacks: Vec<Setback>,
    /// The other files that it was made of.
    pub(crate) links: BTreeSet<PackagePath>,
}

/// Something of a mod's that was left out.
#[derive(Debug, PartialEq)]
pub(crate) struct Setback {
    pub(crate) of: String,
    pub(crate) problem: Problem,
    pub(crate) lost: Lost,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Lost {
    Replacement,
    Patch,
    PartOfPatch,
}

impl Assembly<'_> {
    pub(crate) fn run(&mut self, path: &PackagePath) -> Assembled {
        let (mut setbacks, library) = (Vec::new(), self.library);
        for (of, file) in library.changes(Change::Replace, path).rev() {
            let (passed_over, mut of_patches) = (setbacks.len(), Vec::new());
            match self.replacement(file).and_then(|bytes| self.finish(path, file, bytes, &mut of_patches)) {
                Ok(value) => {
                    setbacks.append(&mut of_patches);
                    return self.conclude(Ok(value), passed_over, setbacks);
                }
                Err(problem) => setbacks.push(Setback { of: of.name().into(), problem, lost: Lost::Replacement }),
            }
        }
        let passed_over = setbacks.len();
        let value = self.read(path, self.max_bytes).and_then(|bytes| self.finish(path, path, bytes, &mut setbacks));
        self.conclude(value, passed_over, setbacks)
    }

    fn conclude(&mut self, value: Result<Value, Problem>, passed_over: usize, mut setbacks: Vec<Setback>) -> Assembled {
        setbacks.append(&mut self.trail.setbacks);
        Assembled { value, passed_over, setbacks, links: std::mem::take(&mut self.trail.files) }
    }

    /// The bytes of a replacement. No loader looks at plain data, so it is checked here.
    pub(crate) fn replacement(&mut self, file: &PackagePath) -> Result<Vec<u8>, Problem> {
        let bytes = self.read(file, self.max_bytes)?;
        if json::is_json(file) {
            check_data(&self.library.describe(file), &bytes)?;
        }
        Ok(bytes)
    }

    pub(crate) fn decode(&mut self, path: &PackagePath, file: &PackagePath, bytes: Vec<u8>) -> Result<Value, Problem> {
        let name = self.library.describe(file);
        let length = bytes.len() as u64;
        let foreseen = file.package().and_then(|_| self.loader.foresee(&bytes)).unwrap_or(0).max(length);
        self.charge(file, foreseen - length)?;
        let place = Place { file: &name, path, library: self.library };
        let links = &mut Links::new(self.library, path, file, self.claim, &mut self.trail);
        let value = catch_unwind(AssertUnwindSafe(|| self.loader.load_linked(place, bytes, links))).unwrap_or_else(
            |panic| {
                let text = panic.downcast_ref::<String>().map(String::as_str).or(panic.downcast_ref::<&str>().copied());
                Err(Problem::new(&name, format!("its loader crashed: {}", printable(text.unwrap_or("no message")))))
            },
        )?;
        self.charge(file, value.size.saturating_sub(foreseen)).map(|()| value)
    }

    fn finish(
        &mut self,
        path: &PackagePath,
        file: &PackagePath,
        bytes: Vec<u8>,
        setbacks: &mut Vec<Setback>,
    ) -> Result<Value, Problem> {
        // A patch would make its mod answer for all that the file links to.
        let patched = if json::is_json(path) && !self.loader.has_links() {
            self.patch(path, file, &bytes, setbacks)
        } else {
            None
        };
        self.decode(path, file, patched.unwrap_or(bytes))
    }

    /// Nothing if no patch applies.
    fn patch(
        &mut self,
        path: &PackagePath,
        file: &PackagePath,
        bytes: &[u8],
        setbacks: &mut Vec<Setback>,
    ) -> Option<Vec<u8>> {
        let library = self.library;
        let patches = library.changes(Change::Patch, path).collect::<Vec<_>>();
        let name = patches.first().map(|_| library.describe(file))?;
        let text = decode_text(&name, bytes);
        if text.as_deref().is_ok_and(json::is_scene) {
            return None;
        }
        let (mut bytes_left, mut room) = (MAX_PATCHED_BYTES.min(self.max_bytes), json::MAX_VALUES);
        let mut fit = |name: &str, text: &str| {
            let cause = || format!("a patched file and its patches have at most {} MiB", MAX_PATCHED_BYTES >> 20);
            bytes_left = bytes_left.checked_sub(text.len() as u64).ok_or_else(|| Problem::new(name, cause()))?;
            Ok(())
        };
        let tree = text.as_deref().map_err(Problem::clone).and_then(|text| {
            fit(&name, text)?;
            json::parse(text, &mut room).map_err(|mistake| mistake.place(&name, text))
        });
        let mut text_of = |file: &PackagePath| {
            let name = library.describe(file);
            if let Err(problem) = &tree {
                return Err(Problem::new(name, format!("its target cannot be patched: {problem}")));
            }
            let text = decode_text(&name, &self.read(file, MAX_PATCH_BYTES)?)?;
            fit(&name, &text).map(|()| (name, text))
        };
        let texts: Vec<_> = patches.iter().map(|(_, file)| text_of(file)).collect();
        // What the engine itself reads has to stay readable, so a patch that spoils it is left out.
        let (loader, place) = (self.loader, Place { file: &name, path, library });
        let kind = tree.as_ref().ok().and_then(|_| loader.load(place, bytes.to_vec()).ok()).map(|value| value.kind);
        let spoils = |new: &json::Node<'_>| {
            let (kind, mut out) = (kind.filter(|&kind| kind != Bytes::KIND)?, Vec::new());
            new.write(&mut out);
            match loader.load(place, out) {
                Ok(value) => (value.kind != kind).then(|| format!("with it, {name} is no {kind}")),
                Err(problem) => Some(format!("with it, {name} is unfit: {}", problem.message)),
            }
        };
        let mut patched = None;
        for ((of, _), text) in patches.iter().zip(&texts) {
            let mut note = |problem, lost| setbacks.push(Setback { of: of.name().into(), problem, lost });
            match (text, patched.as_ref().or(tree.as_ref().ok())) {
                (Ok((name, text)), Some(old)) => {
                    let mut left = room;
                    match json::parse(text, &mut left).and_then(|patch| json::apply(old, &patch)) {
                        Ok((new, _)) if let Some(cause) = spoils(&new) => note(Problem::new(name, cause), Lost::Patch),
                        Ok((new, misses)) => {
                            misses.into_iter().for_each(|miss| note(miss.place(name, text), Lost::PartOfPatch));
                            (patched, room) = (Some(new), left);
                        }
                        Err(mistake) => note(mistake.place(name, text), Lost::Patch),
                    }
                }
                (Err(problem), _) => note(problem.clone(), Lost::Patch),
                (Ok(_), None) => {}
            }
        }
        let mut out = Vec::new();
        patched?.write(&mut out);
        Some(out)
    }

    /// A mod's file is charged before it is read, so a mod that has no room left costs no time either.
    fn read(&mut self, file: &PackagePath, max_bytes: u64) -> Result<Vec<u8>, Problem> {
        let (package, mut limit) = (self.library.package(file)?, self.library.limit(file, max_bytes));
        if file.package().is_some() {
            if let Some(cause) = self.loader.objection_to_mods() {
                return Err(Problem::new(package.describe(file), cause));
            }
            let mut error = match package.read(file, 0) {
                Ok(empty) => return Ok(empty),
                Err(error) => error,
            };
            let ReadErrorKind::TooLarge { size, .. } = error.kind else { return Err(error.into()) };
            if size > limit {
                error.kind = ReadErrorKind::TooLarge { size, limit };
                let cure = if limit < max_bytes { ModLimits::cure("file_mb") } else { String::new() };
                return Err(Problem::new(error.file, format!("{}{cure}", error.kind)));
            }
            self.charge(file, size)?;
            limit = size;
        }
        Ok(package.read_with_progress(file, limit, self.progress)?)
    }

    fn charge(&mut self, file: &PackagePath, bytes: u64) -> Result<(), Problem> {
        let Some(of) = file.package().filter(|of| bytes > 0 && !(self.claim)(of, bytes)) else { return Ok(()) };
        let (needed, limit) = (bytes as f64 / f64::from(1 << 20), self.library.game().manifest().limits.mods.asset_mb);
        let cause = format!("it needs {needed:.1} MiB more, and the assets of `{of}` may take {limit} MiB in all");
        Err(Problem::new(self.library.describe(file), cause + &ModLimits::cure("asset_mb")))
    }
}

/// Whether a JSON file can stand in for a data file.
pub(crate) fn check_data(name: &str, bytes: &[u8]) -> Result<(), Problem> {
    let text = decode_text(name, bytes)?;
    json::validate(&text).map_err(|mistake| mistake.place(name, &text))?;
    match json::is_scene(&text) {
        true => Err(Problem::new(name, "a scene or a prefab cannot be replaced; patch it, or keep it in the mod")),
        false => Ok(()),
    }
}
