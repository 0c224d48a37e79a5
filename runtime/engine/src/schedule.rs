//! Puts the systems of the engine, an embedder, the game and its mods in one order.
//!
//! A guest's system is known as `package.name`, and to its own package also as `name`. One that replaces another takes
//! over that one's entry, and so its place and whatever is ordered against it.

use crate::error::Error;
use caffeine_diagnostics::{excerpt, suggest};
use caffeine_ecs::{Order, Schedule, ScheduleError, Types};
use caffeine_package::{Library, Mod, Subsystem};
use caffeine_scene::{Deed, Permit};
use caffeine_schema::SystemDeclaration;
use std::sync::Arc;

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Runner {
    Native(usize),
    Guest { slot: usize, system: usize },
}

impl Runner {
    pub(crate) fn slot(self) -> Option<usize> {
        if let Self::Guest { slot, .. } = self { Some(slot) } else { None }
    }
}

/// One system of a guest.
#[derive(Clone, Copy)]
pub(crate) struct Entry<'a> {
    pub(crate) package: &'a str,
    pub(crate) declared: &'a SystemDeclaration,
    pub(crate) runner: Runner,
}

/// What a scene runs.
#[derive(Default)]
pub(crate) struct Systems {
    pub(crate) schedule: Schedule<Runner>,
    /// Those that are replaced, or would replace one that is not there.
    pub(crate) idle: Vec<Runner>,
}

/// What there is to put in order.
pub(crate) struct Cast<'a> {
    pub(crate) natives: &'a [Order],
    /// In load order.
    pub(crate) entries: &'a [Entry<'a>],
    /// The public names of the systems whose guests do not run in this scene.
    pub(crate) dormant: &'a [String],
    pub(crate) library: &'a Library,
    pub(crate) types: &'a Types,
}

/// The mods whose systems were left out, each with the cause.
pub(crate) type Rejected = Vec<(Arc<Mod>, String)>;

#[derive(Clone, Default)]
struct Draft {
    systems: Vec<(Order, Runner)>,
    idle: Vec<Runner>,
    /// The names of replacements, each with the index of the entry that it took.
    aliases: Vec<(String, usize)>,
}

