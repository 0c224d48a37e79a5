//! The swaps that a scene's guests ask for.

use super::{Code, Factory, Scene};
use crate::services::{Services, outcome};
use caffeine_diagnostics::{Problem, error, excerpt, suggest};
use caffeine_jobs::JobHandle;
use caffeine_package::PackagePath;
use caffeine_scene::OnSwapped;
use std::collections::BTreeSet;
use std::sync::Arc;

pub(super) struct AskedSwap {
    pub(super) guest: String,
    pub(super) file: PackagePath,
    /// The job does nothing once this is gone, so a guest that keeps changing its mind does not fill the queue.
    wanted: Arc<()>,
    job: Option<JobHandle<Result<Code, Problem>>>,
}

impl AskedSwap {
    /// The mod whose guest it is.
    fn package(&self) -> Option<&str> {
        self.guest.split_once('/').map(|(package, _)| package)
    }
}

impl Scene {
    /// One swap of each guest waits at a time: asking for another outdates it, and asking for the same does nothing.
    pub(super) fn ask_for_swap(&mut self, guest: String, file: PackagePath) {
        if !self.slots.iter().any(|slot| slot.source.name == guest) {
            let hint = suggest(&guest, self.slots.iter().map(|slot| &slot.source.name));
            return self.tell_of_swap(&guest, Err(format!("the scene has no such guest{hint}")));
        }
        self.asked_swaps.retain(|asked| asked.guest != guest || asked.file == file);
        if self.asked_swaps.iter().all(|asked| asked.guest != guest) {
            self.asked_swaps.push(AskedSwap { guest, file, wanted: Arc::default(), job: None });
        }
    }

    /// Those of one package land together, so that guests which share a type can change it. They land just before a tick
    /// that ends their trial, since a saved game cannot hold one.
    pub(crate) fn land_asked_swaps(&mut self, services: &mut Services, factory: &Arc<Factory>, wait: bool) {
        if self.clock.scale == 0.0 {
            return;
        }
        for AskedSwap { guest, file, wanted, job } in self.asked_swaps.iter_mut().filter(|asked| asked.job.is_none()) {
            let own = factory.source(guest);
            let (factory, file, wanted) = (factory.clone(), file.clone(), Arc::downgrade(wanted));
            let load = move |own| match wanted.upgrade() {
                Some(_) => factory.code(&own, &file),
                None => Err(Problem::new(file, "it is no longer wanted")),
            };
            *job = own.map(|own| services.lane_of(&own).spawn_background(move || load(own)));
        }
        // The game's go first, since undoing a swap undoes those that came after it.
        let packages = BTreeSet::from_iter(self.asked_swaps.iter().map(|asked| asked.package().map(String::from)));
        for package in packages {
            let is_its = |asked: &AskedSwap| asked.package() == package.as_deref();
            let mut jobs = self.asked_swaps.iter().filter(|asked| is_its(asked)).flat_map(|asked| &asked.job);
            if wait || services.journal.is_done(|| jobs.all(JobHandle::is_complete)) {
                let asked = self.asked_swaps.extract_if(.., |asked| is_its(asked)).collect();
                self.land_together(services, asked, package.is_some());
            }
        }
    }

    fn land_together(&mut self, services: &mut Services, mut asked: Vec<AskedSwap>, is_mods: bool) {
        let codes: Result<Vec<_>, _> = asked.iter_mut().filter_map(|asked| asked.job.take()).map(outcome).collect();
        let swap = if is_mods { Self::swap_for_mod } else { Self::swap };
        let swapped = codes.and_then(|codes| swap(self, services, codes));
        for AskedSwap { guest, .. } in &asked {
            self.tell_of_swap(guest, swapped.clone());
            let slot = self.slots.iter().position(|slot| slot.source.name == *guest);
            slot.filter(|_| is_mods && swapped.is_err()).into_iter().for_each(|slot| _ = self.strike(slot));
        }
    }

    fn tell_of_swap(&mut self, guest: &str, outcome: Result<(), String>) {
        if let Err(cause) = &outcome {
            error!("engine", "`{}` was not swapped, and its old code runs on: {cause}", excerpt(guest));
            self.note_refusal(guest, cause);
        }
        _ = self
            .world
            .publish(OnSwapped { guest: guest.into(), error: outcome.err().unwrap_or_default().as_str().into() });
    }
}
