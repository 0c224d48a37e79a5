//! Input, sound and physics.

use super::budget;
use crate::{audio, bare};
use anyhow::{Context, Result, ensure};
use caffeine::glam::{Vec2, vec2};
use caffeine::input::{InputEvent, Key};
use caffeine::types::{Collider2D, ColliderShape, Position2D, RigidBody2D, Velocity2D};
use caffeine::{Game, Order};
use caffeine_harness::{Case, Pace, Times, race};
use std::process::Command;
use std::time::Instant;

/// From a key's event to a system that sees its action. A window's loop takes its events right before its ticks.
pub(super) fn input() -> Result<Vec<Case>> {
    let (folder, (witness, seen)) = (bare::game("")?, std::sync::mpsc::channel());
    let mut game = Game::open(folder.path())?;
    game.add_system(Order::new("jump", 75), move |tick| {
        if tick.input.action("Jump").is_ok_and(|jump| jump.just_pressed) {
            _ = witness.send(Instant::now());
        }
    })?;
    let (mut times, mut late) = (Vec::new(), 0.0);
    for _ in 0..1000 {
        let began = Instant::now();
        game.push_input(InputEvent::Key { key: Key::SPACE, pressed: true });
        game.step()?;
        let at_once = seen.try_recv().ok();
        late += f64::from(u8::from(at_once.is_none()));
        game.push_input(InputEvent::Key { key: Key::SPACE, pressed: false });
        game.step()?;
        let when = at_once.or_else(|| seen.try_recv().ok()).context("a press was lost")?;
        times.push((when - began).as_secs_f64() * 1000.0);
    }
    Ok(vec![
        budget("key to action", "ms", Times::of(times), 1.0),
        budget("late presses", "count", Times::one(late), 0.0),
    ])
}

/// Sound crackles when a block takes longer to mix than to play.
pub(super) fn audio() -> Result<Vec<Case>> {
    let shares = audio::mix(32, &audio::noise(2)?, audio::pitched)?;
    let counter = format!("mixer-allocations{}", std::env::consts::EXE_SUFFIX);
    let output = Command::new(std::env::current_exe()?.with_file_name(counter)).output()?;
    ensure!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    Ok(vec![
        budget("32 voices, p99", "% of real time", Times::one(shares.p99), 100.0),
        budget("allocations", "count", Times::one(serde_json::from_slice(&output.stdout)?), 0.0),
    ])
}

/// A whole tick of boxes and circles, 20 deep in a bin, that may not sleep.
pub(super) fn physics() -> Result<Vec<Case>> {
    const COLUMNS: usize = 50;
    let (folder, mut random, size) = (bare::game("")?, fastrand::Rng::with_seed(1), vec2(700.0, 280.0));
    let mut game = Game::open(folder.path())?;
    for side in [Vec2::X, Vec2::NEG_X, Vec2::NEG_Y] {
        let wall = Collider2D { size, is_static: true, ..Collider2D::default() };
        game.world_mut().spawn((Position2D::from(size / 2.0 + side * size), wall));
    }
    game.world_mut().spawn_batch((0..1000).map(|index| {
        let place = (vec2((index % COLUMNS) as f32, (index / COLUMNS) as f32) + 0.5) * 14.0 + random.f32() - 0.5;
        let shape = if random.bool() { ColliderShape::Box } else { ColliderShape::Circle };
        let collider = Collider2D { shape, size: Vec2::splat(12.0), radius: 6.0, ..Collider2D::default() };
        let body = RigidBody2D { can_sleep: false, ..RigidBody2D::default() };
        (Position2D::from(place), Velocity2D::default(), collider, body)
    }));
    let [tick] = race(Pace::SHORT, 1, [&mut || Ok(game.step()?)])?;
    let mut heights = Vec::new();
    game.world().read::<&Position2D>().with::<RigidBody2D>().for_each(|position| heights.push(position.y));
    ensure!(heights.iter().all(|height| (5.0..260.0).contains(height)), "the bodies do not lie in the bin");
    Ok(vec![budget("1,000 bodies", "ms", tick.in_ms(1), 3.0)])
}
