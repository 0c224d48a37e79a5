//! The swaps that a scene's guests ask for.

use super::{Code, Factory, Scene};
use crate::services::{Services, outcome};
use caffeine_diagnostics::{Problem, error, excerpt, suggest};
use caffeine_jobs::JobHandle;
use caffeine_package::PackagePath;
use caffeine_scene::OnSwapped;
use std::sync::Arc;

pub(super) struct AskedSwap {
    pub(super) guest: String,
    pub(super) file: PackagePath,
    /// The job does nothing once this is gone, so a guest that keeps changing its mind does not fill the queue.
    wanted: Arc<()>,
    job: Option<JobHandle<Result<Code, Problem>>>,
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

    /// Those that wait land together, so that guests which share a type can change it. They land just before a tick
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
            *job = own.map(|own| services.jobs.spawn_background(move || load(own)));
        }
        let mut jobs = self.asked_swaps.iter().flat_map(|asked| &asked.job);
        if self.asked_swaps.is_empty() || !(wait || jobs.all(JobHandle::is_complete)) {
            return;
        }
        let mut asked = std::mem::take(&mut self.asked_swaps);
        let codes: Result<Vec<_>, _> = asked.iter_mut().filter_map(|asked| asked.job.take()).map(outcome).collect();
        let swapped = codes.and_then(|codes| self.swap(services, codes));
        asked.iter().for_each(|asked| self.tell_of_swap(&asked.guest, swapped.clone()));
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
