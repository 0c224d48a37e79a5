//! The cases in `hecs`.

use crate::work::{ENTITIES, Health, Library, Position, Row, Tag, Velocity, advance, body, tally};
use hecs::{ColumnBatchType, Entity, PreparedQuery, World};

#[derive(Default)]
pub(crate) struct Hecs {
    world: World,
    moving: PreparedQuery<(&'static mut Position, &'static Velocity)>,
    placed: PreparedQuery<&'static Position>,
}

impl Hecs {
    pub(crate) fn spawn(&mut self) {
        for number in 0..ENTITIES {
            self.world.spawn(body(number));
        }
    }

    pub(crate) fn reserve_and_spawn(&mut self) {
        self.world.reserve::<(Position, Velocity)>(ENTITIES);
        self.spawn();
    }

    pub(crate) fn spawn_batch(&mut self) {
        self.world.spawn_batch((0..ENTITIES).map(body));
    }

    pub(crate) fn spawn_columns(&mut self) {
        let mut types = ColumnBatchType::new();
        types.add::<Position>().add::<Velocity>();
        let batch = types.into_batch(ENTITIES);
        if let (Some(mut positions), Some(mut velocities)) = (batch.writer(), batch.writer()) {
            for (position, velocity) in (0..ENTITIES).map(body) {
                let _ = (positions.push(position), velocities.push(velocity));
            }
        }
        self.world.spawn_column_batch(batch.build().expect("both columns are full"));
    }

    pub(crate) fn advance(&mut self) {
        let query = self.world.query_mut::<(&mut Position, &Velocity)>();
        query.into_iter().for_each(|(position, velocity)| advance(position, velocity));
    }

    pub(crate) fn advance_prepared(&mut self) {
        self.moving.query_mut(&mut self.world).for_each(|(position, velocity)| advance(position, velocity));
    }

    pub(crate) fn advance_columns(&mut self) {
        for archetype in self.world.archetypes() {
            if let Some((mut positions, velocities)) =
                archetype.get::<&mut Position>().zip(archetype.get::<&Velocity>())
            {
                positions.iter_mut().zip(&*velocities).for_each(|(position, velocity)| advance(position, velocity));
            }
        }
    }

    pub(crate) fn get(&mut self, ids: &[Entity]) -> u32 {
        ids.iter().filter_map(|&id| self.world.get::<&Position>(id).ok()).fold(0, |sum, at| tally(sum, &at))
    }

    pub(crate) fn get_in_query(&mut self, ids: &[Entity]) -> u32 {
        ids.iter().fold(0, |sum, &id| self.world.query_one_mut::<&Position>(id).map_or(sum, |at| tally(sum, at)))
    }

    pub(crate) fn get_in_view(&mut self, ids: &[Entity]) -> u32 {
        let view = self.world.view_mut::<&Position>();
        ids.iter().filter_map(|&id| view.get(id)).fold(0, tally)
    }

    pub(crate) fn get_in_prepared_view(&mut self, ids: &[Entity]) -> u32 {
        let view = self.placed.view_mut(&mut self.world);
        ids.iter().filter_map(|&id| view.get(id)).fold(0, tally)
    }

    pub(crate) fn add(&mut self, ids: &[Entity]) {
        for (points, &id) in (0..).zip(ids) {
            let _ = self.world.insert_one(id, Health(points));
        }
    }

    pub(crate) fn remove(&mut self, ids: &[Entity]) {
        for &id in ids {
            let _ = self.world.remove_one::<Health>(id);
        }
    }

    pub(crate) fn despawn(&mut self, ids: &[Entity]) {
        for &id in ids {
            let _ = self.world.despawn(id);
        }
    }
}

impl Library for Hecs {
    const NAME: &str = "hecs";
    type Id = Entity;

    fn spawn_one(&mut self, body: (Position, Velocity)) -> Entity {
        self.world.spawn(body)
    }

    fn tag<T: Tag>(&mut self, id: Entity) {
        self.world.insert_one(id, T::default()).expect("it is alive");
    }

    fn empty(&mut self) {
        self.despawn(&Vec::from_iter(self.world.iter().map(|entity| entity.entity())));
    }

    fn rows(&mut self) -> Vec<Row> {
        let query = self.world.query_mut::<(&Position, &Velocity, Option<&Health>)>();
        query.into_iter().map(|(&position, &velocity, health)| (position, velocity, health.copied())).collect()
    }
}
