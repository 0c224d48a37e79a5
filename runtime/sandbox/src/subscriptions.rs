//! Where a guest's systems are in the event queues.

use caffeine_ecs::{Subscription, TypeId, World};
use caffeine_schema::Role;
use serde::{Deserialize, Serialize};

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

/// One system's place in one queue, as a saved game keeps it.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Bookmark {
    system: String,
    event: String,
    /// Absent while it is unsubscribed.
    cursor: Option<u64>,
}

impl Subscriptions {
    /// Where each system is.
    pub fn bookmarks(&self, world: &World) -> Vec<Bookmark> {
        let bookmark = |entry: &Entry| Bookmark {
            system: entry.system.clone(),
            event: world.types()[entry.event].shape.name().into(),
            cursor: entry.active.map(|subscription| world.events().cursor(subscription)),
        };
        self.entries.iter().flatten().map(bookmark).collect()
    }

    /// Goes back to those places, in a world that has the events of that time. A system that is new since then reads
    /// only later events.
    pub fn go_to(&mut self, bookmarks: &[Bookmark], world: &mut World) {
        for Bookmark { system, event, cursor } in bookmarks {
            let event = world.types().resolve(event, Role::Event).ok();
            let Some(index) = event.and_then(|event| self.find(system, event)) else { continue };
            self.set_active(index, cursor.is_some(), world);
            if let Some((subscription, cursor)) = self.active(index).zip(*cursor) {
                world.events_mut().set_cursor(subscription, cursor);
            }
        }
    }

    /// Ends them all.
    pub fn close(&mut self, world: &mut World) {
        self.retain(world, |_| false);
    }

    fn find(&self, system: &str, event: TypeId) -> Option<usize> {
        self.entries.iter().position(|entry| entry.as_ref().is_some_and(|e| e.system == system && e.event == event))
    }

    /// The index of a system's subscription, which is made if it is new.
    pub(crate) fn open(&mut self, system: &str, event: TypeId, world: &mut World) -> usize {
        self.find(system, event).unwrap_or_else(|| {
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
