//! The files of the packages, and what mods do to them.

use super::Check;
use caffeine_assets::{Assets, FindingKind, Status, is_json, validate_json};
use caffeine_diagnostics::Problem;
use caffeine_package::{Change, Library, Package, PackagePath, ZipLimits};
use caffeine_scene::MAX_SCENE_BYTES;

impl Check {
    /// Notes a package's files, as paths of the library.
    pub(super) fn find_files(&mut self, package: &Package) {
        let (manifest, top) = (package.manifest(), PackagePath::new(".").expect("the package's own folder"));
        let is_game = manifest.game.is_some();
        let most =
            if is_game { ZipLimits::default().entries } else { self.game.manifest().limits.mods.zip_entries as usize };
        let (mut files, mut folders, mut seen) = (Vec::new(), vec![top], 0);
        // Links can make a small tree endless.
        while let Some(folder) = folders.pop().filter(|_| seen <= most) {
            let entries = package.list(&folder).unwrap_or_else(|error| {
                self.findings.warning(&manifest.name, error);
                Vec::new()
            });
            let is_top = folder.parts().next().is_none();
            if is_game && !is_top && entries.iter().any(|entry| entry.name == "CACHEDIR.TAG") {
                continue;
            }
            seen += entries.len();
            for entry in entries.into_iter().filter(|it| !is_top || it.name != "target") {
                let Ok(path) = PackagePath::new(&format!("{folder}/{}", entry.name)) else { continue };
                match entry.is_folder {
                    true => folders.push(path),
                    false => files.push(if is_game { path } else { path.within(&manifest.name) }),
                }
            }
        }
        if seen > most {
            let cause = format!("the package has more than {most} files and folders; the others are not checked");
            self.findings.warning(&manifest.name, Problem::new(manifest.file(), cause));
        }
        files.sort_unstable();
        self.files.insert(manifest.name.clone(), files);
    }

    pub(super) fn audit(&mut self) {
        for found in self.game.assets().audit() {
            match found.kind {
                FindingKind::Broken => self.findings.error(&found.of, found.problem),
                FindingKind::Doubtful => self.findings.warning(&found.of, found.problem),
                FindingKind::Conflict(other) => self.findings.conflict([&other, &found.of], found.problem),
            }
        }
    }

    /// Whether a mod's replacements and patches can be read, which is all that can be told without its game.
    pub(super) fn check_files_alone(&mut self) {
        let Some(of) = self.subject.clone() else { return };
        let library = Library::new(self.game.factory.package().clone(), [(of.clone(), false)]);
        let assets = Assets::new(library.clone(), self.game.services.jobs.clone());
        caffeine_render::register_loaders(&assets);
        assets.register(caffeine_audio::SoundLoader);
        for change in [Change::Replace, Change::Patch] {
            for file in of.changes(change).values() {
                let problem = if change == Change::Patch || is_json(file) {
                    let bytes = library.read(file, MAX_SCENE_BYTES).map_err(Problem::from);
                    bytes.and_then(|bytes| validate_json(&library.describe(file), &bytes)).err()
                } else {
                    try_loading(&assets, file)
                };
                problem.into_iter().for_each(|problem| self.findings.error(of.name(), problem));
            }
        }
    }
}

/// Why an asset does not load. It is not kept.
pub(super) fn try_loading(assets: &Assets, path: &PackagePath) -> Option<Problem> {
    let asset = match assets.load_now(path.as_str()) {
        Ok(asset) => asset,
        Err(refusal) => return Some(Problem::new(assets.library().describe(path), refusal.to_string())),
    };
    let problem = assets.problem(asset).filter(|_| assets.status(asset) == Status::Failed);
    assets.unload(asset);
    problem
}
