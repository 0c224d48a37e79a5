//! A window for a player to look at while a game takes long to open, as one does whose code was never compiled here.

use super::message::plain_window;
use super::{PAUSED_POLL, Play};
use crate::overlay::paint_waiting;
use caffeine_diagnostics::info;
use caffeine_graphics::RenderSnapshot;
use caffeine_platform::{Event, EventPump};
use std::sync::atomic::Ordering::Relaxed;
use std::time::{Duration, Instant};

/// A window that came and went sooner would only flicker.
const PATIENCE: Duration = Duration::from_millis(1500);
const POLL: Duration = Duration::from_millis(2);

/// Guests start on that thread, and it stands in for the main one.
const STACK_BYTES: usize = 8 << 20;

impl Play {
    /// Does `work` on another thread, and shows a window if it takes long. If that is closed or the flag of
    /// [`stop_on`](Self::stop_on) is set, the work is left to itself. Call it on the main thread.
    #[doc(hidden)]
    pub fn wait_for<T: Send + 'static>(
        &self,
        title: &str,
        work: impl FnOnce() -> T + Send + 'static,
    ) -> std::io::Result<Option<T>> {
        let worker = std::thread::Builder::new().name("opening".into()).stack_size(STACK_BYTES).spawn(work)?;
        let (began, is_waiting) = (Instant::now(), || !worker.is_finished() && !self.stop.load(Relaxed));
        while is_waiting() && began.elapsed() < PATIENCE {
            std::thread::sleep(POLL);
        }
        // Without a window or a GPU the game's own window will fail too, and tell why.
        if let Some((window, mut renderer)) =
            is_waiting().then(|| plain_window(&format!("Starting {title}")).ok()).flatten()
        {
            info!("engine", "preparing {title}, which takes longest the first time");
            let (mut pump, mut snapshot, mut is_closed) = (EventPump::new(&window), RenderSnapshot::default(), false);
            while is_waiting() {
                paint_waiting(&mut snapshot, window.screen_size(), title, began.elapsed().as_secs_f32());
                if renderer.draw(&snapshot).is_err() {
                    break;
                }
                pump.wait(PAUSED_POLL, |event| is_closed |= event == Event::Quit);
                if is_closed {
                    return Ok(None);
                }
            }
        }
        while is_waiting() {
            std::thread::sleep(POLL);
        }
        Ok(worker.is_finished().then(|| worker.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))))
    }
}
