//! What a whole frame of a game costs the processor.

use anyhow::Result;
use caffeine::Game;
use caffeine_harness::Times;
use caffeine_render::Renderer;
use std::time::Instant;

/// The tick, and the tick with a picture half way to it. The GPU's own time is left out: each frame is waited for after
/// it has been timed.
pub(crate) fn time(game: &mut Game, renderer: &mut Renderer, warming: usize, count: usize) -> Result<(Times, Times)> {
    let (mut ticks, mut frames) = (Vec::new(), Vec::new());
    for _ in 0..warming + count {
        let began = Instant::now();
        game.step_for_picture()?;
        ticks.push(began.elapsed().as_secs_f64() * 1000.0);
        game.draw(renderer, 0.5)?;
        frames.push(began.elapsed().as_secs_f64() * 1000.0);
        renderer.finish()?;
    }
    Ok((Times::of(ticks.split_off(warming)), Times::of(frames.split_off(warming))))
}
