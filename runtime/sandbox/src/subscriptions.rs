//! Where a guest's systems are in the event queues.

use caffeine_ecs::{Subscription, TypeId, World};

/// The subscriptions of one guest. They are known by system name and outlive any version of its code, so that a swap
/// neither loses an event nor repeats one.
#[derive(Default)]
pub struct Subscriptions {
    /// A free place is `None`.
    entries: Vec<Option<Entry>>,
}

struct Entry {
    system: String,
    event: TypeId,
    active: Option<Subscription>,
}

impl Subscriptions {
    /// The index of a system's subscription, which is made if it is new.
    pub(crate) fn open(&mut self, system: &str, event: TypeId, world: &mut World) -> usize {
        let is_it = |entry: &Option<Entry>| entry.as_ref().is_some_and(|e| e.system == system && e.event == event);
        self.entries.iter().position(is_it).unwrap_or_else(|| {
            let index = self.entries.iter().position(Option::is_none).unwrap_or(self.entries.len());
            self.entries.resize_with(self.entries.len().max(index + 1), || None);
            let active = Some(world.events_mut().subscribe(event));
            self.entries[index] = Some(Entry { system: system.into(), event, active });
            index
        })
    }

    pub(crate) fn active(&self, index: usize) -> Option<Subscription> {
        self.entries[index].as_ref()?.active
    }

    pub(crate) fn set_active(&mut self, index: usize, active: bool, world: &mut World) {
        let Some(entry) = &mut self.entries[index] else { return };
        if active {
            entry.active.get_or_insert_with(|| world.events_mut().subscribe(entry.event));
        } else if let Some(subscription) = entry.active.take() {
            world.events_mut().unsubscribe(subscription);
        }
    }

    pub(crate) fn retain(&mut self, world: &mut World, keep: impl Fn(usize) -> bool) {
        for index in (0..self.entries.len()).filter(|&index| !keep(index)) {
            self.set_active(index, false, world);
            self.entries[index] = None;
        }
    }
}
