//! Gives out entity ids, and knows where each entity's row is.

use super::Place;
use caffeine_schema::Entity;

#[derive(Clone, Copy)]
struct Slot {
    /// Counts from 1, so that no entity is `Entity::NONE`.
    generation: u32,
    place: Place,
}

#[derive(Default)]
pub(crate) struct Entities {
    slots: Vec<Slot>,
    births: Vec<u64>,
    /// Given out from the end.
    free: Vec<u32>,
    born: u64,
    pub(crate) alive: usize,
}

/// All that decides which ids and births are given out next.
#[derive(Default)]
pub(crate) struct Ledger {
    /// These two are by index.
    pub(crate) generations: Vec<u32>,
    pub(crate) births: Vec<u64>,
    pub(crate) free: Vec<u32>,
    pub(crate) born: u64,
}

impl Entities {
    /// It reuses the buffers of `ledger`.
    pub(crate) fn ledger(&self, mut ledger: Ledger) -> Ledger {
        ledger.generations.clear();
        ledger.generations.extend(self.slots.iter().map(|slot| slot.generation));
        ledger.births.clone_from(&self.births);
        ledger.free.clone_from(&self.free);
        Ledger { born: self.born, ..ledger }
    }

    /// None is alive until it is [relocated](Self::relocate) and counted.
    pub(crate) fn from_ledger(ledger: &Ledger) -> Self {
        let slots = ledger.generations.iter().map(|&generation| Slot { generation, place: Place::NOWHERE }).collect();
        Self { slots, births: ledger.births.clone(), free: ledger.free.clone(), born: ledger.born, alive: 0 }
    }

    /// Where a live entity is.
    #[inline]
    pub(crate) fn locate(&self, entity: Entity) -> Option<Place> {
        self.whereabouts(entity).filter(|&place| place != Place::NOWHERE)
    }

    /// The same, but [`Place::NOWHERE`] for some that are not alive. It saves a test where a page is looked for next.
    #[inline]
    pub(crate) fn whereabouts(&self, entity: Entity) -> Option<Place> {
        let slot = self.slots.get(entity.index() as usize)?;
        (slot.generation == entity.generation()).then_some(slot.place)
    }

    #[inline]
    pub(crate) fn birth(&self, entity: Entity) -> u64 {
        self.births.get(entity.index() as usize).copied().unwrap_or(0)
    }

    /// The id that `reserve` will give after `skip` others.
    pub(crate) fn peek(&self, skip: usize) -> Entity {
        match self.free.iter().nth_back(skip) {
            Some(&index) => Entity::new(index, self.slots[index as usize].generation),
            None => Entity::new((self.slots.len() + skip - self.free.len()) as u32, 1),
        }
    }

    /// Takes an id, which is then neither free nor alive.
    #[inline]
    pub(crate) fn reserve(&mut self) -> Entity {
        let index = self.free.pop().unwrap_or_else(|| {
            self.slots.push(Slot { generation: 1, place: Place::NOWHERE });
            self.births.push(0);
            self.slots.len() as u32 - 1
        });
        Entity::new(index, self.slots[index as usize].generation)
    }

    /// Gives back a reserved id that nobody has seen.
    pub(crate) fn release(&mut self, entity: Entity) {
        self.assert_unborn(entity);
        self.free.push(entity.index());
    }

    /// Two rows for one id would leave a place that points past its column.
    #[inline]
    fn assert_unborn(&self, entity: Entity) {
        let slot = self.slots.get(entity.index() as usize);
        let unborn = slot.is_some_and(|slot| slot.generation == entity.generation() && slot.place == Place::NOWHERE);
        assert!(unborn, "entity {entity} is not reserved");
    }

    /// Brings a reserved id to life.
    #[inline]
    pub(crate) fn place(&mut self, entity: Entity, place: Place) {
        self.assert_unborn(entity);
        self.born += 1;
        self.alive += 1;
        self.births[entity.index() as usize] = self.born;
        self.relocate(entity, place);
    }

    /// Allocates for this many more entities.
    pub(crate) fn make_room(&mut self, count: usize) {
        let new = count.saturating_sub(self.free.len());
        self.slots.reserve(new);
        self.births.reserve(new);
    }

    /// Reserves ids and brings them to life in `count` rows of one batch, and appends them to `rows`.
    pub(crate) fn spawn_many(&mut self, first: Place, count: usize, rows: &mut Vec<Entity>) {
        let (reused, born) = (count.min(self.free.len()), self.born + 1);
        self.born += count as u64;
        self.alive += count;

        let (slots, births) = (&mut self.slots[..], &mut self.births[..]);
        let kept = self.free.len() - reused;
        rows.extend(self.free[kept..].iter().rev().enumerate().map(move |(row, &index)| {
            let slot = &mut slots[index as usize];
            assert!(slot.place == Place::NOWHERE, "an entity was released twice");
            slot.place = first.plus(row);
            births[index as usize] = born + row as u64;
            Entity::new(index, slot.generation)
        }));
        self.free.truncate(kept);

        let next = Entity::new(self.slots.len() as u32, 1).to_bits();
        rows.extend((0..(count - reused) as u64).map(|new| Entity::from_bits(next + new)));
        self.slots
            .extend((reused as u32..count as u32).map(|row| Slot { generation: 1, place: first.plus(row as usize) }));
        self.births.extend(born + reused as u64..born + count as u64);
    }

    #[inline]
    pub(crate) fn relocate(&mut self, entity: Entity, place: Place) {
        self.slots[entity.index() as usize].place = place;
    }

    /// An index that has used up its generations is retired, so that no id ever comes back.
    #[inline]
    pub(crate) fn remove(&mut self, entity: Entity) {
        let slot = &mut self.slots[entity.index() as usize];
        slot.place = Place::NOWHERE;
        self.alive -= 1;
        if let Some(next) = slot.generation.checked_add(1) {
            slot.generation = next;
            self.free.push(entity.index());
        }
    }
}
