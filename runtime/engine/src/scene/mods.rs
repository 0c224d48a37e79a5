//! Mods joining and leaving one scene.
//!
//! Whatever goes wrong with a mod here is only noted. The game then takes that mod out of every scene.

use super::absent::AbsentGuest;
use super::slot::Slot;
use super::{Factory, Scene, Source};
use crate::mods::{Choices, Failure, Installed, Roster};
use crate::report::{self, GuestStatus};
use crate::services::{Services, drop_later};
use caffeine_diagnostics::Problem;
use caffeine_ecs::{Migration, Shape};
use caffeine_package::{Library, Mod, PackagePath, Right, Subsystem};
use caffeine_physics::Tenant;
use caffeine_sandbox::{Declared, check_types, definitions};
use caffeine_scene::ownership;
use std::sync::Arc;

/// What a scene knows of mods, beyond its library.
#[derive(Default)]
pub(super) struct Modding {
    /// Those that it runs by, and those that have been asked for.
    pub(super) choices: Choices,
    pub(super) wished: Choices,
    /// The guests that it lists, if it is a mod's scene. They stand in for that mod's `scenes` patterns.
    pub(super) listed: Vec<String>,
    /// Those that are in the scene, which while it is being made are not yet all of its library's.
    joined: Vec<Arc<Mod>>,
    /// The way back for the data of those that have joined since the last tick or swap, in case they fail to start.
    pub(super) newcomers: Vec<(Arc<Mod>, Migration)>,
    pub(super) failures: Vec<Failure>,
    /// The public names of the systems whose guests do not run here.
    pub(super) dormant: Vec<String>,
    /// Each patch that its file was opened without, until the scene starts and that is logged.
    pub(super) left_out: Vec<(String, Problem)>,
}

impl Scene {
    pub(crate) fn library(&self) -> &Library {
        &self.setting.library
    }

    /// With `None`, the scene goes by the game's choice.
    pub(crate) fn choose_mod(&mut self, name: &str, enabled: Option<bool>) {
        self.modding.wished.remove(name);
        self.modding.wished.extend(enabled.map(|enabled| (name.into(), enabled)));
    }

    pub(crate) fn wished_choices(&self) -> &Choices {
        &self.modding.wished
    }

    pub(crate) fn has_new_choices(&self) -> bool {
        self.modding.wished != self.modding.choices
    }

    /// The mods that it has been asked to turn on since its choices were last taken.
    pub(crate) fn newly_chosen(&self) -> impl Iterator<Item = String> {
        let Modding { wished, choices, .. } = &self.modding;
        wished.iter().filter(|&(name, &is_on)| is_on && choices.get(name) != Some(&true)).map(|(name, _)| name.clone())
    }

    pub(crate) fn take_choices(&mut self, choices: Choices) {
        self.modding.choices = choices;
    }

    /// The mods that have failed here. The caller sees to it that the next roster has them as failed.
    pub(crate) fn take_failures(&mut self) -> Vec<Failure> {
        let mut failures = std::mem::take(&mut self.modding.failures);
        for slot in self.slots.iter().filter(|slot| !slot.is_running()) {
            let cause = || slot.report.last_error.as_deref().and_then(|error| error.lines().next()).unwrap_or_default();
            failures.extend(slot.source.of().map(|of| (of.clone(), format!("in `{}`, {}", slot.source.name, cause()))));
        }
        failures
    }

    /// Keeps a mod's guests from being called again.
    pub(super) fn fail_mod(&mut self, of: &Arc<Mod>, cause: String) {
        for slot in self.slots.iter_mut().filter(|slot| is_of(&slot.source, of) && slot.is_running()) {
            slot.report.status = GuestStatus::Failed;
            slot.report.last_error.get_or_insert_with(|| cause.clone());
        }
        self.modding.failures.push((of.clone(), cause));
    }

