//! A crowd without bodies, of which each member asks about its neighbours.

use anyhow::{Result, ensure};
use caffeine_ecs::World;
use caffeine_harness::{Case, Times};
use caffeine_physics::{Filter, Found, Space};
use caffeine_scene::{Collider2D, ColliderShape, Position2D};
use caffeine_schema::Entity;
use glam::{Vec2, vec2};
use std::time::Instant;

const CROWD: usize = 20_000;

type Query<'a> = &'a dyn Fn(&Space, Vec2, Filter, &mut Vec<Found>) -> bool;

/// The building of the index alone, and then with each kind of query.
pub fn cases() -> Result<Vec<Case>> {
    let (mut world, mut random, mut found) = (World::new(), fastrand::Rng::with_seed(2), Vec::new());
    caffeine_physics::register(&mut world);
    let collider = Collider2D { shape: ColliderShape::Circle, radius: 6.0, ..Collider2D::default() };
    world.spawn_batch((0..CROWD).map(|_| (Position2D::from(vec2(random.f32(), random.f32()) * 2000.0), collider)));
    let mut case = |name: &str, query: Option<Query>| {
        let (mut times, mut hits) = (Vec::new(), 0);
        for _ in 0..31 {
            world.query::<&mut Position2D>().for_each(|position| position.x += random.f32());
            let (began, space) = (Instant::now(), Space::of(&world));
            if let Some(query) = query {
                world.read::<(Entity, &Position2D)>().for_each(|(ignore, &at)| {
                    found.clear();
                    hits += usize::from(query(&space, at.into(), Filter::default().ignoring(ignore), &mut found));
                });
            }
            times.push(began.elapsed().as_secs_f64() * 1e3);
        }
        ensure!(query.is_none() || hits > times.len() * CROWD / 2, "`{name}` finds too little");
        Ok(Case::new(format!("{name}-{CROWD}"), "ms", Times::of(times)))
    };
    let within: Query = &|space, at, filter, found| {
        space.overlap_circle(at, 12.0, filter, 8, found);
        !found.is_empty()
    };
    let nearest: Query = &|space, at, filter, found| {
        space.nearest(at, 99.0, filter, 4, found);
        !found.is_empty()
    };
    let rays: Query = &|space, at, filter, _| space.raycast(at, Vec2::from_angle(at.y), 300.0, filter).is_some();
    let queries = [("index", None), ("within", Some(within)), ("nearest", Some(nearest)), ("rays", Some(rays))];
    queries.into_iter().map(|(name, query)| case(name, query)).collect()
}
