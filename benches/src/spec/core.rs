//! The loop, jobs, entities, the scene stack and events.

use super::budget;
use crate::{bare, process};
use anyhow::{Result, ensure};
use caffeine::glam::Vec2;
use caffeine::types::{Position2D, Velocity2D};
use caffeine::{Event, Game, GameLoop, JobPool, LoopConfig, Transition, World};
use caffeine_harness::{Case, Pace, Target, Times, race, timed};
use serde_json::json;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::time::Duration;

/// How far simulation time is from the time that has passed, in uneven frames.
pub(super) fn game_loop() -> Result<Vec<Case>> {
    let drift = |name, seconds| {
        let (mut clock, mut random) = (GameLoop::new(LoopConfig::default()), fastrand::Rng::with_seed(1));
        let (whole, frames) = (Duration::from_secs(seconds), seconds * 60);
        let (mut passed, mut ticks) = (Duration::ZERO, 0);
        clock.start();
        for frame in 1..=frames {
            let early = Duration::from_micros(if frame < frames { random.u64(..15_000) } else { 0 });
            let now = whole * frame as u32 / frames as u32 - early;
            ticks += clock.advance(now - std::mem::replace(&mut passed, now));
        }
        budget(name, "ms", Times::one((f64::from(ticks) / 60.0 - seconds as f64).abs() * 1000.0), 1.0)
    };
    Ok(vec![drift("drift in 3,600 frames", 60), drift("drift in an hour", 3600)])
}

pub(super) fn jobs() -> Result<Vec<Case>> {
    static DONE: AtomicUsize = AtomicUsize::new(0);
    let (jobs, sum) = (JobPool::new(JobPool::default_workers()), AtomicUsize::new(0));
    let mut small = || {
        let barrier = jobs.barrier(0);
        (0..10_000).for_each(|_| drop(jobs.spawn_with(&barrier, || DONE.fetch_add(1, Relaxed))));
        barrier.wait();
        ensure!(DONE.swap(0, Relaxed) == 10_000, "jobs were lost");
        Ok(())
    };
    let mut wide = || {
        jobs.parallel_for(1_000_000, 1024, |range| _ = sum.fetch_add(range.map(usize::isqrt).sum(), Relaxed));
        ensure!(sum.swap(0, Relaxed) == 666_166_500, "indices were lost");
        Ok(())
    };
    let [small, wide] = race(Pace::FEW, 1, [&mut small, &mut wide])?.map(|times| times.in_ms(1));
    Ok(vec![
        budget("10,000", "ms", small, 10.0),
        budget("parallel-for over 1,000,000", "ms", wide, 50.0),
        Case::not_measured("data races", "count", "ThreadSanitizer needs nightly Rust; the pool's tests use shuttle"),
    ])
}

/// All of 100,000 entities are made, moved and destroyed one by one, which is more than a frame does.
pub(super) fn ecs() -> Result<Vec<Case>> {
    let (mut world, mut entities, mut times) = (World::new(), Vec::new(), [const { Vec::new() }; 3]);
    for _ in 0..61 {
        let insert = timed(|| {
            entities.extend((0..100_000).map(|_| world.spawn((Position2D::default(), Velocity2D::from(Vec2::X)))));
            Ok(())
        })?;
        let query = timed(|| {
            world.query::<(&mut Position2D, &Velocity2D)>().for_each(|(position, velocity)| position.x += velocity.x);
            Ok(())
        })?;
        ensure!(entities.iter().all(|&entity| world.get(entity) == Some(&Position2D::from(Vec2::X))));
        let destroy = timed(|| {
            ensure!(entities.drain(..).all(|entity| world.despawn(entity)));
            Ok(())
        })?;
        times.iter_mut().zip([insert, query, destroy]).for_each(|(all, took)| all.push(took.as_secs_f64() * 1000.0));
        world.end_tick();
    }
    let names = ["insert 100,000", "query 100,000", "destroy 100,000"];
    Ok(names.into_iter().zip(times).map(|(name, times)| budget(name, "ms", Times::of(times), 5.0)).collect())
}

/// What the process keeps of a scene of 100 entities that is pushed and popped.
pub(super) fn stack() -> Result<Vec<Case>> {
    const NAME: &str = "kept of a push and pop";
    const ROUNDS: usize = 5000;
    if !process::IS_KNOWN {
        return Ok(vec![Case::not_measured(NAME, "bytes", process::NEEDS_LINUX).aiming_at(Target::AtMost(16.0))]);
    }
    let (folder, entity) = (bare::game("")?, json!({ "components": { "Position2D": {}, "Sprite": {} } }));
    std::fs::write(
        folder.path().join("menu.json"),
        json!({ "version": 1, "entities": vec![entity; 100] }).to_string(),
    )?;
    let mut game = Game::open(folder.path())?;
    let mut rounds = || -> Result<f64> {
        for _ in 0..ROUNDS {
            game.push_scene("menu.json", false, Transition::Cut)?;
            while game.scenes().count() == 1 {
                game.step()?;
            }
            game.pop_scene(Transition::Cut)?;
            while game.scenes().count() == 2 {
                game.step()?;
            }
        }
        process::resident()
    };
    let (before, after) = (rounds()?, rounds()?);
    // Less than the smallest block of a heap.
    Ok(vec![budget(NAME, "bytes", Times::one((after - before).max(0.0) * 1024.0 / ROUNDS as f64), 16.0)])
}

pub(super) fn events() -> Result<Vec<Case>> {
    #[derive(Event, Clone, Copy, Default)]
    struct Scored {
        points: u32,
    }
    let (mut world, score) = (World::new(), Arc::new(AtomicUsize::new(0)));
    let heard = score.clone();
    world.subscribe::<Scored>(move |_, event| _ = heard.fetch_add(event.points as usize, Relaxed));
    let mut frame = || {
        (0..1000).try_for_each(|points| world.publish(Scored { points }))?;
        world.dispatch_events();
        world.end_tick();
        ensure!(score.swap(0, Relaxed) == 499_500, "events were lost");
        Ok(())
    };
    let [frame] = race(Pace::SHORT, 1, [&mut frame])?;
    Ok(vec![budget("publish and deliver 1,000", "ms", frame.in_ms(1), 0.1)])
}
