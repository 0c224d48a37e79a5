//! The components and the arithmetic, which all sides share.

use glam::{Vec2, vec2};

pub(crate) const ENTITIES: u32 = 100_000;

#[derive(caffeine_schema::Component, bevy_ecs::component::Component, Clone, Copy, Default, PartialEq)]
pub(crate) struct Position(pub(crate) Vec2);

#[derive(caffeine_schema::Component, bevy_ecs::component::Component, Clone, Copy, Default, PartialEq)]
pub(crate) struct Velocity(pub(crate) Vec2);

#[derive(caffeine_schema::Component, bevy_ecs::component::Component, Clone, Copy, Default, PartialEq)]
pub(crate) struct Health(pub(crate) u32);

/// No two are alike.
#[inline]
pub(crate) fn body(number: u32) -> (Position, Velocity) {
    let number = number as i32 as f32;
    (Position(vec2(number, 1.0)), Velocity(vec2(2.0, number)))
}

#[inline]
pub(crate) fn advance(position: &mut Position, velocity: &Velocity) {
    position.0 += velocity.0 * (1.0 / 60.0);
}

/// Integers, since a sum of floats would wait for each addition and hide the look-up.
#[inline]
pub(crate) fn tally(sum: u32, position: &Position) -> u32 {
    sum.wrapping_add(position.0.x.to_bits())
}

/// One entity, for comparing worlds.
pub(crate) type Row = (Position, Velocity, Option<Health>);

/// What a case needs of a library to set a world up and to check it.
pub(crate) trait Library: Default + 'static {
    const NAME: &str;
    type Id: Copy;

    fn spawn_one(&mut self, body: (Position, Velocity)) -> Self::Id;
    fn tag<T: Tag>(&mut self, id: Self::Id);
    /// Despawns everything one by one, as a game would.
    fn empty(&mut self);
    fn rows(&mut self) -> Vec<Row>;
}

pub(crate) trait Tag: caffeine_schema::Component + bevy_ecs::component::Component {}

macro_rules! tags {
    ($($tag:ident)*) => {
        $(
            #[derive(caffeine_schema::Component, bevy_ecs::component::Component, Clone, Copy, Default)]
            struct $tag;
            impl Tag for $tag {}
        )*

        /// Gives the entity a tag for each bit that is set.
        fn tag_with_bits<L: Library>(world: &mut L, id: L::Id, bits: u32) {
            let tags = (0..).zip([$(L::tag::<$tag>),*]);
            tags.filter(|(bit, _)| bits >> bit & 1 == 1).for_each(|(_, tag)| tag(world, id));
        }
    };
}
tags!(Bit0 Bit1 Bit2 Bit3 Bit4 Bit5 Bit6);

/// A world whose entities are spread evenly over up to 128 archetypes, and their ids in the order of spawning.
pub(crate) fn populated<L: Library>(archetypes: u32) -> (L, Vec<L::Id>) {
    let mut world = L::default();
    let spawn = |number| {
        let id = world.spawn_one(body(number));
        tag_with_bits(&mut world, id, number % archetypes);
        id
    };
    let ids = (0..ENTITIES).map(spawn).collect();
    (world, ids)
}

/// The same for one archetype, with the ids in a random order that is the same on every side.
pub(crate) fn shuffled<L: Library>() -> (L, Vec<L::Id>) {
    let (world, mut ids) = populated(1);
    fastrand::Rng::with_seed(1).shuffle(&mut ids);
    (world, ids)
}
