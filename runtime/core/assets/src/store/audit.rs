//! What is wrong with mods' replacements and data patches, alone and together.

use std::collections::BTreeSet;
use std::sync::Arc;

use caffeine_diagnostics::{Problem, decode_text};
use caffeine_package::{Change, Library, Mod, PackagePath, ReadErrorKind};

use super::Assets;
use crate::assembly::{Assembly, Lost, MAX_PATCH_BYTES};
use crate::json::{self, is_json, is_scene};
use crate::loader::Bytes;

/// Something that [`Assets::audit`] has found.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Finding {
    /// How bad it is.
    pub kind: FindingKind,
    /// The mod whose file `problem` lies in.
    pub of: String,
    /// What and where.
    pub problem: Problem,
}

/// How bad a [`Finding`] is.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum FindingKind {
    /// The file is left out.
    Broken,
    /// It may not do what its author wants.
    Doubtful,
    /// It disagrees with a file of this other mod.
    Conflict(String),
}

impl Assets {
    /// Tries every replacement and data patch of the mods that are on, one at a time, and keeps and logs nothing. The
    /// patches of scenes and prefabs are passed over, unless their target is missing.
    #[doc(hidden)]
    pub fn audit(&self) -> Vec<Finding> {
        let library = self.library();
        let changes = library.mods().flat_map(|of| [Change::Replace, Change::Patch].map(|change| of.changes(change)));
        let targets: BTreeSet<_> = changes.flat_map(|changes| changes.keys()).collect();
        let quota = u64::from(library.game().manifest().limits.mods.asset_mb) << 20;
        let mut found = Vec::new();
        // What changes an optional dependency waits for that.
        for target in targets.into_iter().filter(|target| library.package(target).is_ok()) {
            let (loader, claim) = (self.loader(target), &mut |_: &str, bytes| bytes <= quota);
            let assembly = Assembly {
                library: &library,
                loader: &*loader,
                max_bytes: loader.max_bytes(),
                claim,
                progress: &|_| {},
                trail: Default::default(),
            };
            Audit { library: &library, target, assembly, found: &mut found }.run();
        }
        found
    }
}

struct Audit<'a> {
    library: &'a Library,
    target: &'a PackagePath,
    assembly: Assembly<'a>,
    found: &'a mut Vec<Finding>,
}

impl<'a> Audit<'a> {
    fn run(mut self) {
        let (library, target) = (self.library, self.target);
        let is_data = is_json(target) && !holds_scene(library, target);
        let is_scene = (is_json(target) && !is_data) || self.is_baked_scene();
        let replacer = self.replacements(is_scene);
        let patches: Vec<_> = library.changes(Change::Patch, target).collect();
        if let Some(error) = library.read(target, 0).err().filter(|_| replacer.is_none() && !library.has(target)) {
            for (of, file) in patches {
                self.note(FindingKind::Broken, of, file, format!("it has nothing to patch: {error}"));
            }
        } else if is_data && !patches.is_empty() {
            self.patches(&patches, replacer);
        }
    }

    /// Of the files in that container, only models have a loader.
    fn is_baked_scene(&mut self) -> bool {
        let target = self.target;
        let is_caf = target.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("caf"));
        let bytes = is_caf.then(|| self.library.read(target, Bytes::MAX_BYTES).ok()).flatten();
        bytes.is_some_and(|bytes| {
            self.assembly.decode(target, target, bytes).is_ok_and(|value| value.kind == Bytes::KIND)
        })
    }

    /// Returns the mod whose replacement is used.
    fn replacements(&mut self, is_scene: bool) -> Option<&'a Arc<Mod>> {
        let (target, mut used) = (self.target, None::<&Arc<Mod>>);
        for (of, file) in self.library.changes(Change::Replace, target) {
            if is_scene {
                self.note(FindingKind::Broken, of, file, "a scene or a prefab cannot be replaced; patch it".into());
            } else if let Err(problem) =
                self.assembly.replacement(file).and_then(|it| self.assembly.decode(self.target, file, it))
            {
                self.found.push(Finding { kind: FindingKind::Broken, of: of.name().into(), problem });
            } else if let Some(earlier) = used.replace(of).map(|earlier| earlier.name()) {
                let message = format!("`{earlier}` and `{}` both replace `{target}`; this one is used", of.name());
                self.note(FindingKind::Conflict(earlier.into()), of, file, message);
            } else if let Some(hint) = self.near_miss() {
                self.note(FindingKind::Doubtful, of, file, format!("it adds `{target}` and replaces nothing{hint}"));
            }
        }
        used
    }

    fn near_miss(&self) -> Option<String> {
        match self.library.read(self.target, 0).err()?.kind {
            ReadErrorKind::Missing { hint } if !hint.is_empty() => Some(hint),
            ReadErrorKind::WrongCase { real } => Some(format!("; did you mean `{real}`?")),
            _ => None,
        }
    }

    fn patches(&mut self, patches: &[(&Arc<Mod>, &PackagePath)], replacer: Option<&Arc<Mod>>) {
        let (library, target, mut broken) = (self.library, self.target, BTreeSet::new());
        for setback in self.assembly.run(target).setbacks {
            let kind = match setback.lost {
                Lost::Replacement => continue,
                Lost::Patch => FindingKind::Broken,
                Lost::PartOfPatch => FindingKind::Doubtful,
            };
            broken.extend((kind == FindingKind::Broken).then(|| setback.of.clone()));
            self.found.push(Finding { kind, of: setback.of, problem: setback.problem });
        }
        let whole = patches.iter().filter(|(of, _)| !broken.contains(of.name())).filter_map(|&(of, file)| {
            let name = library.describe(file);
            Some((of, file, decode_text(&name, &library.read(file, MAX_PATCH_BYTES).ok()?).ok()?, name))
        });
        let whole: Vec<_> = whole.collect();
        let trees: Vec<_> = whole.iter().map(|(_, _, text, _)| json::parse(text, &mut { json::MAX_VALUES })).collect();
        for (index, (of, file, text, name)) in whole.iter().enumerate() {
            if let Some(other) = replacer.map(|it| it.name()).filter(|&other| other != of.name() && !of.needs(other)) {
                let message = format!("`{other}` replaces `{target}`, so `{}` patches that mod's file", of.name());
                self.note(FindingKind::Conflict(other.into()), of, file, message);
            }
            for ((other, _, other_text, other_name), earlier) in whole.iter().zip(&trees).take(index) {
                let (Ok(earlier), Ok(later)) = (earlier, &trees[index]) else { continue };
                for [there, here] in json::overlaps(earlier, later) {
                    let (there, mut problem) = (there.place(other_name, other_text), here.place(name, text));
                    let [other, of] = [other, of].map(|of| of.name());
                    let (field, line) = (there.message, there.line.unwrap_or(1));
                    problem.message = format!(
                        "`{other}` and `{of}` disagree on `{field}` in `{target}`; the other patch is at {other_name}:{line}"
                    );
                    self.found.push(Finding { kind: FindingKind::Conflict(other.into()), of: of.into(), problem });
                }
            }
        }
    }

    fn note(&mut self, kind: FindingKind, of: &Mod, file: &PackagePath, message: String) {
        let problem = Problem::new(self.library.describe(file), message);
        self.found.push(Finding { kind, of: of.name().into(), problem });
    }
}

fn holds_scene(library: &Library, path: &PackagePath) -> bool {
    library.read(path, Bytes::MAX_BYTES).is_ok_and(|bytes| decode_text("", &bytes).is_ok_and(|text| is_scene(&text)))
}
