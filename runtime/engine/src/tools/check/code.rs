//! The guests: whether they load and link, and what their systems will need.

use super::Check;
use crate::scene::{Scene, Source};
use caffeine_ecs::{Shape, TypeId, Types};
use caffeine_package::{Mod, Right, Subsystem};
use caffeine_sandbox::{Declared, ModStatus, Subscriptions};
use caffeine_scene::{Deed, Permit, Whose};
use caffeine_schema::{QueryDeclaration, Schema};
use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

/// The guests that load, in load order.
pub(super) type Code = [(Arc<Source>, Arc<Declared>)];

impl Check {
    pub(super) fn compile(&mut self) -> Vec<(Arc<Source>, Arc<Declared>)> {
        let (factory, mut code) = (&self.game.factory, Vec::new());
        let mut sources = factory.manifest_sources();
        if let Some(of) = self.subject.as_ref().filter(|of| factory.roster().installed(of.name()).is_none()) {
            sources.extend(of.manifest().guests.iter().map(|guest| factory.new_source(of, guest, true)));
        }
        let failed: Vec<_> = self.game.mods().into_iter().filter(|found| found.status == ModStatus::Failed).collect();
        for source in sources {
            // A failure may have taken all the time for compiling, and so is not tried again.
            if let Some(found) = failed.iter().find(|found| found.reason.starts_with(&source.problem("").to_string())) {
                self.findings.error(&found.name, &found.reason);
                continue;
            }
            match source.declared() {
                Ok(declared) => code.push((source, declared)),
                Err(problem) => self.findings.error(source.package_name(), problem),
            }
        }
        code
    }

    /// Links every guest of the mods, also one that joins no scene.
    pub(super) fn link(&mut self, scene: &mut Scene, code: &Code) {
        let library = scene.library().clone();
        self.note_failures(scene);
        for (source, _) in code.iter().filter(|(source, _)| library.enabled(source.package_name()).is_some()) {
            let linked = source.instantiate().and_then(|mut guest| {
                let linked = guest.link(&mut scene.world, &library, &mut Subscriptions::default());
                linked.map_err(|error| source.problem(error))
            });
            linked.unwrap_or_else(|problem| self.findings.error(source.package_name(), problem));
        }
    }

    pub(super) fn note_failures(&mut self, scene: &mut Scene) {
        let mut seen = BTreeSet::new();
        for (of, cause) in scene.take_failures().into_iter().filter(|(of, _)| seen.insert(Arc::as_ptr(of))) {
            // That of a guest which does not link starts with its file.
            let is_placed =
                of.manifest().guests.iter().any(|guest| cause.starts_with(&of.package().describe(&guest.file)));
            self.findings.error(of.name(), if is_placed { cause } else { format!("`{}` fails: {cause}", of.name()) });
        }
    }

    /// Warns of the queries that fault once they meet another's entity. Unless the mods are `linked`, it also finds
    /// what linking would have refused for want of a permission, and takes the game's types on trust.
    pub(super) fn check_queries(&mut self, scene: &mut Scene, code: &Code, linked: bool) {
        for of in self.mods() {
            for (source, declared) in code.iter().filter(|(source, _)| source.package_name() == of.name()) {
                let id = |shape: &Arc<Shape>| {
                    scene.world.types().find(shape.name()).or_else(|| {
                        let own = Schema { view: false, renamed_from: Vec::new(), ..shape.schema().clone() };
                        let is_trusted = !linked && own.name.contains('.');
                        scene.world.define(Arc::new(Shape::new(own).ok().filter(|_| is_trusted)?)).ok()
                    })
                };
                let ids: Vec<_> = declared.shapes.iter().map(id).collect();
                let types = scene.world.types();
                let judge = Judge { of: &of, declared, ids: &ids, permit: Permit::new(Some(&of), types), types };
                for system in &declared.systems {
                    let events = system.events.iter().filter_map(|&event| judge.objection(event, false, Whose::Others));
                    let queries = system.queries.iter().filter_map(|query| judge.objection_to(query, Whose::Own));
                    if let Some(cause) = queries.chain(events).next() {
                        let problem = source.problem(format!("system `{}` cannot run: {cause}", system.name));
                        (!linked).then(|| self.findings.error(of.name(), problem));
                        continue;
                    }
                    let open = system.queries.iter().filter(|query| !judge.keeps_to_own(query));
                    for cause in open.filter_map(|query| judge.objection_to(query, Whose::Others)) {
                        let cause = format!("{cause}, or keep the query to the mod's `Own`");
                        let text =
                            format!("system `{}` faults once its query meets another's entity: {cause}", system.name);
                        self.findings.warning(of.name(), source.problem(text));
                    }
                }
            }
        }
    }

    pub(super) fn check_replaced_systems(&mut self, code: &Code) {
        let (library, mut replacers) = (self.library(), BTreeMap::<&str, &str>::new());
        for (source, declared) in code.iter().filter(|(source, _)| library.enabled(source.package_name()).is_some()) {
            let (of, is_own) = (source.package_name(), |name: &str| declared.systems.iter().any(|it| it.name == name));
            for system in &declared.systems {
                let Some(target) = system.replaces.as_deref().filter(|&it| it == system.name || !is_own(it)) else {
                    continue;
                };
                if let Some(earlier) = replacers.insert(target, of).filter(|&earlier| earlier != of) {
                    let text = format!("`{earlier}` and `{of}` both replace the system `{target}`; this one runs");
                    self.findings.conflict([earlier, of], source.problem(text));
                }
            }
        }
    }
}

struct Judge<'a> {
    of: &'a Mod,
    declared: &'a Declared,
    /// For each declared type, if the world has it.
    ids: &'a [Option<TypeId>],
    permit: Permit,
    types: &'a Types,
}

impl Judge<'_> {
    fn objection_to(&self, query: &QueryDeclaration, whose: Whose) -> Option<String> {
        let terms = query.terms.iter().map(|term| (term.component, term.write));
        let filters = query.with.iter().chain(&query.without).map(|&filter| (filter, false));
        terms.chain(filters).find_map(|(index, writes)| self.objection(index, writes, whose))
    }

    fn objection(&self, index: u32, writes: bool, whose: Whose) -> Option<String> {
        // It stands for the mod's tag, which is free to read.
        if !writes && self.declared.shapes[index as usize].name() == "Own" {
            return None;
        }
        let deed = if writes { Deed::Write } else { Deed::Read };
        self.permit.admit(deed(self.ids[index as usize]?, whose), self.types).err()
    }

    /// Its own components get onto others' entities only with a permission.
    fn keeps_to_own(&self, query: &QueryDeclaration) -> bool {
        let stays = !self.of.grants().has(Right::Use, Subsystem::Entities.name());
        let terms = query.terms.iter().filter(|term| !term.optional).map(|term| term.component);
        terms.chain(query.with.iter().copied()).map(|index| self.declared.shapes[index as usize].name()).any(|name| {
            name == "Own" || (stays && name.split_once('.').is_some_and(|(package, _)| package == self.of.name()))
        })
    }
}