    /// Has the mods in a scene that has started be those of the roster.
    pub(crate) fn follow_roster(&mut self, services: &mut Services, factory: &Factory, roster: &Roster) {
        let (library, joined) = (roster.library(&self.modding.choices, &self.modding.failures), &self.modding.joined);
        if library.mods().map(Arc::as_ptr).eq(joined.iter().map(Arc::as_ptr)) {
            self.setting_mut().library = library;
            return;
        }
        // A trial knows its guests by their places, and its way back by the types that were in use.
        self.end_trials(services);
        self.skip_fatal_events(services);
        self.seat_mods(factory, roster, Some(services));
        self.reschedule_or_fail_mods(services).expect("the game's own systems were in order before");
        self.start_guests(services).expect("the game's own guests have started before");
        self.picture.history.clear();
        self.settle(services);
    }

    /// Has mods leave and join until the scene agrees with the roster. Guests that join are linked, and not started.
    pub(super) fn seat_mods(&mut self, factory: &Factory, roster: &Roster, mut services: Option<&mut Services>) {
        loop {
            let library = roster.library(&self.modding.choices, &self.modding.failures);
            let is_on = |of: &Arc<Mod>| library.mods().any(|on| Arc::ptr_eq(on, of));
            let leaving: Vec<_> = self.modding.joined.extract_if(.., |of| !is_on(of)).collect();
            for of in leaving.iter().rev() {
                let has_failed = self.slots.iter().any(|slot| is_of(&slot.source, of) && !slot.is_running());
                self.leave(of, has_failed || roster.has_failed(of), services.as_deref_mut());
            }
            self.setting_mut().library = library.clone();
            self.setting.prefabs.clear();
            let seated = self.join_all(factory, roster, &library).and_then(|()| self.link_mods());
            let Err((of, cause)) = seated else { break };
            self.fail_mod(&of, cause);
        }
        let library = self.library().clone();
        let rank = |of: Option<&Arc<Mod>>| of.and_then(|of| library.mods().position(|on| Arc::ptr_eq(on, of)));
        self.slots.sort_by_cached_key(|slot| rank(slot.source.of()));
        self.modding.joined.sort_by_cached_key(|of| rank(Some(of)));
        self.note_dormant(factory, roster);
        self.note_tenants(&library);
        ownership::shelve(&mut self.world, |name| library.enabled(name).is_some());
    }

    fn join_all(&mut self, factory: &Factory, roster: &Roster, library: &Library) -> Result<(), Failure> {
        if self.modding.joined.is_empty() && library.mods().next().is_some() {
            let resting = factory.sources.iter().filter(|source| self.source(&source.name).is_none());
            let declared: Vec<_> = resting.filter_map(|source| source.declared().ok()).collect();
            // Without these, only a mod that uses them fails.
            let lacking = self.lacking(definitions(declared.iter().map(|it| &**it)).unwrap_or_default());
            drop(self.world.migrate(&lacking));
        }
        for installed in library.mods().filter_map(|on| roster.installed(on.name())) {
            if !self.modding.joined.iter().any(|of| Arc::ptr_eq(of, &installed.package)) {
                self.join(factory, installed).map_err(|problem| (installed.package.clone(), problem.to_string()))?;
                self.modding.joined.push(installed.package.clone());
            }
        }
        Ok(())
    }

    /// Those that no running guest defines.
    fn lacking(&self, mut shapes: Vec<Arc<Shape>>) -> Vec<Arc<Shape>> {
        let defined =
            || self.slots.iter().flat_map(|slot| &slot.guest.declared().shapes).filter(|shape| !shape.schema().view);
        shapes.retain(|shape| {
            defined().all(|other| {
                other.name() != shape.name() && !shape.schema().renamed_from.iter().any(|old| old == other.name())
            })
        });
        shapes
    }

