//! Events: one queue for each type, and a cursor for each reader.

mod listeners;

pub(crate) use listeners::Listeners;
pub use listeners::{Delivery, Listener};

use crate::registry::TypeId;
use crate::schema::{Plan, Shape};
use crate::world::World;
use caffeine_schema::{Entity, Event, bytes_of};
use std::cmp::Reverse;

const MAX_PENDING: usize = 1 << 20;
const MAX_PENDING_BYTES: usize = 64 << 20;

/// Too many events of one type are waiting to be read.
#[derive(Clone, Copy, Debug, PartialEq, thiserror::Error)]
#[error("too many unread events of one type: the limit is {MAX_PENDING}, or {} MiB", MAX_PENDING_BYTES >> 20)]
pub struct QueueFull;

/// One reader's place in the events of one type.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Subscription {
    of: TypeId,
    reader: usize,
}

/// The events that someone has yet to read. An event is known by its type and a serial number.
#[derive(Default)]
pub struct EventBus {
    queues: Vec<Queue>,
    pub(crate) next_serial: u64,
}

#[derive(Default)]
struct Queue {
    size: usize,
    headers: Vec<Header>,
    bytes: Vec<u8>,
    /// For each reader, the serial number from which on events are unread. A free place is `None`.
    cursors: Vec<Option<u64>>,
    readers: usize,
}

#[derive(Clone, Copy)]
pub(crate) struct Header {
    pub(crate) serial: u64,
    pub(crate) priority: i32,
    pub(crate) cancelled: bool,
}

/// The values that waiting events had before a migration.
#[derive(Default)]
pub(crate) struct OldEvents {
    serials: Vec<u64>,
    bytes: Vec<u8>,
}

impl Queue {
    fn first_from(&self, serial: u64) -> usize {
        self.headers.partition_point(|header| header.serial < serial)
    }

    /// The index of an event that is still there to be read.
    fn find(&self, serial: u64) -> Option<usize> {
        let index = self.first_from(serial);
        self.headers.get(index).is_some_and(|header| header.serial == serial && !header.cancelled).then_some(index)
    }
}

impl EventBus {
    /// Starts reading events of a type, from those published after this.
    pub fn subscribe(&mut self, of: TypeId) -> Subscription {
        let queue = &mut self.queues[of.index()];
        let reader = queue.cursors.iter().position(Option::is_none).unwrap_or(queue.cursors.len());
        queue.cursors.resize(queue.cursors.len().max(reader + 1), None);
        queue.cursors[reader] = Some(self.next_serial);
        queue.readers += 1;
        Subscription { of, reader }
    }

    /// Stops reading. The subscription must not be used again.
    pub fn unsubscribe(&mut self, subscription: Subscription) {
        let queue = &mut self.queues[subscription.of.index()];
        queue.readers -= usize::from(queue.cursors[subscription.reader].take().is_some());
    }

    /// Appends the priority and serial number of each event that a reader has not read: higher priorities first,
    /// and then in the order of publication.
    pub fn unread(&self, subscription: Subscription, found: &mut Vec<(i32, u64)>) {
        let queue = &self.queues[subscription.of.index()];
        let Some(cursor) = queue.cursors[subscription.reader] else { return };
        let start = found.len();
        let unread = queue.headers[queue.first_from(cursor)..].iter().filter(|header| !header.cancelled);
        found.extend(unread.map(|header| (header.priority, header.serial)));
        found[start..].sort_unstable_by_key(|&(priority, serial)| (Reverse(priority), serial));
    }

    /// Counts everything published so far as read.
    pub fn mark_read(&mut self, subscription: Subscription) {
        if let Some(cursor) = &mut self.queues[subscription.of.index()].cursors[subscription.reader] {
            *cursor = self.next_serial;
        }
    }

    /// Counts the events up to and including this one as read.
    pub fn mark_read_through(&mut self, subscription: Subscription, serial: u64) {
        if let Some(cursor) = &mut self.queues[subscription.of.index()].cursors[subscription.reader] {
            *cursor = (*cursor).max(serial + 1);
        }
    }

    /// The serial number from which on a reader has yet to read.
    pub fn cursor(&self, subscription: Subscription) -> u64 {
        self.queues[subscription.of.index()].cursors[subscription.reader].unwrap_or(self.next_serial)
    }

    /// Puts a reader back where [`cursor`](Self::cursor) found it when these events were saved.
    pub fn set_cursor(&mut self, subscription: Subscription, serial: u64) {
        if let Some(cursor) = &mut self.queues[subscription.of.index()].cursors[subscription.reader] {
            *cursor = serial.min(self.next_serial);
        }
    }

    /// The value of an event, unless it is cancelled or gone.
    pub fn get(&self, of: TypeId, serial: u64) -> Option<&[u8]> {
        let queue = &self.queues[of.index()];
        Some(&queue.bytes[queue.find(serial)? * queue.size..][..queue.size])
    }

    /// Hides an event from those who have yet to read it.
    pub fn cancel(&mut self, of: TypeId, serial: u64) {
        let queue = &mut self.queues[of.index()];
        if let Some(index) = queue.find(serial) {
            queue.headers[index].cancelled = true;
        }
    }

    /// How many more events of a type may be published.
    pub fn room(&self, of: TypeId) -> usize {
        let queue = &self.queues[of.index()];
        MAX_PENDING.min(MAX_PENDING_BYTES / queue.size.max(1)).saturating_sub(queue.headers.len())
    }

    /// How many events are kept for someone to read.
    pub fn pending_count(&self) -> usize {
        self.queues.iter().flat_map(|queue| &queue.headers).filter(|header| !header.cancelled).count()
    }

