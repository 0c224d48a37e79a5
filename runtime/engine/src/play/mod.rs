//! Runs a game to its end, in a window or without one.

mod message;
mod speaker;
mod waiting;
mod window;

use crate::error::Error;
use crate::game::Game;
use caffeine_diagnostics::{trace, warn};
use caffeine_graphics::Image;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::Duration;

/// How often a paused game looks for changed files.
const PAUSED_POLL: Duration = Duration::from_millis(50);

/// How to play a [`Game`].
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Play {
    headless: bool,
    ticks: Option<u64>,
    screenshot: bool,
    stop: Arc<AtomicBool>,
}

impl Play {
    /// In a window, in real time, until it is closed or a guest quits.
    pub fn new() -> Self {
        Self::default()
    }

    /// With no window, as fast as it goes.
    pub fn headless(self, headless: bool) -> Self {
        Self { headless, ..self }
    }

    /// Stops once the game has run this many ticks.
    pub fn ticks(self, ticks: Option<u64>) -> Self {
        Self { ticks, ..self }
    }

    /// Has [`run`](Self::run) return a picture of the end.
    pub fn screenshot(self, screenshot: bool) -> Self {
        Self { screenshot, ..self }
    }

    /// Stops when this flag is set, by another thread or a signal handler.
    pub fn stop_on(self, stop: Arc<AtomicBool>) -> Self {
        Self { stop, ..self }
    }

    /// Plays. With a window, call it on the main thread.
    pub fn run(&self, game: &mut Game) -> Result<Option<Image>, Error> {
        trace!("engine", "playing from tick {}", game.ticks());
        if !self.headless {
            return window::run(self, game);
        }
        while !self.is_over(game) && (game.end_of_replay().is_none() || game.looped().is_some()) {
            game.step()?;
            if std::mem::take(&mut game.services.pause_requested) && !self.is_over(game) {
                warn!("engine", "paused; save a fix to go on");
                while !game.poll_changes() && !self.is_over(game) {
                    std::thread::sleep(PAUSED_POLL);
                }
            }
        }
        self.screenshot.then(|| game.screenshot()).transpose()
    }

    fn is_over(&self, game: &Game) -> bool {
        // A replay ends with its recording, and the quitting of the past must not keep an author from going back.
        let has_ended = game.end_of_replay() == Some(false) || (game.quit_requested() && !game.is_in_the_past());
        has_ended || self.stop.load(Relaxed) || self.ticks.is_some_and(|ticks| game.ticks() >= ticks)
    }
}
