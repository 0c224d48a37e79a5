//! The files of other packages that a mod replaces or patches.

use std::collections::BTreeMap;

use caffeine_diagnostics::{Problem, suggest};

use super::{Grants, Right};
use crate::{Manifest, ModLimits, Package, PackagePath};

/// A way to change another package's file: `replace/GAME/art/hero.png` stands in for the game's `art/hero.png`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Change {
    /// As a whole.
    Replace,
    /// Field by field.
    Patch,
}

impl Change {
    /// The mod's folder that holds such files.
    pub const fn folder(self) -> &'static str {
        match self {
            Self::Replace => "replace",
            Self::Patch => "patch",
        }
    }

    /// Why a file cannot be changed in this way by anyone.
    fn objection(self, target: &PackagePath) -> Option<&'static str> {
        match (self, target.extension().unwrap_or_default().to_ascii_lowercase().as_str()) {
            _ if target.after_package() == Manifest::FILE_NAME => Some("a manifest cannot be changed"),
            (Self::Replace, "wasm") => Some("code cannot be replaced; a system can, with `replaces`"),
            (Self::Replace, "wgsl") => Some("a mod cannot bring shaders"),
            (Self::Replace, _) | (Self::Patch, "json" | "jsonc" | "caf") => None,
            (Self::Patch, _) => Some("only scenes, prefabs and JSON can be patched; put other files under `replace`"),
        }
    }
}

pub(super) fn find(
    change: Change,
    package: &Package,
    game: &Manifest,
    grants: &Grants,
    warnings: &mut Vec<Problem>,
) -> Result<BTreeMap<PackagePath, PackagePath>, Problem> {
    let manifest = package.manifest();
    let reachable = || manifest.depends.iter().map(|dependency| &dependency.name.value).chain([&game.name]);
    let top = PackagePath::new(".").expect("the package's own folder");
    for entry in package.list(&top).unwrap_or_default().iter().filter(|entry| entry.is_folder) {
        let is_alike = entry.name != change.folder() && entry.name.to_lowercase().starts_with(change.folder());
        let inner =
            |home| PackagePath::new(&format!("{}/{home}", entry.name)).ok().filter(|it| is_alike && package.has(it));
        if let Some(inner) = reachable().find_map(inner) {
            let cause = format!("ignored: the folder for this is named `{}`", change.folder());
            warnings.push(Problem::new(package.describe(&inner), cause));
        }
    }
    let mut found = BTreeMap::new();
    for file in files(package, change.folder(), game.limits.mods.files as usize)? {
        let mut warn = |cause: &str| warnings.push(Problem::new(package.describe(&file), format!("ignored: {cause}")));
        let inner = &file.as_str()[change.folder().len() + 1..];
        let Some((home, rest)) = inner.split_once('/').filter(|(home, _)| reachable().any(|name| name == home)) else {
            let hint = suggest(inner.split('/').next().unwrap_or_default(), reachable());
            let folder = change.folder();
            warn(&format!(
                "a file goes in the folder of the game or a dependency, as in {folder}/{}/{hint}",
                game.name
            ));
            continue;
        };
        let Ok(target) = PackagePath::new(rest) else { continue };
        let target = if home == game.name { target } else { target.within(home) };
        match change.objection(&target) {
            Some(cause) => warn(cause),
            None if !grants.policy_allows(Right::File, target.as_str()) => {
                warn(&format!("the game does not let mods change `{target}`"));
            }
            None => _ = found.insert(target, file.within(&manifest.name)),
        }
    }
    Ok(found)
}

/// Folders count towards `most`, since links can make a small tree endless.
fn files(package: &Package, folder: &str, most: usize) -> Result<Vec<PackagePath>, Problem> {
    let top = PackagePath::new(folder).expect("a plain name");
    let (mut files, mut seen) = (Vec::new(), 0);
    let mut folders = if package.has(&top) { vec![top.clone()] } else { Vec::new() };
    while let Some(folder) = folders.pop() {
        for entry in package.list(&folder)? {
            seen += 1;
            if seen > most {
                let cause = format!("it holds more than {most} files and folders{}", ModLimits::cure("files"));
                return Err(Problem::new(package.describe(&top), cause));
            }
            let path = PackagePath::new(&format!("{folder}/{}", entry.name));
            let path = path.map_err(|error| Problem::new(package.describe(&top), error.to_string()))?;
            if entry.is_folder { &mut folders } else { &mut files }.push(path);
        }
    }
    files.sort_unstable();
    Ok(files)
}