    /// After an error the mod's data is as it was.
    fn join(&mut self, factory: &Factory, installed: &Installed) -> Result<(), Problem> {
        let (of, path) = (&installed.package, PackagePath::qualified(self.name()).ok());
        let (home, local) = match &path {
            Some(path) => (self.library().home(path), path.local().to_string()),
            None => (factory.package().manifest().name.as_str(), self.name().into()),
        };
        let (mut slots, mut declared) = (Vec::new(), Vec::<Arc<Declared>>::new());
        for (source, guest) in installed.sources.iter().zip(&of.manifest().guests) {
            if if home == of.name() { self.modding.listed.contains(&source.name) } else { guest.joins(home, &local) } {
                let mut slot = Slot::new(AbsentGuest::code(&self.absent_guests, factory, source)?);
                AbsentGuest::hand_over(&self.absent_guests, &mut slot).map_err(|fault| source.problem(fault))?;
                declared.insert(slots.len(), slot.guest.declared().clone());
                slots.push(slot);
            } else {
                declared.push(source.declared()?);
            }
        }
        let problem = |cause: String| Problem::new(of.manifest().file(), cause);
        let shapes = definitions(declared.iter().map(|it| &**it)).map_err(|error| problem(error.to_string()))?;
        check_types(of, &shapes, &self.world, &factory.package().manifest().limits.mods).map_err(problem)?;
        ownership::define_tag(&mut self.world, of.name());
        let migration =
            self.world.migrate(&shapes).map_err(|error| problem(format!("its earlier data does not fit: {error}")))?;
        if let Err(problem) = slots.iter_mut().try_for_each(|slot| slot.link(&mut self.world, &self.setting.library)) {
            slots.iter_mut().for_each(|slot| slot.subscriptions.close(&mut self.world));
            self.world.revert(migration);
            return Err(problem);
        }
        for slot in &mut slots {
            slot.subscriptions.go_to(AbsentGuest::bookmarks(&self.absent_guests, slot), &mut self.world);
        }
        self.slots.append(&mut slots);
        self.modding.newcomers.push((of.clone(), migration));
        Ok(())
    }

    /// A dependency may have come, gone or changed its types.
    fn link_mods(&mut self) -> Result<(), Failure> {
        for slot in &mut self.slots {
            let Some(of) = slot.source.of().cloned() else { continue };
            slot.link(&mut self.world, &self.setting.library).map_err(|problem| (of, problem.to_string()))?;
            slot.guest.claim_subscriptions(&mut self.world, &mut slot.subscriptions);
        }
        Ok(())
    }

    fn leave(&mut self, of: &Arc<Mod>, has_failed: bool, mut services: Option<&mut Services>) {
        self.asked_swaps.retain(|asked| asked.file.package() != Some(of.name()));
        while let Some(index) = self.slots.iter().rposition(|slot| is_of(&slot.source, of)) {
            if let Some(services) = services.as_deref_mut().filter(|_| self.slots[index].has_started) {
                self.put_aside(services, index);
            }
            let mut slot = self.slots.remove(index);
            slot.subscriptions.close(&mut self.world);
            slot.report.status = if has_failed { GuestStatus::Disabled } else { GuestStatus::Off };
            report::add(&mut self.past_guests, &slot.report);
            services.iter().zip([slot]).for_each(|(services, slot)| drop_later(&services.jobs, slot));
        }
        let newcomer = self.modding.newcomers.extract_if(.., |(other, _)| Arc::ptr_eq(other, of)).next();
        if let Some((_, migration)) = newcomer.filter(|_| has_failed) {
            self.world.revert(migration);
        }
    }

    fn note_tenants(&mut self, library: &Library) {
        let (types, most) = (self.world.types(), library.game().manifest().limits.mods.bodies as usize);
        let tenant = |of: &Arc<Mod>| {
            let touches_others = of.grants().has(Right::Use, Subsystem::Physics.name());
            let sees_places = touches_others || of.grants().has(Right::Read, "Position2D");
            Some(Tenant { tag: ownership::tag(types, of.name())?, touches_others, sees_places, most })
        };
        let tenants = library.mods().filter_map(tenant).collect();
        caffeine_physics::set_tenants(&mut self.world, tenants);
    }

    fn note_dormant(&mut self, factory: &Factory, roster: &Roster) {
        let mods = self.modding.joined.iter().filter_map(|of| roster.installed(of.name()));
        let game = factory.sources.iter().filter(|_| !self.modding.joined.is_empty());
        let mut dormant = Vec::new();
        for source in
            game.chain(mods.flat_map(|installed| &installed.sources)).filter(|it| self.source(&it.name).is_none())
        {
            let systems = source.declared_already().into_iter().flat_map(|declared| declared.systems.clone());
            dormant.extend(systems.map(|system| format!("{}.{}", source.package_name(), system.name)));
        }
        self.modding.dormant = dormant;
    }
}

fn is_of(source: &Source, of: &Arc<Mod>) -> bool {
    source.of().is_some_and(|own| Arc::ptr_eq(own, of))
}
