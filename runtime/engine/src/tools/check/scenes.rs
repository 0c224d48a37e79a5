//! The scenes and prefabs, with mods' patches of them.

use super::Check;
use super::code::Code;
use super::files::try_loading;
use super::kinds;
use crate::scene::{Progress, Remark, Scene};
use caffeine_assets::{is_json, is_scene};
use caffeine_diagnostics::{Problem, decode_text, excerpt, suggest};
use caffeine_ecs::World;
use caffeine_graphics::tiles::Map;
use caffeine_package::{Change, Guest, Library, PackagePath};
use caffeine_sandbox::definitions;
use caffeine_scene::{Blueprint, Draft, MAX_SCENE_BYTES, Use, caf, conflicts};
use std::collections::BTreeSet;
use std::sync::Arc;

/// A scene without the game's guests, since those need not all fit in one.
pub(super) fn empty(library: &Library) -> Result<Draft, Problem> {
    Draft::parse(library, "", br#"{ "version": 1, "guests": [] }"#)
}

impl Check {
    /// `base` is the [`empty`] scene, which serves for the prefabs.
    pub(super) fn bake(&mut self, base: &mut Scene, code: &Code) {
        let of_game = code.iter().filter(|(source, _)| source.of().is_none()).map(|(_, declared)| &**declared);
        // Guests that do not fit together are an error of the scenes that have them.
        drop(base.world.migrate(&definitions(of_game).unwrap_or_default()));
        let (library, mut drafts, mut tried) = (base.library().clone(), Vec::new(), BTreeSet::new());
        let (start, paths) = (self.start(), self.scene_files(&library));
        let theme = self.game.manifest().game.as_ref().and_then(|game| game.theme.clone());
        for path in start.iter().chain(&theme).chain(&paths).collect::<BTreeSet<_>>() {
            match Draft::read(&library, path) {
                Ok(draft) => drafts.push((path, draft)),
                Err(problem) => self.note_broken(path, problem),
            }
        }
        let used = drafts.iter().flat_map(|(path, draft)| draft.files.iter().filter(move |file| file != path));
        let used: BTreeSet<_> = used.cloned().collect();
        for (path, draft) in drafts {
            let is_prefab = start.as_ref() != Some(path) && (used.contains(path) || path.as_str().contains("prefab"));
            let baked = match is_prefab {
                true => {
                    let (name, baked) =
                        (draft.name.clone(), self.bake_one(draft, Use::Prefab, &base.world, &mut tried));
                    baked.map(|blueprint| self.check_kinds(&blueprint, &base.world, &name))
                }
                false => self.bake_scene(path, &draft, &mut tried),
            };
            baked.unwrap_or_else(|problem| self.note_broken(path, problem));
        }
        self.check_patterns(&library, &paths);
    }

    fn start(&mut self) -> Option<PackagePath> {
        let manifest = self.game.manifest();
        let start = manifest.game.as_ref().and_then(|game| game.start.clone());
        if start.is_none() {
            self.findings
                .error(&manifest.name, Problem::new(manifest.file(), "`[game]` names no scene; set its `start`"));
        }
        start
    }

    fn scene_files(&mut self, library: &Library) -> Vec<PackagePath> {
        let is_change = |path: &PackagePath| {
            path.package().is_some()
                && [Change::Replace, Change::Patch].iter().any(|change| path.parts().next() == Some(change.folder()))
        };
        let is_there = |path: &PackagePath| path.package().is_none_or(|name| library.enabled(name).is_some());
        let mut scenes = Vec::new();
        for path in self.files.values().flatten().filter(|path| is_there(path) && !is_change(path)) {
            let is_caf = path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("caf"));
            let Some(bytes) = (is_caf || is_json(path)).then(|| library.read(path, MAX_SCENE_BYTES).ok()).flatten()
            else {
                continue;
            };
            let text = if is_caf { String::new() } else { decode_text("", &bytes).unwrap_or_default() };
            if is_scene(&text) || (is_caf && matches!(caf::kind_of(&bytes), Some(caf::Kind::Scene) | None)) {
                scenes.push(path.clone());
            } else if text.contains("\"components\"")
                && text.contains("\"Position2D\"")
                && let Err(problem) = Draft::read(library, path)
            {
                self.findings
                    .warning(library.home(path), format!("{problem} (if this is meant as a scene or a prefab)"));
            }
        }
        scenes
    }

    fn bake_scene(
        &mut self,
        path: &PackagePath,
        draft: &Draft,
        tried: &mut BTreeSet<PackagePath>,
    ) -> Result<(), Problem> {
        let mut scene = self.game.factory.cast_scene(draft, &Progress::default())?;
        let scheduled = scene.reschedule_or_fail_mods(&self.game.services);
        self.note_failures(&mut scene);
        // Without the patches of the mods that have just failed.
        let blueprint = self.bake_one(Draft::read(scene.library(), path)?, Use::Scene, &scene.world, tried)?;
        blueprint.template.spawn(&mut scene.world)?;
        self.check_kinds(&blueprint, &scene.world, &draft.name);
        let mut doubts = caffeine_animation::find_lacks(&scene.world, self.game.assets());
        doubts.extend(caffeine_ui::check_targets(&scene.world, scene.library()));
        for cause in doubts {
            self.findings.warning(scene.library().home(path), Problem::new(&draft.name, cause));
        }
        for Remark { of, line, is_error } in scene.try_maps(&self.game.services) {
            let of = of.unwrap_or_else(|| self.game.manifest().name.clone());
            if is_error { self.findings.error(&of, line) } else { self.findings.warning(&of, line) }
        }
        scheduled.map_err(|error| Problem::new(scene.library().describe(path), error.to_string()))
    }

    fn bake_one(
        &mut self,
        draft: Draft,
        used: Use,
        world: &World,
        tried: &mut BTreeSet<PackagePath>,
    ) -> Result<Blueprint, Problem> {
        let (draft, assets, types) = (Arc::new(draft), self.game.assets(), world.types());
        let (blueprint, library) = (draft.bake(used, types, assets)?, assets.library());
        let conflicts = conflicts(&draft, used, types, assets)?;
        for conflict in &conflicts {
            self.findings.conflict(conflict.mods.each_ref().map(String::as_str), &conflict.problem);
        }
        // A patch that changes what another has removed has no mistake of its own.
        let place = |problem: &Problem| (problem.file.clone(), problem.line, problem.column);
        let is_conflict = |problem| conflicts.iter().any(|conflict| place(&conflict.problem) == place(problem));
        for (of, problem) in blueprint.left_out.iter().filter(|(_, problem)| !is_conflict(problem)) {
            self.findings.error(of, problem);
        }
        let home = draft.path().map_or_else(String::new, |path| library.home(&path).to_owned());
        let packages = Vec::from_iter(
            [&*home, &library.game().manifest().name].into_iter().chain(library.mods().map(|of| of.name())),
        );
        for (index, bytes) in blueprint.template.column("UIBinding").enumerate() {
            let Some(binding) = bytes.and_then(|bytes| world.decode(bytes)) else { continue };
            let components = Vec::from_iter(blueprint.template.components_of(index));
            if let Err(cause) = caffeine_ui::check_binding(&binding, &components, types, &packages) {
                self.findings.warning(&home, Problem::new(&draft.name, cause));
            }
        }
        let mut named = Vec::from_iter(blueprint.assets.values().map(|path| (path.clone(), draft.name.clone())));
        while let Some((path, by)) = named.pop() {
            if !tried.insert(path.clone()) {
                continue;
            }
            let map = assets.load_now(path.as_str()).ok().and_then(|asset| assets.get::<Map>(asset));
            named.extend(map.iter().flat_map(|map| map.images.iter().map(|image| (image.clone(), map.file.clone()))));
            if let Some(problem) = try_loading(assets, &path) {
                self.findings.error(library.home(&path), format!("{problem} (`{by}` names it)"));
            }
        }
        Ok(blueprint)
    }

    fn check_kinds(&mut self, blueprint: &Blueprint, world: &World, by: &str) {
        let library = self.library();
        for (asset, wanted) in kinds::uses(blueprint, world).into_iter().filter(|&used| self.uses.insert(used)) {
            if let Some(problem) = kinds::misuse(self.game.assets(), asset, wanted) {
                self.findings.error(library.home(&blueprint.assets[&asset]), format!("{problem} (`{by}` names it)"));
            }
        }
    }

    fn note_broken(&mut self, path: &PackagePath, problem: Problem) {
        let library = self.library();
        self.findings.error(library.home(path), &problem);
        for (of, file) in library.changes(Change::Patch, path) {
            let cause = format!("it is not checked, since its target does not load: {problem}");
            self.findings.warning(of.name(), Problem::new(library.describe(file), cause));
        }
    }

    fn check_patterns(&mut self, library: &Library, scenes: &[PackagePath]) {
        for of in self.mods() {
            for (guest, pattern) in
                of.manifest().guests.iter().flat_map(|it| it.scenes.iter().map(move |one| (it, one)))
            {
                let alone = Guest { scenes: vec![pattern.clone()], ..guest.clone() };
                let is_absent = |(name, _): (&str, _)| {
                    of.needs(name) && library.installed(name).is_none() && name != library.game().manifest().name
                };
                if !pattern.value.split_once(':').is_some_and(is_absent)
                    && !scenes.iter().any(|scene| alone.joins(library.home(scene), scene.local().as_str()))
                {
                    let cause =
                        format!("`{}` fits no scene{}", excerpt(&pattern.value), suggest(&pattern.value, scenes));
                    self.findings.warning(of.name(), of.manifest().problem(pattern, cause));
                }
            }
        }
    }
}
