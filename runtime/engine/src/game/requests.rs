//! Grants what guests and the embedder have asked for.

use super::Game;
use crate::stack::Batch;
use caffeine_diagnostics::{trace, warn};
use caffeine_input::Rebind;
use caffeine_sandbox::{Request, Saving, SlotName};
use std::collections::BTreeSet;

/// Actions and axes that guests may bind, together.
const MAX_REBINDS: usize = 1024;

impl Game {
    /// Changes what an action or axis is bound to, from the next tick.
    pub fn rebind(&mut self, rebind: Rebind) {
        if self.rebinds.len() == MAX_REBINDS && !self.has_rebound(&rebind) {
            return warn!("input", "a binding was dropped: a game can bind at most {MAX_REBINDS} actions and axes");
        }
        self.rebinds.insert(key(&rebind), rebind.clone());
        self.services.input.rebind(rebind);
    }

    pub(crate) fn has_rebound(&self, rebind: &Rebind) -> bool {
        self.rebinds.contains_key(&key(rebind))
    }

    /// Saves go last, so that they hold the change of scene that was asked for with them.
    pub(crate) fn grant_requests(&mut self) {
        let mut writes = self.take_requests();
        // Only the last word on each slot counts.
        let mut seen = BTreeSet::new();
        writes.reverse();
        writes.retain(|(slot, _)| seen.insert(slot.to_string()));
        writes.reverse();
        if !writes.is_empty() {
            self.begin_writes(writes);
        }
    }

    /// A game that is loaded goes on with the landings of a tick, so none may be saved once those have begun.
    pub(crate) fn grant_all_but_saves(&mut self) {
        for (slot, saving) in self.take_requests() {
            self.requests.push(match saving {
                Some(saving) => Request::Save(slot, saving),
                None => Request::DeleteSave(slot),
            });
        }
    }

    /// Returns the slots to write, each with what it is to hold, and to delete.
    fn take_requests(&mut self) -> Vec<(SlotName, Option<Saving>)> {
        let mut requests = std::mem::take(&mut self.requests);
        self.stack.all_mut().for_each(|scene| requests.append(&mut scene.requests));
        let (mut batch, mut writes, mut saves_options) = (Batch::default(), Vec::new(), false);
        for request in requests.drain(..) {
            match request {
                Request::Quit => self.quit_requested = true,
                Request::Fullscreen(fullscreen) => self.set_fullscreen(fullscreen),
                Request::RelativeMouse(relative) => self.services.input.set_relative_mouse(relative),
                Request::Rebind(rebind) => self.rebind(rebind),
                Request::ResetBindings => self.reset_bindings(),
                Request::SaveOptions => saves_options = true,

                Request::Switch(opening) => batch.switch(opening),
                Request::SwitchAll(opening) => batch.switch_all(opening, self.stack.scenes.len()),
                Request::Push(opening) => batch.push(opening),
                Request::Pop(value) => batch.pop(value),
                Request::LoadGame(slot) => batch.game = Some(slot),
                Request::Transition(transition) => batch.transition = Some(transition),
                Request::Block => batch.blocking = true,
                Request::Proceed | Request::Finish => {
                    if let Some(effect) = &mut self.stack.effect {
                        effect.timing.proceeds = true;
                        effect.timing.finishes |= matches!(request, Request::Finish);
                    }
                }
                Request::Preload(path, blocking) => self.stack.preload(&self.factory, path, blocking),
                Request::DropPreload(path) => drop(self.stack.preloads.remove(&path)),

                Request::Save(slot, saving) => writes.push((slot, Some(saving))),
                Request::DeleteSave(slot) => writes.push((slot, None)),

                Request::Unload(asset) => _ = self.services.assets.unload(asset),
                Request::Collect => _ = self.services.assets.collect(),

                Request::SetMod(name, enabled) => self.choose_mod(&name, enabled),
                Request::RefreshMods => self.refresh_mods(),
                // A scene grants these itself, so they are from one that has ended.
                Request::TimeScale(_) | Request::Swap(..) | Request::Retain(_) | Request::Release(_) => {}
                Request::SetModHere(..) => {}
            }
        }
        self.requests = requests;
        if saves_options {
            self.save_options();
        }
        if !batch.is_empty() {
            self.take_on(batch);
        }
        writes
    }

    fn take_on(&mut self, mut batch: Batch) {
        if self.stack.change.is_some() {
            return trace!("scenes", "a change was ignored, since an earlier one has yet to happen");
        }
        let transition = batch.take_transition();
        match (batch.game, batch.plan.check(self.stack.scenes.len())) {
            (Some(slot), _) => self.plan_load(slot, transition, batch.blocking),
            (None, Ok(())) => self.stack.plan(&self.factory, batch.plan, transition, batch.blocking),
            (None, Err(cause)) => {
                let name = batch.plan.pushes.last().map_or(self.stack.top().name(), |opening| &opening.path);
                self.report_failure((name.into(), format!("{name}: {cause}")));
            }
        }
    }
}

fn key(rebind: &Rebind) -> (bool, String) {
    (rebind.is_axis(), rebind.name().to_lowercase())
}