    /// Drops every event. Subscriptions stay.
    pub fn clear(&mut self) {
        (0..self.queues.len() as u32).for_each(|index| self.discard(TypeId(index)));
    }

    pub(crate) fn add_queue(&mut self, size: usize) {
        self.queues.push(Queue { size, ..Queue::default() });
    }

    pub(crate) fn shrink_to_fit(&mut self) {
        for queue in &mut self.queues {
            queue.headers.shrink_to_fit();
            queue.bytes.shrink_to_fit();
        }
    }

    /// How many events of a type are kept.
    pub fn pending(&self, of: TypeId) -> usize {
        self.queues[of.index()].headers.len()
    }

    /// Queues an event without regard to the limit, and returns its bytes. With no reader it costs nothing.
    #[inline]
    fn push(&mut self, of: TypeId, priority: i32, value: &[u8]) -> Option<&mut [u8]> {
        let queue = &mut self.queues[of.index()];
        if queue.readers == 0 {
            return None;
        }
        assert_eq!(value.len(), queue.size);
        queue.headers.push(Header { serial: self.next_serial, priority, cancelled: false });
        self.next_serial += 1;
        let start = queue.bytes.len();
        queue.bytes.extend_from_slice(value);
        Some(&mut queue.bytes[start..])
    }

    /// Queues an event for each entity, of a type that holds only that.
    #[inline]
    pub(crate) fn announce(&mut self, of: TypeId, entities: &[Entity]) {
        if self.queues[of.index()].readers > 0 {
            self.push_entities(of, entities);
        }
    }

    #[inline(never)]
    fn push_entities(&mut self, of: TypeId, entities: &[Entity]) {
        entities.iter().for_each(|entity| _ = self.push(of, 0, &entity.to_bits().to_le_bytes()));
    }

    /// Drops the events that every reader has read.
    pub(crate) fn trim(&mut self) {
        for queue in self.queues.iter_mut().filter(|queue| !queue.headers.is_empty()) {
            let read = queue.first_from(queue.cursors.iter().flatten().copied().min().unwrap_or(u64::MAX));
            queue.headers.drain(..read);
            queue.bytes.drain(..read * queue.size);
        }
    }

    pub(crate) fn discard(&mut self, of: TypeId) {
        self.queues[of.index()].headers.clear();
        self.queues[of.index()].bytes.clear();
    }

    pub(crate) fn waiting(&self, of: TypeId) -> (&[Header], &[u8]) {
        let queue = &self.queues[of.index()];
        (&queue.headers, &queue.bytes)
    }

    /// Drops every event, and goes on from another serial number, with nothing unread.
    pub(crate) fn restart_at(&mut self, serial: u64) {
        self.clear();
        self.next_serial = serial;
        self.queues.iter_mut().flat_map(|queue| &mut queue.cursors).flatten().for_each(|cursor| *cursor = serial);
    }

    /// The values are valid ones.
    pub(crate) fn set_waiting(&mut self, of: TypeId, headers: Vec<Header>, bytes: Vec<u8>) {
        let queue = &mut self.queues[of.index()];
        (queue.headers, queue.bytes) = (headers, bytes);
    }

    /// Brings the waiting events to a new version of their type. What the plan does not write comes
    /// from `base`, or else from the defaults.
    pub(crate) fn convert(&mut self, of: TypeId, shape: &Shape, plan: Option<&Plan>, base: &OldEvents) -> OldEvents {
        let queue = &mut self.queues[of.index()];
        let mut bytes = shape.default_value().repeat(queue.headers.len());
        let size = shape.size();
        for (old, &serial) in base.serials.iter().enumerate() {
            if let Some(index) = queue.find(serial) {
                bytes[index * size..][..size].copy_from_slice(&base.bytes[old * size..][..size]);
            }
        }
        if let Some(plan) = plan {
            plan.apply(&queue.bytes, &mut bytes);
            shape.sanitize(&mut bytes);
        }
        queue.size = size;
        let serials = queue.headers.iter().map(|header| header.serial).collect();
        OldEvents { serials, bytes: std::mem::replace(&mut queue.bytes, bytes) }
    }
}

impl World {
    /// The queued events.
    #[doc(hidden)]
    pub fn events(&self) -> &EventBus {
        &self.events
    }

    /// The queued events, to subscribe, cancel or clear.
    #[doc(hidden)]
    pub fn events_mut(&mut self) -> &mut EventBus {
        &mut self.events
    }

    /// Queues an event with priority 0.
    pub fn publish<E: Event>(&mut self, event: E) -> Result<(), QueueFull> {
        self.publish_with_priority(event, 0)
    }

    /// Queues an event. Readers get higher priorities first.
    pub fn publish_with_priority<E: Event>(&mut self, event: E, priority: i32) -> Result<(), QueueFull> {
        let of = self.register::<E>();
        self.publish_bytes(of, priority, bytes_of(&event))
    }

    /// Queues an event of a type known at run time. Any bytes of the right length will do.
    #[doc(hidden)]
    pub fn publish_bytes(&mut self, of: TypeId, priority: i32, value: &[u8]) -> Result<(), QueueFull> {
        if self.events.room(of) == 0 {
            return Err(QueueFull);
        }
        if let Some(stored) = self.events.push(of, priority, value) {
            self.types[of].shape.sanitize(stored);
        }
        Ok(())
    }

    /// Changes an event for those who have yet to read it.
    #[doc(hidden)]
    pub fn edit_event(&mut self, of: TypeId, serial: u64, value: &[u8]) {
        let queue = &mut self.events.queues[of.index()];
        if let Some(index) = queue.find(serial) {
            let stored = &mut queue.bytes[index * queue.size..][..queue.size];
            stored.copy_from_slice(value);
            self.types[of].shape.sanitize(stored);
        }
    }
}