impl Cast<'_> {
    /// Only the game's own systems can make it fail.
    pub(crate) fn schedule(&self) -> Result<(Systems, Rejected), Error> {
        let natives = self.natives.iter().enumerate().map(|(index, order)| (order.clone(), Runner::Native(index)));
        let (mut draft, mut rejected) = (Draft { systems: natives.collect(), ..Draft::default() }, Rejected::new());
        let packages = self.entries.chunk_by(|a, b| a.package == b.package);
        let mut packages = packages.map(|entries| (self.library.installed(entries[0].package), entries)).peekable();
        if let Some((_, entries)) = packages.next_if(|(of, _)| of.is_none()) {
            self.add(&mut draft, None, entries).map_err(Error::Schedule)?;
        }
        for (of, entries) in packages.filter_map(|(of, entries)| Some((of?, entries))) {
            // Systems that name no other cannot disturb any, and most are such.
            let names_others = |Entry { declared, .. }: &Entry<'_>| {
                declared.replaces.is_some() || !declared.before.is_empty() || !declared.after.is_empty()
            };
            let (count, earlier) = (draft.systems.len(), entries.iter().any(names_others).then(|| draft.clone()));
            let order = earlier.as_ref().map(Draft::order).transpose()?;
            let added = self.add(&mut draft, Some(of), entries);
            if let Err(cause) = added.and_then(|()| order.map_or(Ok(()), |order| self.check_order(of, &order, &draft)))
            {
                draft.systems.truncate(count);
                draft = earlier.unwrap_or(draft);
                rejected.push((of.clone(), cause));
            }
        }
        Ok((Systems { schedule: Schedule::new(draft.systems)?, idle: draft.idle }, rejected))
    }

    fn add(&self, draft: &mut Draft, of: Option<&Arc<Mod>>, entries: &[Entry<'_>]) -> Result<(), String> {
        let package = entries[0].package;
        let public = |name: &str| format!("{package}.{name}");
        let is_own = |name: &str| {
            entries.iter().any(|entry| entry.declared.name == name) || self.dormant.contains(&public(name))
        };
        // A system may share its short name with one of the engine's, and be ordered against that.
        let meant = |by: &SystemDeclaration, name: &String| {
            if *name != by.name && is_own(name) { public(name) } else { name.clone() }
        };

        for (index, Entry { declared, runner, .. }) in entries.iter().enumerate() {
            let name = public(&declared.name);
            if entries[..index].iter().any(|other| other.declared.name == declared.name) || draft.find(&name).is_some()
            {
                return Err(ScheduleError::Duplicate(name).to_string());
            }
            if declared.replaces.is_none() {
                let mut order = Order::new(&name, declared.priority);
                order.always = declared.always;
                draft.systems.push((order, *runner));
            }
        }
        for &Entry { declared, runner, .. } in entries {
            let Some(target) = declared.replaces.as_ref().map(|name| meant(declared, name)) else { continue };
            let name = public(&declared.name);
            let Some(index) = self.find(draft, of, &name, &target)? else {
                draft.idle.push(runner);
                draft.aliases.push((name, usize::MAX));
                continue;
            };
            // Under either name, or a dependency's alias would be a way round the game's policy.
            for replaced in [&target, &draft.systems[index].0.name] {
                Permit::new(of, self.types).admit(Deed::Replace(replaced), self.types)?;
            }
            let (order, old) = &mut draft.systems[index];
            order.always = declared.always;
            draft.idle.push(std::mem::replace(old, runner));
            draft.aliases.push((name, index));
        }
        for Entry { declared, .. } in entries {
            let name = public(&declared.name);
            let Some(own) = draft.find(&name).filter(|&own| own != usize::MAX) else { continue };
            for (is_before, other) in
                declared.before.iter().map(|it| (true, it)).chain(declared.after.iter().map(|it| (false, it)))
            {
                let Some(other) = self.find(draft, of, &name, &meant(declared, other))? else { continue };
                let (other, order) = (draft.systems[other].0.name.clone(), &mut draft.systems[own].0);
                if is_before { &mut order.before } else { &mut order.after }.push(other);
            }
        }
        Ok(())
    }

    /// The entry of the system that `by` names, or nothing if that may well be absent.
    fn find(&self, draft: &Draft, of: Option<&Arc<Mod>>, by: &str, name: &str) -> Result<Option<usize>, String> {
        if let (Some(of), Some((package, _))) = (of, name.split_once('.')) {
            let is_game = package == self.library.game().manifest().name;
            if of.needs(package) && !is_game && self.library.enabled(package).is_none() {
                return Ok(None);
            }
            if !is_game && !of.needs(package) && package != of.name() && draft.find(name).is_some() {
                return Err(format!("system `{by}` names `{name}`, and `{package}` is not among the mod's `depends`"));
            }
        }
        match draft.find(name) {
            Some(index) => Ok(Some(index).filter(|&index| index != usize::MAX)),
            None if of.is_some() && self.dormant.iter().any(|dormant| dormant == name) => Ok(None),
            None => {
                let known = || {
                    draft
                        .systems
                        .iter()
                        .map(|(order, _)| &order.name)
                        .chain(self.dormant.iter().filter(|_| of.is_some()))
                };
                let in_full = known().find(|full| full.split_once('.').is_some_and(|(_, short)| short == name));
                let hint = in_full.map_or_else(|| suggest(name, known()), |full| format!("; did you mean `{full}`?"));
                Err(ScheduleError::Unknown { system: by.into(), other: excerpt(name), hint }.to_string())
            }
        }
    }

    /// A system that is after one and before another can swap those two, which changes the game for everyone.
    fn check_order(&self, of: &Arc<Mod>, earlier: &[usize], draft: &Draft) -> Result<(), String> {
        let order = draft.order().map_err(|error| error.to_string())?;
        let others = order.into_iter().filter(|&index| index < earlier.len());
        let Some((now, &before)) = others.zip(earlier).find(|&(now, &before)| now != before) else { return Ok(()) };
        let [now, before] = [now, before].map(|index| &draft.systems[index].0.name);
        let admitted = Permit::new(Some(of), self.types).admit(Deed::Use(Subsystem::Order), self.types);
        admitted.map_err(|cause| format!("its systems put `{now}` before `{before}`, and {cause}"))
    }
}

impl Draft {
    /// A replacement that does not run has `usize::MAX`.
    fn find(&self, name: &str) -> Option<usize> {
        let alias = || self.aliases.iter().find(|(alias, _)| alias == name).map(|&(_, index)| index);
        self.systems.iter().position(|(order, _)| order.name == name).or_else(alias)
    }

    /// The indices of the systems, first to last.
    fn order(&self) -> Result<Vec<usize>, ScheduleError> {
        let schedule = Schedule::new(self.systems.iter().map(|(order, _)| order.clone()).zip(0..).collect())?;
        Ok(schedule.systems().iter().map(|&(_, index)| index).collect())
    }
}
