//! Gives out entity ids, and knows where each entity's row is.

use caffeine_schema::Entity;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Location {
    pub(crate) archetype: u32,
    pub(crate) row: u32,
}

const NOWHERE: Location = Location { archetype: u32::MAX, row: 0 };

#[derive(Clone, Copy)]
struct Slot {
    /// Counts from 1, so that no entity is `Entity::NONE`.
    generation: u32,
    location: Location,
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
        let slots = ledger.generations.iter().map(|&generation| Slot { generation, location: NOWHERE }).collect();
        Self { slots, births: ledger.births.clone(), free: ledger.free.clone(), born: ledger.born, alive: 0 }
    }

    #[inline]
    pub(crate) fn locate(&self, entity: Entity) -> Option<Location> {
        let slot = self.slots.get(entity.index() as usize)?;
        (slot.generation == entity.generation() && slot.location.archetype != NOWHERE.archetype)
            .then_some(slot.location)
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
            self.slots.push(Slot { generation: 1, location: NOWHERE });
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

    /// Two rows for one id would leave a location that points past its column.
    #[inline]
    fn assert_unborn(&self, entity: Entity) {
        let slot = self.slots.get(entity.index() as usize);
        let unborn = slot.is_some_and(|slot| slot.generation == entity.generation() && slot.location == NOWHERE);
        assert!(unborn, "entity {entity} is not reserved");
    }

    /// Brings a reserved id to life.
    #[inline]
    pub(crate) fn place(&mut self, entity: Entity, location: Location) {
        self.assert_unborn(entity);
        self.born += 1;
        self.alive += 1;
        self.births[entity.index() as usize] = self.born;
        self.relocate(entity, location);
    }

    #[inline]
    pub(crate) fn relocate(&mut self, entity: Entity, location: Location) {
        self.slots[entity.index() as usize].location = location;
    }

    /// An index that has used up its generations is retired, so that no id ever comes back.
    #[inline]
    pub(crate) fn remove(&mut self, entity: Entity) {
        let slot = &mut self.slots[entity.index() as usize];
        slot.location = NOWHERE;
        self.alive -= 1;
        if let Some(next) = slot.generation.checked_add(1) {
            slot.generation = next;
            self.free.push(entity.index());
        }
    }
}
