//! The cases in `caffeine-ecs`, with its tracking of changes, which has no switch.

use crate::work::{ENTITIES, Health, Library, Position, Row, Tag, Velocity, advance, body, tally};
use caffeine_ecs::World;
use caffeine_schema::Entity;

#[derive(Default)]
pub(crate) struct Ours(World);

impl Ours {
    pub(crate) fn spawn(&mut self) {
        for number in 0..ENTITIES {
            self.0.spawn(body(number));
        }
    }

    pub(crate) fn spawn_batch(&mut self) {
        self.0.spawn_batch((0..ENTITIES).map(body));
    }

    pub(crate) fn advance(&mut self) {
        self.0.query::<(&mut Position, &Velocity)>().for_each(|(position, velocity)| advance(position, velocity));
    }

    pub(crate) fn get(&mut self, ids: &[Entity]) -> u32 {
        ids.iter().filter_map(|&id| self.0.get::<Position>(id)).fold(0, tally)
    }

    pub(crate) fn get_in_lookup(&mut self, ids: &[Entity]) -> u32 {
        let positions = self.0.lookup::<Position>();
        ids.iter().filter_map(|&id| positions.get(id)).fold(0, tally)
    }

    pub(crate) fn add(&mut self, ids: &[Entity]) {
        for (points, &id) in (0..).zip(ids) {
            self.0.insert(id, Health(points));
        }
    }

    pub(crate) fn remove(&mut self, ids: &[Entity]) {
        for &id in ids {
            self.0.remove::<Health>(id);
        }
    }

    pub(crate) fn despawn(&mut self, ids: &[Entity]) {
        for &id in ids {
            self.0.despawn(id);
        }
    }
}

impl Library for Ours {
    const NAME: &str = "ours";
    type Id = Entity;

    fn spawn_one(&mut self, body: (Position, Velocity)) -> Entity {
        self.0.spawn(body)
    }

    fn tag<T: Tag>(&mut self, id: Entity) {
        self.0.insert(id, T::default());
    }

    fn empty(&mut self) {
        self.despawn(&Vec::from_iter(self.0.entities()));
    }

    fn rows(&mut self) -> Vec<Row> {
        self.0.validate();
        let mut rows = Vec::new();
        let query = self.0.read::<(&Position, &Velocity, Option<&Health>)>();
        query.for_each(|(&position, &velocity, health)| rows.push((position, velocity, health.copied())));
        rows
    }
}
