//! The cases in `bevy_ecs`, with kept query states, and without change detection wherever it can be bypassed.

use crate::work::{ENTITIES, Health, Library, Position, Row, Tag, Velocity, advance, body, tally};
use bevy_ecs::prelude::*;

pub(crate) struct Bevy {
    world: World,
    moving: QueryState<(&'static mut Position, &'static Velocity)>,
    placed: QueryState<&'static Position>,
}

/// In the storage that `bevy_ecs` recommends for what comes and goes often.
#[derive(Component)]
#[component(storage = "SparseSet")]
pub(crate) struct SparseHealth(Health);

impl From<Health> for SparseHealth {
    fn from(health: Health) -> Self {
        Self(health)
    }
}

impl Default for Bevy {
    fn default() -> Self {
        let mut world = World::new();
        Self { moving: world.query(), placed: world.query(), world }
    }
}

impl Bevy {
    pub(crate) fn spawn(&mut self) {
        for number in 0..ENTITIES {
            self.world.spawn(body(number));
        }
    }

    pub(crate) fn spawn_batch(&mut self) {
        self.world.spawn_batch((0..ENTITIES).map(body));
    }

    pub(crate) fn advance(&mut self) {
        let rows = self.moving.iter_mut(&mut self.world);
        rows.for_each(|(mut position, velocity)| advance(position.bypass_change_detection(), velocity));
    }

    pub(crate) fn advance_contiguous(&mut self) {
        for (mut positions, velocities) in self.moving.contiguous_iter_mut(&mut self.world).expect("they are in tables")
        {
            let rows = positions.bypass_change_detection().iter_mut().zip(velocities);
            rows.for_each(|(position, velocity)| advance(position, velocity));
        }
    }

    pub(crate) fn get(&mut self, ids: &[Entity]) -> u32 {
        ids.iter().filter_map(|&id| self.world.get::<Position>(id)).fold(0, tally)
    }

    pub(crate) fn get_in_query(&mut self, ids: &[Entity]) -> u32 {
        let query = self.placed.query(&self.world);
        ids.iter().filter_map(|&id| query.get(id).ok()).fold(0, tally)
    }

    pub(crate) fn add<T: Component + From<Health>>(&mut self, ids: &[Entity]) {
        for (points, &id) in (0..).zip(ids) {
            self.world.entity_mut(id).insert(T::from(Health(points)));
        }
    }

    pub(crate) fn add_batch<T: Component + From<Health>>(&mut self, ids: &[Entity]) {
        self.world.insert_batch((0..).zip(ids).map(|(points, &id)| (id, T::from(Health(points)))));
    }

    /// The list of removals would grow for ever if it were not cleared, as it is every frame in Bevy.
    pub(crate) fn remove<T: Component>(&mut self, ids: &[Entity]) {
        for &id in ids {
            self.world.entity_mut(id).remove::<T>();
        }
        self.world.clear_trackers();
    }

    pub(crate) fn despawn(&mut self, ids: &[Entity]) {
        for &id in ids {
            self.world.despawn(id);
        }
    }
}

impl Library for Bevy {
    const NAME: &str = "bevy_ecs";
    type Id = Entity;

    fn spawn_one(&mut self, body: (Position, Velocity)) -> Entity {
        self.world.spawn(body).id()
    }

    fn tag<T: Tag>(&mut self, id: Entity) {
        self.world.entity_mut(id).insert(T::default());
    }

    fn empty(&mut self) {
        let ids = Vec::from_iter(self.world.query_filtered::<Entity, With<Position>>().iter(&self.world));
        self.despawn(&ids);
        self.world.clear_trackers();
    }

    fn rows(&mut self) -> Vec<Row> {
        let mut query = self.world.query::<(&Position, &Velocity, Option<&Health>, Option<&SparseHealth>)>();
        let rows = query.iter(&self.world);
        rows.map(|(&at, &velocity, health, sparse)| (at, velocity, health.or(sparse.map(|it| &it.0)).copied()))
            .collect()
    }
}
