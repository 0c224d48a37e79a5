//! A tick of physics alone, and a crowd that finds its neighbours.

use caffeine_harness::{Case, Target, Times};
use anyhow::{Result, ensure};
use caffeine::glam::{Vec2, vec2};
use caffeine::physics::{Filter, Space};
use caffeine::types::{Collider2D, ColliderShape, Physics2D, Position2D, RigidBody2D, Velocity2D};
use caffeine::{Entity, JobPool, World};
use std::time::Instant;

const TICKS: usize = 120;
const CROWD: usize = 20_000;

pub(crate) fn run() -> Result<Vec<Case>> {
    let (jobs, mut cases) = (JobPool::new(JobPool::default_workers()), Vec::new());
    for (name, is_pile) in [("pile", true), ("gas", false)] {
        let [small, large] = steps([1000, 10_000].map(|count| bodies(count, is_pile, false)), &jobs, false)?;
        cases.push(Case::new(format!("{name}-1000"), "ms", small).aiming_at(Target::AtMost(3.0)));
        cases.push(
            Case::new(format!("{name}-10000"), "ms", large).against("1,000", small).aiming_at(Target::Ratio(15.0)),
        );
    }
    let [asleep] = steps([bodies(10_000, true, true)], &jobs, true)?;
    cases.push(Case::new("asleep-10000", "ms", asleep));
    cases.extend(queries()?);
    Ok(cases)
}

/// Half boxes and half circles in a bin: 20 deep under gravity, or flying about with none.
fn bodies(count: usize, is_pile: bool, can_sleep: bool) -> World {
    let (mut world, mut random) = (World::new(), fastrand::Rng::with_seed(1));
    caffeine_physics::register(&mut world);
    let (columns, spacing) = if is_pile { (count / 20, 14.0) } else { (count.isqrt(), 30.0) };
    let size = vec2(columns as f32, count.div_ceil(columns) as f32) * spacing;
    for side in [Vec2::X, Vec2::NEG_X, Vec2::Y, Vec2::NEG_Y] {
        world.spawn((
            Position2D::from(size / 2.0 + side * size),
            Collider2D { size, is_static: true, ..Collider2D::default() },
        ));
    }
    for index in 0..count {
        let at = (vec2((index % columns) as f32, (index / columns) as f32) + 0.5) * spacing + random.f32() - 0.5;
        let shape = if random.bool() { ColliderShape::Box } else { ColliderShape::Circle };
        let collider = Collider2D { shape, size: Vec2::splat(12.0), radius: 6.0, ..Collider2D::default() };
        let (restitution, friction, speed) = if is_pile { (0.0, 0.5, 0.0) } else { (1.0, 0.0, 200.0) };
        let velocity = Velocity2D::from(Vec2::from_angle(random.f32() * 7.0) * speed);
        world.spawn((
            Position2D::from(at),
            velocity,
            collider,
            RigidBody2D { restitution, friction, can_sleep, ..RigidBody2D::default() },
        ));
    }
    if !is_pile {
        world.resource_mut::<Physics2D>().gravity = Vec2::ZERO;
    }
    world
}

/// The worlds take turns. Those that are to sleep get a minute for that, and the others are timed from half a second on.
fn steps<const N: usize>(mut worlds: [World; N], jobs: &JobPool, asleep: bool) -> Result<[Times; N]> {
    let mut times = [(); N].map(|()| Vec::new());
    let warm_up = if asleep { 3600 } else { 30 };
    for tick in 0..warm_up + TICKS {
        for (world, times) in worlds.iter_mut().zip(&mut times) {
            let began = Instant::now();
            caffeine_physics::step(world, jobs);
            times.extend((tick >= warm_up).then(|| began.elapsed().as_secs_f64() * 1e3));
        }
    }
    let mut is_as_meant = true;
    for world in &worlds {
        let check =
            |(body, at): (&RigidBody2D, &Position2D)| is_as_meant &= body.is_asleep == asleep && at.x.min(at.y) > 5.0;
        world.read::<(&RigidBody2D, &Position2D)>().for_each(check);
    }
    ensure!(is_as_meant, "a body has left the bin, or is not asleep or awake as it should be");
    Ok(times.map(Times::of))
}

/// On one thread, each with the building of the tree.
fn queries() -> Result<Vec<Case>> {
    let (mut world, mut random, mut found) = (World::new(), fastrand::Rng::with_seed(2), Vec::new());
    caffeine_physics::register(&mut world);
    let collider = Collider2D { shape: ColliderShape::Circle, radius: 6.0, ..Collider2D::default() };
    world.spawn_batch((0..CROWD).map(|_| (Position2D::from(vec2(random.f32(), random.f32()) * 2000.0), collider)));
    let mut case = |name: &str, query: &dyn Fn(&Space, Vec2, Filter, &mut Vec<_>) -> bool| {
        let (mut times, mut hits) = (Vec::new(), 0);
        for _ in 0..31 {
            world.query::<&mut Position2D>().for_each(|position| position.x += 1.0);
            let (began, space) = (Instant::now(), Space::of(&world));
            world.read::<(Entity, &Position2D)>().for_each(|(ignore, &at)| {
                found.clear();
                hits += usize::from(query(&space, at.into(), Filter { ignore, ..Filter::default() }, &mut found));
            });
            times.push(began.elapsed().as_secs_f64() * 1e3);
        }
        ensure!(hits > times.len() * CROWD / 2, "`{name}` finds too little");
        Ok(Case::new(name, "ms", Times::of(times)))
    };
    Ok(vec![
        case("within-20000", &|space, at, filter, found| {
            space.overlap_circle(at, 12.0, filter, 8, found);
            !found.is_empty()
        })?,
        case("nearest-20000", &|space, at, filter, found| {
            space.nearest(at, 99.0, filter, 4, found);
            !found.is_empty()
        })?,
        case("rays-20000", &|space, at, filter, _| space.raycast(at, Vec2::from_angle(at.y), 300.0, filter).is_some())?,
    ])
}
