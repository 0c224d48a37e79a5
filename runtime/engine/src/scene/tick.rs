//! One tick of one scene.

use super::{Placing, Scene};
use crate::schedule::Runner;
use crate::services::Services;
use crate::systems::Tick;
use caffeine_diagnostics::profiler::{self, Kind};

impl Scene {
    pub(crate) fn tick(&mut self, services: &mut Services) {
        self.modding.newcomers.clear();
        self.skip_fatal_events(services);
        self.probe(services, None);
        self.run_systems(services);
        for index in 0..self.systems.idle.len() {
            if let Runner::Guest { slot, system } = self.systems.idle[index] {
                self.call(services, slot, |guest, stage| guest.drop_events(stage, system));
            }
        }

        self.picture.note_teleports(&mut self.world);
        self.world.end_tick();
        self.clock.ticks = self.clock.ticks.saturating_add(1);
        self.clock.passed += f64::from(self.clock.scale);
        self.publish_time(services);
        self.take_checkpoints(services);
        self.renew_guests(services);
        if self.clock.scale > 0.0 {
            self.end_trials(services);
        }
        if std::mem::take(&mut self.subscriptions_are_stale) {
            for slot in &mut self.slots {
                slot.guest.claim_subscriptions(&mut self.world, &mut slot.subscriptions);
            }
        }
        self.origins.tidy(&self.world);
        self.settle(services);
    }

    fn run_systems(&mut self, services: &mut Services) {
        let on_trial = !self.trials.is_empty();
        let new_names: Vec<String> = self.systems().filter(|_| on_trial).map(Into::into).collect();
        // While a swap is on trial, the systems that have had their turn, each with its guest.
        let mut done: Vec<(String, Option<usize>)> = Vec::new();
        let mut next = 0;
        while let Some((order, runner)) = self.systems.schedule.systems().get(next) {
            next += 1;
            if done.iter().any(|(name, _)| *name == order.name) || (self.clock.scale == 0.0 && !order.always) {
                continue;
            }
            let turn = on_trial.then(|| (order.name.clone(), runner.slot()));
            let scope = profiler::scope_of(Kind::System, &order.name);
            let Turn { committed, swapped_back } = self.run_system(services, *runner);
            drop(scope);
            self.probe(services, Some(next - 1));
            done.extend(turn.filter(|_| committed || !swapped_back));
            if !swapped_back {
                continue;
            }
            // The old code's schedule takes over, less the systems that have had their turn. If one that only a guest's
            // new code has was among those, then any that only its old code has may be the same under its old name.
            let only_new = done.iter().filter(|(name, _)| self.systems().all(|old| old != name));
            let renamers: Vec<_> = only_new.map(|&(_, slot)| slot).collect();
            let old = self.systems.schedule.systems().iter().map(|(order, runner)| (order.name.clone(), runner.slot()));
            done.extend(old.filter(|(name, slot)| renamers.contains(slot) && !new_names.contains(name)));
            next = 0;
        }
    }

    fn run_system(&mut self, services: &mut Services, runner: Runner) -> Turn {
        match runner {
            Runner::Native(index) => {
                let Services { natives, commands, input, jobs, assets, .. } = services;
                let (world, transforms) = (&mut *self.world, &mut self.transforms);
                let spawned = services.watching.then_some(&mut self.origins.prefabs);
                let maps = Placing { maps: &mut self.maps, setting: &self.setting, assets, spawned };
                (natives[index].run)(&mut Tick {
                    world,
                    commands,
                    input: input.state(),
                    jobs,
                    assets,
                    maps,
                    transforms,
                    skeletal: &mut self.skeletal,
                });
                commands.apply(world);
                Turn { committed: true, swapped_back: false }
            }
            Runner::Guest { slot, .. } if !self.slots[slot].can_be_called() => {
                Turn { committed: false, swapped_back: false }
            }
            Runner::Guest { slot, system } => {
                let ran = self.call(services, slot, |guest, stage| guest.run(stage, system));
                let committed = ran.is_ok();
                let fault = ran.and_then(|()| self.follow_trial(slot)).err();
                let swapped_back = fault.as_ref().is_some_and(|fault| self.handle_fault(services, slot, fault));
                if fault.is_some() && !swapped_back {
                    self.slots[slot].faulted.push(system);
                }
                Turn { committed, swapped_back }
            }
        }
    }
}

struct Turn {
    committed: bool,
    swapped_back: bool,
}
