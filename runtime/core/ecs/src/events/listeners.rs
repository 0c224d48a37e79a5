//! Native callbacks for events.

use super::Subscription;
use crate::world::World;
use caffeine_schema::Event;
use caffeine_schema::bytes_of;
use std::cmp::Reverse;
use std::ops::{Deref, DerefMut};

/// Names a callback, to unsubscribe it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Listener(u64);

/// An event on its way. Changing it changes it for later readers.
pub struct Delivery<E> {
    event: E,
    cancelled: bool,
}

impl<E> Delivery<E> {
    /// Hides the event from later readers.
    pub fn cancel(&mut self) {
        self.cancelled = true;
    }
}

impl<E> Deref for Delivery<E> {
    type Target = E;
    fn deref(&self) -> &E {
        &self.event
    }
}

impl<E> DerefMut for Delivery<E> {
    fn deref_mut(&mut self) -> &mut E {
        &mut self.event
    }
}

type Callback = Box<dyn FnMut(&mut World, u64) + Send + Sync>;

#[derive(Default)]
pub(crate) struct Listeners {
    /// In the order of their ids. A callback is out of its place while it runs.
    all: Vec<(Listener, Subscription, Option<Callback>)>,
    next: u64,
    unread: Vec<(i32, u64)>,
    due: Vec<(Reverse<i32>, u64, Listener)>,
    dispatching: bool,
}

impl Listeners {
    fn index(&self, listener: Listener) -> Option<usize> {
        self.all.binary_search_by_key(&listener, |&(id, ..)| id).ok()
    }
}

impl World {
    /// Has [`dispatch_events`](Self::dispatch_events) call `handler` with each event of a type published from now on.
    pub fn subscribe<E: Event>(
        &mut self,
        mut handler: impl FnMut(&mut World, &mut Delivery<E>) + Send + Sync + 'static,
    ) -> Listener {
        let of = self.register::<E>();
        let callback = move |world: &mut World, serial| {
            let Some(bytes) = world.events.get(of, serial) else { return };
            // SAFETY: the queue of a Rust type holds only valid values of it, and `get` gives one whole.
            let event = unsafe { bytes.as_ptr().cast::<E>().read_unaligned() };
            let mut delivery = Delivery { event, cancelled: false };
            handler(world, &mut delivery);
            if delivery.cancelled {
                world.events.cancel(of, serial);
            } else {
                world.edit_event(of, serial, bytes_of(&delivery.event));
            }
        };
        let listener = Listener(self.listeners.next);
        self.listeners.next += 1;
        self.listeners.all.push((listener, self.events.subscribe(of), Some(Box::new(callback))));
        listener
    }

    /// Stops a handler at once, also from inside one, and tells whether it was subscribed.
    pub fn unsubscribe(&mut self, listener: Listener) -> bool {
        let index = self.listeners.index(listener);
        index.map(|index| self.events.unsubscribe(self.listeners.all.remove(index).1)).is_some()
    }

    /// For each handler in the order of subscription, its event's name and its [cursor](crate::EventBus::cursor).
    #[doc(hidden)]
    pub fn listener_cursors(&self) -> Vec<(String, u64)> {
        let place = |subscription: Subscription| {
            (self.types[subscription.of].shape.name().into(), self.events.cursor(subscription))
        };
        self.listeners.all.iter().map(|&(_, subscription, _)| place(subscription)).collect()
    }

    /// Puts the handlers back there. The first for each event takes the first of its places, and so on.
    #[doc(hidden)]
    pub fn set_listener_cursors(&mut self, mut places: Vec<(String, u64)>) {
        for &(_, subscription, _) in &self.listeners.all {
            let name = self.types[subscription.of].shape.name();
            if let Some(index) = places.iter().position(|(event, _)| event == name) {
                self.events.set_cursor(subscription, places.remove(index).1);
            }
        }
    }

    /// Calls the handlers with the events that they have not seen: by priority, then in the order of publication, then
    /// in the order of subscription. What a handler publishes waits for the next dispatch, so this always ends.
    #[doc(hidden)]
    pub fn dispatch_events(&mut self) {
        let listeners = &mut self.listeners;
        if std::mem::replace(&mut listeners.dispatching, true) {
            return;
        }
        let mut due = std::mem::take(&mut listeners.due);
        for &(listener, subscription, _) in &listeners.all {
            self.events.unread(subscription, &mut listeners.unread);
            self.events.mark_read(subscription);
            due.extend(listeners.unread.drain(..).map(|(priority, serial)| (Reverse(priority), serial, listener)));
        }
        due.sort_unstable();
        for (_, serial, listener) in due.drain(..) {
            let taken = self.listeners.index(listener).and_then(|index| self.listeners.all[index].2.take());
            let Some(mut callback) = taken else { continue };
            callback(self, serial);
            if let Some(index) = self.listeners.index(listener) {
                self.listeners.all[index].2 = Some(callback);
            }
        }
        (self.listeners.due, self.listeners.dispatching) = (due, false);
    }
}
