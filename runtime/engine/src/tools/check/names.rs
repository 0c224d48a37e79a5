//! The names in requests and in a policy. A slip in one grants or denies nothing, and nothing else would tell.

use super::Check;
use super::code::Code;
use crate::scene::Scene;
use caffeine_diagnostics::{excerpt, nearest};
use caffeine_package::{Right, Subsystem, matches_pattern};
use caffeine_schema::Role;
use std::collections::{BTreeMap, BTreeSet};

/// What there is to name.
pub(super) struct Names {
    pub(super) types: BTreeMap<String, Role>,
    systems: BTreeSet<String>,
    /// The packages of which all is known.
    packages: BTreeSet<String>,
    files: Vec<String>,
}

impl Names {
    pub(super) fn new(check: &Check, scene: &Scene, code: &Code) -> Self {
        let native = scene.world.types().iter().filter(|(_, info)| info.native).map(|(_, info)| &info.shape);
        let defined = code.iter().flat_map(|(_, declared)| &declared.shapes).filter(|shape| !shape.schema().view);
        let natives = check.game.services.natives.iter().map(|native| native.order.name.clone());
        let systems = code.iter().flat_map(|(source, declared)| {
            declared.systems.iter().map(|system| format!("{}.{}", source.package_name(), system.name))
        });
        let sources = check.game.factory.manifest_sources();
        let unknown = sources.iter().filter(|source| code.iter().all(|(known, _)| known.name != source.name));
        let unknown: Vec<_> = unknown.map(|source| source.package_name()).collect();
        Self {
            types: native.chain(defined).map(|shape| (shape.name().into(), shape.schema().role)).collect(),
            systems: natives.chain(systems).collect(),
            packages: check.files.keys().filter(|name| !unknown.contains(&name.as_str())).cloned().collect(),
            files: check.files.values().flatten().map(ToString::to_string).collect(),
        }
    }

    /// All that a kind of permission can name.
    pub(super) fn of(&self, right: Right) -> Vec<&str> {
        match right {
            Right::Read | Right::Write => self.types.keys().map(String::as_str).collect(),
            Right::Edit => {
                self.types.iter().filter(|(_, role)| **role == Role::Event).map(|(name, _)| &**name).collect()
            }
            Right::Replace => self.systems.iter().map(String::as_str).collect(),
            Right::Use => Subsystem::ALL.iter().map(|subsystem| subsystem.name()).collect(),
            Right::File => self.files.iter().map(String::as_str).collect(),
        }
    }

    /// `may_be_absent` tells whether a package that is not here can come later.
    fn objection(&self, right: Right, pattern: &str, may_be_absent: impl Fn(&str) -> bool) -> Option<String> {
        let (known, separator) = (self.of(right), if right == Right::File { ':' } else { '.' });
        let is_absent = |(package, _): (&str, _)| !self.packages.contains(package) && may_be_absent(package);
        if right == Right::Use
            || pattern.split_once(separator).is_some_and(is_absent)
            || known.iter().any(|name| matches_pattern(pattern, name))
        {
            return None;
        }
        let in_full = known.iter().find(|name| name.split_once(separator).is_some_and(|(_, short)| short == pattern));
        let hint = in_full.or_else(|| nearest(pattern, &known)).map(|name| format!("; did you mean `{name}`?"));
        let what = ["type", "type", "event", "system", "subsystem", "file"][right as usize];
        Some(format!("`{}` fits no {what}{}", excerpt(pattern), hint.unwrap_or_default()))
    }
}

impl Check {
    pub(super) fn check_names(&mut self, names: &Names) {
        let game = self.game.factory.package().manifest().clone();
        for of in self.mods() {
            let manifest = of.manifest();
            let may_be_absent = |package: &str| self.is_alone || of.needs(package) || package == game.name;
            for (right, request) in
                Right::ALL.iter().flat_map(|&it| manifest.permissions.of(it).iter().map(move |one| (it, one)))
            {
                if let Some(cause) = names.objection(right, &request.value, may_be_absent) {
                    self.findings.warning(of.name(), manifest.problem(request, cause));
                }
            }
        }
        // A game may have rules about mods that are not here.
        let may_be_absent = |package: &str| package == game.name || nearest(package, [&game.name]).is_none();
        for rule in game.game.iter().flat_map(|table| table.mods.allow.iter().chain(&table.mods.deny)) {
            let Some((word, pattern)) = rule.value.split_once(':') else { continue };
            let right = Right::ALL.into_iter().find(|right| right.word() == word);
            if let Some(cause) = right.and_then(|right| names.objection(right, pattern, may_be_absent)) {
                self.findings.warning(&game.name, game.problem(rule, cause));
            }
        }
    }
}
