//! Messages between systems, guests and the engine.

use crate::bindings::events;
use crate::bytes::Values;
use crate::runtime::CallId;
use crate::system::{Needs, Param};
use crate::{Event, types};
use caffeine_schema::bytes_of;
use std::ops::{Deref, DerefMut};

/// Publishes an event. Later systems read it in this tick, and the others, this one included, in the next.
pub fn publish<E: Event>(event: E) {
    publish_with_priority(event, 0);
}

/// Publishes an event that is read before those of a lower priority.
pub fn publish_with_priority<E: Event>(event: E, priority: i32) {
    events::publish(types::index::<E>(), priority, bytes_of(&event));
}

/// The events of one type published since the system last ran. It dereferences to a slice of them.
pub struct Events<E> {
    inbox: u32,
    call: CallId,
    events: Values<E>,
    cancelled: Vec<bool>,
}

impl<E: Event> Events<E> {
    /// Calls `visit` with each event that is not yet cancelled, to change or cancel it for the systems that have yet to read it.
    pub fn intercept(&mut self, mut visit: impl FnMut(&mut Incoming<E>)) {
        self.call.check();
        self.cancelled.resize(self.len(), false);
        let all = (0..).zip(self.events.as_mut_slice().iter_mut().zip(&mut self.cancelled));
        for (index, (event, cancelled)) in all.filter(|(_, (_, cancelled))| !**cancelled) {
            let mut incoming = Incoming { event: *event, changed: false, cancelled: false };
            visit(&mut incoming);
            (*event, *cancelled) = (incoming.event, incoming.cancelled);
            if incoming.cancelled {
                events::cancel(self.inbox, index);
            } else if incoming.changed {
                events::edit(self.inbox, index, bytes_of(event));
            }
        }
    }

    /// Stops this system from getting these events, until it subscribes again.
    pub fn unsubscribe(&self) {
        self.call.check();
        events::set_subscribed(self.inbox, false);
    }

    /// Gets these events again, from those published after this call.
    pub fn subscribe(&self) {
        self.call.check();
        events::set_subscribed(self.inbox, true);
    }
}

impl<E: Event> Deref for Events<E> {
    type Target = [E];
    fn deref(&self) -> &[E] {
        self.events.as_slice()
    }
}

impl<'a, E: Event> IntoIterator for &'a Events<E> {
    type Item = &'a E;
    type IntoIter = std::slice::Iter<'a, E>;
    fn into_iter(self) -> Self::IntoIter {
        self.iter()
    }
}

impl<E: Event> Param for Events<E> {
    fn prepare(needs: &mut Needs<'_>) -> impl Fn() -> Option<Self> + use<E> {
        let inbox = needs.events.len() as u32;
        needs.events.push(types::index::<E>());
        move || {
            let count = events::count(inbox) as usize;
            let bytes = if count == 0 { Vec::new() } else { events::read(inbox) };
            // SAFETY: the inbox was declared for `E`.
            let events = unsafe { Values::new(bytes, count) };
            Some(Self { inbox, call: CallId::current(), events, cancelled: Vec::new() })
        }
    }
}

/// An event that is being intercepted. Changing it changes it for later readers.
pub struct Incoming<E> {
    event: E,
    changed: bool,
    cancelled: bool,
}

impl<E> Incoming<E> {
    /// Hides the event from later readers.
    pub fn cancel(&mut self) {
        self.cancelled = true;
    }
}

impl<E> Deref for Incoming<E> {
    type Target = E;
    fn deref(&self) -> &E {
        &self.event
    }
}

impl<E> DerefMut for Incoming<E> {
    fn deref_mut(&mut self) -> &mut E {
        self.changed = true;
        &mut self.event
    }
}
